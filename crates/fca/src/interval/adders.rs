//! Counting with carry-save adders, which add eight vectors of bits for about five operations each.

use std::borrow::Cow;
use std::ops::Range;

use fearless_simd::prelude::*;

/// Planes have a multiple of this many words, so that any vector fits at their end.
pub(super) const WIDEST_VECTOR: usize = 8;

/// How many sets [`common`] takes at once.
pub(super) const GROUP: usize = 4;

/// How many words of eight columns are added before the next eight, which keeps the planes in cache.
const STRETCH: usize = 2048;

/// Adds the columns to bit-sliced counts. There are at least three planes, and enough for the sums.
#[inline(always)]
pub(super) fn add_columns<S: Simd>(simd: S, columns: &[Cow<'_, [u64]>], planes: &mut [&mut [u64]]) {
    let ([ones, twos, fours, higher @ ..], Some(first)) = (planes, columns.first()) else {
        return;
    };
    let (lanes, zeros) = (S::u64s::LEN, vec![0; first.len().min(STRETCH)]);
    for stretch in blocks(first.len(), STRETCH) {
        for (done, group) in columns.chunks(8).enumerate() {
            let mut parts = [&zeros[..stretch.len()]; 8];
            for (part, column) in parts.iter_mut().zip(group) {
                *part = &column[stretch.clone()];
            }
            let reached = higher.len().min(bit_count(done + 1));
            for offset in (0..stretch.len()).step_by(lanes) {
                let at = stretch.start + offset..stretch.start + offset + lanes;
                let mut low = [
                    S::u64s::from_slice(simd, &ones[at.clone()]),
                    S::u64s::from_slice(simd, &twos[at.clone()]),
                    S::u64s::from_slice(simd, &fours[at.clone()]),
                ];
                let mut inputs = [low[0]; 8];
                for (input, part) in inputs.iter_mut().zip(parts) {
                    *input = load(simd, part, offset);
                }
                let mut carry = add_eight::<S>(&mut low, inputs);
                low[0].store_slice(&mut ones[at.clone()]);
                low[1].store_slice(&mut twos[at.clone()]);
                low[2].store_slice(&mut fours[at.clone()]);
                for plane in &mut higher[..reached] {
                    let bits = S::u64s::from_slice(simd, &plane[at.clone()]);
                    (bits ^ carry).store_slice(&mut plane[at.clone()]);
                    carry &= bits;
                }
            }
        }
    }
}

/// How many objects `set` shares with each of up to [`GROUP`] others of its length, by Harley and
/// Seal's method. Taking them together lets the counting hide the wait for memory.
#[inline(always)]
pub(super) fn common<S: Simd>(simd: S, set: &[u64], others: &[&[u64]]) -> [usize; GROUP] {
    let (lanes, zero) = (S::u64s::LEN, S::u64s::splat(simd, 0));
    let (mut counts, whole) = ([0; GROUP], set.len() - set.len() % (8 * lanes));
    for (count, other) in counts.iter_mut().zip(others) {
        for (a, b) in set[whole..].iter().zip(&other[whole..]) {
            *count += (a & b).count_ones() as usize;
        }
    }
    if whole == 0 {
        return counts;
    }
    let mut counters = [([zero; 3], zero); GROUP];
    for (done, words) in set.chunks_exact(8 * lanes).enumerate() {
        let mut own = [zero; 8];
        for (at, own) in own.iter_mut().enumerate() {
            *own = load(simd, words, at * lanes);
        }
        for ((low, eights), other) in counters.iter_mut().zip(others) {
            let (words, mut shared) = (&other[done * 8 * lanes..][..8 * lanes], own);
            for (at, shared) in shared.iter_mut().enumerate() {
                *shared &= load(simd, words, at * lanes);
            }
            *eights += add_eight::<S>(low, shared).count_ones();
        }
    }
    for (count, &(low, mut sum)) in counts.iter_mut().zip(&counters[..others.len()]) {
        for bits in low.into_iter().rev() {
            sum = sum + sum + bits.count_ones();
        }
        *count += sum.as_slice().iter().sum::<u64>() as usize;
    }
    counts
}

/// Adds eight bits to a counter of three bits, and returns the carry, which is worth eight.
#[inline(always)]
fn add_eight<S: Simd>([ones, twos, fours]: &mut [S::u64s; 3], bits: [S::u64s; 8]) -> S::u64s {
    let mut carries = [bits[0]; 2];
    for (carry, bits) in carries.iter_mut().zip(bits.chunks_exact(4)) {
        let first = full_add::<S>(ones, bits[0], bits[1]);
        let second = full_add::<S>(ones, bits[2], bits[3]);
        *carry = full_add::<S>(twos, first, second);
    }
    full_add::<S>(fours, carries[0], carries[1])
}

/// Adds two bits to `sum`, and returns the carry.
#[inline(always)]
fn full_add<S: Simd>(sum: &mut S::u64s, a: S::u64s, b: S::u64s) -> S::u64s {
    let carry = (a & b) | ((a ^ b) & *sum);
    *sum ^= a ^ b;
    carry
}

/// The vector that starts at word `at`, with zeros past the end.
#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u64], at: usize) -> S::u64s {
    match words.get(at..at + S::u64s::LEN) {
        Some(whole) => S::u64s::from_slice(simd, whole),
        None => S::u64s::from_slice(simd, &padded(&words[at..])[..S::u64s::LEN]),
    }
}

#[cold]
fn padded(tail: &[u64]) -> [u64; WIDEST_VECTOR] {
    std::array::from_fn(|at| tail.get(at).copied().unwrap_or(0))
}

/// Cuts `0..words` into pieces of `length`.
pub(super) fn blocks(words: usize, length: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = (0..words).step_by(length);
    starts.map(move |start| start..words.min(start + length))
}

/// How many bits a count up to `most` takes.
pub(super) fn bit_count(most: usize) -> usize {
    (usize::BITS - most.leading_zeros()) as usize
}
