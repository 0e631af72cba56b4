//! Whether one more attribute would leave an intent's extents as they are.
//!
//! If the threshold t stays, the extent can only grow, by objects with t − 1 matches that have the
//! attribute. If it rises, the extent can only shrink, by objects with t matches that lack it. The
//! first few objects nearly always show such a change, so this reads 64 at a time and stops early.

use super::adders::bit_count;
use super::matches::{objects_in, word_count};
use crate::context::sets::Set;
use crate::{Context, Interval};

/// Among 64 objects, those that an attribute must hold for and must not, to change nothing.
#[derive(Clone, Copy)]
struct Witnesses {
    word: usize,
    must_have: u64,
    must_lack: u64,
}

impl Witnesses {
    #[inline]
    fn allow(self, has: u64) -> bool {
        self.must_have & !has | self.must_lack & has == 0
    }
}

/// Tests intents of one size.
pub(super) struct Redundancy<'a> {
    context: &'a Context,
    /// The upper and the lower threshold, now and with one more attribute.
    thresholds: [[usize; 2]; 2],
    further: &'a [usize],
    /// The first word of each further column, which settles most of them.
    first_words: Vec<u64>,
    /// The witnesses that have been found for the present intent.
    witnesses: Vec<Witnesses>,
    planes: Vec<u64>,
}

impl<'a> Redundancy<'a> {
    pub(super) fn new(
        context: &'a Context,
        interval: Interval,
        size: usize,
        further: &'a [usize],
    ) -> Self {
        let first_word = |&attribute: &usize| bits(context, attribute, 0);
        Self {
            context,
            thresholds: [size, size + 1].map(|size| interval.needed(size)),
            further,
            first_words: further.iter().map(first_word).collect(),
            witnesses: Vec::new(),
            planes: vec![0; bit_count(size)],
        }
    }

    pub(super) fn holds_for(&mut self, intent: &[usize]) -> bool {
        let (context, first) = (self.context, self.witnesses_in(intent, 0));
        let (mut unread, mut from) = (1..word_count(context), 0);
        self.witnesses.clear();
        while let Some(skipped) = self.first_words[from..]
            .iter()
            .position(|&has| first.allow(has))
        {
            let attribute = self.further[from + skipped];
            from += skipped + 1;
            let allows = |known: &Witnesses| known.allow(bits(context, attribute, known.word));
            if !intent.contains(&attribute)
                && self.witnesses.iter().all(allows)
                && unread.all(|word| {
                    let found = self.witnesses_in(intent, word);
                    self.witnesses
                        .extend((found.must_have | found.must_lack != 0).then_some(found));
                    allows(&found)
                })
            {
                return true;
            }
        }
        false
    }

    fn witnesses_in(&mut self, intent: &[usize], word: usize) -> Witnesses {
        self.planes.fill(0);
        for &attribute in intent {
            let mut carry = bits(self.context, attribute, word);
            for plane in &mut self.planes {
                (*plane, carry) = (*plane ^ carry, *plane & carry);
            }
        }
        let objects = objects_in(self.context, word);
        let exactly = |count: usize| {
            let agrees =
                |(at, &plane): (usize, &u64)| if count >> at & 1 == 1 { plane } else { !plane };
            self.planes
                .iter()
                .enumerate()
                .map(agrees)
                .fold(objects, |a, b| a & b)
        };
        let (mut must_have, mut must_lack) = (0, 0);
        for (now, then) in self.thresholds[0].into_iter().zip(self.thresholds[1]) {
            if then > now {
                must_have |= exactly(now);
            } else if now > 0 {
                must_lack |= exactly(now - 1);
            }
        }
        Witnesses {
            word,
            must_have,
            must_lack,
        }
    }
}

/// One word of a column, and 0 past its end.
#[inline]
fn bits(context: &Context, attribute: usize, word: usize) -> u64 {
    match context.column_sets().get(attribute) {
        Set::Bits(words) => words.get(word).copied().unwrap_or(0),
        Set::List(objects) => listed_bits(objects, word),
    }
}

fn listed_bits(objects: &[u32], word: usize) -> u64 {
    let start = objects.partition_point(|&object| (object as usize) < 64 * word);
    (objects[start..].iter())
        .take_while(|&&object| object as usize / 64 == word)
        .fold(0, |bits, object| bits | 1 << (object % 64))
}
