//! The columns of a table, before any row is read.

use fuzzy_core::column::{Case, Dictionary, Grouping};

use crate::error::{check_length, check_once};
use crate::{Error, Result};

/// The names and groupings of a table's columns: the attributes first, and the decision last.
/// Rows give their cells in that order.
///
/// ```
/// use roughdec::{Grouping, Schema};
///
/// let schema = Schema::new(["age", "postcode", "income"], "repaid")?
///     .grouping("age", Grouping::Cuts("25,40,65".parse()?))?
///     .grouping("postcode", Grouping::Codes)?;
/// assert_eq!(schema.names(), ["age", "postcode", "income", "repaid"]);
/// # Ok::<(), roughdec::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Schema {
    pub(super) names: Vec<String>,
    pub(super) groupings: Vec<Grouping>,
    pub(super) case: Case,
}

impl Schema {
    /// Attributes with [`Grouping::Automatic`], and a decision whose values are all categories.
    /// Texts that differ in [letter case](Self::case) are two.
    ///
    /// # Errors
    ///
    /// If a name occurs twice.
    pub fn new(
        attributes: impl IntoIterator<Item = impl AsRef<str>>,
        decision: &str,
    ) -> Result<Self> {
        let attributes = attributes.into_iter().map(|name| name.as_ref().to_owned());
        let names: Vec<String> = attributes.chain([decision.to_owned()]).collect();
        let mut groupings = vec![Grouping::Automatic; names.len() - 1];
        groupings.push(Grouping::Categories);
        Self::from_columns(names.into_iter().zip(groupings), Case::Match)
    }

    /// Sets how one column is grouped. It may be the decision.
    ///
    /// # Errors
    ///
    /// If no column has this name.
    pub fn grouping(mut self, name: &str, grouping: Grouping) -> Result<Self> {
        self.groupings[position("columns", &self.names, name)?] = grouping;
        Ok(self)
    }

    /// Sets whether letter case tells categories apart. For cells that people typed, give
    /// [`Case::Automatic`].
    pub fn case(mut self, case: Case) -> Self {
        self.case = case;
        self
    }

    /// The names of the attributes, and then that of the decision.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The grouping of each column.
    pub fn groupings(&self) -> &[Grouping] {
        &self.groupings
    }

    /// The schema of columns whose names are known to differ.
    pub(crate) fn of<'a>(columns: impl Iterator<Item = (&'a str, Grouping)>) -> Self {
        let (names, groupings) = columns
            .map(|(name, grouping)| (name.to_owned(), grouping))
            .unzip();
        let case = Case::Match;
        Self {
            names,
            groupings,
            case,
        }
    }

    /// An empty dictionary for each column.
    pub(super) fn dictionaries(&self) -> impl Iterator<Item = Dictionary> {
        let headings = self.names.iter().zip(&self.groupings);
        headings.map(|(name, grouping)| Dictionary::new(name, grouping.clone(), self.case))
    }

    pub(super) fn from_columns(
        columns: impl Iterator<Item = (String, Grouping)>,
        case: Case,
    ) -> Result<Self> {
        let (names, groupings): (Vec<_>, _) = columns.unzip();
        check_distinct(&names)?;
        if names.is_empty() {
            return Err(Error::Empty {
                whole: "a table",
                part: "column",
            });
        }
        Ok(Self {
            names,
            groupings,
            case,
        })
    }

    pub(super) fn check_same(&self, other: &Self) -> Result<()> {
        check_length("columns", self.names.len(), other.names.len())?;
        let differs = |&column: &usize| {
            self.names[column] != other.names[column]
                || self.groupings[column] != other.groupings[column]
                || self.case != other.case
        };
        match (0..self.names.len()).find(differs) {
            Some(column) => Err(Error::SchemaMismatch {
                column,
                name: self.names[column].clone(),
            }),
            None => Ok(()),
        }
    }
}

pub(crate) fn position(kind: &'static str, names: &[impl AsRef<str>], name: &str) -> Result<usize> {
    let names = || names.iter().map(AsRef::as_ref);
    let found = names().position(|known| known == name);
    found.ok_or_else(|| Error::unknown(kind, name, names()))
}

pub(crate) fn check_distinct(names: &[impl AsRef<str>]) -> Result<()> {
    check_once::<str>("columns", names.iter().map(AsRef::as_ref))
}
