//! The series of a table, as chunks of numbers. The table is parsed once.
//!
//! There is a series for each column of values in each group, numbered with the column changing
//! fastest.

use anyhow::{Context, Result, anyhow, bail};
use ftrans::Unit;
use indexmap::IndexSet;
use ndarray::ArrayView2;
use rustc_hash::FxBuildHasher;

use super::chunk::{Chunk, Fields, NO_EXTENT, Overview, widened};
use super::columns::SeriesColumns;
use super::store::{NumberStore, TextStore};
use super::variable::Variable;
use crate::input::Table;
use crate::meter::Meter;

pub(super) struct SeriesData {
    pub(super) table: Table,
    pub(super) columns: SeriesColumns,
    /// Empty without `--group`.
    pub(super) groups: IndexSet<String, FxBuildHasher>,
    pub(super) overviews: Vec<Overview>,
    /// How many values were left out, because they or something that they need is missing.
    pub(super) missing: u64,
    fields: Fields,
    numbers: NumberStore,
    texts: TextStore,
    meter: Meter,
}

/// A point that no class covers.
#[derive(Debug, thiserror::Error)]
#[error("no class covers the point on line {line}")]
pub(super) struct Uncovered {
    pub(super) line: u64,
    pub(super) variable: usize,
    pub(super) x: f64,
}

impl SeriesData {
    /// Reads the whole table. With `keeps_texts`, rows can be named later.
    pub(super) fn read(
        table: Table,
        columns: SeriesColumns,
        keeps_texts: bool,
        most_series: usize,
        meter: Meter,
    ) -> Result<Self> {
        let variable_count = columns.variables.len();
        let is_cyclic = matches!(columns.variables[0].unit(), Unit::Cycle(_));
        let mut count = variable_count + 2;
        let [weight, unwrapped, texts] =
            [columns.weight.is_some(), is_cyclic, keeps_texts].map(|applies| {
                count += usize::from(applies);
                applies.then_some(count - 1)
            });
        let mut data = Self {
            table,
            columns,
            groups: IndexSet::default(),
            overviews: Vec::new(),
            missing: 0,
            fields: Fields {
                variable_count,
                weight,
                unwrapped,
                texts,
                count,
            },
            numbers: NumberStore::new(),
            texts: TextStore::new(),
            meter,
        };
        data.parse(most_series)?;
        data.check()?;
        Ok(data)
    }

    /// Hands each chunk of a series to `visit`. It may fail with [`Uncovered`].
    pub(super) fn pass(
        &mut self,
        series: usize,
        mut visit: impl FnMut(&Chunk<'_>) -> ftrans::Result<()>,
    ) -> Result<()> {
        let (fields, mut done) = (self.fields, 0);
        self.numbers.for_each_part(series, |numbers| {
            let numbers =
                ArrayView2::from_shape((numbers.len() / fields.count, fields.count), numbers)?;
            let chunk = Chunk { numbers, fields };
            done += numbers.nrows() as u64;
            let total = self.overviews[series].rows;
            self.meter.progress().report("rows", done, Some(total))?;
            visit(&chunk).map_err(|error| match error {
                ftrans::Error::Uncovered { index, column, x } => anyhow!(Uncovered {
                    line: chunk.line(index),
                    variable: column,
                    x
                }),
                error => error.into(),
            })
        })
    }

    /// The name of a row, and each of its context variables as it was written.
    pub(super) fn texts(&mut self, place: u64) -> Result<Vec<String>> {
        self.texts.get(place, 1 + self.fields.variable_count)
    }

    pub(super) fn variables(&self) -> &[Variable] {
        &self.columns.variables
    }

    pub(super) fn y_name(&self, series: usize) -> &str {
        &self.table.columns()[self.columns.y[series % self.columns.y.len()]]
    }

    pub(super) fn group_name(&self, series: usize) -> Option<&str> {
        let group = self.groups.get_index(series / self.columns.y.len());
        group.map(String::as_str)
    }

    /// The least and the greatest of a context variable, over all the series.
    pub(super) fn extent(&self, variable: usize) -> [f64; 2] {
        let with_rows = self.overviews.iter().filter(|it| it.rows > 0);
        with_rows
            .flat_map(|it| it.x[variable])
            .fold(NO_EXTENT, widened)
    }

    fn parse(&mut self, most_series: usize) -> Result<()> {
        let Self {
            table,
            columns,
            fields,
            ..
        } = self;
        columns.group.inspect(|&group| table.unify_case(group));
        let (id, y_field) = (table.id_column(), fields.variable_count);
        let mut point = vec![0.0; fields.count];
        while let Some(row) = table.next_row()? {
            let (mut is_whole, mut unwrapped) = (true, 0.0);
            for (field, variable) in columns.variables.iter_mut().enumerate().rev() {
                variable.settle_unit(row);
                match variable.read(row)? {
                    Some(numbers) => [point[field], unwrapped] = numbers,
                    None => is_whole = false,
                }
            }
            if let Some((column, field)) = columns.weight.zip(fields.weight) {
                let cell = row.cell(column);
                match cell.present().map(|cell| cell.number()).transpose()? {
                    Some(..0.0) => return Err(cell.expected("a weight of at least 0")),
                    Some(weight) => point[field] = weight,
                    None => is_whole = false,
                }
            }
            let group = columns.group.map(|column| row.cell(column));
            if !is_whole || group.is_some_and(|cell| cell.is_missing()) {
                self.missing += columns.y.len() as u64;
                continue;
            }
            let group = group.map_or(0, |cell| {
                let known = self.groups.get_index_of(cell.text());
                known.unwrap_or_else(|| self.groups.insert_full(cell.text().to_owned()).0)
            });
            let all_series = group * columns.y.len()..(group + 1) * columns.y.len();
            if all_series.end > self.overviews.len() {
                if all_series.end > most_series {
                    return Err(row.error(format!(
                        "more than {most_series} series; use fewer groups or columns, or raise --limit"
                    )));
                }
                self.overviews.resize(all_series.end, Overview::EMPTY);
            }

            point[y_field + 1] = row.line() as f64;
            fields.unwrapped.inspect(|&field| point[field] = unwrapped);
            if let Some(field) = fields.texts {
                point[field] = self.texts.end() as f64;
                self.texts.push(&row.name(id))?;
                for variable in &columns.variables {
                    self.texts.push(&variable.text(row))?;
                }
            }
            for (series, &column) in all_series.zip(&columns.y) {
                let Some(cell) = row.cell(column).present() else {
                    self.missing += 1;
                    continue;
                };
                point[y_field] = cell.number()?;
                self.overviews[series].add(&point[..y_field], point[y_field], unwrapped);
                self.numbers.push(series, &point)?;
            }
        }
        Ok(())
    }

    fn check(&self) -> Result<()> {
        let (file, names) = (self.table.file(), self.table.columns());
        if self.overviews.iter().all(|it| it.rows == 0) {
            let SeriesColumns {
                variables,
                y,
                group,
                weight,
            } = &self.columns;
            let columns = variables
                .iter()
                .map(|it| &it.column)
                .chain(y)
                .chain(group)
                .chain(weight);
            let names: Vec<&str> = columns.map(|&column| &*names[column]).collect();
            bail!("{file}: no row has values for `{}`", names.join("` and `"));
        }
        for (index, variable) in self.variables().iter().enumerate() {
            if let Unit::Cycle(cycle) = variable.unit() {
                let checked = cycle.check_latest(self.extent(index)[1]).map_err(|error| {
                    anyhow!("{error}; --clock COL takes it from another column, and a week or a year needs none")
                });
                checked.with_context(|| format!("{file}, column `{}`", variable.name))?;
            }
        }
        Ok(())
    }
}
