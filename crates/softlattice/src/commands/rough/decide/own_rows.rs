//! `decide` on a table's own rows: their regions, and the rules that describe them.

use anyhow::Result;
use roughdec::{Degree, Region, Regions, Rule, ThreeWay};

use super::layout::{Layout, report_three_way, summarise};
use crate::Session;
use crate::commands::rough::cells::explain;
use crate::commands::rough::options::RegionSizes;
use crate::commands::rough::table::Loaded;
use crate::output::{Format, Report, Value};

/// What follows the figures.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Listing {
    Objects,
    Rules,
    Summary,
}

pub(super) fn run(
    listing: Listing,
    three_way: &ThreeWay,
    loaded: &Loaded,
    session: &mut Session<'_>,
) -> Result<()> {
    let regions = three_way.regions(&loaded.table).map_err(explain)?;
    let outcomes = regions.outcomes();
    let mut report = session.output.report()?;
    loaded.describe(&mut report)?;
    report_three_way(&mut report, three_way)?;
    report.fact("classes", regions.class_count())?;
    let mut sizes = RegionSizes::default();
    for region in Region::ALL {
        sizes.add(region, outcomes.of(region).size);
    }
    sizes.report(&mut report)?;
    let (lower, boundary) = (outcomes.positive.size, outcomes.boundary.size);
    if three_way.target_value().is_some() {
        report.fact(
            "approximations",
            Value::record([("lower", lower), ("upper", lower + boundary)]),
        )?;
    }
    let rates = [
        ("false_acceptance", outcomes.false_acceptance()),
        ("false_rejection", outcomes.false_rejection()),
        ("deferral", outcomes.deferral()),
    ];
    for (key, rate) in rates {
        report.fact(key, rate)?;
    }
    if let Some(losses) = three_way.losses() {
        report.fact("mean_loss", regions.mean_loss(losses))?;
    }
    report_small_classes(&mut report, regions.small_classes())?;

    let layout = Layout::of(three_way);
    if listing == Listing::Rules {
        let rules = three_way.rules(&loaded.table)?;
        let is_json = report.format() == Format::Json;
        let rows = rules
            .iter()
            .map(|rule| layout.row(conditions(rule, is_json), &rule.verdict));
        report.section(layout.section("rules", "conditions"), rows)?;
    } else if listing == Listing::Summary {
        summarise(&mut report, &sizes)?;
    } else {
        let verdicts = regions.verdicts().enumerate();
        let rows = verdicts
            .filter(|&(row, _)| loaded.table.has_outcome(row))
            .map(|(row, verdict)| layout.row(loaded.names.of(row), &verdict));
        report.section(layout.section("objects", "name"), rows)?;
    }
    report.finish()
}

fn report_small_classes(report: &mut Report<'_>, share: Degree) -> Result<()> {
    report.fact("small_classes", share)?;
    if share == Degree::ZERO {
        return Ok(());
    }
    report.remark(format_args!(
        "Classes of under {} rows mostly repeat their own outcomes; --evaluate shows how new rows fare.",
        Regions::LEAST_EVIDENCE
    ))
}

/// A phrase for people, and an object for programs.
fn conditions<'t>(rule: &Rule<'t>, is_json: bool) -> Value<'t> {
    match is_json {
        true => Value::record(
            rule.conditions
                .iter()
                .map(|has| (has.attribute, has.value.to_string())),
        ),
        false => rule.premise().into(),
    }
}
