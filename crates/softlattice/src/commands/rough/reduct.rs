//! `reduct`: the attributes that the decision depends on.

use anyhow::Result;
use roughdec::{Degree, Reducts, ThreeWay};

use super::table::{Keep, TableOptions};
use crate::input::Source;
use crate::output::{Section, Value};
use crate::session::Session;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A table with a column of known decisions
    file: Source,

    #[command(flatten)]
    table: TableOptions,

    /// List every reduct, up to --limit, in place of one that is found greedily
    #[arg(long)]
    all: bool,
}

pub(super) fn run(options: &Options, session: &mut Session<'_>) -> Result<()> {
    let loaded = options.table.load(&options.file, Keep::Classes, session)?;
    let (table, schema) = (&loaded.table, loaded.table.schema());
    let search = Reducts::default()
        .limit(session.limit.unwrap_or(Reducts::DEFAULT_LIMIT))
        .progress(session.meter.progress());
    let reducts = match options.all {
        true => search.all(table)?,
        false => vec![search.greedy(table)?],
    };
    let significance = search.significance(table)?;
    let core = || (0..significance.len()).filter(|&index| significance[index] > Degree::ZERO);

    let (names, mut report) = (schema.names(), session.output.report()?);
    loaded.describe(&mut report)?;
    report.fact("dependency", table.dependency())?;
    let shortest = table.select_indices(&reducts[0])?;
    report.fact(
        "dependency_in_small_classes",
        shortest.dependency_in_small_classes(),
    )?;
    let small_classes = ThreeWay::default().regions(&shortest)?.small_classes();
    report.fact("small_classes", small_classes)?;
    report.fact("core", Value::names(names, core()))?;
    if core().next().is_some() {
        let falls = core().map(|index| (&names[index], significance[index]));
        report.fact("significance", Value::record(falls))?;
    }
    let row = |reduct: &Vec<usize>| {
        [
            reduct.len().into(),
            Value::names(names, reduct.iter().copied()),
        ]
    };
    report.section(
        Section::new("reducts", ["size", "attributes"]).last_cells(),
        reducts.iter().map(row),
    )?;
    report.finish()
}
