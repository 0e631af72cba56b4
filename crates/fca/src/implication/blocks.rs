//! The implications found so far, in nested blocks of eight.
//!
//! They are found in lectic order, so neighbours share much of their premises. Nothing in a block
//! can fire before a set has what its premises share, and until then the block stands for them all.
//! Eight, because the signatures of a block's parts then fill one vector of 512 bits.

use std::ops::Range;

use fearless_simd::Simd;

use super::signature;
use crate::bits;

/// One implication at tier 0, or eight blocks of the tier below.
#[derive(Clone, Copy)]
pub(super) struct Block {
    tier: u32,
    index: u32,
}

#[derive(Clone, Default)]
struct Tier {
    /// For each block, what its premises share.
    shared: Vec<u64>,
    /// For each block of the tier above, the signatures of what its parts share.
    signatures: Vec<[u64; 8]>,
}

pub(super) struct Blocks {
    /// The words in a set.
    width: usize,
    len: usize,
    tiers: Vec<Tier>,
    closures: Vec<u64>,
}

impl Blocks {
    pub(super) fn new(width: usize) -> Self {
        Self {
            width,
            len: 0,
            tiers: vec![Tier::default(); usize::MAX.ilog(8) as usize + 1],
            closures: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn push(&mut self, premise: &[u64], closure: &[u64]) {
        self.tiers[0].shared.extend_from_slice(premise);
        self.closures.extend_from_slice(closure);
        self.len += 1;
        for tier in 0..self.len.trailing_zeros() as usize / 3 {
            let (mut shared, mut signatures) = (premise.to_vec(), [0; 8]);
            let parts = self.tiers[tier].shared.rchunks(self.width);
            for (signature, part) in signatures.iter_mut().rev().zip(parts) {
                *signature = signature::of(part);
                bits::intersect(&mut shared, part);
            }
            self.tiers[tier].signatures.push(signatures);
            self.tiers[tier + 1].shared.extend(shared);
        }
    }

    /// The fewest blocks that make up these implications.
    #[inline(always)]
    pub(super) fn covering(mut implications: Range<usize>) -> impl Iterator<Item = Block> {
        std::iter::from_fn(move || {
            let start = implications.start;
            let tier = implications
                .len()
                .checked_ilog2()?
                .min(start.trailing_zeros())
                / 3;
            implications.start += 1 << (3 * tier);
            let index = (start >> (3 * tier)) as u32;
            Some(Block { tier, index })
        })
    }

    /// What all premises in the block share.
    #[inline(always)]
    pub(super) fn shared(&self, block: Block) -> &[u64] {
        &self.tiers[block.tier as usize].shared[block.index as usize * self.width..][..self.width]
    }

    /// The closure of the premise, if the block is a single implication.
    #[inline(always)]
    pub(super) fn closure(&self, block: Block) -> Option<&[u64]> {
        let start = block.index as usize * self.width;
        (block.tier == 0).then(|| &self.closures[start..][..self.width])
    }

    /// Appends to `parts` those parts of the block whose shared attributes may lie within `set`.
    #[inline(always)]
    pub(super) fn split<S: Simd>(
        &self,
        simd: S,
        block: Block,
        set: &[u64],
        parts: &mut Vec<Block>,
    ) {
        if let Some(tier) = block.tier.checked_sub(1) {
            let signatures = &self.tiers[tier as usize].signatures[block.index as usize];
            let mut hits = signature::within(simd, signatures, signature::of(set));
            while hits != 0 {
                let index = 8 * block.index + hits.trailing_zeros();
                parts.push(Block { tier, index });
                hits &= hits - 1;
            }
        }
    }
}
