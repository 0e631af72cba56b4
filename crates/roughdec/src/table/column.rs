//! One column: its categories, and a small code for each row.

use std::ops::Range;
use std::sync::Arc;

use fuzzy_core::Cuts;

use crate::{Cell, Error, Grouping, Result, Value};

/// A column of a table, the decision included: its name, and the categories of its cells.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Attribute {
    pub(super) name: String,
    pub(super) grouping: Grouping,
    pub(super) values: Vec<Value>,
}

impl Attribute {
    /// The column's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The cut points, if the column's numbers are grouped into intervals.
    pub fn cuts(&self) -> Option<&Cuts> {
        match &self.grouping {
            Grouping::Cuts(cuts) => Some(cuts),
            _ => None,
        }
    }

    /// The categories in rising order, with the missing value last. An interval is its
    /// [label](Cuts::labels).
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// The index of a category. Letter case is overlooked where that leaves one candidate.
    pub(crate) fn find(&self, value: &Value) -> Option<usize> {
        if let (None, Ok(index)) = (self.cuts(), self.values.binary_search(value)) {
            return Some(index);
        }
        // A long list would make each unseen value slow, and is no list of words anyway.
        if self.values.len() > 256 && self.cuts().is_none() {
            return None;
        }
        let mut alike = (0..self.values.len()).filter(|&index| self.values[index].resembles(value));
        alike.next().filter(|_| alike.next().is_none())
    }

    /// The index of the category that a new cell falls into, if the column has it.
    pub(crate) fn read(&self, cell: &impl Cell) -> Result<Option<usize>> {
        let value = Value::of(cell);
        let interval = self.cuts().map(|cuts| interval(cuts, &value)).transpose()?;
        Ok(interval.flatten().or_else(|| self.find(&value)))
    }
}

/// The interval of a number, and `None` for the missing value.
#[inline]
pub(super) fn interval(cuts: &Cuts, value: &Value) -> Result<Option<usize>> {
    match value {
        Value::Number(number) => Ok(Some(cuts.interval(*number)?)),
        Value::Missing => Ok(None),
        Value::Text(text) => Err(Error::NotANumber {
            value: text.clone(),
        }),
    }
}

/// The index of each row's category. It takes one byte for as long as that is enough.
#[derive(Clone, Debug)]
pub(crate) enum Codes {
    Narrow(Vec<u8>),
    Wide(Vec<u32>),
}

impl Default for Codes {
    fn default() -> Self {
        Self::Narrow(Vec::new())
    }
}

impl Codes {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Narrow(codes) => codes.len(),
            Self::Wide(codes) => codes.len(),
        }
    }

    #[inline]
    pub(crate) fn at(&self, row: usize) -> u32 {
        match self {
            Self::Narrow(codes) => codes[row].into(),
            Self::Wide(codes) => codes[row],
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = u32> {
        (0..self.len()).map(|row| self.at(row))
    }

    #[inline]
    pub(super) fn push(&mut self, code: u32) {
        match (&mut *self, u8::try_from(code)) {
            (Self::Narrow(codes), Ok(code)) => codes.push(code),
            (Self::Wide(codes), _) => codes.push(code),
            _ => self.widen(code),
        }
    }

    #[cold]
    fn widen(&mut self, next: u32) {
        *self = Self::Wide(self.iter().chain([next]).collect());
    }

    pub(super) fn truncate(&mut self, rows: usize) {
        match self {
            Self::Narrow(codes) => codes.truncate(rows),
            Self::Wide(codes) => codes.truncate(rows),
        }
    }

    /// Replaces each code by its place in a permutation of the codes.
    pub(super) fn permute(&mut self, places: &[u32]) {
        match self {
            Self::Narrow(codes) if places.len() <= 256 => {
                codes
                    .iter_mut()
                    .for_each(|code| *code = places[usize::from(*code)] as u8);
            }
            _ => *self = Self::Wide(self.iter().map(|code| places[code as usize]).collect()),
        }
    }

    pub(crate) fn gather(&self, rows: &[u32]) -> Self {
        fn pick<T: Copy>(codes: &[T], rows: &[u32]) -> Vec<T> {
            rows.iter().map(|&row| codes[row as usize]).collect()
        }
        match self {
            Self::Narrow(codes) => Self::Narrow(pick(codes, rows)),
            Self::Wide(codes) => Self::Wide(pick(codes, rows)),
        }
    }

    /// The rows that have `code`, within `rows` whose codes are sorted.
    pub(crate) fn equal_range(&self, rows: Range<usize>, code: u32) -> Range<usize> {
        fn search<T: Copy + Into<u32>>(codes: &[T], code: u32) -> (usize, usize) {
            let below = codes.partition_point(|&other| other.into() < code);
            (below, codes.partition_point(|&other| other.into() <= code))
        }
        let (start, end) = match self {
            Self::Narrow(codes) => search(&codes[rows.clone()], code),
            Self::Wide(codes) => search(&codes[rows.clone()], code),
        };
        rows.start + start..rows.start + end
    }
}

impl PartialEq for Codes {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

/// A column with its rows. Tables share columns, so that selecting attributes copies nothing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Column {
    pub(crate) attribute: Arc<Attribute>,
    pub(crate) codes: Arc<Codes>,
}

impl Column {
    pub(crate) fn value_count(&self) -> usize {
        self.attribute.values.len()
    }

    pub(crate) fn value(&self, row: usize) -> &Value {
        &self.attribute.values[self.codes.at(row) as usize]
    }

    /// The codes, and how many there can be.
    pub(crate) fn digits(&self) -> (&Codes, usize) {
        (&self.codes, self.value_count())
    }

    pub(crate) fn gather(&self, rows: &[u32]) -> Self {
        Self {
            attribute: Arc::clone(&self.attribute),
            codes: Arc::new(self.codes.gather(rows)),
        }
    }
}
