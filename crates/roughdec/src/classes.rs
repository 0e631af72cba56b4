//! Grouping equal rows, by packing each into integers.

use std::hash::BuildHasher;
use std::hint::select_unpredictable;
use std::ops::Range;

use foldhash::HashMap;
use foldhash::fast::RandomState;

use crate::DecisionTable;
use crate::table::{Codes, Column};

/// The indiscernibility classes of a table: its rows, grouped by their attributes. Classes are
/// numbered in the order of their first rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Classes {
    labels: Labels,
    sizes: Vec<u64>,
}

impl Classes {
    /// The number of classes.
    pub fn class_count(&self) -> usize {
        self.labels.count
    }

    /// The class of each row.
    pub fn of_rows(&self) -> &[u32] {
        &self.labels.of_row
    }

    /// The number of objects in each class.
    pub fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    /// The rows of each class.
    pub fn rows(&self) -> Vec<Vec<usize>> {
        let mut rows = vec![Vec::new(); self.class_count()];
        for (row, &class) in self.of_rows().iter().enumerate() {
            rows[class as usize].push(row);
        }
        rows
    }
}

impl DecisionTable {
    /// The classes of rows that the attributes cannot tell apart, in time linear in the cells.
    pub fn classes(&self) -> Classes {
        let labels = self.labels();
        let sizes = labels.sizes(self.counts());
        Classes { labels, sizes }
    }

    pub(crate) fn labels(&self) -> Labels {
        Labels::of(
            self.row_count(),
            self.conditions().iter().map(Column::digits),
        )
    }
}

/// A column's codes, and how many codes there can be.
type Digits<'a> = (&'a Codes, usize);

/// Rows are packed this many at a time, so that their keys stay in the fastest cache.
const BLOCK: usize = 1024;

/// A number for each row, shared by equal rows, and given out in order of appearance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Labels {
    pub(crate) of_row: Vec<u32>,
    pub(crate) count: usize,
}

impl Labels {
    pub(crate) fn of<'a>(rows: usize, columns: impl IntoIterator<Item = Digits<'a>>) -> Self {
        let all_alike = Self {
            of_row: vec![0; rows],
            count: rows.min(1),
        };
        all_alike.refined(&columns.into_iter().collect::<Vec<_>>())
    }

    /// Tells apart the rows that differ in `columns` too. Each round packs a row's label and as
    /// many codes as fit into one word, and numbers the words.
    pub(crate) fn refined(mut self, mut columns: &[Digits<'_>]) -> Self {
        let rows = self.of_row.len();
        while !columns.is_empty() && self.count < rows {
            let (taken, bits) = fitting(columns, width(self.count));
            self.count = if bits < width(rows) + 4 && bits <= 24 {
                self.number_by_array(&columns[..taken], bits)
            } else {
                self.number_by_hash(&columns[..taken])
            };
            columns = &columns[taken..];
        }
        self
    }

    fn number_by_array(&mut self, columns: &[Digits<'_>], bits: u32) -> usize {
        let mut slots = vec![0_u32; 1 << bits];
        let mut count = 0;
        self.relabel(columns, |key, label| {
            let slot = &mut slots[key as usize];
            let is_new = *slot == 0;
            count += u32::from(is_new);
            *slot = select_unpredictable(is_new, count, *slot);
            *label = *slot - 1;
        });
        count as usize
    }

    fn number_by_hash(&mut self, columns: &[Digits<'_>]) -> usize {
        let mut repeats = Repeats::new(self.of_row.len());
        self.relabel(columns, |key, _| repeats.add(key));
        let mut labels = HashMap::default();
        let mut count = 0;
        self.relabel(columns, |key, label| {
            *label = match repeats.may_hold(key) {
                true => *labels.entry(key).or_insert(count),
                false => count,
            };
            count += u32::from(*label == count);
        });
        count as usize
    }

    /// Visits each row with its key, which is its label followed by its codes.
    #[inline]
    fn relabel(&mut self, columns: &[Digits<'_>], mut visit: impl FnMut(u64, &mut u32)) {
        let mut keys = [0_u64; BLOCK];
        for (block, labels) in self.of_row.chunks_mut(BLOCK).enumerate() {
            let keys = &mut keys[..labels.len()];
            if self.count == 1 {
                // Reading fresh memory before writing it would cost a second page fault.
                keys.fill(0);
            } else {
                keys.iter_mut()
                    .zip(&*labels)
                    .for_each(|(key, &label)| *key = label.into());
            }
            pack(keys, columns, block * BLOCK..block * BLOCK + labels.len());
            for (label, &key) in labels.iter_mut().zip(&*keys) {
                visit(key, label);
            }
        }
    }

    /// The number of objects with each label.
    pub(crate) fn sizes(&self, counts: Option<&[u64]>) -> Vec<u64> {
        let mut sizes = vec![0; self.count];
        for (row, &label) in self.of_row.iter().enumerate() {
            sizes[label as usize] += counts.map_or(1, |counts| counts[row]);
        }
        sizes
    }

    /// The first row with each label.
    pub(crate) fn first_rows(&self) -> Vec<u32> {
        let mut firsts = vec![0; self.count];
        for (row, &label) in self.of_row.iter().enumerate().rev() {
            firsts[label as usize] = row as u32;
        }
        firsts
    }
}

/// Finds the keys that may occur twice, in two bytes a row. Most rows of a wide table are unique,
/// and this keeps them out of a map that would be ten times as large and outgrow the cache.
struct Repeats {
    /// Each key has two bits of one word: in its low half once seen, and in its high half twice.
    words: Vec<u64>,
    hasher: RandomState,
}

impl Repeats {
    fn new(rows: usize) -> Self {
        Self {
            words: vec![0; rows / 4 + 1],
            hasher: RandomState::default(),
        }
    }

    #[inline]
    fn place(&self, key: u64) -> (usize, u64) {
        let hash = self.hasher.hash_one(key);
        let word = ((hash >> 32) * self.words.len() as u64) >> 32;
        (word as usize, 1 << (hash % 32) | 1 << (hash / 32 % 32))
    }

    #[inline]
    fn add(&mut self, key: u64) {
        let (word, bits) = self.place(key);
        let word = &mut self.words[word];
        *word |= select_unpredictable(*word & bits == bits, bits << 32, bits);
    }

    #[inline]
    fn may_hold(&self, key: u64) -> bool {
        let (word, bits) = self.place(key);
        self.words[word] >> 32 & bits == bits
    }
}

/// The rows, in the lexicographic order of their codes.
pub(crate) fn sorted_rows(rows: usize, columns: &[Digits<'_>]) -> Vec<u32> {
    let (leading, rest) = columns.split_at(fitting(columns, 0).0);
    let mut keys = vec![0; rows];
    for (block, keys) in keys.chunks_mut(BLOCK).enumerate() {
        pack(keys, leading, block * BLOCK..block * BLOCK + keys.len());
    }
    let mut keyed: Vec<(u64, u32)> = keys.into_iter().zip(0..).collect();
    keyed.sort_unstable_by_key(|&(key, _)| key);
    let codes = |row: u32| rest.iter().map(move |(codes, _)| codes.at(row as usize));
    for ties in keyed.chunk_by_mut(|a, b| a.0 == b.0) {
        ties.sort_unstable_by(|a, b| codes(a.1).cmp(codes(b.1)));
    }
    keyed.into_iter().map(|(_, row)| row).collect()
}

/// The bits that it takes to tell `count` things apart.
fn width(count: usize) -> u32 {
    usize::BITS - count.saturating_sub(1).leading_zeros()
}

/// How many of the columns fit into a word that has `bits` in use, and the bits in use then.
fn fitting(columns: &[Digits<'_>], mut bits: u32) -> (usize, u32) {
    let mut taken = 0;
    while columns
        .get(taken)
        .is_some_and(|&(_, count)| bits + width(count) <= u64::BITS)
    {
        bits += width(columns[taken].1);
        taken += 1;
    }
    (taken, bits)
}

/// Shifts the codes of a block of rows into their keys. Narrow columns meet in 16-bit lanes first,
/// of which a vector instruction takes four times as many as it does keys.
fn pack(keys: &mut [u64], columns: &[Digits<'_>], rows: Range<usize>) {
    fn shift_in<T: Copy + Into<u64>>(keys: &mut [u64], codes: &[T], bits: u32) {
        for (key, &code) in keys.iter_mut().zip(codes) {
            *key = *key << bits | code.into();
        }
    }
    let mut lanes = [0_u16; BLOCK];
    let mut used = 0;
    for &(codes, count) in columns {
        let bits = width(count);
        if used > 0 && (used + bits > u16::BITS || matches!(codes, Codes::Wide(_))) {
            shift_in(keys, &lanes, used);
            (lanes, used) = ([0; BLOCK], 0);
        }
        match codes {
            Codes::Narrow(codes) if bits < u16::BITS => {
                for (lane, &code) in lanes.iter_mut().zip(&codes[rows.clone()]) {
                    *lane = *lane << bits | u16::from(code);
                }
                used += bits;
            }
            Codes::Narrow(codes) => shift_in(keys, &codes[rows.clone()], bits),
            Codes::Wide(codes) => shift_in(keys, &codes[rows.clone()], bits),
        }
    }
    shift_in(keys, &lanes, used);
}
