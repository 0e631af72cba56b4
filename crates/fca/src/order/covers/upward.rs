//! Upper neighbours, which suit dense contexts and large extents.
//!
//! What an upper neighbour's intent lacks is a *face*. The faces of an intent are its least subsets
//! whose removal leaves an intent. Small faces are found by look-up, and only the others by reading
//! the context.

use std::borrow::Cow;
use std::iter;

use fearless_simd::Simd;

use super::index::{Finder, Index, LOOK_UP, Near};
use crate::Indices;
use crate::bits::{full, intersect, is_subset, unite};

/// Finds upper neighbours.
pub(super) struct Upward<'a> {
    index: &'a Index<'a>,
    /// The column, as bits, of each attribute that some object's concept holds.
    columns: &'a [Cow<'a, [u64]>],
    all_objects: Vec<u64>,
    /// The attributes that are faces by themselves.
    loose: Vec<usize>,
    /// The other attributes of the intent, among which the larger faces lie.
    tied: Vec<usize>,
    found: Vec<u32>,
    objects: Vec<u64>,
    places: Vec<usize>,
    lacks: Vec<u64>,
    open: Vec<u64>,
}

impl<'a> Upward<'a> {
    pub(super) fn new(index: &'a Index<'a>, columns: &'a [Cow<'a, [u64]>]) -> Self {
        Self {
            index,
            columns,
            all_objects: full(index.store.context().object_count()),
            loose: Vec::new(),
            tied: Vec::new(),
            found: Vec::new(),
            objects: Vec::new(),
            places: Vec::new(),
            lacks: Vec::new(),
            open: Vec::new(),
        }
    }

    /// About how many operations on words the neighbours of a concept take.
    pub(super) fn work(index: &Index, concept: usize) -> usize {
        let (near, height) = (
            index.near(concept),
            index.store.context().column_sets().stride(),
        );
        let is_tied = |&attribute: &usize| near.find(iter::once(attribute)).is_none();
        let (len, tied) = (
            near.intent.len(),
            near.intent.iter().filter(is_tied).count(),
        );
        let faces = if tied <= few(height) {
            LOOK_UP << tied
        } else {
            (len + tied * tied.min(16)) * height
        };
        LOOK_UP * len + faces
    }

    /// Looks up each subset of the tied attributes that holds no face.
    #[inline(always)]
    fn try_subsets(&mut self, near: Near) {
        let faces = &mut self.places;
        faces.clear();
        for subset in 3..1_usize << self.tied.len() {
            if subset.is_power_of_two() || faces.iter().any(|face| face & !subset == 0) {
                continue;
            }
            let bits = [subset as u64];
            if let Some(upper) = near.find(Indices::of_bits(&bits).map(|place| self.tied[place])) {
                self.found.push(upper);
                faces.push(subset);
            }
        }
    }

    /// Finds the least sets of tied attributes that an object with all loose ones lacks.
    #[inline(always)]
    fn read_faces(&mut self, near: Near) {
        let height = self.tabulate_lacks();
        let lacks = |place: usize| &self.lacks[place * height..][..height];
        self.open.clear();
        self.open.resize(height, 0);
        let (open, holders) = (&mut self.open[..height], &mut self.objects[..height]);
        for place in 0..self.tied.len() {
            unite(open, lacks(place));
        }
        let face = &mut self.places;
        while open.iter().any(|&word| word != 0) {
            // Keep each attribute that some object has along with those kept so far.
            holders.copy_from_slice(open);
            face.clear();
            for place in 0..self.tied.len() {
                if is_subset(holders, lacks(place)) {
                    face.push(place);
                } else {
                    holders
                        .iter_mut()
                        .zip(lacks(place))
                        .for_each(|(word, lack)| *word &= !lack);
                }
            }
            self.found
                .extend(near.find(face.iter().map(|&place| self.tied[place])));

            // The objects that lack this whole face can show no other.
            holders.copy_from_slice(open);
            for &place in face.iter() {
                intersect(holders, lacks(place));
            }
            open.iter_mut()
                .zip(holders.iter())
                .for_each(|(open, done)| *open &= !done);
        }
    }

    /// For each tied attribute, the objects that lack it but have all loose ones. Words without
    /// such objects are left out. Returns how many words remain for each attribute.
    #[inline(always)]
    fn tabulate_lacks(&mut self) -> usize {
        self.objects.clone_from(&self.all_objects);
        for &attribute in &self.loose {
            intersect(&mut self.objects, &self.columns[attribute]);
        }
        self.places.resize(self.objects.len(), 0);
        let mut height = 0;
        for (place, &word) in self.objects.iter().enumerate() {
            self.places[height] = place;
            height += usize::from(word != 0);
        }
        self.lacks.clear();
        for &attribute in &self.tied {
            let (objects, column) = (&self.objects[..], &*self.columns[attribute]);
            self.lacks.extend(
                self.places[..height]
                    .iter()
                    .map(|&place| objects[place] & !column[place]),
            );
        }
        height
    }
}

impl Finder for Upward<'_> {
    #[inline(always)]
    fn neighbours<S: Simd>(&mut self, _: S, concept: usize) -> &mut [u32] {
        let near = self.index.near(concept);
        self.found.clear();
        self.loose.clear();
        self.tied.clear();
        for attribute in near.intent.iter() {
            if let Some(upper) = near.find(iter::once(attribute)) {
                self.found.push(upper);
                self.loose.push(attribute);
            } else {
                self.tied.push(attribute);
            }
        }
        match self.tied.len() {
            0 | 1 => {}
            tied if tied <= few(self.all_objects.len()) => self.try_subsets(near),
            _ => self.read_faces(near),
        }
        &mut self.found
    }
}

/// The most attributes whose subsets are cheaper to look up than columns of `height` words to read.
fn few(height: usize) -> usize {
    height.max(4).ilog2() as usize
}
