//! Finding a collected concept by its intent.

use std::hint::black_box;

use fearless_simd::Simd;
use hashbrown::HashTable;

use crate::Indices;
use crate::bits::mix;
use crate::concept::Store;
use crate::context::sets::Set;

/// A look-up takes about as long as this many operations on words.
pub(super) const LOOK_UP: usize = 64;

/// Room for finding one concept's neighbours after another's.
pub(super) trait Finder {
    /// The neighbours that have objects, on this finder's side and in any order.
    fn neighbours<S: Simd>(&mut self, simd: S, concept: usize) -> &mut [u32];
}

/// The concepts by the hashes of their intents.
///
/// A set's hash is the exclusive or of its members' hashes, so that of a set with one attribute
/// more or less takes one step.
pub(super) struct Index<'a> {
    pub(super) store: &'a Store,
    concepts: HashTable<u32>,
}

#[inline(always)]
fn hash(attributes: impl IntoIterator<Item = usize>) -> u64 {
    attributes
        .into_iter()
        .fold(0, |hash, attribute| hash ^ mix(mix(attribute as u64 + 1)))
}

impl<'a> Index<'a> {
    pub(super) fn new(store: &'a Store) -> Self {
        let hash_of = |&concept: &u32| hash(store.intent(concept as usize).iter());
        let mut concepts = HashTable::with_capacity(store.len());
        for concept in 0..store.len() as u32 {
            concepts.insert_unique(hash_of(&concept), concept, hash_of);
        }
        Self { store, concepts }
    }

    /// The intent of a concept, ready for look-ups near it.
    #[inline(always)]
    pub(super) fn near(&self, concept: usize) -> Near<'_> {
        let intent = self.store.intent(concept);
        Near {
            index: self,
            intent,
            hash: hash(intent.iter()),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Near<'a> {
    index: &'a Index<'a>,
    pub(super) intent: Set<'a>,
    hash: u64,
}

impl Near<'_> {
    /// The concept whose intent differs from this one in just the `changed` attributes.
    #[inline(always)]
    pub(super) fn find(self, changed: impl Iterator<Item = usize> + Clone) -> Option<u32> {
        let mut candidates = self.candidates(changed.clone());
        candidates.find(|&concept| self.differs_in(concept, changed.clone()))
    }

    /// Puts in `found` what [`find`](Self::find) gives for each of the `changes`.
    ///
    /// A look-up misses the cache twice, in the table and in the intents. Here each of these steps is
    /// taken for all changes in one short loop, so that the misses overlap.
    #[inline(always)]
    pub(super) fn find_each<const W: usize>(self, changes: &[[u64; W]], found: &mut Vec<u32>) {
        const NONE: u32 = u32::MAX;
        found.clear();
        let guess = |changed: &[u64; W]| self.candidates(Indices::of_bits(changed)).next();
        found.extend(changes.iter().map(|changed| guess(changed).unwrap_or(NONE)));
        for &concept in found.iter().filter(|&&concept| concept != NONE) {
            black_box(self.index.store.intent(concept as usize).contains(0));
        }
        for (concept, changed) in found.iter_mut().zip(changes) {
            let changed = Indices::of_bits(changed);
            if *concept != NONE && !self.differs_in(*concept, changed.clone()) {
                *concept = self.find(changed).unwrap_or(NONE);
            }
        }
        found.retain(|&concept| concept != NONE);
    }

    #[inline(always)]
    fn candidates(self, changed: impl Iterator<Item = usize>) -> impl Iterator<Item = u32> {
        self.index
            .concepts
            .iter_hash(self.hash ^ hash(changed))
            .copied()
    }

    #[inline(always)]
    fn differs_in(self, concept: u32, mut changed: impl Iterator<Item = usize> + Clone) -> bool {
        let other = self.index.store.intent(concept as usize);
        self.intent.distance(other) == changed.clone().count()
            && changed.all(|attribute| self.intent.contains(attribute) != other.contains(attribute))
    }
}
