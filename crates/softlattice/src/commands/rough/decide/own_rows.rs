//! `decide` on a table's own rows: their regions, and the rules that describe them.

use anyhow::Result;
use roughdec::ThreeWay;

use super::layout::{Layout, report_outcomes, report_small_classes, report_three_way, summarise};
use super::rules;
use crate::commands::rough::cells::explain;
use crate::commands::rough::table::Loaded;
use crate::session::Session;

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
    let mut report = session.output.report()?;
    loaded.describe(&mut report)?;
    report_three_way(&mut report, three_way)?;
    report.fact("classes", regions.class_count())?;
    let sizes = report_outcomes(&mut report, three_way, &regions.outcomes())?;
    if let Some(losses) = three_way.losses() {
        report.fact("mean_loss", regions.mean_loss(losses))?;
    }
    report_small_classes(&mut report, regions.small_classes())?;

    let layout = Layout::of(three_way);
    if listing == Listing::Rules {
        rules::list(&mut report, layout, &three_way.rules(&loaded.table)?)?;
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
