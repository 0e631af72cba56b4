//! The pieces that the values' text forms share.

use std::collections::HashSet;
use std::fmt::{self, Display};

use crate::{Error, Result};

/// A number, with a decimal point or a decimal comma.
pub(crate) fn number(text: &str) -> Result<f64> {
    let text = text.trim();
    text.parse()
        .or_else(|_| {
            text.replace(',', ".")
                .replace('−', "-")
                .replace('∞', "inf")
                .parse()
        })
        .map_err(|_| Error::syntax(text, "a number"))
}

/// The fields of `(a, b, c)`, which has at most `most` of them. The brackets are optional.
///
/// Writers of decimal commas separate the fields by semicolons, or by a comma and a space.
pub(crate) fn fields(text: &str, most: usize) -> Vec<&str> {
    let text = text.trim();
    let inner = [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>'), ('⟨', '⟩')]
        .into_iter()
        .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close))
        .unwrap_or(text);
    let separator = if inner.contains(';') {
        ";"
    } else if inner.split(',').count() > most {
        ", "
    } else {
        ","
    };
    match inner.trim() {
        "" => Vec::new(),
        inner => inner.split(separator).map(str::trim).collect(),
    }
}

/// Exactly `N` fields, each read by `read`.
pub(crate) fn tuple<T, const N: usize>(
    text: &str,
    expected: &'static str,
    read: impl Fn(&str) -> Result<T>,
) -> Result<[T; N]> {
    let fields = fields(text, N);
    if fields.len() != N {
        return Err(Error::syntax(text, expected));
    }
    let values = fields.into_iter().map(read).collect::<Result<Vec<T>>>()?;
    values.try_into().map_err(|_| Error::syntax(text, expected))
}

/// Writes `items` with commas between them. Each gets the formatter's precision.
pub(crate) fn write_list<T: Display>(
    f: &mut fmt::Formatter<'_>,
    [open, close]: [&str; 2],
    items: impl IntoIterator<Item = T>,
) -> fmt::Result {
    f.write_str(open)?;
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            f.write_str(", ")?;
        }
        item.fmt(f)?;
    }
    f.write_str(close)
}

/// Puts a backslash before each character that would otherwise end the name.
pub(crate) fn escape(name: &str) -> String {
    let mut escaped = String::with_capacity(name.len());
    for character in name.chars() {
        if matches!(character, '\\' | ',' | ';' | ':') {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// Undoes [`escape`].
pub(crate) fn unescape(text: &str) -> String {
    let mut characters = text.trim().chars();
    std::iter::from_fn(|| match characters.next()? {
        '\\' => characters.next(),
        character => Some(character),
    })
    .collect()
}

/// Splits at each `separator` that [`escape`] has not marked.
pub(crate) fn split_escaped(text: &str, separator: char) -> Vec<&str> {
    let mut escaped = false;
    text.split(|character| {
        let splits = character == separator && !escaped;
        escaped = character == '\\' && !escaped;
        splits
    })
    .collect()
}

/// The form in which names are compared.
pub(crate) fn fold(name: &str) -> String {
    name.trim().to_lowercase()
}

/// Refuses a blank name, and two names that differ only in case or padding.
pub(crate) fn check_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<()> {
    let mut taken = HashSet::from([String::new()]);
    match names
        .into_iter()
        .enumerate()
        .find(|(_, name)| !taken.insert(fold(name)))
    {
        Some((index, name)) => Err(Error::Name {
            name: name.to_owned(),
            index,
        }),
        None => Ok(()),
    }
}
