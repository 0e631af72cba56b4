//! Weighted means and covariances, which merge without losing digits.
//!
//! A component needs only the weight of its class, the mean of y and, at degree 1, the mean of x
//! and the covariances. Raw sums such as Σ x² would cancel where x is a Unix time. So each group
//! of points is kept as its means, and its covariances about them. Two groups merge exactly: the
//! covariance of their union is the weighted mean of theirs, plus that of their two means.

use crate::basis::MOST_VARIABLES;
use crate::sums::Sums;

/// A mean in two parts, so that small steps still count when it is large.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Mean(f64, f64);

impl Mean {
    /// `base + offset`, with what rounding takes from that sum.
    #[inline]
    pub(super) fn new(base: f64, offset: f64) -> Self {
        let sum = base + offset;
        let taken = sum - base;
        Self(sum, (base - (sum - taken)) + (offset - taken))
    }

    #[inline]
    fn exact(value: f64) -> Self {
        Self(value, 0.0)
    }

    #[inline]
    pub(crate) fn get(self) -> f64 {
        self.0
    }

    #[inline]
    pub(crate) fn distance_to(self, value: f64) -> f64 {
        (value - self.0) - self.1
    }

    #[inline]
    fn minus(self, other: Self) -> f64 {
        (self.0 - other.0) + (self.1 - other.1)
    }

    /// The mean of the two, where `other` has the given share.
    #[inline]
    fn toward(self, other: Self, share: f64) -> Self {
        match other.minus(self) {
            step if step.is_finite() => Self::new(self.0, self.1 + step * share),
            _ => Self::exact(self.0 * (1.0 - share) + other.0 * share),
        }
    }
}

/// What a transform of degree 0 needs to know of some points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Summary {
    pub(crate) weight: f64,
    pub(crate) mean: Mean,
    /// About how far the values of y lie apart, which bounds the rounding in their mean.
    pub(crate) spread: f64,
}

/// The moments of each class.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Moments {
    /// The number of variables that have slopes: none at degree 0.
    pub(crate) slope_count: usize,
    #[cfg_attr(feature = "serde", serde(rename = "levels"))]
    pub(crate) summaries: Vec<Summary>,
    /// For each class, the mean of each variable.
    centroids: Vec<Mean>,
    /// For each class and variable, its covariance with each variable and then with y.
    covariances: Vec<f64>,
}

impl Moments {
    pub(super) fn new(class_count: usize, slope_count: usize) -> Self {
        Self {
            slope_count,
            summaries: vec![Summary::default(); class_count],
            centroids: vec![Mean::default(); class_count * slope_count],
            covariances: vec![0.0; class_count * slope_count * (slope_count + 1)],
        }
    }

    #[inline]
    pub(super) fn centroid(&self, class: usize) -> &[Mean] {
        &self.centroids[class * self.slope_count..][..self.slope_count]
    }

    pub(super) fn covariances(&self, class: usize) -> &[f64] {
        let size = self.slope_count * (self.slope_count + 1);
        &self.covariances[class * size..][..size]
    }

    pub(super) fn variance(&self, class: usize, variable: usize) -> f64 {
        self.covariances(class)[variable * (self.slope_count + 2)]
    }

    #[inline]
    pub(super) fn add_point(
        &mut self,
        class: usize,
        weight: f64,
        x: impl Fn(usize) -> f64,
        y: f64,
    ) {
        let summary = Summary {
            weight,
            mean: Mean::exact(y),
            spread: 0.0,
        };
        self.absorb(class, summary, |variable| Mean::exact(x(variable)), |_| 0.0);
    }

    /// Merges a group of points into a class, by the pairwise update of Chan, Golub and LeVeque.
    #[inline]
    pub(super) fn absorb(
        &mut self,
        class: usize,
        other: Summary,
        centroid: impl Fn(usize) -> Mean,
        covariance: impl Fn(usize) -> f64,
    ) {
        if other.weight == 0.0 {
            return;
        }
        let count = self.slope_count;
        let summary = &mut self.summaries[class];
        let centroids = &mut self.centroids[class * count..][..count];
        if summary.weight == 0.0 {
            summary.mean = other.mean;
            for (variable, mean) in centroids.iter_mut().enumerate() {
                *mean = centroid(variable);
            }
        }
        let weight = summary.weight + other.weight;
        let (share, rise) = (other.weight / weight, other.mean.minus(summary.mean));

        if count > 0 {
            let kept = summary.weight / weight;
            let mut steps = [0.0; MOST_VARIABLES + 1];
            for (variable, mean) in centroids.iter_mut().enumerate() {
                steps[variable] = centroid(variable).minus(*mean);
                *mean = mean.toward(centroid(variable), share);
            }
            steps[count] = rise;
            let covariances = &mut self.covariances[class * count * (count + 1)..];
            for row in 0..count {
                for column in 0..=count {
                    let entry = row * (count + 1) + column;
                    let between = kept * steps[row] * steps[column];
                    covariances[entry] =
                        kept * covariances[entry] + share * (covariance(entry) + between);
                }
            }
        }
        *summary = Summary {
            weight,
            mean: summary.mean.toward(other.mean, share),
            spread: summary
                .spread
                .max(other.spread)
                .max(rise.abs())
                .min(f64::MAX),
        };
    }

    /// All the classes as one.
    pub(super) fn pooled(&self) -> Self {
        let mut all = Self::new(1, self.slope_count);
        (0..self.summaries.len()).for_each(|class| all.absorb_class(0, self, class));
        all
    }

    /// Merges the class `from` of `other` into the class `into`.
    #[inline]
    fn absorb_class(&mut self, into: usize, other: &Self, from: usize) {
        let (centroid, covariances) = (other.centroid(from), other.covariances(from));
        let summary = other.summaries[from];
        self.absorb(
            into,
            summary,
            |variable| centroid[variable],
            |entry| covariances[entry],
        );
    }

    /// Checks moments that were stored against what they should be the moments of.
    #[cfg(feature = "serde")]
    pub(crate) fn check(&self, basis: &crate::basis::Basis) -> crate::Result<()> {
        use crate::error::{check_finite, check_length, check_size};

        let (classes, count) = (basis.class_count(), self.slope_count);
        if count > 0 {
            basis.check_variables(count)?;
        }
        check_length("levels", classes, self.summaries.len())?;
        check_length("centroids", classes * count, self.centroids.len())?;
        check_length(
            "covariances",
            classes * count * (count + 1),
            self.covariances.len(),
        )?;
        for (class, summary) in self.summaries.iter().enumerate() {
            check_size("weight", class, summary.weight)?;
            check_size("spread", class, summary.spread)?;
            for mean in self.centroid(class).iter().chain([&summary.mean]) {
                check_finite("mean", class, mean.0)?;
                check_size(
                    "precision of the mean",
                    class,
                    mean.0.abs() * f64::EPSILON - mean.1.abs(),
                )?;
            }
            for (entry, &covariance) in self.covariances(class).iter().enumerate() {
                match entry % (count + 2) {
                    0 => check_size("variance", class, covariance)?,
                    _ => check_finite("covariance", class, covariance)?,
                }
            }
        }
        Ok(())
    }
}

impl Sums for Moments {
    fn empty(&self) -> Self {
        Self::new(self.summaries.len(), self.slope_count)
    }

    fn merge(&mut self, other: &Self) {
        (0..other.summaries.len()).for_each(|class| self.absorb_class(class, other, class));
    }
}
