//! Further rows, at which the fitted transforms are asked something: `--at` and `--label`.

use std::ops::Range;

use anyhow::Result;
use ftrans::Unit;

use super::columns::Variable;
use super::data::{Uncovered, widened};
use super::fitted::Fitted;
use crate::input::{Row, Table};
use crate::output::{Report, Section, Value};

pub(super) struct Queries {
    table: Table,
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
        Ok(Self {
            variables: variables.collect::<Result<_>>()?,
            y: columns.y.iter().map(find).collect::<Result<_>>()?,
            group: columns.group.as_ref().map_or(Ok(None), find)?,
            table,
        })
    }

    pub(super) fn has_y(&self) -> bool {
        self.y.iter().any(Option::is_some)
    }

    /// Streams a section with a line for each row and series: which they are, and then the
    /// `columns` that `answer` adds. Those that it leaves out stay empty.
    pub(super) fn report(
        mut self,
        report: &mut Report<'_>,
        fitted: &Fitted,
        (key, columns): (&'static str, &[&str]),
        answer: impl Fn(Query<'_>, &mut Vec<Value<'_>>) -> ftrans::Result<()>,
    ) -> Result<()> {
        let columns = [&fitted.row_columns()[..], columns].concat();
        let mut lines = report.rows(Section::new(key, columns.iter().copied()))?;
        // An unnamed column of dates is the context, and names nothing.
        let is_context = |&id: &usize| {
            self.variables
                .iter()
                .any(|it| it.column == id && it.name.is_empty())
        };
        let id = self.table.id_column().filter(|id| !is_context(id));
        let (mut x, mut uncovered) = (Vec::new(), None);
        while uncovered.is_none()
            && lines.wants_more()
            && let Some(row) = self.table.next_row()?
        {
            let mut numbers = [None; 2];
            for (number, variable) in numbers.iter_mut().zip(&mut self.variables) {
                *number = variable.read(row)?.map(|[x, _]| x);
            }
            x.clear();
            x.extend(numbers.into_iter().flatten());
            let group_cell = self.group.map(|column| row.cell(column));
            let has_group = group_cell.is_none_or(|cell| !cell.is_missing());
            for series in series_of(row, self.group, fitted)? {
                let mut values = Vec::with_capacity(columns.len());
                values.push(row.name(id).into());
                values.extend(fitted.key(series).map(Value::from));
                if !has_group {
                    values[1] = Value::Missing;
                }
                values.extend(
                    self.variables
                        .iter()
                        .zip(numbers)
                        .map(|(variable, number)| match variable.unit() {
                            Unit::Number => number.into(),
                            _ => number.map(|_| Value::Text(variable.text(row))).into(),
                        }),
                );
                let y = self.y[series % self.y.len()].and_then(|column| row.cell(column).present());
                let y = y.map(|cell| cell.number()).transpose()?;
                let is_whole = has_group && x.len() == self.variables.len();
                let at = fitted.position(series).zip(is_whole.then_some(&x[..]));
                match answer(Query { at, y }, &mut values) {
                    Ok(()) => {}
                    Err(ftrans::Error::Uncovered {
                        column: variable,
                        x,
                        ..
                    }) => {
                        uncovered = Some(Uncovered {
                            line: row.line(),
                            variable,
                            x,
                        });
                        break;
                    }
                    Err(error) => return Err(row.error(error)),
                }
                values.resize(columns.len(), Value::Missing);
                lines.push(&values)?;
            }
        }
        match uncovered {
            Some(point) => Err(self.refuse(&point, fitted)),
            None => lines.finish(),
        }
    }

    /// Reads on, so that the advice covers the later rows too.
    fn refuse(mut self, point: &Uncovered, fitted: &Fitted) -> anyhow::Error {
        let (variable, mut extent) = (&mut self.variables[point.variable], [point.x; 2]);
        while let Ok(Some(row)) = self.table.next_row() {
            if let Ok(Some([x, _])) = variable.read(row) {
                extent = widened(extent, x);
            }
        }
        let advice = fitted.advice(point, extent);
        self.table.error_at(point.line, variable.column, advice)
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
