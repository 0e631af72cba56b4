//! The covers of collected concepts, which must include all that lie between any two of them.
//!
//! Each concept finds its own neighbours on one side, so the work is shared between threads freely.
//! Estimates of the work decide whether the context is transposed first, and then the side.

mod downward;
mod index;
mod narrow;
mod upward;

use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fearless_simd::{Level, dispatch};
use fuzzy_core::ProgressCounter;
use rayon::prelude::*;

use self::downward::Downward;
use self::index::{Finder, Index, LOOK_UP};
use self::narrow::Narrow;
use self::upward::Upward;
use super::links::{Links, Side};
use crate::concept::{Store, is_cheaper_transposed};
use crate::{Error, Progress, Result};

/// The search for the covers of a store in which each concept is before all that are below it.
#[derive(Clone, Copy)]
pub(crate) struct Covers<'a> {
    pub(crate) store: &'a Store,
    pub(crate) level: Level,
    pub(crate) limit: usize,
    pub(crate) progress: Progress<'a>,
}

/// The neighbours of some concepts, one list after another.
#[derive(Default)]
struct Part {
    lens: Vec<u32>,
    neighbours: Vec<u32>,
}

impl Part {
    #[inline(always)]
    fn push(&mut self, neighbours: &[u32]) {
        self.lens.push(neighbours.len() as u32);
        self.neighbours.extend_from_slice(neighbours);
    }

    fn lists(&self) -> impl Iterator<Item = &[u32]> {
        let mut rest = &self.neighbours[..];
        self.lens
            .iter()
            .filter_map(move |&len| rest.split_off(..len as usize))
    }
}

impl Covers<'_> {
    /// Each concept's neighbours on one side.
    pub(crate) fn find(self) -> Result<(Side, Links)> {
        // Above a high floor, the extents are long even in a wide context.
        let is_transposed =
            self.store.has_smaller_extents() && is_cheaper_transposed(self.store.context());
        self.find_by(is_transposed, None)
    }

    /// Looks on the given side, or else on the cheaper one.
    pub(crate) fn find_by(self, is_transposed: bool, side: Option<Side>) -> Result<(Side, Links)> {
        if is_transposed {
            let store = &self.store.transposed();
            let (side, links) = Covers { store, ..self }.find_by(false, side)?;
            return Ok((side.opposite(), links.mirrored()));
        }
        let index = &Index::new(self.store);
        // Only the last concept can lack objects.
        let is_empty = |&concept: &usize| self.store.support(concept) == 0;
        let empty = self.store.len().checked_sub(1).filter(is_empty);
        let with_objects = empty.unwrap_or(self.store.len());
        let supports = (0..with_objects).map(|concept| self.store.support(concept));
        let least = supports.min().unwrap_or(usize::MAX);

        let side = side.unwrap_or_else(|| cheaper_side(index, with_objects, least));
        let parts = match side {
            Side::Upper => {
                let columns = self.columns(least);
                self.in_parts(with_objects, || Upward::new(index, &columns))
            }
            Side::Lower => match Narrow::new(index, least) {
                Some(narrow) => self.in_parts(with_objects, || narrow.clone()),
                None => self.in_parts(with_objects, || Downward::new(index, least)),
            },
        }?;
        Ok((side, join(parts, side, empty)))
    }

    /// The columns as bits, leaving out those that are too rare for any concept with objects.
    fn columns(&self, least_support: usize) -> Vec<Cow<'_, [u64]>> {
        let columns = self.store.context().column_sets();
        let bits = |attribute| match columns.get(attribute).len() {
            len if len >= least_support => columns.bits(attribute),
            _ => Cow::default(),
        };
        (0..columns.len()).map(bits).collect()
    }

    /// The neighbours of the first `total` concepts.
    fn in_parts<F: Finder>(
        &self,
        total: usize,
        finder: impl Fn() -> F + Sync,
    ) -> Result<Vec<Part>> {
        let size = (total / 256).clamp(16, 4096);
        let linked = ProgressCounter::new(self.progress, "concepts linked", total);
        let count = AtomicUsize::new(0);
        let part = |start: usize| {
            let (mut finder, mut part) = (finder(), Part::default());
            dispatch!(self.level, simd => for concept in start..total.min(start + size) {
                let neighbours = finder.neighbours(simd, concept);
                neighbours.sort_unstable();
                part.push(neighbours);
            });
            part.neighbours.shrink_to_fit();
            let found = part.neighbours.len();
            if count.fetch_add(found, Relaxed) + found > self.limit {
                return Err(Error::too_many("covers", self.limit));
            }
            linked.add(part.lens.len())?;
            Ok(part)
        };
        (0..total)
            .into_par_iter()
            .step_by(size)
            .with_max_len(1)
            .map(part)
            .collect()
    }
}

/// Puts the parts together. The concept without objects, if it follows them, lies under each one
/// that has nothing else under it.
fn join(mut parts: Vec<Part>, side: Side, empty: Option<usize>) -> Links {
    let mut instead_of_none = Vec::new();
    match (empty, side) {
        (Some(empty), Side::Upper) => {
            let mut is_atom = vec![true; empty];
            let uppers = parts.iter().flat_map(|part| &part.neighbours);
            uppers.for_each(|&upper| is_atom[upper as usize] = false);
            let neighbours = Vec::from_iter((0..empty as u32).filter(|&at| is_atom[at as usize]));
            let lens = vec![neighbours.len() as u32];
            parts.push(Part { lens, neighbours });
        }
        (Some(empty), Side::Lower) => instead_of_none.push(empty as u32),
        (None, _) => {}
    }
    let room = parts
        .iter()
        .map(|part| part.neighbours.len() + part.lens.len())
        .sum();
    let lists = (parts.iter().flat_map(Part::lists))
        .map(|list| {
            if list.is_empty() {
                &instead_of_none
            } else {
                list
            }
        })
        // Nothing is under the concept without objects itself.
        .chain(instead_of_none.first().map(|_| &[][..]));
    Links::from_lists(lists.map(|list| list.iter().map(|&at| at as usize)), room)
}

/// The side with the smaller estimate of work, in operations on words, for a sample of concepts.
fn cheaper_side(index: &Index, with_objects: usize, least_support: usize) -> Side {
    /// A cross that splits the classes of a sparse row takes as long as this many words.
    const CROSS: usize = 12;
    let (store, context) = (index.store, index.store.context());
    // Looking upwards needs the columns as bits, which may be far more than a sparse context.
    let columns = context.column_sets();
    let needed = columns
        .iter()
        .filter(|column| column.len() >= least_support)
        .count();
    if columns.words().is_none() && needed * columns.stride() > context.cross_count().max(1 << 24) {
        return Side::Lower;
    }
    let row_len = context.cross_count() / context.object_count().max(1);
    let is_narrow = Narrow::new(index, least_support).is_some();
    let (mut upper, mut lower) = (0, 0);
    for concept in (0..with_objects).step_by(1 + store.len() / 1000) {
        upper += Upward::work(index, concept) as u128;
        lower += match is_narrow {
            true => narrow::work(store, concept),
            false => LOOK_UP + CROSS * store.support(concept) * row_len,
        } as u128;
    }
    if upper <= lower {
        Side::Upper
    } else {
        Side::Lower
    }
}
