//! The rows that list concepts.

use std::borrow::Borrow;

use anyhow::Result;
use fca::Poset;

use super::presentation::{Presentation, Shape};
use crate::output::{Report, Rows, Section, Value};

/// The section `concepts`, while it is being written.
pub(in crate::commands) struct Listing<'r, 'a, P: Presentation> {
    presentation: &'r P,
    /// The order, where each concept names those directly above it.
    poset: Option<&'r Poset<P::Concept>>,
    shape: Shape,
    is_numbered: bool,
    rows: Rows<'r, 'a>,
    count: usize,
}

impl<'r, 'a, P: Presentation> Listing<'r, 'a, P> {
    /// Starts a list of `total` concepts, if that is known.
    pub(in crate::commands) fn new(
        report: &'r mut Report<'a>,
        presentation: &'r P,
        poset: Option<&'r Poset<P::Concept>>,
        total: Option<usize>,
    ) -> Result<Self> {
        let format = report.format();
        let shape = Shape { format, total };
        let is_numbered = poset.is_some() || presentation.is_numbered(shape);
        let mut columns = Vec::from_iter(is_numbered.then(|| "concept".to_owned()));
        columns.extend(poset.map(|_| "below".to_owned()));
        columns.extend(presentation.columns(shape));
        let section = Section::new("concepts", columns);
        let rows = report.rows(match total {
            Some(total) if presentation.has_single_rows(shape) => section.total(total),
            _ => section,
        })?;
        Ok(Self {
            presentation,
            poset,
            shape,
            is_numbered,
            rows,
            count: 0,
        })
    }

    /// Adds a concept, and says whether more would be shown.
    pub(super) fn push(&mut self, concept: &P::Concept) -> Result<bool> {
        let mut head = Vec::from_iter(self.is_numbered.then_some(self.count.into()));
        if let Some(poset) = self.poset {
            head.push(Value::list(
                poset.upper_neighbours(self.count)?.iter().copied(),
            ));
        }
        for mut row in self.presentation.rows(concept, self.shape) {
            // Only a concept's first row shows its head.
            let cells = head
                .iter_mut()
                .map(|cell| std::mem::replace(cell, Value::Missing));
            row.splice(..0, cells);
            self.rows.push(&row)?;
        }
        self.count += 1;
        Ok(self.rows.wants_more())
    }

    /// Adds as many of the concepts as would be shown, and ends the list.
    pub(in crate::commands) fn finish_with(
        mut self,
        concepts: impl IntoIterator<Item: Borrow<P::Concept>>,
    ) -> Result<()> {
        for concept in concepts {
            if !self.push(concept.borrow())? {
                break;
            }
        }
        self.finish()
    }

    pub(super) fn finish(self) -> Result<()> {
        self.rows.finish()
    }
}
