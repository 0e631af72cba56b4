//! The rows of a series, as chunks of numbers.
//!
//! The file is parsed once. For further passes its numbers go to a temporary file, so that memory
//! does not grow with the rows.

use std::io::{Read, Seek, Write};

use anyhow::{Context, Result, bail};
use ftrans::{Points, Unit};
use ndarray::{ArrayView1, ArrayView2, Axis};
use tempfile::SpooledTempFile;

use super::unit;
use crate::failure::usage;
use crate::input::Table;
use crate::meter::Meter;
use crate::output::Report;

const CHUNK_ROWS: usize = 1 << 14;
/// A shorter series never touches the disk.
const BYTES_IN_MEMORY: usize = 1 << 20;

/// Where the table has each context variable, the values and the weights.
pub(super) struct Columns {
    x: Vec<usize>,
    y: usize,
    weight: Option<usize>,
}

impl Columns {
    /// From the options `--x`, `--by`, `--y` and `--weight`.
    pub(super) fn choose(table: &Table, names: [Option<&str>; 4]) -> Result<Self> {
        let [x, by, y, weight] = names.map(|name| name.map(|name| table.column(name)).transpose());
        let (x, by, y, weight) = (x?, by?, y?, weight?);
        let taken: Vec<usize> = [x, by, y, weight].into_iter().flatten().collect();
        let mut others = table.attribute_columns(&taken).into_iter();
        let x = x.or_else(|| others.next());
        match (x, y.or(others.next().filter(|_| others.len() == 0))) {
            (Some(x), Some(y)) => Ok(Self {
                x: [x].into_iter().chain(by).collect(),
                y,
                weight,
            }),
            _ => Err(usage(format!(
                "name the context with --x and the values with --y; {} has the columns {}",
                table.file(),
                table.columns().join(", ")
            ))),
        }
    }

    fn all(&self) -> impl Iterator<Item = usize> {
        self.x.iter().copied().chain([self.y]).chain(self.weight)
    }
}

/// Some rows: each variable, the value, the weight if there is one, and the line in the file.
pub(super) struct Chunk<'a> {
    numbers: ArrayView2<'a, f64>,
    columns: &'a Columns,
}

impl Chunk<'_> {
    pub(super) fn x(&self) -> ArrayView2<'_, f64> {
        self.numbers
            .slice_axis(Axis(1), (..self.columns.x.len()).into())
    }

    pub(super) fn y(&self) -> ArrayView1<'_, f64> {
        self.numbers.column(self.columns.x.len())
    }

    pub(super) fn points(&self) -> ftrans::Result<Points<'_>> {
        let points = Points::new(self.x(), self.y())?;
        match self.columns.weight {
            Some(_) => points.weights(self.numbers.column(self.columns.x.len() + 1)),
            None => Ok(points),
        }
    }
}

pub(super) struct Series {
    table: Table,
    columns: Columns,
    /// Those that the options leave open are settled by the first row.
    units: Vec<Option<Unit>>,
    /// The least and greatest of each variable, and then of the values.
    extents: Vec<[f64; 2]>,
    spool: Option<SpooledTempFile>,
    is_parsed: bool,
    used: u64,
    left_out: u64,
    meter: Meter,
}

impl Series {
    pub(super) fn new(
        table: Table,
        columns: Columns,
        units: Vec<Option<Unit>>,
        has_several_passes: bool,
        meter: Meter,
    ) -> Self {
        Self {
            extents: vec![[f64::INFINITY, f64::NEG_INFINITY]; units.len() + 1],
            spool: has_several_passes.then(|| SpooledTempFile::new(BYTES_IN_MEMORY)),
            table,
            columns,
            units,
            is_parsed: false,
            used: 0,
            left_out: 0,
            meter,
        }
    }

    /// Hands every chunk to `visit`. An error about a point gets the point's place in the file.
    pub(super) fn pass(
        &mut self,
        mut visit: impl FnMut(&Chunk<'_>) -> ftrans::Result<()>,
    ) -> Result<()> {
        let width = self.columns.all().count() + 1;
        let (mut numbers, mut bytes, mut done) = (Vec::new(), Vec::new(), 0);
        self.spool.iter_mut().try_for_each(Seek::rewind)?;
        loop {
            numbers.clear();
            bytes.clear();
            if self.is_parsed {
                let spool = self.spool.as_mut().context("the series was not kept")?;
                spool
                    .take((CHUNK_ROWS * width * size_of::<f64>()) as u64)
                    .read_to_end(&mut bytes)?;
                numbers.extend(
                    bytes
                        .as_chunks()
                        .0
                        .iter()
                        .map(|&number| f64::from_ne_bytes(number)),
                );
                self.meter.count("rows gone through again", done);
            } else {
                self.parse(&mut numbers, CHUNK_ROWS * width)?;
                if let Some(spool) = &mut self.spool {
                    bytes.extend(numbers.iter().flat_map(|number| number.to_ne_bytes()));
                    spool.write_all(&bytes).context(
                        "cannot write a temporary file; TMPDIR names another folder for it",
                    )?;
                }
            }
            if numbers.is_empty() {
                break;
            }
            let numbers = ArrayView2::from_shape((numbers.len() / width, width), &numbers)?;
            let chunk = Chunk {
                numbers,
                columns: &self.columns,
            };
            visit(&chunk).map_err(|error| self.place(error, numbers.column(width - 1)))?;
            done += numbers.nrows() as u64;
        }
        (self.is_parsed, self.used) = (true, done);
        if done == 0 {
            let names: Vec<&str> = self.columns.all().map(|column| self.name(column)).collect();
            bail!(
                "{}: no row has values for `{}`",
                self.table.file(),
                names.join("` and `")
            );
        }
        for ((column, unit), [_, latest]) in self.variables().into_iter().zip(&self.extents) {
            if let Unit::Cycle(cycle) = unit {
                let place = || format!("{}, column `{column}`", self.table.file());
                cycle.check_latest(*latest).with_context(place)?;
            }
        }
        Ok(())
    }

    /// The least and greatest number of a variable or, one past the last variable, of the values.
    pub(super) fn extent(&mut self, index: usize) -> Result<[f64; 2]> {
        if !self.is_parsed {
            self.pass(|_| Ok(()))?;
        }
        Ok(self.extents[index])
    }

    pub(super) fn unit(&self, variable: usize) -> Unit {
        self.units[variable].unwrap_or(Unit::Number)
    }

    /// The column and the unit of each context variable.
    pub(super) fn variables(&self) -> Vec<(&str, Unit)> {
        let variable = |(index, &column)| (self.name(column), self.unit(index));
        self.columns.x.iter().enumerate().map(variable).collect()
    }

    pub(super) fn y_name(&self) -> &str {
        self.name(self.columns.y)
    }

    /// Reports what was read, and how.
    pub(super) fn describe(&self, report: &mut Report<'_>) -> Result<()> {
        for (key, (column, unit)) in ["x", "by"].into_iter().zip(self.variables()) {
            report.fact(key, unit::describe(unit, column))?;
        }
        report.fact("y", self.y_name())?;
        report.fact("rows", self.used)?;
        match self.left_out {
            0 => report.json("missing", &0),
            left_out => report.fact("missing", left_out),
        }
    }

    fn name(&self, column: usize) -> &str {
        &self.table.columns()[column]
    }

    fn parse(&mut self, numbers: &mut Vec<f64>, most: usize) -> Result<()> {
        let columns: Vec<usize> = self.columns.all().collect();
        while numbers.len() < most
            && let Some(row) = self.table.next_row()?
        {
            let start = numbers.len();
            for (index, &column) in columns.iter().enumerate() {
                if let Some(cell) = row.cell(column).present() {
                    numbers.push(match self.units.get_mut(index) {
                        Some(unit) => {
                            unit::read(*unit.get_or_insert_with(|| unit::of(cell)), cell)?
                        }
                        None => cell.number()?,
                    });
                }
            }
            if numbers.len() < start + columns.len() {
                numbers.truncate(start);
                self.left_out += 1;
                continue;
            }
            for ([least, greatest], &number) in self.extents.iter_mut().zip(&numbers[start..]) {
                (*least, *greatest) = (least.min(number), greatest.max(number));
            }
            numbers.push(row.line() as f64);
        }
        Ok(())
    }

    fn place(&self, error: ftrans::Error, lines: ArrayView1<'_, f64>) -> anyhow::Error {
        let (index, column, message) = match (&error, self.columns.weight) {
            (&ftrans::Error::Uncovered { index, column, x }, _) => (
                index,
                self.columns.x[column],
                uncovered(self.unit(column), x),
            ),
            (&ftrans::Error::OutOfRange { index, value, .. }, Some(column)) => (
                index,
                column,
                format!("expected a weight of at least 0, found `{value}`"),
            ),
            _ => return error.into(),
        };
        self.table.error_at(lines[index] as u64, column, message)
    }
}

pub(super) fn uncovered(unit: Unit, x: f64) -> String {
    format!("no class covers {}", unit.show(x))
}
