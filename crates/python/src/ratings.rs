//! Rated objects: their similarities, clusters and ranking.

use fuzzy_core::TSpherical;
use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::prelude::*;
use simclust::{Column, Error, Linkage, Plan, Similarity, Terms};

use crate::columns::{Cell, Columns, Frame, Given, columns};
use crate::failure::{Failure, Result};
use crate::work::run;

#[pyclass(frozen, module = "softlattice._core")]
pub(crate) struct Ratings(simclust::Ratings);

#[derive(FromPyObject)]
struct Measuring {
    measure: String,
    /// A weight for each column, or none for entropy weights.
    weights: Option<Vec<f64>>,
    limit: Option<usize>,
}

#[derive(FromPyObject)]
struct Cut {
    linkage: Option<String>,
    clusters: Option<usize>,
    threshold: Option<f64>,
    gini: Option<f64>,
}

/// Columns of numbers, words or written grades, or else an array of grades.
#[derive(FromPyObject)]
enum GivenRatings<'py> {
    Grades(numpy::PyReadonlyArray3<'py, f64>),
    Cells(Vec<Given<'py>>),
}

/// The first cell says whether a column holds numbers.
fn read(frame: &Frame<'_>, column: usize, terms: Option<&Terms>) -> Result<Column> {
    let word = |cell: Cell<'_>| terms?.grades(&cell.text());
    let places = (0..frame.row_count).map(|row| [row, column]);
    let first = (frame.row_count > 0).then(|| frame.cell(0, column));
    if first.is_some_and(|cell| matches!(cell, Cell::Number(_)) && word(cell).is_none()) {
        let numbers = places.map(|place| frame.read(place, Cell::number));
        return numbers.collect::<Result<_>>().map(Column::Numbers);
    }
    let grades = |cell: Cell<'_>| match (word(cell), cell) {
        (Some(grades), _) => Ok(grades),
        (None, Cell::Text(text)) if text.starts_with('(') => {
            TSpherical::parse_grades(text).map_err(|cause| cause.to_string())
        }
        (None, _) => Err(cell.expected("a rating: a number, a word of `terms`, or grades")),
    };
    let grades = places.map(|place| frame.read(place, grades));
    grades.collect::<Result<_>>().map(Column::Grades)
}

impl Ratings {
    fn measure<T: Send>(
        &self,
        py: Python<'_>,
        measuring: &Measuring,
        work: impl FnOnce(Similarity<'_>) -> simclust::Result<T> + Send,
    ) -> Result<T> {
        run(py, |progress| {
            let weights = match &measuring.weights {
                Some(weights) => self.0.weights(weights)?,
                None => self.0.table.entropy_weights(),
            };
            let similarity = Similarity::new(measuring.measure.parse()?).weights(weights);
            let similarity = measuring
                .limit
                .into_iter()
                .fold(similarity, Similarity::limit);
            Ok(work(similarity.progress(progress))?)
        })
    }
}

#[pymethods]
impl Ratings {
    /// With `like`, numbers take the ranges and the power of those ratings.
    #[new]
    fn new(
        py: Python<'_>,
        given: GivenRatings<'_>,
        terms: Vec<String>,
        power: Option<u32>,
        like: Option<&Self>,
    ) -> Result<Self> {
        let terms = (!terms.is_empty())
            .then(|| Terms::even(terms))
            .transpose()?;
        let power = terms
            .as_ref()
            .map_or(Ok(power), |terms| terms.power(power))?;
        let (names, columns): (Vec<String>, Result<Vec<_>>) = match &given {
            GivenRatings::Cells(given) => {
                let frame = Frame::new(given)?;
                let read = |column| read(&frame, column, terms.as_ref());
                let columns = run(py, |_| (0..frame.names.len()).map(read).collect());
                (
                    given.iter().map(|(name, _)| name.clone()).collect(),
                    columns,
                )
            }
            GivenRatings::Grades(grades) => {
                let grades = grades.as_array();
                let names = (0..grades.dim().1).map(|at| at.to_string());
                (names.collect(), grade_columns(grades))
            }
        };
        let columns = columns?;
        run(py, |_| {
            let ratings = match like {
                Some(like) => like.0.alike(&columns),
                None => simclust::Ratings::new(&columns, power),
            };
            ratings.map(Self).map_err(|error| match error {
                Error::Cell { row, column, cause } => Failure::at(row, &names[column], cause),
                error => error.into(),
            })
        })
    }

    /// Merges the rows of each object, by their raters' weights.
    fn merged(&self, objects: Vec<usize>, weights: Vec<f64>) -> Result<Self> {
        let mut merged = self.0.clone();
        merged.table = merged.table.mean_of_rows(&objects, &weights)?;
        Ok(Self(merged))
    }

    fn rank<'py>(
        &self,
        py: Python<'py>,
        measuring: Measuring,
        costs: Vec<usize>,
        ideal: &str,
    ) -> Result<Columns<'py>> {
        let ratings = Self(self.0.clone().with_costs(&costs)?);
        let places = ratings.measure(py, &measuring, |it| {
            it.rank(&ratings.0.table, ideal.parse()?)
        })?;
        Ok(columns!(py, places, |place| {
            "name" => place.object,
            "rank" => place.rank,
            "score" => place.score,
            "first" => place.first,
            "ahead_of_next" => place.ahead_of_next,
        }))
    }

    fn matrix<'py>(
        &self,
        py: Python<'py>,
        measuring: Measuring,
    ) -> Result<Bound<'py, PyArray2<f64>>> {
        let matrix = self.measure(py, &measuring, |it| it.matrix(&self.0.table))?;
        Ok(matrix.into_array().into_pyarray(py))
    }

    fn matches<'py>(
        &self,
        py: Python<'py>,
        measuring: Measuring,
        queries: &Self,
        top: usize,
    ) -> Result<Columns<'py>> {
        let matches = self.measure(py, &measuring, |it| {
            it.matches(&self.0.table, &queries.0.table, top)
        })?;
        Ok(columns!(py, matches, |it| {
            "query" => it.query,
            "pattern" => it.pattern,
            "similarity" => it.similarity,
        }))
    }

    /// Each object's cluster, SciPy's linkage matrix, and the linkage that was used.
    fn cluster<'py>(
        &self,
        py: Python<'py>,
        measuring: Measuring,
        cut: Cut,
    ) -> Result<Clusters<'py>> {
        let linkage = cut
            .linkage
            .as_deref()
            .map(str::parse::<Linkage>)
            .transpose()?;
        let plan = Plan::default()
            .clusters(cut.clusters)
            .threshold(cut.threshold);
        let plan = plan.linkage(linkage).gini(cut.gini);
        let found = self.measure(py, &measuring, |it| it.cluster(&self.0.table, plan))?;
        Ok((
            PyArray1::from_slice(py, found.clustering.labels()),
            found.tree.linkage_matrix().into_pyarray(py),
            found.linkage.name(),
        ))
    }
}

type Clusters<'py> = (
    Bound<'py, PyArray1<usize>>,
    Bound<'py, PyArray2<f64>>,
    &'static str,
);

/// From objects × attributes × grades, which are `(t, i, f)` or `(t, f)`.
fn grade_columns(grades: ndarray::ArrayView3<'_, f64>) -> Result<Vec<Column>> {
    let cell = |row: usize, column: usize| {
        let checked = match grades
            .index_axis(ndarray::Axis(0), row)
            .row(column)
            .to_vec()[..]
        {
            [t, i, f] => simclust::Neutrosophic::new(t, i, f),
            [t, f] => simclust::Neutrosophic::new(t, 0.0, f),
            _ => {
                return Err(Failure::new(
                    "the last dimension must hold two or three grades",
                ));
            }
        };
        checked.map_err(|cause| Failure::at(row, &column.to_string(), cause))
    };
    let (rows, columns, _) = grades.dim();
    let column = |at| (0..rows).map(|row| cell(row, at)).collect::<Result<_>>();
    (0..columns)
        .map(|at| column(at).map(Column::Grades))
        .collect()
}
