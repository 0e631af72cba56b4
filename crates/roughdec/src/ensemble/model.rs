//! A fitted ensemble, and what it says of new rows.

use std::mem::replace;

use rayon::prelude::*;

use super::coding::{Coding, STAND_INS};
use super::odds::{Odds, add_stages};
use super::stage::{LevelColumn, Stage};
use crate::estimate::{Estimate, Readings};
use crate::table::Reading;

/// Threads take new rows this many at a time.
const TOGETHER: usize = 512;

/// The stages whose classes give a row its support.
pub(super) const SUPPORT_STAGES: usize = 9;

/// Every estimate is mixed with an even guess that counts for this many objects. So a few hundred
/// objects never claim odds of a million to one.
const DOUBT: f64 = 0.2;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Ensemble {
    pub(super) codings: Vec<Coding>,
    /// One for each decision value that was learnt. The second of two serves for both.
    pub(super) odds: Vec<Odds>,
    pub(super) has_two_values: bool,
    /// The number of objects that it was fitted to.
    pub(super) objects: u64,
    /// A few of the stages, with the size of each class as its amount.
    pub(super) class_sizes: Vec<Stage>,
    /// For each attribute, how far a probability moves on average when its value is replaced.
    pub(super) importance: Vec<f64>,
}

impl Ensemble {
    pub(crate) fn importance(&self) -> &[f64] {
        &self.importance
    }

    /// Whether no known object has such a cell.
    pub(crate) fn is_unseen(&self, attribute: usize, reading: Reading) -> bool {
        match reading {
            Reading::Number(number) if !number.is_nan() => false,
            _ => self.codings[attribute].level(reading).is_none(),
        }
    }

    pub(crate) fn estimates(&self, rows: &Readings) -> Vec<Estimate> {
        let starts = (0..rows.len()).into_par_iter().step_by(TOGETHER);
        let rows = |start: usize| {
            Vec::from_iter((start..rows.len().min(start + TOGETHER)).map(|row| rows.row(row)))
        };
        starts
            .flat_map_iter(|start| self.estimate_together(&rows(start)))
            .collect()
    }

    /// A row with unseen values gets the mean of its variants. If those values are of attributes
    /// that hold most of the importance, it is unknown.
    fn estimate_together(&self, rows: &[&[Reading]]) -> Vec<Estimate> {
        let unseen = |row: &&[Reading]| {
            let unseen =
                (0..row.len()).filter(|&attribute| self.is_unseen(attribute, row[attribute]));
            unseen
                .map(|attribute| self.importance[attribute])
                .reduce(|a, b| a + b)
        };
        let unseen: Vec<Option<f64>> = rows.iter().map(unseen).collect();
        let variants: Vec<usize> = unseen
            .iter()
            .map(|unseen| unseen.map_or(1, |_| STAND_INS))
            .collect();
        let (columns, count) = (self.variants(rows, &variants), variants.iter().sum());
        let log_odds = self.log_odds(&columns, count);
        let supports = self.supports(&columns, count);

        let half = self.importance.iter().sum::<f64>() / 2.0;
        let mut next = 0;
        let estimate = |(unseen, variants): (Option<f64>, usize)| {
            next += variants;
            Estimate {
                probabilities: self.mean_probabilities(&log_odds, next - variants..next),
                support: unseen.map_or(supports[next - 1] as u64, |_| 0),
                is_unknown: unseen.is_some_and(|importance| importance > half),
            }
        };
        unseen.into_iter().zip(variants).map(estimate).collect()
    }

    /// Each row's median class size. The sizes of all rows are sorted at once, by an insertion sort
    /// that compares whole columns.
    fn supports(&self, columns: &[LevelColumn], rows: usize) -> Vec<f32> {
        let mut sorted: Vec<Vec<f32>> = Vec::new();
        for stage in &self.class_sizes {
            let mut sizes = vec![0.0; rows];
            add_stages([stage].into_iter(), columns, &mut sizes);
            for smaller in &mut sorted {
                for (a, b) in smaller.iter_mut().zip(&mut sizes) {
                    (*a, *b) = (a.min(*b), a.max(*b));
                }
            }
            sorted.push(sizes);
        }
        sorted.swap_remove(sorted.len() / 2)
    }

    /// For each attribute, how much higher the row's probability at index `value` is than it would
    /// be if that attribute were unseen.
    pub(crate) fn influences(&self, row: &[Reading], value: usize) -> Vec<f64> {
        let mut columns = self.variants(&[row], &[STAND_INS]);
        let log_odds = self.log_odds(&columns, STAND_INS);
        let probability =
            |log_odds: &[Vec<f32>]| self.mean_probabilities(log_odds, 0..STAND_INS)[value];
        let own = probability(&log_odds);
        let influence = |(attribute, coding): (usize, &Coding)| {
            let stand_ins = coding.stand_ins(attribute).into_iter().collect();
            own - probability(&replaced(
                &self.odds,
                &log_odds,
                &mut columns,
                attribute,
                stand_ins,
            ))
        };
        self.codings.iter().enumerate().map(influence).collect()
    }

    /// The levels of each row, as many times as it has `variants`. These differ in their stand-ins
    /// for unseen values.
    fn variants(&self, rows: &[&[Reading]], variants: &[usize]) -> Vec<LevelColumn> {
        let column = |(attribute, coding): (usize, &Coding)| {
            let (mut levels, mut stand_ins) = (Vec::with_capacity(rows.len()), None);
            for (row, &variants) in rows.iter().zip(variants) {
                match coding.level(row[attribute]) {
                    Some(level) => levels.resize(levels.len() + variants, level),
                    None => levels.extend(
                        &stand_ins.get_or_insert_with(|| coding.stand_ins(attribute))[..variants],
                    ),
                }
            }
            levels.into_iter().collect()
        };
        self.codings.iter().enumerate().map(column).collect()
    }

    fn log_odds(&self, columns: &[LevelColumn], rows: usize) -> Vec<Vec<f32>> {
        self.odds
            .iter()
            .map(|odds| odds.log_odds(columns, rows))
            .collect()
    }

    /// The probabilities of the learnt values, averaged over some rows. Each value was learnt
    /// against the others, so several are scaled to add up to 1.
    fn mean_probabilities(&self, log_odds: &[Vec<f32>], rows: std::ops::Range<usize>) -> Vec<f64> {
        let of_row = |row: usize| {
            // There is room for the other of two values.
            let mut each = Vec::with_capacity(log_odds.len() + 1);
            each.extend(
                log_odds
                    .iter()
                    .map(|log_odds| exact_probability(log_odds[row])),
            );
            let total = if each.len() > 1 {
                each.iter().sum()
            } else {
                1.0
            };
            each.iter_mut()
                .for_each(|own| *own /= total * rows.len() as f64);
            each
        };
        let mut means = of_row(rows.start);
        for more in rows.clone().skip(1).map(of_row) {
            means
                .iter_mut()
                .zip(more)
                .for_each(|(mean, more)| *mean += more);
        }
        let (objects, sides) = (self.objects as f64, means.len().max(2) as f64);
        for mean in &mut means {
            *mean = (*mean * objects + DOUBT / sides) / (objects + DOUBT);
        }
        if self.has_two_values {
            means.insert(0, 1.0 - means[0]);
        }
        means
    }

    /// Checks a stored ensemble against its attributes and the number of probabilities it must give.
    #[cfg(feature = "serde")]
    pub(crate) fn check(
        &self,
        attributes: &[crate::Attribute],
        probabilities: usize,
    ) -> crate::Result<()> {
        let require =
            |holds: bool, fault| holds.then_some(()).ok_or(crate::Error::Damaged { fault });
        let count = attributes.len();
        let codings = self.codings.iter().zip(attributes);
        let level_counts: Vec<usize> = codings
            .filter_map(|(coding, attribute)| coding.checked_level_count(attribute))
            .collect();
        require(
            self.codings.len() == count && level_counts.len() == count,
            "its levels do not suit its attributes",
        )?;
        require(
            self.has_two_values == (probabilities == 2)
                && self.odds.len() + usize::from(self.has_two_values) == probabilities,
            "its odds do not suit its decision values",
        )?;
        require(
            self.odds.iter().all(|odds| odds.is_valid(&level_counts))
                && (1..=SUPPORT_STAGES).contains(&self.class_sizes.len())
                && self.class_sizes.iter().all(|stage| stage.is_valid(count)),
            "its amounts do not suit its questions and levels",
        )?;
        require(
            self.importance.len() == count
                && self
                    .importance
                    .iter()
                    .all(|share| (0.0..=1.0).contains(share)),
            "its importances do not suit its attributes",
        )
    }
}

/// What each of the `log_odds` becomes when one attribute has other levels. Only the part that
/// depends on it is worked out again.
pub(super) fn replaced(
    odds: &[Odds],
    log_odds: &[Vec<f32>],
    columns: &mut [LevelColumn],
    attribute: usize,
    levels: LevelColumn,
) -> Vec<Vec<f32>> {
    let rows = levels.levels.len();
    let parts = |columns: &[LevelColumn]| {
        Vec::from_iter(odds.iter().map(|odds| odds.part(attribute, columns, rows)))
    };
    let own = replace(&mut columns[attribute], levels);
    let mut changed = parts(columns);
    columns[attribute] = own;
    for ((changed, before), log_odds) in changed.iter_mut().zip(parts(columns)).zip(log_odds) {
        for row in 0..rows {
            changed[row] = log_odds[row] + (changed[row] - before[row]);
        }
    }
    changed
}

/// The probability in double precision. The bound keeps a sum of such probabilities above 0.
fn exact_probability(log_odds: f32) -> f64 {
    1.0 / (1.0 + (-f64::from(log_odds).clamp(-30.0, 30.0)).exp())
}
