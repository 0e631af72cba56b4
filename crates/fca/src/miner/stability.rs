//! The most stable concepts, found without the lattice.
//!
//! An attribute's *loss* at a concept is the number of its objects that lack the attribute, and the
//! concept's stability Δ is the least loss outside its intent. Further down the extent shrinks, so a
//! loss can only fall. If an attribute's loss is below θ, every concept below with Δ ≥ θ therefore
//! holds that attribute, and it can be added at once. Adding such attributes until none is left is a
//! closure whose closed sets are exactly the concepts with Δ ≥ θ (Boley, Horváth and Wrobel's
//! strongly closed sets). Close-by-one lists them, and meets no other concept on the way.
//!
//! The θ that leaves just the wanted number is not known, so it is halved until there are enough.
//! Once there are, it rises to the worst of the best so far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::query::Query;
use super::selection::Selection;
use crate::bits::{count, count_shared, full, intersect};
use crate::{Context, Indices, Result};

/// A concept, ordered so that the better is the less: by stability, and then in the canonical order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked {
    pub(super) stability: Reverse<usize>,
    pub(super) support: Reverse<usize>,
    pub(super) intent: Vec<usize>,
}

/// Some objects, with attributes that they all have.
#[derive(Clone)]
struct Node {
    extent: Vec<u64>,
    support: usize,
    intent: Vec<usize>,
    /// The other attributes that any of them has. In a closed node they come rarest first.
    others: Vec<Other>,
}

#[derive(Clone, Copy)]
struct Other {
    attribute: u32,
    /// How many of the node's objects have it.
    count: u32,
    /// Whether the concepts that hold it are found elsewhere.
    is_barred: bool,
}

impl Query<'_> {
    /// The `wanted` most stable concepts of a selection, best first, without that of all objects.
    pub(super) fn most_stable(&self, selection: &Selection, wanted: usize) -> Result<Vec<Ranked>> {
        let context = &selection.searched;
        let other = |(attribute, column): (usize, Indices)| Other {
            attribute: attribute as u32,
            count: column.len() as u32,
            is_barred: false,
        };
        let root = Node {
            extent: full(context.object_count()),
            support: context.object_count(),
            intent: Vec::new(),
            others: context.columns().enumerate().map(other).collect(),
        };
        let mut search = StableSearch {
            query: self,
            context,
            wanted,
            least: root.support + 1,
            best: Mutex::default(),
            tried: AtomicU64::new(0),
        };
        while search.least > 1 && search.best().len() < wanted {
            search.least /= 2;
            search.best().clear();
            search.run(root.clone())?;
        }
        let mut best = std::mem::take(&mut *search.best()).into_sorted_vec();
        // The concept without objects is the only one with a stability of 0.
        let is_wanted =
            best.len() < wanted && self.floor.objects == 0 && self.whole.object_count() > 0;
        best.extend(
            selection
                .empty_concept()
                .filter(|_| is_wanted)
                .map(|empty| Ranked {
                    stability: Reverse(0),
                    support: Reverse(0),
                    intent: empty.intent(),
                }),
        );
        self.check_poset_size(best.len())?;
        Ok(best)
    }
}

struct StableSearch<'a> {
    query: &'a Query<'a>,
    context: &'a Context,
    wanted: usize,
    /// The θ of this round.
    least: usize,
    /// The worst is on top.
    best: Mutex<BinaryHeap<Ranked>>,
    tried: AtomicU64,
}

impl StableSearch<'_> {
    fn best(&self) -> MutexGuard<'_, BinaryHeap<Ranked>> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The stability that a concept with at most this support needs to be among the best.
    fn needed(&self, support: usize) -> usize {
        let best = self.best();
        match best.peek().filter(|_| best.len() == self.wanted) {
            Some(worst) => worst.stability.0 + usize::from(support < worst.support.0),
            None => self.least,
        }
    }

    /// Whether no concept with at most this support can be among the best.
    fn is_too_small(&self, support: usize) -> bool {
        support < self.needed(support).max(self.query.floor.objects)
    }

    fn run(&self, root: Node) -> Result<()> {
        let counts = || vec![0; self.context.attribute_count()];
        let Some(root) = self.close(root, &mut counts()) else {
            return Ok(());
        };
        self.offer(&root)?;
        // The largest children go first, since they raise θ the most.
        let ranks = (0..root.others.len()).into_par_iter().rev();
        ranks.try_for_each_init(counts, |counts, rank| {
            let (mut next, mut path) = (self.child(&root, rank, counts), Vec::new());
            loop {
                if let Some(node) = next.take() {
                    self.offer(&node)?;
                    path.push((0..node.others.len(), node));
                }
                let Some((ranks, node)) = path.last_mut() else {
                    return Ok(());
                };
                match ranks.next_back() {
                    Some(rank) => next = self.child(node, rank, counts),
                    None => drop(path.pop()),
                }
            }
        })
    }

    fn offer(&self, node: &Node) -> Result<()> {
        let tried = self.tried.fetch_add(1, Relaxed) + 1;
        self.query.progress.report("concepts", tried, None)?;
        if node.support == self.query.whole.object_count() {
            return Ok(());
        }
        let next = node.others.last().map_or(0, |other| other.count as usize);
        let mut intent = node.intent.clone();
        intent.sort_unstable();
        let mut best = self.best();
        best.push(Ranked {
            stability: Reverse(node.support - next),
            support: Reverse(node.support),
            intent,
        });
        if best.len() > self.wanted {
            best.pop();
        }
        self.query.check_poset_size(best.len())
    }

    /// The concept that one more attribute leads to, barred from those of lower rank.
    fn child(&self, node: &Node, rank: usize, counts: &mut [u32]) -> Option<Node> {
        let added = node.others[rank];
        if added.is_barred || self.is_too_small(added.count as usize) {
            return None;
        }
        let mut child = node.clone();
        child.others[..rank]
            .iter_mut()
            .for_each(|other| other.is_barred = true);
        self.require(&mut child, added.attribute);
        child.support = added.count as usize;
        child.others.remove(rank);
        self.recount(&mut child, counts);
        self.close(child, counts)
    }

    /// Adds each attribute whose loss is too small, unless one is barred or too few objects stay.
    fn close(&self, mut node: Node, counts: &mut [u32]) -> Option<Node> {
        loop {
            let (support, needed) = (node.support, self.needed(node.support));
            let is_forced = |other: &mut Other| support - (other.count as usize) < needed;
            for other in Vec::from_iter(node.others.extract_if(.., is_forced)) {
                if other.is_barred {
                    return None;
                }
                self.require(&mut node, other.attribute);
            }
            node.support = count(&node.extent);
            if self.is_too_small(node.support) {
                return None;
            } else if node.support == support {
                node.others
                    .sort_unstable_by_key(|other| (other.count, other.attribute));
                return Some(node);
            }
            self.recount(&mut node, counts);
        }
    }

    fn require(&self, node: &mut Node, attribute: u32) {
        intersect(
            &mut node.extent,
            &self.context.column_bits(attribute as usize),
        );
        node.intent.push(attribute as usize);
    }

    /// Counts the other attributes in the extent, by columns or by rows, whichever is less work.
    fn recount(&self, node: &mut Node, counts: &mut [u32]) {
        /// A cross of a row takes about as long as this many words of a column.
        const WORDS_A_CROSS: usize = 4;
        let (context, others) = (self.context, &mut node.others);
        let (columns, extent) = (context.column_sets(), &node.extent[..]);
        let crosses = node.support * context.cross_count().div_ceil(context.object_count());
        match columns.words() {
            Some(words) if others.len() * extent.len() < WORDS_A_CROSS * crosses => {
                dispatch!(self.query.level, _ => for other in others.iter_mut() {
                    let column = &words[other.attribute as usize * extent.len()..];
                    other.count = count_shared(extent, column) as u32;
                });
            }
            _ => {
                others
                    .iter()
                    .for_each(|other| counts[other.attribute as usize] = 0);
                for object in Indices::of_bits(extent) {
                    let row = context.row_sets().get(object).iter();
                    // The counts of the intent's attributes are never read, and may overflow.
                    row.for_each(|at| counts[at] = counts[at].wrapping_add(1));
                }
                others
                    .iter_mut()
                    .for_each(|other| other.count = counts[other.attribute as usize]);
            }
        }
        others.retain(|other| other.count > 0);
    }
}
