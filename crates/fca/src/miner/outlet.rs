//! Where the search delivers its concepts.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use fearless_simd::Level;

use crate::concept::{Found, Legend};
use crate::{Context, Progress, Stopped};

/// What is left to search below a concept, if anything is and the search goes on.
pub(super) type Below<T> = ControlFlow<(), Option<T>>;

/// What a visitor wants after a concept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Descend,
    /// The concept does not count, and neither does any below it.
    Skip,
    Stop,
}

pub(super) type Visitor<'a> = dyn FnMut(&Found<'_>) -> Flow + 'a;

/// What the threads of one search share.
pub(super) struct Run<'a> {
    pub(super) context: &'a Context,
    pub(super) level: Level,
    pub(super) min_support: usize,
    /// The least weight of the rows that are searched, and at least 1: the concept without rows is
    /// a case of its own.
    pub(super) floor: u32,
    /// Whether the search adds objects to extents, and not attributes to intents.
    pub(super) is_transposed: bool,
    pub(super) progress: Progress<'a>,
    pub(super) status: Status,
}

#[derive(Default)]
pub(super) struct Status {
    concepts: AtomicU64,
    is_over: AtomicBool,
    /// Whether it was the progress callback that ended the search, and not the visitor.
    is_cancelled: AtomicBool,
}

impl Run<'_> {
    fn stop<T>(&self) -> ControlFlow<(), T> {
        self.status.is_over.store(true, Relaxed);
        ControlFlow::Break(())
    }

    /// Adds to the concepts that are done, and learns whether to go on.
    #[cold]
    pub(super) fn report(&self, concepts: u64) -> ControlFlow<()> {
        let done = self.status.concepts.fetch_add(concepts, Relaxed) + concepts;
        if self.status.is_over.load(Relaxed) {
            return ControlFlow::Break(());
        }
        if self.progress.report("concepts", done, None).is_err() {
            self.status.is_cancelled.store(true, Relaxed);
            return self.stop();
        }
        ControlFlow::Continue(())
    }

    /// Reports the last concepts.
    pub(super) fn finish(&self, concepts: u64) -> Result<(), Stopped> {
        let _ = self.report(concepts);
        match self.status.is_cancelled.load(Relaxed) {
            true => Err(Stopped),
            false => Ok(()),
        }
    }
}

/// One thread's way to the visitor and to the progress callback.
pub(super) struct Outlet<'a> {
    pub(super) run: &'a Run<'a>,
    pub(super) visitor: &'a mut Visitor<'a>,
    pub(super) unreported: &'a mut Unreported,
}

/// What a thread has done since it last reported.
#[derive(Default)]
pub(super) struct Unreported {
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
        legend: &Legend,
        columns: &[u64],
        support: u32,
    ) -> ControlFlow<(), bool> {
        let found = Found {
            context: self.run.context,
            support: support as usize,
            legend,
            columns,
        };
        if self.run.is_transposed {
            self.deliver_transposed(found)
        } else {
            self.deliver(found)
        }
    }

    /// Turns a concept of the transposed context into one of the context.
    fn deliver_transposed(&mut self, dual: Found) -> ControlFlow<(), bool> {
        let support = dual.intent_len();
        if support < self.run.min_support {
            return self.spend(1).map_continue(|()| true);
        }
        let (rows, mut legend) = (dual.context.row_sets(), Legend::default());
        let columns = rows
            .shared_bits(dual.unordered_intent())
            .unwrap_or_else(|| {
                legend = Legend::fixed(rows.intersection(&dual.intent()));
                Vec::new()
            });
        // Extents grow in this direction, so a concept that is skipped says nothing of the next.
        self.deliver(Found {
            support,
            legend: &legend,
            columns: &columns,
            ..dual
        })
        .map_continue(|_| true)
    }

    #[inline(always)]
    fn deliver(&mut self, found: Found) -> ControlFlow<(), bool> {
        let flow = (self.visitor)(&found);
        if flow == Flow::Stop {
            return self.run.stop();
        }
        self.unreported.concepts += u64::from(flow == Flow::Descend);
        self.spend(1)?;
        ControlFlow::Continue(flow == Flow::Descend)
    }

    /// Counts work, so that a search can be followed and stopped even while it finds little.
    #[inline(always)]
    pub(super) fn spend(&mut self, work: usize) -> ControlFlow<()> {
        self.unreported.work += work;
        if self.unreported.work < Self::PACE {
            return ControlFlow::Continue(());
        }
        self.run.report(std::mem::take(self.unreported).concepts)
    }
}
