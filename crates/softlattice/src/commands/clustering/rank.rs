//! `rank`.

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use rustc_hash::FxHashSet;
use simclust::{Ideal, Place};

use super::measuring::{Measuring, name_of};
use super::objects::Reader;
use super::pictures;
use crate::Session;
use crate::input::{Source, find_name, rejoin};
use crate::output::{Section, Value};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A table with a row for each object, whose cells are numbers, words or grades (t, i, f)
    file: Source,

    /// The columns in which less is better, such as a price [default: more is better in all]
    #[arg(long, value_name = "COLS", value_delimiter = ',')]
    cost: Vec<String>,

    /// The best and the worst object, between which each one is placed
    #[arg(long, default_value = "fixed", ignore_case = true)]
    ideal: IdealName,

    #[command(flatten)]
    measuring: Measuring,
}

#[derive(Clone, Copy, ValueEnum)]
enum IdealName {
    /// The top and the bottom of the scale in every column
    Fixed,
    /// The best and the worst rating that each column has
    Data,
}

pub(super) fn run(options: &Options, session: &mut Session<'_>) -> Result<()> {
    let Options {
        file, measuring, ..
    } = options;
    let reader = Reader::new(&measuring.ratings, &mut session.input)?;
    let mut objects = reader.read(file, &mut session.input)?;
    let mut seen = FxHashSet::default();
    if let Some(name) = objects.names.iter().find(|&name| !seen.insert(name)) {
        bail!(
            "{file}: `{name}` names several rows. If they come from several raters, --rater COL \
             merges them; otherwise --id COL chooses other names, or --exclude COL leaves these out"
        );
    }

    let (columns, mut is_cost) = (
        objects.attribute_names(),
        vec![false; objects.attributes.len()],
    );
    for name in &rejoin(&options.cost, &columns) {
        is_cost[find_name("attribute", name, &columns).context("--cost")?] = true;
    }
    let cost_names = columns
        .iter()
        .zip(&is_cost)
        .filter(|(_, is_cost)| **is_cost);
    let cost_names = Value::list(cost_names.map(|(name, _)| name.to_string()));
    let kept = objects.ratings.kept();
    let costs: Vec<usize> = (0..kept.len())
        .filter(|&attribute| is_cost[kept[attribute]])
        .collect();
    objects.ratings.table = objects.ratings.table.with_costs(&costs)?;

    let ideal = match options.ideal {
        IdealName::Fixed => Ideal::Fixed,
        IdealName::Data => Ideal::Data,
    };
    let similarity = measuring.similarity(&objects, &session.meter, session.limit)?;
    let ranking = similarity.rank(&objects.ratings.table, ideal)?;
    if session.output.document().is_some() {
        session
            .output
            .save(pictures::ranking(&ranking, &objects.names))?;
    }

    let mut report = session.output.report()?;
    measuring.describe(&reader, &objects, &mut report)?;
    report.fact("ideal", name_of(options.ideal))?;
    match options.cost.is_empty() {
        true => report
            .remark("More is better in every column; --cost COLS names those where less is.")?,
        false => report.fact("less_is_better", cost_names)?,
    }
    let row = |place: &Place| {
        let name = Value::from(&objects.names[place.object]);
        [
            name,
            place.rank.into(),
            place.score.into(),
            place.first.into(),
            place.ahead_of_next.into(),
        ]
    };
    let columns = ["name", "rank", "score", "first", "ahead_of_next"];
    report.section(Section::new("ranking", columns), ranking.iter().map(row))?;
    report.remark(
        "The last two columns are shares of 1,000 trials, with each weight changed by up to half.",
    )?;
    report.finish()
}
