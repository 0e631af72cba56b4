//! Deciding from words, without known outcomes.

use std::collections::HashMap;

use pyo3::prelude::*;
use roughdec::{Criterion, Degree, Scale, Triage};

use crate::arguments::Stakes;
use crate::columns::{Columns, Frame, Given, columns};
use crate::failure::{Failure, Result};
use crate::work::run;

/// With a `membership`, the score is the paper's, and otherwise the weighted mean.
#[pyfunction]
pub(crate) fn triage<'py>(
    py: Python<'py>,
    columns: Vec<Given<'_>>,
    terms: Vec<String>,
    stakes: Stakes,
    weights: HashMap<String, f64>,
    membership: Option<f64>,
) -> Result<Columns<'py>> {
    let (frame, thresholds) = (Frame::new(&columns)?, stakes.three_way(None)?.thresholds());
    let criterion = match membership {
        Some(membership) => Criterion::inclusion(Degree::new(membership)?, thresholds),
        None => Criterion::mean(thresholds),
    };
    let mut triage = Triage::new(Scale::new(terms)?, &frame.names, criterion)?;
    for (attribute, weight) in weights {
        triage = triage.weight(&attribute, weight)?;
    }
    let assess = |row| {
        let assessed = triage.assess(&Vec::from_iter(frame.row(row)));
        assessed.map_err(|cause| Failure::new(format!("row {row}: {cause}")))
    };
    let assessments = run(py, |_| {
        (0..frame.row_count).map(assess).collect::<Result<Vec<_>>>()
    })?;
    Ok(columns!(py, assessments, |it| {
        "score" => it.score.get(),
        "region" => it.region.name(),
    }))
}
