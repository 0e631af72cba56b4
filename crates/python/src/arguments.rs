//! Options as Python gives them.

use std::collections::HashMap;

use fca::MinSupport;
use fuzzy_core::{Cuts, Degree, Losses, Shape, Share, Thresholds};
use pyo3::prelude::*;
use roughdec::{Case, Cell, Grouping, ThreeWay, Value};

use crate::failure::{Failure, Result};

/// The value among `known` that `option` is set to.
pub(crate) fn choice<T: Copy>(option: &str, given: &str, known: &[(&str, T)]) -> Result<T> {
    let found = known
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(given));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names = Vec::from_iter(known.iter().map(|&(name, _)| name)).join(", ");
        Failure::new(format!(
            "{option} is `{given}`, but must be one of: {names}"
        ))
    })
}

pub(crate) fn shape(name: &str) -> Result<Shape> {
    choice(
        "shape",
        name,
        &[("linear", Shape::Linear), ("cosine", Shape::RaisedCosine)],
    )
}

/// A number or a text: a cell, a share such as `0.75` or `"3/4"`, or a support such as `5` or `"10%"`.
#[derive(FromPyObject)]
pub(crate) enum Scalar {
    #[pyo3(annotation = "str")]
    Text(String),
    #[pyo3(annotation = "float")]
    Number(f64),
}

impl Scalar {
    pub(crate) fn share(&self) -> Result<Share> {
        Ok(match self {
            Self::Text(text) => text.parse()?,
            Self::Number(number) => Degree::new(*number)?.into(),
        })
    }

    pub(crate) fn support(&self) -> Result<MinSupport> {
        Ok(match self {
            Self::Text(_) => self.share()?.into(),
            Self::Number(sum) => (*sum).into(),
        })
    }

    pub(crate) fn value(&self) -> Value {
        match self {
            Self::Text(text) => text.value(),
            Self::Number(number) => number.value(),
        }
    }
}

/// How columns become categories.
#[derive(FromPyObject)]
pub(crate) struct Groupings {
    cuts: HashMap<String, Vec<f64>>,
    quantiles: HashMap<String, usize>,
    categories: Vec<String>,
    case: Option<String>,
}

impl Groupings {
    pub(crate) fn of(&self, column: &str) -> Result<Option<Grouping>> {
        let cuts = self
            .cuts
            .get(column)
            .map(|points| Cuts::new(points.clone()));
        let is_codes = self.categories.iter().any(|name| name == column);
        Ok((cuts.transpose()?.map(Grouping::Cuts))
            .or(self.quantiles.get(column).copied().map(Grouping::Quantiles))
            .or(is_codes.then_some(Grouping::Codes)))
    }

    pub(crate) fn case(&self) -> Result<Case> {
        let known = [("ignore", Case::Ignore), ("match", Case::Match)];
        let given = self.case.as_ref().map(|case| choice("case", case, &known));
        Ok(given.transpose()?.unwrap_or_default())
    }
}

/// What to decide, and by what.
#[derive(FromPyObject)]
pub(crate) struct Stakes {
    target: Option<Scalar>,
    losses: Option<[f64; 6]>,
    alpha: Option<Scalar>,
    beta: Option<Scalar>,
    max_error: Option<Scalar>,
}

impl Stakes {
    /// `otherwise` serves if neither losses, thresholds nor a bound are given.
    pub(crate) fn three_way(&self, otherwise: Option<Thresholds>) -> Result<ThreeWay> {
        let three_way = match (
            self.losses,
            &self.alpha,
            &self.beta,
            &self.max_error,
            otherwise,
        ) {
            (Some(losses), None, None, None, _) => ThreeWay::from_losses(Losses::new(losses)?),
            (None, Some(alpha), Some(beta), None, _) => {
                ThreeWay::new(Thresholds::from_shares(alpha.share()?, beta.share()?)?)
            }
            (None, None, None, Some(bound), _) => ThreeWay::within_error(bound.share()?),
            (None, None, None, None, Some(thresholds)) => ThreeWay::new(thresholds),
            _ => {
                return Err(Failure::new(
                    "give one of: losses; alpha with beta; max_error",
                ));
            }
        };
        Ok(match &self.target {
            Some(target) => three_way.target(target.value()),
            None => three_way,
        })
    }
}
