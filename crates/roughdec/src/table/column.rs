//! One column of a table, with its rows.

use std::sync::Arc;

use fuzzy_core::column::{Levels, Numbers, Refusal, Value};

use super::attribute::{Attribute, Reading};
use super::codes::Codes;
use super::labels::Digits;

/// Tables share columns, so that selecting attributes copies nothing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Column {
    pub(crate) attribute: Arc<Attribute>,
    /// The index of each row's category.
    pub(crate) codes: Arc<Codes>,
    /// In a column of numbers, each row's number. Models find their own cut points among these.
    pub(crate) ranks: Option<Ranks>,
    pub(super) merged: Arc<[[String; 2]]>,
    pub(super) refusal: Option<Refusal>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ranks {
    pub(crate) numbers: Numbers,
    /// The index of each row's number. The missing value has the index after the last.
    pub(crate) codes: Arc<Codes>,
}

impl Column {
    /// The column of the cells to which a dictionary gave these `codes`.
    pub(super) fn new(name: String, levels: Levels, codes: &Codes) -> Self {
        let of_rows = Arc::new(codes.translate(&levels.of_code));
        let ranks = levels.numbers.map(|(numbers, of_code)| Ranks {
            numbers,
            codes: match of_code == levels.of_code {
                true => Arc::clone(&of_rows),
                false => Arc::new(codes.translate(&of_code)),
            },
        });
        Self {
            attribute: Arc::new(Attribute {
                name,
                grouping: levels.grouping,
                values: levels.values,
                has_numbers: ranks.is_some(),
            }),
            codes: of_rows,
            ranks,
            merged: levels.merged.into(),
            refusal: levels.refusal,
        }
    }

    pub(crate) fn value_count(&self) -> usize {
        self.attribute.values.len()
    }

    pub(crate) fn value(&self, row: usize) -> &Value {
        &self.attribute.values[self.codes.at(row) as usize]
    }

    /// What a model sees in a row.
    #[inline]
    pub(crate) fn reading(&self, row: usize) -> Reading {
        match &self.ranks {
            Some(Ranks { numbers, codes }) => {
                let number = numbers.values().get(codes.at(row) as usize);
                Reading::Number(number.copied().unwrap_or(f64::NAN))
            }
            None => Reading::Category(self.codes.at(row) as usize),
        }
    }

    /// The code of the missing value, if a row has it.
    pub(crate) fn missing_code(&self) -> Option<u32> {
        let has_it = self.attribute.values.last() == Some(&Value::Missing);
        has_it.then(|| self.value_count() as u32 - 1)
    }

    /// The codes, and how many there can be.
    pub(crate) fn digits(&self) -> Digits<'_> {
        (&self.codes, self.value_count())
    }

    /// Like [`digits`](Self::digits), but telling apart the numbers within an interval.
    pub(crate) fn finest_digits(&self) -> Digits<'_> {
        match &self.ranks {
            Some(ranks) if !Arc::ptr_eq(&ranks.codes, &self.codes) => {
                (&ranks.codes, ranks.numbers.values().len() + 1)
            }
            _ => self.digits(),
        }
    }

    pub(crate) fn gather(&self, rows: &[u32]) -> Self {
        let mut column = self.clone();
        column.codes = Arc::new(self.codes.gather(rows));
        if let Some(ranks) = &mut column.ranks {
            ranks.codes = match Arc::ptr_eq(&ranks.codes, &self.codes) {
                true => Arc::clone(&column.codes),
                false => Arc::new(ranks.codes.gather(rows)),
            };
        }
        column
    }
}
