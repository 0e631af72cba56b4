//! What follows from what in a crisp context, and its factors.

use fca::{Basis, FactorSearch, RuleOrder, RuleSearch};
use pyo3::prelude::*;

use crate::arguments::{Scalar, choice};
use crate::columns::{Columns, Names, columns};
use crate::context::{Context, find};
use crate::failure::Result;
use crate::work::run;

#[derive(FromPyObject)]
pub(crate) struct RuleOptions {
    min_support: Option<Scalar>,
    min_confidence: Option<Scalar>,
    conclusion: Vec<String>,
    max_premise: Option<usize>,
    sort: String,
    top: Option<usize>,
    limit: Option<usize>,
}

#[pyfunction]
pub(crate) fn rules<'py>(
    py: Python<'py>,
    context: &Context,
    options: RuleOptions,
) -> Result<Columns<'py>> {
    let orders = [
        ("lift", RuleOrder::Lift),
        ("confidence", RuleOrder::Confidence),
        ("support", RuleOrder::Support),
    ];
    let mut search = RuleSearch::new().order(choice("sort", &options.sort, &orders)?);
    if let Some(support) = options.min_support {
        search = search.min_support(support.support()?.objects(&context.0)?);
    }
    if let Some(confidence) = options.min_confidence {
        search = search.min_confidence(confidence.share()?);
    }
    if !options.conclusion.is_empty() {
        search = search.conclusions(find(&context.0, &options.conclusion)?);
    }
    search = options
        .max_premise
        .into_iter()
        .fold(search, RuleSearch::max_premise);
    search = options.top.into_iter().fold(search, RuleSearch::top);
    search = options.limit.into_iter().fold(search, RuleSearch::limit);
    let rules = run(py, |progress| {
        Ok(search.progress(progress).find(&context.0)?)
    })?;
    let names = Names::new(py, context.0.attributes());
    Ok(columns!(py, rules, |rule| {
        "premise" => names.at(&rule.premise),
        "conclusion" => names.at(&rule.conclusion),
        "support" => rule.support,
        "confidence" => rule.confidence,
        "lift" => rule.lift,
        "significant" => rule.significant,
    }))
}

#[derive(FromPyObject)]
pub(crate) struct BasisOptions {
    min_support: Scalar,
    limit: Option<usize>,
}

#[pyfunction]
pub(crate) fn implications<'py>(
    py: Python<'py>,
    context: &Context,
    options: BasisOptions,
) -> Result<Columns<'py>> {
    let basis = Basis::new().min_support(options.min_support.support()?.objects(&context.0)?);
    let basis = options.limit.into_iter().fold(basis, Basis::limit);
    let found = run(py, |progress| {
        Ok(basis.progress(progress).canonical(&context.0)?)
    })?;
    let names = Names::new(py, context.0.attributes());
    Ok(columns!(py, found, |implication| {
        "premise" => names.at(&implication.premise),
        "conclusion" => names.at(&implication.conclusion),
        "support" => implication.support,
    }))
}

#[derive(FromPyObject)]
pub(crate) struct FactorOptions {
    coverage: Scalar,
    limit: Option<usize>,
}

#[pyfunction]
pub(crate) fn factors<'py>(
    py: Python<'py>,
    context: &Context,
    options: FactorOptions,
) -> Result<Columns<'py>> {
    let search = FactorSearch::new().coverage(options.coverage.share()?);
    let search = options.limit.into_iter().fold(search, FactorSearch::limit);
    let found = run(py, |progress| {
        Ok(search.progress(progress).find(&context.0)?)
    })?;
    let [objects, attributes] =
        [context.0.objects(), context.0.attributes()].map(|it| Names::new(py, it));
    Ok(columns!(py, found.factors, |factor| {
        "intent" => attributes.at(&factor.intent()),
        "extent" => objects.at(&factor.extent()),
        "covered" => factor.covered,
        "lower_bound" => found.lower_bound,
    }))
}
