use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::{Degree, Error, Result, syntax};

/// The linguistic term s_λ, written `s2` or `s-0.5`. A [`Scale`] gives names to the terms with
/// whole indices; those between them are *virtual*, and arise from arithmetic.
///
/// ```
/// use fuzzy_core::Term;
///
/// let mean = Term::new(1.0)?.plus("s2".parse()?)?.times(0.5)?;
/// assert_eq!(mean.to_string(), "s1.5");
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "f64", into = "f64")
)]
pub struct Term(f64);

impl Term {
    /// The term with this finite index.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the index is infinite or NaN.
    pub fn new(index: f64) -> Result<Self> {
        if !index.is_finite() {
            return Err(Error::out_of_range("term index", index, "finite"));
        }
        // Adding 0 turns −0 into 0, so that equal terms compare as equal.
        Ok(Self(index + 0.0))
    }

    /// I(s_λ) = λ.
    pub const fn index(self) -> f64 {
        self.0
    }

    /// s_λ ⊕ s_μ = s_(λ+μ). The sum may lie beyond the ends of a scale.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the sum overflows.
    pub fn plus(self, other: Self) -> Result<Self> {
        Self::new(self.0 + other.0)
    }

    /// a · s_λ = s_(aλ).
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the product is not finite.
    pub fn times(self, factor: f64) -> Result<Self> {
        Self::new(factor * self.0)
    }
}

impl Eq for Term {}

impl Ord for Term {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Term {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<Term> for f64 {
    fn from(term: Term) -> Self {
        term.0
    }
}

impl TryFrom<f64> for Term {
    type Error = Error;

    fn try_from(index: f64) -> Result<Self> {
        Self::new(index)
    }
}

impl FromStr for Term {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let index = text
            .trim()
            .strip_prefix(['s', 'S'])
            .map(|rest| rest.trim_start_matches('_'));
        match index.map(syntax::number) {
            Some(Ok(index)) => Self::new(index),
            _ => Err(Error::syntax(text, "a term such as s2")),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("s")?;
        self.0.fmt(f)
    }
}

/// Words in rising order, which name the terms s₀ … s_r or, if symmetric, s₋ᵣ … s_r.
///
/// It is written `none, mild, severe` or `symmetric: bad, fair, good`. A backslash keeps a comma
/// or a colon inside a name.
///
/// ```
/// use fuzzy_core::Scale;
///
/// let scale: Scale = "none, mild, severe".parse()?;
/// let between = scale.term("Mild")?.plus(scale.term("severe")?)?.times(0.5)?;
/// assert_eq!(scale.degree(between)?.get(), 0.75);
/// assert_eq!(scale.name(between), None);
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Stored")
)]
pub struct Scale {
    names: Vec<String>,
    symmetric: bool,
}

impl Scale {
    /// The scale s₀ … s_r.
    ///
    /// # Errors
    /// [`Error::TooFew`] for fewer than two names, and [`Error::Name`] for one that is blank or,
    /// letter case aside, repeated.
    pub fn new(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        Self::checked(names, false)
    }

    /// The scale s₋ᵣ … s_r, whose middle name stands for s₀.
    ///
    /// # Errors
    /// [`Error::NoMiddleTerm`] for an even number of names, and the errors of [`new`](Self::new).
    pub fn symmetric(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        Self::checked(names, true)
    }

    fn checked(names: impl IntoIterator<Item = impl AsRef<str>>, symmetric: bool) -> Result<Self> {
        let names: Vec<String> = names
            .into_iter()
            .map(|name| name.as_ref().trim().into())
            .collect();
        if names.len() < 2 {
            return Err(Error::too_few("a scale", "two terms"));
        }
        if symmetric && names.len().is_multiple_of(2) {
            return Err(Error::NoMiddleTerm { terms: names.len() });
        }
        syntax::check_names(names.iter().map(String::as_str))?;
        Ok(Self { names, symmetric })
    }

    /// The names, from the lowest term to the highest.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The named terms, from the lowest to the highest.
    pub fn terms(&self) -> impl Iterator<Item = Term> + '_ {
        (0..self.names.len()).map(|position| self.term_at(position))
    }

    /// The lowest term.
    pub fn bottom(&self) -> Term {
        self.term_at(0)
    }

    /// The highest term, s_r.
    pub fn top(&self) -> Term {
        self.term_at(self.names.len() - 1)
    }

    /// The term with this name, in any letter case.
    ///
    /// # Errors
    /// [`Error::UnknownTerm`], which lists the names that the scale has.
    pub fn term(&self, name: &str) -> Result<Term> {
        // Tables of ratings ask once a cell, and an exact match needs no lower-case copies.
        let exact = self.names.iter().position(|known| known == name);
        exact
            .or_else(|| {
                self.names
                    .iter()
                    .position(|known| syntax::fold(known) == syntax::fold(name))
            })
            .map(|position| self.term_at(position))
            .ok_or_else(|| Error::UnknownTerm {
                name: name.to_owned(),
                known: self.names.clone(),
            })
    }

    /// The name of a term, unless it is virtual or off the scale.
    pub fn name(&self, term: Term) -> Option<&str> {
        self.terms()
            .position(|named| named == term)
            .map(|position| self.names[position].as_str())
    }

    /// The map v, which spreads the scale evenly over [0, 1].
    ///
    /// # Errors
    /// [`Error::OffScale`] if the term lies beyond an end of the scale.
    pub fn degree(&self, term: Term) -> Result<Degree> {
        let (index, bottom, top) = (term.0, self.bottom().0, self.top().0);
        Degree::new((index - bottom) / (top - bottom)).map_err(|_| Error::OffScale {
            index,
            bottom,
            top,
        })
    }

    /// The inverse of [`degree`](Self::degree). The term may be virtual.
    pub fn term_of(&self, degree: Degree) -> Term {
        let (bottom, top) = (self.bottom().0, self.top().0);
        Term(bottom + degree.get() * (top - bottom))
    }

    /// The term that lies as far from the top as `term` does from the bottom.
    pub fn negation(&self, term: Term) -> Term {
        Term(self.bottom().0 + self.top().0 - term.0)
    }

    fn term_at(&self, position: usize) -> Term {
        let zero = if self.symmetric {
            self.names.len() / 2
        } else {
            0
        };
        Term(position as f64 - zero as f64)
    }
}

const SYMMETRIC: &str = "symmetric:";

impl FromStr for Scale {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let symmetric = text.trim_start().strip_prefix(SYMMETRIC);
        let names = syntax::split_escaped(symmetric.unwrap_or(text), ',');
        Self::checked(names.into_iter().map(syntax::unescape), symmetric.is_some())
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.symmetric {
            write!(f, "{SYMMETRIC} ")?;
        }
        let names: Vec<String> = self.names.iter().map(|name| syntax::escape(name)).collect();
        f.write_str(&names.join(", "))
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Stored {
    names: Vec<String>,
    symmetric: bool,
}

#[cfg(feature = "serde")]
impl TryFrom<Stored> for Scale {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self> {
        Self::checked(stored.names, stored.symmetric)
    }
}
