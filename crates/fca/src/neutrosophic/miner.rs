//! Mining crisply generated concepts: encode, call the miner, decode.

use std::ops::ControlFlow;

use crate::{
    Concept, Context, Error, Lattice, Miner, NeutrosophicConcept, NeutrosophicContext,
    NeutrosophicValue, Poset, Progress, Result,
};

/// Sums of amplitudes that differ by less than this share are taken to be equal.
const ROUNDING: f64 = 1e-12;

/// Finds the crisply generated concepts of a [`NeutrosophicContext`], which are those that Singh's
/// method of lower neighbours gives. Its settings and verbs are those of [`Miner`].
///
/// Collected concepts come in one order, in which each is before all that are below it.
///
/// ```
/// use fca::{Neutrosophic, NeutrosophicContext, NeutrosophicMiner};
///
/// let cells = [["(0.5, 0.3, 0.3)", "(0.8, 0.2, 0.1)"]];
/// let air: NeutrosophicContext<Neutrosophic> =
///     NeutrosophicContext::from_cells(["north"], ["PM10", "NO2"], cells)?;
///
/// // NO2 is at least as good as PM10 everywhere, so it adds nothing to it.
/// let lattice = NeutrosophicMiner::new().lattice(&air)?;
/// let generators: Vec<_> = lattice.concepts().iter().map(|one| one.generator()).collect();
/// assert_eq!(generators, [&[][..], &[1], &[0, 1]]);
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct NeutrosophicMiner<'a> {
    min_support: f64,
    miner: Miner<'a>,
}

impl<'a> NeutrosophicMiner<'a> {
    /// A miner of all crisply generated concepts.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps only the concepts whose extents' truth amplitudes add up to at least this.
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
    pub fn count<V: NeutrosophicValue>(&self, context: &NeutrosophicContext<V>) -> Result<u64> {
        self.mine(context, |miner, derived| miner.count(derived))
    }

    /// Shows each concept to `visitor` until it breaks, as [`Miner::visit`] does.
    pub fn visit<V: NeutrosophicValue, B>(
        &self,
        context: &NeutrosophicContext<V>,
        mut visitor: impl FnMut(&NeutrosophicConcept<V>) -> ControlFlow<B>,
    ) -> Result<Option<B>> {
        let mut concept = NeutrosophicConcept::generated_by(context, &[]);
        self.mine(context, |miner, derived| {
            miner.visit(derived, |found| {
                concept.generator = found.intent();
                visitor(&concept)
            })
        })
    }

    /// All concepts.
    pub fn collect<V: NeutrosophicValue>(
        &self,
        context: &NeutrosophicContext<V>,
    ) -> Result<Vec<NeutrosophicConcept<V>>> {
        let concepts = self.mine(context, |miner, derived| miner.collect(derived))?;
        Ok(concepts.into_iter().map(decode(context)).collect())
    }

    /// The lattice of the concepts. Fails if there is a support floor.
    pub fn lattice<V: NeutrosophicValue>(
        &self,
        context: &NeutrosophicContext<V>,
    ) -> Result<Lattice<NeutrosophicConcept<V>>> {
        let lattice = self.mine(context, |miner, derived| miner.lattice(derived))?;
        Ok(lattice.map(decode(context)))
    }

    /// The concepts above the support floor, with their covers.
    pub fn iceberg<V: NeutrosophicValue>(
        &self,
        context: &NeutrosophicContext<V>,
    ) -> Result<Poset<NeutrosophicConcept<V>>> {
        let iceberg = self.mine(context, |miner, derived| miner.iceberg(derived))?;
        Ok(iceberg.map(decode(context)))
    }

    fn mine<V: NeutrosophicValue, T>(
        &self,
        context: &NeutrosophicContext<V>,
        verb: impl FnOnce(Miner<'_>, &Context) -> Result<T>,
    ) -> Result<T> {
        if !(0.0..f64::INFINITY).contains(&self.min_support) {
            return Err(Error::Value(fuzzy_core::Error::OutOfRange {
                name: "support floor",
                value: self.min_support,
                expected: "finite and at least 0",
            }));
        }
        let (derived, weights) = context.encode()?;
        let floor = self.min_support * (1.0 - ROUNDING);
        verb(self.miner.min_weight(&weights, floor), &derived)
    }
}

fn decode<V: NeutrosophicValue>(
    context: &NeutrosophicContext<V>,
) -> impl Fn(Concept) -> NeutrosophicConcept<V> {
    |concept| NeutrosophicConcept {
        context: context.clone(),
        generator: concept.intent(),
    }
}
