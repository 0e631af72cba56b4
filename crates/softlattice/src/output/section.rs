//! What a list of rows is called, and how one of its rows is written as CSV or JSON.

use std::io;

use anyhow::Result;
use serde::Serializer;

use super::value::Value;
use crate::input::escape_formula;

/// What a row becomes in JSON.
#[derive(Clone, Copy)]
enum JsonRow {
    Object,
    Array,
    LastCell,
}

/// Describes a list of rows.
pub(crate) struct Section {
    pub(super) key: &'static str,
    pub(super) columns: Vec<String>,
    json_row: JsonRow,
    pub(super) is_aside: bool,
    pub(super) total: Option<usize>,
}

impl Section {
    /// In JSON, `key` holds a list of objects, whose keys are `columns`.
    pub(crate) fn new(
        key: &'static str,
        columns: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let columns = columns.into_iter().map(Into::into).collect();
        Self {
            key,
            columns,
            json_row: JsonRow::Object,
            is_aside: false,
            total: None,
        }
    }

    /// In JSON, each row is an array, as in `covers: [[lower, upper]]`.
    pub(crate) fn arrays(self) -> Self {
        Self {
            json_row: JsonRow::Array,
            ..self
        }
    }

    /// In JSON, each row is its last cell alone, as in `clusters: [[name]]`.
    pub(crate) fn last_cells(self) -> Self {
        Self {
            json_row: JsonRow::LastCell,
            ..self
        }
    }

    /// Whether to leave the section out of CSV, which holds only one.
    pub(crate) fn aside(self, is_aside: bool) -> Self {
        Self { is_aside, ..self }
    }

    /// How many rows there are in all, for a table to say when it shows only its head.
    pub(crate) fn total(self, total: usize) -> Self {
        Self {
            total: Some(total),
            ..self
        }
    }

    /// Appends a row as an item of a JSON list, with a comma before it.
    pub(super) fn write_json(&self, row: &[Value<'_>], text: &mut Vec<u8>) -> Result<()> {
        text.extend(b",\n    ");
        let written = match self.json_row {
            JsonRow::Object => {
                serde_json::Serializer::new(text).collect_map(self.columns.iter().zip(row))
            }
            JsonRow::Array => serde_json::to_writer(text, row),
            JsonRow::LastCell => serde_json::to_writer(text, &row.last()),
        };
        Ok(written.map_err(io::Error::from)?)
    }
}

/// Appends a line of CSV. `cell` is room to work in. Most of a long result is numbers, which
/// need no search for quotes.
pub(super) fn write_csv(
    row: &[Value<'_>],
    delimiter: u8,
    cell: &mut String,
    text: &mut Vec<u8>,
) -> Result<()> {
    for (index, value) in row.iter().enumerate() {
        text.extend((index > 0).then_some(delimiter));
        cell.clear();
        value.write_in_full(cell, false)?;
        if value.is_numeric() {
            text.extend(cell.as_bytes());
            continue;
        }
        let field = escape_formula(cell);
        let is_special = |byte| byte == delimiter || matches!(byte, b'"' | b'\r' | b'\n');
        // A lone empty cell would be a blank line, which readers skip.
        match field.bytes().any(is_special) || (field.is_empty() && row.len() == 1) {
            true => text.extend(format!("\"{}\"", field.replace('"', "\"\"")).as_bytes()),
            false => text.extend(field.as_bytes()),
        }
    }
    text.push(b'\n');
    Ok(())
}
