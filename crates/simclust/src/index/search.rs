//! The search for the points nearest to a query.
//!
//! It goes depth first, and into the nearest child first, so that good points turn up early. The
//! *cutoff* is what a point must come before to be kept: at first the radius, and once enough points are
//! found, the last of them. A node or a point is dropped only when a lower bound shows that it comes
//! after the cutoff, and the cutoff only moves nearer, so nothing that is dropped belongs in the result.

use std::collections::BinaryHeap;
use std::mem;

use fearless_simd::{Simd, dispatch, prelude::*, u32x16};

use super::build::{Components, Index};
use super::bytes::ByteQuery;
use super::floats::{FloatQuery, TILE};
use super::nodes::LEAF;
use crate::metric::{Distance, Gap};

/// If this many points of a tile pass the bound in `f32`, they may be near copies that differ beyond
/// its seven digits. The leaf's box is then measured in full, which may drop them all at once.
const CROWD: u32 = 12;

/// A point that a search found. The nearer comes first, and on a tie the lower.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Neighbour {
    pub(crate) distance: Distance,
    pub(crate) point: u32,
}

/// Keeps a search to the points outside one component.
#[derive(Clone, Copy)]
pub(crate) struct Outside<'a> {
    pub(crate) components: &'a Components,
    pub(crate) component: u32,
}

/// A search of an index, whose buffers serve one query after another.
pub(super) struct Search<'a> {
    index: &'a Index<'a>,
    count: usize,
    query: Vec<f64>,
    outside: Option<Outside<'a>>,
    floats: FloatQuery<'a>,
    bytes: ByteQuery,
    /// Room for one point.
    spare: Vec<f64>,
    /// Nodes to visit: the bits of a bound above the node's number, so that they sort by bound.
    pending: Vec<u64>,
    /// The best points so far, with the last on top.
    found: BinaryHeap<Neighbour>,
    /// What a point must come before, to be found.
    cutoff: Neighbour,
    /// The most that a point's bound can be if it is as near as the cutoff.
    most_bound: f32,
}

impl<'a> Search<'a> {
    /// A search for the `count` nearest points.
    pub(super) fn new(index: &'a Index<'a>, count: usize) -> Self {
        Self {
            index,
            count,
            query: Vec::new(),
            outside: None,
            floats: FloatQuery::new(index.metric),
            bytes: ByteQuery::default(),
            spare: Vec::new(),
            pending: Vec::new(),
            found: BinaryHeap::new(),
            cutoff: Neighbour::default(),
            most_bound: 0.0,
        }
    }

    /// Searches the root's nearest child, and gives the least distance found.
    pub(super) fn start(
        &mut self,
        query: &[f64],
        radius: Distance,
        outside: Option<Outside<'a>>,
    ) -> Option<Distance> {
        query.clone_into(&mut self.query);
        self.floats.set(query);
        (self.outside, self.bytes.frame) = (outside, None);
        self.set_cutoff(Neighbour {
            distance: radius,
            point: u32::MAX,
        });
        dispatch!(self.index.metric.level, simd => self.open(simd, 0));
        self.visit_above(self.pending.len().saturating_sub(1));
        self.pending
            .retain(|&entry| bound_of(entry) <= self.most_bound);
        self.found.iter().map(|found| found.distance).min()
    }

    /// Searches the root's children from the last down to `child`.
    #[inline]
    pub(super) fn visit_from(&mut self, child: usize) {
        while self
            .pending
            .last()
            .is_some_and(|&entry| node_of(entry) >= child)
        {
            self.visit_above(self.pending.len() - 1);
        }
    }

    /// The points that were found, from the nearest.
    pub(super) fn take_found(&mut self) -> Vec<Neighbour> {
        mem::take(&mut self.found).into_sorted_vec()
    }

    fn set_cutoff(&mut self, cutoff: Neighbour) {
        self.cutoff = cutoff;
        self.most_bound = self.index.metric.sum_within(cutoff.distance);
    }

    /// Visits the pending nodes but for the first `kept`, and all that lies below them.
    fn visit_above(&mut self, kept: usize) {
        let branches = self.index.nodes.branches.len();
        dispatch!(self.index.metric.level, simd => {
            while self.pending.len() > kept && let Some(entry) = self.pending.pop() {
                if bound_of(entry) <= self.most_bound {
                    match node_of(entry).checked_sub(branches) {
                        None => self.open(simd, node_of(entry)),
                        Some(leaf) => self.scan(simd, leaf),
                    }
                }
            }
        });
    }

    /// Queues the children that may hold a better point, with the nearest on top.
    #[inline(always)]
    fn open<S: Simd>(&mut self, simd: S, branch: usize) {
        let ([lows, highs], queued) = (&self.index.corners, self.pending.len());
        let children = &self.index.nodes.branches[branch];
        for (tile, first) in (self.index.first_tiles[branch]..).zip(children.clone().step_by(TILE))
        {
            let bounds = self.floats.bounds(simd, lows.tile(tile), highs.tile(tile));
            for lane in lanes(bounds.simd_le(self.most_bound).to_bitmask()) {
                let node = first + lane;
                if node < children.end
                    && self
                        .outside
                        .is_none_or(|o| o.components.nodes[node] != o.component)
                {
                    let bits = u64::from(bounds[lane].to_bits());
                    self.pending.push(bits << 32 | node as u64);
                }
            }
        }
        // Sorting the others too would take longer than it saves.
        let queued = &mut self.pending[queued..];
        let nearest = queued.iter().copied().fold(u64::MAX, u64::min);
        if let Some(place) = queued.iter().position(|&entry| entry == nearest) {
            queued.swap(place, queued.len() - 1);
        }
    }

    #[inline(always)]
    fn scan<S: Simd>(&mut self, simd: S, leaf: usize) {
        let index = self.index;
        let held = &index.nodes.leaves[leaf];
        let mut alive = u64::MAX >> (LEAF - held.len());
        if let Some(codes) = &index.codes {
            alive &= codes.within(simd, (&self.query, &mut self.bytes), leaf, self.most_bound);
        }
        while alive != 0 {
            let part = alive.trailing_zeros() as usize / TILE;
            let first = held.start + part * TILE;
            let mut in_tile = alive >> (part * TILE) & 0xFFFF;
            alive &= !(0xFFFF << (part * TILE));
            if let Some(outside) = self.outside {
                let of = u32x16::from_slice(simd, &outside.components.points[first..][..TILE]);
                in_tile &= !of.simd_eq(outside.component).to_bitmask();
            }
            if in_tile == 0 {
                continue;
            }
            let tile = index.floats.tile(leaf * LEAF / TILE + part);
            let bounds = self.floats.bounds(simd, tile, tile);
            in_tile &= bounds.simd_le(self.most_bound).to_bitmask();
            if in_tile.count_ones() >= CROWD && self.is_out_of_reach(simd, leaf) {
                return;
            }
            for lane in lanes(in_tile) {
                // The cutoff may have moved since the tile was bounded.
                if bounds[lane] <= self.most_bound {
                    let point = index.nodes.order[first + lane];
                    let other = index.points.get(point as usize);
                    let distance = index.metric.distance(simd, &self.query, other);
                    self.offer(Neighbour { distance, point });
                }
            }
        }
    }

    /// Measures the distance to the leaf's box in full precision.
    #[inline(always)]
    fn is_out_of_reach<S: Simd>(&mut self, simd: S, leaf: usize) -> bool {
        let (metric, node) = (self.index.metric, self.index.nodes.branches.len() + leaf);
        self.index
            .boxes
            .nearest_point(node, &self.query, &mut self.spare);
        // A ratio does not grow with each difference. The others do, to within a step of the grid
        // for each coordinate.
        let reach = Distance(self.cutoff.distance.0 + metric.slots.len() as u64);
        metric.gap != Gap::Relative && metric.distance(simd, &self.query, &self.spare) > reach
    }

    #[inline]
    fn offer(&mut self, neighbour: Neighbour) {
        if neighbour >= self.cutoff {
            return;
        }
        if self.found.len() < self.count {
            self.found.push(neighbour);
        } else if let Some(mut last) = self.found.peek_mut() {
            *last = neighbour;
        }
        if self.found.len() == self.count
            && let Some(&last) = self.found.peek()
        {
            self.set_cutoff(last);
        }
    }
}

#[inline(always)]
fn bound_of(entry: u64) -> f32 {
    f32::from_bits((entry >> 32) as u32)
}

#[inline(always)]
fn node_of(entry: u64) -> usize {
    entry as u32 as usize
}

/// The set bits of `mask`, from the lowest.
#[inline(always)]
fn lanes(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}
