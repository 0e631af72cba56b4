//! The head of a section, laid out for people.

use std::io::{self, Write};

use comfy_table::{CellAlignment, ContentArrangement, presets};

use super::value::Value;
use crate::terminal::printable;

/// A table shows this many rows and columns.
pub(super) const SHOWN_ROWS: usize = 60;
const SHOWN_COLUMNS: usize = 24;

pub(super) struct TextTable {
    table: comfy_table::Table,
    columns: usize,
    numeric: Vec<bool>,
}

impl TextTable {
    pub(super) fn new(columns: &[String], terminal_width: Option<u16>) -> Self {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING);
        table.set_header(
            columns
                .iter()
                .take(SHOWN_COLUMNS)
                .map(|name| printable(name)),
        );
        if let Some(width) = terminal_width {
            table
                .set_content_arrangement(ContentArrangement::Dynamic)
                .set_width(width);
        }
        Self {
            table,
            columns: columns.len(),
            numeric: vec![false; SHOWN_COLUMNS],
        }
    }

    pub(super) fn push(&mut self, row: &[Value<'_>]) {
        if self.table.row_count() < SHOWN_ROWS {
            self.table.add_row(
                row.iter()
                    .take(SHOWN_COLUMNS)
                    .map(|value| printable(&value.for_people())),
            );
            for (numeric, value) in self.numeric.iter_mut().zip(row) {
                *numeric |= value.is_numeric();
            }
        }
    }

    /// `total` counts the section's rows, where that is known.
    pub(super) fn write(
        mut self,
        out: &mut dyn Write,
        key: &str,
        total: Option<usize>,
    ) -> io::Result<()> {
        if self.table.is_empty() {
            return writeln!(out, "{}: none", key.replace('_', " "));
        }
        for (column, &numeric) in self.table.column_iter_mut().zip(&self.numeric) {
            column.set_padding((0, 2));
            if numeric {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        writeln!(out, "{}", self.table.trim_fmt())?;
        let mut cuts = Vec::new();
        match total {
            Some(..=SHOWN_ROWS) => {}
            Some(total) => cuts.push(format!("{SHOWN_ROWS} of {total} rows")),
            None => cuts.push(format!("{SHOWN_ROWS} rows")),
        }
        if self.columns > SHOWN_COLUMNS {
            cuts.push(format!("{SHOWN_COLUMNS} of {} columns", self.columns));
        }
        if !cuts.is_empty() {
            writeln!(
                out,
                "… the first {}; --format csv or --format json gives them all",
                cuts.join(" and ")
            )?;
        }
        Ok(())
    }
}
