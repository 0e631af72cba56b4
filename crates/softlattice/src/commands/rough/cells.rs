//! Handing a row to the library, and its errors at their place in a file.

use anyhow::Result;
use roughdec::{Error, Value, ValueError};

use crate::commands::cells::{Cells, with_cells};
use crate::commands::grouping::refuse;
use crate::input::{Row, find_name, is_missing};

/// Gives the cells of `row` in `columns` to the library.
#[inline]
pub(super) fn hand_over<T>(
    row: Row<'_>,
    columns: &[usize],
    take: impl FnOnce(Cells<'_>) -> roughdec::Result<T>,
) -> Result<T> {
    with_cells(row, columns, take)?.map_err(|error| locate(error, row, columns))
}

fn locate(error: Error, row: Row<'_>, columns: &[usize]) -> anyhow::Error {
    match error {
        Error::Row { cause, .. } => locate(*cause, row, columns),
        Error::Cell { column, cause, .. } => match *cause {
            Error::Column(_) => locate(*cause, row, columns),
            cause => row.cell(columns[column]).error(explain(cause)),
        },
        Error::Column(refusal) => refuse(&refusal, row.table(), Some(row.line())),
        error => error.into(),
    }
}

/// Adds what the library cannot know: near names, and the options that are the way out.
pub(super) fn explain(error: Error) -> anyhow::Error {
    let suggestion = match &error {
        Error::Cell { name, cause, .. } => {
            return explain((**cause).clone()).context(format!("column `{name}`"));
        }
        Error::Value(ValueError::UnknownTerm { name, known }) => {
            find_name("term", name, known).err()
        }
        Error::Certainty => Some(anyhow::anyhow!(
            "{error}; say what mistakes cost with --losses, bound the error with --max-error, or give --alpha and --beta"
        )),
        Error::OtherTarget { .. } => Some(anyhow::anyhow!(
            "{error}; fit it again with this --target, or with none to learn them all"
        )),
        Error::UnknownDecision { name, known } => find_name("decision value", name, known).err(),
        _ => None,
    };
    suggestion.unwrap_or_else(|| error.into())
}

/// A value that was typed in an option.
pub(super) fn typed(text: &str) -> Value {
    match is_missing(text.trim()) {
        true => Value::Missing,
        false => Value::as_written(&text),
    }
}
