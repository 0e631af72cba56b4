//! A dense subproblem: weighted rows of bits.

use std::hash::Hasher;
use std::slice::ChunksExact;
use std::sync::Arc;

use hashbrown::hash_table::{Entry, HashTable};
use rustc_hash::FxHasher;

use crate::Indices;
use crate::bits::count;
use crate::concept::Legend;

/// The objects of one concept, as rows of bits.
///
/// A column is in the intent, or is a candidate for joining it, or else is barred: concepts that
/// hold it are found elsewhere.
pub(super) struct BitTable {
    pub(super) legend: Arc<Legend>,
    pub(super) intent: Vec<u64>,
    pub(super) candidates: Vec<u64>,
    pub(super) words: Vec<u64>,
    /// How many objects each row stands for.
    pub(super) weights: Vec<u32>,
}

impl BitTable {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.weights.len()
    }

    /// How many words a row has.
    #[inline(always)]
    pub(super) fn width(&self) -> usize {
        self.candidates.len()
    }

    #[inline(always)]
    pub(super) fn row(&self, index: usize) -> &[u64] {
        &self.words[index * self.width()..][..self.width()]
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> ChunksExact<'_, u64> {
        self.words.chunks_exact(self.width())
    }

    /// The table of some rows, for a concept below this one.
    #[inline(always)]
    pub(super) fn select(&self, rows: &[u64], intent: Vec<u64>, candidates: Vec<u64>) -> Self {
        let mut words = Vec::with_capacity(count(rows) * self.width());
        let mut weights = Vec::with_capacity(count(rows));
        for row in Indices::of_bits(rows) {
            words.extend_from_slice(self.row(row));
            weights.push(self.weights[row]);
        }
        Self {
            legend: Arc::clone(&self.legend),
            intent,
            candidates,
            words,
            weights,
        }
    }

    /// Joins the rows that agree on all candidates, since no extent below tells them apart.
    /// A joined row keeps the barred columns that all its parts have, which is all a closure asks.
    pub(super) fn merge_rows(&mut self) {
        // With the width known, the loops over words vanish.
        match self.width() {
            1 => self.merge_rows_of(1),
            width => self.merge_rows_of(width),
        }
    }

    #[inline(always)]
    fn merge_rows_of(&mut self, width: usize) {
        let (words, weights) = (&mut self.words[..], &mut self.weights[..]);
        let candidates = &self.candidates[..width];
        let hash = |row: &[u64]| {
            let mut hasher = FxHasher::default();
            (row.iter().zip(candidates)).for_each(|(word, open)| hasher.write_u64(word & open));
            hasher.finish()
        };
        // Among s rows of k kinds there are about s² / 2k twins. So if 16 √n rows show fewer than 16,
        // there are over 8 n kinds, and few of the n rows would merge.
        let sample = 1024.max(16 * weights.len().isqrt());
        let mut seen = HashTable::<u32>::with_capacity(weights.len().min(sample));
        let (mut kept, mut read) = (0, weights.len());
        for index in 0..weights.len() {
            if index == sample && index - kept < 16 {
                read = index;
                break;
            }
            let row = |index: usize| &words[index * width..][..width];
            let is_twin = |&other: &u32| {
                let pairs = row(index).iter().zip(row(other as usize));
                (pairs.zip(candidates)).all(|((a, b), open)| (a ^ b) & open == 0)
            };
            match seen.entry(hash(row(index)), is_twin, |&other| {
                hash(row(other as usize))
            }) {
                Entry::Occupied(twin) => {
                    let twin = *twin.get() as usize;
                    (0..width)
                        .for_each(|word| words[twin * width + word] &= words[index * width + word]);
                    weights[twin] += weights[index];
                }
                Entry::Vacant(place) => {
                    place.insert(kept as u32);
                    words.copy_within(index * width..(index + 1) * width, kept * width);
                    weights[kept] = weights[index];
                    kept += 1;
                }
            }
        }
        self.words.drain(kept * width..read * width);
        self.weights.drain(kept..read);
    }
}
