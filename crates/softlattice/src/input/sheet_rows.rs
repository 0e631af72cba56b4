//! The stored cells of a sheet, read block by block. A merged cell holds for its whole range.

use std::cmp::Reverse;
use std::io::BufReader;

use anyhow::Result;
use calamine::Dimensions;

use super::block::{BLOCK_BYTES, BUFFER_BYTES, Block, HEAD_BYTES, HEAD_ROWS, Kind, Span};
use super::options::Skips;
use super::spool::Spool;
use super::workbook::{Sheet, StoredCell};

pub(super) struct SheetRows {
    cells: BufReader<Spool>,
    /// The cell that is next, unless the sheet has ended.
    cell: StoredCell,
    has_ended: bool,
    has_started: bool,
    is_used: Vec<bool>,
    /// The merged ranges that have not begun, with the next one last.
    waiting: Vec<Dimensions>,
    /// Those that have begun, with their values.
    open: Vec<(Dimensions, Kind, String)>,
    skips: Skips,
}

impl SheetRows {
    pub(super) fn new(sheet: Sheet, skips: Skips) -> Result<Self> {
        let mut cells = BufReader::with_capacity(BUFFER_BYTES, sheet.cells);
        let (mut cell, mut waiting) = (StoredCell::default(), sheet.merged);
        waiting.sort_unstable_by_key(|range| Reverse(range.start));
        Ok(Self {
            has_ended: !cell.read(&mut cells)?,
            has_started: false,
            cells,
            cell,
            is_used: sheet.is_used,
            waiting,
            open: Vec::new(),
            skips,
        })
    }

    /// Fills `block` with the next rows. Each has its number as its line.
    pub(super) fn read(&mut self, block: &mut Block) -> Result<()> {
        let length = if self.has_started {
            BLOCK_BYTES
        } else {
            HEAD_BYTES
        };
        self.has_started = true;
        block.clear();
        // An empty field counts as a byte, like its delimiter in a text file.
        while !self.has_ended
            && (block.text.len() + block.fields.len() < length || block.rows.len() < HEAD_ROWS)
        {
            let (row, first, start) = (self.cell.row, block.fields.len(), block.text.len());
            let (line, mut count) = (u64::from(row) + 1, 0);
            while !self.has_ended && self.cell.row == row {
                set(
                    block,
                    first + self.cell.column as usize,
                    self.cell.kind,
                    &self.cell.text,
                );
                self.has_ended = !self.cell.read(&mut self.cells)?;
                count += 1;
            }
            self.spread_merged(block, first, row, count == 1);
            if self
                .skips
                .is_preamble_or_comment(line, &block.text[start..])
                || self.skips.lists(line, line)?
            {
                block.drop_fields(first);
                block.text.truncate(start);
            }
            block.end_row(line, first);
        }
        block.is_last = self.has_ended;
        Ok(())
    }

    /// `first` is the row's first field. A row of one cell is a title or a note, however wide.
    fn spread_merged(&mut self, block: &mut Block, first: usize, row: u32, has_one_cell: bool) {
        while let Some(range) = self.waiting.pop_if(|range| range.start.0 <= row) {
            let field = first + range.start.1 as usize;
            let value = block.fields.get(field).filter(|_| range.start.0 == row);
            self.open.push(match value {
                Some(span) => (
                    range,
                    block.kinds[field],
                    block.text[span.range()].to_owned(),
                ),
                None => (range, Kind::Text, String::new()),
            });
        }
        self.open.retain(|(range, ..)| row <= range.end.0);
        for (range, kind, text) in &self.open {
            if has_one_cell && range.start.0 == row {
                continue;
            }
            let columns = self
                .is_used
                .iter()
                .enumerate()
                .take(range.end.1 as usize + 1);
            // A column that has no cell of its own only widens its neighbour.
            for (column, _) in columns
                .skip(range.start.1 as usize)
                .filter(|(_, is_used)| **is_used)
            {
                set(block, first + column, *kind, text);
            }
        }
    }
}

fn set(block: &mut Block, field: usize, kind: Kind, text: &str) {
    let (count, start) = (block.fields.len().max(field + 1), block.text.len());
    block.text.push_str(text);
    block.fields.resize(count, Span::default());
    block.kinds.resize(count, Kind::Text);
    (block.fields[field], block.kinds[field]) = (Span::new(start, block.text.len()), kind);
}
