//! One many-valued attribute, held as a small code for each object.

use fuzzy_core::Cuts;
use fuzzy_core::column::{Case, Cell, Dictionary, Fault, Grouping, Refusal, Value};

use crate::{Error, Result};

/// How the levels of a [`Column`] become attributes. Missing values always get `column=?`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Scaling {
    /// One attribute for each level: `size=medium`.
    #[default]
    Nominal,
    /// One for each level but the first, which the higher levels have too: `size>=medium`.
    Ordinal,
    /// Those of the ordinal scale and their opposites, so that intents are ranges: `size<=medium`.
    Interordinal,
}

/// A column of a many-valued table, ready for [`Context::from_columns`](crate::Context::from_columns).
///
/// Its cells fall into ordered *levels*: categories, numbers or intervals. `None` is a missing value.
/// Where the cells must show which of these they are, use a [`ColumnBuilder`].
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Column {
    pub(super) name: String,
    /// The name of each level.
    pub(super) labels: Vec<String>,
    cuts: Option<Cuts>,
    /// The level of each object. A missing value has the one after the last.
    pub(super) codes: Vec<u32>,
    pub(super) scaling: Scaling,
    merged: Vec<[String; 2]>,
}

impl Column {
    /// A column whose levels are the categories that occur, sorted as text.
    pub fn categories(
        name: impl Into<String>,
        cells: impl IntoIterator<Item = Option<impl AsRef<str>>>,
    ) -> Self {
        ColumnBuilder::of_words(&name.into(), cells).group().0
    }

    /// A column whose levels are `ranks`, from the lowest. Its scaling starts as ordinal.
    ///
    /// # Errors
    ///
    /// [`Error::Value`] if a rank is given twice, and [`Error::Column`] if a cell is not among them.
    pub fn ranked(
        name: impl Into<String>,
        cells: impl IntoIterator<Item = Option<impl AsRef<str>>>,
        ranks: impl IntoIterator<Item: Into<String>>,
    ) -> Result<Self> {
        Self::categories(name, cells).with_ranks(ranks)
    }

    /// A column of numbers. A few different ones are levels themselves, and more are cut at their
    /// quartiles, as [`Cuts::automatic`] says.
    ///
    /// # Errors
    ///
    /// [`Error::Value`] if a number is not finite.
    pub fn numbers(
        name: impl Into<String>,
        cells: impl IntoIterator<Item = Option<f64>>,
    ) -> Result<Self> {
        ColumnBuilder::of_numbers(&name.into(), Grouping::Automatic, cells)
    }

    /// A column of numbers, whose levels are the intervals between `cuts`.
    ///
    /// # Errors
    ///
    /// [`Error::Value`] if a number is not finite.
    pub fn cut(
        name: impl Into<String>,
        cells: impl IntoIterator<Item = Option<f64>>,
        cuts: &Cuts,
    ) -> Result<Self> {
        ColumnBuilder::of_numbers(&name.into(), Grouping::Cuts(cuts.clone()), cells)
    }

    /// Makes `ranks` the levels, from the lowest, and the scaling ordinal. Letter case is overlooked
    /// where only one rank fits.
    ///
    /// # Errors
    ///
    /// [`Error::Value`] if a rank is given twice, and [`Error::Column`] if a level is not among them.
    pub fn with_ranks(mut self, ranks: impl IntoIterator<Item: Into<String>>) -> Result<Self> {
        let ranks: Vec<Value> = ranks
            .into_iter()
            .map(|rank| Value::Text(rank.into()))
            .collect();
        if let Some(index) = (0..ranks.len()).find(|&index| ranks[..index].contains(&ranks[index]))
        {
            let name = ranks[index].to_string();
            return Err(fuzzy_core::Error::Name { name, index }.into());
        }
        let rank = |label: &String| Value::Text(label.clone()).find_among(&ranks);
        let of_level: Vec<_> = self
            .labels
            .iter()
            .map(rank)
            .chain([Some(ranks.len())])
            .collect();
        if let Some(refusal) = self.unranked(|level| of_level[level].is_none()) {
            return Err(refusal.into());
        }
        for code in &mut self.codes {
            *code = of_level[*code as usize].unwrap_or_default() as u32;
        }
        (self.labels, self.cuts) = (ranks.iter().map(Value::to_string).collect(), None);
        Ok(self.scaling(Scaling::Ordinal))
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
        self.labels.len()
    }

    /// The points at which the column is cut, if it is.
    pub fn cuts(&self) -> Option<&Cuts> {
        self.cuts.as_ref()
    }

    /// The spellings that were taken for another, each with that other one.
    pub fn merged_spellings(&self) -> &[[String; 2]] {
        &self.merged
    }

    /// The refusal of the first cell whose level has no place in an order.
    fn unranked(&self, is_unranked: impl Fn(usize) -> bool) -> Option<Refusal> {
        let row = self
            .codes
            .iter()
            .position(|&code| is_unranked(code as usize))?;
        let value = self.labels[self.codes[row] as usize].clone();
        Some(Refusal::new(
            &self.name,
            Some(row as u64),
            Fault::Unranked { value },
        ))
    }
}

/// Builds a [`Column`] from cells of any kind, by the [rules](fuzzy_core::column) of decision tables.
///
/// ```
/// use fca::{Case, ColumnBuilder, Context, Grouping, Scaling};
///
/// let mut rooms = ColumnBuilder::new("rooms", Grouping::Automatic, Case::Automatic);
/// ["2", "10", "", "2.0"].iter().try_for_each(|cell| rooms.add(cell))?;
/// let context = Context::from_columns(&[rooms.finish(Scaling::Ordinal)?])?;
/// assert_eq!(context.attributes(), ["rooms>=10", "rooms=?"]);
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ColumnBuilder {
    dictionary: Dictionary,
    codes: Vec<u32>,
}

impl ColumnBuilder {
    /// A column of no cells.
    pub fn new(name: &str, grouping: Grouping, case: Case) -> Self {
        Self {
            dictionary: Dictionary::new(name, grouping, case),
            codes: Vec::new(),
        }
    }

    /// Adds the cell of the next object.
    ///
    /// # Errors
    ///
    /// [`Error::Column`] for text, if the grouping asks for intervals.
    #[inline]
    pub fn add(&mut self, cell: &impl Cell) -> Result<()> {
        let code = self.dictionary.add(cell, self.codes.len() as u64)?;
        self.codes.push(code);
        Ok(())
    }

    /// The column. For words in an order, finish it as nominal and [rank](Column::with_ranks) it.
    ///
    /// # Errors
    ///
    /// [`Error::Column`] if it holds names, amounts, measurements with a stray word, codes that
    /// differ only in letter case, or words where the scaling needs an order.
    pub fn finish(self, scaling: Scaling) -> Result<Column> {
        let (column, refusal, values) = self.group();
        let needs_numbers = scaling != Scaling::Nominal && column.cuts.is_none();
        let is_word = |level: usize| values[level].text().is_some();
        match refusal.or_else(|| needs_numbers.then(|| column.unranked(is_word))?) {
            Some(refusal) => Err(refusal.into()),
            None => Ok(column.scaling(scaling)),
        }
    }

    fn group(mut self) -> (Column, Option<Refusal>, Vec<Value>) {
        let levels = self.dictionary.levels();
        for code in &mut self.codes {
            *code = levels.of_code[*code as usize];
        }
        let known = levels
            .values
            .iter()
            .filter(|value| **value != Value::Missing);
        let column = Column {
            name: self.dictionary.name().to_owned(),
            labels: known.map(Value::to_string).collect(),
            cuts: levels.grouping.cuts().cloned(),
            codes: self.codes,
            scaling: Scaling::Nominal,
            merged: levels.merged,
        };
        (column, levels.refusal, levels.values)
    }

    fn of_words(name: &str, cells: impl IntoIterator<Item = Option<impl AsRef<str>>>) -> Self {
        let mut builder = Self::new(name, Grouping::Categories, Case::Match);
        for cell in cells {
            let word = cell.as_ref().map(|text| Word(text.as_ref()));
            builder.add(&word).expect("categories take any cell");
        }
        builder
    }

    fn of_numbers(
        name: &str,
        grouping: Grouping,
        cells: impl IntoIterator<Item = Option<f64>>,
    ) -> Result<Column> {
        let mut builder = Self::new(name, grouping, Case::Match);
        for (index, cell) in cells.into_iter().enumerate() {
            if let Some(value) = cell.filter(|value| !value.is_finite()) {
                let cause = Box::new(fuzzy_core::Error::OutOfRange {
                    name: "value",
                    value,
                    expected: "finite",
                });
                return Err(Error::Value(fuzzy_core::Error::Element { index, cause }));
            }
            builder.add(&cell)?;
        }
        builder.finish(Scaling::Nominal)
    }
}

/// A text that is a category, whatever it says.
struct Word<'a>(&'a str);

impl Cell for Word<'_> {
    fn value(&self) -> Value {
        Value::Text(self.0.to_owned())
    }

    #[inline]
    fn spelling(&self) -> Option<&str> {
        Some(self.0)
    }
}
