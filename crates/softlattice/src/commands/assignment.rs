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
