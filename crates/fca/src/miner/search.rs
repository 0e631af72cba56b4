//! The walk through the tree of subproblems, on one thread or on all.
//!
//! This is close-by-one. A concept's candidates are tried from the rarest; each child keeps the
//! later ones as its candidates, and is barred from the earlier ones. A closure that holds a barred
//! column has been found elsewhere, so each concept is found once and none has to be remembered.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use fearless_simd::Level;
use rayon::prelude::*;

use super::bit_table::BitTable;
use super::dense::{DenseNode, expected_tests};
use super::kernel::Kernels;
use super::labels::Labels;
use super::outlet::{Outlet, Tally, Visitor};
use super::pool::Pool;
use super::project::Counters;
use super::slots::Slots;
use super::sparse::{ListTable, SparseNode};
use crate::context::sets::{Sets, count, full};
use crate::{Context, Progress, Stopped};

/// A subproblem: the objects of a concept, and the columns that may still join its intent.
pub(super) enum Table {
    Bits(BitTable),
    Lists(ListTable),
    /// Some rows of a table of bits that was not worth copying.
    View(DenseNode),
}

impl Table {
    /// Whether there may be enough below this table to share between threads.
    fn is_large(&self) -> bool {
        let (rows, candidates) = match self {
            // Splitting what the kernel could take whole has a price, so it needs more.
            Self::Bits(table) if Kernels::fits(table.len(), table.width()) => {
                let open = table.words.iter().zip(table.candidates.iter().cycle());
                let crosses: u32 = open.map(|(word, open)| (word & open).count_ones()).sum();
                let (rows, candidates) = (table.len() as f64, count(&table.candidates));
                let density = f64::from(crosses) / rows / candidates as f64;
                return table.len() >= 16 && expected_tests(candidates, density, 1.0 / rows) >= 5e5;
            }
            Self::Bits(table) => (table.len(), count(&table.candidates)),
            Self::Lists(table) => (table.weights.len(), table.candidates),
            Self::View(node) => return node.child_count() >= 8,
        };
        rows.min(candidates) >= 16
    }
}

/// What is left to search below a concept, if anything is and the search goes on.
pub(super) type Below = ControlFlow<(), Option<Table>>;

/// A table that is ready to give its children.
enum Node {
    Dense(DenseNode),
    Sparse(SparseNode),
}

impl Node {
    fn child_count(&self) -> usize {
        match self {
            Self::Dense(node) => node.child_count(),
            Self::Sparse(node) => node.child_count(),
        }
    }

    fn child(&self, rank: usize, scratch: &mut Scratch, outlet: &mut Outlet) -> Below {
        match self {
            Self::Dense(node) => node.child(rank, scratch, outlet),
            Self::Sparse(node) => node.child(rank, scratch, outlet),
        }
    }
}

/// The room that one thread works in.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) attribute_count: usize,
    pub(super) counters: Counters,
    pub(super) slots: Slots,
    kernels: Kernels,
}

/// Lends the current thread's visitor to a piece of work.
pub(super) type Lender<'a> = dyn Fn(&mut dyn FnMut(&mut Visitor)) + Sync + 'a;

/// One run of the miner.
pub(super) struct Search<'a> {
    pub(super) context: &'a Context,
    pub(super) level: Level,
    /// The least support, and at least 1: the concept without objects is a case of its own.
    pub(super) floor: u32,
    pub(super) min_support: usize,
    /// Whether the search adds objects to extents, and not attributes to intents.
    pub(super) is_transposed: bool,
    progress: Progress<'a>,
    workers: Pool<(Scratch, Tally)>,
    done: AtomicU64,
    is_over: AtomicBool,
    is_cancelled: AtomicBool,
}

impl<'a> Search<'a> {
    /// Tables are split until each is about one part in 2¹⁰ of the whole.
    const HALVINGS: usize = 10;

    pub(super) fn new(
        context: &'a Context,
        min_support: usize,
        level: Level,
        progress: Progress<'a>,
    ) -> Self {
        // The search is fastest with few columns, but only extents that shrink can stop at a floor.
        let (objects, attributes) = (context.object_count(), context.attribute_count());
        let is_transposed = attributes > 64.max(objects) && (min_support <= 2 || objects <= 24);
        let floor = if is_transposed {
            1
        } else {
            min_support.clamp(1, u32::MAX as usize) as u32
        };
        Self {
            context,
            is_transposed,
            level,
            floor,
            min_support,
            progress,
            workers: Pool::new(1),
            done: AtomicU64::new(0),
            is_over: AtomicBool::new(false),
            is_cancelled: AtomicBool::new(false),
        }
    }

    /// Runs on this thread.
    pub(super) fn run(self, visitor: &mut Visitor) -> Result<(), Stopped> {
        let _ = self.work(visitor, |scratch, outlet| {
            match self.root(scratch, outlet)? {
                Some(table) => self.descend(table, scratch, outlet),
                None => ControlFlow::Continue(()),
            }
        });
        self.finish()
    }

    /// Runs on all threads of the current pool.
    pub(super) fn run_in_parallel(mut self, lender: &Lender) -> Result<(), Stopped> {
        let threads = rayon::current_num_threads();
        self.workers = Pool::new(threads);
        let halvings = if threads > 1 { Self::HALVINGS } else { 0 };
        let _ = self.share(lender, halvings, &|scratch, outlet| {
            self.root(scratch, outlet)
        });
        self.finish()
    }

    pub(super) fn stop<T>(&self) -> ControlFlow<(), T> {
        self.is_over.store(true, Relaxed);
        ControlFlow::Break(())
    }

    /// Adds to the concepts that are done, and learns whether to go on.
    #[cold]
    pub(super) fn report(&self, concepts: u64) -> ControlFlow<()> {
        let done = self.done.fetch_add(concepts, Relaxed) + concepts;
        if self.is_over.load(Relaxed) {
            return ControlFlow::Break(());
        }
        if self.progress.report("concepts", done, None).is_err() {
            self.is_cancelled.store(true, Relaxed);
            return self.stop();
        }
        ControlFlow::Continue(())
    }

    fn finish(self) -> Result<(), Stopped> {
        let _ = self.report(self.workers.drain().map(|(_, tally)| tally.concepts).sum());
        if self.is_cancelled.into_inner() {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    fn rows(&self) -> &Sets {
        if self.is_transposed {
            self.context.column_sets()
        } else {
            self.context.row_sets()
        }
    }

    fn work<T>(
        &self,
        visitor: &mut Visitor,
        job: impl FnOnce(&mut Scratch, &mut Outlet) -> T,
    ) -> T {
        let attribute_count = self.rows().universe();
        let fresh = || {
            (
                Scratch {
                    attribute_count,
                    ..Scratch::default()
                },
                Tally::default(),
            )
        };
        self.workers.with(fresh, |(scratch, tally)| {
            job(
                scratch,
                &mut Outlet {
                    search: self,
                    visitor,
                    tally,
                },
            )
        })
    }

    /// Delivers the top and the bottom, and returns the table of all objects.
    fn root(&self, scratch: &mut Scratch, outlet: &mut Outlet) -> Below {
        self.report(0)?;
        let (rows, labels) = (self.rows(), Labels::default());
        if (self.min_support == 0 || self.is_transposed)
            && rows.iter().all(|row| row.len() < rows.universe())
        {
            outlet.emit(&labels, &full(rows.universe()), 0)?;
        }
        let support = rows.len() as u32;
        if support < self.floor {
            return ControlFlow::Continue(None);
        }
        // A narrow table keeps the context's own columns, so its intents need no translating.
        if let (1..=2, Some(words), Some(intent)) =
            (rows.stride(), rows.words(), rows.shared_bits(0..rows.len()))
        {
            let all = full(rows.universe());
            let descend = outlet.emit(&labels, &intent, support)?;
            let candidates = all
                .iter()
                .zip(&intent)
                .map(|(all, shared)| all & !shared)
                .collect();
            let (words, weights) = (words.to_vec(), vec![1; rows.len()]);
            let table = BitTable {
                labels: Arc::new(labels),
                intent,
                candidates,
                words,
                weights,
            };
            return ControlFlow::Continue(descend.then_some(Table::Bits(table)));
        }
        let rows = rows.iter().map(|row| (row.iter(), 1));
        ControlFlow::Continue(
            match scratch.census(rows.clone(), &labels, self.floor, |_| true) {
                Some(census) if outlet.emit(&census.labels, &[], support)? => {
                    scratch.project(rows, census)
                }
                _ => None,
            },
        )
    }

    fn open(&self, table: Table) -> Node {
        match table {
            Table::Bits(table) => Node::Dense(DenseNode::new(self.level, table, self.floor)),
            Table::Lists(table) => Node::Sparse(SparseNode::new(table)),
            Table::View(node) => Node::Dense(node),
        }
    }

    /// Delivers all concepts below a table, with no recursion.
    ///
    /// The children with the fewest candidates go first, so the stack only grows deep after very
    /// many concepts, and a limit is reached before memory is.
    fn descend(&self, table: Table, scratch: &mut Scratch, outlet: &mut Outlet) -> ControlFlow<()> {
        let mut stack = Vec::new();
        let mut next = Some(table);
        loop {
            match next.take() {
                Some(Table::Bits(table)) if Kernels::fits(table.len(), table.width()) => {
                    scratch.kernels.search(self.level, &table, outlet)?;
                }
                Some(table) => {
                    let node = self.open(table);
                    stack.push((0..node.child_count(), node));
                }
                None => {}
            }
            let Some((ranks, node)) = stack.last_mut() else {
                return ControlFlow::Continue(());
            };
            match ranks.next_back() {
                Some(rank) => next = node.child(rank, scratch, outlet)?,
                None => drop(stack.pop()),
            }
        }
    }

    /// Makes a table, and searches it here or shares its children between the threads.
    fn share(
        &self,
        lender: &Lender,
        halvings: usize,
        make: &dyn Fn(&mut Scratch, &mut Outlet) -> Below,
    ) -> ControlFlow<()> {
        let mut left = ControlFlow::Continue(None);
        lender(&mut |visitor| {
            left = self.work(visitor, |scratch, outlet| match make(scratch, outlet)? {
                Some(table) if halvings == 0 || !table.is_large() => {
                    self.descend(table, scratch, outlet).map_continue(|()| None)
                }
                table => ControlFlow::Continue(table),
            });
        });
        let Some(table) = left? else {
            return ControlFlow::Continue(());
        };
        let node = self.open(table);
        let ranks = (0..node.child_count())
            .into_par_iter()
            .rev()
            .with_max_len(1 + node.child_count() / 256);
        ranks.try_for_each(|rank| {
            // In dense data each child is up to half of what is left; otherwise they are alike.
            let halvings =
                halvings.saturating_sub(1 + rank.min(node.child_count().ilog2() as usize));
            self.share(lender, halvings, &|scratch, outlet| {
                node.child(rank, scratch, outlet)
            })
        })
    }
}
