//! The search in a table of at most 64 rows, where nearly all concepts are found.
//!
//! An extent is one word. It is cut into chunks, and a small table for each chunk holds what every
//! subset of its rows shares. So a closure is a few look-ups, with no branch.

use std::ops::ControlFlow;

use fearless_simd::{Level, dispatch};

use super::bit_table::BitTable;
use super::outlet::Outlet;
use crate::context::sets::{Indices, mix, retain, transpose_block};

/// The rows in a chunk. More would make look-ups fewer, and tables slower to fill.
const CHUNK: usize = 6;
const SUBSETS: usize = 1 << CHUNK;
/// Lists of candidates at least this long are sifted in several passes.
const LONG: usize = 40;
/// Those that are still this long afterwards are worth sorting.
const SORTED: usize = 24;

/// Room for tables of each width.
#[derive(Default)]
pub(super) struct Kernels(Kernel<1>, Kernel<2>, Kernel<4>, Kernel<16>);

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
            2 => dispatch!(level, _ => self.1.search(table, outlet)),
            3..=4 => dispatch!(level, _ => self.2.search(table, outlet)),
            _ => dispatch!(level, _ => self.3.search(table, outlet)),
        }
    }
}

/// A column that may join the current concept's intent, with the rows that would be left.
#[derive(Clone, Copy, Default)]
struct Candidate {
    extent: u64,
    column: u32,
    /// The number of rows. It is only kept up for sorting.
    size: u32,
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

    /// Writes those of `siblings` that may lead to a concept below `extent`, and counts them.
    #[inline(always)]
    fn sift(
        self,
        siblings: &[Candidate],
        extent: u64,
        allowed: [u64; W],
        sifted: &mut [Candidate],
    ) -> usize {
        let mut kept = 0;
        if siblings.len() < LONG {
            for &sibling in siblings {
                let both = sibling.extent & extent;
                sifted[kept] = Candidate {
                    extent: both,
                    ..sibling
                };
                kept += usize::from(
                    (both != extent)
                        & self.is_frequent(both)
                        & is_subset(self.intent(both), allowed),
                );
            }
            return kept;
        }
        // A long list is worth thinning out before its closures, and sorting after them.
        for &sibling in siblings {
            let both = sibling.extent & extent;
            sifted[kept] = Candidate {
                extent: both,
                size: both.count_ones(),
                ..sibling
            };
            kept += usize::from((both != extent) & self.is_frequent(both));
        }
        if W > 2 {
            // Many columns on few rows repeat each other, and one of each kind is enough.
            let mut recent = [0; 256];
            kept = retain(&mut sifted[..kept], |candidate| {
                let slot = &mut recent[mix(candidate.extent) as u8 as usize];
                std::mem::replace(slot, candidate.extent) != candidate.extent
            });
        }
        kept = retain(
            &mut sifted[..kept],
            #[inline(always)]
            |candidate| is_subset(self.intent(candidate.extent), allowed),
        );
        if kept >= SORTED {
            sifted[..kept].sort_unstable_by_key(|candidate| candidate.size);
        }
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
            floor: outlet.search.floor,
        };
        let (open, intent) = (padded::<W>(&table.candidates), padded::<W>(&table.intent));
        let allowed = std::array::from_fn(|word| open[word] | intent[word]);
        let list = &mut self.candidates;
        let end = retain(
            list,
            #[inline(always)]
            |candidate| {
                chunks.is_frequent(candidate.extent)
                    & is_subset(chunks.intent(candidate.extent), allowed)
            },
        );
        list[..end].sort_unstable_by_key(|candidate| candidate.size);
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
            if !is_subset(intent, allowed) {
                continue;
            }
            let support = chunks.support(extent);
            if !outlet.emit(&table.labels, &intent[..table.width().min(W)], support)?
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
            // A few short columns are cheaper to pick out than a whole block is to transpose.
            let is_small = open.count_ones() as usize * table.len() <= 512;
            if !is_small {
                transpose_block(&mut block);
            }
            for bit in Indices::of_bits(&[open]) {
                let picked = block[..table.len()]
                    .iter()
                    .enumerate()
                    .map(|(row, word)| (word >> bit & 1) << row);
                let extent = if is_small {
                    picked.fold(0, |extent, bit| extent | bit)
                } else {
                    block[bit]
                };
                self.candidates.push(Candidate {
                    extent,
                    column: (64 * word + bit) as u32,
                    size: extent.count_ones(),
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
