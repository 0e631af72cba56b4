//! Renumbering the columns that still matter, into a smaller table of bits or of lists.

use std::cmp::Reverse;
use std::sync::Arc;

use super::bit_table::BitTable;
use super::labels::Labels;
use super::search::{Scratch, Table};
use super::slots::mix;
use super::sparse::ListTable;
use crate::context::sets::{Indices, full};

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
    pub(super) labels: Labels,
    pub(super) support: u32,
    candidates: usize,
    /// The weight of the frequent columns' crosses.
    crosses: usize,
}

/// Room for a value for each column.
#[derive(Default)]
pub(super) struct Counters {
    /// All zero between uses.
    weights: Vec<u32>,
    /// All `DROPPED`, except for the columns in `live`.
    numbers: Vec<u32>,
    live: Vec<u32>,
    seen: Vec<u32>,
}

const DROPPED: u32 = u32::MAX;

impl Scratch {
    /// Counts the columns of some rows. Returns nothing if all rows hold a column that is not
    /// allowed, or if they are too few.
    pub(super) fn census(
        &mut self,
        rows: impl Rows,
        labels: &Labels,
        floor: u32,
        is_allowed: impl Fn(usize) -> bool,
    ) -> Option<Census> {
        let Counters {
            weights,
            numbers,
            live,
            seen,
        } = &mut self.counters;
        weights.resize(self.attribute_count, 0);
        numbers.resize(self.attribute_count, DROPPED);
        seen.resize(self.attribute_count + 1, 0);
        live.drain(..)
            .for_each(|column| numbers[column as usize] = DROPPED);
        let (weights, seen) = (&mut weights[..], &mut seen[..]);

        let (mut support, mut distinct) = (0, 0);
        for (columns, weight) in rows {
            support += weight;
            columns.for_each(|column| {
                seen[distinct] = column as u32;
                distinct += usize::from(weights[column] == 0);
                weights[column] += weight;
            });
        }

        let mut frequent = Vec::new();
        let mut fixed = labels.fixed.clone();
        let (mut is_new, mut candidates, mut crosses) = (support >= floor, 0, 0);
        for &column in &seen[..distinct] {
            let weight = std::mem::take(&mut weights[column as usize]);
            if weight < floor {
                continue;
            }
            let is_allowed = is_allowed(column as usize);
            if weight == support {
                is_new &= is_allowed;
                fixed.push(labels.attribute(column as usize) as u32);
            } else {
                crosses += weight as usize;
                candidates += usize::from(is_allowed);
                if is_allowed {
                    frequent.push((Reverse(weight), column))
                } else {
                    live.push(column)
                }
            }
        }
        if !is_new {
            return None;
        }
        if candidates == 0 {
            live.clear();
        }
        frequent.sort_unstable();
        live.splice(..0, frequent.iter().map(|candidate| candidate.1));
        for (number, &column) in live.iter().enumerate() {
            numbers[column as usize] = number as u32;
        }
        let attributes = live
            .iter()
            .map(|&column| labels.attribute(column as usize) as u32);
        let labels = Labels {
            fixed,
            attributes: Some(attributes.collect()),
        };
        Some(Census {
            labels,
            support,
            candidates,
            crosses,
        })
    }

    /// The table of the rows that were counted last, unless they have no candidate.
    pub(super) fn project(&mut self, rows: impl Rows, census: Census) -> Option<Table> {
        if census.candidates == 0 {
            return None;
        }
        let width = self.counters.live.len().div_ceil(64);
        let is_dense = width <= 2 || 4 * width * census.support as usize <= census.crosses;
        Some(if is_dense {
            Table::Bits(self.bit_table(rows, census, width))
        } else {
            Table::Lists(self.list_table(rows, census))
        })
    }

    /// A table of bits on its `live` columns alone.
    pub(super) fn narrow(
        &mut self,
        mut table: BitTable,
        live: &[u64],
        floor: u32,
    ) -> Option<Table> {
        for row in table.words.chunks_exact_mut(live.len()) {
            row.iter_mut()
                .zip(live)
                .for_each(|(word, live)| *word &= live);
        }
        let rows = table
            .rows()
            .map(Indices::of_bits)
            .zip(table.weights.iter().copied());
        let is_candidate = |column: usize| table.candidates[column / 64] >> (column % 64) & 1 == 1;
        let mut census = self.census(rows.clone(), &table.labels, floor, is_candidate)?;
        let intent =
            Indices::of_bits(&table.intent).map(|column| table.labels.attribute(column) as u32);
        census.labels.fixed.extend(intent);
        self.project(rows, census)
    }

    fn bit_table(&mut self, rows: impl Rows, census: Census, width: usize) -> BitTable {
        let numbers = &self.counters.numbers[..];
        let mut words = vec![0; rows.len() * width];
        let mut weights = Vec::with_capacity(rows.len());
        for ((columns, weight), row) in rows.zip(words.chunks_exact_mut(width)) {
            weights.push(weight);
            let bit = |number: u32| u64::from(number != DROPPED) << (number % 64);
            let numbers = columns.map(|column| numbers[column]);
            match row {
                [word] => *word = numbers.fold(0, |word, number| word | bit(number)),
                _ => numbers
                    .for_each(|number| row[(number as usize / 64).min(width - 1)] |= bit(number)),
            }
        }
        let mut candidates = full(census.candidates);
        candidates.resize(width, 0);
        let labels = Arc::new(census.labels);
        let mut table = BitTable {
            labels,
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
        let Counters {
            weights: marks,
            numbers,
            seen: row,
            ..
        } = &mut self.counters;
        let (marks, numbers, row) = (&mut marks[..], &numbers[..], &mut row[..]);
        let candidates = census.candidates as u32;
        let mut table = ListTable {
            labels: Arc::new(census.labels),
            candidates: census.candidates,
            items: Vec::new(),
            spans: Vec::new(),
            weights: Vec::new(),
        };
        let mut keys = Vec::new();
        self.slots.reset(rows.len());
        for (columns, weight) in rows {
            let mut len = 0;
            columns.for_each(|column| {
                row[len] = numbers[column];
                len += usize::from(numbers[column] != DROPPED);
            });
            let row = &row[..len];
            let (hash, open) = row.iter().fold((0_u64, 0), |(hash, open), &column| {
                let is_open = u64::from(column < candidates);
                let spread = mix(mix(u64::from(column) + 1));
                (hash.wrapping_add(spread * is_open), open + is_open)
            });
            if open == 0 {
                continue;
            }
            let twin = self.slots.find_or_insert(hash, keys.len(), |other| {
                if keys[other] != (hash, open) {
                    return false;
                }
                let span = &mut table.spans[other];
                let items = &mut table.items[span.clone()];
                row.iter().for_each(|&column| marks[column as usize] = 1);
                let is_twin = items
                    .iter()
                    .all(|&column| (column >= candidates) | (marks[column as usize] == 1));
                if is_twin {
                    let mut kept = 0;
                    for index in 0..items.len() {
                        items[kept] = items[index];
                        kept += marks[items[index] as usize] as usize;
                    }
                    span.end = span.start + kept;
                }
                row.iter().for_each(|&column| marks[column as usize] = 0);
                is_twin
            });
            if let Some(twin) = twin {
                table.weights[twin] += weight;
            } else {
                keys.push((hash, open));
                table.spans.push(table.items.len()..table.items.len() + len);
                table.items.extend_from_slice(row);
                table.weights.push(weight);
            }
        }
        table
    }
}
