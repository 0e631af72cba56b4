//! A set of attributes folded into one word. The signature of a subset lies within that of its
//! superset, so one vector instruction rules out most of eight sets as subsets.

use fearless_simd::{prelude::*, u64x8};

#[inline(always)]
pub(super) fn of(set: &[u64]) -> u64 {
    set.iter().fold(0, |folded, word| folded | word)
}

/// The signature of what `set` has and `other` lacks.
#[inline(always)]
pub(super) fn outside(set: &[u64], other: &[u64]) -> u64 {
    (set.iter().zip(other)).fold(0, |folded, (a, b)| folded | a & !b)
}

/// A bit for each of the `signatures` that lies within `whole`.
#[inline(always)]
pub(super) fn within<S: Simd>(simd: S, signatures: &[u64; 8], whole: u64) -> u64 {
    let excess = u64x8::load_array_ref(simd, signatures) & !whole;
    excess.simd_eq(0).to_bitmask()
}
