//! From columns of numbers or grades to a table.

use fuzzy_core::{Degree, Neutrosophic};
use ndarray::ArrayView2;
use rayon::prelude::*;

use crate::table::usual_power;
use crate::{Error, Result, Table, weights};

/// A range ends this many interquartile ranges beyond the quartiles. These are Tukey's outer fences,
/// which a normal value passes twice in a million times.
const FENCE: f64 = 3.0;

/// The ratings of every object on one attribute.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Column {
    /// Scores or measurements, in any unit.
    Numbers(Vec<f64>),
    /// Grades, as they were given or as [`Terms`](crate::Terms) gives them for words.
    Grades(Vec<Neutrosophic>),
}

/// What became of a [`Column`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Conversion {
    /// Its grades were taken as they are.
    Grades,
    /// Its numbers were scaled to x in [0, 1], which has tⁿ = x and fⁿ = 1 − x.
    Range {
        /// The number that became 0.
        low: f64,
        /// The number that became 1.
        high: f64,
        /// How many numbers lay beyond the range, and were taken as its nearer end.
        clamped: usize,
    },
    /// Its numbers are all equal, so it was left out.
    Constant,
}

/// A [`Table`] made of ratings as people have them, with what became of each column.
///
/// Numbers are scaled by their column's range. So that one typo cannot flatten a column, the range
/// ends three interquartile ranges beyond the quartiles, if those differ.
///
/// ```
/// use simclust::{Column, Conversion, Ratings, Terms};
///
/// let terms = Terms::even(["poor", "fair", "good"])?;
/// let service = ["good", "poor", "fair"].iter().filter_map(|word| terms.grades(word));
/// let columns = [Column::Grades(service.collect()), Column::Numbers(vec![12.0, 8.0, 9.0])];
/// let ratings = Ratings::new(&columns, None)?;
/// assert_eq!(ratings.conversions[1], Conversion::Range { low: 8.0, high: 12.0, clamped: 0 });
/// assert_eq!(ratings.table.object_count(), 3);
/// # Ok::<(), simclust::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ratings {
    /// Its attributes are the columns that are [`kept`](Self::kept).
    pub table: Table,
    /// One for each column.
    pub conversions: Vec<Conversion>,
}

impl Ratings {
    /// Converts `columns`. Without a `power`, it is the one that the grades need, as for a [`Table`].
    ///
    /// # Errors
    ///
    /// [`Error::Cell`] or [`Error::PowerNeeded`] names a number that is not finite, or grades that
    /// do not fit the power. [`Error::Length`] if the columns differ in length, and
    /// [`Error::Empty`] if none is left.
    pub fn new(columns: &[Column], power: Option<u32>) -> Result<Self> {
        let conversions = columns.par_iter().map(|column| match column {
            Column::Numbers(numbers) => range_of(numbers),
            Column::Grades(_) => Conversion::Grades,
        });
        Self::convert(columns, conversions.collect(), power)
    }

    /// Converts an array of objects × attributes.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn from_numbers(numbers: ArrayView2<f64>) -> Result<Self> {
        let columns = numbers.columns().into_iter();
        let columns: Vec<_> = columns.map(|c| Column::Numbers(c.to_vec())).collect();
        Self::new(&columns, None)
    }

    /// Converts further objects, such as queries, with the ranges and the power of these.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), and [`Error::Kind`] for numbers in the place of grades, or the
    /// reverse.
    pub fn alike(&self, columns: &[Column]) -> Result<Self> {
        Error::check_length("columns", self.conversions.len(), columns.len())?;
        Self::convert(columns, self.conversions.clone(), Some(self.table.power()))
    }

    /// Applies [`Table::with_costs`] to the `columns` in which less is better.
    ///
    /// # Errors
    ///
    /// [`Error::Index`] if there is no such column.
    pub fn with_costs(self, columns: &[usize]) -> Result<Self> {
        let kept = self.kept();
        (columns.iter())
            .try_for_each(|&c| Error::check_index("column", c, self.conversions.len()))?;
        let costs = Vec::from_iter(columns.iter().filter_map(|c| kept.binary_search(c).ok()));
        let table = self.table.with_costs(&costs)?;
        Ok(Self { table, ..self })
    }

    /// The weights of the table's attributes, given one for each column.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::Weight`] or [`Error::Empty`] unless each column has a weight of 0
    /// or more, and one is above 0.
    pub fn weights(&self, of_columns: &[f64]) -> Result<Vec<f64>> {
        weights::relative(of_columns, self.conversions.len())?;
        Ok(self
            .kept()
            .iter()
            .map(|&column| of_columns[column])
            .collect())
    }

    /// The column behind each attribute of the table.
    pub fn kept(&self) -> Vec<usize> {
        kept(&self.conversions)
    }

    fn convert(
        columns: &[Column],
        mut conversions: Vec<Conversion>,
        power: Option<u32>,
    ) -> Result<Self> {
        let rows = columns.first().map_or(0, Column::len);
        for (index, (column, conversion)) in columns.iter().zip(&mut conversions).enumerate() {
            Error::check_length("cells in a column", rows, column.len())?;
            check(index, column, conversion)?;
        }
        let kept = kept(&conversions);
        Error::check_some("columns in which the objects differ", kept.len())?;

        let grades = |row: usize, attribute: usize, power| {
            match (&columns[kept[attribute]], conversions[kept[attribute]]) {
                (Column::Grades(grades), _) => Ok(grades[row]),
                (Column::Numbers(numbers), Conversion::Range { low, high, .. }) => {
                    // Halves, because the difference of two finite numbers may not be finite.
                    let share = (numbers[row] / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0);
                    Ok(grades_of(Degree::saturating(share), power))
                }
                (Column::Numbers(_), _) => unreachable!("`check` has matched the kinds"),
            }
        };
        let shape = (rows, kept.len());
        let power = power.map_or_else(|| usual_power(shape, |row, a| grades(row, a, 1)), Ok);
        let table = power.and_then(|n| Table::build(shape, Some(n), |row, a| grades(row, a, n)));
        let table = table.map_err(|mut error| {
            if let Error::Cell { column, .. } | Error::PowerNeeded { column, .. } = &mut error {
                *column = kept[*column];
            }
            error
        })?;
        Ok(Self { table, conversions })
    }
}

impl Column {
    fn len(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.len(),
            Self::Grades(grades) => grades.len(),
        }
    }
}

fn kept(conversions: &[Conversion]) -> Vec<usize> {
    let columns = 0..conversions.len();
    columns
        .filter(|&column| conversions[column] != Conversion::Constant)
        .collect()
}

/// Checks that `conversion` suits a column, and counts the numbers that it clamps.
fn check(index: usize, column: &Column, conversion: &mut Conversion) -> Result<()> {
    let numbers = match (column, *conversion == Conversion::Grades) {
        (Column::Grades(_), true) => return Ok(()),
        (Column::Numbers(numbers), false) => numbers,
        _ => return Err(Error::Kind { column: index }),
    };
    if let Some(row) = numbers.iter().position(|number| !number.is_finite()) {
        return Err(Error::cell(row, index)(fuzzy_core::Error::OutOfRange {
            name: "number",
            value: numbers[row],
            expected: "finite",
        }));
    }
    if let Conversion::Range { low, high, clamped } = conversion {
        *clamped = numbers
            .iter()
            .filter(|x| !(*low..=*high).contains(x))
            .count();
    }
    Ok(())
}

fn range_of(numbers: &[f64]) -> Conversion {
    let mut low = numbers.iter().copied().fold(f64::INFINITY, f64::min);
    let mut high = numbers.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    if low >= high {
        return Conversion::Constant;
    }
    let mut numbers = numbers.to_vec();
    let [first, third] = [0.25, 0.75].map(|share| quantile(&mut numbers, share));
    if first < third {
        low = low.max(first - FENCE * (third - first));
        high = high.min(third + FENCE * (third - first));
    }
    Conversion::Range {
        low,
        high,
        clamped: 0,
    }
}

/// Interpolates between the two nearest numbers, as NumPy and R do.
fn quantile(numbers: &mut [f64], share: f64) -> f64 {
    let place = share * (numbers.len() - 1) as f64;
    let (_, &mut below, above) = numbers.select_nth_unstable_by(place as usize, f64::total_cmp);
    let above = above.iter().copied().reduce(f64::min).unwrap_or(below);
    // In this form equal numbers give themselves, and no difference overflows.
    below + (above * place.fract() - below * place.fract())
}

/// The grades whose powers are x and 1 − x, so that numbers compare alike at every power.
fn grades_of(x: Degree, power: u32) -> Neutrosophic {
    let [truth, falsity] = [x, x.complement()].map(|part| match power {
        1 => part,
        _ => Degree::saturating(part.get().powf(f64::from(power).recip())),
    });
    // A grade that has rounded to 1 admits no other.
    let beside = |other: Degree, grade| {
        if other == Degree::ONE {
            Degree::ZERO
        } else {
            grade
        }
    };
    Neutrosophic {
        truth: beside(falsity, truth),
        indeterminacy: Degree::ZERO,
        falsity: beside(truth, falsity),
    }
}
