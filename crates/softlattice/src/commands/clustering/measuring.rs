//! The options that choose a measure, which the commands share.

use std::str::FromStr;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use simclust::{Measure, Refusal, Similarity};

use super::objects::{Objects, Reader};
use super::scale::RatingOptions;
use super::{account, weights};
use crate::commands::assignment::Assignments;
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
    #[arg(long, value_name = "NAME=W", value_parser = Weights::parse)]
    weights: Vec<Weights>,
}

#[derive(Clone)]
enum Weights {
    ByName(Assignments<f64>),
    Entropy,
}

impl Weights {
    const NOT_BOTH: &str = "--weights takes either `entropy` or weights by name";

    fn parse(text: &str) -> Result<Self, String> {
        let is_entropy = |text: &str| text.trim().eq_ignore_ascii_case("entropy");
        if is_entropy(text) {
            Ok(Self::Entropy)
        } else if text.split(',').any(is_entropy) {
            Err(Self::NOT_BOTH.to_owned())
        } else {
            text.parse().map(Self::ByName)
        }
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
        if let [Weights::Entropy] = self.weights[..] {
            return Ok(objects.ratings.table.entropy_weights());
        }
        let lists = self.weights.iter().map(|weights| match weights {
            Weights::ByName(list) => Ok(list.clone()),
            Weights::Entropy => Err(usage(Weights::NOT_BOTH)),
        });
        let lists: Vec<_> = lists.collect::<Result<_>>()?;
        let given = Vec::from_iter(Assignments::all(&lists).cloned());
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
