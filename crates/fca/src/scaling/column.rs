//! One many-valued attribute, held as a small code for each object.

use std::cmp::Ordering;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Cuts, Scaling};
use crate::{Error, Result};

/// A column of a many-valued table, ready for [`Context::from_columns`](crate::Context::from_columns).
///
/// Its cells fall into ordered *levels*: categories, numbers or intervals. `None` is a missing value.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Column {
    pub(super) name: String,
    pub(super) levels: Levels,
    pub(super) codes: Vec<u32>,
    pub(super) scaling: Scaling,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Levels {
    Values(Vec<String>),
    Intervals(Cuts),
}

impl Levels {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Values(values) => values.len(),
            Self::Intervals(cuts) => cuts.interval_count(),
        }
    }
}

impl Column {
    pub(super) const MISSING: u32 = u32::MAX;

    /// A column whose levels are the categories that occur, sorted as text.
    pub fn categories(
        name: impl Into<String>,
        cells: impl IntoIterator<Item = Option<impl AsRef<str>>>,
    ) -> Self {
        let mut seen = IndexSet::<String, FxBuildHasher>::default();
        let mut code = |text: &str| match seen.get_index_of(text) {
            Some(code) => code as u32,
            None => seen.insert_full(text.to_owned()).0 as u32,
        };
        let mut codes: Vec<u32> = (cells.into_iter())
            .map(|cell| cell.map_or(Self::MISSING, |text| code(text.as_ref())))
            .collect();
        let values = sort_levels(seen, &mut codes, Ord::cmp);
        Self::new(name, Levels::Values(values), codes)
    }

    /// A column whose levels are `ranks`, from the lowest. Its scaling starts as ordinal.
    pub fn ranked(
        name: impl Into<String>,
        cells: impl IntoIterator<Item = Option<impl AsRef<str>>>,
        ranks: impl IntoIterator<Item: Into<String>>,
    ) -> Result<Self> {
        let name = name.into();
        let mut known = IndexSet::<String, FxBuildHasher>::default();
        for (index, rank) in ranks.into_iter().enumerate() {
            if let Some(name) = known.replace(rank.into()) {
                return Err(fuzzy_core::Error::Name { name, index }.into());
            }
        }
        let codes = encode(cells, |row, text| {
            let unranked = || Error::Unranked {
                column: name.clone(),
                row,
                value: text.as_ref().to_owned(),
            };
            known.get_index_of(text.as_ref()).ok_or_else(unranked)
        })?;
        let levels = Levels::Values(known.into_iter().collect());
        Ok(Self::new(name, levels, codes).scaling(Scaling::Ordinal))
    }

    /// A column of finite numbers. A few different ones are levels themselves, and more are cut at
    /// their quartiles, as [`Cuts::automatic`] says.
    pub fn numbers(
        name: impl Into<String>,
        cells: impl IntoIterator<Item = Option<f64>>,
    ) -> Result<Self> {
        let mut seen = IndexSet::<u64, FxBuildHasher>::default();
        let mut counts = Vec::new();
        let mut codes = encode(cells, |row, value| {
            let (code, is_new) = seen.insert_full(finite(row, value)?.to_bits());
            counts.extend(is_new.then_some(0));
            counts[code] += 1;
            Ok(code)
        })?;
        let values = seen.iter().map(|&bits| f64::from_bits(bits));
        if let Some(cuts) = Cuts::automatic_of_counts(values.clone().zip(counts))? {
            let value = |&code: &u32| seen.get_index(code as usize).copied().map(f64::from_bits);
            return Self::cut(name, codes.iter().map(value), &cuts);
        }
        let values = sort_levels(values, &mut codes, f64::total_cmp);
        let labels = values.iter().map(f64::to_string).collect();
        Ok(Self::new(name, Levels::Values(labels), codes))
    }

    /// A column of finite numbers, whose levels are the intervals between `cuts`.
    pub fn cut(
        name: impl Into<String>,
        cells: impl IntoIterator<Item = Option<f64>>,
        cuts: &Cuts,
    ) -> Result<Self> {
        let codes = encode(cells, |row, value| Ok(cuts.interval(finite(row, value)?)?))?;
        Ok(Self::new(name, Levels::Intervals(cuts.clone()), codes))
    }

    /// Sets how the levels become attributes.
    pub fn scaling(mut self, scaling: Scaling) -> Self {
        self.scaling = scaling;
        self
    }

    /// The column's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many levels there are. A missing value is none.
    pub fn level_count(&self) -> usize {
        self.levels.len()
    }

    /// The points at which the column is cut, if it is.
    pub fn cuts(&self) -> Option<&Cuts> {
        match &self.levels {
            Levels::Values(_) => None,
            Levels::Intervals(cuts) => Some(cuts),
        }
    }

    fn new(name: impl Into<String>, levels: Levels, codes: Vec<u32>) -> Self {
        Self {
            name: name.into(),
            levels,
            codes,
            scaling: Scaling::default(),
        }
    }
}

fn encode<T>(
    cells: impl IntoIterator<Item = Option<T>>,
    mut level: impl FnMut(usize, T) -> Result<usize>,
) -> Result<Vec<u32>> {
    let code = |(row, cell)| match cell {
        Some(value) => Ok(level(row, value)? as u32),
        None => Ok(Column::MISSING),
    };
    cells.into_iter().enumerate().map(code).collect()
}

/// Sorts the values, and changes the codes to match.
fn sort_levels<T>(
    values: impl IntoIterator<Item = T>,
    codes: &mut [u32],
    compare: impl Fn(&T, &T) -> Ordering,
) -> Vec<T> {
    let mut sorted: Vec<_> = values.into_iter().enumerate().collect();
    sorted.sort_unstable_by(|a, b| compare(&a.1, &b.1));
    let mut levels = vec![0; sorted.len()];
    for (level, &(code, _)) in sorted.iter().enumerate() {
        levels[code] = level as u32;
    }
    for code in codes.iter_mut().filter(|code| **code != Column::MISSING) {
        *code = levels[*code as usize];
    }
    sorted.into_iter().map(|(_, value)| value).collect()
}

fn finite(index: usize, value: f64) -> Result<f64> {
    if value.is_finite() {
        // Adding 0 turns −0 into 0, so that the two are one level.
        return Ok(value + 0.0);
    }
    let cause = Box::new(fuzzy_core::Error::OutOfRange {
        name: "value",
        value,
        expected: "finite",
    });
    Err(Error::Value(fuzzy_core::Error::Element { index, cause }))
}
