//! The search for pseudo-intents.
//!
//! It is close-by-one over the sets that respect the implications found so far, in an order that
//! puts subsets first, as in LinCbO (Janostik, Konecny and Krajča, 2021). Such a set is either an
//! intent or the next pseudo-intent. In place of LinCbO's counters, each node keeps only the
//! implications that can still fire below it, as one-word signatures that are scanned in vectors.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::columns::{Columns, Extent};
use super::words;
use crate::context::sets::insert;
use crate::{Indices, Result};

/// How many intents are visited between two calls of [`Observer::advanced`].
const STRIDE: u64 = 1 << 12;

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
        found: Found {
            width: columns.all_attributes().len(),
            count: 0,
            premises: Vec::new(),
            closures: Vec::new(),
        },
        scratch: Vec::new(),
    };
    dispatch!(level, simd => search.run(simd))
}

/// The implications found so far, as sets of `width` words.
struct Found {
    width: usize,
    count: usize,
    premises: Vec<u64>,
    closures: Vec<u64>,
}

impl Found {
    #[inline(always)]
    fn premise(&self, index: usize) -> &[u64] {
        &self.premises[index * self.width..][..self.width]
    }

    #[inline(always)]
    fn closure(&self, index: usize) -> &[u64] {
        &self.closures[index * self.width..][..self.width]
    }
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
    /// The implications that can fire below, and the signature of what each premise lacks.
    waiting: Vec<usize>,
    signatures: Vec<u64>,
    /// How many of the implications found have been considered for `waiting`.
    considered: usize,
}

impl Node {
    #[inline(always)]
    fn consider(&mut self, found: &Found, index: usize) {
        let premise = found.premise(index);
        let lacking = words::signature(premise, &self.intent);
        if lacking != 0 && words::is_subset(premise, &self.allowed) {
            self.waiting.push(index);
            self.signatures.push(lacking);
        }
    }

    /// The first attribute that `set` adds to the intent, or `None` if it is not allowed.
    #[inline(always)]
    fn first_added(&self, set: &[u64]) -> Option<usize> {
        words::is_subset(set, &self.allowed)
            .then(|| words::first_outside(set, &self.intent))
            .flatten()
    }

    /// Closes `set`, the intent with `attribute`, under the implications, and returns
    /// [`first_added`](Self::first_added). It gives up once that is no longer `attribute`.
    #[inline(always)]
    fn saturate<S: Simd>(
        &self,
        simd: S,
        found: &Found,
        attribute: usize,
        set: &mut [u64],
    ) -> Option<usize> {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            let added = words::signature(set, &self.intent);
            for position in Within::new(simd, &self.signatures, added) {
                let index = self.waiting[position];
                if words::is_subset(found.premise(index), set)
                    && words::absorb(set, found.closure(index))
                {
                    let first = self.first_added(set);
                    if first != Some(attribute) {
                        return first;
                    }
                    has_grown = true;
                }
            }
        }
        Some(attribute)
    }

    /// Prepares the search below this node, which `attribute` generated from `parent`. Returns
    /// whether there is anything to search.
    #[inline(always)]
    fn open<S: Simd>(&mut self, simd: S, found: &Found, parent: &Node, attribute: usize) -> bool {
        self.allowed.clone_from(&self.intent);
        self.untried.clear();
        for &(later, brings) in parent.tried.iter().rev() {
            if brings >= attribute && !words::contains(&self.intent, later) {
                insert(&mut self.allowed, later);
                self.untried.push(later);
            }
        }
        if self.untried.is_empty() {
            return false;
        }
        self.tried.clear();
        self.waiting.clear();
        self.signatures.clear();
        self.considered = parent.considered;
        let reachable = words::signature(&self.allowed, &parent.intent);
        for position in Within::new(simd, &parent.signatures, reachable) {
            self.consider(found, parent.waiting[position]);
        }
        true
    }
}

struct Search<'a> {
    columns: &'a Columns<'a>,
    min_support: usize,
    observer: &'a mut dyn Observer,
    found: Found,
    scratch: Vec<u64>,
}

impl Search<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S) -> Result<()> {
        let mut path = vec![self.root()?];
        let (mut depth, mut intents) = (0, 1);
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
            let Some(first) = self.extend(simd, node, attribute, child)? else {
                words::remove(&mut node.allowed, attribute);
                continue;
            };
            node.tried.push((attribute, first));
            if first == attribute {
                intents += 1;
                if intents % STRIDE == 0 {
                    self.observer.advanced(intents)?;
                }
                depth += usize::from(child.open(simd, &self.found, node, attribute));
            }
        }
    }

    fn root(&mut self) -> Result<Node> {
        let mut root = Node {
            intent: vec![0; self.found.width],
            extent: self.columns.all_objects(),
            allowed: self.columns.all_attributes().to_vec(),
            ..Node::default()
        };
        self.close(&mut root)?;
        let attributes = Indices::of_bits(&root.allowed);
        let free = attributes.filter(|&attribute| !words::contains(&root.intent, attribute));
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
        for index in node.considered..self.found.count {
            node.consider(&self.found, index);
        }
        node.considered = self.found.count;

        child.intent.clone_from(&node.intent);
        insert(&mut child.intent, attribute);
        let first = node.saturate(simd, &self.found, attribute, &mut child.intent);
        if first != Some(attribute) {
            return Ok(first);
        }
        self.columns
            .restrict(&node.extent, attribute, &mut child.extent);
        if child.extent.support() < self.min_support {
            return Ok(None);
        }
        self.close(child)?;
        Ok(node.first_added(&child.intent))
    }

    /// Closes in the context a set that respects the implications. If it grows, it was a
    /// pseudo-intent.
    #[inline(always)]
    fn close(&mut self, node: &mut Node) -> Result<()> {
        let premise = &mut self.scratch;
        premise.clone_from(&node.intent);
        if self.columns.close(&node.extent, &mut node.intent) {
            self.observer
                .found(premise, &node.intent, node.extent.support())?;
            self.found.premises.extend_from_slice(premise);
            self.found.closures.extend_from_slice(&node.intent);
            self.found.count += 1;
        }
        Ok(())
    }
}

/// The positions of the signatures that lie within a given one.
struct Within<'a, S: Simd> {
    simd: S,
    signatures: &'a [u64],
    outside: u64,
    /// Where the next block of signatures starts.
    next: usize,
    /// The hits left in the block before it.
    hits: u64,
}

impl<'a, S: Simd> Within<'a, S> {
    const BLOCK: usize = 64;

    #[inline(always)]
    fn new(simd: S, signatures: &'a [u64], within: u64) -> Self {
        Self {
            simd,
            signatures,
            outside: !within,
            next: 0,
            hits: 0,
        }
    }
}

impl<S: Simd> Iterator for Within<'_, S> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.hits == 0 {
            let rest = self.signatures.get(self.next..)?;
            let (vectors, tail) = rest[..rest.len().min(Self::BLOCK)].as_chunks::<8>();
            for (index, vector) in vectors.iter().enumerate() {
                let excess = u64x8::load_array_ref(self.simd, vector) & self.outside;
                self.hits |= excess.simd_eq(0).to_bitmask() << (8 * index);
            }
            for (index, signature) in tail.iter().enumerate() {
                self.hits |=
                    u64::from(signature & self.outside == 0) << (8 * vectors.len() + index);
            }
            self.next += Self::BLOCK;
        }
        let position = self.next - Self::BLOCK + self.hits.trailing_zeros() as usize;
        self.hits &= self.hits - 1;
        Some(position)
    }
}
