//! The columns that `--top` adds.

use anyhow::Result;
use fca::Stable;
use fca::draw::{Label, Labels};

use super::presentation::{Presentation, Shape};
use crate::output::{Format, Report, Value};

/// Concepts with their stability, which stands after the first column, the support.
pub(super) struct WithStability<'a, P> {
    pub(super) plain: &'a P,
    pub(super) object_count: usize,
}

impl<P: Presentation> WithStability<'_, P> {
    /// The column that a table leaves out. The stable concepts of many objects are large, so it
    /// would show the same first few names again and again.
    fn hidden(&self, shape: Shape) -> Option<usize> {
        const MANY_OBJECTS: usize = 50;
        let is_hidden = shape.format == Format::Table && self.object_count > MANY_OBJECTS;
        (self.plain.columns(shape).iter()).position(|column| is_hidden && column == "extent")
    }
}

impl<P: Presentation> Presentation for WithStability<'_, P> {
    type Concept = Stable<P::Concept>;

    fn introduce(&self, report: &mut Report<'_>) -> Result<()> {
        self.plain.introduce(report)?;
        report.remark(
            "Stability is the fewest objects that a concept loses to any further attribute.",
        )?;
        report.remark("The expected support is what independent columns would give.")
    }

    fn columns(&self, shape: Shape) -> Vec<String> {
        let mut columns = self.plain.columns(shape);
        self.hidden(shape).map(|at| columns.remove(at));
        columns.splice(1..1, ["expected_support", "stability"].map(String::from));
        columns
    }

    fn rows(&self, stable: &Self::Concept, shape: Shape) -> Vec<Vec<Value<'_>>> {
        let expected = match shape.format {
            Format::Table => (10.0 * stable.expected_support).round() / 10.0,
            Format::Csv | Format::Json => stable.expected_support,
        };
        let mut rows = self.plain.rows(&stable.concept, shape);
        for row in &mut rows {
            self.hidden(shape).map(|at| row.remove(at));
            row.splice(1..1, [expected.into(), stable.stability.into()]);
        }
        rows
    }

    fn label<'c>(&self, stable: &'c Self::Concept, labels: Labels) -> Label<'c> {
        self.plain.label(&stable.concept, labels)
    }
}
