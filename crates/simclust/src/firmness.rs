//! How a ranking fares when its weights are drawn anew.
//!
//! A distance is a weighted mean of one term for each attribute, or the root of that. So the terms
//! are found once, and a draw only sums them with other weights. No draw is sorted: each object is
//! held against the next, and only those that reach the leader in some draw can come first in one.

use fastrand::Rng;
use fearless_simd::{Level, dispatch};
use fuzzy_core::{Progress, ProgressCounter};
use ndarray::Array2;
use rayon::prelude::*;

use crate::Result;

/// Scores that differ by no more than this tie. It is a thousand times their rounding error.
pub(crate) const TIE: f64 = 1e-12;
/// A share of this many draws is good to about 0.02.
const DRAWS: usize = 1_000;
/// How many places a thread takes at a time.
const CHUNK: usize = 256;

/// One number for each draw.
type Drawn = [f64; DRAWS];

/// The score of an object with these distances to the best and to the worst.
#[inline(always)]
pub(crate) fn closeness([best, worst]: [f64; 2]) -> f64 {
    // The ideals can be one object only if they come from objects that are all alike.
    if best + worst > 0.0 {
        worst / (best + worst)
    } else {
        0.5
    }
}

/// In what share of the draws an object does well.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shares {
    pub(crate) first: f64,
    pub(crate) ahead_of_next: f64,
}

pub(crate) struct Draws {
    /// For each attribute.
    weights: Vec<Drawn>,
    /// For each object and attribute, the terms of the distances to the best and to the worst.
    terms: Array2<[f64; 2]>,
    has_root: bool,
    level: Level,
}

impl Draws {
    /// `order` has the objects from the best.
    pub(crate) fn new(
        weights: &[f64],
        terms: Array2<[f64; 2]>,
        order: &[usize],
        has_root: bool,
        level: Level,
    ) -> Self {
        // The attributes draw in the order of their contents, so that their own order plays no part.
        let contents = |attribute: usize| {
            let column = terms.column(attribute);
            order
                .iter()
                .map(move |&object| column[object].map(f64::to_bits))
        };
        let mut attributes = Vec::from_iter(0..weights.len());
        attributes.sort_by(|&a, &b| {
            (weights[a].total_cmp(&weights[b])).then_with(|| contents(a).cmp(contents(b)))
        });
        let (mut rng, mut drawn) = (Rng::with_seed(0), vec![[0.0; DRAWS]; weights.len()]);
        for attribute in attributes {
            drawn[attribute].fill_with(|| weights[attribute] * (0.5 + rng.f64()));
        }
        Self {
            weights: drawn,
            terms,
            has_root,
            level,
        }
    }

    /// The shares of each object of `order`, which starts with the leader.
    pub(crate) fn shares(&self, order: &[usize], progress: Progress) -> Result<Vec<Shares>> {
        let mut shares = vec![Shares::default(); order.len()];
        let Some(leader) = order.first().map(|&object| self.scores(object)) else {
            return Ok(shares);
        };
        let counter = ProgressCounter::new(progress, "places", order.len());
        let chunks = shares
            .par_chunks_mut(CHUNK)
            .enumerate()
            .map(|(chunk, shares)| {
                let (mut scores, mut rivals) = (self.scores(order[chunk * CHUNK]), Vec::new());
                for (place, shares) in (chunk * CHUNK..).zip(&mut *shares) {
                    if self.count_ahead(&leader, &scores) < DRAWS {
                        rivals.push(place);
                    }
                    if let Some(&next) = order.get(place + 1) {
                        let next = self.scores(next);
                        shares.ahead_of_next =
                            self.count_ahead(&scores, &next) as f64 / DRAWS as f64;
                        scores = next;
                    }
                }
                counter.add(shares.len())?;
                Ok(rivals)
            });
        let rivals = chunks.collect::<Result<Vec<_>>>()?.concat();

        let scores = || rivals.par_iter().map(|&place| self.scores(order[place]));
        let highest = scores().reduce(|| leader, |a, b| each(&a, &b, f64::max));
        let wins = |scores: Drawn| each(&highest, &scores, |top, own| f64::from(top - own <= TIE));
        let winners =
            (scores().map(wins)).reduce(|| [0.0; DRAWS], |a, b| each(&a, &b, |a, b| a + b));
        let won = |scores| {
            each(&wins(scores), &winners, |win, all| win / all)
                .iter()
                .sum::<f64>()
        };
        for (&place, won) in rivals.iter().zip(scores().map(won).collect::<Vec<_>>()) {
            shares[place].first = won / DRAWS as f64;
        }
        Ok(shares)
    }

    fn scores(&self, object: usize) -> Drawn {
        dispatch!(self.level, _simd => {
            let (mut best, mut worst) = ([0.0; DRAWS], [0.0; DRAWS]);
            for (weights, terms) in self.weights.iter().zip(self.terms.row(object)) {
                for draw in 0..DRAWS {
                    best[draw] += weights[draw] * terms[0];
                    worst[draw] += weights[draw] * terms[1];
                }
            }
            // The sum of the weights would divide both distances, and so cancels.
            match self.has_root {
                true => each(&best, &worst, |best, worst| closeness([best.sqrt(), worst.sqrt()])),
                false => each(&best, &worst, |best, worst| closeness([best, worst])),
            }
        })
    }

    /// In how many draws the scores `a` beat the scores `b`.
    fn count_ahead(&self, a: &Drawn, b: &Drawn) -> usize {
        dispatch!(self.level, _simd => a.iter().zip(b).filter(|&(a, b)| a - b > TIE).count())
    }
}

#[inline(always)]
fn each(a: &Drawn, b: &Drawn, combine: impl Fn(f64, f64) -> f64) -> Drawn {
    let mut combined = *a;
    for (a, &b) in combined.iter_mut().zip(b) {
        *a = combine(*a, b);
    }
    combined
}
