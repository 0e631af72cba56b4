//! `decide --predict`: decisions on new rows.

use anyhow::Result;
use roughdec::Classifier;

use super::layout::{Layout, report_classifier, summarise};
use crate::Session;
use crate::commands::rough::cells::hand_over;
use crate::commands::rough::options::RegionSizes;
use crate::commands::rough::table::Loaded;
use crate::input::Source;

/// Decides rows as they stream by, so the size of each region comes last.
pub(super) fn run(
    summary: bool,
    classifier: &Classifier,
    source: &Source,
    loaded: Option<&Loaded>,
    session: &mut Session<'_>,
) -> Result<()> {
    let mut file = session.input.companion_table(source)?;
    // Cells that the classifier does not consult are never read, so any column stands in for them.
    let mut columns = vec![0; classifier.attribute_names().len()];
    for &index in classifier.order() {
        columns[index] = file.column(&classifier.attribute_names()[index])?;
    }
    let id = file.id_column();
    let mut report = session.output.report()?;
    report_classifier(&mut report, classifier, loaded)?;

    let layout = Layout::of(classifier.three_way());
    let section = layout.section("objects", "name");
    let mut objects = (!summary).then(|| report.rows(section)).transpose()?;
    let mut sizes = RegionSizes::default();
    while let Some(row) = file.next_row()? {
        let verdict = hand_over(row, &columns, |cells| classifier.predict(&cells.to_vec()))?;
        sizes.add(verdict.region, 1);
        if let Some(objects) = objects.as_mut().filter(|objects| objects.wants_more()) {
            objects.push(&layout.row(row.name(id).into(), &verdict))?;
        }
    }
    objects.map_or(Ok(()), |objects| objects.finish())?;
    sizes.report(&mut report)?;
    if summary {
        summarise(&mut report, &sizes)?;
    }
    report.finish()
}
