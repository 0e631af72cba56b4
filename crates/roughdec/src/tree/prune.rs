//! Choosing how much of a grown tree to keep.
//!
//! For a price on each leaf, the best pruning follows from the leaves up: a split stays if its
//! children cost less than the node as a leaf. The price, and how far a node's estimate leans on its
//! parent's, are chosen by the loss on held-out objects. The loss is the Brier score, which is the
//! mean of the losses at all thresholds, and far less noisy than the loss at any one pair.

use rayon::prelude::*;

use super::grow::{Grower, Shoot};
use super::node::moved;

/// Each trial holds out one of this many parts of the objects.
const FOLDS: u64 = 5;

/// How many objects a node's estimate may count for within its children.
const PRIOR_WEIGHTS: [f64; 3] = [2.0, 8.0, 32.0];

/// More rules than this are not read, unless the decision has so many values that it needs them.
const MOST_RULES: usize = 32;

/// A further rule must lower the held-out loss by this share.
const LEAST_GAIN: f64 = 0.001;

/// A grown tree, and what is kept of it.
pub(super) struct Pruned {
    pub(super) shoots: Vec<Shoot>,
    /// Whether each node keeps its split.
    pub(super) splits: Vec<bool>,
    pub(super) prior_weight: f64,
}

/// Grows and prunes a tree. Leaves are joined where `verdict` is the same for their probabilities.
pub(super) fn prune<V: PartialEq>(grower: &Grower<'_>, verdict: impl Fn(&[f64]) -> V) -> Pruned {
    let objects: f64 = grower.weights.iter().sum();
    // No split can gain more than one for each object.
    let prices = std::iter::successors(Some(0.05), |&price| {
        (price < objects).then_some(price * 1.2)
    });
    let prices: Vec<f64> = prices.collect();
    let trials = match objects as u64 {
        ..5_000 => 3 * FOLDS,
        5_000..100_000 => FOLDS,
        _ => 1,
    };
    let trials = (0..trials).into_par_iter();
    let losses: Vec<_> = trials
        .map(|trial| held_out_losses(grower, trial, &prices))
        .collect();

    let shoots = grower.grow(&grower.weights);
    let most_rules = MOST_RULES.max(2 * grower.label_count);
    let mut best = (f64::INFINITY, vec![false; shoots.len()], PRIOR_WEIGHTS[0]);
    for (which, prior_weight) in PRIOR_WEIGHTS.into_iter().enumerate() {
        let estimates = Estimates::new(&shoots, prior_weight);
        let verdicts: Vec<V> = estimates.probabilities.iter().map(|p| verdict(p)).collect();
        for (index, &price) in prices.iter().enumerate().rev() {
            let mut splits = estimates.splits(price);
            for (node, shoot) in shoots.iter().enumerate().rev() {
                splits[node] &= (shoot.children())
                    .any(|child| splits[child] || verdicts[child] != verdicts[node]);
            }
            let rules = kept_nodes(&shoots, &splits).len().div_ceil(2);
            let loss: f64 = losses.iter().map(|trial| trial[which][index]).sum();
            let loss = loss * (1.0 + LEAST_GAIN * rules as f64);
            if loss < best.0 && rules <= most_rules {
                best = (loss, splits, prior_weight);
            }
        }
    }
    let (_, splits, prior_weight) = best;
    Pruned {
        shoots,
        splits,
        prior_weight,
    }
}

/// The loss on one fold, for each prior weight and price, of a tree that grew on the others.
fn held_out_losses(grower: &Grower<'_>, trial: u64, prices: &[f64]) -> [Vec<f64>; 3] {
    let mut random = fastrand::Rng::with_seed(trial / FOLDS);
    let hold_out = |&weight: &f64| {
        // Objects are drawn one by one, unless a row stands for very many.
        let draws = weight.min(4096.0);
        let drawn = (0..draws as u32).filter(|_| random.u64(..FOLDS) == trial % FOLDS);
        (weight * drawn.count() as f64 / draws).round()
    };
    let held_out: Vec<f64> = grower.weights.iter().map(hold_out).collect();
    let kept = grower
        .weights
        .iter()
        .zip(&held_out)
        .map(|(all, held)| all - held);
    let shoots = grower.grow(&kept.collect::<Vec<_>>());
    let counts = grower.count(&shoots, &held_out);
    PRIOR_WEIGHTS.map(|prior_weight| {
        let estimates = Estimates::new(&shoots, prior_weight);
        let nodes = estimates.probabilities.iter().zip(&counts);
        let losses: Vec<f64> = nodes.map(|(p, counts)| brier(p, counts)).collect();
        let loss = |&price: &f64| {
            let splits = estimates.splits(price);
            let leaves = kept_nodes(&shoots, &splits)
                .into_iter()
                .filter(|&node| !splits[node]);
            leaves.map(|node| losses[node]).sum()
        };
        prices.iter().map(loss).collect()
    })
}

/// What each node of a tree would say as a leaf, and its loss on its own objects.
struct Estimates<'a> {
    shoots: &'a [Shoot],
    probabilities: Vec<Vec<f64>>,
    losses: Vec<f64>,
}

impl<'a> Estimates<'a> {
    fn new(shoots: &'a [Shoot], prior_weight: f64) -> Self {
        let mut probabilities = vec![Vec::new(); shoots.len()];
        let objects = shoots[0].size().max(1.0);
        probabilities[0] = shoots[0]
            .counts
            .iter()
            .map(|count| count / objects)
            .collect();
        for (node, shoot) in shoots.iter().enumerate() {
            for child in shoot.children() {
                let size = shoots[child].size();
                let labels = probabilities[node].iter().zip(&shoots[child].counts);
                probabilities[child] = labels
                    .map(|(&p, &count)| moved(p, prior_weight, count, size))
                    .collect();
            }
        }
        let nodes = probabilities.iter().zip(shoots);
        let losses = nodes.map(|(p, shoot)| brier(p, &shoot.counts)).collect();
        Self {
            shoots,
            probabilities,
            losses,
        }
    }

    /// Whether each node's split is worth keeping at this price for a leaf.
    fn splits(&self, price: f64) -> Vec<bool> {
        let mut costs: Vec<f64> = self.losses.iter().map(|loss| loss + price).collect();
        let mut splits = vec![false; costs.len()];
        for (node, shoot) in self.shoots.iter().enumerate().rev() {
            let below: f64 = shoot.children().map(|child| costs[child]).sum();
            if shoot.split.is_some() && below < costs[node] {
                (splits[node], costs[node]) = (true, below);
            }
        }
        splits
    }
}

/// The squared distance from the probabilities to the truth, summed over objects with these labels.
fn brier(probabilities: &[f64], counts: &[f64]) -> f64 {
    let squares: f64 = probabilities.iter().map(|p| p * p).sum();
    let labels = probabilities.iter().zip(counts);
    labels
        .map(|(p, count)| count * (1.0 - 2.0 * p + squares))
        .sum()
}

/// The nodes that these splits lead to, level by level.
pub(super) fn kept_nodes(shoots: &[Shoot], splits: &[bool]) -> Vec<usize> {
    let (mut nodes, mut done) = (vec![0], 0);
    while let Some(&node) = nodes.get(done) {
        nodes.extend(shoots[node].children().filter(|_| splits[node]));
        done += 1;
    }
    nodes
}
