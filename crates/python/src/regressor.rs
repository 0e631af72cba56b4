//! The F-transform as a model of y on several variables.

use ftrans::{Points, Regression};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::arguments::shape;
use crate::failure::Result;
use crate::work::run;

#[pyclass(frozen, module = "softlattice._core")]
pub(crate) struct Regressor(ftrans::Regressor);

#[derive(FromPyObject)]
struct Options {
    nodes: Option<usize>,
    degree: usize,
    shape: String,
    period: Option<f64>,
}

#[pymethods]
impl Regressor {
    #[new]
    fn new(stored: &str) -> Result<Self> {
        Ok(Self(serde_json::from_str(stored)?))
    }

    fn __getnewargs__(&self) -> Result<(String,)> {
        Ok((serde_json::to_string(&self.0)?,))
    }

    #[staticmethod]
    fn fit(
        py: Python<'_>,
        x: PyReadonlyArray2<'_, f64>,
        y: PyReadonlyArray1<'_, f64>,
        options: Options,
    ) -> Result<Self> {
        let regression = Regression::new()
            .degree(options.degree)
            .shape(shape(&options.shape)?);
        let regression = options
            .nodes
            .into_iter()
            .fold(regression, Regression::nodes);
        let regression = options
            .period
            .into_iter()
            .fold(regression, Regression::period);
        let (x, y) = (x.as_array(), y.as_array());
        run(py, |progress| {
            Ok(Self(regression.fit(
                Points::new(x.view(), y.view())?.progress(progress),
            )?))
        })
    }

    fn predict<'py>(
        &self,
        py: Python<'py>,
        x: PyReadonlyArray2<'_, f64>,
    ) -> Result<Bound<'py, PyArray1<f64>>> {
        let x = x.as_array();
        Ok(run(py, |_| Ok(self.0.predict(x)?))?.into_pyarray(py))
    }

    fn node_counts(&self) -> Vec<usize> {
        self.0.node_counts()
    }

    fn held_out_error(&self) -> Option<f64> {
        self.0.held_out_error()
    }
}
