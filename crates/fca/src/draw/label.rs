//! What a diagram says about each concept.

use std::borrow::Cow;

use crate::{Concept, Poset, Result};

/// The whole intent and extent of a concept, in words.
///
/// Each entry has the index of its attribute or object, which keeps apart two that share a name.
/// `Label::from` describes each kind of concept in this crate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label<'a> {
    /// The intent, which stands above the extent.
    pub attributes: Vec<(usize, Cow<'a, str>)>,
    /// The extent.
    pub objects: Vec<(usize, Cow<'a, str>)>,
}

/// How much of its [`Label`] each concept shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Labels {
    /// Concepts are circles. An attribute stands at the highest concept that has it, and holds for
    /// all below. An object stands at the lowest, and belongs to all above.
    #[default]
    Reduced,
    /// Concepts are boxes that hold their whole intent and extent.
    Full,
}

impl Labels {
    pub(super) fn of<'a, C>(
        self,
        poset: &'a Poset<C>,
        concept: usize,
        label: impl Fn(&'a C) -> Label<'a>,
    ) -> Result<Label<'a>> {
        let label = |concept: usize| label(&poset.concepts()[concept]);
        let mut own = label(concept);
        if self == Self::Reduced {
            for &upper in poset.upper_neighbours(concept)? {
                remove(&mut own.attributes, || label(upper).attributes);
            }
            for &lower in poset.lower_neighbours(concept)? {
                remove(&mut own.objects, || label(lower).objects);
            }
        }
        Ok(own)
    }
}

fn remove<T: Ord>(entries: &mut Vec<T>, inherited: impl FnOnce() -> Vec<T>) {
    if !entries.is_empty() {
        let mut inherited = inherited();
        inherited.sort_unstable();
        entries.retain(|entry| inherited.binary_search(entry).is_err());
    }
}

fn named(names: &[String], indices: impl IntoIterator<Item = usize>) -> Vec<(usize, Cow<'_, str>)> {
    indices
        .into_iter()
        .map(|index| (index, Cow::from(&names[index])))
        .collect()
}

impl<'a> From<&'a Concept> for Label<'a> {
    fn from(concept: &'a Concept) -> Self {
        let context = concept.context();
        Self {
            attributes: named(context.attributes(), concept.intent()),
            objects: named(context.objects(), concept.extent()),
        }
    }
}
