//! The column and the values behind a scaled attribute, and how its name spells them.

use std::fmt;

use crate::{Cuts, Result};

/// What an attribute says about one column of a many-valued table. It prints as the attribute's
/// name.
///
/// ```
/// use fca::{Origin, Values};
///
/// let origin = Origin::new("income", Values::Above(30.0));
/// assert_eq!(origin.to_string(), "income>30");
/// assert_eq!(Origin::from_name("income>30"), Some(origin));
/// assert_eq!(Origin::from_name("swims"), None);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Origin {
    /// The column's name.
    pub column: String,
    /// The values of the column that the attribute is about.
    pub values: Values,
    /// Whether the attribute marks the objects that have none of these values, as in a complement.
    pub negated: bool,
}

/// Some of the values of a column.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Values {
    /// One category, rank or uncut number: `size=medium`.
    One(String),
    /// A rank or an uncut number, and the higher ones: `size>=medium`.
    AtLeast(String),
    /// A rank or an uncut number, and the lower ones: `size<=medium`.
    AtMost(String),
    /// The numbers between two neighbouring cut points: `age=over 20 to 40`.
    Between {
        /// The point below them, which the first interval lacks.
        above: Option<f64>,
        /// The greatest of them, which the last interval lacks.
        up_to: Option<f64>,
    },
    /// The numbers above a cut point: `age>20`.
    Above(f64),
    /// The numbers up to a cut point, itself included: `age<=20`.
    UpTo(f64),
    /// No value at all: `age=?`.
    Missing,
}

impl Origin {
    /// The origin of the attribute that marks these values of a column.
    pub fn new(column: impl Into<String>, values: Values) -> Self {
        Self {
            column: column.into(),
            values,
            negated: false,
        }
    }

    /// The origin that a name spells, if it spells one. A `.cxt` or CSV file keeps only the names.
    pub fn from_name(name: &str) -> Option<Self> {
        let plain = name.strip_prefix("not ").unwrap_or(name);
        let (column, values) = match plain.split_once('=') {
            None => {
                let (column, point) = plain.rsplit_once('>')?;
                (column, Values::Above(number(point)?))
            }
            Some((left, value)) => match (left.strip_suffix('>'), left.strip_suffix('<')) {
                (Some(column), _) => (column, Values::AtLeast(value.to_owned())),
                (_, Some(column)) => (column, Values::AtMost(value.to_owned())),
                _ if value == "?" => (left, Values::Missing),
                _ => (
                    left,
                    Values::of_interval_label(value)
                        .unwrap_or_else(|| Values::One(value.to_owned())),
                ),
            },
        };
        Some(Self {
            negated: plain.len() < name.len(),
            ..Self::new(column, values)
        })
    }

    /// Whether the attribute only says that the column has no value, or only that it has one.
    pub fn is_missing(&self) -> bool {
        self.values == Values::Missing
    }

    /// The origin of the attribute's absence.
    pub(crate) fn opposite(&self) -> Self {
        Self {
            negated: !self.negated,
            ..self.clone()
        }
    }
}

impl Values {
    /// The interval of `cuts` that has this index.
    pub fn between(cuts: &Cuts, interval: usize) -> Self {
        let point = |at: usize| cuts.points().get(at).copied();
        Self::Between {
            above: interval.checked_sub(1).and_then(point),
            up_to: point(interval),
        }
    }

    /// Whether a number is among these values, if they are a range of numbers.
    pub(super) fn include(&self, value: f64) -> Option<bool> {
        Some(match self {
            Self::AtLeast(least) => value >= number(least)?,
            Self::AtMost(most) => value <= number(most)?,
            Self::Between { above, up_to } => {
                above.is_none_or(|point| value > point) && up_to.is_none_or(|point| value <= point)
            }
            Self::Above(point) => value > *point,
            Self::UpTo(point) => value <= *point,
            Self::One(_) | Self::Missing => return None,
        })
    }

    /// The cut points among these values, which must be finite and rise.
    pub(super) fn cuts(&self) -> Result<Cuts> {
        let points = match *self {
            Self::Between { above, up_to } => [above, up_to],
            Self::Above(point) | Self::UpTo(point) => [Some(point), None],
            _ => [None; 2],
        };
        Ok(Cuts::new(points.into_iter().flatten())?)
    }

    /// Reads one of [`Cuts::labels`].
    fn of_interval_label(label: &str) -> Option<Self> {
        let cuts = Cuts::new(label.split(' ').filter_map(number)).ok()?;
        let interval = cuts.labels().iter().position(|known| known == label)?;
        Some(Self::between(&cuts, interval))
    }
}

pub(super) fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|x: &f64| x.is_finite())
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let not = if self.negated { "not " } else { "" };
        write!(f, "{not}{}", self.column)?;
        match &self.values {
            Values::One(value) => write!(f, "={value}"),
            Values::AtLeast(value) => write!(f, ">={value}"),
            Values::AtMost(value) => write!(f, "<={value}"),
            Values::Between { above, .. } => match self.values.cuts() {
                Ok(cuts) => write!(f, "={}", cuts.labels()[usize::from(above.is_some())]),
                Err(_) => write!(f, "=no number"),
            },
            Values::Above(point) => write!(f, ">{point}"),
            Values::UpTo(point) => write!(f, "<={point}"),
            Values::Missing => write!(f, "=?"),
        }
    }
}
