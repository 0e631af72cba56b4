mod day;
mod nodes;
mod shape;

use std::fmt;
use std::str::FromStr;

use crate::{Degree, Error, FuzzySet, Result, Trapezoid, syntax};

pub use day::times_of_day;
pub use shape::Shape;

const RAISED_COSINE: &str = "raised cosine";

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
/// It is written `day: (4, 8, 16, 20); night: (16, 20, 28, 32); period 24`, followed by
/// `; raised cosine` if it has that [`Shape`].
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
    shape: Shape,
}

impl Partition {
    /// A partition of the line.
    ///
    /// # Errors
    /// [`Error::TooFew`] without a class, and [`Error::Name`] for a name that is blank or, letter
    /// case aside, repeated.
    pub fn new<N: Into<String>>(classes: impl IntoIterator<Item = (N, Trapezoid)>) -> Result<Self> {
        let function = |(name, trapezoid): (N, _)| BasicFunction {
            name: name.into(),
            trapezoid,
        };
        let functions = classes.into_iter().map(function).collect();
        Self::checked(functions, None, Shape::Linear)
    }

    /// The same classes on a domain that repeats. A class may run past the end of the period, but
    /// may not be wider than it.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless the period is finite and above 0, and
    /// [`Error::WiderThanPeriod`] for a class that would overlap itself.
    pub fn periodic(self, period: f64) -> Result<Self> {
        Self::checked(self.functions, Some(period), self.shape)
    }

    /// The same classes, with sides of this shape.
    pub fn shaped(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// The same classes under other names, one for each.
    ///
    /// # Errors
    /// [`Error::Length`] for too few or too many names, and [`Error::Name`] for one that is blank
    /// or repeated.
    pub fn renamed(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Result<Self> {
        let names: Vec<String> = names.into_iter().map(Into::into).collect();
        Error::check_length("names", self.functions.len(), names.len())?;
        for (function, name) in self.functions.iter_mut().zip(names) {
            function.name = name;
        }
        Self::checked(self.functions, self.period, self.shape)
    }

    fn checked(functions: Vec<BasicFunction>, period: Option<f64>, shape: Shape) -> Result<Self> {
        if functions.is_empty() {
            return Err(Error::too_few("a partition", "one class"));
        }
        syntax::check_names(functions.iter().map(|function| function.name.as_str()))?;
        if let Some(period) = period {
            check_period(period)?;
            for BasicFunction { name, trapezoid } in &functions {
                let [a, _, _, d] = trapezoid.corners();
                // From 0.1 to 0.4 is one period of 0.3, though the subtraction gives more.
                let rounding = 2.0 * f64::EPSILON * a.abs().max(d.abs());
                if !rounding.is_finite() || d - a > period + rounding {
                    return Err(Error::WiderThanPeriod {
                        name: name.clone(),
                        width: d - a,
                        period,
                    });
                }
            }
        }
        Ok(Self {
            functions,
            period,
            shape,
        })
    }

    /// The basic functions, in the order given.
    pub fn functions(&self) -> &[BasicFunction] {
        &self.functions
    }

    /// The period, if the domain repeats.
    pub fn period(&self) -> Option<f64> {
        self.period
    }

    /// The shape of the classes' sides.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The degree to which the finite point `x` belongs to each class.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if `x` is infinite or NaN.
    pub fn memberships(&self, x: f64) -> Result<FuzzySet> {
        if !x.is_finite() {
            return Err(Error::out_of_range("point", x, "finite"));
        }
        self.functions
            .iter()
            .map(|function| {
                Ok(self
                    .shape
                    .apply(self.linear_membership(function.trapezoid, x)?))
            })
            .collect()
    }

    fn linear_membership(&self, trapezoid: Trapezoid, x: f64) -> Result<Degree> {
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

fn check_period(period: f64) -> Result<()> {
    if !(period.is_finite() && period > 0.0) {
        return Err(Error::out_of_range("period", period, "above 0 and finite"));
    }
    Ok(())
}

impl FromStr for Partition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (mut functions, mut period, mut shape) = (Vec::new(), None, Shape::Linear);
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
                _ if item.trim() == RAISED_COSINE => shape = Shape::RaisedCosine,
                _ => {
                    return Err(Error::syntax(
                        item,
                        "a class such as morning: (5, 7, 11, 13)",
                    ));
                }
            }
        }
        Self::checked(functions, period, shape)
    }
}

impl fmt::Display for Partition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let class = |BasicFunction { name, trapezoid }: &_| {
            format!("{}: {trapezoid}", syntax::escape(name))
        };
        let period = self.period.map(|period| format!("period {period}"));
        let shape = (self.shape == Shape::RaisedCosine).then(|| RAISED_COSINE.to_owned());
        let classes = self.functions.iter().map(class);
        let items: Vec<String> = classes.chain(period).chain(shape).collect();
        f.write_str(&items.join("; "))
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Stored {
    functions: Vec<BasicFunction>,
    period: Option<f64>,
    #[serde(default)]
    shape: Shape,
}

#[cfg(feature = "serde")]
impl TryFrom<Stored> for Partition {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self> {
        Self::checked(stored.functions, stored.period, stored.shape)
    }
}
