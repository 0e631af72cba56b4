//! From options to the partition of one context variable.

use std::collections::HashSet;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail};
use ftrans::{AutoNodes, Cycle, NodeChoice, Partition, Trapezoid, Unit};

use super::chunk::widened;
use super::data::SeriesData;
use super::variable::unit_of;
use crate::failure::usage;
use crate::input::{Source, Table};
use crate::session::Session;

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

/// How the options ask for the classes of a context variable.
pub(super) enum Classes<'a> {
    /// Without a count, the data chooses one.
    Even(Option<usize>, Option<Range>),
    Quantiles(usize),
    File(&'a Source),
    Ready(Partition),
}

enum Plan {
    Even(Option<usize>, Option<[f64; 2]>),
    Quantiles(usize),
    Ready(Partition),
}

/// The classes of a context variable, as far as they are known before the data is read.
pub(super) struct Layout {
    plan: Plan,
    period: Option<f64>,
    /// `None` leaves it to the first cell.
    pub(super) unit: Option<Unit>,
}

impl Layout {
    pub(super) fn new(
        classes: Classes<'_>,
        period: Option<f64>,
        cycle: Option<Cycle>,
        session: &mut Session<'_>,
    ) -> Result<Self> {
        let mut unit = cycle.map(Unit::Cycle).or(period.map(|_| Unit::Number));
        let period = period.or(cycle.map(Cycle::period));
        let plan = match classes {
            Classes::Ready(partition) => Plan::Ready(partition),
            Classes::Quantiles(count) => Plan::Quantiles(count),
            Classes::Even(count, range) => {
                let ends = range.map(|range| range.ends);
                if period
                    .zip(ends)
                    .is_some_and(|(period, ends)| ends != [0.0, period])
                {
                    return Err(usage(
                        "around a period or a cycle, the nodes start at 0; leave out --range",
                    ));
                }
                unit = unit.or(range.map(|range| range.unit));
                Plan::Even(count, ends)
            }
            Classes::File(file) => {
                let table = session.input.settings_table(file)?;
                Plan::Ready(read(table, period, &mut unit)?)
            }
        };
        Ok(Self { plan, period, unit })
    }

    pub(super) fn has_nodes(&self) -> bool {
        !matches!(self.plan, Plan::Ready(_))
    }

    /// The partition of a variable of a series, and the choice behind it if `nodes` made one.
    pub(super) fn partition(
        &self,
        data: &mut SeriesData,
        [series, variable]: [usize; 2],
        nodes: AutoNodes,
    ) -> Result<(Partition, Option<NodeChoice>)> {
        let overview = data.overviews[series].clone();
        let mut choice = None;
        let partition = match (&self.plan, self.period) {
            (Plan::Ready(partition), _) => return Ok((partition.clone(), None)),
            (&Plan::Even(Some(count), _), Some(period)) => {
                Partition::uniform_periodic(period, count)
            }
            (&Plan::Even(Some(count), ends), None) => {
                let [start, end] = ends.unwrap_or(overview.x[variable]);
                Partition::uniform(start, end, count)
            }
            (&Plan::Even(None, ends), period) => {
                let nodes = period.map_or(nodes, |period| nodes.period(period));
                let mut search =
                    nodes.search(ends.unwrap_or(overview.x[variable]), overview.rows)?;
                data.pass(series, |chunk| search.add(chunk.points()?))?;
                Ok(choice.insert(search.finish()?).partition.clone())
            }
            (&Plan::Quantiles(count), _) => {
                let mut values = Vec::new();
                data.pass(series, |chunk| {
                    values.extend(chunk.x().column(variable));
                    Ok(())
                })?;
                Partition::quantiles(values, count)
            }
        };
        let partition = partition.context("cannot lay that many nodes over the data")?;
        Ok((
            data.variables()[variable].unit().name_nodes(partition)?,
            choice,
        ))
    }

    /// What would make the classes cover all of `extent`.
    pub(super) fn option_to_cover(&self, unit: Unit, extent: [f64; 2], is_second: bool) -> String {
        let range = |given: Option<[f64; 2]>| {
            let ends = given.into_iter().flatten().fold(extent, widened);
            // With a T, a timestamp needs no quotes.
            ends.map(|end| unit.show(end).replace(' ', "T")).join(",")
        };
        match self.plan {
            _ if is_second => "a class of --by-classes FILE may end at -inf or inf".to_owned(),
            Plan::Ready(_) => "widen or add a class in --classes FILE".to_owned(),
            Plan::Even(_, given) => format!("--range {} would", range(given)),
            Plan::Quantiles(count) => {
                format!(
                    "--nodes {count} --range {} would, in place of --quantiles",
                    range(None)
                )
            }
        }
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
                _ if *unit.get_or_insert(unit_of(cell)) == Unit::Time => {
                    cell.instant().map(Unit::seconds)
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
