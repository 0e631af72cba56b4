use std::borrow::Cow;
use std::fmt::{self, Write};

use serde::{Serialize, Serializer};

/// A table shows this many items of a list.
const LIST_HEAD: usize = 20;

/// One cell or fact of a report.
#[derive(Clone, Debug)]
pub(crate) enum Value<'a> {
    /// `null` in JSON, and an empty cell elsewhere.
    Missing,
    Flag(bool),
    Count(u64),
    /// A table rounds it; CSV and JSON give every digit.
    Number(f64),
    Text(Cow<'a, str>),
    List(Vec<Value<'a>>),
    /// A list of texts, such as an extent. Those fill most of a large report, and this form is the fastest.
    Names(Vec<&'a str>),
    /// Named parts: an object in JSON, and `name: value` pairs elsewhere.
    Record(Vec<(Cow<'a, str>, Value<'a>)>),
}

impl<'a> Value<'a> {
    pub(crate) fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// The names at these indices.
    pub(crate) fn names(names: &'a [String], indices: impl IntoIterator<Item = usize>) -> Self {
        Self::Names(
            indices
                .into_iter()
                .map(|index| names[index].as_str())
                .collect(),
        )
    }

    pub(crate) fn record(
        parts: impl IntoIterator<Item = (impl Into<Cow<'a, str>>, impl Into<Self>)>,
    ) -> Self {
        Self::Record(
            parts
                .into_iter()
                .map(|(name, value)| (name.into(), value.into()))
                .collect(),
        )
    }

    pub(super) fn is_numeric(&self) -> bool {
        matches!(self, Self::Count(_) | Self::Number(_))
    }

    /// The short form that a table shows.
    pub(super) fn for_people(&self) -> String {
        let head = |mut items: Vec<String>, count: usize| {
            if count > LIST_HEAD {
                items.push(format!("… ({count} in all)"));
            }
            items.join(", ")
        };
        match self {
            Self::Number(number) => readable(*number),
            Self::Flag(flag) => if *flag { "yes" } else { "no" }.to_owned(),
            Self::List(items) => {
                let item = |item: &Self| match item {
                    Self::List(_) | Self::Names(_) | Self::Record(_) => {
                        format!("{{{}}}", item.for_people())
                    }
                    _ => item.for_people(),
                };
                head(
                    items.iter().take(LIST_HEAD).map(item).collect(),
                    items.len(),
                )
            }
            Self::Names(names) => {
                let shown = names.iter().take(LIST_HEAD).map(|&name| name.to_owned());
                head(shown.collect(), names.len())
            }
            Self::Record(parts) => {
                let part = |(name, value): &(Cow<'_, str>, Self)| {
                    format!("{name}: {}", value.for_people())
                };
                head(
                    parts.iter().take(LIST_HEAD).map(part).collect(),
                    parts.len(),
                )
            }
            Self::Missing => String::new(),
            Self::Count(count) => count.to_string(),
            Self::Text(text) => text.to_string(),
        }
    }

    /// Appends the full form that a CSV cell holds. Semicolons stand between the items of a list.
    pub(super) fn write_in_full(&self, cell: &mut String, in_list: bool) -> fmt::Result {
        match self {
            Self::List(items) => write_list(cell, in_list, items, |cell, item| {
                item.write_in_full(cell, true)
            }),
            Self::Names(names) => {
                write_list(cell, in_list, names, |cell, name| write_item(cell, name))
            }
            Self::Record(parts) => write_list(cell, in_list, parts, |cell, (name, value)| {
                write_item(cell, name)?;
                cell.push_str(": ");
                value.write_in_full(cell, true)
            }),
            Self::Missing => Ok(()),
            Self::Flag(flag) => write!(cell, "{flag}"),
            Self::Count(count) => write!(cell, "{count}"),
            Self::Number(number) if is_extreme(*number) => write!(cell, "{number:e}"),
            // These are the digits of `Display`, found faster.
            Self::Number(number) => {
                let mut buffer = zmij::Buffer::new();
                let digits = buffer.format(*number);
                cell.write_str(digits.strip_suffix(".0").unwrap_or(digits))
            }
            Self::Text(text) if in_list => write_item(cell, text),
            Self::Text(text) => cell.write_str(text),
        }
    }
}

/// A list inside another stands in braces.
fn write_list<T>(
    cell: &mut String,
    in_list: bool,
    items: &[T],
    write: impl Fn(&mut String, &T) -> fmt::Result,
) -> fmt::Result {
    cell.extend(in_list.then_some('{'));
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            cell.push_str("; ");
        }
        write(cell, item)?;
    }
    cell.extend(in_list.then_some('}'));
    Ok(())
}

#[inline]
fn write_item(cell: &mut String, text: &str) -> fmt::Result {
    match text.bytes().any(|byte| matches!(byte, b';' | b'\\')) {
        true => cell.write_str(&text.replace('\\', "\\\\").replace(';', "\\;")),
        false => cell.write_str(text),
    }
}

fn is_extreme(number: f64) -> bool {
    number.is_normal() && !(1e-5..1e15).contains(&number.abs()) || number.is_subnormal()
}

/// A number to six significant digits, and to at least two decimals, without trailing zeros.
pub(crate) fn readable(number: f64) -> String {
    if is_extreme(number) {
        return format!("{number:.5e}");
    }
    if !number.is_normal() {
        return (number + 0.0).to_string();
    }
    let decimals = (5 - number.abs().log10().floor() as i32).max(2) as usize;
    format!("{number:.decimals$}")
        .trim_end_matches('0')
        .trim_end_matches('.')
        .to_owned()
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Missing => serializer.serialize_none(),
            Self::Flag(flag) => flag.serialize(serializer),
            Self::Count(count) => count.serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Names(names) => names.serialize(serializer),
            Self::Record(parts) => {
                serializer.collect_map(parts.iter().map(|(name, value)| (name, value)))
            }
        }
    }
}

macro_rules! values_from {
    ($($source:ty => |$name:ident| $value:expr,)*) => {$(
        impl<'a> From<$source> for Value<'a> {
            fn from($name: $source) -> Self {
                $value
            }
        }
    )*};
}

values_from! {
    bool => |flag| Self::Flag(flag),
    u32 => |count| Self::Count(count.into()),
    u64 => |count| Self::Count(count),
    usize => |count| Self::Count(count as u64),
    f64 => |number| Self::Number(number),
    fuzzy_core::Degree => |degree| Self::Number(degree.get()),
    &'a str => |text| Self::Text(text.into()),
    &'a String => |text| Self::Text(text.into()),
    String => |text| Self::Text(text.into()),
}

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, Into::into)
    }
}

#[cfg(test)]
mod tests {
    use super::Value;

    #[test]
    fn a_number_in_full_has_its_plain_digits() {
        let ends = [
            0.0,
            -0.0,
            1e-5,
            999_999_999_999_999.9,
            f64::INFINITY,
            f64::NAN,
        ];
        let powers = (-4..14).map(|power| 10_f64.powi(power));
        let spread = powers.flat_map(|power| [1.0, -1.05, 1.0 / 3.0, 7.0].map(|part| part * power));
        for number in ends.into_iter().chain(spread) {
            let mut cell = String::new();
            Value::Number(number)
                .write_in_full(&mut cell, false)
                .unwrap();
            assert_eq!(cell, number.to_string());
        }
    }
}
