//! One level of the search in a table of lists.
//!
//! This is LCM's occurrence deliver (Uno, Kiyomi and Arimura, 2004). One pass lists the rows in
//! which each candidate occurs. Counting the columns of those rows gives the candidate's closure and
//! the next candidates at once, in time that does not depend on the width of the table.

use std::hint::black_box;
use std::ops::ControlFlow;

use super::list_table::ListTable;
use super::outlet::{Below, Outlet};
use super::project::{Layout, Projector};
use crate::context::sets::group;

/// A table with the rows in which each candidate occurs.
pub(super) struct SparseNode {
    table: ListTable,
    starts: Vec<usize>,
    occurrences: Vec<u32>,
}

impl SparseNode {
    pub(super) fn new(table: ListTable) -> Self {
        let rows = 0..table.weights.len();
        // The barred columns go to one last group, which is faster than a branch to leave them out.
        let key = |&column: &u32| table.candidates.min(column as usize);
        let pairs = rows.flat_map(|row| {
            table
                .row(row)
                .iter()
                .map(move |column| (key(column), row as u32))
        });
        let (starts, occurrences) = group(table.candidates + 1, pairs);
        Self {
            table,
            starts,
            occurrences,
        }
    }

    pub(super) fn child_count(&self) -> usize {
        self.table.candidates
    }

    /// Delivers the concept of one candidate, if it is new, and returns what is left below it.
    pub(super) fn child(
        &self,
        rank: usize,
        projector: &mut Projector,
        outlet: &mut Outlet,
    ) -> Below<Layout> {
        let table = &self.table;
        let column = table.candidates - 1 - rank;
        let occurrences = &self.occurrences[self.starts[column]..self.starts[column + 1]];
        outlet.spend(occurrences.len())?;
        // The rows lie far apart. Fetching them all first lets their cache misses overlap.
        let rows: Vec<_> = occurrences
            .iter()
            .map(|&row| (table.row(row as usize), table.weights[row as usize]))
            .collect();
        let ends = rows
            .iter()
            .map(|(row, _)| row[0] ^ row[row.len() / 2] ^ row[row.len() - 1]);
        black_box(ends.fold(0, |all, ends| all ^ ends));
        let rows = rows
            .iter()
            .map(|&(row, weight)| (row.iter().map(|&column| column as usize), weight));
        let floor = outlet.run.floor;
        let Some(census) =
            projector.census(rows.clone(), &table.legend, floor, |other| other <= column)
        else {
            return ControlFlow::Continue(None);
        };
        let descend = outlet.emit(&census.legend, &[], census.support)?;
        ControlFlow::Continue(if descend {
            projector.project(rows, census)
        } else {
            None
        })
    }
}
