//! Thresholds that keep the error of each region within a bound.
//!
//! The objects come from rows that the model has not seen. The positive region starts at the
//! highest probabilities, and widens for as long as a one-sided Clopper–Pearson test shows that its
//! error is within the bound; the negative region does so from the lowest. The tests come in an
//! order that is fixed beforehand, and stop at the first failure. So a region goes too far only if
//! the first test that should fail does not, which has a chance of at most 5% however many there are.

use fuzzy_core::{Degree, Share, Thresholds};

use crate::{Error, Outcomes, Result, Tally};

/// The chance that a region's true error is above the bound.
const RISK: f64 = 0.05;

/// The first test is of a region that would have this many errors at the bound. With half as many
/// it just passes, since a Poisson count of this mean is at most 6 with a chance of about [`RISK`].
/// A smaller region would often fail on a single error, and leave nothing decided.
const ERRORS_AT_START: f64 = 11.7;

/// Holding out more objects than would have this many errors at the bound hardly widens a region.
const ENOUGH_ERRORS: f64 = 1_000.0;

/// A bound on the error of each region, and what its thresholds decide.
///
/// ```
/// use roughdec::{DecisionTable, Method, Schema, ThreeWay};
///
/// // Another model's scores are right at both ends, and no better than a coin in the middle.
/// let is_member = |score: i32| if (400..600).contains(&score) { score % 2 == 0 } else { score >= 600 };
/// let rows = (0..1000).map(|score| [score, is_member(score).into()]);
/// let table = DecisionTable::from_rows(&Schema::new(["score"], "member")?, rows)?;
/// let three_way = ThreeWay::within_error("2%".parse()?).target(1).method(Method::Scores);
/// let held_out = three_way.fit(&table)?.error_bound().unwrap().held_out;
/// assert!(held_out.coverage() > 0.8 && held_out.error() < 0.02);
/// # Ok::<(), roughdec::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ErrorBound {
    /// The share of wrong decisions that each region stays within, with 95% confidence.
    pub max_error: Share,
    /// The outcomes on the objects that the thresholds were found on.
    pub held_out: Outcomes,
}

/// The share of `objects` to find the thresholds on: half, or less if that is enough. It refuses a
/// bound that nothing can keep, or that guessing keeps.
pub(crate) fn held_out_share(max_error: Share, objects: u64) -> Result<Share> {
    let bound = max_error.get();
    if bound == 0.0 || bound >= 0.5 {
        return Err(Error::out_of_range(
            "bound on the error",
            bound,
            "above 0 and below 1/2",
        ));
    }
    Ok(Share::new(
        (objects / 2).min((ENOUGH_ERRORS / bound) as u64),
        objects,
    )?)
}

/// The widest thresholds that keep `bound`, given the objects at each probability in rising order.
/// Neither region reaches past 1/2. One that cannot keep the bound gets the threshold 1, or 0.
pub(crate) fn thresholds(objects: &[(Degree, Tally)], bound: f64) -> Result<Thresholds> {
    let (low, high) = objects.split_at(objects.partition_point(|(p, _)| p.get() < 0.5));
    let mut all = Tally::default();
    objects.iter().for_each(|&(_, tally)| all += tally);
    let accepted = high
        .iter()
        .rev()
        .map(|&(p, tally)| (p, tally.others(), tally.size));
    let rejected = low.iter().map(|&(p, tally)| (p, tally.members, tally.size));
    let alpha = widen(accepted, all.members, bound).unwrap_or(Degree::ONE);
    let beta = widen(rejected, all.others(), bound).unwrap_or(Degree::ZERO);
    Ok(Thresholds::new(alpha.get(), beta.get())?)
}

/// The last probability that a region takes in, of these with their errors and objects. `belonging`
/// objects would be right in it. Where they are few, it starts at half of them.
fn widen(
    steps: impl ExactSizeIterator<Item = (Degree, u64, u64)>,
    belonging: u64,
    bound: f64,
) -> Option<Degree> {
    let least_that_can_pass = RISK.ln() / (-bound).ln_1p();
    let start = (ERRORS_AT_START / bound)
        .min(belonging as f64 / 2.0)
        .max(least_that_can_pass);
    let (count, mut errors, mut size, mut threshold) = (steps.len(), 0, 0, None);
    for (index, (probability, wrong, objects)) in steps.enumerate() {
        (errors, size) = (errors + wrong, size + objects);
        if size as f64 >= start || index + 1 == count {
            if !is_within(errors, size, bound) {
                break;
            }
            threshold = Some(probability);
        }
    }
    threshold
}

/// Whether so few errors among `size` objects would be unlikely, were the true error `bound`.
fn is_within(errors: u64, size: u64, bound: f64) -> bool {
    let (k, n) = (errors as f64, size as f64);
    if k >= n * bound {
        return false;
    }
    let ways = ln_factorial(size) - ln_factorial(errors) - ln_factorial(size - errors);
    let mut term = (ways + k * bound.ln() + (n - k) * (-bound).ln_1p()).exp();
    let mut chance = term;
    // Below the mean the binomial terms fall ever faster, so the sum can stop early.
    for fewer in (0..errors).rev().map(|fewer| fewer as f64) {
        term *= (fewer + 1.0) / (n - fewer) * (1.0 - bound) / bound;
        chance += term;
        if term < 1e-15 {
            break;
        }
    }
    chance <= RISK
}

/// Exact below 20, and from there by Stirling's series, which is then good to 10⁻⁹.
fn ln_factorial(n: u64) -> f64 {
    let x = n as f64;
    match n {
        ..20 => ((1..=n).product::<u64>() as f64).ln(),
        _ => {
            x * x.ln() - x
                + (std::f64::consts::TAU * x).ln() / 2.0
                + (1.0 - 1.0 / (30.0 * x * x)) / (12.0 * x)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{RISK, is_within};

    #[test]
    fn the_test_is_the_binomial_tail() {
        for bound in [0.01, 0.05, 0.3] {
            // The chance of each number of errors, by adding one object at a time.
            let mut chances = vec![1.0];
            for size in 1..=400 {
                let (right, wrong) = (chances.iter().chain(&[0.0]), [0.0].iter().chain(&chances));
                chances = right
                    .zip(wrong)
                    .map(|(a, b)| a * (1.0 - bound) + b * bound)
                    .collect();
                let mut tail = 0.0;
                for (errors, chance) in (0..).zip(&chances) {
                    tail += chance;
                    assert_eq!(
                        is_within(errors, size, bound),
                        tail <= RISK,
                        "{errors} of {size}"
                    );
                }
            }
        }
    }
}
