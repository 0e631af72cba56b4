//! The crosses that no chosen concept covers yet, and the greedy choice of the next concept.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::bits::{contains, count_shared, full, intersect, subtract, unite};
use crate::reshape::check_cells;
use crate::{Context, Indices, Result};

/// A concept as a list of objects, and its attributes as bits.
pub(super) struct Tile {
    pub(super) extent: Vec<usize>,
    pub(super) intent: Vec<u64>,
}

/// Things by falling gain, and then by their index. Covering crosses can only lower a gain, so the
/// queue holds old gains, and works out anew only those that come to its head.
#[derive(Clone)]
pub(super) struct Queue(BinaryHeap<(usize, Reverse<usize>)>);

impl Queue {
    pub(super) fn new(len: usize) -> Self {
        Self((0..len).map(|index| (usize::MAX, Reverse(index))).collect())
    }

    /// The index with the greatest gain, unless nothing gains.
    pub(super) fn best(&mut self, gain: impl Fn(usize) -> usize) -> Option<usize> {
        loop {
            let mut head = self.0.peek_mut()?;
            let (old, Reverse(index)) = *head;
            match gain(index) {
                new if new == old => return (new > 0).then_some(index),
                new => head.0 = new,
            }
        }
    }
}

/// A context's rows as bits, beside the part of each that is still to be covered.
#[derive(Clone)]
pub(super) struct Uncovered<'a> {
    pub(super) context: &'a Context,
    rows: Vec<u64>,
    open: Vec<u64>,
    /// How many bits `open` has.
    len: usize,
    seeds: Queue,
}

impl<'a> Uncovered<'a> {
    pub(super) fn new(context: &'a Context) -> Result<Self> {
        check_cells(
            context.object_count(),
            context.attribute_count(),
            "take a subcontext",
        )?;
        let mut rows = Vec::new();
        (0..context.object_count())
            .for_each(|object| rows.extend(&*context.row_sets().bits(object)));
        Ok(Self {
            context,
            open: rows.clone(),
            rows,
            len: context.cross_count(),
            seeds: Queue::new(context.attribute_count()),
        })
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// All attributes of an object.
    pub(super) fn row(&self, object: usize) -> &[u64] {
        let stride = self.context.row_sets().stride();
        &self.rows[object * stride..][..stride]
    }

    /// The attributes of an object that are not covered.
    pub(super) fn open(&self, object: usize) -> &[u64] {
        let stride = self.context.row_sets().stride();
        &self.open[object * stride..][..stride]
    }

    pub(super) fn column(&self, attribute: usize) -> Indices<'a> {
        self.context.column_sets().get(attribute).iter()
    }

    /// The uncovered crosses, as object and attribute.
    pub(super) fn crosses(&self) -> Vec<(usize, usize)> {
        let of_object = |object| Indices::of_bits(self.open(object)).map(move |at| (object, at));
        (0..self.context.object_count())
            .flat_map(of_object)
            .collect()
    }

    /// Counts these cells as covered.
    pub(super) fn strike(&mut self, objects: impl Iterator<Item = usize>, attributes: &[u64]) {
        for object in objects {
            let open = &mut self.open[object * attributes.len()..][..attributes.len()];
            self.len -= count_shared(open, attributes);
            subtract(open, attributes);
        }
    }

    pub(super) fn cover(&mut self, concept: &Tile) {
        self.strike(concept.extent.iter().copied(), &concept.intent);
    }

    /// How many uncovered crosses a concept has.
    pub(super) fn gain(&self, concept: &Tile) -> usize {
        let of_object = |&object: &usize| count_shared(self.open(object), &concept.intent);
        concept.extent.iter().map(of_object).sum()
    }

    /// The concept that has this extent.
    pub(super) fn with_extent(&self, extent: Vec<usize>) -> Tile {
        let mut intent = full(self.context.attribute_count());
        extent
            .iter()
            .for_each(|&object| intersect(&mut intent, self.row(object)));
        Tile { extent, intent }
    }

    /// The concept of the objects that have all of these attributes.
    pub(super) fn having(&self, attributes: &[usize]) -> Tile {
        self.with_extent(self.context.column_sets().intersection(attributes))
    }

    /// A concept with many uncovered crosses, if any are left: that of the best attribute, narrowed
    /// by the best further attribute for as long as it gains (Belohlavek and Vychodil's GreConD).
    pub(super) fn greedy_choice(&mut self) -> Option<Tile> {
        let mut seeds = std::mem::replace(&mut self.seeds, Queue::new(0));
        let of_attribute = |attribute| self.with_extent(self.column(attribute).collect());
        let best = seeds.best(|attribute| self.gain(&of_attribute(attribute)));
        let best = best.map(|attribute| self.narrowed(of_attribute(attribute)));
        self.seeds = seeds;
        best
    }

    fn narrowed(&self, mut concept: Tile) -> Tile {
        loop {
            let mut further = vec![0; concept.intent.len()];
            concept
                .extent
                .iter()
                .for_each(|&object| unite(&mut further, self.open(object)));
            subtract(&mut further, &concept.intent);
            let below = Indices::of_bits(&further).map(|attribute| {
                let objects = concept.extent.iter().copied();
                self.with_extent(
                    objects
                        .filter(|&at| contains(self.row(at), attribute))
                        .collect(),
                )
            });
            match below.min_by_key(|lower| Reverse(self.gain(lower))) {
                Some(lower) if self.gain(&lower) > self.gain(&concept) => concept = lower,
                _ => return concept,
            }
        }
    }
}
