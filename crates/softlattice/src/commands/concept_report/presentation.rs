//! What each kind of concept has to say about itself.

use anyhow::Result;
use fca::draw::{Label, Labels};

use crate::output::{Format, Report, Value};

/// The list that concepts are shown in.
#[derive(Clone, Copy)]
pub(in crate::commands) struct Shape {
    pub(in crate::commands) format: Format,
    /// How many concepts it has, if that is known at its start.
    pub(in crate::commands) total: Option<usize>,
}

/// How the concepts of one kind are shown.
pub(in crate::commands) trait Presentation {
    type Concept;

    /// Writes what stands above the concepts.
    fn introduce(&self, report: &mut Report<'_>) -> Result<()>;

    fn columns(&self, shape: Shape) -> Vec<String>;

    /// The rows of one concept.
    fn rows(&self, concept: &Self::Concept, shape: Shape) -> Vec<Vec<Value<'_>>>;

    /// Whether each concept has just one row.
    fn has_single_rows(&self, _: Shape) -> bool {
        true
    }

    /// Whether concepts are numbered even where no other row refers to them.
    fn is_numbered(&self, _: Shape) -> bool {
        false
    }

    /// What a drawing may write at a concept.
    fn label<'c>(&self, concept: &'c Self::Concept, labels: Labels) -> Label<'c>;

    /// How to read a drawing, where that is not as usual.
    fn key(&self, _: Labels) -> Option<String> {
        None
    }
}
