//! The walk through the tree of subproblems, on one thread or on all.
//!
//! This is close-by-one (Kuznetsov). A concept's candidates are tried from the rarest; each child
//! keeps the later ones as its candidates, and is barred from the earlier ones. A concept below is
//! reached through the first candidate that it holds, and through any other its closure would hold
//! a barred column. So each concept is found once, and none has to be remembered.

use std::ops::ControlFlow;
use std::sync::Arc;

use fearless_simd::Level;
use rayon::prelude::*;

use super::bit_table::BitTable;
use super::dense::{DenseNode, Subproblem, expected_tests};
use super::kernel::Kernels;
use super::outlet::{Below, Outlet, Run, Status, Unreported, Visitor};
use super::pool::Pool;
use super::project::{Layout, Projector};
use super::sparse::SparseNode;
use crate::bits::{count, full};
use crate::concept::Legend;
use crate::context::sets::Sets;
use crate::{Context, Progress, Stopped};

impl Subproblem {
    /// Whether there may be enough below this table to share between threads.
    fn is_large(&self) -> bool {
        let (rows, candidates) = match self {
            // Splitting what the kernel could take whole has a price, so it needs more.
            Self::Copied(Layout::Bits(table)) if Kernels::fits(table.len(), table.width()) => {
                let open = table.words.iter().zip(table.candidates.iter().cycle());
                let crosses: u32 = open.map(|(word, open)| (word & open).count_ones()).sum();
                let (rows, candidates) = (table.len() as f64, count(&table.candidates));
                let density = f64::from(crosses) / rows / candidates as f64;
                return table.len() >= 16 && expected_tests(candidates, density, 1.0 / rows) >= 5e5;
            }
            Self::Copied(Layout::Bits(table)) => (table.len(), count(&table.candidates)),
            Self::Copied(Layout::Lists(table)) => (table.weights.len(), table.candidates),
            Self::View(node) => return node.child_count() >= 8,
        };
        rows.min(candidates) >= 16
    }
}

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

    fn child(
        &self,
        rank: usize,
        projector: &mut Projector,
        outlet: &mut Outlet,
    ) -> Below<Subproblem> {
        match self {
            Self::Dense(node) => node.child(rank, projector, outlet),
            Self::Sparse(node) => (node.child(rank, projector, outlet))
                .map_continue(|table| table.map(Subproblem::Copied)),
        }
    }
}

/// The room that one thread works in.
struct Worker {
    projector: Projector,
    kernels: Kernels,
}

/// Lends the current thread's visitor to a piece of work.
pub(super) type Lender<'a> = dyn Fn(&mut dyn FnMut(&mut Visitor)) + Sync + 'a;

/// One search of a context.
pub(super) struct Search<'a> {
    run: Run<'a>,
    workers: Pool<(Worker, Unreported)>,
}

impl<'a> Search<'a> {
    /// Tables are split until each is about one part in 2¹⁰ of the whole.
    const HALVINGS: usize = 10;

    pub(super) fn new(
        context: &'a Context,
        min_support: usize,
        is_transposed: bool,
        level: Level,
        progress: Progress<'a>,
    ) -> Self {
        let floor = if is_transposed {
            1
        } else {
            min_support.clamp(1, u32::MAX as usize) as u32
        };
        let run = Run {
            context,
            level,
            min_support,
            floor,
            is_transposed,
            progress,
            status: Status::default(),
        };
        let workers = Pool::new(1);
        Self { run, workers }
    }

    /// Runs on this thread.
    pub(super) fn run(self, visitor: &mut Visitor) -> Result<(), Stopped> {
        let _ = self.work(visitor, |worker, outlet| {
            match self.root(&mut worker.projector, outlet)? {
                Some(table) => self.descend(table, worker, outlet),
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
        let _ = self.share(lender, halvings, &|projector, outlet| {
            self.root(projector, outlet)
        });
        self.finish()
    }

    fn finish(self) -> Result<(), Stopped> {
        let left = self.workers.drain().map(|(_, left)| left.concepts);
        self.run.finish(left.sum())
    }

    fn rows(&self) -> &Sets {
        if self.run.is_transposed {
            self.run.context.column_sets()
        } else {
            self.run.context.row_sets()
        }
    }

    fn work<T>(&self, visitor: &mut Visitor, job: impl FnOnce(&mut Worker, &mut Outlet) -> T) -> T {
        let fresh = || {
            let projector = Projector::new(self.rows().universe());
            let kernels = Kernels::default();
            (Worker { projector, kernels }, Unreported::default())
        };
        self.workers.with(fresh, |(worker, unreported)| {
            let run = &self.run;
            job(
                worker,
                &mut Outlet {
                    run,
                    visitor,
                    unreported,
                },
            )
        })
    }

    /// Delivers the top and the bottom, and returns the table of all objects.
    fn root(&self, projector: &mut Projector, outlet: &mut Outlet) -> Below<Subproblem> {
        self.run.report(0)?;
        let (rows, legend) = (self.rows(), Legend::default());
        if (self.run.min_support == 0 || self.run.is_transposed)
            && rows.iter().all(|row| row.len() < rows.universe())
        {
            outlet.emit(&legend, &full(rows.universe()), 0)?;
        }
        let support = rows.len() as u32;
        if support < self.run.floor {
            return ControlFlow::Continue(None);
        }
        // A narrow table keeps the context's own columns, so its intents need no translating.
        if let (1..=2, Some(words), Some(intent)) =
            (rows.stride(), rows.words(), rows.shared_bits(0..rows.len()))
        {
            let all = full(rows.universe());
            let descend = outlet.emit(&legend, &intent, support)?;
            let candidates = all
                .iter()
                .zip(&intent)
                .map(|(all, shared)| all & !shared)
                .collect();
            let (words, weights) = (words.to_vec(), vec![1; rows.len()]);
            let table = BitTable {
                legend: Arc::new(legend),
                intent,
                candidates,
                words,
                weights,
            };
            return ControlFlow::Continue(
                descend.then_some(Subproblem::Copied(Layout::Bits(table))),
            );
        }
        let rows = rows.iter().map(|row| (row.iter(), 1));
        ControlFlow::Continue(
            match projector.census(rows.clone(), &legend, self.run.floor, |_| true) {
                Some(census) if outlet.emit(&census.legend, &[], support)? => {
                    projector.project(rows, census).map(Subproblem::Copied)
                }
                _ => None,
            },
        )
    }

    fn open(&self, table: Subproblem) -> Node {
        match table {
            Subproblem::Copied(Layout::Bits(table)) => {
                Node::Dense(DenseNode::new(self.run.level, table, self.run.floor))
            }
            Subproblem::Copied(Layout::Lists(table)) => Node::Sparse(SparseNode::new(table)),
            Subproblem::View(node) => Node::Dense(node),
        }
    }

    /// Delivers all concepts below a table, with no recursion.
    ///
    /// The children with the fewest candidates go first, so the stack only grows deep after very
    /// many concepts, and a limit is reached before memory is.
    fn descend(
        &self,
        table: Subproblem,
        worker: &mut Worker,
        outlet: &mut Outlet,
    ) -> ControlFlow<()> {
        let mut stack = Vec::new();
        let mut next = Some(table);
        loop {
            match next.take() {
                Some(Subproblem::Copied(Layout::Bits(table)))
                    if Kernels::fits(table.len(), table.width()) =>
                {
                    worker.kernels.search(self.run.level, &table, outlet)?;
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
                Some(rank) => next = node.child(rank, &mut worker.projector, outlet)?,
                None => drop(stack.pop()),
            }
        }
    }

    /// Makes a table, and searches it here or shares its children between the threads.
    fn share(
        &self,
        lender: &Lender,
        halvings: usize,
        make: &dyn Fn(&mut Projector, &mut Outlet) -> Below<Subproblem>,
    ) -> ControlFlow<()> {
        let mut left = ControlFlow::Continue(None);
        lender(&mut |visitor| {
            left = self.work(visitor, |worker, outlet| {
                match make(&mut worker.projector, outlet)? {
                    Some(table) if halvings == 0 || !table.is_large() => {
                        self.descend(table, worker, outlet).map_continue(|()| None)
                    }
                    table => ControlFlow::Continue(table),
                }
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
            self.share(lender, halvings, &|projector, outlet| {
                node.child(rank, projector, outlet)
            })
        })
    }
}
