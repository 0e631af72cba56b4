//! Counts, for all objects at once, how many of some attributes each has.
//!
//! The counts are bit-sliced: plane `p` holds bit `p` of every object's count. Adding a column is
//! then a ripple-carry addition in which one operation serves a *stretch* of 512 objects, and only
//! the columns in question are read.

use std::array::from_fn;

use fearless_simd::{Level, dispatch};

use crate::Context;
use crate::bits::{count, count_shared, insert};
use crate::context::sets::{Indices, Set};

/// The words of a stretch, which fill the widest vector and a cache line.
pub(super) const WORDS: usize = 8;

/// One stretch of a set of objects.
pub(super) type Stretch = [u64; WORDS];

/// For each object, how many of a set of attributes it has.
pub(super) struct Matches<'a> {
    context: &'a Context,
    /// The number of attributes, which is the greatest count.
    size: usize,
    /// All planes of the first stretch, then those of the second, and so on.
    planes: Vec<Stretch>,
}

impl<'a> Matches<'a> {
    pub(super) fn new(context: &'a Context, attributes: &[usize]) -> Self {
        let size = attributes.len();
        let mut planes = vec![[0; WORDS]; stretch_count(context) * plane_count(size)];
        dispatch!(Level::new(), _ => for (done, &attribute) in attributes.iter().enumerate() {
            let (objects, in_use) = (context.column_sets().get(attribute), plane_count(done + 1));
            for (stretch, planes) in planes.chunks_exact_mut(plane_count(size)).enumerate() {
                add(&mut planes[..in_use], stretch_of(objects, stretch));
            }
        });
        Self {
            context,
            size,
            planes,
        }
    }

    pub(super) fn size(&self) -> usize {
        self.size
    }

    /// The objects with at least `count` matches, as bits.
    pub(super) fn at_least(&self, count: usize) -> Vec<u64> {
        self.select(count, at_least)
    }

    /// The objects with exactly `count` matches, as bits.
    pub(super) fn exactly(&self, count: usize) -> Vec<u64> {
        self.select(count, exactly)
    }

    fn select(&self, count: usize, test: impl Fn(&[Stretch], usize) -> Stretch) -> Vec<u64> {
        let mut set = vec![[0; WORDS]; stretch_count(self.context)];
        if count <= self.size {
            let stretches = self.planes.chunks_exact(plane_count(self.size));
            dispatch!(Level::new(), _ => for (at, planes) in stretches.enumerate() {
                set[at] = both(test(planes, count), objects_in(self.context, at));
            });
        }
        let mut set = set.into_flattened();
        set.truncate(self.context.object_count().div_ceil(64));
        set
    }

    /// For each count of matches from 0, the [`overlaps`] of the objects that have that count.
    pub(super) fn tabulate(&self, attributes: &[usize]) -> Vec<Overlaps> {
        let of_count = |count| overlaps(self.context, &self.exactly(count), attributes);
        (0..=self.size).map(of_count).collect()
    }
}

/// How a set of objects meets some attributes.
pub(super) struct Overlaps {
    /// How many objects the set has.
    pub(super) size: usize,
    /// How many of them have each of the attributes.
    pub(super) having: Vec<usize>,
}

/// Meets the set with each column, unless it is less work to go through its objects' crosses.
pub(super) fn overlaps(context: &Context, objects: &[u64], attributes: &[usize]) -> Overlaps {
    dispatch!(Level::new(), _ => {
        let (size, mut having) = (count(objects), Vec::with_capacity(attributes.len()));
        let crosses = size * context.cross_count().div_ceil(context.object_count().max(1));
        if crosses + context.attribute_count() < attributes.len() * objects.len() {
            let mut all = vec![0; context.attribute_count()];
            for object in Indices::of_bits(objects) {
                context.row_sets().get(object).iter().for_each(|at| all[at] += 1);
            }
            having.extend(attributes.iter().map(|&attribute| all[attribute]));
        } else {
            for &attribute in attributes {
                having.push(count_shared(objects, &context.column_bits(attribute)));
            }
        }
        Overlaps { size, having }
    })
}

/// Adds 1 to the counts of the objects in `carry`.
#[inline(always)]
pub(super) fn add(planes: &mut [Stretch], mut carry: Stretch) {
    for plane in planes {
        (*plane, carry) = (from_fn(|at| plane[at] ^ carry[at]), both(*plane, carry));
    }
}

/// The places whose count is `count`.
#[inline(always)]
pub(super) fn exactly(planes: &[Stretch], count: usize) -> Stretch {
    let mut set = [!0; WORDS];
    for (bit, plane) in planes.iter().enumerate() {
        let flip = if count >> bit & 1 == 1 { 0 } else { !0 };
        set = from_fn(|at| set[at] & (plane[at] ^ flip));
    }
    set
}

/// The places whose count is `count` or more. A higher bit that differs overrules the lower ones.
#[inline(always)]
fn at_least(planes: &[Stretch], count: usize) -> Stretch {
    let mut set = [!0; WORDS];
    for (bit, plane) in planes.iter().enumerate() {
        set = match count >> bit & 1 {
            1 => both(set, *plane),
            _ => from_fn(|at| set[at] | plane[at]),
        };
    }
    set
}

#[inline(always)]
pub(super) fn both(set: Stretch, other: Stretch) -> Stretch {
    from_fn(|at| set[at] & other[at])
}

/// How many planes the counts up to `most` take.
#[inline(always)]
pub(super) fn plane_count(most: usize) -> usize {
    most.max(1).ilog2() as usize + 1
}

pub(super) fn stretch_count(context: &Context) -> usize {
    context.object_count().div_ceil(64 * WORDS)
}

/// The places of a stretch that stand for objects.
#[inline(always)]
pub(super) fn objects_in(context: &Context, stretch: usize) -> Stretch {
    let left = context.object_count().saturating_sub(64 * WORDS * stretch);
    if left >= 64 * WORDS {
        return [!0; WORDS];
    }
    from_fn(|word| !u64::MAX.unbounded_shl(left.saturating_sub(64 * word) as u32))
}

/// One stretch of a column, with zeros past its end.
#[inline(always)]
pub(super) fn stretch_of(column: Set<'_>, stretch: usize) -> Stretch {
    let start = stretch * WORDS;
    match column {
        Set::Bits(words) => match words[start..].first_chunk() {
            Some(&whole) => whole,
            None => from_fn(|at| words.get(start + at).copied().unwrap_or(0)),
        },
        Set::List(objects) => {
            let [from, to] = [start, start + WORDS]
                .map(|word| objects.partition_point(|&at| (at as usize) < 64 * word));
            let mut bits = [0; WORDS];
            for &object in &objects[from..to] {
                insert(&mut bits, object as usize - 64 * start);
            }
            bits
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The contexts hold bits or lists, and the sets are small and large.
    #[test]
    fn counts_agree_with_counting_row_by_row() {
        let mut random = fastrand::Rng::with_seed(4);
        for (objects, attributes, size, density) in [
            (0, 3, 1, 0.5),
            (64, 3, 0, 0.5),
            (65, 9, 7, 0.9),
            (512, 40, 33, 0.5),
            (130, 40, 16, 1.0),
            (1300, 400, 6, 0.005),
            (5000, 30, 10, 0.4),
        ] {
            let mut row = || (0..attributes).filter(|_| random.f64() < density).collect();
            let rows: Vec<Vec<usize>> = (0..objects).map(|_| row()).collect();
            let context = Context::from_rows(attributes, rows.clone()).unwrap();
            let count_of = |object: usize| rows[object].partition_point(|&at| at < size);
            let others = Vec::from_iter((size..attributes).rev());

            let matches = Matches::new(&context, &Vec::from_iter(0..size));
            for (count, found) in matches.tabulate(&others).into_iter().enumerate() {
                let exact = Vec::from_iter((0..objects).filter(|&at| count_of(at) == count));
                let having = |&other| exact.iter().filter(|&&at| context.has(at, other)).count();
                assert_eq!(found.size, exact.len());
                assert_eq!(found.having, Vec::from_iter(others.iter().map(having)));
                let at_least = (0..objects).filter(|&at| count_of(at) >= count);
                assert!(Indices::of_bits(&matches.at_least(count)).eq(at_least));
                assert!(Indices::of_bits(&matches.exactly(count)).eq(exact));
            }
        }
    }
}
