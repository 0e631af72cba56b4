//! Meets and joins on top of a poset.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::Poset;
use crate::concept::Store;
use crate::{Context, Result};

/// All concepts of a context, with meets and joins. It has every method of a [`Poset`].
///
/// Each concept comes before all that are below it, so the top is first and the bottom is last.
///
/// ```
/// use fca::{Context, Miner};
///
/// let context = Context::new(
///     ["frog", "duck", "owl"],
///     ["has gills", "swims", "flies"],
///     [vec![0, 1], vec![1, 2], vec![2]],
/// )?;
/// let lattice = Miner::new().lattice(&context)?;
/// assert_eq!((lattice.concept_count(), lattice.cover_count()), (6, 7));
///
/// let both = lattice.meet(lattice.attribute_concept(1)?, lattice.attribute_concept(2)?)?;
/// assert_eq!(lattice.concepts()[both].to_string(), "({duck}, {swims, flies})");
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Lattice<C> {
    poset: Poset<C>,
    /// The crisp concepts, which still answer meets and joins after a `map`.
    #[cfg_attr(feature = "serde", serde(skip))]
    store: Arc<Store>,
}

impl<C> Lattice<C> {
    pub(crate) fn new(poset: Poset<C>, store: Arc<Store>) -> Self {
        Self { poset, store }
    }

    /// The crisp context that was mined. For graded, three-way and neutrosophic concepts it is the
    /// one derived from theirs.
    pub fn context(&self) -> &Context {
        self.store.context()
    }

    /// The concept that has all objects.
    pub fn top(&self) -> usize {
        0
    }

    /// The concept that has all attributes.
    pub fn bottom(&self) -> usize {
        self.concept_count() - 1
    }

    /// The greatest concept below both.
    ///
    /// # Errors
    ///
    /// [`Error::Index`](crate::Error::Index) if there is no such concept.
    pub fn meet(&self, a: usize, b: usize) -> Result<usize> {
        let (a, b) = (
            self.store.intent(self.check(a)?),
            self.store.intent(self.check(b)?),
        );
        self.concept_of_attributes(a.iter().chain(b.iter()))
    }

    /// The least concept above both.
    ///
    /// # Errors
    ///
    /// [`Error::Index`](crate::Error::Index) if there is no such concept.
    pub fn join(&self, a: usize, b: usize) -> Result<usize> {
        let (a, b) = (
            self.store.intent(self.check(a)?),
            self.store.intent(self.check(b)?),
        );
        self.concept_of_attributes(a.iter().filter(|&attribute| b.contains(attribute)))
    }

    /// The least concept that has an object of [`context`](Self::context).
    ///
    /// # Errors
    ///
    /// [`Error::Index`](crate::Error::Index) if there is no such object.
    pub fn object_concept(&self, object: usize) -> Result<usize> {
        self.concept_of_objects([object])
    }

    /// The greatest concept that has an attribute of [`context`](Self::context).
    ///
    /// # Errors
    ///
    /// [`Error::Index`](crate::Error::Index) if there is no such attribute.
    pub fn attribute_concept(&self, attribute: usize) -> Result<usize> {
        self.concept_of_attributes([attribute])
    }

    /// The least concept that has all of these objects.
    ///
    /// # Errors
    ///
    /// [`Error::Index`](crate::Error::Index) if there is no such object.
    pub fn concept_of_objects(&self, objects: impl IntoIterator<Item = usize>) -> Result<usize> {
        let intent = self.context().intent_of(objects)?;
        let support = self.context().column_sets().intersection(&intent).len();
        Ok(self.store.position(support, &intent))
    }

    /// The greatest concept that has all of these attributes.
    ///
    /// # Errors
    ///
    /// [`Error::Index`](crate::Error::Index) if there is no such attribute.
    pub fn concept_of_attributes(
        &self,
        attributes: impl IntoIterator<Item = usize>,
    ) -> Result<usize> {
        let extent = self.context().extent_of(attributes)?;
        let intent = self.context().row_sets().intersection(&extent);
        Ok(self.store.position(extent.len(), &intent))
    }

    /// The concepts that are no join of others: those with exactly one lower neighbour.
    pub fn join_irreducibles(&self) -> Vec<usize> {
        self.poset.lower.with_degree(1)
    }

    /// The concepts that are no meet of others: those with exactly one upper neighbour.
    pub fn meet_irreducibles(&self) -> Vec<usize> {
        self.poset.upper.with_degree(1)
    }

    /// The same lattice on other values, such as decoded concepts or labels.
    pub fn map<D>(self, convert: impl FnMut(C) -> D) -> Lattice<D> {
        Lattice::new(self.poset.map(convert), self.store)
    }

    /// The concepts and covers alone.
    pub fn into_poset(self) -> Poset<C> {
        self.poset
    }
}

impl<C> Deref for Lattice<C> {
    type Target = Poset<C>;

    fn deref(&self) -> &Poset<C> {
        &self.poset
    }
}

impl<C: PartialEq> PartialEq for Lattice<C> {
    fn eq(&self, other: &Self) -> bool {
        self.poset == other.poset
    }
}

impl<C: fmt::Debug> fmt::Debug for Lattice<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Lattice").field(&self.poset).finish()
    }
}
