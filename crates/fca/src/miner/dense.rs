//! One level of the search in a table of bits.

use std::ops::ControlFlow;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::bit_table::BitTable;
use super::outlet::Outlet;
use super::search::{Scratch, Table};
use crate::context::sets::{Indices, count, insert, transpose};

/// A table with its columns, and with its candidates in the order in which they are tried.
pub(super) struct DenseNode {
    table: BitTable,
    columns: Vec<u64>,
    /// For each binary digit of the weights, the rows that have it.
    digits: Vec<u64>,
    /// The support and column of each candidate that may lead to a concept, rarest first.
    order: Vec<(u32, u32)>,
    /// The other columns that a concept below might hold. Only wide tables keep track of them.
    barred: Vec<u32>,
}

impl DenseNode {
    pub(super) fn new(level: Level, table: BitTable, floor: u32) -> Self {
        dispatch!(level, _ => Self::build(table, floor))
    }

    #[inline(always)]
    fn build(table: BitTable, floor: u32) -> Self {
        let height = table.len().div_ceil(64);
        let columns = transpose(&table.words, table.width(), 64 * table.width());
        let heaviest = table.weights.iter().fold(1, |all, weight| all | weight);
        let mut digits = Vec::with_capacity(height * (heaviest.ilog2() as usize + 1));
        for digit in 0..=heaviest.ilog2() {
            for weights in table.weights.chunks(64) {
                let bits = weights
                    .iter()
                    .enumerate()
                    .map(|(row, weight)| u64::from(weight >> digit & 1) << row);
                digits.push(bits.fold(0, |word, bit| word | bit));
            }
        }
        let mut node = Self {
            table,
            columns,
            digits,
            order: Vec::new(),
            barred: Vec::new(),
        };

        let table = &node.table;
        let barred: Vec<u64> = table
            .candidates
            .iter()
            .zip(&table.intent)
            .map(|(a, b)| !(a | b))
            .collect();
        let mut order = Vec::with_capacity(count(&table.candidates));
        let mut shared = barred.clone();
        for column in Indices::of_bits(&table.candidates) {
            let support = node.weigh(node.column(column), node.column(column));
            shared.copy_from_slice(&barred);
            // A candidate that brings a barred column with it does so everywhere below.
            if support >= floor && !node.narrow_to_shared(column, &mut shared) {
                order.push((support, column as u32));
            }
        }
        order.sort_unstable();
        node.order = order;
        if node.table.width() > 1 {
            for column in Indices::of_bits(&barred) {
                if node.weigh(node.column(column), node.column(column)) >= floor {
                    node.barred.push(column as u32);
                }
            }
        }
        node
    }

    pub(super) fn child_count(&self) -> usize {
        self.order.len()
    }

    /// Delivers the concept of one candidate, if it is new, and returns what is left below it.
    pub(super) fn child(
        &self,
        rank: usize,
        scratch: &mut Scratch,
        outlet: &mut Outlet,
    ) -> ControlFlow<(), Option<Table>> {
        dispatch!(outlet.search.level, _ => self.build_child(rank, scratch, outlet))
    }

    #[inline(always)]
    fn build_child(
        &self,
        rank: usize,
        scratch: &mut Scratch,
        outlet: &mut Outlet,
    ) -> ControlFlow<(), Option<Table>> {
        let (table, floor) = (&self.table, outlet.search.floor);
        let (support, column) = (self.order[rank].0, self.order[rank].1 as usize);
        let (earlier, later) = (&self.order[..rank], &self.order[rank + 1..]);
        let holds =
            |words: &[u64], column: u32| words[column as usize / 64] >> (column % 64) & 1 == 1;
        outlet.spend(table.len())?;

        let mut intent = table.candidates.clone();
        intent[column / 64] &= !(1 << (column % 64));
        self.narrow_to_shared(column, &mut intent);
        // Only a column with the same support can be earlier and yet hold all these rows.
        let mut ties = earlier.iter().rev().take_while(|other| other.0 == support);
        if ties.any(|other| holds(&intent, other.1)) {
            return ControlFlow::Continue(None);
        }
        insert(&mut intent, column);
        intent
            .iter_mut()
            .zip(&table.intent)
            .for_each(|(word, above)| *word |= above);
        if !outlet.emit(&table.labels, &intent, support)? || support == floor {
            return ControlFlow::Continue(None);
        }

        let rows = self.column(column);
        let mut candidates = vec![0; table.width()];
        for &(_, other) in later {
            let is_live = !holds(&intent, other) && self.is_frequent(rows, other, floor);
            candidates[other as usize / 64] |= u64::from(is_live) << (other % 64);
        }
        if candidates.iter().all(|&word| word == 0) {
            return ControlFlow::Continue(None);
        }

        let len = count(rows);
        let mut child = BitTable {
            labels: Arc::clone(&table.labels),
            intent,
            candidates,
            words: Vec::with_capacity(len * table.width()),
            weights: Vec::with_capacity(len),
        };
        for row in Indices::of_bits(rows) {
            match table.row(row) {
                &[word] => child.words.push(word),
                &[low, high] => child.words.extend([low, high]),
                words => child.words.extend_from_slice(words),
            }
            child.weights.push(table.weights[row]);
        }
        child.merge_rows(&mut scratch.slots);

        if table.width() > 1 {
            let mut live = child.candidates.clone();
            for other in earlier
                .iter()
                .map(|other| other.1)
                .chain(self.barred.iter().copied())
            {
                live[other as usize / 64] |=
                    u64::from(self.is_frequent(rows, other, floor)) << (other % 64);
            }
            if 2 * count(&live).div_ceil(64) <= table.width() {
                return ControlFlow::Continue(scratch.narrow(child, &live, floor));
            }
        }
        ControlFlow::Continue(Some(Table::Bits(child)))
    }

    #[inline(always)]
    fn column(&self, column: usize) -> &[u64] {
        let height = self.table.len().div_ceil(64);
        &self.columns[column * height..][..height]
    }

    /// The weight of the rows that are in both sets.
    #[inline(always)]
    fn weigh(&self, a: &[u64], b: &[u64]) -> u32 {
        let mut weight = 0;
        for digit in self.digits.chunks_exact(a.len()).rev() {
            weight *= 2;
            for ((a, b), digit) in a.iter().zip(b).zip(digit) {
                weight += (a & b & digit).count_ones();
            }
        }
        weight
    }

    #[inline(always)]
    fn is_frequent(&self, rows: &[u64], column: u32, floor: u32) -> bool {
        let column = self.column(column as usize);
        match floor {
            1 => rows.iter().zip(column).any(|(a, b)| a & b != 0),
            _ => self.weigh(rows, column) >= floor,
        }
    }

    /// Keeps those of `columns` that all rows of `column` have, and says whether any is left.
    #[inline(always)]
    fn narrow_to_shared(&self, column: usize, columns: &mut [u64]) -> bool {
        for row in Indices::of_bits(self.column(column)) {
            let mut left = 0;
            for (shared, word) in columns.iter_mut().zip(self.table.row(row)) {
                *shared &= word;
                left |= *shared;
            }
            if left == 0 {
                return false;
            }
        }
        true
    }
}
