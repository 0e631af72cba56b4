//! One level of the search in a table of bits that is too large for the kernel.
//!
//! The table is held by rows and by columns. A candidate's support is a count of bits in its column,
//! and its closure is what its rows share. Rows carry weights, which are split into binary digits so
//! that a weighted count is a few plain ones. A child normally gets a copy of its rows, in which
//! equal ones merge, until at most 64 are left and the kernel takes over.

use std::ops::ControlFlow;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::bit_table::BitTable;
use super::kernel::Kernels;
use super::outlet::{Below, Outlet};
use super::project::{Layout, Projector};
use crate::Indices;
use crate::bits::{contains, count, full, insert, remove, transpose, unite};

/// The objects of a concept, and the columns that may still join its intent.
pub(super) enum Subproblem {
    Copied(Layout),
    /// Some rows of a table of bits, which were not worth copying.
    View(DenseNode),
}

/// A table with its columns.
struct Sheet {
    table: BitTable,
    columns: Vec<u64>,
}

impl Sheet {
    #[inline(always)]
    fn column(&self, column: usize) -> &[u64] {
        let height = self.table.len().div_ceil(64);
        &self.columns[column * height..][..height]
    }
}

/// A concept as some rows of a sheet, with its candidates in the order in which they are tried.
pub(super) struct DenseNode {
    sheet: Arc<Sheet>,
    support: u32,
    rows: Vec<u64>,
    /// For each binary digit of the weights, the concept's rows that have it.
    digits: Vec<u64>,
    intent: Vec<u64>,
    candidates: Vec<u64>,
    /// The support and column of each candidate that may lead to a concept, rarest first.
    order: Vec<(u32, usize)>,
    /// The barred columns that a concept below might hold. Only wide tables keep track of them.
    barred: Vec<usize>,
}

impl DenseNode {
    /// From a table with fewer rows a child is always copied, since that merges rows and leads to the kernel.
    /// Unit tests take the other way on their small tables too.
    const TALL: usize = if cfg!(test) { 100 } else { 1 << 15 };
    /// Rows of up to this many words keep their columns.
    const NARROW: usize = 4;
    /// Copying and transposing a row takes as long as counting the bits of this many words.
    const COPY_COST: f64 = 10.0;

    pub(super) fn new(level: Level, table: BitTable, floor: u32) -> Self {
        dispatch!(level, _ => Self {
            support: table.weights.iter().sum(),
            rows: full(table.len()),
            digits: digits(&table.weights),
            intent: table.intent.clone(),
            candidates: table.candidates.clone(),
            order: Vec::new(),
            barred: Vec::new(),
            sheet: Arc::new(Sheet {
                columns: transpose(&table.words, table.width(), 64 * table.width()),
                table,
            }),
        }
        .ordered(floor))
    }

    /// Fills in the order of the candidates, and the barred columns.
    #[inline(always)]
    fn ordered(mut self, floor: u32) -> Self {
        let barred = self.candidates.iter().zip(&self.intent);
        let barred: Vec<u64> = barred.map(|(open, held)| !(open | held)).collect();
        let mut shared = barred.clone();
        for column in Indices::of_bits(&self.candidates) {
            let support = self.weigh(&self.rows, column);
            shared.copy_from_slice(&barred);
            // A candidate that brings a barred column with it does so everywhere below.
            if support >= floor && !self.keep_shared(column, &mut shared) {
                self.order.push((support, column));
            }
        }
        self.order.sort_unstable();
        if barred.len() > Self::NARROW {
            for column in Indices::of_bits(&barred) {
                if self.is_frequent(&self.rows, column, floor) {
                    self.barred.push(column);
                }
            }
        }
        self
    }

    pub(super) fn child_count(&self) -> usize {
        self.order.len()
    }

    /// Delivers the concept of one candidate, if it is new, and returns what is left below it.
    pub(super) fn child(
        &self,
        rank: usize,
        projector: &mut Projector,
        outlet: &mut Outlet,
    ) -> Below<Subproblem> {
        let (table, floor) = (&self.sheet.table, outlet.run.floor);
        let support = self.order[rank].0;
        outlet.spend(table.len())?;
        let Some(intent) = self.intent_of(rank) else {
            return ControlFlow::Continue(None);
        };
        if !outlet.emit(&table.legend, &intent, support)? || support == floor {
            return ControlFlow::Continue(None);
        }
        ControlFlow::Continue(
            dispatch!(outlet.run.level, _ => self.below(rank, intent, floor, projector)),
        )
    }

    /// The closure of a candidate, unless it holds an earlier one.
    fn intent_of(&self, rank: usize) -> Option<Vec<u64>> {
        let (support, column) = self.order[rank];
        let mut intent = self.candidates.clone();
        remove(&mut intent, column);
        self.keep_shared(column, &mut intent);
        // Only a column with the same support can be earlier and yet hold all these rows.
        let earlier = self.order[..rank].iter().rev();
        if earlier
            .take_while(|other| other.0 == support)
            .any(|other| contains(&intent, other.1))
        {
            return None;
        }
        insert(&mut intent, column);
        unite(&mut intent, &self.intent);
        Some(intent)
    }

    /// The subproblem of a candidate's concept, if it has candidates of its own.
    #[inline(always)]
    fn below(
        &self,
        rank: usize,
        intent: Vec<u64>,
        floor: u32,
        projector: &mut Projector,
    ) -> Option<Subproblem> {
        let (support, column) = self.order[rank];
        let rows = and(&self.rows, self.sheet.column(column));
        let mut candidates = vec![0; intent.len()];
        let later = &self.order[rank + 1..];
        for &(_, other) in later {
            let is_open = !contains(&intent, other) && self.is_frequent(&rows, other, floor);
            candidates[other / 64] |= u64::from(is_open) << (other % 64);
        }
        let (len, open) = (count(&rows), count(&candidates));
        if open == 0 {
            return None;
        }

        // A small search below a tall table is cheaper on this sheet than a new sheet would be.
        if self.sheet.table.len() >= Self::TALL {
            let density = f64::from(later[later.len() / 2].0) / f64::from(self.support);
            let tests = expected_tests(open, density, f64::from(floor) / f64::from(support));
            if tests * (self.digits.len() as f64) < Self::COPY_COST * len as f64 {
                let digits = self
                    .digits
                    .chunks_exact(rows.len())
                    .flat_map(|digit| and(digit, &rows))
                    .collect();
                let sheet = Arc::clone(&self.sheet);
                let view = Self {
                    sheet,
                    support,
                    rows,
                    digits,
                    intent,
                    candidates,
                    order: Vec::new(),
                    barred: Vec::new(),
                };
                return Some(Subproblem::View(view.ordered(floor)));
            }
        }

        let mut child = self.sheet.table.select(&rows, intent, candidates);
        child.merge_rows(&mut projector.slots);
        // Fewer columns repay their renumbering only if the kernel cannot take the table as it is.
        if child.width() > Self::NARROW && !Kernels::fits(child.len(), child.width()) {
            let mut live = child.candidates.clone();
            let earlier = self.order[..rank].iter().map(|other| &other.1);
            for &other in earlier.chain(&self.barred) {
                live[other / 64] |=
                    u64::from(self.is_frequent(&rows, other, floor)) << (other % 64);
            }
            if 2 * count(&live).div_ceil(64) <= child.width() {
                return projector
                    .narrow(child, &live, floor)
                    .map(Subproblem::Copied);
            }
        }
        Some(Subproblem::Copied(Layout::Bits(child)))
    }

    /// The weight of those of `rows` that have a column.
    #[inline(always)]
    fn weigh(&self, rows: &[u64], column: usize) -> u32 {
        let column = self.sheet.column(column);
        let mut weight = 0;
        for digit in self.digits.chunks_exact(rows.len()).rev() {
            weight *= 2;
            for ((row, column), digit) in rows.iter().zip(column).zip(digit) {
                weight += (row & column & digit).count_ones();
            }
        }
        weight
    }

    #[inline(always)]
    fn is_frequent(&self, rows: &[u64], column: usize, floor: u32) -> bool {
        match floor {
            1 => rows
                .iter()
                .zip(self.sheet.column(column))
                .any(|(a, b)| a & b != 0),
            _ => self.weigh(rows, column) >= floor,
        }
    }

    /// Keeps those of `columns` that all rows with `column` have, and says whether any is left.
    #[inline(always)]
    fn keep_shared(&self, column: usize, columns: &mut [u64]) -> bool {
        for (band, (rows, holders)) in self.rows.iter().zip(self.sheet.column(column)).enumerate() {
            for row in Indices::of_bits(&[rows & holders]) {
                let mut left = 0;
                for (shared, word) in columns
                    .iter_mut()
                    .zip(self.sheet.table.row(64 * band + row))
                {
                    *shared &= word;
                    left |= *shared;
                }
                if left == 0 {
                    return false;
                }
            }
        }
        true
    }
}

#[inline(always)]
fn and(a: &[u64], b: &[u64]) -> Vec<u64> {
    a.iter().zip(b).map(|(a, b)| a & b).collect()
}

/// The weights as one set of rows for each binary digit, lowest first.
#[inline(always)]
fn digits(weights: &[u32]) -> Vec<u64> {
    let highest = weights.iter().fold(1, |all, weight| all | weight).ilog2();
    let mut digits = Vec::new();
    for digit in 0..=highest {
        for band in weights.chunks(64) {
            let bits = band
                .iter()
                .enumerate()
                .map(|(row, weight)| u64::from(weight >> digit & 1) << row);
            digits.push(bits.fold(0, |word, bit| word | bit));
        }
    }
    digits
}

/// How many sets of candidates would be tested, if the candidates were independent, each kept a
/// `density` of the objects, and a set needed `least_share` of them.
pub(super) fn expected_tests(candidates: usize, density: f64, least_share: f64) -> f64 {
    let (mut tests, mut sets, mut share) = (0.0, 1.0, 1.0);
    for size in 0..candidates {
        if share < least_share {
            break;
        }
        sets *= (candidates - size) as f64 / (size + 1) as f64;
        tests += sets;
        share *= density;
    }
    tests
}
