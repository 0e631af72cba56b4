//! The options that group the cells of a column, and the ways out of a column's refusal.

use std::num::NonZeroUsize;

use anyhow::{Result, anyhow};
use fuzzy_core::Cuts;
use fuzzy_core::column::{Fault, Grouping, Refusal};

use super::assignment::{Assignments, assignment};
use crate::failure::usage;
use crate::input::{Row, Table};

#[derive(clap::Args)]
pub(super) struct GroupingOptions {
    /// Cut a column of numbers at these points [default: its quartiles, if it has over ten values]
    #[arg(long, value_name = "COL=A,B,…", value_parser = assignment::<Cuts>)]
    cuts: Vec<(String, Cuts)>,

    /// Cut a column of numbers into N parts of about equal counts
    #[arg(long, value_name = "COL=N")]
    quantiles: Vec<Assignments<NonZeroUsize>>,

    /// Columns of codes: each is a category as it is written, so 007 is not 7
    #[arg(
        long,
        value_name = "COLS",
        value_delimiter = ',',
        visible_alias = "nominal"
    )]
    categories: Vec<String>,
}

impl GroupingOptions {
    pub(super) fn is_given(&self) -> bool {
        !(self.cuts.is_empty() && self.quantiles.is_empty() && self.categories.is_empty())
    }

    /// For each column of `table`, the grouping that is asked for, if any is.
    pub(super) fn of_columns(&self, table: &Table) -> Result<Vec<Option<Grouping>>> {
        let mut groupings = vec![None; table.columns().len()];
        let mut set = |column: usize, grouping| match groupings[column].replace(grouping) {
            Some(_) => Err(twice(&table.columns()[column])),
            None => Ok(()),
        };
        for (name, cuts) in &self.cuts {
            set(table.column(name)?, Grouping::Cuts(cuts.clone()))?;
        }
        for (name, parts) in Assignments::all(&self.quantiles) {
            set(table.column(name)?, Grouping::Quantiles(parts.get()))?;
        }
        for column in table.columns_named(&self.categories)? {
            set(column, Grouping::Codes)?;
        }
        Ok(groupings)
    }
}

pub(super) fn twice(column: &str) -> anyhow::Error {
    usage(format!("the options group `{column}` in two ways"))
}

/// The line of each row, for faults that show only when all rows have been read.
#[derive(Default)]
pub(super) struct Lines {
    /// The rows that are not on the line after the row before, with their lines.
    jumps: Vec<(u64, u64)>,
    rows: u64,
    next_line: u64,
}

impl Lines {
    #[inline]
    pub(super) fn push(&mut self, row: Row<'_>) {
        if row.line() != self.next_line {
            self.jumps.push((self.rows, row.line()));
        }
        (self.rows, self.next_line) = (self.rows + 1, row.line() + 1);
    }

    pub(super) fn row_count(&self) -> u64 {
        self.rows
    }

    /// The error for a refusal, at its place in the file.
    pub(super) fn locate(&self, refusal: &Refusal, table: &Table) -> anyhow::Error {
        let line = refusal.row.and_then(|row| {
            let (first, line) = self.jumps.iter().rfind(|(first, _)| *first <= row)?;
            Some(line + (row - first))
        });
        refuse(refusal, table, line)
    }
}

/// The error for a refusal, with the options that are the way out.
pub(super) fn refuse(refusal: &Refusal, table: &Table, line: Option<u64>) -> anyhow::Error {
    let (name, fault) = (&refusal.column, &refusal.fault);
    let as_codes = format!("--categories \"{name}\" makes each value a category");
    let way_out = match fault {
        Fault::Names { .. } => format!(
            "--id \"{name}\" names the objects by it, --exclude \"{name}\" leaves it out, and {as_codes}"
        ),
        Fault::Amounts { .. } => format!("write them as plain numbers, or else {as_codes}"),
        Fault::Case { .. } => {
            "--case ignore reads them as one category, and --case match as two".to_owned()
        }
        Fault::Unranked { .. } => {
            format!("give every value its place, from the lowest, as in \"{name}=low,high\"")
        }
        _ => format!("correct the cell, or else {as_codes}"),
    };
    match (line, table.optional_column(name)) {
        (Some(line), Some(column)) => table.error_at(line, column, format!("{fault}; {way_out}")),
        _ => anyhow!("{}, column `{name}`: {fault}; {way_out}", table.file()),
    }
}

/// Says which spellings of a column were taken for another, if any were.
pub(super) fn merges(merged: &[[String; 2]]) -> Option<String> {
    const SHOWN: usize = 5;
    let phrase = |[other, kept]: &[String; 2]| format!("{other} as {kept}");
    let mut phrases: Vec<String> = merged.iter().take(SHOWN).map(phrase).collect();
    if merged.len() > SHOWN {
        phrases.push(format!("and {} more", merged.len() - SHOWN));
    }
    (!merged.is_empty()).then(|| phrases.join(", "))
}
