//! A dense subproblem: weighted rows of bits.

use std::slice::ChunksExact;
use std::sync::Arc;

use super::slots::Slots;
use crate::Indices;
use crate::bits::{count, mix};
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
            // A short row is spared a call to copy it.
            match self.row(row) {
                &[word] => words.push(word),
                row => words.extend_from_slice(row),
            }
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
    pub(super) fn merge_rows(&mut self, slots: &mut Slots) {
        // With the width known, the loops over words vanish.
        match self.width() {
            1 => self.merge_rows_of(1, slots),
            2 => self.merge_rows_of(2, slots),
            width => self.merge_rows_of(width, slots),
        }
    }

    #[inline(always)]
    fn merge_rows_of(&mut self, width: usize, slots: &mut Slots) {
        let (words, weights) = (&mut self.words[..], &mut self.weights[..]);
        let candidates = &self.candidates[..width];
        slots.reset(weights.len());
        // Among s rows of k kinds there are about s² / 2k twins. So if 16 √n rows show fewer than 16,
        // there are over 8 n kinds, and few of the n rows would merge.
        let sample = 1024.max(16 * weights.len().isqrt());
        let (mut kept, mut read) = (0, weights.len());
        for index in 0..weights.len() {
            if index == sample && index - kept < 16 {
                read = index;
                break;
            }
            let row = &words[index * width..][..width];
            let hash = row
                .iter()
                .zip(candidates)
                .fold(0, |hash, (word, open)| mix(hash ^ word & open));
            let twin = slots.find_or_insert(hash, kept, |other| {
                let pairs = row.iter().zip(&words[other * width..][..width]);
                pairs
                    .zip(candidates)
                    .all(|((a, b), open)| (a ^ b) & open == 0)
            });
            if let Some(twin) = twin {
                (0..width)
                    .for_each(|word| words[twin * width + word] &= words[index * width + word]);
                weights[twin] += weights[index];
            } else {
                words.copy_within(index * width..(index + 1) * width, kept * width);
                weights[kept] = weights[index];
                kept += 1;
            }
        }
        self.words.drain(kept * width..read * width);
        self.weights.drain(kept..read);
    }
}
