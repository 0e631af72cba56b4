//! Turning the degrees of an object's terms into one score.

use fuzzy_core::{Degree, Logic, Thresholds};

/// How the degrees vⱼ of an object's terms, with weights wⱼ, make a score in [0, 1].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Estimator {
    /// The weighted mean Σ wⱼvⱼ / Σ wⱼ. It never falls when a term rises.
    #[default]
    Mean,
    /// The paper's score, 1 − [`linguistic_probability`]. **It is not monotone:** mild symptoms
    /// beside a severe one lower it.
    Inclusion {
        /// The membership μ in the concept.
        membership: Degree,
        /// The t-norm θ. The paper's is the minimum, [`Logic::Godel`].
        logic: Logic,
    },
}

impl Estimator {
    /// The paper's estimator, with the minimum as its t-norm.
    pub fn inclusion(membership: Degree) -> Self {
        let logic = Logic::Godel;
        Self::Inclusion { membership, logic }
    }

    /// `mean` or `inclusion`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Mean => "mean",
            Self::Inclusion { .. } => "inclusion",
        }
    }

    /// The score of degrees that weigh alike. It is 0 if there are none.
    pub fn score(self, degrees: &[Degree]) -> Degree {
        self.weighted_score(degrees.iter().map(|&degree| (degree, 1.0)))
    }

    pub(super) fn weighted_score(self, terms: impl Iterator<Item = (Degree, f64)>) -> Degree {
        let (mut part, mut whole) = (0.0, 0.0);
        for (degree, weight) in terms {
            // Summing what θ leaves of each degree keeps a score of 0 free of rounding.
            let (counted, possible) = match self {
                Self::Mean => (degree.get(), 1.0),
                Self::Inclusion { membership, logic } => (
                    degree.get() - logic.and(membership, degree).get(),
                    degree.get(),
                ),
            };
            part += weight * counted;
            whole += weight * possible;
        }
        Degree::saturating(if whole > 0.0 { part / whole } else { 0.0 })
    }
}

/// The paper's P(B | x) = Σ θ(μ, vⱼ) / Σ vⱼ, for an object with degrees vⱼ and membership μ in the
/// concept B. It is 1 when every vⱼ is 0. The formula is rebuilt from the paper's prose.
///
/// ```
/// use roughdec::{Degree, Logic, linguistic_probability};
///
/// let degrees = [Degree::new(0.25)?, Degree::new(0.75)?];
/// assert_eq!(linguistic_probability(Degree::new(0.5)?, &degrees, Logic::Godel).get(), 0.75);
/// # Ok::<(), roughdec::Error>(())
/// ```
pub fn linguistic_probability(membership: Degree, degrees: &[Degree], logic: Logic) -> Degree {
    Estimator::Inclusion { membership, logic }
        .score(degrees)
        .complement()
}

/// An estimator with the thresholds that were set for it. Thresholds do not carry over from one
/// estimator to another, so there are no default ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Criterion {
    /// What makes the score.
    pub estimator: Estimator,
    /// What makes a region of the score.
    pub thresholds: Thresholds,
}

impl Criterion {
    /// Thresholds on the weighted mean.
    pub fn mean(thresholds: Thresholds) -> Self {
        let estimator = Estimator::Mean;
        Self {
            estimator,
            thresholds,
        }
    }

    /// Thresholds on the paper's score, at this membership.
    pub fn inclusion(membership: Degree, thresholds: Thresholds) -> Self {
        let estimator = Estimator::inclusion(membership);
        Self {
            estimator,
            thresholds,
        }
    }
}
