//! The search in a table of at most 64 rows, where nearly all concepts are found.
//!
//! An extent is one word. It is cut into chunks, and a small table for each chunk holds what every
//! subset of its rows shares. So a closure is a few look-ups, with no branch.

use std::ops::ControlFlow;

use fearless_simd::{Level, dispatch};

use super::bit_table::BitTable;
use super::outlet::Outlet;
use crate::context::sets::{Indices, transpose_block};

const CHUNK: usize = 4;
const SUBSETS: usize = 1 << CHUNK;
/// Lists of candidates at least this long are worth sorting.
const SORTED: usize = 24;

/// Room for tables of each width.
#[derive(Default)]
pub(super) struct Kernels(Kernel<1>, Kernel<2>, Kernel<4>, Kernel<16>);

impl Kernels {
    pub(super) fn fits(table: &BitTable) -> bool {
        table.len() <= 64 && table.width() <= 16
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
            2 => dispatch!(level, _ => self.1.search(table, outlet)),
            3..=4 => dispatch!(level, _ => self.2.search(table, outlet)),
            _ => dispatch!(level, _ => self.3.search(table, outlet)),
        }
    }
}

/// A column that may extend the current concept, with the concept that it would give.
#[derive(Clone, Copy)]
struct Candidate<const W: usize> {
    extent: u64,
    intent: [u64; W],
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
    candidates: Vec<Candidate<W>>,
    frames: Vec<Frame<W>>,
}

impl<const W: usize> Kernel<W> {
    #[inline(always)]
    fn search(&mut self, table: &BitTable, outlet: &mut Outlet) -> ControlFlow<()> {
        self.tabulate(table);
        let chunks = table.len().div_ceil(CHUNK);
        let (shared, weights) = (&self.shared[..chunks], &self.weights[..chunks]);
        let is_weighted = table.weights.iter().any(|&weight| weight > 1);
        let support = |extent: u64| match is_weighted {
            true => look_up(weights, extent, 0, |sum, weight| sum + weight),
            false => extent.count_ones(),
        };
        let closure = |extent: u64| look_up(shared, extent, [u64::MAX; W], and);
        let floor = outlet.search.floor;
        let is_frequent = |extent: u64| {
            if floor > 1 {
                support(extent) >= floor
            } else {
                extent != 0
            }
        };

        let (open, intent) = (padded::<W>(&table.candidates), padded::<W>(&table.intent));
        let allowed = std::array::from_fn(|word| open[word] | intent[word]);
        let list = &mut self.candidates;
        list.clear();
        for (word, &open) in open.iter().enumerate().filter(|(_, open)| **open != 0) {
            let mut block = [0; 64];
            for (slot, row) in block.iter_mut().zip(table.rows()) {
                *slot = row[word];
            }
            transpose_block(&mut block);
            for bit in Indices::of_bits(&[open]) {
                let (extent, column) = (block[bit], (64 * word + bit) as u32);
                let intent = closure(extent);
                if is_frequent(extent) & is_subset(intent, allowed) {
                    list.push(Candidate {
                        extent,
                        intent,
                        column,
                    });
                }
            }
        }
        let Some(&filler) = list.first() else {
            return ControlFlow::Continue(());
        };
        let mut frame = Frame {
            next: 0,
            end: arrange(list),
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
            let Candidate {
                extent,
                intent,
                column,
            } = list[frame.next];
            let allowed = frame.allowed;
            frame.next += 1;
            frame.allowed[column as usize / 64 % W] &= !(1 << (column % 64));
            if !is_subset(intent, allowed)
                || !outlet.emit(
                    &table.labels,
                    &intent[..table.width().min(W)],
                    support(extent),
                )?
            {
                continue;
            }

            let room = 2 * frame.end - frame.next;
            if list.len() < room {
                list.resize(room, filler);
            }
            let (above, below) = list.split_at_mut(frame.end);
            let mut kept = 0;
            for sibling in &above[frame.next..] {
                let both = sibling.extent & extent;
                let intent = closure(both);
                below[kept] = Candidate {
                    extent: both,
                    intent,
                    column: sibling.column,
                };
                kept +=
                    usize::from((both != extent) & is_frequent(both) & is_subset(intent, allowed));
            }
            if kept >= SORTED {
                kept = arrange(&mut below[..kept]);
            }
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

/// Puts the rarest candidates first and drops repeated extents. Returns how many are left.
#[inline(always)]
fn arrange<const W: usize>(list: &mut [Candidate<W>]) -> usize {
    let mut kept = 0;
    for index in 0..list.len() {
        let candidate = list[index];
        let key = |candidate: &Candidate<W>| candidate.extent.count_ones();
        let mut place = kept;
        while place > 0 && key(&list[place - 1]) > key(&candidate) {
            list[place] = list[place - 1];
            place -= 1;
        }
        list[place] = candidate;
        kept += 1;
    }
    kept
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
fn padded<const W: usize>(words: &[u64]) -> [u64; W] {
    std::array::from_fn(|word| words.get(word).copied().unwrap_or(0))
}

#[inline(always)]
fn and<const W: usize>(mut a: [u64; W], b: [u64; W]) -> [u64; W] {
    a.iter_mut().zip(b).for_each(|(a, b)| *a &= b);
    a
}

#[inline(always)]
fn is_subset<const W: usize>(a: [u64; W], b: [u64; W]) -> bool {
    a.iter().zip(b).fold(0, |outside, (a, b)| outside | a & !b) == 0
}
