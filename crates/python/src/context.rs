//! Crisp contexts.

use fca::{ColumnBuilder, Scaling};
use numpy::{IntoPyArray, PyArray2, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::arguments::Groupings;
use crate::columns::{Cell, Frame, Given};
use crate::failure::{Failure, Result};
use crate::work::run;

#[pyclass(frozen, module = "softlattice._core")]
pub(crate) struct Context(pub(crate) fca::Context);

/// Whether a text may stand in a table of crosses.
#[pyfunction]
pub(crate) fn is_cross(text: &str) -> bool {
    fca::Context::parse_cell(text).is_ok()
}

#[pymethods]
impl Context {
    #[new]
    fn new(stored: &str) -> Result<Self> {
        Ok(Self(serde_json::from_str(stored)?))
    }

    fn __getnewargs__(&self) -> Result<(String,)> {
        Ok((serde_json::to_string(&self.0)?,))
    }

    #[staticmethod]
    fn from_array(py: Python<'_>, crosses: PyReadonlyArray2<'_, bool>) -> Result<Self> {
        let crosses = crosses.as_array();
        run(py, |_| Ok(Self(fca::Context::from_array(crosses)?)))
    }

    /// From compressed rows, in which row i has the attributes `indices[starts[i]..starts[i + 1]]`.
    #[staticmethod]
    fn from_sparse(
        py: Python<'_>,
        attribute_count: usize,
        starts: PyReadonlyArray1<'_, usize>,
        indices: PyReadonlyArray1<'_, usize>,
    ) -> Result<Self> {
        let (starts, indices) = (starts.as_slice()?, indices.as_slice()?);
        run(py, |_| {
            let rows = starts.windows(2).map(|ends| indices.get(ends[0]..ends[1]));
            let rows = rows.collect::<Option<Vec<_>>>();
            let rows = rows.ok_or_else(|| Failure::new("the sparse matrix is damaged"))?;
            let rows = rows.into_iter().map(|row| row.iter().copied());
            Ok(Self(fca::Context::from_rows(attribute_count, rows)?))
        })
    }

    #[staticmethod]
    fn from_cells(py: Python<'_>, columns: Vec<Given<'_>>) -> Result<Self> {
        let frame = Frame::new(&columns)?;
        run(py, |_| {
            let crosses = frame.read_all(|cell| match cell {
                Cell::Number(1.0) => Ok(true),
                Cell::Number(0.0) => Ok(false),
                _ => fca::Context::parse_cell(&cell.text()),
            })?;
            Ok(Self(fca::Context::from_array(crosses.view())?))
        })
    }

    #[staticmethod]
    fn from_pairs(py: Python<'_>, columns: [Given<'_>; 2]) -> Result<Self> {
        let frame = Frame::new(&columns)?;
        run(py, |_| {
            let names = frame.read_all(Cell::name)?;
            let pairs = (0..frame.row_count).map(|row| (&names[[row, 0]], &names[[row, 1]]));
            Ok(Self(fca::Context::from_pairs(pairs)?))
        })
    }

    #[staticmethod]
    fn from_baskets(py: Python<'_>, baskets: Vec<Vec<String>>) -> Result<Self> {
        run(py, |_| Ok(Self(fca::Context::from_baskets(&baskets)?)))
    }

    #[staticmethod]
    fn from_cxt(py: Python<'_>, text: &str) -> Result<Self> {
        run(py, |_| Ok(Self(fca::Context::from_cxt(text)?)))
    }

    #[staticmethod]
    fn from_fimi(py: Python<'_>, text: &str) -> Result<Self> {
        run(py, |_| Ok(Self(fca::Context::from_fimi(text)?)))
    }

    #[staticmethod]
    fn scale(
        py: Python<'_>,
        columns: Vec<Given<'_>>,
        groupings: Groupings,
        ordinal: Vec<String>,
        interordinal: Vec<String>,
        ranks: std::collections::HashMap<String, Vec<String>>,
    ) -> Result<Self> {
        let frame = Frame::new(&columns)?;
        let scaled = |(at, &name): (usize, &&str)| -> Result<fca::Column> {
            let grouping = groupings.of(name)?.unwrap_or_default();
            let mut column = ColumnBuilder::new(name, grouping, groupings.case()?);
            (0..frame.row_count).try_for_each(|row| column.add(&frame.cell(row, at)))?;
            let is_in = |names: &[String]| names.iter().any(|listed| listed == name);
            let scaling = (is_in(&interordinal).then_some(Scaling::Interordinal))
                .or(is_in(&ordinal).then_some(Scaling::Ordinal));
            Ok(match ranks.get(name) {
                Some(ranks) => (column.finish(Scaling::Nominal)?.with_ranks(ranks)?)
                    .scaling(scaling.unwrap_or(Scaling::Ordinal)),
                None => column.finish(scaling.unwrap_or_default())?,
            })
        };
        run(py, |_| {
            let columns = frame.names.iter().enumerate().map(scaled);
            let columns = columns.collect::<Result<Vec<_>>>()?;
            Ok(Self(fca::Context::from_columns(&columns)?))
        })
    }

    fn named(&self, objects: Option<Vec<String>>, attributes: Option<Vec<String>>) -> Result<Self> {
        let context = (objects.into_iter()).try_fold(self.0.clone(), fca::Context::with_objects)?;
        Ok(Self(
            attributes
                .into_iter()
                .try_fold(context, fca::Context::with_attributes)?,
        ))
    }

    fn to_array<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<bool>> {
        self.0.to_array().into_pyarray(py)
    }

    fn to_cxt(&self) -> Result<String> {
        Ok(self.0.to_cxt()?)
    }
}

/// The attributes that some names stand for.
pub(crate) fn find(context: &fca::Context, names: &[String]) -> Result<Vec<usize>> {
    let each = names.iter().map(|name| context.attributes_named(name));
    Ok(each.collect::<fca::Result<Vec<_>>>()?.concat())
}
