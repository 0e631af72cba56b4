//! Counting with carry-save adders, which add vectors of bits for under five operations each.

use std::borrow::Cow;
use std::ops::Range;

use fearless_simd::prelude::*;
use prefetch_index::prefetch_index;

/// Planes have a multiple of this many words, so that any vector fits at their end.
pub(super) const WIDEST_VECTOR: usize = 8;

/// The words in a cache line.
const LINE: usize = 8;

/// How many words of eight columns are added before the next eight, which keeps the planes in cache.
const STRETCH: usize = 256;

/// Adds the columns to bit-sliced counts. There are at least three planes, and enough for the sums.
#[inline(always)]
pub(super) fn add_columns<S: Simd>(simd: S, columns: &[Cow<'_, [u64]>], planes: &mut [&mut [u64]]) {
    let ([ones, twos, fours, higher @ ..], Some(first)) = (planes, columns.first()) else {
        return;
    };
    let (lanes, zeros) = (S::u64s::LEN, vec![0; first.len().min(STRETCH)]);
    let mut carries = vec![0; zeros.len().next_multiple_of(lanes)];
    for stretch in blocks(first.len(), STRETCH) {
        let carries = &mut carries[..stretch.len().next_multiple_of(lanes)];
        let places = stretch.start..stretch.start + carries.len();
        let mut sums = [
            &mut ones[places.clone()],
            &mut twos[places.clone()],
            &mut fours[places.clone()],
        ];
        for (done, group) in columns.chunks(8).enumerate() {
            let (mut parts, mut ahead) = ([&zeros[..stretch.len()]; 8], [&zeros[..]; 8]);
            for (at, column) in group.iter().enumerate() {
                parts[at] = &column[stretch.clone()];
                ahead[at] = match columns.get(8 * done + 8 + at) {
                    Some(next) => &next[stretch.start..],
                    None => &columns[at][stretch.end..],
                };
            }
            add_group(simd, parts, ahead, &mut sums, carries);
            for plane in higher.iter_mut().take(bit_count(done + 1)) {
                for (bits, carry) in plane[places.clone()].iter_mut().zip(&mut *carries) {
                    (*bits, *carry) = (*bits ^ *carry, *bits & *carry);
                }
            }
        }
    }
}

/// Adds eight columns to three planes, while it fetches the eight that come next.
#[inline(always)]
fn add_group<S: Simd>(
    simd: S,
    columns: [&[u64]; 8],
    ahead: [&[u64]; 8],
    planes: &mut [&mut [u64]; 3],
    carries: &mut [u64],
) {
    let (lanes, zero) = (S::u64s::LEN, S::u64s::splat(simd, 0));
    for (turn, carries) in carries.chunks_exact_mut(lanes).enumerate() {
        let (at, mut sums, mut bits) = (turn * lanes, [zero; 3], [zero; 8]);
        if at % LINE == 0 {
            for column in ahead {
                prefetch_index(column, at);
            }
        }
        for (sum, plane) in sums.iter_mut().zip(&*planes) {
            *sum = S::u64s::from_slice(simd, &plane[at..at + lanes]);
        }
        for (bits, column) in bits.iter_mut().zip(columns) {
            *bits = load(simd, column, at);
        }
        add_eight::<S>(&mut sums, bits).store_slice(carries);
        for (sum, plane) in sums.iter().zip(&mut *planes) {
            sum.store_slice(&mut plane[at..at + lanes]);
        }
    }
}

/// How many objects two sets of one length share, by Harley and Seal's method. Meanwhile it fetches
/// `ahead` into the cache, so that the counting hides the wait for memory.
#[inline(always)]
pub(super) fn common<S: Simd>(simd: S, set: &[u64], other: &[u64], ahead: &[u64]) -> usize {
    let (turn, zero) = (16 * S::u64s::LEN, S::u64s::splat(simd, 0));
    let turns = set.len() / turn;
    let rest = crate::bits::count_shared(&set[turns * turn..], &other[turns * turn..]);
    if turns == 0 {
        return rest;
    }
    let ([mut ones, mut twos, mut fours, mut eights], mut sum) = ([zero; 4], zero);
    let (mut fetched, share) = (0, ahead.len().div_ceil(turns * LINE));
    for (set, other) in set.chunks_exact(turn).zip(other.chunks_exact(turn)) {
        for _ in 0..share {
            prefetch_index(ahead, fetched);
            fetched += LINE;
        }
        let first = shared(simd, set, other);
        let first = Pair::<S>::of_eight(first, &mut ones, &mut twos);
        let second = shared(simd, &set[turn / 2..], &other[turn / 2..]);
        let second = Pair::<S>::of_eight(second, &mut ones, &mut twos);
        let sixteens = first.add_with(second, &mut fours).add(&mut eights);
        sum += sixteens.count_ones();
    }
    for bits in [eights, fours, twos, ones] {
        sum = sum + sum + bits.count_ones();
    }
    rest + sum.as_slice().iter().sum::<u64>() as usize
}

/// The intersection of the first eight vectors of two sets.
#[inline(always)]
fn shared<S: Simd>(simd: S, set: &[u64], other: &[u64]) -> [S::u64s; 8] {
    let (mut vectors, others) = (load_eight(simd, set), load_eight(simd, other));
    for (vector, other) in vectors.iter_mut().zip(others) {
        *vector &= other;
    }
    vectors
}

/// Adds eight bits to a counter of three bits, and returns the carry, which is worth eight.
#[inline(always)]
fn add_eight<S: Simd>([ones, twos, fours]: &mut [S::u64s; 3], bits: [S::u64s; 8]) -> S::u64s {
    Pair::<S>::of_eight(bits, ones, twos).add(fours)
}

/// Two bits of one weight. In this form, two full adders take eight operations and not ten.
#[derive(Clone, Copy)]
struct Pair<S: Simd> {
    first: S::u64s,
    differ: S::u64s,
}

impl<S: Simd> Pair<S> {
    #[inline(always)]
    fn new(first: S::u64s, second: S::u64s) -> Self {
        let differ = first ^ second;
        Self { first, differ }
    }

    /// Adds eight bits to a counter of two bits, and returns the carries, each worth four.
    #[inline(always)]
    fn of_eight(
        [a, b, c, d, e, f, g, h]: [S::u64s; 8],
        ones: &mut S::u64s,
        twos: &mut S::u64s,
    ) -> Self {
        let first = Self::new(a, b).add_with(Self::new(c, d), ones);
        let second = Self::new(e, f).add_with(Self::new(g, h), ones);
        first.add_with(second, twos)
    }

    /// Adds both bits to `sum`, and returns the carry.
    #[inline(always)]
    fn add(self, sum: &mut S::u64s) -> S::u64s {
        let mixed = (self.first ^ *sum) | self.differ;
        *sum ^= self.differ;
        mixed ^ *sum
    }

    /// Adds both pairs to `sum`, and returns the two carries.
    #[inline(always)]
    fn add_with(self, other: Self, sum: &mut S::u64s) -> Self {
        let first = self.add(sum);
        let differ = first ^ *sum ^ ((other.first ^ *sum) & !other.differ);
        *sum ^= other.differ;
        Self { first, differ }
    }
}

#[inline(always)]
fn load_eight<S: Simd>(simd: S, words: &[u64]) -> [S::u64s; 8] {
    let (lanes, mut vectors) = (S::u64s::LEN, [S::u64s::splat(simd, 0); 8]);
    for (vector, words) in vectors
        .iter_mut()
        .zip(words[..8 * lanes].chunks_exact(lanes))
    {
        *vector = S::u64s::from_slice(simd, words);
    }
    vectors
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
