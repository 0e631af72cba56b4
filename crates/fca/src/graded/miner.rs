//! The miner's settings for graded contexts.

use std::sync::Arc;

use super::chain::MAX_DEFAULT_STEPS;
use super::concept::{GradedConcept, GradedFound};
use super::context::GradedContext;
use super::encoding::Pairing;
use crate::miner::Encoded;
use crate::{Concept, Encoding, Found, Logic, MinerOf, Result, Usual};

/// The [miner](MinerOf) with a choice of logic for a [`GradedContext`]. A plain
/// [`Miner`](crate::Miner) takes Gödel's.
///
/// ```
/// use fca::{GradedContext, GradedMiner, Logic};
/// use ndarray::array;
///
/// let degrees = array![[1.0, 0.5], [0.0, 1.0]];
/// let context = GradedContext::new(["duck", "owl"], ["swims", "flies"], degrees.view())?;
/// assert_eq!(GradedMiner::new().logic(Logic::Lukasiewicz).count(&context)?, 6);
///
/// let large = GradedMiner::new().min_support(1.5).collect(&context)?;
/// assert_eq!(large[1].to_string(), "({duck: 0.5, owl}, {flies})");
/// # Ok::<(), fca::Error>(())
/// ```
///
/// # Errors
///
/// The verbs fail with [`TooManyGrades`](crate::Error::TooManyGrades) or
/// [`TooManyCells`](crate::Error::TooManyCells) if the table has too many
/// different degrees, with [`NoChain`](crate::Error::NoChain) or [`OffChain`](crate::Error::OffChain)
/// if Łukasiewicz logic has no chain that holds them, and with
/// [`InfiniteLattice`](crate::Error::InfiniteLattice) under product logic.
pub type GradedMiner<'a> = MinerOf<'a, Grading>;

/// The [`Encoding`] of a [`GradedMiner`], which holds its settings.
#[derive(Clone, Copy, Debug, Default)]
pub struct Grading {
    logic: Logic,
    steps: Option<usize>,
    is_one_sided: bool,
}

impl GradedMiner<'_> {
    /// The finest chain that Łukasiewicz logic takes unless [`steps`](Self::steps) is set.
    pub const MAX_DEFAULT_STEPS: usize = MAX_DEFAULT_STEPS;

    /// A miner of all concepts under Gödel logic.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gödel or Łukasiewicz logic. Product logic is refused, as its lattices are infinite.
    pub fn logic(mut self, logic: Logic) -> Self {
        self.encoding.logic = logic;
        self
    }

    /// The chain 0, 1/`steps`, …, 1 of Łukasiewicz logic, which must hold every degree. The default
    /// is the coarsest that does. Gödel logic needs no chain.
    pub fn steps(mut self, steps: usize) -> Self {
        self.encoding.steps = Some(steps);
        self
    }

    /// Whether to find one-sided concepts, to which an object belongs wholly or not at all. The
    /// intent has the least degree of each column among the extent, and the extent has the objects
    /// that reach the intent in every column. They are the same under every logic.
    ///
    /// ```
    /// let degrees = ndarray::array![[1.0, 0.5], [0.5, 1.0]];
    /// let context = fca::GradedContext::new(["coast", "hills"], ["warm", "quiet"], degrees.view())?;
    /// let concepts = fca::GradedMiner::new().one_sided(true).collect(&context)?;
    /// assert_eq!(concepts[1].to_string(), "({coast}, {warm, quiet: 0.5})");
    /// # Ok::<(), fca::Error>(())
    /// ```
    pub fn one_sided(mut self, is_one_sided: bool) -> Self {
        self.encoding.is_one_sided = is_one_sided;
        self
    }
}

impl From<Usual> for Grading {
    fn from(_: Usual) -> Self {
        Self::default()
    }
}

impl<E: Into<Grading> + Copy> Encoding<GradedContext> for E {
    type Concept = GradedConcept;
    type Found<'a> = GradedFound<'a>;
    type Decoder = Arc<Pairing>;

    fn encode(self, context: &GradedContext) -> Result<Encoded<Arc<Pairing>>> {
        let Grading {
            logic,
            steps,
            is_one_sided,
        } = self.into();
        Pairing::encode(context, logic, steps, is_one_sided)
    }

    fn decode(pairing: &Arc<Pairing>, crisp: Concept) -> GradedConcept {
        GradedConcept::new(crisp, pairing)
    }

    #[inline]
    fn decode_found<'a>(pairing: &'a Arc<Pairing>, crisp: &'a Found<'a>) -> GradedFound<'a> {
        GradedFound { crisp, pairing }
    }
}
