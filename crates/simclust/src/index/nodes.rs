//! Sorting points into the nodes of the index.
//!
//! As in a k-d tree, a set of points is cut in two along its widest coordinate, again and again. Only
//! every fourth level or so becomes a tier of nodes, since the bounds take 16 boxes at once. Any
//! division gives right answers; a good one gives small boxes and full leaves.

use std::iter;
use std::ops::Range;

use rayon::prelude::*;

use crate::metric::Metric;
use crate::points::Points;

/// The most points in a leaf: one for each bit of a mask.
pub(super) const LEAF: usize = 64;
/// How many times more points a node may hold than its children: the lanes of the bound on boxes.
/// Tests get deep trees cheaply.
const FAN_OUT: usize = if cfg!(test) { 2 } else { 16 };
/// About how many points choose the coordinate to cut. They give a spread to within a tenth.
const SAMPLE: usize = 96;
/// Sets up to this size are cut into whole leaves, because a leaf costs the same however full it is.
const FEW_LEAVES: usize = 8 * LEAF;

/// The nodes of the index. Branches are numbered from the root down, and the leaves after them.
pub(super) struct Nodes {
    /// The points, leaf by leaf.
    pub(super) order: Vec<u32>,
    /// The children of each branch.
    pub(super) branches: Vec<Range<usize>>,
    /// The part of `order` that each leaf holds.
    pub(super) leaves: Vec<Range<usize>>,
}

impl Nodes {
    pub(super) fn new(metric: &Metric, points: &Points) -> Self {
        let splitter = Splitter::new(metric, points);
        let mut order: Vec<u32> = (0..points.len() as u32).collect();
        // A root of up to twice the usual size costs less than another tier.
        let mut capacities = vec![LEAF];
        while let Some(larger) = capacities[capacities.len() - 1].checked_mul(FAN_OUT)
            && larger < order.len() / 2
        {
            capacities.push(larger);
        }

        let (mut branches, mut sizes) = (Vec::new(), vec![order.len()]);
        for &capacity in capacities.iter().rev() {
            let mut rest = order.as_mut_slice();
            let nodes = sizes.iter().filter_map(|&size| rest.split_off_mut(..size));
            let nodes = nodes.collect::<Vec<_>>().into_par_iter();
            let children: Vec<_> = nodes.map(|node| splitter.parts(node, capacity)).collect();
            let first_child = branches.len() + sizes.len();
            branches.extend(end_to_end(first_child, children.iter().map(Vec::len)));
            sizes = children.concat();
        }
        Self {
            order,
            branches,
            leaves: end_to_end(0, sizes.into_iter()).collect(),
        }
    }

    pub(super) fn node_count(&self) -> usize {
        self.branches.len() + self.leaves.len()
    }

    pub(super) fn points_of(&self, leaf: usize) -> &[u32] {
        &self.order[self.leaves[leaf].clone()]
    }
}

struct Splitter<'a> {
    points: &'a Points,
    /// The weight of each slot of a point.
    weights: Vec<f64>,
}

impl<'a> Splitter<'a> {
    fn new(metric: &Metric, points: &'a Points) -> Self {
        let mut weights = vec![0.0; metric.point_length()];
        for (coordinate, &slot) in metric.slots.iter().enumerate() {
            weights[slot] = metric.weights()[coordinate / metric.depth];
        }
        Self { points, weights }
    }

    /// Splits `order` until no part exceeds `capacity`, and gives the parts' sizes.
    fn parts(&self, order: &mut [u32], capacity: usize) -> Vec<usize> {
        if order.len() <= capacity {
            return vec![order.len()];
        }
        let cut = self.split(order);
        let (low, high) = order.split_at_mut(cut);
        let (mut low, high) =
            rayon::join(|| self.parts(low, capacity), || self.parts(high, capacity));
        low.extend(high);
        low
    }

    /// Moves the points with low values of one coordinate to the front, and counts them.
    ///
    /// The cut is at the mean, which falls between groups and between levels, and next to the bulk
    /// of values that crowd near 0. The median would cut through all three.
    fn split(&self, order: &mut [u32]) -> usize {
        let (count, slot) = (order.len(), self.widest(order));
        let value = |point: u32| self.points.get(point as usize)[slot];
        // Coordinates are not negative, so their bits sort as they do.
        let mut keys: Vec<(u64, u32)> = order.iter().map(|&p| (value(p).to_bits(), p)).collect();
        let mean = keys.iter().map(|key| f64::from_bits(key.0)).sum::<f64>() / count as f64;
        let mut cut = keys.iter().filter(|key| key.0 < mean.to_bits()).count();
        if count <= FEW_LEAVES {
            cut = ((cut + LEAF / 2) / LEAF).clamp(1, (count - 1) / LEAF) * LEAF;
        }
        // Each side gets a share, so the depth is logarithmic whatever the values are.
        let least = (count / 64).max(LEAF / 4);
        cut = cut.clamp(least, count - least);
        keys.select_nth_unstable(cut);
        iter::zip(order, keys).for_each(|(point, key)| *point = key.1);
        cut
    }

    /// The slot with the largest weighted variance in a sample.
    fn widest(&self, order: &[u32]) -> usize {
        let origin = self.points.get(order[0] as usize);
        let (mut sums, mut squares) = (vec![0.0; origin.len()], vec![0.0; origin.len()]);
        let sample = order.iter().step_by(order.len().div_ceil(SAMPLE));
        let count = sample.len() as f64;
        for &point in sample {
            let offsets = iter::zip(self.points.get(point as usize), origin).map(|(x, o)| x - o);
            for ((sum, square), offset) in iter::zip(&mut sums, &mut squares).zip(offsets) {
                *sum += offset;
                *square += offset * offset;
            }
        }
        let spread = |s: usize| (squares[s] - sums[s] * sums[s] / count) * self.weights[s].powi(2);
        let spreads = (0..origin.len()).map(|slot| (slot, spread(slot)));
        let widest = spreads.max_by(|a, b| a.1.total_cmp(&b.1));
        widest.map_or(0, |(slot, _)| slot)
    }
}

/// Ranges of the given lengths, each starting where the one before it ends.
fn end_to_end(
    start: usize,
    lengths: impl Iterator<Item = usize>,
) -> impl Iterator<Item = Range<usize>> {
    lengths.scan(start, |end, length| {
        *end += length;
        Some(*end - length..*end)
    })
}
