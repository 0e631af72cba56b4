//! The options that `smooth` and `partition` share, and the transform that they ask for.

use anyhow::{Context, Result};
use ftrans::{Components, Cycle, FTransform, Partition, Shape};

use super::classes::{Classes, Range, Variable};
use super::rows::{Columns, Series};
use crate::Session;
use crate::failure::usage;
use crate::input::Source;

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

    /// The context: numbers or timestamps [default: the first column]
    #[arg(long, value_name = "COL")]
    x: Option<String>,

    /// The values [default: the only other column]
    #[arg(long, value_name = "COL")]
    y: Option<String>,

    /// How much each row counts
    #[arg(long, value_name = "COL")]
    weight: Option<String>,

    /// N even triangles, over the data, the range or the period
    #[arg(long, value_name = "N", value_parser = node_count)]
    nodes: Option<usize>,

    /// The first and last node, as in 0,100 or 2018-01-01,2018-02-01
    #[arg(long, value_name = "FROM,TO", allow_hyphen_values = true)]
    #[arg(requires = "nodes", conflicts_with_all = ["quantiles", "classes"])]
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

    /// As --nodes
    #[arg(long, value_name = "N", value_parser = node_count, requires = "by", help_heading = SECOND)]
    by_nodes: Option<usize>,

    /// As --classes
    #[arg(long, value_name = "FILE", requires = "by", conflicts_with = "by_nodes", help_heading = SECOND)]
    by_classes: Option<Source>,

    /// As --period
    #[arg(long, value_name = "P", value_parser = period, requires = "by", help_heading = SECOND)]
    by_period: Option<f64>,

    /// As --cycle
    #[arg(long, value_name = "CYCLE", requires = "by", conflicts_with = "by_period", help_heading = SECOND)]
    by_cycle: Option<Cycle>,
}

const SECOND: &str = "A second context";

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
    /// The series and its direct transform. With `again`, the series can be gone through again.
    pub(super) fn fit(
        &self,
        session: &mut Session<'_>,
        again: bool,
    ) -> Result<(Series, Components)> {
        let mut variables = vec![self.first_variable(session)?];
        if self.by.is_some() {
            variables.push(self.second_variable(session)?);
        }
        let table = session.input.table(&self.file)?;
        let columns = Columns::choose(
            &table,
            [&self.x, &self.by, &self.y, &self.weight].map(Option::as_deref),
        )?;
        let units = variables.iter().map(|variable| variable.unit).collect();
        let needs_data = variables.iter().any(Variable::needs_data);
        let mut series = Series::new(
            table,
            columns,
            units,
            again || needs_data,
            session.meter.clone(),
        );

        let shape = match self.shape {
            Sides::Linear => Shape::Linear,
            Sides::Cosine => Shape::RaisedCosine,
        };
        let mut transform: Option<FTransform> = None;
        for (index, variable) in variables.into_iter().enumerate() {
            let partition = variable.partition(&mut series, index)?.shaped(shape);
            transform = Some(match transform {
                None => FTransform::new(partition),
                Some(transform) => transform.by(partition),
            });
        }
        let transform = transform
            .context("there is no context")?
            .degree(self.degree.into());
        let limit = session.limit.unwrap_or(FTransform::DEFAULT_LIMIT);
        let mut sums = transform.limit(limit).accumulator()?;
        series.pass(|chunk| sums.add(chunk.points()?))?;
        Ok((series, sums.finish()?))
    }

    fn first_variable(&self, session: &mut Session<'_>) -> Result<Variable> {
        let classes = match (self.nodes, self.quantiles, &self.classes) {
            (Some(count), ..) => Classes::Even(count, self.range),
            (_, Some(count), _) => Classes::Quantiles(count),
            (.., Some(file)) => Classes::File(file),
            _ => Classes::Ready(self.cycle.and_then(Cycle::classes).ok_or_else(|| {
                usage("say what the classes are: --nodes N, --quantiles N or --classes FILE; --cycle day has its own")
            })?),
        };
        Variable::new(classes, self.period, self.cycle, session)
    }

    fn second_variable(&self, session: &mut Session<'_>) -> Result<Variable> {
        let classes = match (self.by_nodes, &self.by_classes) {
            (Some(count), _) => Classes::Even(count, None),
            (_, Some(file)) => Classes::File(file),
            _ => Classes::Ready(
                (self.by_cycle.and_then(Cycle::classes))
                    .ok_or_else(|| usage("--by needs --by-nodes N or --by-classes FILE"))?,
            ),
        };
        Variable::new(classes, self.by_period, self.by_cycle, session)
    }
}
