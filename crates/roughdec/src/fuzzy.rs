//! Fuzzy sets of objects: their rough approximations, and their probability as events.

use fuzzy_core::{Degree, FuzzySet};

use crate::error::check_length;
use crate::{DecisionTable, Error, Result};

/// A fuzzy set as the classes of a table see it. Each field has a degree for each row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct FuzzyApproximation {
    /// The least membership in the row's class.
    pub lower: FuzzySet,
    /// The mean membership there, which is the probability of the set given the class. Pass it to
    /// [`Thresholds::region`](fuzzy_core::Thresholds::region) for a three-way decision.
    pub probability: FuzzySet,
    /// The greatest membership there.
    pub upper: FuzzySet,
}

impl DecisionTable {
    /// The rough-fuzzy approximations of a set that gives each row a membership.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless the set has a membership for each row.
    pub fn fuzzy_approximation(&self, set: &FuzzySet) -> Result<FuzzyApproximation> {
        check_length("memberships", self.row_count(), set.len())?;
        let classes = self.classes();
        // Summing the excess over the least membership gives a constant class its exact mean.
        let mut bounds = vec![(Degree::ONE, Degree::ZERO); classes.class_count()];
        let mut excess = vec![0.0; classes.class_count()];
        let of_rows = || classes.of_rows().iter().map(|&class| class as usize);
        for (class, &degree) in of_rows().zip(set.degrees()) {
            bounds[class] = (bounds[class].0.min(degree), bounds[class].1.max(degree));
        }
        for (row, (class, degree)) in of_rows().zip(set.degrees()).enumerate() {
            excess[class] += (degree.get() - bounds[class].0.get()) * self.count(row) as f64;
        }
        let mean = |class: usize| {
            let (least, greatest) = bounds[class];
            let mean = least.get() + excess[class] / classes.sizes()[class] as f64;
            Degree::saturating(mean).min(greatest)
        };
        Ok(FuzzyApproximation {
            lower: of_rows().map(|class| bounds[class].0).collect(),
            probability: of_rows().map(mean).collect(),
            upper: of_rows().map(|class| bounds[class].1).collect(),
        })
    }
}

/// Zadeh's probability of a fuzzy event, Σ μ(x)·P(x).
///
/// ```
/// use roughdec::{FuzzySet, event_probability};
///
/// let warm = FuzzySet::new([0.0, 0.5, 1.0])?;
/// assert_eq!(event_probability(&warm, &[0.25, 0.5, 0.25])?.get(), 0.5);
/// # Ok::<(), roughdec::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Length`] if the two lists differ in length, and [`Error::Value`] unless the
/// probabilities lie in [0, 1] and add up to 1.
pub fn event_probability(event: &FuzzySet, probabilities: &[f64]) -> Result<Degree> {
    check_length("probabilities", event.len(), probabilities.len())?;
    let total = FuzzySet::new(probabilities.iter().copied())?.cardinality();
    if (total - 1.0).abs() > 1e-9 {
        return Err(Error::out_of_range("sum of the probabilities", total, "1"));
    }
    let terms = event.degrees().iter().zip(probabilities);
    Ok(Degree::saturating(
        terms.map(|(degree, p)| degree.get() * p).sum(),
    ))
}
