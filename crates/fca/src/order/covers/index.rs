//! Finding a collected concept by its intent.

use hashbrown::HashTable;

use crate::miner::slots::mix;
use crate::miner::store::Store;

/// The concepts by the hashes of their intents.
///
/// A set's hash is the exclusive or of its members' hashes, so that of a set with one attribute
/// more or less takes one step.
pub(super) struct Index<'a> {
    pub(super) store: &'a Store,
    concepts: HashTable<u32>,
}

#[inline(always)]
pub(super) fn hash(attributes: impl IntoIterator<Item = usize>) -> u64 {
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

    /// The concept whose intent is `attributes`, which have this hash and do not repeat.
    #[inline(always)]
    pub(super) fn find(
        &self,
        hash: u64,
        attributes: impl Iterator<Item = usize> + Clone,
    ) -> Option<u32> {
        let is_match = |&concept: &u32| {
            let intent = self.store.intent(concept as usize);
            let found = attributes.clone().try_fold(0, |len, attribute| {
                intent.contains(attribute).then_some(len + 1)
            });
            found == Some(intent.len())
        };
        self.concepts.find(hash, is_match).copied()
    }
}
