//! The search in a table of at most 64 rows, where nearly all concepts are found.
//!
//! An extent is one word, with a bit for each row. The rows are cut into chunks, and a small table
//! for each chunk holds the columns that every subset of its rows shares. What a set of rows shares
//! is the intersection of what its parts share, so a closure is one look-up a chunk, with no branch.
//! Supports are summed in the same way.
//!
//! The walk is the close-by-one of [`search`](super::search), on a stack of lists. A concept's list
//! holds its candidates, each with the rows that it would leave. Once a candidate has been tried it
//! leaves the `allowed` columns, and a closure is new exactly if it lies within them. A child's list
//! is made by *sifting* the later candidates: those go that are rare, or in the intent already, or
//! whose closure is not allowed. Further down extents only shrink and closures only grow, so none
//! of them could have come back.

use std::ops::ControlFlow;

use fearless_simd::{Level, dispatch};

use super::bit_table::BitTable;
use super::outlet::Outlet;
use crate::bits::{intersect, is_subset, mix, padded, transpose_block};
use crate::context::sets::{Indices, retain};

/// The rows in a chunk. A closure takes 64 / `CHUNK` look-ups, after each table of 2^`CHUNK` entries
/// has been filled: 11 look-ups for 700 entries, where eight rows would give 8 for 2,048.
const CHUNK: usize = 6;
const SUBSETS: usize = 1 << CHUNK;
/// From this length on, a list is thinned out before its closures are taken, and sorted after. Long lists come from wide
/// tables, where a closure takes many words and most candidates are rare.
const LONG: usize = 40;

/// Room for tables of each width in words. A width known when compiling keeps an intent in registers.
#[derive(Default)]
pub(super) struct Kernels(Kernel<1>, Kernel<4>, Kernel<16>);

impl Kernels {
    pub(super) fn fits(rows: usize, width: usize) -> bool {
        rows <= 64 && width <= 16
    }

    /// Delivers all concepts below the table's own.
    pub(super) fn search(
        &mut self,
        level: Level,
        table: &BitTable,
        outlet: &mut Outlet,
    ) -> ControlFlow<()> {
        match table.width() {
            ..=1 => dispatch!(level, _ => self.0.search(table, outlet)),
            2..=4 => dispatch!(level, _ => self.1.search(table, outlet)),
            _ => dispatch!(level, _ => self.2.search(table, outlet)),
        }
    }
}

/// A column that may join the current concept's intent, with the rows that would be left.
#[derive(Clone, Copy, Default)]
struct Candidate {
    extent: u64,
    column: u32,
}

/// A concept's candidates that are still to be tried, and the columns that its intents may hold.
#[derive(Clone, Copy)]
struct Frame<const W: usize> {
    next: usize,
    end: usize,
    allowed: [u64; W],
}

#[derive(Default)]
struct Kernel<const W: usize> {
    shared: Vec<[[u64; W]; SUBSETS]>,
    weights: Vec<[u32; SUBSETS]>,
    /// The candidates of each concept on the path, one list after another.
    candidates: Vec<Candidate>,
    frames: Vec<Frame<W>>,
}

/// The look-ups of one table.
#[derive(Clone, Copy)]
struct Chunks<'a, const W: usize> {
    shared: &'a [[[u64; W]; SUBSETS]],
    /// None if each row is one object.
    weights: Option<&'a [[u32; SUBSETS]]>,
    floor: u32,
}

impl<const W: usize> Chunks<'_, W> {
    #[inline(always)]
    fn intent(self, extent: u64) -> [u64; W] {
        look_up(self.shared, extent, [u64::MAX; W], and)
    }

    #[inline(always)]
    fn support(self, extent: u64) -> u32 {
        match self.weights {
            Some(weights) => look_up(weights, extent, 0, |sum, weight| sum + weight),
            None => extent.count_ones(),
        }
    }

    #[inline(always)]
    fn is_frequent(self, extent: u64) -> bool {
        if self.floor > 1 {
            self.support(extent) >= self.floor
        } else {
            extent != 0
        }
    }

    /// Whether the closure of `extent` holds no barred column.
    #[inline(always)]
    fn is_new(self, extent: u64, allowed: [u64; W]) -> bool {
        is_subset(&self.intent(extent), &allowed)
    }

    /// Writes those of `siblings` that may lead to a concept below `extent`, and counts them.
    #[inline(always)]
    fn sift(
        self,
        siblings: &[Candidate],
        extent: u64,
        allowed: [u64; W],
        sifted: &mut [Candidate],
    ) -> usize {
        let is_long = siblings.len() >= LONG;
        let mut kept = 0;
        for &sibling in siblings {
            let both = sibling.extent & extent;
            sifted[kept] = Candidate {
                extent: both,
                ..sibling
            };
            kept += usize::from(
                (both != extent) & self.is_frequent(both) & (is_long || self.is_new(both, allowed)),
            );
        }
        if !is_long {
            return kept;
        }
        // Many columns on few rows repeat each other, and one of each kind is enough.
        let mut recent = [0; 256];
        kept = retain(&mut sifted[..kept], |candidate| {
            let slot = &mut recent[mix(candidate.extent) as u8 as usize];
            std::mem::replace(slot, candidate.extent) != candidate.extent
        });
        kept = retain(
            &mut sifted[..kept],
            #[inline(always)]
            |candidate| self.is_new(candidate.extent, allowed),
        );
        sifted[..kept].sort_unstable_by_key(|candidate| candidate.extent.count_ones());
        kept
    }
}

impl<const W: usize> Kernel<W> {
    #[inline(always)]
    fn search(&mut self, table: &BitTable, outlet: &mut Outlet) -> ControlFlow<()> {
        self.tabulate(table);
        self.list_candidates(table);
        let used = table.len().div_ceil(CHUNK);
        let is_weighted = table.weights.iter().any(|&weight| weight > 1);
        let chunks = Chunks {
            shared: &self.shared[..used],
            weights: is_weighted.then_some(&self.weights[..used]),
            floor: outlet.run.floor,
        };
        let (open, intent) = (padded::<W>(&table.candidates), padded::<W>(&table.intent));
        let allowed = std::array::from_fn(|word| open[word] | intent[word]);
        let list = &mut self.candidates;
        let end = retain(
            list,
            #[inline(always)]
            |candidate| {
                chunks.is_frequent(candidate.extent) & chunks.is_new(candidate.extent, allowed)
            },
        );
        list[..end].sort_unstable_by_key(|candidate| candidate.extent.count_ones());
        let mut frame = Frame {
            next: 0,
            end,
            allowed,
        };
        self.frames.clear();
        loop {
            if frame.next == frame.end {
                match self.frames.pop() {
                    Some(parent) => frame = parent,
                    None => return ControlFlow::Continue(()),
                }
            }
            let Candidate { extent, column, .. } = list[frame.next];
            let (intent, allowed) = (chunks.intent(extent), frame.allowed);
            frame.next += 1;
            frame.allowed[column as usize / 64 % W] &= !(1 << (column % 64));
            if !is_subset(&intent, &allowed) {
                continue;
            }
            let support = chunks.support(extent);
            if !outlet.emit(&table.legend, &intent[..table.width().min(W)], support)?
                || support == chunks.floor
            {
                continue;
            }

            let room = 2 * frame.end - frame.next;
            if list.len() < room {
                list.resize(room, Candidate::default());
            }
            let (above, below) = list.split_at_mut(frame.end);
            let kept = chunks.sift(&above[frame.next..], extent, allowed, below);
            if kept > 0 {
                self.frames.push(frame);
                frame = Frame {
                    next: frame.end,
                    end: frame.end + kept,
                    allowed,
                };
            }
        }
    }

    /// Lists the table's candidates with their rows.
    #[inline(always)]
    fn list_candidates(&mut self, table: &BitTable) {
        self.candidates.clear();
        for (word, &open) in table
            .candidates
            .iter()
            .enumerate()
            .filter(|(_, open)| **open != 0)
        {
            let mut block = [0; 64];
            for (slot, row) in block.iter_mut().zip(table.rows()) {
                *slot = row[word];
            }
            transpose_block(&mut block);
            for bit in Indices::of_bits(&[open]) {
                let extent = block[bit];
                self.candidates.push(Candidate {
                    extent,
                    column: (64 * word + bit) as u32,
                });
            }
        }
    }

    /// Fills each chunk's tables by doubling: the subsets with a row are those without it, and it.
    #[inline(always)]
    fn tabulate(&mut self, table: &BitTable) {
        self.shared
            .resize(64_usize.div_ceil(CHUNK), [[u64::MAX; W]; SUBSETS]);
        self.weights.resize(64_usize.div_ceil(CHUNK), [0; SUBSETS]);
        let mut rows = table.rows().zip(&table.weights);
        for (shared, weights) in self
            .shared
            .iter_mut()
            .zip(&mut self.weights)
            .take(table.len().div_ceil(CHUNK))
        {
            for bit in 0..CHUNK {
                let Some((row, weight)) = rows.next() else {
                    break;
                };
                let row = padded(row);
                for subset in 0..1 << bit {
                    shared[subset + (1 << bit)] = and(shared[subset], row);
                    weights[subset + (1 << bit)] = weights[subset] + weight;
                }
            }
        }
    }
}

#[inline(always)]
fn look_up<T: Copy>(
    tables: &[[T; SUBSETS]],
    mut extent: u64,
    mut value: T,
    join: impl Fn(T, T) -> T,
) -> T {
    for table in tables {
        value = join(value, table[extent as usize % SUBSETS]);
        extent >>= CHUNK;
    }
    value
}

#[inline(always)]
fn and<const W: usize>(mut a: [u64; W], b: [u64; W]) -> [u64; W] {
    intersect(&mut a, &b);
    a
}
