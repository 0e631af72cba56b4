//! Reading a decision table from a file.

use anyhow::{Context, Result, bail};
use roughdec::{
    Attribute, DecisionTable, Error, Grouping, Schema, SchemaAccumulator, TableAccumulator,
    TableBuilder,
};

use crate::commands::cells::with_columns;
use crate::commands::grouping::{GroupingOptions, Lines, merges};
use crate::failure::usage;
use crate::input::{Source, Table};
use crate::output::{Report, Value};
use crate::session::Session;

/// Below this many rows, keeping their measurements costs less than reading the file again.
const ROWS_BETWEEN_CHECKS: u64 = 1 << 16;

#[derive(clap::Args)]
#[group(multiple = true, args = ["decision", "attributes", "cuts", "quantiles", "categories"])]
pub(super) struct TableOptions {
    /// The column that holds the decisions
    #[arg(long, value_name = "COL")]
    decision: Option<String>,

    /// The columns to decide by [default: all but the decision and the id]
    #[arg(long, value_name = "COLS", value_delimiter = ',')]
    attributes: Vec<String>,

    #[command(flatten)]
    grouping: GroupingOptions,
}

/// What to keep of the rows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    /// Each row, with its name.
    Objects,
    /// How often each different row occurs, with its measurements, which a model needs.
    Counts,
    /// How often each class occurs with each decision.
    Classes,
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
    /// Reads the file once. Keeping only the classes of many measurements takes two more passes.
    pub(super) fn load(
        &self,
        source: &Source,
        keep: Keep,
        session: &mut Session<'_>,
    ) -> Result<Loaded> {
        self.load_only(&self.attributes, source, keep, session)
    }

    /// The same, with these columns in place of `--attributes`.
    pub(super) fn load_only(
        &self,
        attributes: &[String],
        source: &Source,
        keep: Keep,
        session: &mut Session<'_>,
    ) -> Result<Loaded> {
        let source = match keep {
            Keep::Classes => source.rereadable()?,
            _ => source.clone(),
        };
        let file = session.input.table(&source)?;
        let columns = self.columns(&file, attributes)?;
        let schema = self.schema(&file, &columns)?;
        let allows_names = !attributes.is_empty();
        match read(file, &columns, &schema, keep, allows_names) {
            Err(error) if matches!(error.downcast_ref(), Some(Error::Measurements { .. })) => {
                let schema = with_cuts(schema, session.input.table(&source)?, &columns)?;
                let file = session.input.table(&source)?;
                read(file, &columns, &schema, Keep::Counts, allows_names)
            }
            loaded => loaded,
        }
    }

    /// The attributes, and then the decision.
    fn columns(&self, file: &Table, attributes: &[String]) -> Result<Vec<usize>> {
        let Some(decision) = &self.decision else {
            return Err(usage(
                "--decision must name the column that holds the decisions",
            ));
        };
        let decision = file.column(decision)?;
        let mut columns = attribute_columns(file, attributes, &[decision])?;
        columns.push(decision);
        Ok(columns)
    }

    fn schema(&self, file: &Table, columns: &[usize]) -> Result<Schema> {
        let name = |&column: &usize| &file.columns()[column];
        let (attributes, decision) = columns.split_at(columns.len() - 1);
        let mut schema = Schema::new(attributes.iter().map(name), name(&decision[0]))?;
        let mut groupings = self.grouping.of_columns(file)?;
        for column in columns {
            if let Some(grouping) = groupings[*column].take() {
                schema = schema.grouping(name(column), grouping)?;
            }
        }
        Ok(schema.case(file.case()))
    }
}

/// Finds the cut points that `schema` leaves open.
fn with_cuts(mut schema: Schema, mut file: Table, columns: &[usize]) -> Result<Schema> {
    let mut survey = SchemaAccumulator::new(&schema);
    file.for_each_batch(|batch| {
        Ok(with_columns(batch, columns, |cells| {
            survey.add_columns(cells.iter())
        })??)
    })?;
    let settled = survey.finish()?;
    for (name, grouping) in settled.names().iter().zip(settled.groupings()) {
        if let Grouping::Cuts(_) = grouping {
            schema = schema.grouping(name, grouping.clone())?;
        }
    }
    Ok(schema)
}

/// The columns that `--attributes` names, or else all that are not ids or `others`.
pub(super) fn attribute_columns(
    file: &Table,
    named: &[String],
    others: &[usize],
) -> Result<Vec<usize>> {
    let mut columns = Vec::new();
    for column in file.columns_named(named)? {
        let name = &file.columns()[column];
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
    Ok(read(file, &columns, schema, Keep::Counts, true)?.table)
}

fn read(
    mut file: Table,
    columns: &[usize],
    schema: &Schema,
    keep: Keep,
    allows_names: bool,
) -> Result<Loaded> {
    let id_column = file.id_column().filter(|id| !columns.contains(id));
    let id = id_column.map(|id| file.columns()[id].clone());
    let (mut names, mut lines) = (Names::default(), Lines::default());
    let mut table = if keep == Keep::Objects {
        let mut builder = TableBuilder::new(schema);
        file.for_each_batch(|batch| {
            for row in batch.rows() {
                lines.push(row);
                if id_column.is_some() {
                    names.text.push_str(&row.name(id_column));
                    names.ends.push(names.text.len());
                }
            }
            let added = with_columns(batch, columns, |cells| builder.add_columns(cells.iter()))?;
            added.map_err(|error| locate(error, &lines, batch.table()))
        })?;
        builder.finish()
    } else {
        let mut counts = TableAccumulator::new(schema);
        let mut checked = 0;
        file.for_each_batch(|batch| {
            batch.rows().for_each(|row| lines.push(row));
            let added = with_columns(batch, columns, |cells| counts.add_columns(cells.iter()))?;
            added.map_err(|error| locate(error, &lines, batch.table()))?;
            if keep == Keep::Classes && lines.row_count() >= checked + ROWS_BETWEEN_CHECKS {
                checked = lines.row_count();
                counts.check_cuts()?;
            }
            Ok(())
        })?;
        counts.finish()
    };
    if table.row_count() == 0 {
        bail!("{} has no rows below its header", file.file());
    }
    if table.missing_outcomes() == table.object_count() {
        let decision = table.decision().name();
        bail!("{}: no row has a value in `{decision}`", file.file());
    }
    if allows_names {
        table.allow_names();
    }
    table
        .check()
        .map_err(|error| locate(error, &lines, &file))?;
    Ok(Loaded { table, names, id })
}

fn locate(error: Error, lines: &Lines, file: &Table) -> anyhow::Error {
    match error {
        Error::Column(refusal) => lines.locate(&refusal, file),
        error => error.into(),
    }
}

impl Loaded {
    /// Reports what was worked out while reading: the id column, cuts, merges and missing values.
    pub(super) fn describe(&self, report: &mut Report<'_>) -> Result<()> {
        self.describe_with(self.table.attributes(), report)
    }

    /// The same for a model, which finds its own cuts in the attributes.
    pub(super) fn describe_for_model(&self, report: &mut Report<'_>) -> Result<()> {
        self.describe_with([].into_iter(), report)
    }

    fn describe_with<'a>(
        &'a self,
        cut: impl Iterator<Item = &'a Attribute>,
        report: &mut Report<'_>,
    ) -> Result<()> {
        if let Some(id) = &self.id {
            report.fact("id", id)?;
        }
        let columns = || self.table.attributes().chain([self.table.decision()]);
        report_cuts(report, cut.chain([self.table.decision()]))?;
        let merged = columns().zip(self.table.merged_spellings());
        let merged: Vec<_> = merged
            .filter_map(|(column, merged)| Some((column.name(), merges(merged)?)))
            .collect();
        if !merged.is_empty() {
            report.fact("merged", Value::record(merged))?;
        }
        if let rows @ 1.. = self.table.missing_outcomes() {
            report.fact("rows_without_outcome", rows)?;
        }
        let missing = (self.table.attributes())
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
