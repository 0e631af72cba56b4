//! The options that `smooth` and `partition` share, and the transform that they ask for.

use anyhow::{Context, Result, ensure};
use ftrans::{AutoNodes, Cycle, FTransform, Partition, Shape};

use super::classes::{Classes, Layout, Range};
use super::columns::ColumnOptions;
use super::data::{SeriesData, Uncovered};
use super::fitted::{Fit, Fitted};
use crate::failure::usage;
use crate::input::Source;
use crate::session::Session;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sides {
    /// Triangles and trapezoids
    #[value(alias = "triangular")]
    Linear,
    /// Raised cosines, which leave no corners
    Cosine,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("layout").args(["nodes", "quantiles", "classes"]))]
pub(super) struct Fitting {
    /// The series: a header and rows, in any order. Rows with a missing value are left out
    file: Source,

    #[command(flatten)]
    columns: ColumnOptions,

    /// N even triangles [default: auto, the number that best predicts held-out rows]
    #[arg(long, value_name = "N|auto", value_parser = nodes)]
    nodes: Option<Nodes>,

    /// The first and last node, as in 0,100 or 2018-01-01,2018-02-01 [default: those of the data]
    #[arg(long, value_name = "FROM,TO", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["quantiles", "classes"])]
    range: Option<Range>,

    /// Up to N triangles, with equally many rows between their peaks. This holds x in memory
    #[arg(long, value_name = "N", value_parser = node_count, conflicts_with_all = ["period", "cycle"])]
    quantiles: Option<usize>,

    /// Named trapezoids, in the columns name,a,b,c,d
    #[arg(long, value_name = "FILE")]
    classes: Option<Source>,

    /// x is a number that repeats after P
    #[arg(long, value_name = "P", value_parser = period, conflicts_with = "cycle")]
    period: Option<f64>,

    /// x is a timestamp, and its place in this cycle counts. A day has five classes by default
    #[arg(long, value_name = "day|week|year")]
    cycle: Option<Cycle>,

    /// The sides of the classes
    #[arg(long, default_value = "linear")]
    shape: Sides,

    /// 0 fits a mean to each class, and 1 a line
    #[arg(long, value_name = "0|1", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=1))]
    pub(super) degree: u8,

    /// A second context, as in hour by season. It may be the column of x again
    #[arg(long, value_name = "COL", requires = "x", help_heading = SECOND)]
    by: Option<String>,

    /// N even triangles for the second context
    #[arg(long, value_name = "N", value_parser = node_count, requires = "by", help_heading = SECOND)]
    by_nodes: Option<usize>,

    /// Named trapezoids for the second context
    #[arg(long, value_name = "FILE", requires = "by", conflicts_with = "by_nodes", help_heading = SECOND)]
    by_classes: Option<Source>,

    /// The second context is a number that repeats after P
    #[arg(long, value_name = "P", value_parser = period, requires = "by", help_heading = SECOND)]
    by_period: Option<f64>,

    /// The second context is a timestamp, and its place in this cycle counts
    #[arg(long, value_name = "day|week|year", requires = "by", conflicts_with = "by_period", help_heading = SECOND)]
    by_cycle: Option<Cycle>,
}

const SECOND: &str = "A second context";

/// Each has an index of its classes, which takes some 10 kB however few they are.
const MOST_SERIES: usize = 10_000;

/// A count of nodes, or none for `auto`.
#[derive(Clone, Copy)]
struct Nodes(Option<usize>);

fn nodes(text: &str) -> Result<Nodes> {
    let count = (text != "auto").then(|| node_count(text));
    count.transpose().map(Nodes)
}

fn node_count(text: &str) -> Result<usize> {
    let most = Partition::MOST_NODES;
    let count = text.parse().ok().filter(|count| (2..=most).contains(count));
    count.with_context(|| {
        format!("expected a whole number from 2 to {most}; --classes takes any number of classes")
    })
}

fn period(text: &str) -> Result<f64> {
    let period = text
        .parse()
        .ok()
        .filter(|period: &f64| period.is_finite() && *period > 0.0);
    period.context("expected a number above 0")
}

impl Fitting {
    /// The series and their direct transforms. With `keeps_texts`, rows can be named later.
    pub(super) fn fit(&self, session: &mut Session<'_>, keeps_texts: bool) -> Result<Fitted> {
        let mut layouts = vec![self.first_layout(session)?];
        if self.by.is_some() {
            layouts.push(self.second_layout(session)?);
        }
        let table = session.input.table(&self.file)?;
        let units: Vec<_> = layouts.iter().map(|layout| layout.unit).collect();
        let columns = self.columns.find(&table, self.by.as_deref(), &units)?;
        let most_series = session.limit.unwrap_or(MOST_SERIES);
        let mut fitted = Fitted {
            data: SeriesData::read(
                table,
                columns,
                keeps_texts,
                most_series,
                session.meter.clone(),
            )?,
            layouts,
            fits: Vec::new(),
        };

        let limit = session.limit.unwrap_or(FTransform::DEFAULT_LIMIT);
        let mut class_count = 0;
        for series in 0..fitted.data.overviews.len() {
            if fitted.data.overviews[series].rows == 0 {
                continue;
            }
            let fit = self.fit_one(&mut fitted, series, limit).map_err(|error| {
                let Some(point) = error.downcast_ref::<Uncovered>() else {
                    return error;
                };
                let column = fitted.data.variables()[point.variable].column;
                let advice = fitted.advice(point, [point.x; 2]);
                fitted.data.table.error_at(point.line, column, advice)
            })?;
            class_count += fit.components.class_count();
            ensure!(
                class_count <= limit,
                "more than {limit} classes in all the series; use fewer nodes, or raise --limit"
            );
            fitted.fits.push(fit);
        }
        Ok(fitted)
    }

    fn fit_one(&self, fitted: &mut Fitted, series: usize, limit: usize) -> Result<Fit> {
        let Fitted { data, layouts, .. } = fitted;
        let shape = match self.shape {
            Sides::Linear => Shape::Linear,
            Sides::Cosine => Shape::RaisedCosine,
        };
        let nodes = AutoNodes::new().degree(self.degree.into()).shape(shape);
        let (first, choice) = layouts[0].partition(data, [series, 0], nodes)?;
        let mut transform = FTransform::new(first.shaped(shape));
        if let Some(layout) = layouts.get(1) {
            let (second, _) = layout.partition(data, [series, 1], nodes)?;
            transform = transform.by(second.shaped(shape));
        }
        let mut sums = transform
            .degree(self.degree.into())
            .limit(limit)
            .accumulator()?;
        data.pass(series, |chunk| sums.add(chunk.points()?))?;
        Ok(Fit {
            series,
            components: sums.finish()?,
            choice,
        })
    }

    fn first_layout(&self, session: &mut Session<'_>) -> Result<Layout> {
        let implied = self
            .cycle
            .and_then(Cycle::classes)
            .filter(|_| self.range.is_none());
        let classes = match (self.nodes, self.quantiles, &self.classes) {
            (Some(Nodes(count)), ..) => Classes::Even(count, self.range),
            (_, Some(count), _) => Classes::Quantiles(count),
            (.., Some(file)) => Classes::File(file),
            _ => implied.map_or(Classes::Even(None, self.range), Classes::Ready),
        };
        Layout::new(classes, self.period, self.cycle, session)
    }

    fn second_layout(&self, session: &mut Session<'_>) -> Result<Layout> {
        let classes = match (self.by_nodes, &self.by_classes) {
            (Some(count), _) => Classes::Even(Some(count), None),
            (_, Some(file)) => Classes::File(file),
            _ => Classes::Ready(
                (self.by_cycle.and_then(Cycle::classes))
                    .ok_or_else(|| usage("--by needs --by-nodes N or --by-classes FILE"))?,
            ),
        };
        Layout::new(classes, self.by_period, self.by_cycle, session)
    }
}
