//! The labels of all concepts, with each name stored once.

use std::borrow::Cow;

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::label::{Label, Sizes};
use super::text::printable;

#[derive(Clone, Debug)]
pub(super) struct Members {
    pub(super) attributes: Names,
    pub(super) objects: Names,
    /// One for each concept.
    pub(super) sizes: Vec<Option<Sizes>>,
}

impl Members {
    pub(super) fn new<'a>(labels: impl Iterator<Item = Label<'a>>) -> Self {
        let (mut attributes, mut objects) = (Seen::default(), Seen::default());
        let mut sizes = Vec::new();
        for label in labels {
            attributes.push(label.attributes);
            objects.push(label.objects);
            sizes.push(label.sizes);
        }
        Self {
            attributes: attributes.into_names(),
            objects: objects.into_names(),
            sizes,
        }
    }
}

/// Attributes or objects.
#[derive(Clone, Debug)]
pub(super) struct Names {
    pub(super) all: Vec<String>,
    /// For each concept, the places in `all` of those that it has.
    pub(super) sets: Vec<FixedBitSet>,
}

impl Names {
    /// Those of `concept` that none of the `others` has.
    pub(super) fn of(&self, concept: usize, others: &[usize]) -> Vec<&str> {
        let mut own = self.sets[concept].clone();
        for &other in others {
            own.difference_with(&self.sets[other]);
        }
        own.ones().map(|place| self.all[place].as_str()).collect()
    }
}

/// Entries of labels, numbered as they are first seen.
#[derive(Default)]
struct Seen<'a> {
    entries: IndexSet<(usize, Cow<'a, str>), FxBuildHasher>,
    sets: Vec<FixedBitSet>,
}

impl<'a> Seen<'a> {
    fn push(&mut self, entries: Vec<(usize, Cow<'a, str>)>) {
        let numbers = entries
            .into_iter()
            .map(|entry| self.entries.insert_full(entry).0);
        self.sets.push(numbers.collect());
    }

    fn into_names(self) -> Names {
        let mut sorted: Vec<usize> = (0..self.entries.len()).collect();
        sorted.sort_by_key(|&number| self.entries[number].0);
        let mut places = vec![0; sorted.len()];
        for (place, &number) in sorted.iter().enumerate() {
            places[number] = place;
        }
        let renumbered = |set: FixedBitSet| set.ones().map(|number| places[number]).collect();
        Names {
            all: (sorted
                .iter()
                .map(|&number| printable(&self.entries[number].1)))
            .collect(),
            sets: self.sets.into_iter().map(renumbered).collect(),
        }
    }
}
