//! The rows from which the odds of one decision value are learnt, dealt into folds.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::logistic::loss_and_slopes;
use super::stage::LevelColumn;

/// What the learners know of an attribute's levels.
#[derive(Clone, Debug)]
pub(super) enum Spacing {
    /// Level 0 is the missing value, and the others rise. Each has its mean number, or NaN if
    /// that is not known.
    Numbers(Vec<f64>),
    /// This many levels, in no order.
    Categories(usize),
}

impl Spacing {
    pub(super) fn level_count(&self) -> usize {
        match self {
            Self::Numbers(means) => means.len(),
            Self::Categories(count) => *count,
        }
    }
}

/// A row of the table, and how many objects it stands for.
#[derive(Clone, Copy)]
pub(super) struct Weighted {
    pub(super) row: u32,
    pub(super) count: u64,
}

/// Each of this many runs holds out one fold.
pub(super) const FOLDS: u64 = 5;

/// With this many objects on the rarer side, one run that holds out a tenth learns as much.
const ENOUGH_FOR_ONE_RUN: u64 = 2500;

pub(super) struct Sample<'a> {
    pub(super) spacings: &'a [Spacing],
    pub(super) columns: Vec<LevelColumn>,
    /// 1 for a member, and −1 for any other.
    pub(super) signs: Vec<f32>,
    pub(super) weights: Vec<f32>,
    /// The rows that each run holds out.
    pub(super) held_out: Vec<Range<usize>>,
    /// The log odds of being a member, knowing nothing.
    pub(super) prior: f32,
    /// The objects on the rarer side, members or others.
    pub(super) rarer: u64,
}

impl<'a> Sample<'a> {
    /// Deals the members and then the others into the folds in turn, object by object. So each fold
    /// has its share of both, and equal objects fall into different folds. The others stand for
    /// `all_others` objects, of which they may be a sample. One of many decision values gets a
    /// single run, to save time.
    pub(super) fn deal(
        spacings: &'a [Spacing],
        columns: &[LevelColumn],
        [members, others]: [&[Weighted]; 2],
        all_others: u64,
        is_one_of_many: bool,
    ) -> Self {
        let objects = |rows: &[Weighted]| rows.iter().map(|row| row.count).sum::<u64>();
        let rarer = objects(members).min(all_others);
        let (folds, runs) = match rarer {
            ENOUGH_FOR_ONE_RUN.. => (10, 1),
            _ if is_one_of_many => (FOLDS, 1),
            _ => (FOLDS, FOLDS as usize),
        };
        let stands_for = all_others as f32 / objects(others).max(1) as f32;
        let mut dealt = vec![Vec::new(); folds as usize];
        let mut next = 0;
        for (rows, factor) in [(members, 1.0), (others, -stands_for)] {
            for &Weighted { row, count } in rows {
                for turn in 0..count.min(folds) {
                    let share = (count - turn).div_ceil(folds) as f32;
                    dealt[((next + turn) % folds) as usize].push((row, share * factor));
                }
                next += count;
            }
        }
        let mut end = 0;
        let range = |fold: &Vec<_>| {
            end += fold.len();
            end - fold.len()..end
        };
        let held_out = dealt.iter().take(runs).map(range).collect();
        let dealt = dealt.concat();
        let gather = |column: &LevelColumn| {
            let level = |&(row, _): &(u32, f32)| column.levels[row as usize];
            dealt.iter().map(level).collect()
        };
        Self {
            spacings,
            columns: columns.par_iter().map(gather).collect(),
            signs: dealt.iter().map(|(_, weight)| weight.signum()).collect(),
            weights: dealt.iter().map(|(_, weight)| weight.abs()).collect(),
            held_out,
            prior: ((objects(members) as f64 + 0.5) / (all_others as f64 + 0.5)).ln() as f32,
            rarer,
        }
    }

    pub(super) fn row_count(&self) -> usize {
        self.signs.len()
    }

    /// The weights with which a run learns: 0 for the rows that it holds out.
    pub(super) fn weights_without(&self, held_out: &Range<usize>) -> Vec<f32> {
        let mut weights = self.weights.clone();
        weights[held_out.clone()].fill(0.0);
        weights
    }

    /// The log loss of the held-out rows, which come first, given their log odds.
    pub(super) fn loss(&self, log_odds: &[f32]) -> f64 {
        let mut slopes = log_odds.to_vec();
        dispatch!(Level::new(), _ => loss_and_slopes(&mut slopes, &self.signs, &self.weights))
    }
}
