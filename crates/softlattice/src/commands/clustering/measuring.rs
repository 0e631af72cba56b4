//! The options that choose a measure, which the three commands share.

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use simclust::{Measure, Refusal, Similarity};

use super::ratings::Ratings;
use crate::commands::assignment::assignment;
use crate::input::find_name;
use crate::meter::Meter;
use crate::output::Report;

#[derive(clap::Args)]
pub(super) struct Measuring {
    /// How to compare two objects
    #[arg(long, default_value = "ts1", ignore_case = true, value_parser = measures())]
    measure: Measure,

    /// The n with tⁿ + iⁿ + fⁿ ≤ 1 in every cell [default: 1 or 2, whichever fits first]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) power: Option<u32>,

    /// How ts3 and ts4 work out the refusal, which is what t, i and f leave over
    #[arg(long, default_value = "standard", ignore_case = true)]
    refusal: RefusalName,

    /// Weights such as price=2,comfort=1; an attribute left out has weight 1
    #[arg(long, value_name = "NAME=W", value_delimiter = ',', value_parser = assignment::<f64>)]
    weights: Vec<(String, f64)>,
}

#[derive(Clone, Copy, ValueEnum)]
enum RefusalName {
    /// 1 − (tⁿ + iⁿ + fⁿ), by the definition
    Standard,
    /// 1 − (tⁿ + iⁿ + fⁿ)^(1/n), as in the paper's tables
    Norm,
}

fn measures() -> impl TypedValueParser<Value = Measure> {
    let names: Vec<_> = Measure::ALL.iter().map(|measure| measure.name()).collect();
    PossibleValuesParser::new(names.clone())
        .try_map(move |name| find_name("measure", &name, &names).map(|index| Measure::ALL[index]))
}

impl Measuring {
    pub(super) fn similarity<'a>(
        &self,
        ratings: &Ratings,
        meter: &'a Meter,
        limit: Option<usize>,
    ) -> Result<Similarity<'a>> {
        let refusal = match self.refusal {
            RefusalName::Standard => Refusal::Standard,
            RefusalName::Norm => Refusal::Norm,
        };
        Ok(Similarity::new(self.measure)
            .refusal(refusal)
            .weights(self.weights(&ratings.attributes).context("--weights")?)
            .limit(limit.unwrap_or(Similarity::DEFAULT_LIMIT))
            .progress(meter.progress()))
    }

    fn weights(&self, attributes: &[String]) -> Result<Vec<f64>> {
        let mut weights = vec![None; attributes.len()];
        for (name, weight) in &self.weights {
            if !(0.0..f64::INFINITY).contains(weight) {
                bail!("the weight of `{name}` is {weight}, but must be a finite number, 0 or more");
            }
            if (weights[find_name("attribute", name, attributes)?].replace(*weight)).is_some() {
                bail!("`{name}` has two weights");
            }
        }
        Ok(weights.iter().map(|weight| weight.unwrap_or(1.0)).collect())
    }

    /// Says how the objects were named and measured.
    pub(super) fn describe(&self, ratings: &Ratings, report: &mut Report<'_>) -> Result<()> {
        report.fact("id", &ratings.id)?;
        report.fact("measure", self.measure.name())?;
        if matches!(self.measure, Measure::Ts3 | Measure::Ts4) {
            report.fact("refusal", name_of(self.refusal))?;
        }
        report.fact("power", ratings.table.power())
    }
}

/// A choice, as it is typed.
pub(super) fn name_of(choice: impl ValueEnum) -> Option<String> {
    Some(choice.to_possible_value()?.get_name().to_owned())
}
