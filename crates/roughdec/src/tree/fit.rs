//! Fitting a tree to a table.

use fuzzy_core::{Degree, Thresholds};

use super::grow::Grower;
use super::model::Tree;
use super::node::{Node, Split};
use super::prune::{Pruned, kept_nodes, prune};
use crate::DecisionTable;
use crate::estimate::likeliest;

impl Tree {
    /// Fits the value `only` against the rest, or else all decision values. `table` must be
    /// [for learning](DecisionTable::for_learning). Given thresholds, no split is kept whose sides get
    /// one verdict. Returns the tree with the attributes that it asks about, which it numbers from 0.
    pub(crate) fn fit(
        table: &DecisionTable,
        only: Option<usize>,
        target: Option<usize>,
        thresholds: Option<Thresholds>,
    ) -> (Self, Vec<usize>) {
        // Without thresholds, only equal probabilities are sure to get the same region.
        let verdict = |p: &[f64]| {
            let label = only.map(|_| 0).or(target).unwrap_or_else(|| likeliest(p));
            let probability = Degree::saturating(p[label]);
            (
                label,
                thresholds
                    .map(|thresholds| thresholds.region(probability))
                    .ok_or(probability),
            )
        };
        let Pruned {
            shoots,
            splits,
            prior_weight,
        } = prune(&Grower::new(table, only), verdict);
        let mut order = Vec::new();
        let mut next_child = 1;
        let keep = |index: usize| {
            let shoot = &shoots[index];
            let counts = (0..).zip(shoot.counts.iter().map(|&count| count as u64));
            let renumber = |split: Split| {
                let known = order
                    .iter()
                    .position(|&attribute| attribute == split.attribute);
                let attribute = known.unwrap_or(order.len());
                order.extend(known.is_none().then_some(split.attribute));
                next_child += 2;
                Split {
                    attribute,
                    first_child: next_child - 2,
                    ..split
                }
            };
            Node {
                size: shoot.size() as u64,
                counts: match only {
                    Some(only) => vec![(only as u32, shoot.counts[0] as u64)],
                    None => counts.filter(|&(_, count)| count > 0).collect(),
                },
                split: shoot.split.clone().filter(|_| splits[index]).map(renumber),
            }
        };
        let nodes = kept_nodes(&shoots, &splits).into_iter().map(keep).collect();
        (
            Self {
                nodes,
                prior_weight,
                is_exact: false,
            },
            order,
        )
    }
}
