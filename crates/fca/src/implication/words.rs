//! Sets of attributes as slices of words, all of one length.

use fearless_simd::{prelude::*, u64x8};

#[inline(always)]
pub(super) fn contains(set: &[u64], index: usize) -> bool {
    set[index / 64] >> (index % 64) & 1 == 1
}

#[inline(always)]
pub(super) fn remove(set: &mut [u64], index: usize) {
    set[index / 64] &= !(1 << (index % 64));
}

#[inline(always)]
pub(super) fn is_subset(set: &[u64], other: &[u64]) -> bool {
    signature_outside(set, other) == 0
}

/// The first member of `set` that `other` lacks.
#[inline(always)]
pub(super) fn first_outside(set: &[u64], other: &[u64]) -> Option<usize> {
    let mut words = set.iter().zip(other).map(|(a, b)| a & !b).enumerate();
    let (index, word) = words.find(|&(_, word)| word != 0)?;
    Some(64 * index + word.trailing_zeros() as usize)
}

/// A set folded into one word. The signature of a subset lies within that of its superset.
#[inline(always)]
pub(super) fn signature(set: &[u64]) -> u64 {
    match set {
        [a] => *a,
        [a, b] => a | b,
        _ => set.iter().fold(0, |folded, word| folded | word),
    }
}

/// The signature of what `set` has and `other` lacks.
#[inline(always)]
pub(super) fn signature_outside(set: &[u64], other: &[u64]) -> u64 {
    match (set, other) {
        // Short sets are the common case, and a loop costs them more than their words do.
        ([a], [x]) => a & !x,
        ([a, b], [x, y]) => a & !x | b & !y,
        _ => set
            .iter()
            .zip(other)
            .fold(0, |folded, (a, x)| folded | a & !x),
    }
}

/// A bit for each of the `signatures` that lies within `whole`.
#[inline(always)]
pub(super) fn within<S: Simd>(simd: S, signatures: &[u64; 8], whole: u64) -> u64 {
    let excess = u64x8::load_array_ref(simd, signatures) & !whole;
    excess.simd_eq(0).to_bitmask()
}

/// Adds `other` to `set`, and returns whether that changed it.
#[inline(always)]
pub(super) fn absorb(set: &mut [u64], other: &[u64]) -> bool {
    let is_new = !is_subset(other, set);
    if is_new {
        set.iter_mut().zip(other).for_each(|(a, b)| *a |= b);
    }
    is_new
}
