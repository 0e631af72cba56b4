use std::fmt;
use std::str::FromStr;

use crate::{Degree, Error, Logic, Result, syntax};

/// A fuzzy subset of the finite universe `0..len`, written `{0.5, 0.7, 0.8}`.
///
/// ```
/// use fuzzy_core::{Degree, FuzzySet};
///
/// let smart = FuzzySet::new([0.5, 1.0, 0.0, 0.75])?;
/// assert_eq!(smart.cut(Degree::new(0.75)?), [1, 3]);
/// assert_eq!(smart.cardinality(), 2.25);
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(transparent)
)]
pub struct FuzzySet(Vec<Degree>);

impl FuzzySet {
    /// Checks the membership of each element.
    ///
    /// # Errors
    /// [`Error::Element`] at the first membership that is not in [0, 1].
    pub fn new(memberships: impl IntoIterator<Item = f64>) -> Result<Self> {
        let check = |(index, value)| Degree::new(value).map_err(|error| error.at(index));
        memberships.into_iter().enumerate().map(check).collect()
    }

    /// The membership of each element of the universe.
    pub fn degrees(&self) -> &[Degree] {
        &self.0
    }

    /// The size of the universe.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the universe has no elements.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The α-cut: the elements whose membership is at least `alpha`.
    pub fn cut(&self, alpha: Degree) -> Vec<usize> {
        (0..self.len())
            .filter(|&element| self.0[element] >= alpha)
            .collect()
    }

    /// The strong α-cut: the elements whose membership is above `alpha`.
    pub fn strong_cut(&self, alpha: Degree) -> Vec<usize> {
        (0..self.len())
            .filter(|&element| self.0[element] > alpha)
            .collect()
    }

    /// The elements that belong at all.
    pub fn support(&self) -> Vec<usize> {
        self.strong_cut(Degree::ZERO)
    }

    /// The elements that belong wholly.
    pub fn core(&self) -> Vec<usize> {
        self.cut(Degree::ONE)
    }

    /// The memberships that occur, in rising order.
    pub fn levels(&self) -> Vec<Degree> {
        let mut levels = self.0.clone();
        levels.sort_unstable();
        levels.dedup();
        levels
    }

    /// The largest membership. A set of height 1 is *normal*.
    pub fn height(&self) -> Degree {
        self.0.iter().copied().max().unwrap_or_default()
    }

    /// The sum of the memberships.
    pub fn cardinality(&self) -> f64 {
        self.0.iter().fold(0.0, |sum, degree| sum + degree.get())
    }

    /// The mean membership, and 0 in an empty universe.
    pub fn relative_cardinality(&self) -> Degree {
        Degree::saturating(self.cardinality() / self.len().max(1) as f64)
    }

    /// One minus each membership.
    pub fn complement(&self) -> Self {
        self.0.iter().map(|degree| degree.complement()).collect()
    }

    /// The t-norm of the two memberships of each element.
    ///
    /// # Errors
    /// [`Error::Length`] if the universes differ in size.
    pub fn intersection(&self, other: &Self, logic: Logic) -> Result<Self> {
        Ok(self.pairs(other)?.map(|(a, b)| logic.and(a, b)).collect())
    }

    /// The t-conorm of the two memberships of each element.
    ///
    /// # Errors
    /// [`Error::Length`] if the universes differ in size.
    pub fn union(&self, other: &Self, logic: Logic) -> Result<Self> {
        Ok(self.pairs(other)?.map(|(a, b)| logic.or(a, b)).collect())
    }

    /// How true it is that every element of this set is in `other`.
    ///
    /// # Errors
    /// [`Error::Length`] if the universes differ in size.
    pub fn subsethood(&self, other: &Self, logic: Logic) -> Result<Degree> {
        let implications = self.pairs(other)?.map(|(a, b)| logic.implies(a, b));
        Ok(implications.min().unwrap_or(Degree::ONE))
    }

    /// Whether the universes agree, and no membership is larger than in `other`.
    pub fn is_subset(&self, other: &Self) -> bool {
        self.subsethood(other, Logic::Godel) == Ok(Degree::ONE)
    }

    fn pairs<'a>(&'a self, other: &'a Self) -> Result<impl Iterator<Item = (Degree, Degree)> + 'a> {
        Error::check_length("elements", self.len(), other.len())?;
        Ok(self.0.iter().copied().zip(other.0.iter().copied()))
    }
}

impl FromIterator<Degree> for FuzzySet {
    fn from_iter<I: IntoIterator<Item = Degree>>(degrees: I) -> Self {
        Self(degrees.into_iter().collect())
    }
}

impl FromStr for FuzzySet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let read = |(index, field)| Degree::from_str(field).map_err(|error| error.at(index));
        syntax::fields(text, usize::MAX)
            .into_iter()
            .enumerate()
            .map(read)
            .collect()
    }
}

impl fmt::Display for FuzzySet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        syntax::write_list(f, ["{", "}"], &self.0)
    }
}
