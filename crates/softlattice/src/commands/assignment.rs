//! Options of the form `COLUMN=VALUE`.

use std::fmt::Display;
use std::str::FromStr;

pub(super) fn assignment<T: FromStr<Err: Display>>(text: &str) -> Result<(String, T), String> {
    let (column, value) = text
        .rsplit_once('=')
        .ok_or("expected a column, `=` and a value, as in price=2")?;
    let value = value
        .trim()
        .parse()
        .map_err(|error: T::Err| error.to_string())?;
    Ok((column.trim().to_owned(), value))
}

/// Several assignments with commas between them. A comma before the `=` is part of the name, as in
/// `mass, kg=2,price=1`.
#[derive(Clone)]
pub(super) struct Assignments<T>(Vec<(String, T)>);

impl<T> Assignments<T> {
    /// The assignments of each time that an option was given.
    pub(super) fn all(lists: &[Self]) -> impl Iterator<Item = &(String, T)> {
        lists.iter().flat_map(|list| &list.0)
    }
}

impl<T: FromStr<Err: Display>> FromStr for Assignments<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = Vec::from_iter(text.split(','));
        let items = parts.split_inclusive(|part| part.contains('='));
        let assignments = items.map(|item| assignment(&item.join(",")));
        assignments.collect::<Result<_, _>>().map(Self)
    }
}
