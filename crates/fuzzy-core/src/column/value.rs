//! What a cell of a table holds.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::case::folded;

/// The content of a cell. Values sort as numbers, then texts, then the missing value.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(untagged)
)]
pub enum Value {
    /// A number. `1`, `1.0` and `1e0` are one value.
    Number(f64),
    /// Any other text, in its own letter case.
    Text(String),
    /// No value, shown as `?`. It is a category like any other, so its row is kept.
    Missing,
}

impl Value {
    /// The value of a cell written `text`, which reads as `number`. An integer too long for a
    /// float stays text, so that two long codes never become one.
    pub fn of_numeral(text: &str, number: f64) -> Self {
        const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
        let is_digit = |byte: u8| byte.is_ascii_digit() || byte == b'-';
        let is_long_code = number.abs() >= EXACT && text.bytes().all(is_digit);
        if number.is_finite() && !is_long_code {
            Self::Number(number)
        } else {
            Self::Text(text.to_owned())
        }
    }

    /// The value of a cell, with only finite numbers and only one zero.
    #[inline]
    pub fn of(cell: &impl Cell) -> Self {
        match cell.value() {
            Self::Number(number) if number.is_finite() => Self::Number(number + 0.0),
            Self::Number(number) if number.is_nan() => Self::Missing,
            Self::Number(infinity) => Self::Text(infinity.to_string()),
            value => value,
        }
    }

    /// The value of a cell that may be a code. It is a number only if it is written just as that
    /// number prints, so `7` is one, while `007` and `1.10` are texts.
    pub fn as_written(cell: &impl Cell) -> Self {
        match cell.spelling().map(str::trim) {
            None => Self::of(cell),
            Some(_) if cell.is_missing() => Self::Missing,
            Some(text) => match text.parse().map(|number: f64| Self::of(&number)) {
                Ok(number @ Self::Number(_)) if number.to_string() == text => number,
                _ => Self::Text(text.to_owned()),
            },
        }
    }

    /// The number, if the value is one.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The text, if the value is one.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Equality that overlooks letter case, and how accents are stored.
    pub fn resembles(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => folded(a).eq(folded(b)),
            _ => self == other,
        }
    }

    /// The index of this value among `values`, or else of the only one that resembles it.
    pub fn find_among(&self, values: &[Self]) -> Option<usize> {
        values.iter().position(|value| value == self).or_else(|| {
            let mut alike = (0..values.len()).filter(|&index| values[index].resembles(self));
            alike.next().filter(|_| alike.next().is_none())
        })
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.total_cmp(b),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::Missing, Self::Missing) => Ordering::Equal,
            (Self::Number(_), _) | (_, Self::Missing) => Ordering::Less,
            _ => Ordering::Greater,
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Number(number) => number.to_bits().hash(state),
            Self::Text(text) => text.hash(state),
            Self::Missing => {}
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => f.pad(text),
            Self::Missing => f.pad("?"),
        }
    }
}

/// Anything that a row can be made of: text, numbers, booleans, [`Value`]s, and options of these.
///
/// Text is trimmed. It is missing if empty or `?`, and a number if it reads as one. NaN and `None`
/// are missing too. Implement the trait to read other conventions, such as decimal commas.
pub trait Cell {
    /// What the cell holds.
    fn value(&self) -> Value;

    /// The cell as it is written, if it is. A column reads each spelling once, and remembers it.
    fn spelling(&self) -> Option<&str> {
        None
    }

    /// Whether the cell holds no value. A column of codes asks only this and the spelling.
    fn is_missing(&self) -> bool {
        Value::of(&self.value()) == Value::Missing
    }
}

impl Cell for str {
    fn value(&self) -> Value {
        match self.trim() {
            "" | "?" => Value::Missing,
            text => Value::of_numeral(text, text.parse().unwrap_or(f64::NAN)),
        }
    }

    #[inline]
    fn spelling(&self) -> Option<&str> {
        Some(self)
    }
}

impl Cell for String {
    fn value(&self) -> Value {
        self.as_str().value()
    }

    #[inline]
    fn spelling(&self) -> Option<&str> {
        Some(self)
    }
}

impl Cell for Value {
    fn value(&self) -> Value {
        self.clone()
    }
}

macro_rules! numbers_are_cells {
    ($($number:ty),*) => {$(
        impl Cell for $number {
            #[inline]
            fn value(&self) -> Value {
                Value::Number(f64::from(*self))
            }
        }
    )*};
}

numbers_are_cells!(f64, f32, u8, u16, u32, i8, i16, i32);

macro_rules! long_integers_are_cells {
    ($($integer:ty),*) => {$(
        impl Cell for $integer {
            #[inline]
            fn value(&self) -> Value {
                match i32::try_from(*self) {
                    Ok(short) => short.value(),
                    Err(_) => Value::of_numeral(&self.to_string(), *self as f64),
                }
            }
        }
    )*};
}

long_integers_are_cells!(u64, i64, usize, isize);

/// The text `true` or `false`.
impl Cell for bool {
    fn value(&self) -> Value {
        Value::Text(self.to_string())
    }

    #[inline]
    fn spelling(&self) -> Option<&str> {
        Some(if *self { "true" } else { "false" })
    }
}

impl<C: Cell> Cell for Option<C> {
    fn value(&self) -> Value {
        self.as_ref().map_or(Value::Missing, Cell::value)
    }

    #[inline]
    fn spelling(&self) -> Option<&str> {
        self.as_ref()?.spelling()
    }

    fn is_missing(&self) -> bool {
        self.as_ref().is_none_or(Cell::is_missing)
    }
}

impl<C: Cell + ?Sized> Cell for &C {
    #[inline]
    fn value(&self) -> Value {
        (**self).value()
    }

    #[inline]
    fn spelling(&self) -> Option<&str> {
        (**self).spelling()
    }

    fn is_missing(&self) -> bool {
        (**self).is_missing()
    }
}
