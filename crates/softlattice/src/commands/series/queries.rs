//! Further rows, at which the fitted transforms are asked something: `--at` and `--label`.

use std::ops::Range;

use anyhow::{Result, anyhow, bail};
use ftrans::{Stopped, Unit};

use super::chunk::{NO_EXTENT, widened};
use super::data::Uncovered;
use super::fitted::Fitted;
use super::variable::Variable;
use crate::input::{Row, Table};
use crate::output::{Push, Report, Section, Value};

/// How many lines a thread writes at once, and how many such parts are held in memory.
const LINES_A_PART: usize = 256;
const PARTS_AT_ONCE: usize = 64;

pub(super) struct Queries {
    table: Table,
    columns: QueryColumns,
}

struct QueryColumns {
    id: Option<usize>,
    variables: Vec<Variable>,
    /// For each column of values of the series, the same column here.
    y: Vec<Option<usize>>,
    group: Option<usize>,
}

/// What one row asks of one series.
pub(super) struct Query<'a> {
    /// The index of the fit, and the context. `None` if a cell is missing, or the series is empty.
    pub(super) at: Option<(usize, &'a [f64])>,
    pub(super) y: Option<f64>,
}

impl Queries {
    /// The table needs the context columns of the series. With `needs_y` it also needs the values
    /// and the groups. Otherwise a table without groups asks about each of them.
    pub(super) fn new(table: Table, fitted: &Fitted, needs_y: bool) -> Result<Self> {
        let (columns, names) = (&fitted.data.columns, fitted.data.table.columns());
        let find = |&column: &usize| match needs_y {
            true => table.column(&names[column]).map(Some),
            false => Ok(table.optional_column(&names[column])),
        };
        let variables = columns.variables.iter().map(|it| it.in_table(&table));
        let variables: Vec<Variable> = variables.collect::<Result<_>>()?;
        // An unnamed column of dates is the context, and names nothing.
        let is_context = |id| table.is_unnamed(id) && variables.iter().any(|it| it.column == id);
        let columns = QueryColumns {
            id: table.id_column().filter(|&id| !is_context(id)),
            y: columns.y.iter().map(find).collect::<Result<_>>()?,
            group: columns.group.as_ref().map_or(Ok(None), find)?,
            variables,
        };
        Ok(Self { table, columns })
    }

    pub(super) fn has_y(&self) -> bool {
        self.columns.y.iter().any(Option::is_some)
    }

    /// Streams a section with a line for each row and series: which they are, and then the
    /// `columns` that `answer` adds. Those that it leaves out stay empty.
    pub(super) fn report(
        mut self,
        report: &mut Report<'_>,
        fitted: &Fitted,
        (key, columns): (&'static str, &[&str]),
        answer: impl Fn(Query<'_>, &mut Vec<Value<'_>>) -> ftrans::Result<()> + Sync,
    ) -> Result<()> {
        let columns = [&fitted.row_columns()[..], columns].concat();
        let mut lines = report.rows(Section::new(key, columns.iter().copied()))?;
        let (own, mut uncovered) = (&self.columns, None);
        let lines_a_row = own
            .group
            .map_or(fitted.data.overviews.len(), |_| own.y.len());
        let rows_a_part = LINES_A_PART.div_ceil(lines_a_row);
        let mut extent = NO_EXTENT;
        let outcome = self.table.for_each_batch(|batch| {
            let rows: Vec<Row<'_>> = batch.rows().collect();
            for rows in rows.chunks(rows_a_part * PARTS_AT_ONCE) {
                if uncovered.is_none() {
                    let fill = |rows: &[Row<'_>], push: Push<'_>| {
                        own.lines(rows, fitted, columns.len(), &answer, push)
                    };
                    if let Err(error) = lines.push_parts(rows.chunks(rows_a_part).collect(), fill) {
                        uncovered = Some(error.downcast::<Uncovered>()?);
                    } else if !lines.wants_more() {
                        bail!(Stopped);
                    }
                }
                // Reading on lets the advice cover the later rows too.
                if let Some(point) = &uncovered {
                    let read = |&row| own.variables[point.variable].read(row).ok().flatten();
                    extent = rows
                        .iter()
                        .filter_map(read)
                        .map(|[x, _]| x)
                        .fold(extent, widened);
                }
            }
            Ok(())
        });
        match (uncovered, outcome) {
            (Some(point), _) => {
                let (column, advice) = (
                    own.variables[point.variable].column,
                    fitted.advice(&point, extent),
                );
                Err(self.table.error_at(point.line, column, advice))
            }
            (None, Err(error)) if !error.is::<Stopped>() => Err(error),
            _ => lines.finish(),
        }
    }
}

impl QueryColumns {
    /// Pushes the lines of some rows, each `width` long. It may fail with [`Uncovered`].
    fn lines(
        &self,
        rows: &[Row<'_>],
        fitted: &Fitted,
        width: usize,
        answer: impl Fn(Query<'_>, &mut Vec<Value<'_>>) -> ftrans::Result<()>,
        push: Push<'_>,
    ) -> Result<()> {
        let mut values = Vec::with_capacity(width);
        for &row in rows {
            let mut numbers = [None; 2];
            for (number, variable) in numbers.iter_mut().zip(&self.variables) {
                *number = variable.read(row)?.map(|[x, _]| x);
            }
            let (x, count) = (numbers.map(Option::unwrap_or_default), self.variables.len());
            let has_group = self
                .group
                .is_none_or(|column| !row.cell(column).is_missing());
            let is_whole = has_group && numbers[..count].iter().all(Option::is_some);
            for series in series_of(row, self.group, fitted)? {
                values.clear();
                values.push(row.name(self.id).into());
                values.extend(fitted.key(series).map(Value::from));
                if !has_group {
                    values[1] = Value::Missing;
                }
                for (variable, number) in self.variables.iter().zip(numbers) {
                    values.push(match variable.unit() {
                        Unit::Number => number.into(),
                        _ => number.map(|_| Value::Text(variable.text(row))).into(),
                    });
                }
                let y = self.y[series % self.y.len()].and_then(|column| row.cell(column).present());
                let y = y.map(|cell| cell.number()).transpose()?;
                let at = fitted.position(series).zip(is_whole.then_some(&x[..count]));
                answer(Query { at, y }, &mut values).map_err(|error| match error {
                    ftrans::Error::Uncovered {
                        column: variable,
                        x,
                        ..
                    } => {
                        anyhow!(Uncovered {
                            line: row.line(),
                            variable,
                            x
                        })
                    }
                    error => row.error(error),
                })?;
                values.resize(width, Value::Missing);
                push(&values)?;
            }
        }
        Ok(())
    }
}

/// The series that a row asks about. If its group is missing, the first stands in for it.
fn series_of(row: Row<'_>, group: Option<usize>, fitted: &Fitted) -> Result<Range<usize>> {
    let (data, width) = (&fitted.data, fitted.data.columns.y.len());
    let group = match group.map(|column| row.cell(column).present()) {
        None => return Ok(0..data.overviews.len()),
        Some(None) => 0,
        Some(Some(cell)) => (data.groups.get_index_of(cell.text()))
            .or_else(|| {
                data.groups
                    .iter()
                    .position(|it| it.to_lowercase() == cell.text().to_lowercase())
            })
            .ok_or_else(|| cell.expected(&format!("a group that {} has", data.table.file())))?,
    };
    Ok(group * width..(group + 1) * width)
}
