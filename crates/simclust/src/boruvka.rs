//! The maximum spanning tree of a built-in measure, by Borůvka's method on the index.
//!
//! Equal objects become one point, and each point starts as a component. In each round every component
//! takes its best link outwards, which at least halves their number. Links are strictly ordered, so the
//! best link out of any set of points is in the one best tree: the result is Kruskal's, whatever the
//! threads do.
//!
//! Two things spare most searches. A point remembers its best few links, and while one of them still
//! leads outwards, no other link of that point is better. Once none does, the point searches again only
//! if a link that it has not seen could beat the best that its component knows, and no farther than that.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fuzzy_core::{Progress, ProgressCounter};
use petgraph::unionfind::UnionFind;
use rayon::prelude::*;

use crate::index::{BATCH, Batch, Index, Neighbour, Outside};
use crate::metric::{Distance, Metric};
use crate::points::Points;
use crate::{Edge, Result, Table};

/// How many neighbours a point remembers. More make the first round slower and the others faster.
const REMEMBERED: usize = 3;
/// How many points a thread takes at a time.
const CHUNK: usize = 128;

/// An edge with `a < b`. The nearer comes first, and on a tie the lower pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    distance: Distance,
    a: u32,
    b: u32,
}

impl Link {
    /// Comes after every link that is no farther than `distance`.
    const fn beyond(distance: Distance) -> Self {
        let (a, b) = (u32::MAX, u32::MAX);
        Self { distance, a, b }
    }

    fn new(from: u32, to: Neighbour) -> Self {
        Self {
            distance: to.distance,
            a: from.min(to.point),
            b: from.max(to.point),
        }
    }
}

const NO_LINK: Link = Link::beyond(Distance::FARTHEST);

/// What a point knows of its links to other components.
#[derive(Default)]
struct KnownLinks {
    point: u32,
    /// The first `count` are the best of them, from the last to the first.
    neighbours: [Neighbour; REMEMBERED],
    count: u32,
    /// No link to a point beyond these comes before this one.
    unseen_from: Link,
}

impl KnownLinks {
    fn new(point: u32) -> Self {
        Self {
            point,
            ..Self::default()
        }
    }

    fn nearest(&self) -> Option<Neighbour> {
        self.neighbours[..self.count as usize].last().copied()
    }

    fn forget_joined(&mut self, component_of: &[u32]) {
        let own = component_of[self.point as usize];
        while (self.nearest()).is_some_and(|other| component_of[other.point as usize] == own) {
            self.count -= 1;
        }
    }

    fn learn(&mut self, found: &[Neighbour], radius: Distance) {
        self.count = found.len() as u32;
        self.neighbours[..found.len()].copy_from_slice(found);
        self.neighbours[..found.len()].reverse();
        self.unseen_from = match found.len() {
            REMEMBERED => Link::new(self.point, self.neighbours[0]),
            _ => Link::beyond(radius),
        };
    }
}

/// The edges of the tree, from the most similar.
pub(crate) fn edges(metric: &Metric, table: &Table, progress: Progress) -> Result<Vec<Edge>> {
    let (points, point_of) = Points::distinct(metric, table);
    let mut links = link_points(metric, &points, progress)?;
    drop(points);
    add_duplicates(&mut links, &point_of);
    links.par_sort_unstable();
    let edges = links.into_iter().map(|link| Edge {
        a: link.a as usize,
        b: link.b as usize,
        similarity: link.distance.similarity(),
    });
    Ok(edges.collect())
}

/// Turns links of points into links of their first objects, and hangs each later object on the
/// lowest one at distance 0, as the tie rule has it.
fn add_duplicates(links: &mut Vec<Link>, point_of: &[u32]) {
    // Distinct points can round to distance 0 too. The lowest of a point's is among its links.
    let mut anchor: Vec<u32> = (0..=links.len() as u32).collect();
    for link in links.iter().filter(|link| link.distance == Distance::ZERO) {
        anchor[link.b as usize] = anchor[link.b as usize].min(link.a);
    }
    let (mut first_object, mut duplicates) = (Vec::new(), Vec::new());
    for (object, &point) in (0..).zip(point_of) {
        if point as usize == first_object.len() {
            first_object.push(object);
        } else {
            duplicates.push(Link {
                distance: Distance::ZERO,
                a: first_object[anchor[point as usize] as usize],
                b: object,
            });
        }
    }
    for link in links.iter_mut() {
        (link.a, link.b) = (first_object[link.a as usize], first_object[link.b as usize]);
    }
    links.append(&mut duplicates);
}

fn link_points(metric: &Metric, points: &Points, progress: Progress) -> Result<Vec<Link>> {
    let count = points.len();
    if count < 2 {
        return Ok(Vec::new());
    }
    let index = Index::new(metric, points);
    let mut known_links: Vec<_> = index.order().iter().map(|&p| KnownLinks::new(p)).collect();
    let mut forest = UnionFind::<u32>::new(count);
    let mut links = Vec::with_capacity(count - 1);
    while links.len() + 1 < count {
        let round = Round::new(&mut forest);
        let counter = ProgressCounter::new(progress, "objects", count);
        for link in round.best_links(&index, points, &mut known_links, &counter)? {
            if forest.union(link.a, link.b) {
                links.push(link);
            }
        }
    }
    Ok(links)
}

/// The components at the start of a round.
struct Round {
    /// Components are numbered from 0.
    component_of: Vec<u32>,
    count: usize,
}

impl Round {
    fn new(forest: &mut UnionFind<u32>) -> Self {
        let (mut number_of_root, mut count) = (vec![None; forest.len()], 0);
        let component_of = (0..forest.len() as u32).map(|point| {
            *number_of_root[forest.find_mut(point) as usize].get_or_insert_with(|| {
                count += 1;
                count as u32 - 1
            })
        });
        Self {
            component_of: component_of.collect(),
            count,
        }
    }

    /// The best link out of each component.
    fn best_links(
        &self,
        index: &Index,
        points: &Points,
        known_links: &mut [KnownLinks],
        counter: &ProgressCounter,
    ) -> Result<Vec<Link>> {
        (known_links.par_iter_mut().with_min_len(32 * CHUNK))
            .for_each(|known| known.forget_joined(&self.component_of));
        let best = self.best_known(known_links);
        let radii: Vec<_> = best.iter().map(|l| AtomicU64::new(l.distance.0)).collect();
        let components = &index.components(&self.component_of);

        let radius_of = |point: u32| &radii[self.component_of[point as usize] as usize];

        let new_batch = || Batch::new(index, REMEMBERED);
        (known_links.par_chunks_mut(CHUNK)).try_for_each_init(new_batch, |batch, chunk| {
            let count = chunk.len();
            let mut waiting = chunk.iter_mut().filter(|known| known.count == 0).peekable();
            while waiting.peek().is_some() {
                let started = waiting.by_ref().filter_map(|known| {
                    let component = self.component_of[known.point as usize];
                    let radius = Distance(radius_of(known.point).load(Relaxed));
                    if known.unseen_from >= best[component as usize].min(Link::beyond(radius)) {
                        return None;
                    }
                    let outside = Some(Outside {
                        components,
                        component,
                    });
                    if let Some(least) =
                        batch.start(points.get(known.point as usize), radius, outside)
                    {
                        radius_of(known.point).fetch_min(least.0, Relaxed);
                    }
                    Some((known, radius))
                });
                let started: Vec<_> = started.take(BATCH).collect();
                for ((known, radius), found) in started.into_iter().zip(batch.finish()) {
                    known.learn(&found, radius);
                    if let Some(nearest) = known.nearest() {
                        radius_of(known.point).fetch_min(nearest.distance.0, Relaxed);
                    }
                }
            }
            counter.add(count)
        })?;
        Ok(self.best_known(known_links))
    }

    fn best_known(&self, known_links: &[KnownLinks]) -> Vec<Link> {
        let mut best = vec![NO_LINK; self.count];
        for known in known_links {
            if let Some(nearest) = known.nearest() {
                let best = &mut best[self.component_of[known.point as usize] as usize];
                *best = Link::new(known.point, nearest).min(*best);
            }
        }
        best
    }
}
