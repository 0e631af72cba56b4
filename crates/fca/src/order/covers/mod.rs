//! The covers of collected concepts.
//!
//! Each concept finds its own neighbours on one side, so the work is shared between threads freely.

mod downward;
mod index;
mod upward;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use self::downward::Downward;
use self::index::Index;
use self::upward::Upward;
use crate::concept::Store;
use crate::{Error, Progress, Result};

/// The side on which concepts look for their neighbours.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Side {
    Upper,
    Lower,
}

impl Side {
    /// The side with the smaller estimate of work, in operations on words, for a sample of concepts.
    fn cheaper(index: &Index) -> Self {
        let store = index.store;
        let context = store.context();
        // Looking upwards needs the columns as bits, which may be far more than a sparse context.
        let (columns, least) = (context.column_sets(), least_support(store));
        let needed = columns
            .iter()
            .filter(|column| column.len() >= least)
            .count();
        if columns.words().is_none()
            && needed * columns.stride() > context.cross_count().max(1 << 24)
        {
            return Self::Lower;
        }
        let row_len = context.cross_count() / context.object_count().max(1);
        let (mut upper, mut lower) = (0, 0);
        for concept in (0..with_objects(store)).step_by(1 + store.len() / 1000) {
            upper += Upward::work(index, concept) as u128;
            lower += 12 * store.support(concept) as u128 * row_len as u128;
        }
        if upper <= lower {
            Self::Upper
        } else {
            Self::Lower
        }
    }
}

/// Covers as `(lower, upper)`, in parts. Each concept's upper neighbours come in increasing order.
type Parts = Vec<Vec<(u32, u32)>>;

/// The search for the covers of a sorted store.
pub(crate) struct Covers<'a> {
    pub(crate) store: &'a Store,
    pub(crate) level: Level,
    pub(crate) limit: usize,
    pub(crate) progress: Progress<'a>,
}

impl Covers<'_> {
    /// Looks on the given side, or else on the cheaper one.
    pub(crate) fn find(&self, side: Option<Side>) -> Result<Parts> {
        let index = Index::new(self.store);
        let mut parts = match side.unwrap_or_else(|| Side::cheaper(&index)) {
            Side::Upper => {
                let columns = self.columns();
                self.in_parts(|concepts, covers| {
                    let mut upward = Upward::new(&index, &columns);
                    dispatch!(self.level, _ => for lower in concepts {
                        covers.extend(upward.neighbours(lower).iter().map(|&upper| (lower as u32, upper)));
                    });
                })
            }
            Side::Lower => self.in_parts(|concepts, covers| {
                let mut downward = Downward::new(&index, least_support(self.store));
                for upper in concepts {
                    covers.extend(
                        downward
                            .neighbours(upper)
                            .iter()
                            .map(|&lower| (lower, upper as u32)),
                    );
                }
            }),
        }?;

        // A bottom without objects lies under each concept that has nothing else under it.
        let bottom = with_objects(self.store);
        if bottom < self.store.len() {
            let mut is_atom = vec![true; bottom];
            parts
                .iter()
                .flatten()
                .for_each(|&(_, upper)| is_atom[upper as usize] = false);
            let atoms = (0..bottom).filter(|&concept| is_atom[concept]);
            parts.push(atoms.map(|atom| (bottom as u32, atom as u32)).collect());
        }
        Ok(parts)
    }

    /// The columns as bits, leaving out those that are too rare for any concept with objects.
    fn columns(&self) -> Vec<Cow<'_, [u64]>> {
        let least = least_support(self.store);
        let columns = self.store.context().column_sets();
        let bits = |attribute| match columns.get(attribute).len() {
            len if len >= least => columns.bits(attribute),
            _ => Cow::default(),
        };
        (0..columns.len()).map(bits).collect()
    }

    fn in_parts(&self, find: impl Fn(Range<usize>, &mut Vec<(u32, u32)>) + Sync) -> Result<Parts> {
        let total = with_objects(self.store);
        let size = (total / 256).clamp(16, 4096);
        let (done, count) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let part = |start: usize| {
            let concepts = start..total.min(start + size);
            let mut covers = Vec::new();
            find(concepts.clone(), &mut covers);
            covers.shrink_to_fit();
            if count.fetch_add(covers.len(), Relaxed) + covers.len() > self.limit {
                return Err(Error::too_many("covers", self.limit));
            }
            let done = done.fetch_add(concepts.len(), Relaxed) + concepts.len();
            self.progress
                .report("concepts linked", done as u64, Some(total as u64))?;
            Ok(covers)
        };
        (0..total)
            .into_par_iter()
            .step_by(size)
            .with_max_len(1)
            .map(part)
            .collect()
    }
}

/// The least support of a concept that has objects.
fn least_support(store: &Store) -> usize {
    with_objects(store)
        .checked_sub(1)
        .map_or(usize::MAX, |last| store.support(last))
}

/// How many concepts have objects. At most the last one has none.
fn with_objects(store: &Store) -> usize {
    let last = store.len().checked_sub(1);
    last.filter(|&last| store.support(last) == 0)
        .unwrap_or(store.len())
}
