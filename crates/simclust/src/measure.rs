use fuzzy_core::TSpherical;

/// How alike two objects are, from 0 to 1.
///
/// Each measure is a weighted mean over the attributes. Below, a and b are the vectors
/// (tⁿ, iⁿ, fⁿ) of the two objects on one attribute, and Δ holds their absolute differences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Measure {
    /// The mean of 2^(1 − d) − 1, where d is the largest of Δ.
    #[default]
    Ts1,
    /// The mean of 2^(1 − d) − 1, where d is half the sum of Δ.
    Ts2,
    /// As [`Ts1`](Self::Ts1), with the difference in [`Refusal`] added to Δ.
    Ts3,
    /// As [`Ts2`](Self::Ts2), with the difference in [`Refusal`] added to Δ.
    Ts4,
    /// One minus the mean of half the sum of Δ: the city-block distance, scaled to [0, 1].
    Hamming,
    /// One minus the root of the mean of half the sum of Δ².
    Euclidean,
    /// One minus the mean of the largest of Δ.
    Hausdorff,
    /// The mean of a·b / (|a| |b|). The number (0, 0, 0) is like itself, and unlike any other.
    Cosine,
    /// The mean of 2 a·b / (|a|² + |b|²). The number (0, 0, 0) is like itself.
    Dice,
}

/// The fourth term that [`Measure::Ts3`] and [`Measure::Ts4`] compare. At n = 1 the two agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Refusal {
    /// rⁿ = 1 − (tⁿ + iⁿ + fⁿ), as T-spherical sets define it.
    #[default]
    Standard,
    /// 1 − (tⁿ + iⁿ + fⁿ)^(1/n), with which the paper computed its tables.
    Norm,
}

/// A measure of your own, for [`Similarity::custom`](crate::Similarity::custom).
///
/// ```
/// use ndarray::array;
/// use simclust::{CustomMeasure, Similarity, TSpherical, Table};
///
/// struct ByScore;
///
/// impl CustomMeasure for ByScore {
///     fn similarity(&self, a: &[TSpherical], b: &[TSpherical], weights: &[f64]) -> f64 {
///         let gaps = a.iter().zip(b).map(|(a, b)| (a.score() - b.score()).abs() / 2.0);
///         1.0 - gaps.zip(weights).map(|(gap, weight)| gap * weight).sum::<f64>()
///     }
/// }
///
/// let table = Table::new(array![[[0.75, 0.25]], [[0.5, 0.5]]].view(), None)?;
/// assert_eq!(Similarity::custom(&ByScore).between(&table, 0, 1)?, 0.75);
/// # Ok::<(), simclust::Error>(())
/// ```
pub trait CustomMeasure: Sync {
    /// The similarity of two objects, given one weight for each attribute. The weights sum to 1.
    ///
    /// A result outside [0, 1], by more than rounding, ends the work with an
    /// [`Error::Cell`](crate::Error::Cell) whose row and column are the two objects. Within one
    /// table, `a` is the earlier object, and an object's similarity to itself is taken to be 1.
    fn similarity(&self, a: &[TSpherical], b: &[TSpherical], weights: &[f64]) -> f64;
}
