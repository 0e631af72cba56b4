//! The objects by how many of the conditions they meet.

use super::decision::Evidence;
use super::matches::Matches;

/// In an [estimate](Histogram::estimate), the share so far weighs as much as this many objects.
const PRIOR_OBJECTS: f64 = 100.0;

/// For one decision attribute, the objects that have at least 0, 1, 2 … of the conditions.
///
/// It takes one pass over the objects, and then gives the losses at every α and β.
pub(super) struct Histogram {
    pub(super) attribute: usize,
    /// See [`Decision::estimate`](crate::Decision::estimate).
    pub(super) estimate: f64,
    at_least: Vec<Evidence>,
}

impl Histogram {
    /// One histogram for each of `decisions`.
    pub(super) fn of_each(matches: &Matches<'_>, decisions: &[usize]) -> Vec<Self> {
        let table = matches.tabulate(decisions);
        let of_decision = |(at, &attribute): (usize, &usize)| {
            let rows = table.iter().rev();
            let sums = rows.scan(Evidence::default(), |sum, row| {
                let (support, members) = (row.size, row.having[at]);
                *sum = sum.plus(Evidence { support, members });
                Some(*sum)
            });
            let mut at_least: Vec<_> = sums.collect();
            at_least.reverse();
            let base_rate = at_least[0].probability().map_or(0.0, |share| share.get());
            let estimate = at_least[1..].iter().fold(base_rate, |share, objects| {
                (objects.members as f64 + PRIOR_OBJECTS * share)
                    / (objects.support as f64 + PRIOR_OBJECTS)
            });
            Self {
                attribute,
                estimate,
                at_least,
            }
        };
        decisions.iter().enumerate().map(of_decision).collect()
    }

    /// The number of conditions.
    pub(super) fn size(&self) -> usize {
        self.at_least.len() - 1
    }

    /// The objects that have at least `count` of the conditions.
    pub(super) fn at_least(&self, count: usize) -> Evidence {
        self.at_least.get(count).copied().unwrap_or_default()
    }

    /// The objects that have every condition.
    pub(super) fn exact(&self) -> Evidence {
        self.at_least(self.size())
    }

    /// The objects that have at least `count` of the conditions and the decision attribute taken
    /// together. A member needs one condition fewer.
    pub(super) fn at_least_with_decision(&self, count: usize) -> Evidence {
        let by_conditions = self.at_least(count);
        let members = self.at_least(count.saturating_sub(1)).members;
        Evidence {
            support: by_conditions.support - by_conditions.members + members,
            members,
        }
    }
}
