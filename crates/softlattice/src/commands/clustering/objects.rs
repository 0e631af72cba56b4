//! Reads a table of rated objects.

use anyhow::{Context, Result, anyhow, bail};
use rustc_hash::FxHashMap;
use simclust::{Column, Error, Ratings};

use super::attribute::{Attribute, Form};
use super::layout::Layout;
use super::raters::Raters;
use super::scale::{POWER_ADVICE, RatingOptions, Scale, power_fault};
use crate::commands::assignment::Assignments;
use crate::input::{Input, Source, Table, find_name};

/// A first column that counts this many rows or more does not do so by chance.
const LEAST_COUNTED: usize = 10;

/// Named objects, rated on named attributes.
pub(super) struct Objects {
    /// Where the names come from.
    pub(super) id: String,
    pub(super) names: Vec<String>,
    /// One for each of the conversions of `ratings`.
    pub(super) attributes: Vec<Attribute>,
    pub(super) ratings: Ratings,
    /// Who rated, and with what weight.
    pub(super) raters: Raters,
    pub(super) rater_weights: Vec<f64>,
    /// The names of the rows that were left out for a missing rating.
    pub(super) incomplete: Vec<String>,
    /// The column that was left out because it only numbers the rows.
    pub(super) row_numbers: Option<String>,
}

/// Reads the tables of one run.
pub(super) struct Reader<'a> {
    options: &'a RatingOptions,
    pub(super) scale: Scale,
}

impl<'a> Reader<'a> {
    pub(super) fn new(options: &'a RatingOptions, input: &mut Input) -> Result<Self> {
        let scale = options.scale(input)?;
        Ok(Self { options, scale })
    }

    pub(super) fn read(&self, source: &Source, input: &mut Input) -> Result<Objects> {
        let mut file = input.table(source)?;
        let rater = self.options.rater.as_ref().map(|name| file.column(name));
        let layout = Layout::find(&mut file, rater.transpose()?, self.scale.terms.as_ref())?;
        self.read_rows(file, layout, None)
    }

    /// Reads further objects, with the attributes of `patterns` in any order.
    pub(super) fn read_queries(
        &self,
        source: &Source,
        patterns: &Objects,
        input: &mut Input,
    ) -> Result<Objects> {
        let mut file = input.companion_table(source)?;
        let rater = self
            .options
            .rater
            .as_ref()
            .and_then(|name| file.optional_column(name));
        let mut layout = Layout::find(&mut file, rater, self.scale.terms.as_ref())?;
        let differ = || {
            format!(
                "{} does not have the attributes of the patterns",
                file.file()
            )
        };
        let names: Vec<String> = layout.attributes.iter().map(|a| a.name.clone()).collect();
        let mut found: FxHashMap<_, _> = layout
            .attributes
            .drain(..)
            .map(|a| (a.name.to_lowercase(), a))
            .collect();
        for wanted in &patterns.attributes {
            let Some(mut attribute) = found.remove(&wanted.name.to_lowercase()) else {
                find_name("attribute", &wanted.name, &names).with_context(differ)?;
                bail!(differ());
            };
            // A few queries say little about whether numbers are the words of a scale.
            if matches!(wanted.form, Form::Numbers | Form::Words)
                && matches!(attribute.form, Form::Unknown | Form::Words)
            {
                attribute.form = wanted.form;
            }
            layout.attributes.push(attribute);
        }
        found.retain(|_, attribute| Some(&attribute.name) != patterns.row_numbers.as_ref());
        if let Some(extra) = found.values().min_by_key(|attribute| attribute.column) {
            bail!("{}: it also has `{}`", differ(), extra.name);
        }
        self.read_rows(file, layout, Some(patterns))
    }

    fn read_rows(
        &self,
        mut file: Table,
        layout: Layout,
        patterns: Option<&Objects>,
    ) -> Result<Objects> {
        let Layout {
            id,
            rater,
            mut attributes,
        } = layout;
        let (terms, mut raters) = (self.scale.terms.as_ref(), Raters::default());
        if let (Some(id), Some(rater)) = (id, rater) {
            file.unify_case(id);
            file.unify_case(rater);
        }
        let (mut names, mut lines, mut rows, mut incomplete) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        while let Some(row) = file.next_row()? {
            match attributes
                .iter()
                .find_map(|attribute| attribute.missing(row, terms))
            {
                Some(_) if self.options.drop_incomplete => incomplete.push(row.name(id)),
                Some(cell) => {
                    return Err(cell.error("the rating is missing; fill it in, or --drop-incomplete leaves out such rows"));
                }
                None => {
                    (attributes.iter_mut()).try_for_each(|attribute| attribute.read(row, terms))?;
                    if let (Some(id), Some(rater)) = (id, rater) {
                        raters.add(row, id, rater)?;
                    }
                    rows.push(names.len() + incomplete.len());
                    names.push(row.name(id));
                    lines.push(row.line());
                }
            }
        }
        match (names.len(), incomplete.len()) {
            (0, 0) => bail!("{}: there are no objects below the header", file.file()),
            (0, _) => bail!(
                "{}: a rating is missing in every row; --exclude COL leaves out a column",
                file.file()
            ),
            _ => {}
        }
        let is_counter = patterns.is_none()
            && rows.len() >= LEAST_COUNTED
            && matches!(&attributes[..], [first, _, ..] if first.column == 0 && first.counts(&rows));
        let row_numbers = is_counter.then(|| attributes.remove(0).name);

        let columns: Vec<Column> = attributes.iter_mut().map(Attribute::take_ratings).collect();
        let (ratings, advice) = match patterns {
            None => (Ratings::new(&columns, self.scale.power), POWER_ADVICE),
            Some(patterns) => (
                patterns.ratings.alike(&columns),
                "the power is that of the patterns, and --power N sets it for both files",
            ),
        };
        let mut ratings = ratings.map_err(|error| match (power_fault(&error, advice), error) {
            (Some((row, column, why)), _) => file.error_at(
                lines[row],
                attributes[column].column,
                format!("for `{}`, {why}", names[row]),
            ),
            (_, Error::Kind { column }) => file.error_at(
                lines[0],
                attributes[column].column,
                "one of the two files has plain numbers here, and the other has grades",
            ),
            (_, other) => anyhow!("{}: {other}", file.file()),
        })?;

        let mut rater_weights = Vec::new();
        if rater.is_some() {
            // The queries need not have all the raters of the patterns.
            let mut given = Vec::from_iter(Assignments::all(&self.options.rater_weights).cloned());
            let known = Vec::from_iter(&raters.names);
            given
                .retain(|(name, _)| patterns.is_none() || find_name("rater", name, &known).is_ok());
            rater_weights = raters.weights(&given)?;
            (names, ratings.table) = raters.merge(&ratings.table, &rater_weights)?;
        }
        let id = match id.map(|column| file.columns()[column].as_str()) {
            None => "the row number",
            Some("") => "the first column",
            Some(name) => name,
        };
        Ok(Objects {
            id: id.to_owned(),
            names,
            attributes,
            ratings,
            raters,
            rater_weights,
            incomplete,
            row_numbers,
        })
    }
}

impl Objects {
    /// The names of the columns, those that were left out as constant too.
    pub(super) fn attribute_names(&self) -> Vec<&str> {
        self.attributes
            .iter()
            .map(|attribute| &*attribute.name)
            .collect()
    }
}
