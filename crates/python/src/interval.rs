//! Partial matches: interval concepts, and decisions from them.

use fca::{DecisionRule, Degree, Interval, IntervalSearch, Losses, Recommender};
use pyo3::prelude::*;

use crate::arguments::{Scalar, choice};
use crate::columns::{Columns, Names, columns};
use crate::context::{Context, find};
use crate::failure::Result;
use crate::work::run;

#[derive(FromPyObject)]
pub(crate) struct IntervalOptions {
    alpha: Scalar,
    beta: Scalar,
    min_support: Scalar,
    has: Vec<String>,
    max_intent: Option<usize>,
    limit: Option<usize>,
}

#[pyfunction]
pub(crate) fn interval_concepts<'py>(
    py: Python<'py>,
    context: &Context,
    options: IntervalOptions,
) -> Result<Columns<'py>> {
    let mut search = IntervalSearch::new(Interval::new(
        options.alpha.share()?,
        options.beta.share()?,
    )?)
    .min_support(options.min_support.support()?.objects(&context.0)?)
    .required(find(&context.0, &options.has)?);
    search = options
        .max_intent
        .into_iter()
        .fold(search, IntervalSearch::max_intent);
    search = options
        .limit
        .into_iter()
        .fold(search, IntervalSearch::limit);
    let found = run(py, |progress| {
        let space = search.progress(progress).find(&context.0)?;
        let with_extents = space
            .concepts()
            .map(|it| Ok((space.extents(&it)?, it.intent)));
        with_extents.collect::<Result<Vec<_>>>()
    })?;
    let [objects, attributes] =
        [context.0.objects(), context.0.attributes()].map(|it| Names::new(py, it));
    Ok(columns!(py, found, |(extents, intent)| {
        "intent" => attributes.at(intent),
        "upper" => objects.at(&extents.upper),
        "lower" => objects.at(&extents.lower),
    }))
}

#[derive(FromPyObject)]
pub(crate) struct Query {
    has: Vec<String>,
    losses: [f64; 6],
    decisions: Vec<String>,
    rule: String,
    alpha: Option<Scalar>,
    top: Option<usize>,
}

#[pyfunction]
pub(crate) fn recommend<'py>(
    py: Python<'py>,
    context: &Context,
    query: Query,
) -> Result<Columns<'py>> {
    let losses = Losses::new(query.losses)?;
    let rules = [
        ("bayes", DecisionRule::Bayes),
        ("regional", DecisionRule::Regional),
    ];
    let mut recommender = match query.decisions.is_empty() {
        true => Recommender::for_other_attributes(losses),
        false => Recommender::new(find(&context.0, &query.decisions)?, losses),
    }
    .rule(choice("rule", &query.rule, &rules)?);
    recommender = query.top.into_iter().fold(recommender, Recommender::top);
    if let Some(alpha) = query.alpha {
        recommender = recommender.alpha(alpha.share()?);
    }
    let has = find(&context.0, &query.has)?;
    let answer = run(py, |progress| {
        Ok(recommender.progress(progress).recommend(&context.0, &has)?)
    })?;
    let names = context.0.attributes();
    Ok(columns!(py, answer.decisions, |decision| {
        "attribute" => &names[decision.attribute],
        "action" => decision.action.action(),
        "probability" => decision.evidence.probability().map(Degree::get),
        "support" => decision.evidence.support,
        "suggestion" => decision.suggestion.map(|it| &names[it.attribute]),
    }))
}
