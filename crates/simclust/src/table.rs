use fuzzy_core::{Degree, Neutrosophic, TSpherical};
use ndarray::{Array2, ArrayView2, ArrayView3};

use crate::{Error, Result, weights};

/// Objects are numbered in 32 bits, and the last number is kept for "none".
const MOST_OBJECTS: usize = u32::MAX as usize;

/// Objects (rows) rated on attributes (columns) with T-spherical numbers of one power.
///
/// | Data | Cells | Power |
/// |---|---|---|
/// | Intuitionistic, Pythagorean, q-rung | `(t, f)` | 1, 2, q |
/// | Picture, spherical, T-spherical | `(t, i, f)` | 1, 2, n |
///
/// The power changes every similarity, so a mistyped cell must not raise it unseen. When none is
/// given it is 1 or 2, whichever fits first; data that needs more is an [`Error::PowerNeeded`].
///
/// ```
/// use ndarray::array;
/// use simclust::Table;
///
/// let pairs = array![[[0.6, 0.8], [0.3, 0.2]], [[0.5, 0.5], [0.9, 0.1]]];
/// assert_eq!(Table::new(pairs.view(), None)?.power(), 2);
/// assert!(Table::new(pairs.view(), Some(1)).is_err());
/// # Ok::<(), simclust::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    cells: Vec<TSpherical>,
    attribute_count: usize,
    power: u32,
}

/// How [`Table::merge`] averages the raters' numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mean {
    /// [`TSpherical::arithmetic_mean`].
    #[default]
    Arithmetic,
    /// [`TSpherical::geometric_mean`].
    Geometric,
}

impl Table {
    /// Checks an array of objects × attributes × grades, where the grades are `(t, i, f)` or `(t, f)`.
    ///
    /// # Errors
    ///
    /// [`Error::Cell`] or [`Error::PowerNeeded`] names a cell that is not a number of the power.
    /// [`Error::Length`] unless cells hold two or three grades, [`Error::Empty`] without attributes,
    /// and [`Error::Value`] for the power 0.
    pub fn new(grades: ArrayView3<f64>, power: Option<u32>) -> Result<Self> {
        let (objects, attributes, depth) = grades.dim();
        Error::check_length("grades in a cell", depth.clamp(2, 3), depth)?;
        Self::build((objects, attributes), power, |row, column| {
            let grade = |index| grades[[row, column, index]];
            let indeterminacy = if depth == 3 { grade(1) } else { 0.0 };
            Neutrosophic::new(grade(0), indeterminacy, grade(depth - 1))
        })
    }

    /// Checks an array of objects × attributes, such as [`TSpherical::parse_grades`] fills.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn from_grades(grades: ArrayView2<Neutrosophic>, power: Option<u32>) -> Result<Self> {
        Self::build(grades.dim(), power, |row, column| Ok(grades[[row, column]]))
    }

    /// Merges the tables of several raters cell by cell, with one weight for each rater.
    /// The result has the largest of their powers.
    ///
    /// # Errors
    ///
    /// [`Error::Empty`] without tables, [`Error::Length`] if their shapes differ, and
    /// [`Error::Value`] unless each has a weight of 0 or more and one is above 0.
    pub fn merge(tables: &[Self], weights: &[f64], mean: Mean) -> Result<Self> {
        let first = tables.first().ok_or(Error::Empty { name: "tables" })?;
        for table in tables {
            Error::check_length("objects", first.object_count(), table.object_count())?;
            Error::check_length("attributes", first.attribute_count, table.attribute_count)?;
        }
        let mean = match mean {
            Mean::Arithmetic => TSpherical::arithmetic_mean,
            Mean::Geometric => TSpherical::geometric_mean,
        };
        let cells = (0..first.cells.len()).map(|cell| {
            let opinions: Vec<_> = tables.iter().map(|table| table.cells[cell]).collect();
            mean(&opinions, weights)
        });
        Ok(Self {
            cells: cells.collect::<Result<_, _>>()?,
            attribute_count: first.attribute_count,
            power: tables.iter().map(Self::power).fold(1, u32::max),
        })
    }

    /// Merges the rows that rate the same object, such as those of several raters, by the plain
    /// weighted mean of each grade. Row k rates the object `objects[k]`, with the weight `weights[k]`.
    ///
    /// This is the mean for words and scores. Those of [`merge`](Self::merge) lean to one side: the
    /// arithmetic one puts (very low, very low, very high) above a unanimous medium.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless each row has an object and a weight, [`Error::Weight`] or
    /// [`Error::Empty`] for bad weights, [`Error::Index`] for more objects than rows, and
    /// [`Error::Unrated`] if an object below the highest has no row that counts.
    pub fn mean_of_rows(&self, objects: &[usize], weights: &[f64]) -> Result<Self> {
        Error::check_length("objects", self.object_count(), objects.len())?;
        let weights = weights::relative(weights, objects.len())?;
        let last = objects.iter().copied().max().unwrap_or(0);
        Error::check_index("object", last, objects.len())?;
        let shape = (last + 1, self.attribute_count);
        let (mut means, mut totals) = (Array2::from_elem(shape, [0.0; 3]), vec![0.0; last + 1]);
        let rows = self.objects().zip(objects).zip(weights);
        for ((cells, &object), weight) in rows.filter(|&(_, weight)| weight > 0.0) {
            totals[object] += weight;
            // A running mean leaves a unanimous rating exactly as it is.
            for (means, cell) in means.row_mut(object).iter_mut().zip(cells) {
                for (mean, grade) in means.iter_mut().zip(cell.grades().grades()) {
                    *mean += (grade.get() - *mean) * (weight / totals[object]);
                }
            }
        }
        if let Some(object) = totals.iter().position(|&total| total == 0.0) {
            return Err(Error::Unrated { object });
        }
        Self::build(shape, Some(self.power), |row, column| {
            let [truth, indeterminacy, falsity] = means[[row, column]];
            Neutrosophic::new(truth, indeterminacy, falsity)
        })
    }

    /// Swaps truth and falsity on the attributes `costs`, on which less is better.
    ///
    /// # Errors
    ///
    /// [`Error::Index`] if the table has no such attribute.
    pub fn with_costs(mut self, costs: &[usize]) -> Result<Self> {
        let mut is_cost = vec![false; self.attribute_count];
        for &attribute in costs {
            Error::check_index("attribute", attribute, self.attribute_count)?;
            is_cost[attribute] = true;
        }
        for (cell, &is_cost) in self.cells.iter_mut().zip(is_cost.iter().cycle()) {
            *cell = if is_cost { cell.complement() } else { *cell };
        }
        Ok(self)
    }

    /// Weights that favour the attributes on which the objects differ. They sum to 1.
    ///
    /// Each object has a share of its column's sum of 1 + tⁿ − fⁿ. A weight is proportional to how
    /// far the entropy of those shares falls short of that of equal ones. If no column varies, the
    /// weights are equal.
    pub fn entropy_weights(&self) -> Vec<f64> {
        weights::entropy(&self.cells, self.attribute_count)
    }

    /// The first `count` objects, or all if there are fewer.
    pub fn head(&self, count: usize) -> Self {
        self.select(&Vec::from_iter(0..count.min(self.object_count())))
    }

    /// The number of rows.
    pub fn object_count(&self) -> usize {
        self.cells.len() / self.attribute_count
    }

    /// The number of columns, which is at least 1.
    pub const fn attribute_count(&self) -> usize {
        self.attribute_count
    }

    /// The power of every cell.
    pub const fn power(&self) -> u32 {
        self.power
    }

    /// The cells of each object.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = &[TSpherical]> {
        self.cells.chunks_exact(self.attribute_count)
    }

    pub(crate) fn row(&self, object: usize) -> &[TSpherical] {
        &self.cells[object * self.attribute_count..][..self.attribute_count]
    }

    pub(crate) fn select(&self, objects: &[usize]) -> Self {
        let cells = objects.iter().flat_map(|&object| self.row(object));
        Self {
            cells: cells.copied().collect(),
            ..*self
        }
    }

    pub(crate) fn column(&self, attribute: usize) -> Self {
        Self {
            cells: self.objects().map(|object| object[attribute]).collect(),
            attribute_count: 1,
            ..*self
        }
    }

    /// `more` has the same attributes and power.
    pub(crate) fn followed_by(&self, more: &Self) -> Self {
        Self {
            cells: [&self.cells[..], &more.cells].concat(),
            ..*self
        }
    }

    pub(crate) fn with_power(&self, power: u32) -> Result<Self> {
        let shape = (self.object_count(), self.attribute_count);
        Self::build(shape, Some(power), |row, column| {
            Ok(self.row(row)[column].grades())
        })
    }

    pub(crate) fn build(
        (objects, attribute_count): (usize, usize),
        power: Option<u32>,
        grades: impl Fn(usize, usize) -> fuzzy_core::Result<Neutrosophic>,
    ) -> Result<Self> {
        Error::check_some("attributes", attribute_count)?;
        if objects > MOST_OBJECTS {
            return Err(Error::Limit {
                name: "objects",
                limit: MOST_OBJECTS,
                advice: "split the table",
            });
        }
        let power = match power {
            Some(power) => TSpherical::new(0.0, 0.0, 0.0, power)?.power(),
            None => usual_power((objects, attribute_count), &grades)?,
        };
        let mut cells = Vec::with_capacity(objects * attribute_count);
        for (row, column) in places((objects, attribute_count)) {
            let cell = grades(row, column).and_then(|cell| TSpherical::from_grades(cell, power));
            cells.push(cell.map_err(Error::cell(row, column))?);
        }
        Ok(Self {
            cells,
            attribute_count,
            power,
        })
    }
}

fn places((rows, columns): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

/// 1 or 2, if every cell fits it.
pub(crate) fn usual_power(
    shape: (usize, usize),
    grades: impl Fn(usize, usize) -> fuzzy_core::Result<Neutrosophic>,
) -> Result<u32> {
    let (mut power, mut neediest) = (1, None);
    for (row, column) in places(shape) {
        let cell = grades(row, column).map_err(Error::cell(row, column))?;
        if let Err(cause) = TSpherical::from_grades(cell, power) {
            power = TSpherical::least_power(cell).ok_or(Error::Cell { row, column, cause })?;
            neediest = (power > 2).then(|| Error::PowerNeeded {
                row,
                column,
                grades: cell.grades().map(Degree::get),
                least_power: power,
            });
        }
    }
    neediest.map_or(Ok(power), Err)
}
