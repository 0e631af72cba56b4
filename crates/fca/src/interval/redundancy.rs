//! Whether one more attribute would leave an intent's extents as they are.
//!
//! If the threshold t stays, the extent can only grow, by objects with t − 1 matches that have the
//! attribute. If it rises, the extent can only shrink, by objects with t matches that lack it. The
//! first few objects nearly always show such a change, so this reads 64 at a time and stops early.

use super::matches::{last_word, plane_count, word_count};
use crate::context::sets::Set;
use crate::{Context, Interval};

pub(super) struct Redundancy<'a> {
    context: &'a Context,
    interval: Interval,
    further: &'a [usize],
    /// The further attributes that have changed nothing so far.
    unrefuted: Vec<usize>,
    planes: Vec<u64>,
}

impl<'a> Redundancy<'a> {
    pub(super) fn new(context: &'a Context, interval: Interval, further: &'a [usize]) -> Self {
        Self {
            context,
            interval,
            further,
            unrefuted: Vec::new(),
            planes: Vec::new(),
        }
    }

    pub(super) fn holds_for(&mut self, intent: &[usize]) -> bool {
        let (context, words) = (self.context, word_count(self.context));
        let [now, then] = [0, 1].map(|more| self.interval.needed(intent.len() + more));
        self.unrefuted.clear();
        (self.unrefuted).extend(self.further.iter().filter(|&at| !intent.contains(at)));
        self.planes.resize(plane_count(intent.len()), 0);

        for word in 0..words {
            if self.unrefuted.is_empty() {
                break;
            }
            self.count_matches(intent, word);
            let objects = if word + 1 == words {
                last_word(context)
            } else {
                !0
            };
            let (mut must_have, mut must_lack) = (0, 0);
            for (now, then) in now.into_iter().zip(then) {
                if then > now {
                    must_have |= self.exactly(now, objects);
                } else if now > 0 {
                    must_lack |= self.exactly(now - 1, objects);
                }
            }
            if must_have | must_lack != 0 {
                self.unrefuted.retain(|&attribute| {
                    let has = bits(context, attribute, word);
                    must_have & !has | must_lack & has == 0
                });
            }
        }
        !self.unrefuted.is_empty()
    }

    fn count_matches(&mut self, intent: &[usize], word: usize) {
        self.planes.fill(0);
        for &attribute in intent {
            let mut carry = bits(self.context, attribute, word);
            for plane in &mut self.planes {
                (*plane, carry) = (*plane ^ carry, *plane & carry);
            }
        }
    }

    fn exactly(&self, count: usize, objects: u64) -> u64 {
        let planes = self.planes.iter().enumerate();
        planes.fold(objects, |set, (at, &plane)| {
            set & if count >> at & 1 == 1 { plane } else { !plane }
        })
    }
}

/// One word of a column.
#[inline]
fn bits(context: &Context, attribute: usize, word: usize) -> u64 {
    match context.column_sets().get(attribute) {
        Set::Bits(words) => words[word],
        Set::List(objects) => {
            let start = objects.partition_point(|&object| (object as usize) < 64 * word);
            (objects[start..].iter())
                .take_while(|&&object| object as usize / 64 == word)
                .fold(0, |bits, object| bits | 1 << (object % 64))
        }
    }
}
