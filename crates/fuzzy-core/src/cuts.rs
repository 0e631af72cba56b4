//! Cut points, which turn numbers into categories.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result, syntax};

/// Finite, rising cut points, written `20, 40, 60`. They divide the numbers into intervals, and a
/// number that lies on a point belongs to the interval below it.
///
/// ```
/// use fuzzy_core::Cuts;
///
/// let ages: Cuts = "20,40,60".parse()?;
/// assert_eq!(ages.interval(40.0)?, 1);
/// assert_eq!(ages.labels(), ["up to 20", "over 20 to 40", "over 40 to 60", "over 60"]);
///
/// let quartiles = Cuts::automatic((1..=12).map(f64::from))?;
/// assert_eq!(quartiles, Some(Cuts::new([3.0, 6.0, 9.0])?));
/// assert_eq!(Cuts::automatic([1.0, 2.0, 2.0, 5.0])?, None);
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Vec<f64>", into = "Vec<f64>")
)]
pub struct Cuts(Vec<f64>);

impl Cuts {
    /// A column with up to this many different numbers holds categories, and is left uncut.
    pub const MOST_CATEGORIES: usize = 10;

    /// Checks that the points are finite, and that each is above the one before. With no points,
    /// there is one interval.
    pub fn new(points: impl IntoIterator<Item = f64>) -> Result<Self> {
        let mut checked: Vec<f64> = Vec::new();
        for (index, point) in points.into_iter().enumerate() {
            let point = finite("cut point", point).map_err(|error| error.at(index))?;
            if checked.last().is_some_and(|&before| point <= before) {
                let error = Error::OutOfRange {
                    name: "cut point",
                    value: point,
                    expected: "above the one before it",
                };
                return Err(error.at(index));
            }
            checked.push(point);
        }
        Ok(Self(checked))
    }

    /// Cuts finite `values` into at most `parts` intervals of about equal counts.
    ///
    /// The k-th point is the least value that has k/`parts` of the values at or below it. Ties
    /// merge points. A point that falls on the largest value moves down to the next one, so that
    /// no interval is empty.
    pub fn quantiles(values: impl IntoIterator<Item = f64>, parts: usize) -> Result<Self> {
        Self::quantiles_of_counts(once_each(values), parts)
    }

    /// [`quantiles`](Self::quantiles) of values that come with how often they occur.
    pub fn quantiles_of_counts(
        counts: impl IntoIterator<Item = (f64, u64)>,
        parts: usize,
    ) -> Result<Self> {
        if parts == 0 {
            return Err(Error::TooFew {
                whole: "a division into quantiles",
                least: "one part",
            });
        }
        Ok(Self::of_distribution(&distribution(counts)?, parts))
    }

    /// The rule for a column of numbers that has no cuts of its own: its quartiles if it has more
    /// than [`MOST_CATEGORIES`](Self::MOST_CATEGORIES) different values, and otherwise `None`.
    pub fn automatic(values: impl IntoIterator<Item = f64>) -> Result<Option<Self>> {
        Self::automatic_of_counts(once_each(values))
    }

    /// [`automatic`](Self::automatic) for values that come with how often they occur.
    pub fn automatic_of_counts(
        counts: impl IntoIterator<Item = (f64, u64)>,
    ) -> Result<Option<Self>> {
        let distribution = distribution(counts)?;
        let are_measurements = distribution.len() > Self::MOST_CATEGORIES;
        Ok(are_measurements.then(|| Self::of_distribution(&distribution, 4)))
    }

    fn of_distribution(distribution: &[(f64, u64)], parts: usize) -> Self {
        let Some((&(_, total), below_top)) = distribution.split_last() else {
            return Self(Vec::new());
        };
        let parts_within = |count: u64| u128::from(count) * parts as u128 / u128::from(total);
        let mut points = Vec::new();
        let mut done = 0;
        for (index, &(value, count)) in below_top.iter().enumerate() {
            let is_last_chance = index + 1 == below_top.len() && done + 1 < parts as u128;
            if parts_within(count) > done || is_last_chance {
                points.push(value);
                done = parts_within(count);
            }
        }
        Self(points)
    }

    /// The cut points, in rising order.
    pub fn points(&self) -> &[f64] {
        &self.0
    }

    /// The number of intervals, which is one more than the number of points.
    pub fn interval_count(&self) -> usize {
        self.0.len() + 1
    }

    /// The index of the interval that holds `value`. NaN is in none.
    #[inline]
    pub fn interval(&self, value: f64) -> Result<usize> {
        if value.is_nan() {
            return Err(Error::OutOfRange {
                name: "value",
                value,
                expected: "a number",
            });
        }
        Ok(self.0.partition_point(|&point| point < value))
    }

    /// A name for each interval. They hold no commas, so they can be typed in a list.
    pub fn labels(&self) -> Vec<String> {
        let label = |index: usize| {
            let lower = index.checked_sub(1).map(|before| self.0[before]);
            match (lower, self.0.get(index)) {
                (None, None) => "any number".to_owned(),
                (None, Some(upper)) => format!("up to {upper}"),
                (Some(lower), None) => format!("over {lower}"),
                (Some(lower), Some(upper)) => format!("over {lower} to {upper}"),
            }
        };
        (0..self.interval_count()).map(label).collect()
    }
}

fn finite(name: &'static str, value: f64) -> Result<f64> {
    if !value.is_finite() {
        return Err(Error::OutOfRange {
            name,
            value,
            expected: "finite",
        });
    }
    // Adding 0 turns −0 into 0, so that the two sort and print alike.
    Ok(value + 0.0)
}

fn once_each(values: impl IntoIterator<Item = f64>) -> impl Iterator<Item = (f64, u64)> {
    values.into_iter().map(|value| (value, 1))
}

/// The different values in rising order, each with the count of values at or below it.
fn distribution(counts: impl IntoIterator<Item = (f64, u64)>) -> Result<Vec<(f64, u64)>> {
    let mut sorted = Vec::new();
    for (index, (value, count)) in counts.into_iter().enumerate() {
        let value = finite("value", value).map_err(|error| error.at(index))?;
        if count > 0 {
            sorted.push((value, count));
        }
    }
    sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut total = 0_u64;
    let cumulate = |ties: &[(f64, u64)]| {
        total = ties
            .iter()
            .fold(total, |sum, tie| sum.saturating_add(tie.1));
        (ties[0].0, total)
    };
    Ok(sorted.chunk_by(|a, b| a.0 == b.0).map(cumulate).collect())
}

impl TryFrom<Vec<f64>> for Cuts {
    type Error = Error;

    fn try_from(points: Vec<f64>) -> Result<Self> {
        Self::new(points)
    }
}

impl From<Cuts> for Vec<f64> {
    fn from(cuts: Cuts) -> Self {
        cuts.0
    }
}

impl FromStr for Cuts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let fields = syntax::fields(text, usize::MAX).into_iter();
        Self::new(fields.map(syntax::number).collect::<Result<Vec<_>>>()?)
    }
}

impl fmt::Display for Cuts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        syntax::write_list(f, ["", ""], &self.0)
    }
}
