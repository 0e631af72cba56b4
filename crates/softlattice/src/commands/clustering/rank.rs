//! `rank`.

use anyhow::{Context, Result, bail};
use rustc_hash::FxHashSet;
use simclust::{Ideal, Place};

use super::measuring::{Measuring, choice};
use super::objects::Reader;
use super::pictures;
use crate::input::{Source, find_name, rejoin};
use crate::output::{Section, Value};
use crate::session::Session;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A table with a row for each object, whose cells are numbers, words or grades (t, i, f)
    file: Source,

    /// The columns in which less is better, such as a price [default: more is better in all]
    #[arg(long, value_name = "COLS", value_delimiter = ',')]
    cost: Vec<String>,

    /// The best and the worst object, between which each one is placed
    ///
    /// fixed takes the top and the bottom of the scale in every column. data takes the best and the
    /// worst rating that each column has.
    #[arg(long, default_value = "fixed", ignore_case = true)]
    #[arg(value_parser = choice(Ideal::ALL, Ideal::name))]
    ideal: Ideal,

    #[command(flatten)]
    measuring: Measuring,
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

    let (columns, mut costs) = (objects.attribute_names(), Vec::new());
    for name in rejoin(&options.cost, &columns) {
        costs.push(find_name("attribute", &name, &columns).context("--cost")?);
    }
    objects.ratings = objects.ratings.with_costs(&costs)?;
    let similarity = measuring.similarity(&objects, &session.meter, session.limit)?;
    let ranking = similarity.rank(&objects.ratings.table, options.ideal)?;
    if session.output.document().is_some() {
        session
            .output
            .save(pictures::ranking(&ranking, &objects.names))?;
    }

    let mut report = session.output.report()?;
    measuring.describe(&reader, &objects, &mut report)?;
    report.fact("ideal", options.ideal.name())?;
    match options.cost.is_empty() {
        true => report
            .remark("More is better in every column; --cost COLS names those where less is.")?,
        false => {
            let names = costs.iter().map(|&column| &objects.attributes[column].name);
            report.fact("less_is_better", Value::list(names))?;
        }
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
