//! Whether one more attribute would leave an intent's extents as they are.
//!
//! If the threshold t stays, the extent can only grow, by objects with t − 1 matches that have the
//! attribute. If it rises, the extent can only shrink, by objects with t matches that lack it. The
//! first few objects nearly always show such a change, so this reads a few hundred at a time and
//! stops early.

use std::array::from_fn;

use super::adders::bit_count;
use super::matches::{objects_in, word_count};
use crate::context::sets::{Set, insert};
use crate::{Context, Interval};

const WORDS: usize = 8;

/// A stretch of a set of objects.
type Bits = [u64; WORDS];

/// The objects of one stretch that an attribute must hold for, and must not, to change nothing.
struct Witnesses {
    stretch: usize,
    must_have: Bits,
    must_lack: Bits,
}

impl Witnesses {
    #[inline]
    fn objections(&self, word: usize, has: u64) -> u64 {
        self.must_have[word] & !has | self.must_lack[word] & has
    }

    #[inline]
    fn allow(&self, context: &Context, attribute: usize) -> bool {
        let has = bits(context, attribute, self.stretch);
        (0..WORDS).fold(0, |any, word| any | self.objections(word, has[word])) == 0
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
    /// The witnesses of the stretches that have been read for the present intent, but the first.
    witnesses: Vec<Witnesses>,
    planes: Vec<Bits>,
}

impl<'a> Redundancy<'a> {
    pub(super) fn new(
        context: &'a Context,
        interval: Interval,
        size: usize,
        further: &'a [usize],
    ) -> Self {
        let first_word = |&attribute: &usize| bits(context, attribute, 0)[0];
        Self {
            context,
            thresholds: [size, size + 1].map(|size| interval.needed(size)),
            further,
            first_words: further.iter().map(first_word).collect(),
            witnesses: Vec::new(),
            planes: vec![[0; WORDS]; bit_count(size)],
        }
    }

    pub(super) fn holds_for(&mut self, intent: &[usize]) -> bool {
        let (context, first) = (self.context, self.witnesses_in(intent, 0));
        let (mut unread, mut from) = (1..word_count(context).div_ceil(WORDS), 0);
        let may_pass = |&has: &u64| first.objections(0, has) == 0;
        self.witnesses.clear();
        while let Some(skipped) = self.first_words[from..].iter().position(may_pass) {
            let attribute = self.further[from + skipped];
            from += skipped + 1;
            // The latest witnesses are the likeliest to refute the next attribute too.
            let mut known = self.witnesses.iter().rev();
            if !intent.contains(&attribute)
                && first.allow(context, attribute)
                && known.all(|known| known.allow(context, attribute))
                && unread.all(|stretch| {
                    let found = self.witnesses_in(intent, stretch);
                    let allowed = found.allow(context, attribute);
                    self.witnesses.push(found);
                    allowed
                })
            {
                return true;
            }
        }
        false
    }

    fn witnesses_in(&mut self, intent: &[usize], stretch: usize) -> Witnesses {
        self.planes.fill([0; WORDS]);
        for (done, &attribute) in intent.iter().enumerate() {
            let mut carry = bits(self.context, attribute, stretch);
            for plane in &mut self.planes[..bit_count(done + 1)] {
                (*plane, carry) = (
                    from_fn(|at| plane[at] ^ carry[at]),
                    from_fn(|at| plane[at] & carry[at]),
                );
            }
        }
        let objects = match (stretch + 1) * WORDS * 64 <= self.context.object_count() {
            true => [!0; WORDS],
            false => from_fn(|word| objects_in(self.context, stretch * WORDS + word)),
        };
        let add_exactly = |count: usize, set: Bits| {
            let mut exact = objects;
            for (bit, plane) in self.planes.iter().enumerate() {
                let flip = if count >> bit & 1 == 1 { 0 } else { !0 };
                exact = from_fn(|at| exact[at] & (plane[at] ^ flip));
            }
            from_fn(|at| set[at] | exact[at])
        };
        let (mut must_have, mut must_lack) = ([0; WORDS], [0; WORDS]);
        for (now, then) in self.thresholds[0].into_iter().zip(self.thresholds[1]) {
            if then > now {
                must_have = add_exactly(now, must_have);
            } else if now > 0 {
                must_lack = add_exactly(now - 1, must_lack);
            }
        }
        Witnesses {
            stretch,
            must_have,
            must_lack,
        }
    }
}

/// One stretch of a column, with zeros past its end.
#[inline(always)]
fn bits(context: &Context, attribute: usize, stretch: usize) -> Bits {
    let start = stretch * WORDS;
    match context.column_sets().get(attribute) {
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
