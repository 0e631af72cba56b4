//! Reading a decision table from a file.

use std::num::NonZeroUsize;

use anyhow::{Context, Result, bail};
use roughdec::{
    Attribute, Cuts, DecisionTable, Error, Grouping, Schema, SchemaAccumulator, TableAccumulator,
    TableBuilder,
};

use super::cells::{Cells, hand_over};
use crate::Session;
use crate::commands::assignment::assignment;
use crate::failure::usage;
use crate::input::{Source, Table, has_mixed_case};
use crate::output::{Report, Value};

#[derive(clap::Args)]
pub(super) struct TableOptions {
    /// The column that holds the decisions
    #[arg(long, value_name = "COL")]
    decision: Option<String>,

    /// The columns to decide by [default: all but the decision and the id]
    #[arg(long, value_name = "COLS", value_delimiter = ',')]
    attributes: Vec<String>,

    /// Cut a column of numbers at these points [default: its quartiles, if it has over ten values]
    #[arg(long, value_name = "COL=A,B,..", value_parser = assignment::<Cuts>)]
    cuts: Vec<(String, Cuts)>,

    /// Cut a column of numbers into N parts of about equal counts
    #[arg(long, value_name = "COL=N", value_delimiter = ',')]
    #[arg(value_parser = assignment::<NonZeroUsize>)]
    quantiles: Vec<(String, NonZeroUsize)>,

    /// Columns whose numbers are codes, and are never cut
    #[arg(
        long,
        value_name = "COLS",
        value_delimiter = ',',
        visible_alias = "nominal"
    )]
    categories: Vec<String>,
}

/// What to keep of the rows.
#[derive(Clone, Copy)]
pub(super) enum Keep {
    /// Each row, with its name.
    Objects,
    /// Only how often each different row occurs.
    Counts,
}

/// A decision table, as it was found in a file.
pub(super) struct Loaded {
    pub(super) table: DecisionTable,
    pub(super) names: Names,
    id: Option<String>,
}

/// The names of the objects, end to end. Without an id column there are none.
#[derive(Default)]
pub(super) struct Names {
    text: String,
    ends: Vec<usize>,
}

impl Names {
    pub(super) fn of(&self, row: usize) -> Value<'_> {
        let Some(&end) = self.ends.get(row) else {
            return (row + 1).to_string().into();
        };
        self.text[row.checked_sub(1).map_or(0, |before| self.ends[before])..end].into()
    }
}

impl TableOptions {
    /// Reads the file once, and again where a column turns out to need quantiles or one spelling.
    pub(super) fn load(
        &self,
        source: &Source,
        keep: Keep,
        session: &mut Session<'_>,
    ) -> Result<Loaded> {
        let source = source.rereadable()?;
        let file = session.input.table(&source)?;
        let columns = self.columns(&file)?;
        let mut schema = self.schema(&file, &columns)?;
        let mut loaded = match read(file, &columns, &schema, keep) {
            Err(error) if matches!(error.downcast_ref(), Some(Error::Measurements { .. })) => {
                let mut survey = SchemaAccumulator::new(&schema);
                each_row(session.input.table(&source)?, &columns, |cells| {
                    survey.add(cells.iter())
                })?;
                schema = survey.finish()?;
                read(session.input.table(&source)?, &columns, &schema, keep)
            }
            loaded => loaded,
        }?;
        for attribute in loaded.table.attributes() {
            self.refuse_unique(attribute, loaded.table.object_count())
                .with_context(|| source.to_string())?;
        }

        // Unifying the case of every cell would slow down all the files that do not need it.
        let found = loaded.table.attributes().chain([loaded.table.decision()]);
        let mixed = found
            .zip(&columns)
            .filter(|(attribute, _)| has_mixed_case(texts(attribute)));
        let mixed: Vec<usize> = mixed.map(|(_, &column)| column).collect();
        if !mixed.is_empty() {
            let mut file = session.input.table(&source)?;
            mixed.into_iter().for_each(|column| file.unify_case(column));
            loaded = read(file, &columns, &schema, keep)?;
        }
        Ok(loaded)
    }

    /// A column of names or of uncut measurements makes each row a class, and so seems to decide
    /// the table perfectly.
    fn refuse_unique(&self, attribute: &Attribute, objects: u64) -> Result<()> {
        let (name, count) = (attribute.name(), texts(attribute).count());
        if count <= Cuts::MOST_CATEGORIES {
            return Ok(());
        }
        if self.attributes.is_empty() && 10 * count as u64 > 9 * objects {
            bail!(
                "`{name}` has {count} values in {objects} rows, like a column of names; give it to \
                 --id or --exclude, or list it in --attributes"
            );
        }
        let are_codes = self
            .categories
            .iter()
            .any(|listed| listed.eq_ignore_ascii_case(name));
        match texts(attribute)
            .filter(|text| has_unit(text))
            .nth(Cuts::MOST_CATEGORIES)
        {
            Some(example) if !are_codes => bail!(
                "`{name}` holds measurements with units, such as `{example}`; remove the units, \
                 or list the column in --categories"
            ),
            _ => Ok(()),
        }
    }

    /// The attributes, and then the decision.
    fn columns(&self, file: &Table) -> Result<Vec<usize>> {
        let Some(decision) = &self.decision else {
            return Err(usage(
                "--decision must name the column that holds the decisions",
            ));
        };
        let decision = file.column(decision)?;
        let mut columns = attribute_columns(file, &self.attributes, &[decision])?;
        columns.push(decision);
        Ok(columns)
    }

    fn schema(&self, file: &Table, columns: &[usize]) -> Result<Schema> {
        let name = |&column: &usize| &file.columns()[column];
        let (attributes, decision) = columns.split_at(columns.len() - 1);
        let mut schema = Schema::new(attributes.iter().map(name), name(&decision[0]))?;

        let cuts = self
            .cuts
            .iter()
            .map(|(name, cuts)| (name, Grouping::Cuts(cuts.clone())));
        let quantiles = self
            .quantiles
            .iter()
            .map(|(name, parts)| (name, Grouping::Quantiles(parts.get())));
        let categories = self
            .categories
            .iter()
            .map(|name| (name, Grouping::Categories));
        let mut grouped = Vec::new();
        for (typed, grouping) in cuts.chain(quantiles).chain(categories) {
            let column = file.column(typed)?;
            if grouped.contains(&column) {
                return Err(usage(format!(
                    "`{typed}` may be in only one of --cuts, --quantiles and --categories, and only once"
                )));
            }
            grouped.push(column);
            if columns.contains(&column) {
                schema = schema.grouping(name(&column), grouping)?;
            }
        }
        Ok(schema)
    }
}

/// Whether a text is like `12 kg` or `$1,200`.
fn has_unit(text: &str) -> bool {
    let bare = text
        .trim_start_matches(['$', '€', '£'])
        .trim_end_matches(|c: char| !c.is_ascii_digit());
    bare.replace(',', "").parse::<f64>().is_ok()
}

fn texts(attribute: &Attribute) -> impl Iterator<Item = &str> {
    attribute.values().iter().filter_map(|value| match value {
        roughdec::Value::Text(text) => Some(text.as_str()),
        _ => None,
    })
}

/// The columns that `--attributes` names, or else all that are not ids or `others`.
pub(super) fn attribute_columns(
    file: &Table,
    named: &[String],
    others: &[usize],
) -> Result<Vec<usize>> {
    let mut columns = Vec::new();
    for name in named {
        let column = file.column(name)?;
        if others.contains(&column) || columns.contains(&column) || file.id_column() == Some(column)
        {
            bail!(
                "--attributes: the column `{name}` is named twice, or already serves as something else"
            );
        }
        columns.push(column);
    }
    if named.is_empty() {
        columns = file.attribute_columns(others);
    }
    if columns.is_empty() {
        bail!("{}: no column is left to be an attribute", file.file());
    }
    Ok(columns)
}

/// Counts the rows of a file that has the columns of `schema`, in any order.
pub(super) fn count(file: Table, schema: &Schema) -> Result<DecisionTable> {
    let columns = schema.names().iter().map(|name| file.column(name));
    let columns: Vec<usize> = columns
        .collect::<Result<_>>()
        .context("the model needs this column")?;
    Ok(read(file, &columns, schema, Keep::Counts)?.table)
}

fn read(mut file: Table, columns: &[usize], schema: &Schema, keep: Keep) -> Result<Loaded> {
    let id_column = file.id_column().filter(|id| !columns.contains(id));
    let (id, name) = (
        id_column.map(|id| file.columns()[id].clone()),
        file.file().to_owned(),
    );
    let mut names = Names::default();
    let table = match keep {
        Keep::Counts => {
            let mut counts = TableAccumulator::new(schema);
            each_row(file, columns, |cells| counts.add(cells.iter()))?;
            counts.finish()
        }
        Keep::Objects => {
            let mut builder = TableBuilder::new(schema);
            while let Some(row) = file.next_row()? {
                hand_over(row, columns, |cells| builder.add(cells.iter()))?;
                if id_column.is_some() {
                    names.text.push_str(&row.name(id_column));
                    names.ends.push(names.text.len());
                }
            }
            builder.finish()
        }
    };
    if table.row_count() == 0 {
        bail!("{name} has no rows below its header");
    }
    Ok(Loaded { table, names, id })
}

fn each_row(
    mut file: Table,
    columns: &[usize],
    mut take: impl FnMut(Cells<'_>) -> roughdec::Result<()>,
) -> Result<()> {
    while let Some(row) = file.next_row()? {
        hand_over(row, columns, &mut take)?;
    }
    Ok(())
}

impl Loaded {
    /// Reports what was worked out while reading: the id column, the cuts and the missing values.
    pub(super) fn describe(&self, report: &mut Report<'_>) -> Result<()> {
        if let Some(id) = &self.id {
            report.fact("id", id)?;
        }
        let columns = || self.table.attributes().chain([self.table.decision()]);
        report_cuts(report, columns())?;
        let missing = columns()
            .map(Attribute::name)
            .zip(self.table.missing_counts());
        let missing: Vec<_> = missing.filter(|&(_, count)| count > 0).collect();
        if !missing.is_empty() {
            report.fact("missing_values_kept", Value::record(missing))?;
        }
        Ok(())
    }
}

pub(super) fn report_cuts<'a>(
    report: &mut Report<'_>,
    attributes: impl Iterator<Item = &'a Attribute>,
) -> Result<()> {
    let cuts: Vec<_> = attributes
        .filter_map(|attribute| {
            Some((
                attribute.name(),
                Value::list(attribute.cuts()?.points().to_vec()),
            ))
        })
        .collect();
    if !cuts.is_empty() {
        report.fact("cuts", Value::record(cuts))?;
    }
    Ok(())
}
