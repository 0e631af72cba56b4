//! The line diagram that `lattice -o` writes.

use anyhow::Result;
use fca::Poset;
use fca::draw::{Diagram, Drawer, Labels, Layout};

use super::presentation::Presentation;
use crate::output::{Document, Output};
use crate::session::Session;

#[derive(Clone, Copy, clap::Args)]
pub(in crate::commands) struct Drawing {
    /// What a drawing writes at each concept [default: counts for many objects or few of the
    /// concepts, else reduced]
    #[arg(long)]
    labels: Option<LabelKind>,

    /// How a drawing places the concepts [default: whichever is clearer]
    #[arg(long)]
    layout: Option<LayoutKind>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LabelKind {
    /// Names: an attribute holds for all concepts below it, and an object belongs to all above
    Reduced,
    /// The whole intent and extent
    Full,
    /// Attributes as in `reduced`, with the number and share of the objects
    Counts,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LayoutKind {
    /// Straight edges, with one direction for each attribute
    Additive,
    /// Rows, with edges that bend around concepts
    Layered,
}

impl Drawing {
    /// The files that a diagram can be written to.
    pub(in crate::commands) const DOCUMENTS: &[Document] =
        &[Document::Svg, Document::Html, Document::Tex, Document::Dot];

    /// For concepts whose labels cannot be reduced.
    pub(in crate::commands) fn with_full_labels(mut self) -> Self {
        self.labels = Some(LabelKind::Full);
        self
    }

    /// Draws `poset` if `-o` asks for that, and returns how to read the drawing.
    pub(super) fn save<P: Presentation>(
        self,
        presentation: &P,
        poset: &Poset<P::Concept>,
        session: &Session<'_>,
    ) -> Result<Option<String>> {
        if session.output.document().is_none() {
            return Ok(None);
        }
        let labels = self.labels.map(|kind| match kind {
            LabelKind::Reduced => Labels::Reduced,
            LabelKind::Full => Labels::Full,
            LabelKind::Counts => Labels::Counts,
        });
        let layout = self.layout.map(|kind| match kind {
            LayoutKind::Additive => Layout::Additive,
            LayoutKind::Layered => Layout::Layered,
        });
        let mut diagram = Drawer::new()
            .labels(labels)
            .layout(layout)
            .limit(session.limit.unwrap_or(Drawer::DEFAULT_LIMIT))
            .draw(poset, |concept| {
                presentation.label(concept, labels.unwrap_or_default())
            })?;
        let key = presentation.key(diagram.labels());
        if let Some(key) = &key {
            diagram = diagram.legend([key]);
        }
        Self::write(&diagram, &session.output)?;
        Ok(key)
    }

    /// Writes `diagram` in the form that `-o` names.
    pub(in crate::commands) fn write(diagram: &Diagram, output: &Output<'_>) -> Result<()> {
        output.save(match output.document() {
            Some(Document::Dot) => diagram.to_dot(),
            Some(Document::Tex) => diagram.to_tikz(),
            Some(Document::Html) => diagram.to_html(),
            _ => diagram.to_svg(),
        })
    }
}
