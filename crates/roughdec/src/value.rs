//! What a cell of a table holds.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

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
        let is_long_code = number >= EXACT && text.bytes().all(|byte| byte.is_ascii_digit());
        if number.is_finite() && !is_long_code {
            Self::Number(number)
        } else {
            Self::Text(text.to_owned())
        }
    }

    /// The value of a cell, with only finite numbers and only one zero.
    #[inline]
    pub(crate) fn of(cell: &impl Cell) -> Self {
        match cell.value() {
            Self::Number(number) if number.is_finite() => Self::Number(number + 0.0),
            Self::Number(number) if number.is_nan() => Self::Missing,
            Self::Number(infinity) => Self::Text(infinity.to_string()),
            value => value,
        }
    }

    /// Equality that overlooks letter case.
    pub(crate) fn resembles(&self, other: &Self) -> bool {
        fn lower(text: &str) -> impl Iterator<Item = char> {
            text.chars().flat_map(char::to_lowercase)
        }
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => lower(a).eq(lower(b)),
            _ => self == other,
        }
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

/// Anything that a row can be made of: text, numbers, [`Value`]s, and options of these.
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

numbers_are_cells!(f64, f32, u8, u16, u32, i32);

impl<C: Cell> Cell for Option<C> {
    fn value(&self) -> Value {
        self.as_ref().map_or(Value::Missing, Cell::value)
    }

    #[inline]
    fn spelling(&self) -> Option<&str> {
        self.as_ref()?.spelling()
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
}
