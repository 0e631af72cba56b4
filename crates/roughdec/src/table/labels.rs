//! Grouping equal rows, by packing each into integers.
//!
//! A row's codes are the digits of a number, so two rows are equal just if their numbers are. As
//! many columns as fit go into one word, and the different words are numbered: through an array
//! where it would have under 16 slots for each row and at most 2²⁴, and otherwise through a map.
//! That number then stands for those columns in the next word.

use std::hash::BuildHasher;
use std::hint::select_unpredictable;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::codes::Codes;

/// A column's codes, and how many codes there can be.
pub(crate) type Digits<'a> = (&'a Codes, usize);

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
        let mut labels = FxHashMap::default();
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
            for (key, &label) in keys.iter_mut().zip(&*labels) {
                *key = label.into();
            }
            pack(keys, columns, block * BLOCK..block * BLOCK + labels.len());
            for (label, &key) in labels.iter_mut().zip(&*keys) {
                visit(key, label);
            }
        }
    }

    /// The number of objects with each label. A row beyond `counts` is one object.
    pub(crate) fn sizes(&self, counts: Option<&[u64]>) -> Vec<u64> {
        let (counts, mut sizes) = (counts.unwrap_or_default(), vec![0; self.count]);
        for (row, &label) in self.of_row.iter().enumerate() {
            sizes[label as usize] += counts.get(row).unwrap_or(&1);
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
}

impl Repeats {
    fn new(rows: usize) -> Self {
        Self {
            words: vec![0; rows / 4 + 1],
        }
    }

    #[inline]
    fn place(&self, key: u64) -> (usize, u64) {
        // One round leaves some bits of the hash blind to some bits of the key.
        let hash = FxBuildHasher.hash_one(FxBuildHasher.hash_one(key));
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

/// The first of each set of equal rows, in the lexicographic order of their codes, and the number
/// of objects in each set. There must be a column.
pub(super) fn distinct_rows(
    columns: &[Digits<'_>],
    counts: Option<&[u64]>,
) -> (Vec<u32>, Vec<u64>) {
    let labels = Labels::of(columns[0].0.len(), columns.iter().copied());
    let (firsts, sizes) = (labels.first_rows(), labels.sizes(counts));
    let kept: Vec<Codes> = columns
        .iter()
        .map(|(codes, _)| codes.gather(&firsts))
        .collect();
    let kept: Vec<_> = kept
        .iter()
        .zip(columns)
        .map(|(codes, &(_, count))| (codes, count))
        .collect();
    let sorted = sorted_rows(labels.count, &kept).into_iter();
    sorted
        .map(|set| (firsts[set as usize], sizes[set as usize]))
        .unzip()
}

fn sorted_rows(rows: usize, columns: &[Digits<'_>]) -> Vec<u32> {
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
