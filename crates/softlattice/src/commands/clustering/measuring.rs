//! The options that choose a measure, which the commands share.

use std::str::FromStr;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use simclust::{Measure, Refusal, Similarity};

use super::objects::{Objects, Reader};
use super::scale::RatingOptions;
use super::{account, weights};
use crate::commands::assignment::assignment;
use crate::failure::usage;
use crate::meter::Meter;
use crate::output::{Report, Value};

#[derive(clap::Args)]
pub(super) struct Measuring {
    #[command(flatten)]
    pub(super) ratings: RatingOptions,

    /// How to compare two objects
    #[arg(long, default_value = "ts1", ignore_case = true, value_parser = choice(Measure::ALL, Measure::name))]
    measure: Measure,

    /// How ts3 and ts4 work out the refusal, which is what t, i and f leave over
    ///
    /// standard is 1 − (tⁿ + iⁿ + fⁿ), by the definition. norm is 1 − (tⁿ + iⁿ + fⁿ)^(1/n), as in
    /// the paper's tables.
    #[arg(long, default_value = "standard", ignore_case = true)]
    #[arg(value_parser = choice(Refusal::ALL, Refusal::name))]
    refusal: Refusal,

    /// Weights such as price=2,comfort=1, where a column left out has 1; or `entropy`, which
    /// favours the columns in which the objects differ most
    #[arg(long, value_name = "NAME=W", value_delimiter = ',', value_parser = weight)]
    weights: Vec<Weight>,
}

#[derive(Clone)]
enum Weight {
    Given((String, f64)),
    Entropy,
}

fn weight(text: &str) -> Result<Weight, String> {
    match text.trim().eq_ignore_ascii_case("entropy") {
        true => Ok(Weight::Entropy),
        false => assignment(text).map(Weight::Given),
    }
}

/// Reads one of the library's choices by its name.
pub(super) fn choice<T>(all: &[T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = simclust::Error> + Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(|name| name.parse())
}

impl Measuring {
    pub(super) fn similarity<'a>(
        &self,
        objects: &Objects,
        meter: &'a Meter,
        limit: Option<usize>,
    ) -> Result<Similarity<'a>> {
        Ok(Similarity::new(self.measure)
            .refusal(self.refusal)
            .weights(self.weights(objects)?)
            .limit(limit.unwrap_or(Similarity::DEFAULT_LIMIT))
            .progress(meter.progress()))
    }

    /// The weight of each attribute of the table.
    fn weights(&self, objects: &Objects) -> Result<Vec<f64>> {
        if let [Weight::Entropy] = self.weights[..] {
            return Ok(objects.ratings.table.entropy_weights());
        }
        let given = self.weights.iter().map(|weight| match weight {
            Weight::Given(given) => Ok(given.clone()),
            Weight::Entropy => Err(usage("--weights takes either `entropy` or weights by name")),
        });
        let given: Vec<_> = given.collect::<Result<_>>()?;
        let weights = weights::by_name("attribute", &given, &objects.attribute_names())
            .context("--weights")?;
        objects.ratings.weights(&weights).context("--weights")
    }

    /// Says how the objects were read and measured.
    pub(super) fn describe(
        &self,
        reader: &Reader<'_>,
        objects: &Objects,
        report: &mut Report<'_>,
    ) -> Result<()> {
        account::write(objects, reader.scale.terms.as_ref(), report)?;
        if !self.weights.is_empty() {
            let names = objects
                .ratings
                .kept()
                .into_iter()
                .map(|column| &objects.attributes[column].name);
            report.fact("weights", Value::record(names.zip(self.weights(objects)?)))?;
        }
        report.fact("measure", self.measure.name())?;
        if matches!(self.measure, Measure::Ts3 | Measure::Ts4) {
            report.fact("refusal", self.refusal.name())?;
        }
        report.fact("power", objects.ratings.table.power())
    }
}
