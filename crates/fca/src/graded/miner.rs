//! Mining graded concepts: encode, call the miner, decode.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::encoding::{Encoding, Support};
use super::{GradedConcept, GradedContext, GradedFound};
use crate::{Error, Lattice, Logic, Miner, Poset, Progress, Result};

/// Sums of degrees that differ by less than this share are taken to be equal.
const ROUNDING: f64 = 1e-12;

/// Finds the concepts of a [`GradedContext`]. Its settings and verbs are those of [`Miner`].
///
/// Collected concepts come in one order, in which each is before all that are below it.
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
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct GradedMiner<'a> {
    logic: Logic,
    steps: Option<usize>,
    min_support: f64,
    miner: Miner<'a>,
}

impl<'a> GradedMiner<'a> {
    /// The finest chain that Łukasiewicz logic takes unless [`steps`](Self::steps) is set.
    pub const MAX_DEFAULT_STEPS: usize = 100;

    /// A miner of all concepts under Gödel logic.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gödel or Łukasiewicz logic. Product logic is refused, as its lattices are infinite.
    pub fn logic(mut self, logic: Logic) -> Self {
        self.logic = logic;
        self
    }

    /// The chain 0, 1/`steps`, …, 1 of Łukasiewicz logic, which must hold every degree. The default
    /// is the coarsest that does. Gödel logic needs no chain.
    pub fn steps(mut self, steps: usize) -> Self {
        self.steps = Some(steps);
        self
    }

    /// Keeps only the concepts whose extents' degrees add up to at least this.
    pub fn min_support(mut self, sum: f64) -> Self {
        self.min_support = sum;
        self
    }

    /// Refuses to hold more than this many concepts.
    pub fn limit(mut self, concepts: usize) -> Self {
        self.miner = self.miner.limit(concepts);
        self
    }

    /// Reports the work as it goes, and lets the callback stop it.
    pub fn progress(mut self, progress: Progress<'a>) -> Self {
        self.miner = self.miner.progress(progress);
        self
    }

    /// Counts the concepts.
    pub fn count(&self, context: &GradedContext) -> Result<u64> {
        let encoding = &self.encode(context)?;
        self.crisp(encoding).count(&encoding.crisp)
    }

    /// Shows each concept to `visitor` until it breaks, as [`Miner::visit`] does.
    pub fn visit<B>(
        &self,
        context: &GradedContext,
        mut visitor: impl FnMut(&GradedFound<'_>) -> ControlFlow<B>,
    ) -> Result<Option<B>> {
        let encoding = &self.encode(context)?;
        self.crisp(encoding).visit(&encoding.crisp, |crisp| {
            visitor(&GradedFound { crisp, encoding })
        })
    }

    /// All concepts.
    pub fn collect(&self, context: &GradedContext) -> Result<Vec<GradedConcept>> {
        let encoding = &self.encode(context)?;
        let concepts = self.crisp(encoding).collect(&encoding.crisp)?.into_iter();
        let decode = |crisp| GradedConcept::new(crisp, encoding);
        Ok(concepts.map(decode).collect())
    }

    /// The lattice of the concepts. Fails if there is a support floor.
    pub fn lattice(&self, context: &GradedContext) -> Result<Lattice<GradedConcept>> {
        let encoding = &self.encode(context)?;
        if self.min_support > 0.0 {
            return Err(Error::SupportFloor);
        }
        let lattice = self.miner.lattice(&encoding.crisp)?;
        Ok(lattice.map(|crisp| GradedConcept::new(crisp, encoding)))
    }

    /// The concepts above the support floor, with their covers.
    pub fn iceberg(&self, context: &GradedContext) -> Result<Poset<GradedConcept>> {
        let encoding = &self.encode(context)?;
        let iceberg = self.crisp(encoding).iceberg(&encoding.crisp)?;
        Ok(iceberg.map(|crisp| GradedConcept::new(crisp, encoding)))
    }

    fn encode(&self, context: &GradedContext) -> Result<Arc<Encoding>> {
        if !(0.0..f64::INFINITY).contains(&self.min_support) {
            return Err(Error::Value(fuzzy_core::Error::OutOfRange {
                name: "support floor",
                value: self.min_support,
                expected: "finite and at least 0",
            }));
        }
        Encoding::new(context, self.logic, self.steps).map(Arc::new)
    }

    /// The miner with the floor put in terms of crisp objects.
    fn crisp<'b>(&'b self, encoding: &'b Encoding) -> Miner<'b> {
        let floor = self.min_support * (1.0 - ROUNDING);
        match &encoding.support {
            Support::Counted { steps, base } => {
                let needed = (floor * *steps as f64).ceil() as usize;
                self.miner.min_support(needed.saturating_sub(*base))
            }
            Support::Weighed { weights, base } => self.miner.min_weight(weights, floor - base),
        }
    }
}
