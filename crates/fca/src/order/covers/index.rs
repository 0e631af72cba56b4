//! Finding a collected concept by its intent.

use hashbrown::HashTable;

use crate::bits::mix;
use crate::concept::Store;
use crate::context::sets::Set;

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
        for &concept in self
            .index
            .concepts
            .iter_hash(self.hash ^ hash(changed.clone()))
        {
            let other = self.index.store.intent(concept as usize);
            if self.intent.distance(other) == changed.clone().count()
                && changed
                    .clone()
                    .all(|attribute| self.intent.contains(attribute) != other.contains(attribute))
            {
                return Some(concept);
            }
        }
        None
    }
}
