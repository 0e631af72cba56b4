//! The line diagram that `lattice -o` writes.

use anyhow::Result;
use fca::Poset;
use fca::draw::{Drawer, Labels};

use super::presentation::Presentation;
use crate::Session;
use crate::output::Document;

#[derive(Clone, Copy, clap::Args)]
pub(in crate::commands) struct Drawing {
    /// What a drawing writes at each concept
    #[arg(long, default_value = "reduced")]
    labels: LabelKind,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LabelKind {
    /// Each name once: an attribute holds for all below it, and an object belongs to all above
    Reduced,
    /// The whole intent and extent
    Full,
}

impl Drawing {
    /// For concepts whose labels cannot be reduced.
    pub(in crate::commands) fn with_full_labels(mut self) -> Self {
        self.labels = LabelKind::Full;
        self
    }

    /// Draws `poset` if `-o` asks for that, and returns how to read the drawing.
    pub(super) fn save<P: Presentation>(
        self,
        presentation: &P,
        poset: &Poset<P::Concept>,
        session: &Session<'_>,
    ) -> Result<Option<String>> {
        let Some(document) = session.output.document() else {
            return Ok(None);
        };
        let labels = match self.labels {
            LabelKind::Reduced => Labels::Reduced,
            LabelKind::Full => Labels::Full,
        };
        let diagram = Drawer::new()
            .labels(labels)
            .limit(session.limit.unwrap_or(Drawer::DEFAULT_LIMIT))
            .draw(poset, |concept| presentation.label(concept, labels))?;
        session.output.save(match document {
            Document::Dot => diagram.to_dot(),
            Document::Tex => diagram.to_tikz(),
            _ => diagram.to_svg(),
        })?;
        Ok(presentation.key(labels))
    }
}
