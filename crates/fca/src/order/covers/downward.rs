//! Lower neighbours in a wide context, which suit sparse rows and small extents.
//!
//! The attributes outside an intent fall into classes that the same objects of the extent have.
//! A lower neighbour's intent is the intent and one whole class.

use fearless_simd::Simd;

use super::index::{Finder, Index};

/// Finds lower neighbours.
pub(super) struct Downward<'a> {
    index: &'a Index<'a>,
    least_support: usize,
    /// Each attribute's class. Between concepts, all are in class 0.
    class_of: Vec<usize>,
    classes: Vec<Class>,
    seen: Vec<usize>,
    found: Vec<u32>,
}

/// The attributes that the same objects have, among the objects read so far.
#[derive(Clone, Copy, Default)]
struct Class {
    support: usize,
    /// The class of those that the latest object has as well, if it was made for that object.
    split: usize,
}

impl<'a> Downward<'a> {
    pub(super) fn new(index: &'a Index<'a>, least_support: usize) -> Self {
        let class_of = vec![0; index.store.context().attribute_count()];
        Self {
            index,
            least_support,
            class_of,
            classes: Vec::new(),
            seen: Vec::new(),
            found: Vec::new(),
        }
    }

    /// Splits each class by one object's attributes.
    fn refine(&mut self, row: impl Iterator<Item = usize>) {
        let first = self.classes.len();
        for attribute in row {
            let class = self.class_of[attribute];
            if class == 0 {
                self.seen.push(attribute);
            }
            if self.classes[class].split < first {
                self.classes[class].split = self.classes.len();
                self.classes.push(Class {
                    support: self.classes[class].support + 1,
                    split: 0,
                });
            }
            self.class_of[attribute] = self.classes[class].split;
        }
    }
}

impl Finder for Downward<'_> {
    fn neighbours<S: Simd>(&mut self, _: S, concept: usize) -> &mut [u32] {
        let store = self.index.store;
        let supports = self.least_support..store.support(concept);
        self.found.clear();
        if supports.is_empty() {
            return &mut self.found;
        }
        let intent: Vec<usize> = store.intent(concept).iter().collect();
        self.classes.clear();
        self.classes.push(Class::default());
        for object in store.context().column_sets().intersection(&intent) {
            self.refine(store.context().row_sets().get(object).iter());
        }

        let mut members: Vec<(usize, usize)> = (self.seen.drain(..))
            .map(|attribute| (std::mem::take(&mut self.class_of[attribute]), attribute))
            .filter(|&(class, _)| supports.contains(&self.classes[class].support))
            .collect();
        members.sort_unstable();
        let near = self.index.near(concept);
        for class in members.chunk_by(|a, b| a.0 == b.0) {
            self.found
                .extend(near.find(class.iter().map(|member| member.1)));
        }
        &mut self.found
    }
}
