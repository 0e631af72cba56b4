//! The implications that can still fire below an intent, which are scanned in vectors.

use fearless_simd::Simd;

use super::blocks::{Block, Blocks};
use super::signature;
use crate::bits;

#[derive(Default)]
pub(super) struct Waiting {
    blocks: Vec<Block>,
    /// The signature of what each block needs beyond the intent. The last vector is padded.
    signatures: Vec<[u64; 8]>,
}

impl Waiting {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.blocks.clear();
        self.signatures.clear();
    }

    /// Takes in those `pending` blocks whose shared attributes lie within `allowed`. A block that
    /// needs nothing beyond `intent` gives way to its parts.
    #[inline(always)]
    pub(super) fn admit<S: Simd>(
        &mut self,
        simd: S,
        found: &Blocks,
        pending: &mut Vec<Block>,
        intent: &[u64],
        allowed: &[u64],
    ) {
        while let Some(block) = pending.pop() {
            let shared = found.shared(block);
            if !bits::is_subset(shared, allowed) {
                continue;
            }
            let needed = signature::outside(shared, intent);
            if needed == 0 {
                found.split(simd, block, allowed, pending);
                continue;
            }
            let (vector, lane) = (self.blocks.len() / 8, self.blocks.len() % 8);
            if lane == 0 {
                self.signatures.push([u64::MAX; 8]);
            }
            self.signatures[vector][lane] = needed;
            self.blocks.push(block);
        }
    }

    /// Puts in `chosen` the blocks whose shared attributes may lie within `set`, a superset of
    /// `intent`.
    #[inline(always)]
    pub(super) fn select<S: Simd>(
        &self,
        simd: S,
        intent: &[u64],
        set: &[u64],
        chosen: &mut Vec<Block>,
    ) {
        chosen.clear();
        let added = signature::outside(set, intent);
        for (vectors, blocks) in self.signatures.chunks(8).zip(self.blocks.chunks(64)) {
            let mut hits = 0;
            for (index, vector) in vectors.iter().enumerate() {
                hits |= signature::within(simd, vector, added) << (8 * index);
            }
            while let Some(&block) = blocks.get(hits.trailing_zeros() as usize) {
                chosen.push(block);
                hits &= hits - 1;
            }
        }
    }
}
