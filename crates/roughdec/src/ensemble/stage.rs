//! One term of the log odds: a few yes-or-no questions, and an amount for each set of answers.

use fearless_simd::{f32x16, mask8x64, prelude::*, u8x16, u8x64};

/// Rows are handled this many at a time, a byte each.
pub(super) const BLOCK: usize = 64;

/// And threads take them this many at a time.
pub(super) const CHUNK: usize = 64 * BLOCK;

/// The levels that a question tells apart. Any later ones count as the last of these.
pub(super) const ASKED_LEVELS: usize = 128;

pub(super) const MOST_QUESTIONS: usize = 6;
pub(super) const MOST_CLASSES: usize = 1 << MOST_QUESTIONS;

/// The level of one attribute in each of some rows.
#[derive(Clone, Debug, Default)]
pub(super) struct LevelColumn {
    pub(super) levels: Vec<u16>,
    /// The same as questions see them, padded to whole blocks.
    pub(super) blocks: Vec<[u8; BLOCK]>,
}

impl FromIterator<u16> for LevelColumn {
    fn from_iter<I: IntoIterator<Item = u16>>(levels: I) -> Self {
        let levels = Vec::from_iter(levels);
        let mut blocks = vec![[0; BLOCK]; levels.len().div_ceil(BLOCK)];
        for (asked, &level) in blocks.as_flattened_mut().iter_mut().zip(&levels) {
            *asked = level.min(ASKED_LEVELS as u16 - 1) as u8;
        }
        Self { levels, blocks }
    }
}

/// Asks whether an attribute's level is in a set.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Question {
    pub(super) attribute: usize,
    /// A bit for each level, from the lowest bit of the first word.
    levels: [u32; 4],
}

impl Question {
    pub(super) fn new(attribute: usize, levels: u128) -> Self {
        let levels = [0, 32, 64, 96].map(|shift| (levels >> shift) as u32);
        Self { attribute, levels }
    }

    /// The question with the other answer.
    pub(super) fn opposite(self) -> Self {
        let levels = self.levels.map(|word| !word);
        Self { levels, ..self }
    }

    /// The answers of a block of rows. One byte shuffle finds each level's byte of the set, and
    /// another its bit in that byte.
    #[inline(always)]
    pub(super) fn ask<S: Simd>(&self, simd: S, levels: &[u8; BLOCK]) -> mask8x64<S> {
        const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
        let set = self.levels.map(u32::to_le_bytes);
        let set = u8x64::block_splat(u8x16::from_slice(simd, set.as_flattened()));
        let bits = u8x64::block_splat(u8x16::from_slice(simd, &BITS));
        let levels = u8x64::from_slice(simd, levels);
        let bit = bits.swizzle_dyn_within_blocks(levels & 7);
        (set.swizzle_dyn_within_blocks(levels >> 3) & bit).simd_eq(bit)
    }
}

/// The class of each row of one block: its answers, with the first in the lowest bit.
#[inline(always)]
pub(super) fn classes<S: Simd>(
    simd: S,
    questions: &[Question],
    columns: &[LevelColumn],
    block: usize,
) -> [u8; BLOCK] {
    let mut classes = u8x64::splat(simd, 0);
    for (place, question) in questions.iter().enumerate() {
        let answers = question.ask(simd, &columns[question.attribute].blocks[block]);
        classes = answers.select(classes | 1 << place, classes);
    }
    classes.into()
}

/// Questions, and a number for each class of rows that answer them alike.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Stage {
    pub(super) questions: Vec<Question>,
    pub(super) amounts: Vec<f32>,
}

impl Stage {
    pub(super) fn asks_about(&self, attribute: usize) -> bool {
        (self.questions.iter()).any(|question| question.attribute == attribute)
    }

    /// Whether a stored stage has an amount for each class, and asks about attributes that exist.
    #[cfg(feature = "serde")]
    pub(super) fn is_valid(&self, attributes: usize) -> bool {
        self.questions.len() <= MOST_QUESTIONS
            && self.amounts.len() == 1 << self.questions.len()
            && self.amounts.iter().all(|&amount| is_moderate(amount))
            && (self.questions.iter()).all(|question| question.attribute < attributes)
    }

    /// Adds to each row's sum the amount of its class. The rows start at the block `first`.
    #[inline(always)]
    pub(super) fn add<S: Simd>(
        &self,
        simd: S,
        columns: &[LevelColumn],
        first: usize,
        sums: &mut [f32],
    ) {
        let amounts = Planes::of(simd, &self.amounts);
        for (block, sums) in sums.chunks_mut(BLOCK).enumerate() {
            let amounts = amounts.look_up(
                simd,
                &classes(simd, &self.questions, columns, first + block),
            );
            sums.iter_mut()
                .zip(amounts)
                .for_each(|(sum, amount)| *sum += amount);
        }
    }
}

/// 64 floats as four vectors: their first bytes, their second bytes and so on. A byte shuffle of
/// each then looks up a whole block, which is several times as fast as gathering floats.
struct Planes<S: Simd>([u8x64<S>; 4]);

impl<S: Simd> Planes<S> {
    #[inline(always)]
    fn of(simd: S, floats: &[f32]) -> Self {
        let mut bytes = [[0; 4]; MOST_CLASSES];
        bytes
            .iter_mut()
            .zip(floats)
            .for_each(|(bytes, float)| *bytes = float.to_ne_bytes());
        let bytes = bytes.as_flattened();
        let (a, b) = (
            u8x64::from_slice(simd, &bytes[..64]),
            u8x64::from_slice(simd, &bytes[64..128]),
        );
        let (c, d) = (
            u8x64::from_slice(simd, &bytes[128..192]),
            u8x64::from_slice(simd, &bytes[192..]),
        );
        let ((even_low, odd_low), (even_high, odd_high)) = (a.deinterleave(b), c.deinterleave(d));
        let ((first, third), (second, fourth)) = (
            even_low.deinterleave(even_high),
            odd_low.deinterleave(odd_high),
        );
        Self([first, second, third, fourth])
    }

    #[inline(always)]
    fn look_up(&self, simd: S, places: &[u8; BLOCK]) -> [f32; BLOCK] {
        let (places, [first, second, third, fourth]) = (u8x64::from_slice(simd, places), self.0);
        let (even_low, even_high) = first
            .swizzle_dyn(places)
            .interleave(third.swizzle_dyn(places));
        let (odd_low, odd_high) = second
            .swizzle_dyn(places)
            .interleave(fourth.swizzle_dyn(places));
        let ((a, b), (c, d)) = (even_low.interleave(odd_low), even_high.interleave(odd_high));
        let mut floats = [0.0; BLOCK];
        for (floats, bytes) in floats.chunks_exact_mut(16).zip([a, b, c, d]) {
            f32x16::from_bytes(bytes).store_slice(floats);
        }
        floats
    }
}

/// Whether a stored amount is so small that no sum of such amounts can overflow.
#[cfg(feature = "serde")]
pub(super) fn is_moderate(amount: f32) -> bool {
    amount.abs() < 1e20
}
