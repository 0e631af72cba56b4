//! Further rows, at which a fitted transform is asked something: `--at` and `--label`.

use anyhow::Result;
use ftrans::Unit;

use super::rows::{Series, uncovered};
use super::unit;
use crate::input::Table;
use crate::output::{Report, Section, Value};

pub(super) struct Queries {
    table: Table,
    variables: Vec<(usize, Unit)>,
    y: Option<usize>,
}

impl Queries {
    /// The table needs the context columns of the series, and with `has_y` its values too.
    pub(super) fn new(table: Table, series: &Series, has_y: bool) -> Result<Self> {
        let variables = series
            .variables()
            .into_iter()
            .map(|(name, unit)| Ok((table.column(name)?, unit)));
        Ok(Self {
            variables: variables.collect::<Result<_>>()?,
            y: has_y.then(|| table.column(series.y_name())).transpose()?,
            table,
        })
    }

    /// Streams a section with each row's own cells, and then the `columns` that `answer` gives for
    /// its x and y. They stay empty where a cell is missing, or `answer` adds nothing.
    pub(super) fn report(
        mut self,
        report: &mut Report<'_>,
        key: &'static str,
        columns: &[&str],
        answer: impl Fn(&[f64], f64, &mut Vec<Value<'_>>) -> ftrans::Result<()>,
    ) -> Result<()> {
        let own = ["name", "x", "by"][..=self.variables.len()]
            .iter()
            .chain(self.y.map(|_| &"y"));
        let columns: Vec<&str> = own.chain(columns).copied().collect();
        let mut rows = report.rows(Section::new(key, columns.iter().copied()))?;
        let (id, mut x) = (self.table.id_column(), Vec::new());
        while rows.wants_more()
            && let Some(row) = self.table.next_row()?
        {
            let mut values = Vec::with_capacity(columns.len());
            values.push(row.name(id).into());
            x.clear();
            for &(column, unit) in &self.variables {
                let cell = row.cell(column).present();
                let number = cell.map(|cell| unit::read(unit, cell)).transpose()?;
                x.extend(number);
                values.push(match unit {
                    Unit::Number => number.into(),
                    _ => cell.map(|cell| cell.text()).into(),
                });
            }
            let y = self.y.and_then(|column| row.cell(column).present());
            let y = y.map(|cell| cell.number()).transpose()?;
            values.extend(self.y.map(|_| y.into()));

            if x.len() == self.variables.len() && y.is_some() == self.y.is_some() {
                answer(&x, y.unwrap_or_default(), &mut values).map_err(|error| match error {
                    ftrans::Error::Uncovered { column, x, .. } => {
                        let (column, unit) = self.variables[column];
                        row.cell(column).error(uncovered(unit, x))
                    }
                    error => row.error(error),
                })?;
            }
            values.resize(columns.len(), Value::Missing);
            rows.push(&values)?;
        }
        rows.finish()
    }
}
