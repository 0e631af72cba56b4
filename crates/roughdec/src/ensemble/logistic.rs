//! The logistic function and its loss, in plain arithmetic.
//!
//! Unlike calls to `exp` and `ln`, these compile to vector instructions, and give the same bits on
//! every processor. They are good to about six digits.

use std::f32::consts::{LN_2, LOG2_E};

/// Log odds count as at most this, which keeps every probability above 10⁻¹³.
const MOST_LOG_ODDS: f32 = 30.0;

/// e^−|x|, as 2ⁿ·eʳ with a whole n and |r| ≤ ln 2 / 2.
#[inline(always)]
fn decay(x: f32) -> f32 {
    // Floats near 1.5·2²³ are whole, so adding this rounds, and leaves n in the lowest bits.
    const ROUNDER: f32 = 12_582_912.0;
    let power = -x.abs().min(MOST_LOG_ODDS) * LOG2_E;
    let rounded = power + ROUNDER;
    let r = (power - (rounded - ROUNDER)) * LN_2;
    let taylor = [120.0, 24.0, 6.0, 2.0, 1.0, 1.0]
        .iter()
        .fold(1.0 / 720.0, |sum, factorial| sum * r + 1.0 / factorial);
    f32::from_bits(taylor.to_bits().wrapping_add(rounded.to_bits() << 23))
}

/// The probability that has these log odds.
#[inline(always)]
pub(super) fn probability(log_odds: f32) -> f32 {
    let decay = decay(log_odds);
    (if log_odds < 0.0 { decay } else { 1.0 }) / (1.0 + decay)
}

/// −ln of that probability. It uses ln(1 + x) = 2·(z + z³/3 + …), where z = x / (2 + x) ≤ 1/3.
#[inline(always)]
fn surprise(log_odds: f32) -> f32 {
    let decay = decay(log_odds);
    let z = decay / (2.0 + decay);
    let series = [9.0, 7.0, 5.0, 3.0, 1.0]
        .iter()
        .fold(1.0 / 11.0, |sum, odd| sum * z * z + 1.0 / odd);
    2.0 * z * series + (-log_odds).max(0.0)
}

/// The log loss of rows with these log odds, signs and weights. Each of the log odds becomes the
/// derivative of the loss by it.
#[inline(always)]
pub(super) fn loss_and_slopes(log_odds: &mut [f32], signs: &[f32], weights: &[f32]) -> f64 {
    let mut losses = weights[..log_odds.len()].to_vec();
    for ((log_odds, loss), sign) in log_odds.iter_mut().zip(&mut losses).zip(signs) {
        let (weight, for_truth) = (*loss, sign * *log_odds);
        *loss = weight * surprise(for_truth);
        *log_odds = -sign * weight * probability(-for_truth);
    }
    sum(&losses)
}

/// The sum of some numbers, in an order that is fixed and that suits vector instructions.
#[inline(always)]
pub(super) fn sum(numbers: &[f32]) -> f64 {
    let (chunks, rest) = numbers.as_chunks::<16>();
    let mut lanes = [0.0; 16];
    for chunk in chunks {
        for (lane, &number) in lanes.iter_mut().zip(chunk) {
            *lane += f64::from(number);
        }
    }
    lanes.iter().sum::<f64>() + rest.iter().copied().map(f64::from).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;

    #[test]
    fn the_series_agree_with_the_definitions() {
        for log_odds in (-2900..2900).map(|step| step as f32 / 100.0) {
            let odds_against = f64::from(-log_odds).exp();
            let found = [super::probability(log_odds), super::surprise(log_odds)].map(f64::from);
            assert_relative_eq!(found[0], 1.0 / (1.0 + odds_against), max_relative = 1e-5);
            assert_relative_eq!(found[1], odds_against.ln_1p(), max_relative = 1e-5);
        }
    }
}
