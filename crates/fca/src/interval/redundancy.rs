//! Whether one more attribute would leave an intent's extents as they are.
//!
//! If the threshold t stays, the extent can only grow, by objects with t − 1 matches that have the
//! attribute. If it rises, the extent can only shrink, by objects with t matches that lack it. The
//! first few objects nearly always show such a change, so this reads a few hundred at a time and
//! stops early.

use std::array::from_fn;

use super::matches::{
    Stretch, WORDS, add, both, exactly, objects_in, plane_count, stretch_count, stretch_of,
};
use crate::Context;

/// The objects of one stretch that an attribute must hold for, and must not, to change nothing.
struct Witnesses {
    stretch: usize,
    must_have: Stretch,
    must_lack: Stretch,
}

impl Witnesses {
    #[inline]
    fn objections(&self, word: usize, has: u64) -> u64 {
        self.must_have[word] & !has | self.must_lack[word] & has
    }

    #[inline]
    fn allow(&self, context: &Context, attribute: usize) -> bool {
        let has = stretch_of(context.column_sets().get(attribute), self.stretch);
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
    planes: Vec<Stretch>,
}

impl<'a> Redundancy<'a> {
    pub(super) fn new(
        context: &'a Context,
        thresholds: [[usize; 2]; 2],
        size: usize,
        further: &'a [usize],
    ) -> Self {
        let first_word = |&at: &usize| stretch_of(context.column_sets().get(at), 0)[0];
        Self {
            context,
            thresholds,
            further,
            first_words: further.iter().map(first_word).collect(),
            witnesses: Vec::new(),
            planes: vec![[0; WORDS]; plane_count(size)],
        }
    }

    pub(super) fn holds_for(&mut self, intent: &[usize]) -> bool {
        let (context, first) = (self.context, self.witnesses_in(intent, 0));
        let (mut unread, mut from) = (1..stretch_count(context), 0);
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
            let column = stretch_of(self.context.column_sets().get(attribute), stretch);
            add(&mut self.planes[..plane_count(done + 1)], column);
        }
        let objects = objects_in(self.context, stretch);
        let add_exactly = |count: usize, set: Stretch| {
            let exact = both(exactly(&self.planes, count), objects);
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
