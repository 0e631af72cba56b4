//! The ordered structure that every kind of concept shares.

use petgraph::algo::toposort;
use petgraph::graph::{DiGraph, NodeIndex};

use super::links::{Links, Side};
use crate::{Error, Result};

/// Concepts of any kind with their covers: what a line diagram shows.
///
/// A concept is known by its index in [`concepts`](Self::concepts). One concept covers another if
/// it is above it, with nothing between them. All lists of indices are in increasing order.
///
/// With the `serde` feature it serialises as `{concepts, covers}`, each cover as `[lower, upper]`.
///
/// ```
/// use fca::Poset;
///
/// let poset = Poset::new(vec!["animal", "bird", "owl", "fish"], [(1, 0), (2, 1), (3, 0)])?;
/// assert_eq!(poset.lower_neighbours(0)?, [1, 3]);
/// assert_eq!(poset.filter(2)?, [0, 1, 2]);
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Poset<C> {
    concepts: Vec<C>,
    pub(super) upper: Links,
    pub(super) lower: Links,
}

impl<C> Poset<C> {
    /// A poset from its concepts and its covers, as `(lower, upper)` in any order.
    /// A pair that follows from other pairs is kept as it is given.
    ///
    /// # Errors
    ///
    /// [`Error::Index`] if a cover names no concept, and [`Error::Cycle`] if covers form a cycle.
    pub fn new(concepts: Vec<C>, covers: impl IntoIterator<Item = (usize, usize)>) -> Result<Self> {
        let mut covers: Vec<_> = covers.into_iter().collect();
        for &(lower, upper) in &covers {
            Error::check_index("concept", lower.max(upper), concepts.len())?;
        }
        covers.sort_unstable();
        covers.dedup();
        let poset = Self::from_covers(concepts, covers.iter().copied());
        let is_ordered = covers.iter().all(|(lower, upper)| lower > upper)
            || covers.iter().all(|(lower, upper)| lower < upper);
        if !is_ordered && let Err(cycle) = toposort(&poset.to_graph(), None) {
            return Err(Error::Cycle {
                index: cycle.node_id().index(),
            });
        }
        Ok(poset)
    }

    /// From true covers `(lower, upper)`, in which each concept's upper neighbours increase.
    pub(crate) fn from_covers(
        concepts: Vec<C>,
        covers: impl Iterator<Item = (usize, usize)> + Clone,
    ) -> Self {
        let upper = Links::new(concepts.len(), covers);
        Self::from_links(concepts, (Side::Upper, upper))
    }

    /// From each concept's neighbours on one side.
    pub(crate) fn from_links(concepts: Vec<C>, (side, links): (Side, Links)) -> Self {
        let (upper, lower) = match (side, links.reversed()) {
            (Side::Upper, reversed) => (links, reversed),
            (Side::Lower, reversed) => (reversed, links),
        };
        Self {
            concepts,
            upper,
            lower,
        }
    }

    /// The concepts.
    pub fn concepts(&self) -> &[C] {
        &self.concepts
    }

    /// The concepts, without their order.
    pub fn into_concepts(self) -> Vec<C> {
        self.concepts
    }

    /// How many concepts there are.
    pub fn concept_count(&self) -> usize {
        self.concepts.len()
    }

    /// How many covers there are.
    pub fn cover_count(&self) -> usize {
        self.upper.count()
    }

    /// The covers as `(lower, upper)`, in increasing order.
    pub fn covers(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.upper.pairs()
    }

    /// The concepts directly above one.
    ///
    /// # Errors
    ///
    /// [`Error::Index`] if there is no such concept.
    pub fn upper_neighbours(&self, concept: usize) -> Result<&[usize]> {
        Ok(self.upper.of(self.check(concept)?))
    }

    /// The concepts directly below one.
    ///
    /// # Errors
    ///
    /// [`Error::Index`] if there is no such concept.
    pub fn lower_neighbours(&self, concept: usize) -> Result<&[usize]> {
        Ok(self.lower.of(self.check(concept)?))
    }

    /// The concepts with nothing above them.
    pub fn maximal(&self) -> Vec<usize> {
        self.upper.with_degree(0)
    }

    /// The concepts with nothing below them.
    pub fn minimal(&self) -> Vec<usize> {
        self.lower.with_degree(0)
    }

    /// The principal ideal: a concept and all below it.
    ///
    /// # Errors
    ///
    /// [`Error::Index`] if there is no such concept.
    pub fn ideal(&self, concept: usize) -> Result<Vec<usize>> {
        Ok(self.lower.reach(self.check(concept)?).ones().collect())
    }

    /// The principal filter: a concept and all above it.
    ///
    /// # Errors
    ///
    /// [`Error::Index`] if there is no such concept.
    pub fn filter(&self, concept: usize) -> Result<Vec<usize>> {
        Ok(self.upper.reach(self.check(concept)?).ones().collect())
    }

    /// Whether `lower` is `upper` or lies below it.
    ///
    /// # Errors
    ///
    /// [`Error::Index`] if there is no such concept.
    pub fn is_subconcept(&self, lower: usize, upper: usize) -> Result<bool> {
        Ok(self
            .upper
            .reach(self.check(lower)?)
            .contains(self.check(upper)?))
    }

    /// The same order on other values, such as decoded concepts or labels.
    pub fn map<D>(self, convert: impl FnMut(C) -> D) -> Poset<D> {
        Poset {
            concepts: self.concepts.into_iter().map(convert).collect(),
            upper: self.upper,
            lower: self.lower,
        }
    }

    /// The cover graph. Node i is concept i, and each edge leads from a lower concept to an upper.
    pub fn to_graph(&self) -> DiGraph<&C, ()> {
        let mut graph = DiGraph::with_capacity(self.concept_count(), self.cover_count());
        for concept in &self.concepts {
            graph.add_node(concept);
        }
        for (lower, upper) in self.covers() {
            graph.add_edge(NodeIndex::new(lower), NodeIndex::new(upper), ());
        }
        graph
    }

    pub(super) fn check(&self, concept: usize) -> Result<usize> {
        Error::check_index("concept", concept, self.concept_count())
    }
}

#[cfg(feature = "serde")]
impl<C: serde::Serialize> serde::Serialize for Poset<C> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut fields = serializer.serialize_struct("Poset", 2)?;
        fields.serialize_field("concepts", &self.concepts)?;
        fields.serialize_field("covers", &Vec::from_iter(self.covers()))?;
        fields.end()
    }
}
