//! Renumbering the columns that still matter, into a smaller table of bits or of lists.
//!
//! A *census* counts the columns of a concept's rows. Those that all rows have join the intent, and
//! those below the support floor can be in no concept further down, so both lose their columns. The
//! rest are numbered afresh, and the rows are copied under the new numbers.

use std::cmp::Reverse;
use std::sync::Arc;

use super::bit_table::BitTable;
use super::kernel::Kernels;
use super::list_table::ListTable;
use super::slots::Slots;
use crate::bits::{contains, full, intersect, mix};
use crate::concept::Legend;
use crate::context::sets::{Indices, retain};

/// A concept's objects, copied into the form that suits them.
pub(super) enum Layout {
    Bits(BitTable),
    Lists(ListTable),
}

/// Rows, each with its columns and its weight, which can be read more than once.
pub(super) trait Rows: ExactSizeIterator<Item = (Self::Columns, u32)> + Clone {
    type Columns: ExactSizeIterator<Item = usize>;
}

impl<C: ExactSizeIterator<Item = usize>, I: ExactSizeIterator<Item = (C, u32)> + Clone> Rows for I {
    type Columns = C;
}

/// What a count of some rows' columns has shown.
pub(super) struct Census {
    /// The rows' intent, and their frequent columns: first the candidates, most frequent first.
    pub(super) legend: Legend,
    pub(super) support: u32,
    candidates: usize,
    /// The weight of the frequent columns' crosses.
    crosses: usize,
}

/// The room in which one thread counts and renumbers columns.
#[derive(Default)]
pub(super) struct Projector {
    attribute_count: usize,
    pub(super) slots: Slots,
    /// Weights, counted from `base`. A value below it is left from an earlier count and means 0, so
    /// the many rare columns need no clearing.
    weights: Vec<u32>,
    base: u32,
    /// All `DROPPED`, except for the columns in `live`.
    numbers: Vec<u32>,
    live: Vec<u32>,
    frequent: Vec<u32>,
    /// All false between uses.
    marks: Vec<bool>,
}

const DROPPED: u32 = u32::MAX;

impl Projector {
    pub(super) fn new(attribute_count: usize) -> Self {
        Self {
            attribute_count,
            ..Self::default()
        }
    }

    /// Counts the columns of some rows. Returns nothing if all rows hold a column that is not
    /// allowed.
    pub(super) fn census(
        &mut self,
        rows: impl Rows,
        legend: &Legend,
        floor: u32,
        is_allowed: impl Fn(usize) -> bool,
    ) -> Option<Census> {
        let Self {
            weights,
            base,
            numbers,
            live,
            frequent,
            ..
        } = self;
        if *base > u32::MAX / 2 {
            weights.clear();
            *base = 0;
        }
        weights.resize(self.attribute_count, 0);
        numbers.resize(self.attribute_count, DROPPED);
        live.drain(..)
            .for_each(|column| numbers[column as usize] = DROPPED);
        frequent.resize(self.attribute_count + 1, 0);
        let (found, mut len) = (&mut frequent[..], 0);

        let (weights, zero, mut support) = (&mut weights[..], *base, 0);
        for (columns, weight) in rows {
            support += weight;
            columns.for_each(|column| {
                let sum = weights[column].max(zero) + weight;
                weights[column] = sum;
                // The column stays in the list if it has just reached the floor.
                found[len] = column as u32;
                len += usize::from(sum.wrapping_sub(zero + floor) < weight);
            });
        }
        *base += support;
        let frequent = &found[..len];

        let weight = |column: u32| weights[column as usize] - zero;
        let mut fixed = legend.fixed.clone();
        let mut crosses = 0;
        for &column in frequent {
            match (weight(column) == support, is_allowed(column as usize)) {
                (true, true) => fixed.push(legend.attribute(column as usize) as u32),
                (true, false) => return None,
                (false, true) => live.push(column),
                (false, false) => {}
            }
            crosses += weight(column) as usize;
        }
        crosses -= (fixed.len() - legend.fixed.len()) * support as usize;
        let candidates = live.len();
        if candidates > 0 {
            live.sort_unstable_by_key(|&column| (Reverse(weight(column)), column));
            live.extend(
                frequent
                    .iter()
                    .filter(|&&column| !is_allowed(column as usize)),
            );
        }
        for (number, &column) in live.iter().enumerate() {
            numbers[column as usize] = number as u32;
        }
        let attributes = live
            .iter()
            .map(|&column| legend.attribute(column as usize) as u32);
        let legend = Legend {
            fixed,
            attributes: Some(attributes.collect()),
        };
        Some(Census {
            legend,
            support,
            candidates,
            crosses,
        })
    }

    /// The table of the rows that were counted last, unless they have no candidate.
    pub(super) fn project(&mut self, rows: impl Rows, census: Census) -> Option<Layout> {
        if census.candidates == 0 {
            return None;
        }
        let width = self.live.len().div_ceil(64);
        // A pass over a word of bits costs about as much as one over four entries of a list.
        let is_dense = width <= 2
            || Kernels::fits(rows.len(), width)
            || 4 * width * census.support as usize <= census.crosses;
        Some(if is_dense {
            Layout::Bits(self.bit_table(rows, census, width))
        } else {
            Layout::Lists(self.list_table(rows, census))
        })
    }

    /// A table of bits on its `live` columns alone.
    pub(super) fn narrow(
        &mut self,
        mut table: BitTable,
        live: &[u64],
        floor: u32,
    ) -> Option<Layout> {
        for row in table.words.chunks_exact_mut(live.len()) {
            intersect(row, live);
        }
        let rows = table
            .rows()
            .map(Indices::of_bits)
            .zip(table.weights.iter().copied());
        let is_candidate = |column: usize| contains(&table.candidates, column);
        let mut census = self.census(rows.clone(), &table.legend, floor, is_candidate)?;
        let intent =
            Indices::of_bits(&table.intent).map(|column| table.legend.attribute(column) as u32);
        census.legend.fixed.extend(intent);
        self.project(rows, census)
    }

    fn bit_table(&mut self, rows: impl Rows, census: Census, width: usize) -> BitTable {
        let numbers = &self.numbers[..];
        let mut words = vec![0; rows.len() * width];
        let mut weights = Vec::with_capacity(rows.len());
        for ((columns, weight), row) in rows.zip(words.chunks_exact_mut(width)) {
            weights.push(weight);
            let bit = |number: u32| u64::from(number != DROPPED) << (number % 64);
            let numbers = columns.map(|column| numbers[column]);
            match row {
                [word] => *word = numbers.fold(0, |word, number| word | bit(number)),
                // A dropped column sets no bit, in the last word, which spares a branch.
                _ => numbers
                    .for_each(|number| row[(number as usize / 64).min(width - 1)] |= bit(number)),
            }
        }
        let mut candidates = full(census.candidates);
        candidates.resize(width, 0);
        let legend = Arc::new(census.legend);
        let mut table = BitTable {
            legend,
            intent: vec![0; width],
            candidates,
            words,
            weights,
        };
        table.merge_rows(&mut self.slots);
        table
    }

    /// Rows with the same candidates become one, which keeps the barred columns that all have.
    fn list_table(&mut self, rows: impl Rows, census: Census) -> ListTable {
        let Self {
            numbers,
            live,
            marks,
            ..
        } = self;
        marks.resize(live.len(), false);
        let (marks, numbers) = (&mut marks[..], &numbers[..]);
        let candidates = census.candidates as u32;
        let mut table = ListTable {
            legend: Arc::new(census.legend),
            candidates: census.candidates,
            items: Vec::new(),
            spans: Vec::new(),
            weights: Vec::new(),
        };
        // A row's key is a sum, so that its order does not matter: of hashes in its high half, and
        // of the number of its candidates in its low half.
        let term = |column: usize| {
            u64::from(column < census.candidates) * (mix(mix(column as u64)) << 32 | 1)
        };
        let terms: Vec<u64> = (0..live.len()).map(term).collect();
        let (mut keys, row) = (Vec::new(), &mut Vec::new());
        self.slots.reset(rows.len());
        for (columns, weight) in rows {
            // Two passes are faster than one, in which each store would wait for a look-up.
            row.clear();
            row.extend(columns.map(|column| numbers[column]));
            let len = retain(row, |number| number != DROPPED);
            let row = &row[..len];
            let key = row.iter().fold(0_u64, |key, &column| {
                key.wrapping_add(terms[column as usize])
            });
            if key == 0 {
                continue;
            }
            let twin = self.slots.find_or_insert(key, keys.len(), |other| {
                if keys[other] != key {
                    return false;
                }
                let span = &mut table.spans[other];
                let items = &mut table.items[span.clone()];
                row.iter().for_each(|&column| marks[column as usize] = true);
                let is_twin = items
                    .iter()
                    .all(|&column| (column >= candidates) | marks[column as usize]);
                if is_twin {
                    span.end = span.start + retain(items, |column| marks[column as usize]);
                }
                row.iter()
                    .for_each(|&column| marks[column as usize] = false);
                is_twin
            });
            if let Some(twin) = twin {
                table.weights[twin] += weight;
            } else {
                keys.push(key);
                table.spans.push(table.items.len()..table.items.len() + len);
                table.items.extend_from_slice(row);
                table.weights.push(weight);
            }
        }
        table
    }
}
