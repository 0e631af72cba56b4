//! A concept that the miner has just found, in the terms of the table that it was found in.

use std::fmt;
use std::sync::Arc;

use super::kept::Concept;
use super::store::Store;
use crate::Context;
use crate::bits::count;
use crate::context::sets::{Indices, Set};

/// Translates the columns of one of the miner's tables back into attributes.
#[derive(Default)]
pub(crate) struct Legend {
    /// Attributes that all the table's objects have, and that have no column in it.
    pub(crate) fixed: Vec<u32>,
    /// The attribute of each column, or `None` while the columns are still the context's own.
    pub(crate) attributes: Option<Vec<u32>>,
}

impl Legend {
    /// The legend of a table with no columns left.
    pub(crate) fn fixed(attributes: impl IntoIterator<Item = usize>) -> Self {
        Self {
            fixed: attributes
                .into_iter()
                .map(|attribute| attribute as u32)
                .collect(),
            attributes: None,
        }
    }

    #[inline]
    pub(crate) fn attribute(&self, column: usize) -> usize {
        match &self.attributes {
            Some(attributes) => attributes[column] as usize,
            None => column,
        }
    }
}

/// A concept while the miner visits it. Its intent and support are ready, and its extent is derived
/// when asked for.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub(crate) context: &'a Context,
    pub(crate) support: usize,
    pub(crate) legend: &'a Legend,
    /// The part of the intent that is not fixed by the legend, as bits.
    pub(crate) columns: &'a [u64],
}

impl<'a> Found<'a> {
    /// The concept whose whole intent the legend fixes.
    pub(crate) fn new(context: &'a Context, support: usize, legend: &'a Legend) -> Self {
        Self {
            context,
            support,
            legend,
            columns: &[],
        }
    }

    /// How many objects the extent has.
    #[inline]
    pub fn support(&self) -> usize {
        self.support
    }

    /// How many attributes the intent has.
    #[inline]
    pub fn intent_len(&self) -> usize {
        self.legend.fixed.len() + count(self.columns)
    }

    /// The attributes of the intent in no particular order, which allocates nothing.
    #[inline]
    pub fn unordered_intent(&self) -> impl Iterator<Item = usize> + use<'a> {
        let legend = self.legend;
        let fixed = legend.fixed.iter().map(|&attribute| attribute as usize);
        fixed.chain(Indices::of_bits(self.columns).map(|column| legend.attribute(column)))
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
    pub(crate) fn weight(&self, weights: &[f64]) -> f64 {
        self.extent().iter().map(|&object| weights[object]).sum()
    }

    /// The concept, to keep.
    pub fn to_concept(&self) -> Concept {
        let mut store = Store::new(self.context);
        self.add_to(&mut store);
        Concept {
            store: Arc::new(store),
            index: 0,
        }
    }

    #[inline]
    pub(crate) fn add_to(&self, store: &mut Store) {
        if self.legend.attributes.is_none() && !self.columns.is_empty() {
            store.push(self.support).push_set(Set::Bits(self.columns));
        } else {
            store.push(self.support).push(self.unordered_intent());
        }
    }
}

impl fmt::Debug for Found<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_concept().fmt(f)
    }
}
