//! `decide --predict`: decisions on new rows.

use anyhow::Result;
use roughdec::{Batch, Classifier, Prediction};

use super::layout::{Layout, by_outcome, report_classifier, report_unseen, rounded, summarise};
use crate::commands::rough::cells::hand_over;
use crate::commands::rough::options::RegionSizes;
use crate::commands::rough::table::Loaded;
use crate::input::{Source, Table};
use crate::output::{Format, Section, Value};
use crate::session::Session;

/// How much is said of each row.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    Nothing,
    Verdict,
    Explanation,
}

/// A file of rows to decide.
pub(super) struct NewRows {
    file: Table,
    /// The column of each of the classifier's attributes.
    columns: Vec<usize>,
}

impl NewRows {
    pub(super) fn open(
        classifier: &Classifier,
        source: &Source,
        session: &mut Session<'_>,
    ) -> Result<Self> {
        let file = session.input.companion_table(source)?;
        // Cells that the classifier does not consult are never read, so any column stands in for them.
        let mut columns = vec![0; classifier.attribute_names().len()];
        for &index in classifier.order() {
            columns[index] = file.column(&classifier.attribute_names()[index])?;
        }
        Ok(Self { file, columns })
    }

    /// Gives `take` the name and the prediction of each row, in their order.
    pub(super) fn decide<'c>(
        mut self,
        batch: &mut Batch<'c>,
        mut take: impl FnMut(String, Prediction<'c>) -> Result<()>,
    ) -> Result<()> {
        let (id, mut names) = (self.file.id_column(), Vec::new());
        loop {
            while !batch.is_full()
                && let Some(row) = self.file.next_row()?
            {
                hand_over(row, &self.columns, |cells| batch.add(&cells.to_vec()))?;
                names.push(row.name(id));
            }
            if names.is_empty() {
                return Ok(());
            }
            for (name, prediction) in names.drain(..).zip(batch.decide()) {
                take(name, prediction)?;
            }
        }
    }
}

/// Decides rows as they stream by, so the size of each region comes last.
pub(super) fn run(
    detail: Detail,
    classifier: &Classifier,
    source: &Source,
    loaded: Option<&Loaded>,
    session: &mut Session<'_>,
) -> Result<()> {
    let rows = NewRows::open(classifier, source, session)?;
    let mut batch = Batch::new(classifier);
    if detail == Detail::Explanation {
        batch = batch.explained()?;
    }
    let mut report = session.output.report()?;
    report_classifier(&mut report, classifier, loaded)?;

    let columns = Columns {
        classifier,
        layout: Layout::of(classifier.three_way()),
        has_probabilities: report.format() == Format::Json
            && classifier.three_way().target_value().is_none(),
        explains: detail == Detail::Explanation,
    };
    let mut objects = (detail != Detail::Nothing)
        .then(|| report.rows(columns.section()))
        .transpose()?;
    let mut sizes = RegionSizes::default();
    rows.decide(&mut batch, |name, prediction| {
        sizes.add(prediction.verdict.region, 1);
        match objects.as_mut().filter(|objects| objects.wants_more()) {
            Some(objects) => objects.push(&columns.row(name, &prediction)),
            None => Ok(()),
        }
    })?;
    objects.map_or(Ok(()), |objects| objects.finish())?;
    sizes.report(&mut report)?;
    report_unseen(&mut report, batch.unseen())?;
    if detail == Detail::Nothing {
        summarise(&mut report, &sizes)?;
    }
    report.finish()
}

/// The columns of a prediction: those of its verdict, and up to two more.
struct Columns<'c> {
    classifier: &'c Classifier,
    layout: Layout,
    has_probabilities: bool,
    explains: bool,
}

impl<'c> Columns<'c> {
    fn section(&self) -> Section {
        let mut headings = self.layout.headings("name");
        headings.extend(self.has_probabilities.then_some("probabilities"));
        headings.extend(self.explains.then_some("explanation"));
        Section::new("objects", headings)
    }

    fn row(&self, name: String, prediction: &Prediction<'c>) -> Vec<Value<'c>> {
        let mut row = self.layout.row(name.into(), &prediction.verdict);
        if self.has_probabilities {
            row.push(by_outcome(
                self.classifier.decision(),
                &prediction.probabilities,
            ));
        }
        if self.explains {
            let changes = prediction.influences.iter();
            row.push(Value::record(
                changes.map(|by| (by.attribute, rounded(by.change))),
            ));
        }
        row
    }
}
