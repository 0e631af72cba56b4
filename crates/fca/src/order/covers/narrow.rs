//! Lower neighbours in a context whose rows are a few words, which suit small extents.
//!
//! Within an extent, each other attribute has a column. A lower neighbour adds to the intent a
//! class of equal columns that no other column includes. One pass over the extent's rows tells how
//! all columns stand to one of them: those that include it are what the rows with it share, and those
//! within it are what no other row has. If none is larger, the equal ones are such a class. Either
//! way those within it are done, and the next pass takes a larger column if there is one.

use fearless_simd::{prelude::*, u64x8};

use super::index::{Finder, Index, LOOK_UP};
use crate::Indices;
use crate::bits::{first_outside, full, intersect, padded, unite};
use crate::concept::Store;

/// The most words in a row.
const WORDS: usize = 4;
const LANES: usize = 8;

/// Eight rows, with a vector for each of their words.
type Block = [[u64; LANES]; WORDS];

/// Finds lower neighbours.
#[derive(Clone)]
pub(super) struct Narrow<'a> {
    index: &'a Index<'a>,
    least_support: usize,
    all_rows: &'a [u64],
    all_columns: &'a [u64],
    extent: Vec<u64>,
    /// The rows of the extent. The last block is filled up with empty rows, which change nothing.
    blocks: Vec<Block>,
    classes: Vec<[u64; WORDS]>,
    found: Vec<u32>,
}

impl<'a> Narrow<'a> {
    /// Gives nothing unless the context is narrow and held as bits.
    pub(super) fn new(index: &'a Index<'a>, least_support: usize) -> Option<Self> {
        let context = index.store.context();
        (context.row_sets().stride() <= WORDS).then_some(Self {
            index,
            least_support,
            all_rows: context.row_sets().words()?,
            all_columns: context.column_sets().words()?,
            extent: Vec::new(),
            blocks: Vec::new(),
            classes: Vec::new(),
            found: Vec::new(),
        })
    }
}

impl Finder for Narrow<'_> {
    #[inline(always)]
    fn neighbours<S: Simd>(&mut self, simd: S, concept: usize) -> &mut [u32] {
        let store = self.index.store;
        self.found.clear();
        if store.support(concept) <= self.least_support {
            return &mut self.found;
        }
        let (near, context) = (self.index.near(concept), store.context());
        let (width, height) = (context.row_sets().stride(), context.column_sets().stride());
        self.extent = full(context.object_count());
        for attribute in near.intent.iter() {
            intersect(
                &mut self.extent,
                &self.all_columns[attribute * height..][..height],
            );
        }
        self.blocks.clear();
        self.blocks
            .resize(store.support(concept).div_ceil(LANES), [[0; LANES]; WORDS]);
        let (mut any, mut all) = ([0; WORDS], [u64::MAX; WORDS]);
        let (blocks, rows) = (&mut self.blocks[..], self.all_rows);
        Indices::of_bits(&self.extent)
            .enumerate()
            .for_each(|(place, object)| {
                let row = padded::<WORDS>(&rows[object * width..][..width]);
                unite(&mut any, &row);
                intersect(&mut all, &row);
                (0..WORDS).for_each(|word| blocks[place / LANES][word][place % LANES] = row[word]);
            });

        let mut open: [u64; WORDS] = std::array::from_fn(|word| any[word] & !all[word]);
        let mut next = open;
        self.classes.clear();
        while let Some(attribute) = first_outside(&next, &[0; WORDS]) {
            let [mut including, outside] = compare_columns(simd, blocks, attribute);
            intersect(&mut including, &open);
            intersect(&mut open, &outside);
            next = including;
            intersect(&mut next, &outside);
            if next == [0; WORDS] {
                self.classes.push(including);
                next = open;
            }
        }
        near.find_each(&self.classes, &mut self.found);
        &mut self.found
    }
}

/// The columns that include that of `attribute`, and those that do not lie within it.
#[inline(always)]
fn compare_columns<S: Simd>(simd: S, blocks: &[Block], attribute: usize) -> [[u64; WORDS]; 2] {
    let none = u64x8::splat(simd, 0);
    let (mut including, mut outside) = ([!none; WORDS], [none; WORDS]);
    for block in blocks {
        let word = u64x8::load_array_ref(simd, &block[attribute / 64 % WORDS]);
        let lacks = (word & (1_u64 << (attribute % 64))).simd_eq(0);
        for word in 0..WORDS {
            let rows = u64x8::load_array_ref(simd, &block[word]);
            including[word] = lacks.select(including[word], including[word] & rows);
            outside[word] = lacks.select(outside[word] | rows, outside[word]);
        }
    }
    let mut result = [[0; WORDS]; 2];
    for word in 0..WORDS {
        result[0][word] = including[word]
            .as_slice()
            .iter()
            .fold(u64::MAX, |all, lane| all & lane);
        result[1][word] = outside[word]
            .as_slice()
            .iter()
            .fold(0, |any, lane| any | lane);
    }
    result
}

/// About how many operations on words the neighbours of a concept take.
pub(super) fn work(store: &Store, concept: usize) -> usize {
    /// Fetching a row and taking it through the passes takes as long as this many words.
    const ROW: usize = 20;
    /// A concept with many objects has about this many lower neighbours.
    const NEIGHBOURS: usize = 12;
    let (support, height) = (
        store.support(concept),
        store.context().column_sets().stride(),
    );
    store.intent(concept).len() * height + ROW * support + 2 * LOOK_UP * support.min(NEIGHBOURS)
}
