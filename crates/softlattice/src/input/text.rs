//! What the text of a field stands for.

use std::borrow::Cow;

/// Whether `text` is one of the ways to write a missing value.
#[inline]
pub(crate) fn is_missing(text: &str) -> bool {
    matches!(text, "" | "?" | "NA" | "na" | "N/A" | "n/a" | "#N/A")
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula. The reader undoes it.
pub(crate) fn escape_formula(text: &str) -> Cow<'_, str> {
    match is_formula(text) && !text.parse().is_ok_and(f64::is_finite) {
        true => format!("'{text}").into(),
        false => text.into(),
    }
}

fn is_formula(text: &str) -> bool {
    text.trim_start_matches('\'')
        .trim_start()
        .starts_with(['=', '+', '-', '@'])
}

/// A field without its padding, and without the escape of [`escape_formula`].
#[inline]
pub(super) fn clean(field: &str) -> &str {
    let is_plain = |byte: Option<&u8>| matches!(byte, Some(b'('..=b'~'));
    match is_plain(field.as_bytes().first()) && is_plain(field.as_bytes().last()) {
        true => field,
        false => clean_padded(field),
    }
}

fn clean_padded(field: &str) -> &str {
    let mut text = field.trim();
    // The parser does not take a quote as one when a space stands before it.
    if field.starts_with(' ') {
        text = text
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
            .map_or(text, str::trim);
    }
    text.strip_prefix('\'')
        .filter(|rest| is_formula(rest))
        .unwrap_or(text)
}
