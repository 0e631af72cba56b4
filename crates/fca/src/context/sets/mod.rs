//! A list of index sets, held as bits or as sorted indices, whichever is smaller.

mod indices;
mod lists;

use std::borrow::Cow;
use std::cmp::Reverse;

use rustc_hash::FxHashMap;

pub use self::indices::Indices;
pub(crate) use self::lists::{group, retain};
use crate::bits::{contains, count, full, insert, intersect, transpose};

/// One set of a [`Sets`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Set<'a> {
    Bits(&'a [u64]),
    List(&'a [u32]),
}

impl<'a> Set<'a> {
    #[inline]
    pub(crate) fn iter(self) -> Indices<'a> {
        match self {
            Self::Bits(words) => Indices::of_bits(words),
            Self::List(list) => Indices::of_list(list),
        }
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.iter().len()
    }

    /// How many indices are in one of the two sets, and not in the other.
    #[inline(always)]
    pub(crate) fn distance(self, other: Self) -> usize {
        match (self, other) {
            (Self::Bits(a), Self::Bits(b)) => a
                .iter()
                .zip(b)
                .map(|(a, b)| (a ^ b).count_ones() as usize)
                .sum(),
            _ => {
                let (mut rest, mut shared) = (other.iter().peekable(), 0);
                for index in self.iter() {
                    while rest.next_if(|&other| other < index).is_some() {}
                    shared += usize::from(rest.next_if_eq(&index).is_some());
                }
                self.len() + other.len() - 2 * shared
            }
        }
    }

    #[inline]
    pub(crate) fn contains(self, index: usize) -> bool {
        match self {
            Self::Bits(words) => contains(words, index),
            Self::List(list) => list.binary_search(&(index as u32)).is_ok(),
        }
    }
}

/// Subsets of `0..universe`, one after another.
#[derive(Clone, Debug)]
pub(crate) struct Sets {
    len: usize,
    universe: usize,
    members: usize,
    layout: Layout,
    /// The longest lists once more, as bits, in which a member is found at once.
    long: FxHashMap<usize, Vec<u64>>,
}

#[derive(Clone, Debug)]
enum Layout {
    Bits(Vec<u64>),
    Lists { starts: Vec<usize>, items: Vec<u32> },
}

impl Layout {
    fn lists() -> Self {
        Self::Lists {
            starts: vec![0],
            items: Vec::new(),
        }
    }

    /// Appends a set, given in any order and with any repeats, and returns its size.
    #[inline]
    fn push(&mut self, stride: usize, set: impl Iterator<Item = usize>) -> usize {
        match self {
            Self::Bits(words) => {
                let start = words.len();
                words.resize(start + stride, 0);
                let words = &mut words[start..];
                set.for_each(|index| insert(words, index));
                count(words)
            }
            Self::Lists { starts, items } => {
                let start = items.len();
                items.extend(set.map(|index| index as u32));
                if !items[start..].is_sorted_by(|a, b| a < b) {
                    items[start..].sort_unstable();
                    if items[start..].windows(2).any(|pair| pair[0] == pair[1]) {
                        let mut set = items.split_off(start);
                        set.dedup();
                        items.append(&mut set);
                    }
                }
                starts.push(items.len());
                items.len() - start
            }
        }
    }
}

impl Sets {
    /// Sets of at most this many words are always held as bits.
    const NARROW: usize = 4;

    pub(crate) fn new(universe: usize) -> Self {
        let layout = if universe <= 64 * Self::NARROW {
            Layout::Bits(Vec::new())
        } else {
            Layout::lists()
        };
        Self {
            len: 0,
            universe,
            members: 0,
            long: FxHashMap::default(),
            layout,
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn universe(&self) -> usize {
        self.universe
    }

    /// The sum of the sets' sizes.
    pub(crate) fn members(&self) -> usize {
        self.members
    }

    /// How many words a set takes as bits.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.universe.div_ceil(64)
    }

    /// All sets, one after another, if they are held as bits.
    pub(crate) fn words(&self) -> Option<&[u64]> {
        match &self.layout {
            Layout::Bits(words) => Some(words),
            Layout::Lists { .. } => None,
        }
    }

    /// Whether the sets are so short that they are always held as bits.
    #[inline]
    pub(crate) fn is_narrow(&self) -> bool {
        self.stride() <= Self::NARROW
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Set<'_> {
        match &self.layout {
            Layout::Bits(words) => Set::Bits(&words[index * self.stride()..][..self.stride()]),
            Layout::Lists { starts, items } => Set::List(&items[starts[index]..starts[index + 1]]),
        }
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = Set<'_>> + Clone {
        (0..self.len).map(|index| self.get(index))
    }

    /// A set as [`stride`](Self::stride) words, which are borrowed unless the sets are sparse.
    #[inline]
    pub(crate) fn bits(&self, index: usize) -> Cow<'_, [u64]> {
        match self.get(index) {
            Set::Bits(words) => Cow::Borrowed(words),
            set => {
                let mut words = vec![0; self.stride()];
                set.iter().for_each(|index| insert(&mut words, index));
                Cow::Owned(words)
            }
        }
    }

    /// Appends a set, whose members may come in any order and repeat.
    #[inline]
    pub(crate) fn push(&mut self, set: impl IntoIterator<Item = usize>) {
        self.members += self.layout.push(self.stride(), set.into_iter());
        self.len += 1;
        if !self.is_narrow() {
            self.settle();
        }
    }

    /// Appends a set of the same universe.
    #[inline]
    pub(crate) fn push_set(&mut self, set: Set) {
        let (Set::Bits(bits), Layout::Bits(words)) = (set, &mut self.layout) else {
            return self.push(set.iter());
        };
        bits.iter().for_each(|&word| words.push(word));
        self.members += count(bits);
        self.len += 1;
        if !self.is_narrow() {
            self.settle();
        }
    }

    /// Moves to the better layout. The gap between the two tests keeps moves rare.
    fn settle(&mut self) {
        let words = self.len.saturating_mul(self.stride());
        let mut layout = match self.layout {
            Layout::Lists { .. } if words <= self.members / 2 => Layout::Bits(Vec::new()),
            Layout::Bits(_) if words > self.members => Layout::lists(),
            _ => return,
        };
        for set in self.iter() {
            layout.push(self.stride(), set.iter());
        }
        self.layout = layout;
    }

    /// For each index of the universe, the sets that hold it.
    pub(crate) fn transposed(&self) -> Self {
        let layout = match &self.layout {
            Layout::Bits(words) => Layout::Bits(transpose(words, self.stride(), self.universe)),
            Layout::Lists { .. } => {
                let sets = self.iter().enumerate();
                let pairs = sets
                    .flat_map(|(index, set)| set.iter().map(move |member| (member, index as u32)));
                let (starts, items) = group(self.universe, pairs);
                Layout::Lists { starts, items }
            }
        };
        let mut sets = Self {
            len: self.universe,
            universe: self.len,
            members: self.members,
            layout,
            long: FxHashMap::default(),
        };
        if sets.words().is_none() {
            // The copies take at most twice the room of the lists.
            let mut longest: Vec<usize> = (0..sets.len)
                .filter(|&index| sets.get(index).len() > 16)
                .collect();
            longest.sort_by_key(|&index| Reverse(sets.get(index).len()));
            longest.truncate(sets.members / sets.stride().max(1));
            sets.long = longest
                .into_iter()
                .map(|index| (index, sets.bits(index).into_owned()))
                .collect();
        }
        sets
    }

    /// The members that the chosen sets share, if the sets are held as bits.
    pub(crate) fn shared_bits(&self, chosen: impl Iterator<Item = usize>) -> Option<Vec<u64>> {
        let words = self.words()?;
        let mut shared = full(self.universe);
        chosen.for_each(|index| intersect(&mut shared, &words[index * self.stride()..]));
        Some(shared)
    }

    /// The members that the chosen sets share: the whole universe if none is chosen.
    pub(crate) fn intersection(&self, chosen: &[usize]) -> Vec<usize> {
        if let Some(shared) = self.shared_bits(chosen.iter().copied()) {
            return Indices::of_bits(&shared).collect();
        }
        let mut chosen = chosen.to_vec();
        chosen.sort_unstable_by_key(|&index| self.get(index).len());
        let Some((&shortest, others)) = chosen.split_first() else {
            return (0..self.universe).collect();
        };
        let mut shared: Vec<usize> = self.get(shortest).iter().collect();
        for &index in others {
            let set = self.for_lookup(index);
            shared.retain(|&member| set.contains(member));
        }
        shared
    }

    /// Whether the chosen sets share a member that the set `other` lacks. It stops at the first,
    /// and is quickest if the smallest set is chosen first.
    pub(crate) fn share_any_outside(&self, chosen: &[usize], other: usize) -> bool {
        let Some((&first, rest)) = chosen.split_first() else {
            return self.get(other).len() < self.universe;
        };
        if let Some(words) = self.words() {
            return (0..self.stride()).any(|at| {
                let word = |index: usize| words[index * self.stride() + at];
                chosen
                    .iter()
                    .fold(!word(other), |shared, &index| shared & word(index))
                    != 0
            });
        }
        let other = self.for_lookup(other);
        self.get(first).iter().any(|member| {
            rest.iter()
                .all(|&index| self.for_lookup(index).contains(member))
                && !other.contains(member)
        })
    }

    /// A set in the form in which a member is found soonest.
    #[inline]
    fn for_lookup(&self, index: usize) -> Set<'_> {
        self.long
            .get(&index)
            .map_or(self.get(index), |bits| Set::Bits(bits))
    }
}

impl PartialEq for Sets {
    fn eq(&self, other: &Self) -> bool {
        (self.len, self.universe) == (other.len, other.universe)
            && self
                .iter()
                .zip(other.iter())
                .all(|(a, b)| a.iter().eq(b.iter()))
    }
}
