//! A criterion for each group of objects.

use std::fmt;
use std::str::FromStr;

use super::estimator::Criterion;
use crate::{Cell, Error, Result, Value};

/// A group of objects, known by one of their cells.
///
/// It is written as a label such as `staff`, which matches in any letter case, or as an inclusive
/// range of numbers: `41..60`, `..19` or `61..`.
#[derive(Clone, Debug, PartialEq)]
pub struct Group(Kind);

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Label(Value),
    Range(f64, f64),
}

impl Group {
    /// The objects with this value.
    pub fn label(value: impl Cell) -> Self {
        Self(Kind::Label(Value::of(&value)))
    }

    /// The objects with a number from `lowest` to `highest`. Either may be infinite.
    ///
    /// # Errors
    ///
    /// [`Error::Value`] if `highest` is below `lowest`, or either is NaN.
    pub fn range(lowest: f64, highest: f64) -> Result<Self> {
        if lowest <= highest {
            return Ok(Self(Kind::Range(lowest, highest)));
        }
        Err(Error::out_of_range(
            "end of the range",
            highest,
            "at or above its start",
        ))
    }

    fn contains(&self, value: &Value) -> bool {
        match (&self.0, value) {
            (Kind::Label(label), _) => label.resembles(value),
            (&Kind::Range(lowest, highest), Value::Number(number)) => {
                (lowest..=highest).contains(number)
            }
            (Kind::Range(..), _) => false,
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Kind::Label(label), _) => other.contains(label),
            (_, Kind::Label(label)) => self.contains(label),
            (Kind::Range(a, b), Kind::Range(c, d)) => a <= d && c <= b,
        }
    }
}

impl FromStr for Group {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let end = |text: &str, open: f64| match text.trim() {
            "" => Some(open),
            number => number.replace(',', ".").parse().ok(),
        };
        let ends = text.split_once("..").and_then(|(lowest, highest)| {
            end(lowest, f64::NEG_INFINITY).zip(end(highest, f64::INFINITY))
        });
        match ends {
            Some((lowest, highest)) => Self::range(lowest, highest),
            None => Ok(Self::label(text)),
        }
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = |end: f64, open: f64| {
            if end == open {
                String::new()
            } else {
                end.to_string()
            }
        };
        match self.0 {
            Kind::Label(ref label) => label.fmt(f),
            Kind::Range(lowest, highest) => {
                write!(
                    f,
                    "{}..{}",
                    end(lowest, f64::NEG_INFINITY),
                    end(highest, f64::INFINITY)
                )
            }
        }
    }
}

/// Groups that do not overlap, each with its own criterion. All use the same kind of estimator, so
/// that their scores mean the same.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Groups(Vec<(Group, Criterion)>);

impl Groups {
    /// These groups, in this order.
    ///
    /// # Errors
    ///
    /// Those of [`add`](Self::add).
    pub fn new(groups: impl IntoIterator<Item = (Group, Criterion)>) -> Result<Self> {
        let mut checked = Self::default();
        for (group, criterion) in groups {
            checked.add(group, criterion)?;
        }
        Ok(checked)
    }

    /// Adds a group.
    ///
    /// # Errors
    ///
    /// [`Error::Ambiguous`] if it overlaps another, and [`Error::EstimatorMismatch`] if the others
    /// have another kind of estimator.
    pub fn add(&mut self, group: Group, criterion: Criterion) -> Result<()> {
        if let Some((other, _)) = self.0.iter().find(|(other, _)| other.overlaps(&group)) {
            return Err(Error::Ambiguous {
                kind: "overlapping groups",
                first: other.to_string(),
                second: group.to_string(),
            });
        }
        let found = criterion.estimator.name();
        if let Some(expected) = self.estimator_name().filter(|&expected| expected != found) {
            let group = group.to_string();
            return Err(Error::EstimatorMismatch {
                group,
                expected,
                found,
            });
        }
        self.0.push((group, criterion));
        Ok(())
    }

    /// The groups with their criteria, as they were added.
    pub fn as_slice(&self) -> &[(Group, Criterion)] {
        &self.0
    }

    /// The name of the estimator that the groups use, if there are any.
    pub fn estimator_name(&self) -> Option<&'static str> {
        self.0
            .first()
            .map(|(_, criterion)| criterion.estimator.name())
    }

    pub(super) fn find(&self, value: &Value) -> Result<&(Group, Criterion)> {
        let found = self.0.iter().find(|(group, _)| group.contains(value));
        found.ok_or_else(|| Error::unknown("groups", value, self.0.iter().map(|(group, _)| group)))
    }
}
