//! The search for the points nearest to a query.

use std::collections::BinaryHeap;
use std::mem;

use fearless_simd::{Simd, dispatch, f32x16, prelude::*, u32x16};

use super::codes::CodedQuery;
use super::tiles::{Probe, TILE};
use super::{Components, Index, LEAF};
use crate::metric::{Distance, Gap};

/// From this many points of a tile, the bound in `f32` costs less than measuring them all.
const WORTH_A_BOUND: u32 = 3;
/// If this many points of a tile pass that bound, `f32` may be too coarse for them.
const CROWD: u32 = 12;

/// A point that a search found. The nearer comes first, and on a tie the lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
pub(crate) struct Search<'a> {
    index: &'a Index<'a>,
    count: usize,
    probe: Probe<'a>,
    coded: CodedQuery,
    /// Room for one point.
    spare: Vec<f64>,
    /// Nodes to visit: the bits of a bound above the node's number, so that they sort by bound.
    pending: Vec<u64>,
    /// The best points so far, with the last on top.
    found: BinaryHeap<Neighbour>,
    sorted: Vec<Neighbour>,
    /// What a point must come before, to be found.
    rival: Neighbour,
    /// The most that the bound of a point can be if it is as near as the rival, and if it is nearer.
    to_tie: f32,
    to_beat: f32,
}

impl<'a> Search<'a> {
    /// A search for the `count` nearest points.
    pub(crate) fn new(index: &'a Index<'a>, count: usize) -> Self {
        Self {
            index,
            count,
            probe: Probe::new(index.metric),
            coded: CodedQuery::default(),
            spare: Vec::new(),
            pending: Vec::new(),
            found: BinaryHeap::new(),
            sorted: Vec::new(),
            rival: Neighbour {
                distance: Distance::ZERO,
                point: 0,
            },
            to_tie: 0.0,
            to_beat: 0.0,
        }
    }

    /// The nearest points no farther than `radius`, from the nearest.
    pub(crate) fn nearest(
        &mut self,
        query: &[f64],
        radius: Distance,
        outside: Option<Outside>,
    ) -> &[Neighbour] {
        self.probe.aim(query);
        self.coded.frame = None;
        self.sorted.clear();
        self.found = mem::take(&mut self.sorted).into();
        self.set_rival(Neighbour {
            distance: radius,
            point: u32::MAX,
        });
        dispatch!(self.index.metric.level, simd => self.descend(simd, query, outside));
        self.sorted = mem::take(&mut self.found).into_vec();
        self.sorted.sort_unstable();
        &self.sorted
    }

    fn set_rival(&mut self, rival: Neighbour) {
        self.rival = rival;
        self.to_beat = self.index.metric.sum_below(rival.distance);
        self.to_tie = self.index.metric.sum_below(Distance(rival.distance.0 + 1));
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, query: &[f64], outside: Option<Outside>) {
        let branches = self.index.shape.branches.len();
        self.pending.push(0);
        while let Some(entry) = self.pending.pop() {
            let (bound, node) = (f32::from_bits((entry >> 32) as u32), entry as u32 as usize);
            if bound > self.to_tie {
                continue;
            }
            match node.checked_sub(branches) {
                None => self.open(simd, node, outside),
                Some(leaf) => self.scan(simd, leaf, query, outside),
            }
        }
    }

    /// Queues the children that may hold a better point, with the nearest on top.
    #[inline(always)]
    fn open<S: Simd>(&mut self, simd: S, branch: usize, outside: Option<Outside>) {
        let ([lows, highs], queued) = (&self.index.corners, self.pending.len());
        let children = &self.index.shape.branches[branch];
        for (tile, first) in (self.index.first_tiles[branch]..).zip(children.clone().step_by(TILE))
        {
            let bounds = self.probe.bounds(simd, lows.tile(tile), highs.tile(tile));
            for lane in lanes(bounds.simd_le(self.to_tie).to_bitmask()) {
                let node = first + lane;
                if node < children.end
                    && outside.is_none_or(|o| o.components.nodes[node] != o.component)
                {
                    let bits = u64::from(bounds[lane].to_bits());
                    self.pending.push(bits << 32 | node as u64);
                }
            }
        }
        self.pending[queued..].sort_unstable_by(|a, b| b.cmp(a));
    }

    #[inline(always)]
    fn scan<S: Simd>(&mut self, simd: S, leaf: usize, query: &[f64], outside: Option<Outside>) {
        let index = self.index;
        let held = &index.shape.leaves[leaf];
        let mut alive = u64::MAX >> (LEAF - held.len());
        if let Some(codes) = &index.codes {
            alive &= codes.within(simd, (query, &mut self.coded), leaf, self.to_tie);
        }
        while alive != 0 {
            let part = alive.trailing_zeros() as usize / TILE;
            let first = held.start + part * TILE;
            let mut in_tile = alive >> (part * TILE) & 0xFFFF;
            alive &= !(0xFFFF << (part * TILE));
            if let Some(outside) = outside {
                let of = u32x16::from_slice(simd, &outside.components.points[first..][..TILE]);
                in_tile &= !of.simd_eq(outside.component).to_bitmask();
            }
            let mut bounds = f32x16::splat(simd, 0.0);
            if in_tile.count_ones() >= WORTH_A_BOUND {
                let tile = index.floats.tile(leaf * LEAF / TILE + part);
                bounds = self.probe.bounds(simd, tile, tile);
                in_tile &= bounds.simd_le(self.to_tie).to_bitmask();
            }
            if in_tile.count_ones() >= CROWD && self.is_out_of_reach(simd, leaf, query) {
                return;
            }
            for lane in lanes(in_tile) {
                let point = index.shape.order[first + lane];
                let wins_ties = point < self.rival.point;
                if bounds[lane] <= if wins_ties { self.to_tie } else { self.to_beat } {
                    let other = index.points.get(point as usize);
                    let distance = index.metric.distance(simd, query, other);
                    self.offer(Neighbour { distance, point });
                }
            }
        }
    }

    /// Measures the distance to the leaf's box in full precision.
    #[inline(always)]
    fn is_out_of_reach<S: Simd>(&mut self, simd: S, leaf: usize, query: &[f64]) -> bool {
        let Index {
            metric,
            shape,
            boxes,
            ..
        } = self.index;
        boxes.approach(shape.branches.len() + leaf, query, &mut self.spare);
        // A ratio does not grow with each difference. The others do, but for rounding.
        let reach = Distance(self.rival.distance.0 + metric.slots.len() as u64);
        metric.gap != Gap::Relative && metric.distance(simd, query, &self.spare) > reach
    }

    #[inline]
    fn offer(&mut self, neighbour: Neighbour) {
        if neighbour >= self.rival {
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
            self.set_rival(last);
        }
    }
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
