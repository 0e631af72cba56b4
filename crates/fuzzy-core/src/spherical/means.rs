//! Weighted means, which merge the opinions of several raters.
//!
//! A weighted product ∏xʷ is taken as exp(Σ w ln x), and 1 − ∏(1 − tⁿ)ʷ through `ln_1p` and
//! `exp_m1`, so that a small tⁿ keeps its digits. The mean fits the power n: each number has
//! 1 − tⁿ ≥ iⁿ + fⁿ, and by Hölder's inequality ∏(iⁿ + fⁿ)ʷ ≥ (∏iʷ)ⁿ + (∏fʷ)ⁿ.

use crate::{Degree, Error, Neutrosophic, Result, TSpherical};

impl TSpherical {
    /// The weighted arithmetic mean ((1 − ∏(1 − tⁿ)ʷ)^(1/n), ∏iʷ, ∏fʷ), which leans to the most
    /// favourable opinion.
    ///
    /// The weights are scaled to sum to 1, and n is the largest of the powers.
    ///
    /// ```
    /// use fuzzy_core::TSpherical;
    ///
    /// let raters = [TSpherical::picture(0.1, 0.1, 0.8)?, TSpherical::picture(0.6, 0.1, 0.2)?];
    /// let mean = TSpherical::arithmetic_mean(&raters, &[1.0, 1.0])?;
    /// assert_eq!(format!("{mean:.2}"), "(0.40, 0.10, 0.40)^1");
    /// # Ok::<(), fuzzy_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Length`] unless each number has one weight, [`Error::Element`] for a weight that is
    /// negative or not finite, and [`Error::TooFew`] if none is above 0.
    pub fn arithmetic_mean(numbers: &[Self], weights: &[f64]) -> Result<Self> {
        let weights = normalised(weights, numbers.len())?;
        let power = numbers.iter().fold(1, |power, x| power.max(x.power));
        let rated: Vec<(Self, f64)> = (numbers.iter().zip(weights))
            .filter(|&(_, weight)| weight > 0.0)
            .map(|(&number, weight)| (Self { power, ..number }, weight))
            .collect();
        let log_product = |log: &dyn Fn(Self) -> f64| -> f64 {
            rated.iter().map(|&(x, weight)| weight * log(x)).sum()
        };
        let product = |grade: usize| log_product(&|x| x.grades.grades()[grade].get().ln()).exp();
        let log_untrue = log_product(&|x| {
            // Where a number uses the slack of its power, 1 − tⁿ falls short of iⁿ + fⁿ.
            let [truth, indeterminacy, falsity] = x.powers();
            (-truth).ln_1p().max((indeterminacy + falsity).ln())
        });
        let truth = (0.0 - log_untrue.min(0.0).exp_m1()).powf(f64::from(power).recip());

        // Rounding must not carry a mean beyond its terms: the mean of equal numbers is that number.
        let within = |grade: usize, mean: f64| {
            let terms = rated.iter().map(|(x, _)| x.grades.grades()[grade]);
            let least = terms.clone().fold(Degree::ONE, Degree::min);
            let most = terms.fold(Degree::ZERO, Degree::max);
            Degree::saturating(mean).clamp(least, most)
        };
        let grades = Neutrosophic {
            truth: within(0, truth),
            indeterminacy: within(1, product(1)),
            falsity: within(2, product(2)),
        };
        Self::from_grades(grades, power)
    }

    /// The weighted geometric mean (∏tʷ, ∏iʷ, (1 − ∏(1 − fⁿ)ʷ)^(1/n)), which leans to the least
    /// favourable opinion. It is the dual of [`arithmetic_mean`](Self::arithmetic_mean).
    ///
    /// # Errors
    /// Those of [`arithmetic_mean`](Self::arithmetic_mean).
    pub fn geometric_mean(numbers: &[Self], weights: &[f64]) -> Result<Self> {
        let complements: Vec<Self> = numbers.iter().map(|x| x.complement()).collect();
        Self::arithmetic_mean(&complements, weights).map(Self::complement)
    }
}

/// The weights, scaled to sum to 1. Dividing by the largest first keeps the sum finite.
fn normalised(weights: &[f64], count: usize) -> Result<Vec<f64>> {
    Error::check_length("weights", count, weights.len())?;
    if let Some(index) = weights.iter().position(|w| !(0.0..=f64::MAX).contains(w)) {
        let error = Error::out_of_range("weight", weights[index], "a finite number, 0 or more");
        return Err(error.at(index));
    }
    let largest = weights.iter().copied().fold(0.0, f64::max);
    if largest == 0.0 {
        return Err(Error::too_few("a mean", "one weight above 0"));
    }
    let total: f64 = weights.iter().map(|weight| weight / largest).sum();
    Ok(weights.iter().map(|w| w / largest / total).collect())
}
