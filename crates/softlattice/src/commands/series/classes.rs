//! From options to the partition of one context variable.

use std::collections::HashSet;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail};
use ftrans::{Cycle, Partition, Trapezoid, Unit};

use super::rows::Series;
use super::unit;
use crate::Session;
use crate::failure::usage;
use crate::input::{Source, Table};

/// `FROM,TO` or `FROM..TO`, as two numbers or two timestamps.
#[derive(Clone, Copy)]
pub(super) struct Range {
    ends: [f64; 2],
    unit: Unit,
}

impl FromStr for Range {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let read = |(start, end): (&str, &str)| {
            let (start, end) = (start.trim(), end.trim());
            let times = || Some([start.parse().ok()?, end.parse().ok()?].map(Unit::seconds));
            match (start.parse(), end.parse()) {
                (Ok(start), Ok(end)) => Some(Self {
                    ends: [start, end],
                    unit: Unit::Number,
                }),
                _ => times().map(|ends| Self {
                    ends,
                    unit: Unit::Time,
                }),
            }
        };
        let range = ["..", ",", ":"]
            .into_iter()
            .find_map(|separator| read(text.split_once(separator)?));
        range
            .filter(
                |Self {
                     ends: [start, end], ..
                 }| start < end && (end - start).is_finite(),
            )
            .context("expected two rising numbers or dates, as in 0,100 or 2018-01-01,2018-02-01")
    }
}

/// How the options lay out the classes.
pub(super) enum Classes<'a> {
    Even(usize, Option<Range>),
    Quantiles(usize),
    File(&'a Source),
    Ready(Partition),
}

enum Plan {
    Ready(Partition),
    EvenOverData(usize),
    Quantiles(usize),
}

/// A context variable, as far as it is known before the data is read.
pub(super) struct Variable {
    plan: Plan,
    /// `None` leaves it to the first cell.
    pub(super) unit: Option<Unit>,
}

impl Variable {
    pub(super) fn new(
        classes: Classes<'_>,
        period: Option<f64>,
        cycle: Option<Cycle>,
        session: &mut Session<'_>,
    ) -> Result<Self> {
        let mut unit = cycle.map(Unit::Cycle).or(period.map(|_| Unit::Number));
        let period = period.or(cycle.map(Cycle::period));
        let plan = match (classes, period) {
            (Classes::Ready(partition), _) => Plan::Ready(partition),
            (Classes::Quantiles(count), _) => Plan::Quantiles(count),
            (Classes::Even(count, None), None) => Plan::EvenOverData(count),
            (Classes::Even(count, Some(range)), None) => {
                unit = Some(range.unit);
                let [start, end] = range.ends;
                Plan::Ready(
                    range
                        .unit
                        .name_nodes(Partition::uniform(start, end, count)?)?,
                )
            }
            (Classes::Even(count, range), Some(period)) => {
                if range.is_some_and(|range| range.ends != [0.0, period]) {
                    return Err(usage(
                        "around a period or a cycle, the nodes start at 0; leave out --range",
                    ));
                }
                Plan::Ready(Partition::uniform_periodic(period, count)?)
            }
            (Classes::File(file), _) => Plan::Ready(read(
                session.input.settings_table(file)?,
                period,
                &mut unit,
            )?),
        };
        Ok(Self { plan, unit })
    }

    pub(super) fn needs_data(&self) -> bool {
        !matches!(self.plan, Plan::Ready(_))
    }

    /// The partition, as the `index`th variable of `series`.
    pub(super) fn partition(self, series: &mut Series, index: usize) -> Result<Partition> {
        let partition = match self.plan {
            Plan::Ready(partition) => return Ok(partition),
            Plan::EvenOverData(count) => {
                let [start, end] = series.extent(index)?;
                Partition::uniform(start, end, count)
            }
            Plan::Quantiles(count) => {
                let mut values = Vec::new();
                series.pass(|chunk| {
                    values.extend(chunk.x().column(index));
                    Ok(())
                })?;
                Partition::quantiles(values, count)
            }
        };
        let partition = partition.context("cannot lay that many nodes over the data")?;
        Ok(series.unit(index).name_nodes(partition)?)
    }
}

/// A file of classes. Unless `unit` is known, its first finite corner settles it.
fn read(mut table: Table, period: Option<f64>, unit: &mut Option<Unit>) -> Result<Partition> {
    let name = table.column("name")?;
    let [a, b, c, d] = ["a", "b", "c", "d"].map(|corner| table.column(corner));
    let corners = [a?, b?, c?, d?];
    let (mut classes, mut names) = (Vec::new(), HashSet::new());
    while let Some(row) = table.next_row()? {
        let [a, b, c, d] = corners.map(|column| {
            let cell = row.cell(column);
            match cell.bound() {
                Ok(bound) if bound.is_infinite() => Ok(bound),
                _ if *unit.get_or_insert(unit::of(cell)) == Unit::Time => {
                    unit::read(Unit::Time, cell)
                }
                bound => bound,
            }
        });
        let trapezoid = Trapezoid::new(a?, b?, c?, d?).map_err(|error| row.error(error))?;
        let class = (row.cell(name).parse(String::from_str)?, trapezoid);
        if !names.insert(class.0.to_lowercase()) {
            return Err(row
                .cell(name)
                .error(format!("there is already a class `{}`", class.0)));
        }
        // Trying the class by itself gives an error its line.
        on_domain([class.clone()], period).map_err(|error| row.error(error))?;
        classes.push(class);
    }
    if classes.is_empty() {
        bail!("{} has no classes", table.file());
    }
    on_domain(classes, period).map_err(|error| anyhow!("{}: {error}", table.file()))
}

fn on_domain(
    classes: impl IntoIterator<Item = (String, Trapezoid)>,
    period: Option<f64>,
) -> fuzzy_core::Result<Partition> {
    period
        .into_iter()
        .try_fold(Partition::new(classes)?, Partition::periodic)
}
