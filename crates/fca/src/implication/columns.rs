//! A context as the search for pseudo-intents sees it: its frequent columns, the rarest first.

use std::borrow::Cow;

use crate::bits;
use crate::context::sets::Sets;
use crate::reshape::check_cells;
use crate::{Context, Indices, Result};

/// A set of objects as its non-zero words, so that it gets cheaper as it shrinks.
#[derive(Default)]
pub(super) struct Extent {
    /// Only the first `len` are in use, which spares a check of the capacity for each word.
    words: Vec<(usize, u64)>,
    len: usize,
    support: usize,
}

impl Extent {
    #[inline(always)]
    pub(super) fn support(&self) -> usize {
        self.support
    }

    #[inline(always)]
    fn words(&self) -> &[(usize, u64)] {
        &self.words[..self.len]
    }
}

pub(super) struct Columns<'a> {
    /// The context's index of each attribute.
    originals: Vec<usize>,
    columns: Vec<Cow<'a, [u64]>>,
    rows: Sets,
    /// The mean number of attributes in a row.
    row_length: usize,
    all_attributes: Vec<u64>,
}

impl<'a> Columns<'a> {
    pub(super) fn new(context: &'a Context, min_support: usize) -> Result<Self> {
        let supports: Vec<usize> = context.columns().map(|column| column.len()).collect();
        let mut originals: Vec<usize> = (0..supports.len()).collect();
        originals.retain(|&attribute| supports[attribute] >= min_support);
        originals.sort_by_key(|&attribute| supports[attribute]);
        let advice = "set a support floor, or raise it";
        check_cells(context.object_count(), originals.len(), advice)?;

        let mut ranks = vec![None; supports.len()];
        for (rank, &attribute) in originals.iter().enumerate() {
            ranks[attribute] = Some(rank);
        }
        let mut rows = Sets::new(originals.len());
        for row in context.rows() {
            rows.push(row.filter_map(|attribute| ranks[attribute]));
        }
        let bits = |&attribute: &usize| context.column_sets().bits(attribute);
        Ok(Self {
            columns: originals.iter().map(bits).collect(),
            row_length: rows.members().div_ceil(rows.len().max(1)),
            rows,
            all_attributes: bits::full(originals.len()),
            originals,
        })
    }

    pub(super) fn all_attributes(&self) -> &[u64] {
        &self.all_attributes
    }

    pub(super) fn all_objects(&self) -> Extent {
        let words = bits::full(self.rows.len());
        Extent {
            len: words.len(),
            words: words.into_iter().enumerate().collect(),
            support: self.rows.len(),
        }
    }

    /// The context's indices of the attributes in `set`, in increasing order.
    pub(super) fn originals(&self, set: &[u64]) -> Vec<usize> {
        let ranks = Indices::of_bits(set);
        let mut attributes = Vec::with_capacity(ranks.len());
        attributes.extend(ranks.map(|rank| self.originals[rank]));
        attributes.sort_unstable();
        attributes
    }

    /// Puts in `part` the objects of `whole` that have `attribute`.
    #[inline(always)]
    pub(super) fn restrict(&self, whole: &Extent, attribute: usize, part: &mut Extent) {
        if part.words.len() < whole.len {
            part.words.resize(whole.len, (0, 0));
        }
        let (column, kept) = (&*self.columns[attribute], &mut part.words[..]);
        let (mut len, mut support) = (0, 0);
        for &(index, word) in whole.words() {
            let word = word & column[index];
            kept[len] = (index, word);
            len += usize::from(word != 0);
            support += word.count_ones() as usize;
        }
        (part.len, part.support) = (len, support);
    }

    /// Drops the `attributes` that fewer than `floor` objects of `extent` have, where counting through
    /// the rows is cheaper than trying each column. That is so in wide, sparse contexts.
    #[inline(always)]
    pub(super) fn drop_rare(
        &self,
        extent: &Extent,
        floor: usize,
        attributes: &mut Vec<usize>,
        counts: &mut Vec<usize>,
    ) {
        let by_rows = extent.support * self.row_length + self.columns.len() / 8;
        if by_rows >= attributes.len() * (extent.len + self.all_attributes.len()) {
            return;
        }
        counts.clear();
        counts.resize(self.columns.len(), 0);
        for (index, word) in extent.words() {
            for bit in Indices::of_bits(std::slice::from_ref(word)) {
                let row = self.rows.get(64 * index + bit);
                row.iter().for_each(|attribute| counts[attribute] += 1);
            }
        }
        attributes.retain(|&attribute| counts[attribute] >= floor);
    }

    /// Adds to `set` all that the objects of `extent` share, and returns whether that changed it.
    #[inline(always)]
    pub(super) fn close(&self, extent: &Extent, set: &mut [u64]) -> bool {
        let words = extent.words();
        let (Some(&first), Some(&last)) = (words.first(), words.last()) else {
            return bits::absorb(set, &self.all_attributes);
        };
        let first = self
            .rows
            .get(64 * first.0 + first.1.trailing_zeros() as usize);
        let last = self.rows.get(64 * last.0 + last.1.ilog2() as usize);
        let mut has_grown = false;
        for attribute in first.iter() {
            if !bits::contains(set, attribute) && last.contains(attribute) {
                let column = &*self.columns[attribute];
                if words
                    .iter()
                    .all(|&(index, word)| word & !column[index] == 0)
                {
                    bits::insert(set, attribute);
                    has_grown = true;
                }
            }
        }
        has_grown
    }
}
