//! Sets as words of bits, with the lowest bit of the first word at 0.
//!
//! Two sets that are used together have the same number of words. The helpers are always inlined,
//! so that they take on the vector instructions of the kernel that calls them.

/// How many bits are set.
#[inline(always)]
pub(crate) fn count(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

/// How many members two sets share.
#[inline(always)]
pub(crate) fn count_shared(set: &[u64], other: &[u64]) -> usize {
    let words = set.iter().zip(other);
    words.map(|(a, b)| (a & b).count_ones() as usize).sum()
}

/// Keeps only the members that `other` has too.
#[inline(always)]
pub(crate) fn intersect(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(a, b)| *a &= b);
}

/// Takes out the members of `other`.
#[inline(always)]
pub(crate) fn subtract(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(a, b)| *a &= !b);
}

/// The bits of all indices below `len`.
pub(crate) fn full(len: usize) -> Vec<u64> {
    let mut words = vec![u64::MAX; len.div_ceil(64)];
    if let Some(last) = words.last_mut() {
        *last >>= len.wrapping_neg() % 64;
    }
    words
}

/// Whether the bit of `index` is set.
#[inline(always)]
pub(crate) fn contains(words: &[u64], index: usize) -> bool {
    words[index / 64] >> (index % 64) & 1 == 1
}

/// A hash of one word: both halves of its product with 2⁶⁴ over the golden ratio, folded together.
#[inline(always)]
pub(crate) fn mix(word: u64) -> u64 {
    let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// Sets the bit of `index`.
#[inline(always)]
pub(crate) fn insert(words: &mut [u64], index: usize) {
    words[index / 64] |= 1 << (index % 64);
}

/// Clears the bit of `index`.
#[inline(always)]
pub(crate) fn remove(words: &mut [u64], index: usize) {
    words[index / 64] &= !(1 << (index % 64));
}

/// Adds `other` to `set`.
#[inline(always)]
pub(crate) fn unite(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(a, b)| *a |= b);
}

/// Adds `other` to `set`, and returns whether that changed it.
#[inline(always)]
pub(crate) fn absorb(set: &mut [u64], other: &[u64]) -> bool {
    let is_new = !is_subset(other, set);
    if is_new {
        unite(set, other);
    }
    is_new
}

/// Reads every word, which for short sets is faster than a branch on each.
#[inline(always)]
pub(crate) fn is_subset(set: &[u64], other: &[u64]) -> bool {
    set.iter()
        .zip(other)
        .fold(0, |outside, (a, b)| outside | a & !b)
        == 0
}

/// The first member of `set` that `other` lacks.
#[inline(always)]
pub(crate) fn first_outside(set: &[u64], other: &[u64]) -> Option<usize> {
    let mut words = set.iter().zip(other).map(|(a, b)| a & !b).enumerate();
    let (index, word) = words.find(|&(_, word)| word != 0)?;
    Some(64 * index + word.trailing_zeros() as usize)
}

/// A set of at most `W` words, as exactly that many.
#[inline(always)]
pub(crate) fn padded<const W: usize>(words: &[u64]) -> [u64; W] {
    std::array::from_fn(|word| words.get(word).copied().unwrap_or(0))
}

/// Transposes 64 × 64 bits in place, by swapping ever smaller blocks.
#[inline(always)]
pub(crate) fn transpose_block(block: &mut [u64; 64]) {
    #[inline(always)]
    fn swap<const SIDE: usize>(block: &mut [u64; 64], mask: u64) {
        for pair in block.chunks_exact_mut(2 * SIDE) {
            let (low, high) = pair.split_at_mut(SIDE);
            for (low, high) in low.iter_mut().zip(high) {
                let change = ((*low >> SIDE) ^ *high) & mask;
                *low ^= change << SIDE;
                *high ^= change;
            }
        }
    }
    swap::<32>(block, 0x0000_0000_ffff_ffff);
    swap::<16>(block, 0x0000_ffff_0000_ffff);
    swap::<8>(block, 0x00ff_00ff_00ff_00ff);
    swap::<4>(block, 0x0f0f_0f0f_0f0f_0f0f);
    swap::<2>(block, 0x3333_3333_3333_3333);
    swap::<1>(block, 0x5555_5555_5555_5555);
}

/// The first `columns` columns of rows of `width` words.
#[inline(always)]
pub(crate) fn transpose(rows: &[u64], width: usize, columns: usize) -> Vec<u64> {
    let bands = rows.chunks(64 * width.max(1));
    let height = bands.len();
    let mut transposed = vec![0; columns * height];
    for (band, rows) in bands.enumerate() {
        for word in 0..width {
            let mut block = [0; 64];
            for (slot, row) in block.iter_mut().zip(rows.chunks_exact(width)) {
                *slot = row[word];
            }
            transpose_block(&mut block);
            for (column, bits) in (64 * word..columns).zip(block) {
                transposed[column * height + band] = bits;
            }
        }
    }
    transposed
}
