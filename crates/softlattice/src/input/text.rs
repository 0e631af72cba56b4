//! What the text of a field stands for.

use std::borrow::Cow;

/// The values that stand for a missing one: those of `--missing`, or else the usual ones.
pub(super) struct Missing {
    given: Option<Vec<String>>,
    /// The given values that are numbers, so that `-999` also stands for `-999.0`.
    numbers: Vec<f64>,
}

impl Missing {
    pub(super) fn new(given: Option<&[String]>) -> Self {
        let given = given.map(|given| {
            given
                .iter()
                .map(|text| text.trim().to_owned())
                .collect::<Vec<_>>()
        });
        let numbers = given
            .iter()
            .flatten()
            .filter_map(|text| text.parse().ok())
            .collect();
        Self { given, numbers }
    }

    #[inline]
    pub(super) fn contains(&self, text: &str) -> bool {
        match &self.given {
            None => is_missing(text),
            Some(given) => {
                let is_number = |number| self.numbers.contains(&number);
                text.is_empty()
                    || given.iter().any(|missing| missing == text)
                    || !self.numbers.is_empty()
                        && text.replace(',', ".").parse().is_ok_and(is_number)
            }
        }
    }
}

/// Whether `text` is one of the usual ways to write a missing value.
#[inline]
pub(crate) fn is_missing(text: &str) -> bool {
    matches!(
        text,
        "" | "?" | "NA" | "na" | "N/A" | "n/a" | "#N/A" | "NaN" | "nan" | "NULL"
    )
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula. The reader undoes it.
#[inline]
pub(crate) fn escape_formula(text: &str) -> Cow<'_, str> {
    match is_formula(text) && !text.parse().is_ok_and(f64::is_finite) {
        true => format!("'{text}").into(),
        false => text.into(),
    }
}

#[inline]
fn is_formula(text: &str) -> bool {
    text.trim_start_matches('\'')
        .trim_start()
        .starts_with(['=', '+', '-', '@'])
}

/// A field without its padding, and without the escape of [`escape_formula`].
#[inline]
pub(super) fn clean(field: &str) -> &str {
    let text = field.trim();
    text.strip_prefix('\'')
        .filter(|rest| is_formula(rest))
        .unwrap_or(text)
}
