//! Finding the best question about one attribute.
//!
//! A node's rows come sorted by the attribute, so equal cells form runs. A sweep moves the runs one
//! by one to the first side, and keeps Σ count² / size of each side up to date. The rise of that sum
//! is the fall in the Brier score. Numbers are swept in their order. Categories are swept by their
//! share of one label, which finds the best of all subsets if there are two labels (Breiman and
//! others, *Classification and Regression Trees*, 1984).
//!
//! An attribute that offers many questions gains something by chance, so that much is taken off. In
//! units of the node's impurity, one question on noise gains 1. Each further category adds 2/π, the
//! share of a normal variance that lies between its halves. The cuts of a number overlap, so their
//! best grows only with the logarithm of their count.

use std::cmp::{Reverse, min_by_key};
use std::f64::consts::FRAC_2_PI;

use super::node::{Question, moved};
use crate::Regions;
use crate::table::{Column, Ranks};

/// Categories are put in order for at most this many of a node's commonest labels.
const MOST_ORDERS: usize = 8;

/// A label for each row of a table, and the number of objects that it stands for.
#[derive(Clone, Copy)]
pub(super) struct Labelled<'a> {
    pub(super) labels: &'a [u32],
    pub(super) weights: &'a [f64],
}

impl Labelled<'_> {
    #[inline]
    fn at(self, row: u32) -> (usize, f64) {
        (
            self.labels[row as usize] as usize,
            self.weights[row as usize],
        )
    }
}

/// The best question about a column, and how far its gain exceeds that of chance. `rows` are sorted
/// by the column, and `counts` are the objects of each label among them.
pub(super) fn best(
    column: &Column,
    rows: &[u32],
    objects: Labelled<'_>,
    counts: &[f64],
) -> Option<(f64, Question)> {
    let codes = column.finest_digits().0;
    let runs = rows.chunk_by(|&a, &b| codes.at(a as usize) == codes.at(b as usize));
    let runs: Vec<Run<'_>> = runs
        .map(|rows| (codes.at(rows[0] as usize), rows))
        .collect();
    let cuts = runs.len().checked_sub(1).filter(|&cuts| cuts > 0)? as f64;
    let size: f64 = counts.iter().sum();
    let sweeper = Sweeper {
        objects,
        counts,
        size,
    };
    let ((gain, question), further) = match &column.ranks {
        Some(ranks) => (sweeper.number_question(&runs, ranks)?, cuts.ln()),
        None => (sweeper.category_question(runs)?, cuts - 1.0),
    };
    let impurity = 1.0
        - counts
            .iter()
            .map(|count| (count / size).powi(2))
            .sum::<f64>();
    Some((gain - impurity * (1.0 + FRAC_2_PI * further), question))
}

/// A code, and the rows that have it.
type Run<'a> = (u32, &'a [u32]);

/// A place between two runs.
#[derive(Clone, Copy)]
struct Place {
    gain: f64,
    runs_before: usize,
    is_past_half: bool,
}

struct Sweeper<'a> {
    objects: Labelled<'a>,
    counts: &'a [f64],
    size: f64,
}

impl Sweeper<'_> {
    /// Missing values go to the side where they gain most, or to the larger if there are none.
    fn number_question(&self, runs: &[Run<'_>], ranks: &Ranks) -> Option<(f64, Question)> {
        let ask = |runs: &[Run<'_>], place: Place, or_missing| {
            let [below, above] = [1, 0].map(|back| runs[place.runs_before - back].0 as usize);
            let cut = ranks.numbers.cut_between(below, above);
            (place.gain, Question::UpTo { cut, or_missing })
        };
        let (last, others) = runs.split_last()?;
        if last.0 as usize != ranks.numbers.values().len() {
            return self
                .sweep(runs)
                .map(|place| ask(runs, place, place.is_past_half));
        }
        let missing_first = [&[*last], others].concat();
        let high = self.sweep(runs);
        // A cut straight after the missing values is also the last cut of the other sweep.
        let is_better =
            |low: &Place| low.runs_before > 1 && high.is_none_or(|high| low.gain > high.gain);
        match self.sweep(&missing_first).filter(is_better) {
            Some(low) => Some(ask(&missing_first, low, true)),
            None => Some(ask(runs, high?, false)),
        }
    }

    /// The side with fewer categories is listed, which is shorter to read. Unseen ones join the other.
    fn category_question(&self, mut runs: Vec<Run<'_>>) -> Option<(f64, Question)> {
        let counts = self.counts;
        let mut labels: Vec<usize> = (0..counts.len())
            .filter(|&label| counts[label] > 0.0)
            .collect();
        labels.sort_by(|&a, &b| counts[b].total_cmp(&counts[a]));
        labels.truncate(if labels.len() == 2 || runs.len() == 2 {
            1
        } else {
            MOST_ORDERS
        });
        let mut best: Option<(f64, Question)> = None;
        for label in labels {
            runs.sort_by_cached_key(|&(code, rows)| {
                let (mut members, mut size) = (0.0, 0.0);
                for (found, weight) in rows.iter().map(|&row| self.objects.at(row)) {
                    members += if found == label { weight } else { 0.0 };
                    size += weight;
                }
                // A rare category's share is mostly noise, so it leans on the node's.
                (
                    moved(counts[label] / self.size, 2.0, members, size).to_bits(),
                    code,
                )
            });
            let is_better = |place: &Place| best.as_ref().is_none_or(|best| place.gain > best.0);
            if let Some(place) = self.sweep(&runs).filter(is_better) {
                let (first, second) = runs.split_at(place.runs_before);
                // Of `no` and `yes`, the later is listed.
                let length =
                    |side: &&[Run<'_>]| (side.len(), Reverse(side.iter().map(|run| run.0).max()));
                let listed = min_by_key(first, second, length);
                let mut categories: Vec<u32> = listed.iter().map(|run| run.0).collect();
                categories.sort_unstable();
                best = Some((place.gain, Question::Among(categories)));
            }
        }
        best
    }

    /// The best place to cut the runs, of those that leave no small class.
    fn sweep(&self, runs: &[Run<'_>]) -> Option<Place> {
        let mut first = vec![0.0; self.counts.len()];
        let mut squares = [0.0, self.counts.iter().map(|count| count * count).sum()];
        let (mut size, before) = (0.0, squares[1] / self.size);
        let mut best: Option<Place> = None;
        for (index, (_, rows)) in runs.iter().enumerate() {
            for (label, weight) in rows.iter().map(|&row| self.objects.at(row)) {
                squares[0] += weight * (2.0 * first[label] + weight);
                first[label] += weight;
                squares[1] -= weight * (2.0 * (self.counts[label] - first[label]) + weight);
                size += weight;
            }
            let rest = self.size - size;
            if size.min(rest) >= Regions::LEAST_EVIDENCE as f64 {
                let gain = squares[0] / size + squares[1] / rest - before;
                if best.is_none_or(|best| gain > best.gain) {
                    let (runs_before, is_past_half) = (index + 1, size > rest);
                    best = Some(Place {
                        gain,
                        runs_before,
                        is_past_half,
                    });
                }
            }
        }
        best
    }
}
