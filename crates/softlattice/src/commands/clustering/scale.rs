//! The options that say how to read ratings, and the scale of words that they name.

use anyhow::{Context, Result, anyhow};
use simclust::{Error, Terms};

use super::attribute::grades_in_columns;
use crate::commands::assignment::Assignments;
use crate::failure::usage;
use crate::input::{Input, Source};

#[derive(clap::Args)]
#[group(id = "rating_options")]
pub(super) struct RatingOptions {
    /// The words of the rating scale, from the lowest to the highest, such as poor,fair,good
    #[arg(long, value_name = "WORDS", value_delimiter = ',')]
    terms: Vec<String>,

    /// A table with the columns term, t, i and f, which gives each word its grades
    #[arg(long, value_name = "FILE", conflicts_with = "terms")]
    term_values: Option<Source>,

    /// The column that says who gave a row's ratings; the rows of one object are then averaged
    #[arg(long, value_name = "COL")]
    pub(super) rater: Option<String>,

    /// Weights such as Ana=2,Ben=1; a rater left out has weight 1
    #[arg(long, value_name = "NAME=W", requires = "rater")]
    pub(super) rater_weights: Vec<Assignments<f64>>,

    /// Leave out the rows in which a rating is missing
    #[arg(long)]
    pub(super) drop_incomplete: bool,

    /// For grades, the n with tⁿ + iⁿ + fⁿ ≤ 1 in every cell [default: 1 or 2, whichever fits first]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    power: Option<u32>,
}

/// What turns cells into grades.
pub(super) struct Scale {
    pub(super) terms: Option<Terms>,
    /// None leaves the power to the cells.
    pub(super) power: Option<u32>,
}

impl RatingOptions {
    pub(super) fn scale(&self, input: &mut Input) -> Result<Scale> {
        if let Some(source) = &self.term_values {
            return read_scale(source, self.power, input);
        }
        let terms = (!self.terms.is_empty()).then(|| Terms::even(&self.terms));
        Ok(Scale {
            terms: (terms.transpose()).map_err(|error| usage(format_args!("--terms: {error}")))?,
            power: self.power,
        })
    }
}

fn read_scale(source: &Source, power: Option<u32>, input: &mut Input) -> Result<Scale> {
    let mut file = input.settings_table(source)?;
    let column = |name| {
        file.column(name)
            .context("--term-values needs the columns term, t, i and f")
    };
    let (term, truth, falsity) = (column("term")?, column("t")?, column("f")?);
    let indeterminacy = (file.columns().len() > 3)
        .then(|| column("i"))
        .transpose()?;
    let (mut lines, mut terms) = (Vec::new(), Vec::new());
    while let Some(row) = file.next_row()? {
        let grades = grades_in_columns(row, truth, indeterminacy, falsity)?;
        terms.push((row.cell(term).text().to_owned(), grades));
        lines.push(row.line());
    }
    let scale = Terms::new(terms).and_then(|terms| {
        let power = terms.power(power)?;
        Ok(Scale {
            terms: Some(terms),
            power,
        })
    });
    scale.map_err(|error| match (&error, power_fault(&error, POWER_ADVICE)) {
        (_, Some((row, _, why))) => file.error_at(lines[row], term, why),
        (&Error::Term { index, .. }, _) => file.error_at(lines[index], term, error),
        _ => anyhow!("{}: {error}", file.file()),
    })
}

pub(super) const POWER_ADVICE: &str = "--power N sets the power";

/// The row and the column of a cell whose grades do not fit the power, and what to tell the user.
pub(super) fn power_fault(error: &Error, advice: &str) -> Option<(usize, usize, String)> {
    match error {
        Error::PowerNeeded {
            row,
            column,
            grades: [t, i, f],
            least_power,
        } => {
            let why = format!(
                "the grades ({t}, {i}, {f}) need the power {least_power}; if they are right, \
                 give --power {least_power} or more"
            );
            Some((*row, *column, why))
        }
        Error::Cell { row, column, cause } => {
            let why = match cause {
                fuzzy_core::Error::Power {
                    least_power: Some(_),
                    ..
                } => format!("{cause} ({advice})"),
                _ => cause.to_string(),
            };
            Some((*row, *column, why))
        }
        _ => None,
    }
}
