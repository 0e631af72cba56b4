//! Deciding new rows.

use ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::prelude::*;
use roughdec::{Batch, Method, Prediction, Region, Share, Thresholds};

use crate::arguments::{Scalar, Stakes, choice};
use crate::columns::{Columns, Frame, Given};
use crate::failure::{Failure, Result};
use crate::tables::{Table, list_rules};
use crate::work::run;

#[pyclass(frozen, module = "softlattice._core")]
pub(crate) struct Classifier(roughdec::Classifier);

impl Classifier {
    /// Hands each row's prediction to `take`.
    fn predict<'c>(
        py: Python<'_>,
        mut batch: Batch<'c>,
        columns: &[Given<'_>],
        mut take: impl FnMut(Prediction<'c>) + Send,
    ) -> Result<()> {
        let frame = Frame::new(columns)?;
        run(py, |progress| {
            let mut cells = Vec::new();
            for row in 0..frame.row_count {
                cells.clear();
                cells.extend(frame.row(row));
                batch
                    .add(&cells)
                    .map_err(|cause| Failure::new(format!("row {row}: {cause}")))?;
                if batch.is_full() || row + 1 == frame.row_count {
                    progress.report("rows", row as u64, Some(frame.row_count as u64))?;
                    batch.decide().into_iter().for_each(&mut take);
                }
            }
            Ok(())
        })
    }
}

#[pymethods]
impl Classifier {
    #[new]
    fn new(stored: &str) -> Result<Self> {
        Ok(Self(serde_json::from_str(stored)?))
    }

    fn __getnewargs__(&self) -> Result<(String,)> {
        Ok((serde_json::to_string(&self.0)?,))
    }

    /// Without stakes the model gives probabilities, and its regions mean nothing.
    #[staticmethod]
    fn fit(py: Python<'_>, table: &Table, method: &str, stakes: Stakes) -> Result<Self> {
        let methods = [
            ("ensemble", Method::Ensemble),
            ("rules", Method::Rules),
            ("scores", Method::Scores),
        ];
        let three_way = stakes.three_way(Some(Thresholds::two_way(Share::new(1, 2)?)))?;
        let three_way = three_way.method(choice("method", method, &methods)?);
        run(py, |progress| {
            Ok(Self(three_way.fit_with_progress(&table.0, progress)?))
        })
    }

    /// The probability of each of `outcomes`, for each row.
    fn probabilities<'py>(
        &self,
        py: Python<'py>,
        columns: Vec<Given<'_>>,
        outcomes: Vec<Scalar>,
    ) -> Result<Bound<'py, PyArray2<f64>>> {
        let known = self.0.decision().values();
        let order = outcomes
            .iter()
            .map(|outcome| outcome.value().find_among(known));
        let order = order
            .collect::<Option<Vec<_>>>()
            .filter(|order| order.len() == known.len());
        let order = order
            .ok_or_else(|| Failure::new("some classes differ only in how they are written"))?;
        let mut all = Vec::new();
        Self::predict(py, Batch::new(&self.0), &columns, |prediction| {
            let ordered = order
                .iter()
                .filter_map(|&at| prediction.probabilities.get(at));
            all.extend(ordered.map(|probability| probability.get()));
        })?;
        let rows = Frame::new(&columns)?.row_count;
        Ok(Array2::from_shape_vec((rows, order.len()), all)?.into_pyarray(py))
    }

    /// Each row's region: 0 for positive, 1 for boundary and 2 for negative.
    fn regions<'py>(
        &self,
        py: Python<'py>,
        columns: Vec<Given<'_>>,
        stakes: Option<Stakes>,
    ) -> Result<Bound<'py, PyArray1<usize>>> {
        let (mut model, mut regions) = (self.0.clone(), Vec::new());
        if let Some(stakes) = stakes {
            model = model.with_three_way(&stakes.three_way(None)?)?;
        }
        Self::predict(py, Batch::new(&model), &columns, |prediction| {
            regions.extend(
                Region::ALL
                    .iter()
                    .position(|&it| it == prediction.verdict.region),
            );
        })?;
        Ok(regions.into_pyarray(py))
    }

    fn explain(&self, py: Python<'_>, columns: Vec<Given<'_>>) -> Result<Vec<Vec<(&str, f64)>>> {
        let mut rows = Vec::new();
        Self::predict(
            py,
            Batch::new(&self.0).explained()?,
            &columns,
            |prediction| {
                rows.push(
                    prediction
                        .influences
                        .iter()
                        .map(|it| (it.attribute, it.change))
                        .collect(),
                );
            },
        )?;
        Ok(rows)
    }

    fn importance(&self) -> Vec<(&str, f64)> {
        self.0.importance()
    }

    fn thresholds(&self) -> (f64, f64) {
        let thresholds = self.0.three_way().thresholds();
        (thresholds.alpha().get(), thresholds.beta().get())
    }

    fn rules<'py>(&self, py: Python<'py>) -> Result<Option<Columns<'py>>> {
        self.0
            .rules()
            .map(|rules| list_rules(py, &rules))
            .transpose()
    }
}
