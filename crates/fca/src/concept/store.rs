//! The packed table of collected concepts.

use std::cmp::{Ordering, Reverse};

use rayon::prelude::*;

use crate::Context;
use crate::context::sets::{Set, Sets};

/// Intents with their supports.
pub(crate) struct Store {
    context: Context,
    supports: Vec<u32>,
    intents: Sets,
}

impl Store {
    pub(crate) fn new(context: &Context) -> Self {
        Self {
            context: context.clone(),
            supports: Vec::new(),
            intents: Sets::new(context.attribute_count()),
        }
    }

    /// Adds a concept, whose intent the caller must push to the sets returned.
    #[inline]
    pub(crate) fn push(&mut self, support: usize) -> &mut Sets {
        self.supports.push(support as u32);
        &mut self.intents
    }

    pub(crate) fn len(&self) -> usize {
        self.supports.len()
    }

    /// The size of the intents in the smaller layout, which does not depend on their order.
    pub(crate) fn bytes(&self) -> usize {
        (8 * self.intents.stride() * self.len()).min(4 * self.intents.members())
    }

    pub(crate) fn context(&self) -> &Context {
        &self.context
    }

    pub(crate) fn support(&self, index: usize) -> usize {
        self.supports[index] as usize
    }

    pub(crate) fn intent(&self, index: usize) -> Set<'_> {
        self.intents.get(index)
    }

    /// The concepts of all parts, in the canonical order.
    pub(crate) fn sorted(context: &Context, parts: &[Self]) -> Self {
        // A key holds the support, the start of the intent, and the concept's place in the parts.
        let mut keys = Vec::with_capacity(parts.iter().map(Self::len).sum());
        let mut starts = Vec::new();
        for part in parts {
            let start = keys.len();
            starts.push(start);
            keys.par_extend(
                (0..part.len())
                    .into_par_iter()
                    .with_min_len(1 << 12)
                    .map(|index| {
                        let (support, prefix) = (!part.supports[index], part.prefix(index));
                        u128::from(support) << 96
                            | u128::from(prefix) << 32
                            | (start + index) as u128
                    }),
            );
        }
        let intent = |key: u128| {
            let place = key as u32 as usize;
            let part = starts.partition_point(|&start| start <= place) - 1;
            parts[part].intent(place - starts[part])
        };
        sort(&mut keys);
        keys.par_chunk_by_mut(|a, b| a >> 32 == b >> 32)
            .for_each(|ties| ties.sort_unstable_by(|&a, &b| compare(intent(a), intent(b))));

        let mut sorted = Self::new(context);
        sorted
            .supports
            .extend(keys.iter().map(|key| !(key >> 96) as u32));
        for key in keys {
            match sorted.intents.stride() {
                // The key holds the whole intent, which saves a cache miss.
                1 => sorted
                    .intents
                    .push_set(Set::Bits(&[!((key >> 32) as u64).reverse_bits()])),
                _ => sorted.intents.push_set(intent(key)),
            }
        }
        sorted
    }

    /// Whether the extents have fewer members in all than the intents.
    pub(crate) fn has_smaller_extents(&self) -> bool {
        self.supports
            .iter()
            .map(|&support| support as usize)
            .sum::<usize>()
            < self.intents.members()
    }

    /// The same concepts in the transposed context, last first. Each is then still before all that
    /// are below it, though they are not sorted.
    pub(crate) fn transposed(&self) -> Self {
        let columns = self.context.column_sets();
        let mut dual = Self::new(&Context::from_sets(columns.clone()));
        for intent in (0..self.len()).rev().map(|index| self.intent(index)) {
            let extents = dual.push(intent.len());
            match columns.shared_bits(intent.iter()) {
                Some(extent) => extents.push_set(Set::Bits(&extent)),
                None => extents.push(columns.intersection(&Vec::from_iter(intent.iter()))),
            }
        }
        dual
    }

    /// The start of an intent, as a number that orders the intents of one support.
    fn prefix(&self, index: usize) -> u64 {
        match self.intent(index) {
            Set::Bits([first, ..]) if self.intents.is_narrow() => !first.reverse_bits(),
            intent => {
                let bits = self.intents.universe().max(1).ilog2() + 1;
                let mut attributes = intent.iter();
                (0..64 / bits).fold(0, |prefix, _| {
                    prefix << bits | attributes.next().unwrap_or(0) as u64
                })
            }
        }
    }

    /// Where a concept stands in a sorted store, or would stand.
    pub(crate) fn position(&self, support: usize, intent: &[usize]) -> usize {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            let order = Reverse(self.support(middle))
                .cmp(&Reverse(support))
                .then_with(|| self.intent(middle).iter().cmp(intent.iter().copied()));
            if order.is_lt() {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }
}

/// Halves the keys between the threads, since rayon's own sort is slower on each of them.
fn sort(keys: &mut [u128]) {
    fn sort_on(threads: usize, keys: &mut [u128]) {
        if threads < 2 || keys.len() < 1 << 14 {
            return keys.sort_unstable();
        }
        let (low, _, high) = keys.select_nth_unstable(keys.len() / 2);
        rayon::join(
            || sort_on(threads.div_ceil(2), low),
            || sort_on(threads.div_ceil(2), high),
        );
    }
    sort_on(rayon::current_num_threads(), keys);
}

/// Compares intents of one support as sorted lists. Neither holds the other, so the one with the
/// first attribute on which they differ is the less.
fn compare(a: Set, b: Set) -> Ordering {
    match (a, b) {
        (Set::Bits(a), Set::Bits(b)) => {
            let differing = a.iter().zip(b).find(|(a, b)| a != b);
            differing.map_or(Ordering::Equal, |(a, b)| {
                b.reverse_bits().cmp(&a.reverse_bits())
            })
        }
        _ => a.iter().cmp(b.iter()),
    }
}
