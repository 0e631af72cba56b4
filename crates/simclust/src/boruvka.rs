//! The maximum spanning tree of a built-in measure, by Borůvka's method on the index.
//!
//! In each round every component takes its best link outwards. Links are strictly ordered, so the
//! tree is the one that Kruskal's method finds, whatever the threads do. A point remembers a few
//! neighbours, and searches again only when all have joined its component and one that it has not
//! seen could still be the component's best.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fuzzy_core::Progress;
use petgraph::unionfind::UnionFind;
use rayon::prelude::*;

use crate::index::{Index, Neighbour, Outside, Search};
use crate::metric::{Distance, Metric};
use crate::points::Points;
use crate::tally::Tally;
use crate::{Edge, Result, Table};

/// How many neighbours a point remembers.
const REMEMBERED: usize = 3;
/// How many points a thread takes at a time.
const CHUNK: usize = 128;

/// An edge with `a < b`. The nearer comes first, and on a tie the lower pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    distance: Distance,
    a: u32,
    b: u32,
}

impl Link {
    /// Comes after every link that is no farther than `distance`.
    const fn beyond(distance: Distance) -> Self {
        Self {
            distance,
            a: u32::MAX,
            b: u32::MAX,
        }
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
struct Outlook {
    point: u32,
    /// The first `count` are the best of them, from the last to the first.
    neighbours: [Neighbour; REMEMBERED],
    count: u32,
    /// No other comes before this.
    horizon: Link,
}

impl Outlook {
    fn new(point: u32) -> Self {
        let itself = Neighbour {
            distance: Distance::ZERO,
            point,
        };
        Self {
            point,
            neighbours: [itself; REMEMBERED],
            count: 0,
            horizon: Link::new(0, itself),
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
        self.horizon = match found.len() {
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
    let mut outlooks: Vec<_> = index.order().iter().map(|&p| Outlook::new(p)).collect();
    let mut forest = UnionFind::<u32>::new(count);
    let mut links = Vec::with_capacity(count - 1);
    while links.len() + 1 < count {
        let round = Round::new(&mut forest);
        let tally = Tally::new(progress, "objects", count);
        for link in round.best_links(&index, points, &mut outlooks, &tally)? {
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
    /// This one sits the round out. The others reach it anyway, with far fewer searches.
    largest: usize,
}

impl Round {
    fn new(forest: &mut UnionFind<u32>) -> Self {
        let (mut number_of_root, mut sizes) = (vec![None; forest.len()], Vec::new());
        let component_of = (0..forest.len() as u32).map(|point| {
            let number =
                *number_of_root[forest.find_mut(point) as usize].get_or_insert_with(|| {
                    sizes.push(0_u32);
                    sizes.len() as u32 - 1
                });
            sizes[number as usize] += 1;
            number
        });
        Self {
            component_of: component_of.collect(),
            count: sizes.len(),
            largest: (0..sizes.len()).max_by_key(|&c| sizes[c]).unwrap_or(0),
        }
    }

    /// The best link out of each component but the largest.
    fn best_links(
        &self,
        index: &Index,
        points: &Points,
        outlooks: &mut [Outlook],
        tally: &Tally,
    ) -> Result<Vec<Link>> {
        (outlooks.par_iter_mut().with_min_len(32 * CHUNK))
            .for_each(|outlook| outlook.forget_joined(&self.component_of));
        let known = self.best_known(outlooks);
        let radii: Vec<_> = known.iter().map(|l| AtomicU64::new(l.distance.0)).collect();
        let components = &index.components(&self.component_of);

        let new_search = || Search::new(index, REMEMBERED);
        (outlooks.par_chunks_mut(CHUNK)).try_for_each_init(new_search, |search, chunk| {
            for outlook in chunk.iter_mut().filter(|outlook| outlook.count == 0) {
                let component = self.component_of[outlook.point as usize];
                let shared_radius = &radii[component as usize];
                let radius = Distance(shared_radius.load(Relaxed));
                let to_beat = known[component as usize].min(Link::beyond(radius));
                if component as usize == self.largest || outlook.horizon >= to_beat {
                    continue;
                }
                let outside = Outside {
                    components,
                    component,
                };
                let query = points.get(outlook.point as usize);
                outlook.learn(search.nearest(query, radius, Some(outside)), radius);
                if let Some(nearest) = outlook.nearest() {
                    shared_radius.fetch_min(nearest.distance.0, Relaxed);
                }
            }
            tally.add(chunk.len())
        })?;

        let mut best = self.best_known(outlooks);
        best.swap_remove(self.largest);
        Ok(best)
    }

    fn best_known(&self, outlooks: &[Outlook]) -> Vec<Link> {
        let mut best = vec![NO_LINK; self.count];
        for outlook in outlooks {
            if let Some(nearest) = outlook.nearest() {
                let best = &mut best[self.component_of[outlook.point as usize] as usize];
                *best = Link::new(outlook.point, nearest).min(*best);
            }
        }
        best
    }
}
