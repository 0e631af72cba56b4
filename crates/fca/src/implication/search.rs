//! The search for pseudo-intents.
//!
//! A set *respects* an implication if it lacks the premise or holds the conclusion. The sets that
//! respect the implications of all smaller pseudo-intents are exactly the intents and the
//! pseudo-intents (Ganter). So it is enough to walk through the sets that respect those found so
//! far, in an order that puts subsets first: each is an intent, or else the next pseudo-intent.
//!
//! The walk is close-by-one with the last attribute tried first, which is such an order, as in LinCbO
//! (Janostik, Konecny and Krajča, 2021). A step adds an attribute to an intent, closes the set under
//! the implications, and then in the context. It is abandoned as soon as the set gains an earlier
//! attribute, since that set is reached from elsewhere.
//!
//! LinCbO hands each node a counter for every implication. Here a node gets only those that can
//! still fire below it, whose premises lie within its allowed attributes, and whole blocks of them
//! as one.

use fearless_simd::{Level, Simd, dispatch};

use super::blocks::{Block, Blocks};
use super::columns::{Columns, Extent};
use super::waiting::Waiting;
use crate::bits;
use crate::{Indices, Result};

/// How many sets are tried between two calls of [`Observer::advanced`].
const STRIDE: u64 = 1 << 14;

/// What a search tells its caller. An error ends the search.
pub(super) trait Observer {
    /// A pseudo-intent, its closure and its support.
    fn found(&mut self, premise: &[u64], closure: &[u64], support: usize) -> Result<()>;

    /// The number of intents visited so far.
    fn advanced(&mut self, intents: u64) -> Result<()>;
}

/// Finds the pseudo-intents that at least `min_support` objects have.
pub(super) fn search(
    level: Level,
    columns: &Columns<'_>,
    min_support: usize,
    observer: &mut dyn Observer,
) -> Result<()> {
    let mut search = Search {
        columns,
        min_support,
        observer,
        found: Blocks::new(columns.all_attributes().len()),
        pending: Vec::new(),
        premise: Vec::new(),
        counts: Vec::new(),
    };
    dispatch!(level, simd => search.run(simd))
}

/// An intent, and what the search knows about the sets below it in the tree.
#[derive(Default)]
struct Node {
    intent: Vec<u64>,
    extent: Extent,
    /// The attributes that a set below may hold.
    allowed: Vec<u64>,
    /// The attributes still to be added, rising. The last is tried first.
    untried: Vec<usize>,
    /// Each attribute that was tried and is still allowed, with the first attribute that it is
    /// known to bring along. It is of no use below a child that comes after that one.
    tried: Vec<(usize, usize)>,
    waiting: Waiting,
    /// How many of the implications found have been considered for `waiting`.
    considered: usize,
}

impl Node {
    /// Considers the implications that were found since the last time.
    #[inline(always)]
    fn catch_up<S: Simd>(&mut self, simd: S, found: &Blocks, pending: &mut Vec<Block>) {
        pending.clear();
        pending.extend(Blocks::covering(self.considered..found.len()));
        (self.waiting).admit(simd, found, pending, &self.intent, &self.allowed);
        self.considered = found.len();
    }

    /// The first attribute that `set` adds to the intent, or `None` if it is not allowed.
    #[inline(always)]
    fn first_added(&self, set: &[u64]) -> Option<usize> {
        bits::first_outside(set, &self.intent).filter(|_| bits::is_subset(set, &self.allowed))
    }
}

struct Search<'a> {
    columns: &'a Columns<'a>,
    min_support: usize,
    observer: &'a mut dyn Observer,
    found: Blocks,
    // Buffers, kept from one step to the next.
    pending: Vec<Block>,
    premise: Vec<u64>,
    counts: Vec<usize>,
}

impl Search<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S) -> Result<()> {
        let mut path = vec![self.root()?];
        let (mut depth, mut intents, mut tries) = (0, 1, 0);
        loop {
            if path.len() == depth + 1 {
                path.push(Node::default());
            }
            let (above, below) = path.split_at_mut(depth + 1);
            let (node, child) = (&mut above[depth], &mut below[0]);
            let Some(attribute) = node.untried.pop() else {
                if depth == 0 {
                    return self.observer.advanced(intents);
                }
                depth -= 1;
                continue;
            };
            tries += 1;
            if tries % STRIDE == 0 {
                self.observer.advanced(intents)?;
            }
            let Some(first) = self.extend(simd, node, attribute, child)? else {
                bits::remove(&mut node.allowed, attribute);
                continue;
            };
            node.tried.push((attribute, first));
            if first == attribute {
                intents += 1;
                depth += usize::from(self.open(simd, node, attribute, child));
            }
        }
    }

    fn root(&mut self) -> Result<Node> {
        let allowed = self.columns.all_attributes().to_vec();
        let mut root = Node {
            intent: vec![0; allowed.len()],
            extent: self.columns.all_objects(),
            allowed,
            ..Node::default()
        };
        self.close(&mut root)?;
        let attributes = Indices::of_bits(&root.allowed);
        let free = attributes.filter(|&attribute| !bits::contains(&root.intent, attribute));
        root.untried = free.collect();
        Ok(root)
    }

    /// Adds `attribute` to the node's intent, and returns the first attribute that it brings along,
    /// or `None` if no set below the node can hold it. If that is `attribute` itself, `child` holds
    /// a new concept.
    #[inline(always)]
    fn extend<S: Simd>(
        &mut self,
        simd: S,
        node: &mut Node,
        attribute: usize,
        child: &mut Node,
    ) -> Result<Option<usize>> {
        if node.considered < self.found.len() {
            node.catch_up(simd, &self.found, &mut self.pending);
        }
        child.intent.clone_from(&node.intent);
        bits::insert(&mut child.intent, attribute);
        let first = self.saturate(simd, node, attribute, &mut child.intent);
        if first != Some(attribute) {
            return Ok(first);
        }
        (self.columns).restrict(&node.extent, attribute, &mut child.extent);
        if child.extent.support() < self.min_support {
            return Ok(None);
        }
        self.close(child)?;
        Ok(node.first_added(&child.intent))
    }

    /// Closes `set`, the node's intent with `attribute`, under the implications. Returns the first
    /// attribute added, and gives up once that is no longer `attribute`.
    #[inline(always)]
    fn saturate<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        attribute: usize,
        set: &mut [u64],
    ) -> Option<usize> {
        let (found, pending) = (&self.found, &mut self.pending);
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            node.waiting.select(simd, &node.intent, set, pending);
            while let Some(block) = pending.pop() {
                if !bits::is_subset(found.shared(block), set) {
                    continue;
                }
                let Some(closure) = found.closure(block) else {
                    found.split(simd, block, set, pending);
                    continue;
                };
                if bits::absorb(set, closure) {
                    let first = node.first_added(set);
                    if first != Some(attribute) {
                        return first;
                    }
                    has_grown = true;
                }
            }
        }
        Some(attribute)
    }

    /// Closes in the context a set that respects the implications. If it grows, it was a
    /// pseudo-intent.
    #[inline(always)]
    fn close(&mut self, node: &mut Node) -> Result<()> {
        self.premise.clone_from(&node.intent);
        if self.columns.close(&node.extent, &mut node.intent) {
            self.found.push(&self.premise, &node.intent);
            let support = node.extent.support();
            self.observer.found(&self.premise, &node.intent, support)?;
        }
        Ok(())
    }

    /// Prepares the search below `child`, which `attribute` generated from `node`. Returns whether
    /// there is anything to search.
    #[inline(always)]
    fn open<S: Simd>(&mut self, simd: S, node: &Node, attribute: usize, child: &mut Node) -> bool {
        child.untried.clear();
        for &(later, brings) in node.tried.iter().rev() {
            if brings >= attribute && !bits::contains(&child.intent, later) {
                child.untried.push(later);
            }
        }
        if self.min_support > 0 {
            let (extent, untried) = (&child.extent, &mut child.untried);
            (self.columns).drop_rare(extent, self.min_support, untried, &mut self.counts);
        }
        if child.untried.is_empty() {
            return false;
        }
        child.allowed.clone_from(&child.intent);
        for &later in &child.untried {
            bits::insert(&mut child.allowed, later);
        }
        child.tried.clear();

        let (found, pending) = (&self.found, &mut self.pending);
        node.waiting
            .select(simd, &node.intent, &child.allowed, pending);
        child.waiting.clear();
        (child.waiting).admit(simd, found, pending, &child.intent, &child.allowed);
        child.considered = node.considered;
        true
    }
}
