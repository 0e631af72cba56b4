//! Where the search delivers its concepts.

use std::ops::ControlFlow;

use super::Found;
use super::labels::Labels;
use super::search::Search;

/// What a visitor wants after a concept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Descend,
    /// The concept does not count, and neither does any below it.
    Skip,
    Stop,
}

pub(super) type Visitor<'a> = dyn FnMut(&Found<'_>) -> Flow + 'a;

/// One thread's way to the visitor and to the progress callback.
pub(super) struct Outlet<'a> {
    pub(super) search: &'a Search<'a>,
    pub(super) visitor: &'a mut Visitor<'a>,
    pub(super) tally: &'a mut Tally,
}

/// What a thread has done since it last reported.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) concepts: u64,
    work: usize,
}

impl Outlet<'_> {
    /// The concepts, or rows of tables, between two reports: about a millisecond of work.
    const PACE: usize = 1 << 14;

    /// Delivers a concept, and says whether to search below it.
    #[inline(always)]
    pub(super) fn emit(
        &mut self,
        labels: &Labels,
        columns: &[u64],
        support: u32,
    ) -> ControlFlow<(), bool> {
        let found = Found {
            context: self.search.context,
            support: support as usize,
            labels,
            columns,
        };
        if self.search.is_transposed {
            self.deliver_transposed(found)
        } else {
            self.deliver(found)
        }
    }

    /// Turns a concept of the transposed context into one of the context.
    fn deliver_transposed(&mut self, dual: Found) -> ControlFlow<(), bool> {
        let support = dual.intent_len();
        if support < self.search.min_support {
            return self.spend(1).map_continue(|()| true);
        }
        let (rows, mut labels) = (dual.context.row_sets(), Labels::default());
        let columns = rows
            .shared_bits(dual.unordered_intent())
            .unwrap_or_else(|| {
                labels.fixed.extend(
                    rows.intersection(&dual.intent())
                        .iter()
                        .map(|&attribute| attribute as u32),
                );
                Vec::new()
            });
        // Extents grow in this direction, so a concept that is skipped says nothing of the next.
        self.deliver(Found {
            support,
            labels: &labels,
            columns: &columns,
            ..dual
        })
        .map_continue(|_| true)
    }

    #[inline(always)]
    fn deliver(&mut self, found: Found) -> ControlFlow<(), bool> {
        let flow = (self.visitor)(&found);
        if flow == Flow::Stop {
            return self.search.stop();
        }
        self.tally.concepts += u64::from(flow == Flow::Descend);
        self.spend(1)?;
        ControlFlow::Continue(flow == Flow::Descend)
    }

    /// Counts work, so that a search can be followed and stopped even while it finds little.
    #[inline(always)]
    pub(super) fn spend(&mut self, work: usize) -> ControlFlow<()> {
        self.tally.work += work;
        if self.tally.work < Self::PACE {
            return ControlFlow::Continue(());
        }
        self.search.report(std::mem::take(self.tally).concepts)
    }
}
