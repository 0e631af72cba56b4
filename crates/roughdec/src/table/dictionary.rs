//! Giving each cell of a column its code.

use foldhash::fast::RandomState;
use fuzzy_core::Cuts;
use indexmap::IndexSet;

use super::column::interval;
use super::spellings::Spellings;
use crate::{Cell, Grouping, Result, Value};

/// The categories of a column, numbered as they first appear.
#[derive(Clone, Debug)]
pub(super) struct Dictionary {
    cuts: Option<Cuts>,
    values: IndexSet<Value, RandomState>,
    /// How many of the values are numbers.
    numbers: usize,
    spellings: Spellings,
}

impl Dictionary {
    pub(super) fn new(grouping: &Grouping) -> Self {
        let cuts = match grouping {
            Grouping::Cuts(cuts) => Some(cuts.clone()),
            _ => None,
        };
        Self {
            values: cuts
                .iter()
                .flat_map(Cuts::labels)
                .map(Value::Text)
                .collect(),
            cuts,
            numbers: 0,
            spellings: Spellings::default(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &Value> {
        self.values.iter()
    }

    pub(super) fn number_count(&self) -> usize {
        self.numbers
    }

    /// The code of a cell like one that has been read before.
    #[inline]
    pub(super) fn recall(&self, cell: &impl Cell) -> Option<u32> {
        self.spellings.code(cell)
    }

    /// The code of any cell. It is the next free one if the category is new.
    #[inline(never)]
    pub(super) fn read(&mut self, cell: &impl Cell) -> Result<u32> {
        let value = Value::of(cell);
        let interval = self.cuts.as_ref().map(|cuts| interval(cuts, &value));
        let code = match interval.transpose()?.flatten() {
            Some(interval) => interval as u32,
            None => self.insert(value),
        };
        self.spellings.remember(cell, code);
        Ok(code)
    }

    /// The code of a category, as opposed to a cell: an interval is given by its label.
    pub(super) fn insert(&mut self, value: Value) -> u32 {
        let is_number = matches!(value, Value::Number(_));
        let (code, is_new) = self.values.insert_full(value);
        self.numbers += usize::from(is_new && is_number);
        code as u32
    }

    /// Forgets the categories after the first `len`.
    pub(super) fn truncate(&mut self, len: usize) {
        if len < self.len() {
            let is_number = |value: &Value| matches!(value, Value::Number(_));
            self.numbers -= self.values.drain(len..).filter(is_number).count();
            self.spellings = Spellings::default();
        }
    }

    /// The categories in their final order, and the place there of each code.
    pub(super) fn sorted(self) -> (Vec<Value>, Vec<u32>) {
        let mut values: Vec<(Value, usize)> = self.values.into_iter().zip(0..).collect();
        // Intervals come first and in order, whatever their labels.
        if self.cuts.is_none() {
            values.sort_unstable();
        }
        let mut places = vec![0; values.len()];
        for (place, &(_, code)) in values.iter().enumerate() {
            places[code] = place as u32;
        }
        (values.into_iter().map(|(value, _)| value).collect(), places)
    }
}
