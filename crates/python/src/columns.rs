//! The columns of a frame, on their way in and out.

use std::borrow::Cow;
use std::ops::Range;

use ndarray::{Array2, ArrayView1};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use roughdec::Value;

use crate::arguments::Scalar;
use crate::failure::{Failure, Result};

/// A named column as the package hands it over.
pub(crate) type Given<'py> = (String, GivenCells<'py>);

#[derive(FromPyObject)]
pub(crate) enum GivenCells<'py> {
    /// NaN is missing.
    Numbers(PyReadonlyArray1<'py, f64>),
    /// Indices into the different values. Any other index is missing.
    Coded(PyReadonlyArray1<'py, i64>, Vec<Scalar>),
}

enum Cells<'a> {
    Numbers(ArrayView1<'a, f64>),
    Coded(ArrayView1<'a, i64>, &'a [Scalar]),
}

/// Columns of one length, which any thread may read.
pub(crate) struct Frame<'a> {
    pub(crate) names: Vec<&'a str>,
    pub(crate) row_count: usize,
    columns: Vec<Cells<'a>>,
}

impl<'a> Frame<'a> {
    pub(crate) fn new(given: &'a [Given<'_>]) -> Result<Self> {
        let (mut names, mut columns, mut row_count) = (Vec::new(), Vec::new(), None);
        for (name, cells) in given {
            let cells = match cells {
                GivenCells::Numbers(numbers) => Cells::Numbers(numbers.as_array()),
                GivenCells::Coded(codes, values) => Cells::Coded(codes.as_array(), values),
            };
            let found = match &cells {
                Cells::Numbers(numbers) => numbers.len(),
                Cells::Coded(codes, _) => codes.len(),
            };
            let expected = *row_count.get_or_insert(found);
            if found != expected {
                return Err(Failure::new(format!(
                    "`{name}` has {found} rows, not {expected}"
                )));
            }
            names.push(name.as_str());
            columns.push(cells);
        }
        let row_count = row_count.unwrap_or(0);
        Ok(Self {
            names,
            row_count,
            columns,
        })
    }

    #[inline]
    pub(crate) fn cell(&self, row: usize, column: usize) -> Cell<'a> {
        match self.columns[column] {
            Cells::Numbers(numbers) if numbers[row].is_nan() => Cell::Missing,
            Cells::Numbers(numbers) => Cell::Number(numbers[row]),
            Cells::Coded(codes, values) => match values.get(codes[row] as usize) {
                Some(Scalar::Text(text)) => Cell::Text(text),
                Some(&Scalar::Number(number)) => Cell::Number(number),
                None => Cell::Missing,
            },
        }
    }

    pub(crate) fn row(&self, row: usize) -> impl Iterator<Item = Cell<'a>> {
        (0..self.columns.len()).map(move |column| self.cell(row, column))
    }

    pub(crate) fn columns(
        &self,
        rows: Range<usize>,
    ) -> impl Iterator<Item: Iterator<Item = Cell<'a>>> {
        (0..self.columns.len())
            .map(move |column| rows.clone().map(move |row| self.cell(row, column)))
    }

    /// One cell as `read` takes it, with its place in any error.
    pub(crate) fn read<T, E: std::fmt::Display>(
        &self,
        [row, column]: [usize; 2],
        read: impl FnOnce(Cell<'a>) -> std::result::Result<T, E>,
    ) -> Result<T> {
        read(self.cell(row, column)).map_err(|cause| Failure::at(row, self.names[column], cause))
    }

    /// Every cell as `read` takes it.
    pub(crate) fn read_all<T, E: std::fmt::Display>(
        &self,
        read: impl Fn(Cell<'a>) -> std::result::Result<T, E>,
    ) -> Result<Array2<T>> {
        let shape = (self.row_count, self.names.len());
        let places = ndarray::indices(shape).into_iter();
        let cells = places.map(|(row, column)| self.read([row, column], &read));
        Ok(Array2::from_shape_vec(
            shape,
            cells.collect::<Result<_>>()?,
        )?)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Cell<'a> {
    Number(f64),
    Text(&'a str),
    Missing,
}

impl<'a> Cell<'a> {
    pub(crate) fn expected(self, what: &str) -> String {
        match self {
            Self::Missing => format!("expected {what}, found a missing value"),
            _ => format!("expected {what}, found `{}`", self.text()),
        }
    }

    pub(crate) fn number(self) -> std::result::Result<f64, String> {
        match self {
            Self::Number(number) => Ok(number),
            _ => Err(self.expected("a number")),
        }
    }

    pub(crate) fn name(self) -> std::result::Result<Cow<'a, str>, String> {
        match self {
            Self::Missing => Err(self.expected("a name")),
            _ => Ok(self.text()),
        }
    }

    pub(crate) fn text(self) -> Cow<'a, str> {
        match self {
            Self::Number(number) => number.to_string().into(),
            Self::Text(text) => text.into(),
            Self::Missing => "".into(),
        }
    }
}

impl roughdec::Cell for Cell<'_> {
    #[inline]
    fn value(&self) -> Value {
        match self {
            Self::Number(number) => number.value(),
            Self::Text(text) => text.value(),
            Self::Missing => Value::Missing,
        }
    }

    #[inline]
    fn spelling(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

/// The columns of a result, by name.
pub(crate) type Columns<'py> = Bound<'py, PyDict>;

/// `columns!(py, items, |item| { "name" => value, … })` has a row for each item.
macro_rules! columns {
    ($py:expr, $items:expr, |$item:pat_param| { $($name:literal => $value:expr),* $(,)? }) => {{
        let (columns, items) = (pyo3::types::PyDict::new($py), &$items);
        $(
            #[allow(unused_variables, reason = "each column uses its own part of the item")]
            let cells = Vec::from_iter(items.iter().map(|$item| $value));
            columns.set_item($name, cells)?;
        )*
        columns
    }};
}
pub(crate) use columns;

/// Names as Python strings, each made once however many lists hold it.
pub(crate) struct Names<'py>(Python<'py>, Vec<Bound<'py, PyString>>);

impl<'py> Names<'py> {
    pub(crate) fn new(py: Python<'py>, names: &[String]) -> Self {
        Self(
            py,
            names.iter().map(|name| PyString::new(py, name)).collect(),
        )
    }

    pub(crate) fn at(&self, indices: &[usize]) -> Vec<&Bound<'py, PyString>> {
        indices.iter().map(|&index| &self.1[index]).collect()
    }

    pub(crate) fn list(&self, indices: &[usize]) -> PyResult<Bound<'py, PyAny>> {
        Ok(PyList::new(self.0, self.at(indices))?.into_any())
    }

    /// A dictionary with a value for each name.
    pub(crate) fn with(
        &self,
        values: impl IntoIterator<Item: IntoPyObject<'py>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let dictionary = PyDict::new(self.0);
        for (name, value) in self.1.iter().zip(values) {
            dictionary.set_item(name, value)?;
        }
        Ok(dictionary.into_any())
    }
}
