//! Counts, for all objects at once, how many of some attributes each has.
//!
//! The counts are bit-sliced: plane `p` holds bit `p` of every object's count. So one operation on
//! a vector serves hundreds of objects, and only the columns in question are read.

use std::borrow::Cow;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::Context;
use crate::context::sets::{self, Set};

/// How many words of each column are worked on together, so that the planes stay in cache.
const BLOCK: usize = 256;

/// For each object, how many of a set of attributes it has.
pub(super) struct Matches<'a> {
    context: &'a Context,
    level: Level,
    /// The number of attributes, which is the greatest count.
    size: usize,
    planes: Vec<Vec<u64>>,
}

impl<'a> Matches<'a> {
    pub(super) fn new(context: &'a Context, attributes: &[usize]) -> Self {
        Self::at_level(Level::new(), context, attributes)
    }

    pub(super) fn at_level(level: Level, context: &'a Context, attributes: &[usize]) -> Self {
        let (size, words) = (attributes.len(), word_count(context));
        let mut planes = vec![vec![0; words]; plane_count(size)];
        let columns = columns(context, attributes);
        dispatch!(level, _ => count_matches(&columns, words, &mut planes));
        Self {
            context,
            level,
            size,
            planes,
        }
    }

    pub(super) fn size(&self) -> usize {
        self.size
    }

    /// The objects with at least `count` matches.
    pub(super) fn at_least(&self, count: usize) -> Vec<u64> {
        self.compare(count, |set, plane, bit| match bit {
            true => set & plane,
            false => set | plane,
        })
    }

    /// The objects with exactly `count` matches.
    pub(super) fn exactly(&self, count: usize) -> Vec<u64> {
        self.compare(count, |set, plane, bit| match bit {
            true => set & plane,
            false => set & !plane,
        })
    }

    /// Compares every count with `count`, from the lowest bit upwards.
    fn compare(&self, count: usize, step: impl Fn(u64, u64, bool) -> u64) -> Vec<u64> {
        if count > self.size {
            return vec![0; word_count(self.context)];
        }
        let mut set = sets::full(self.context.object_count());
        for (at, plane) in self.planes.iter().enumerate() {
            let bit = count >> at & 1 == 1;
            for (set, &plane) in set.iter_mut().zip(plane) {
                *set = step(*set, plane, bit);
            }
        }
        set
    }

    /// For each count of matches, from 0: how many objects have that count, and then how many of
    /// these have each of `attributes`. So a row has one number more than there are attributes.
    pub(super) fn tabulate(&self, attributes: &[usize]) -> Vec<usize> {
        let mut table = vec![0; (self.size + 1) * (attributes.len() + 1)];
        let columns = columns(self.context, attributes);
        dispatch!(self.level, _ => self.add_to_table(&columns, &mut table));
        table
    }

    #[inline(always)]
    fn add_to_table(&self, columns: &[Cow<'_, [u64]>], table: &mut [usize]) {
        let (depth, words) = (self.planes.len(), word_count(self.context));
        // `agreeing[p]` holds the objects whose count agrees with the current one from bit p up.
        let mut agreeing = vec![vec![0; words.min(BLOCK)]; depth + 1];
        for block in blocks(words) {
            agreeing[depth].truncate(block.len());
            agreeing[depth].fill(!0);
            if block.end == words {
                agreeing[depth][block.len() - 1] = last_word(self.context);
            }
            let mut count: usize = 0;
            'counts: while count <= self.size {
                let changed = depth.min(count.trailing_zeros() as usize + 1);
                for at in (0..changed).rev() {
                    let (below, above) = agreeing.split_at_mut(at + 1);
                    let flip = if count >> at & 1 == 1 { 0 } else { !0 };
                    let plane = &self.planes[at][block.clone()];
                    if !intersect(&mut below[at], &above[0], plane, flip) {
                        count += 1 << at;
                        continue 'counts;
                    }
                }
                let set = &agreeing[0][..block.len()];
                let row = &mut table[count * (columns.len() + 1)..];
                row[0] += sets::count(set);
                for (cell, column) in row[1..].iter_mut().zip(columns) {
                    *cell += common(set, &column[block.clone()]);
                }
                count += 1;
            }
        }
    }

    /// For each of `attributes`, how many objects of each of `sets` have it.
    pub(super) fn overlaps(&self, sets: &[Vec<u64>], attributes: &[usize]) -> Vec<Vec<usize>> {
        let mut table = vec![vec![0; sets.len()]; attributes.len()];
        dispatch!(self.level, _ => add_overlaps(self.context, sets, attributes, &mut table));
        table
    }
}

#[inline(always)]
fn add_overlaps(
    context: &Context,
    sets: &[Vec<u64>],
    attributes: &[usize],
    table: &mut [Vec<usize>],
) {
    let mut occupied = Vec::with_capacity(sets.len());
    for block in blocks(word_count(context)) {
        let parts = sets.iter().map(|set| &set[block.clone()]).enumerate();
        occupied.clear();
        occupied.extend(parts.filter(|(_, part)| part.iter().any(|&word| word != 0)));
        for (row, &attribute) in table.iter_mut().zip(attributes) {
            if let Set::Bits(column) = context.column_sets().get(attribute) {
                for &(at, part) in &occupied {
                    row[at] += common(part, &column[block.clone()]);
                }
            }
        }
    }
    for (row, &attribute) in table.iter_mut().zip(attributes) {
        if let column @ Set::List(_) = context.column_sets().get(attribute) {
            for (cell, set) in row.iter_mut().zip(sets) {
                *cell = column
                    .iter()
                    .filter(|&at| Set::Bits(set).contains(at))
                    .count();
            }
        }
    }
}

/// Adds up columns with carry-save adders: about one full adder a column, whatever their number.
#[inline(always)]
fn count_matches(columns: &[Cow<'_, [u64]>], words: usize, planes: &mut [Vec<u64>]) {
    let mut carry = vec![0; words.min(BLOCK)];
    // A carry into a plane waits there for a second one, and the two are added together.
    let mut waiting = vec![carry.clone(); planes.len()];
    for block in blocks(words) {
        let (pairs, odd_one) = columns.as_chunks();
        for (done, [a, b]) in pairs.iter().enumerate() {
            carry[..block.len()].copy_from_slice(&a[block.clone()]);
            full_add(&mut planes[0][block.clone()], &b[block.clone()], &mut carry);
            let free = done.trailing_ones() as usize + 1;
            for at in 1..free {
                full_add(&mut planes[at][block.clone()], &waiting[at], &mut carry);
            }
            std::mem::swap(&mut waiting[free], &mut carry);
        }
        match odd_one {
            [last] => carry[..block.len()].copy_from_slice(&last[block.clone()]),
            _ => carry.fill(0),
        }
        for (at, (plane, waiting)) in planes.iter_mut().zip(&mut waiting).enumerate() {
            if at == 0 || columns.len() >> at & 1 == 0 {
                waiting.fill(0);
            }
            full_add(&mut plane[block.clone()], waiting, &mut carry);
        }
    }
}

/// Adds `addend` and `carry` to `sum`, and leaves the new carry in `carry`.
#[inline(always)]
fn full_add(sum: &mut [u64], addend: &[u64], carry: &mut [u64]) {
    for ((sum, &addend), carry) in sum.iter_mut().zip(addend).zip(carry) {
        let half = *sum ^ addend;
        (*sum, *carry) = (half ^ *carry, *sum & addend | half & *carry);
    }
}

/// Writes `set ∩ (plane ^ flip)` to `result`, and says whether it holds any object.
#[inline(always)]
fn intersect(result: &mut [u64], set: &[u64], plane: &[u64], flip: u64) -> bool {
    let mut any = 0;
    for ((result, set), plane) in result.iter_mut().zip(set).zip(plane) {
        *result = set & (plane ^ flip);
        any |= *result;
    }
    any != 0
}

/// How many objects two sets share.
#[inline(always)]
fn common(a: &[u64], b: &[u64]) -> usize {
    let shared = a.iter().zip(b).map(|(a, b)| (a & b).count_ones() as usize);
    shared.sum()
}

fn blocks(words: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = (0..words).step_by(BLOCK);
    starts.map(move |start| start..words.min(start + BLOCK))
}

/// How many bits a count up to `size` takes.
pub(super) fn plane_count(size: usize) -> usize {
    (usize::BITS - size.leading_zeros()) as usize
}

pub(super) fn word_count(context: &Context) -> usize {
    context.object_count().div_ceil(64)
}

/// The bits of the last word that stand for objects.
pub(super) fn last_word(context: &Context) -> u64 {
    !0 >> (context.object_count().wrapping_neg() % 64)
}

fn columns<'a>(context: &'a Context, attributes: &[usize]) -> Vec<Cow<'a, [u64]>> {
    let bits = |&attribute: &usize| context.column_bits(attribute);
    attributes.iter().map(bits).collect()
}
