use std::fmt;
use std::str::FromStr;

use crate::{Degree, Error, FuzzySet, Result, Trapezoid, syntax};

/// One named class of a [`Partition`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BasicFunction {
    /// What the class is called.
    pub name: String,
    /// Where the class holds.
    pub trapezoid: Trapezoid,
}

/// Named basic functions on a line or a circle. They need not sum to 1.
///
/// It is written `day: (4, 8, 16, 20); night: (16, 20, 28, 32); period 24`.
///
/// ```
/// use fuzzy_core::Partition;
///
/// let day: Partition = "day: (4, 8, 16, 20); night: (16, 20, 28, 32); period 24".parse()?;
/// assert_eq!(day.memberships(5.0)?.to_string(), "{0.25, 0.75}");
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Stored")
)]
pub struct Partition {
    functions: Vec<BasicFunction>,
    period: Option<f64>,
}

impl Partition {
    /// A partition of the line. It needs a class, and the names must differ.
    pub fn new<N: Into<String>>(classes: impl IntoIterator<Item = (N, Trapezoid)>) -> Result<Self> {
        let function = |(name, trapezoid): (N, _)| BasicFunction {
            name: name.into(),
            trapezoid,
        };
        Self::checked(classes.into_iter().map(function).collect(), None)
    }

    /// The same classes on a domain that repeats. A class may run past the end of the period, but
    /// may not be wider than it.
    pub fn periodic(self, period: f64) -> Result<Self> {
        Self::checked(self.functions, Some(period))
    }

    fn checked(functions: Vec<BasicFunction>, period: Option<f64>) -> Result<Self> {
        if functions.is_empty() {
            return Err(Error::TooFew {
                whole: "a partition",
                least: "one class",
            });
        }
        syntax::check_names(functions.iter().map(|function| function.name.as_str()))?;
        if let Some(period) = period {
            if !(period.is_finite() && period > 0.0) {
                return Err(Error::OutOfRange {
                    name: "period",
                    value: period,
                    expected: "above 0 and finite",
                });
            }
            for BasicFunction { name, trapezoid } in &functions {
                let [a, _, _, d] = trapezoid.corners();
                if d - a > period {
                    return Err(Error::WiderThanPeriod {
                        name: name.clone(),
                        width: d - a,
                        period,
                    });
                }
            }
        }
        Ok(Self { functions, period })
    }

    /// The basic functions, in the order given.
    pub fn functions(&self) -> &[BasicFunction] {
        &self.functions
    }

    /// The period, if the domain repeats.
    pub fn period(&self) -> Option<f64> {
        self.period
    }

    /// The degree to which the finite point `x` belongs to each class.
    pub fn memberships(&self, x: f64) -> Result<FuzzySet> {
        if !x.is_finite() {
            return Err(Error::OutOfRange {
                name: "point",
                value: x,
                expected: "finite",
            });
        }
        self.functions
            .iter()
            .map(|function| self.membership(function.trapezoid, x))
            .collect()
    }

    fn membership(&self, trapezoid: Trapezoid, x: f64) -> Result<Degree> {
        let Some(period) = self.period else {
            return trapezoid.membership(x);
        };
        let [start, ..] = trapezoid.corners();
        let unwrapped = x - period * ((x - start) / period).floor();
        // A class as wide as the period has both its ends at the same point.
        Ok(trapezoid
            .membership(unwrapped)?
            .max(trapezoid.membership(unwrapped + period)?))
    }
}

impl FromStr for Partition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (mut functions, mut period) = (Vec::new(), None);
        for item in syntax::split_escaped(text, ';') {
            match (
                &syntax::split_escaped(item, ':')[..],
                item.trim().strip_prefix("period"),
            ) {
                ([name, corners], _) => {
                    functions.push(BasicFunction {
                        name: syntax::unescape(name),
                        trapezoid: corners.parse()?,
                    });
                }
                (_, Some(length)) if period.is_none() => period = Some(syntax::number(length)?),
                _ => {
                    return Err(Error::syntax(
                        item,
                        "a class such as morning: (5, 7, 11, 13)",
                    ));
                }
            }
        }
        Self::checked(functions, period)
    }
}

impl fmt::Display for Partition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let class = |BasicFunction { name, trapezoid }: &_| {
            format!("{}: {trapezoid}", syntax::escape(name))
        };
        let period = self.period.map(|period| format!("period {period}"));
        let items: Vec<String> = self.functions.iter().map(class).chain(period).collect();
        f.write_str(&items.join("; "))
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Stored {
    functions: Vec<BasicFunction>,
    period: Option<f64>,
}

#[cfg(feature = "serde")]
impl TryFrom<Stored> for Partition {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self> {
        Self::checked(stored.functions, stored.period)
    }
}
