//! Concepts: as the miner finds them, and as they are kept.

use std::fmt;
use std::sync::Arc;

use super::labels::Labels;
use super::store::Store;
use crate::Context;
use crate::context::sets::{Indices, count};

/// A concept while the miner visits it. Its intent and support are ready, and its extent is derived
/// when asked for.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub(super) context: &'a Context,
    pub(super) support: usize,
    pub(super) labels: &'a Labels,
    /// The part of the intent that is not fixed by the labels, as bits.
    pub(super) columns: &'a [u64],
}

impl<'a> Found<'a> {
    /// How many objects the extent has.
    #[inline]
    pub fn support(&self) -> usize {
        self.support
    }

    /// How many attributes the intent has.
    #[inline]
    pub fn intent_len(&self) -> usize {
        self.labels.fixed.len() + count(self.columns)
    }

    /// The attributes of the intent in no particular order, which allocates nothing.
    #[inline]
    pub fn unordered_intent(&self) -> impl Iterator<Item = usize> + use<'a> {
        let labels = self.labels;
        let fixed = labels.fixed.iter().map(|&attribute| attribute as usize);
        fixed.chain(Indices::of_bits(self.columns).map(|column| labels.attribute(column)))
    }

    /// The attributes, in increasing order.
    pub fn intent(&self) -> Vec<usize> {
        let mut intent: Vec<usize> = self.unordered_intent().collect();
        intent.sort_unstable();
        intent
    }

    /// The objects, in increasing order.
    pub fn extent(&self) -> Vec<usize> {
        let intent: Vec<usize> = self.unordered_intent().collect();
        self.context.column_sets().intersection(&intent)
    }

    /// The sum of the objects' weights.
    pub(super) fn weight(&self, weights: &[f64]) -> f64 {
        self.extent().iter().map(|&object| weights[object]).sum()
    }

    /// The concept, to keep.
    pub fn to_concept(&self) -> Concept {
        let mut store = Store::new(self.context);
        store.push(self);
        Concept {
            store: Arc::new(store),
            index: 0,
        }
    }
}

impl fmt::Debug for Found<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_concept().fmt(f)
    }
}

/// A formal concept: a set of objects, the extent, and all the attributes they share, the intent.
///
/// Concepts that were mined together share one packed table of intents, and their extents are
/// derived from the context when asked for. A clone is cheap.
#[derive(Clone)]
pub struct Concept {
    pub(super) store: Arc<Store>,
    pub(super) index: usize,
}

impl Concept {
    /// How many objects the extent has.
    pub fn support(&self) -> usize {
        self.store.support(self.index)
    }

    /// The attributes, in increasing order.
    pub fn intent(&self) -> Vec<usize> {
        self.store.intent(self.index).iter().collect()
    }

    /// The objects, in increasing order.
    pub fn extent(&self) -> Vec<usize> {
        self.context().column_sets().intersection(&self.intent())
    }

    /// The names of the attributes.
    pub fn intent_names(&self) -> Vec<&str> {
        names(self.context().attributes(), self.intent())
    }

    /// The names of the objects.
    pub fn extent_names(&self) -> Vec<&str> {
        names(self.context().objects(), self.extent())
    }

    /// The context that this is a concept of.
    pub fn context(&self) -> &Context {
        self.store.context()
    }
}

fn names(names: &[String], indices: Vec<usize>) -> Vec<&str> {
    indices
        .into_iter()
        .map(|index| names[index].as_str())
        .collect()
}

/// Concepts are equal if their extents and intents hold the same indices.
impl PartialEq for Concept {
    fn eq(&self, other: &Self) -> bool {
        self.support() == other.support()
            && self.intent() == other.intent()
            && self.extent() == other.extent()
    }
}

impl Eq for Concept {}

impl fmt::Debug for Concept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Concept")
            .field("extent", &self.extent())
            .field("intent", &self.intent())
            .finish()
    }
}

/// Shows the names, as `({duck, owl}, {flies})`.
impl fmt::Display for Concept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (extent, intent) = (self.extent_names(), self.intent_names());
        write!(f, "({{{}}}, {{{}}})", extent.join(", "), intent.join(", "))
    }
}
