//! When the slope of a class can be trusted.
//!
//! Two readings a second apart give a line that is absurd an hour later. Let σ be the standard
//! deviation of a class's x, and its *reach* the distance from their mean to its further end. A
//! least-squares line moves by at most one standard deviation of y over σ, and so by reach / σ of
//! them within its class. Where that ratio is above [`MOST_LEVERAGE`], the slope is found as if σ
//! were large enough, which flattens it.
//!
//! A slope that the data as a whole confirms is left alone, so lines and planes come back exactly.

/// Points all over a triangle have a ratio of √6, and points all over one of its sides √32.
const MOST_LEVERAGE: f64 = 8.0;

/// How far a slope may differ from that of all the data, as a part of it, and count as confirmed.
const AGREEMENT: f64 = 0.05;
/// The same, for slopes that differ only by rounding.
const EXACT_AGREEMENT: f64 = 1e-9;

/// The least variance of x that gives a reliable slope.
#[inline]
pub(crate) fn least_variance(reach: f64) -> f64 {
    (reach / MOST_LEVERAGE).powi(2)
}

/// The least-squares line of all the data, along one variable.
#[derive(Clone, Copy)]
pub(crate) struct Trend {
    pub(crate) slope: f64,
    /// The variance of x.
    pub(crate) variance: f64,
}

/// Whether the `trends` confirm the `slopes` of a class. Each slice has an entry for each variable.
pub(crate) fn is_confirmed(slopes: &[f64], reaches: &[f64], trends: &[Trend]) -> bool {
    let (mut difference, mut rise, mut breadth) = (0.0, 0.0, 1.0_f64);
    for ((&slope, &reach), trend) in slopes.iter().zip(reaches).zip(trends) {
        // Along a variable with a single x there is no slope to confirm.
        if slope != 0.0 {
            difference += (slope - trend.slope).abs() * reach;
            rise += trend.slope.abs() * reach;
            // If all the data is as narrow as the class, it is the same points and proves little.
            breadth = breadth.min(trend.variance / least_variance(reach));
        }
    }
    difference <= (AGREEMENT * breadth).max(EXACT_AGREEMENT) * rise
}
