//! Going through the rows of a table.

use std::mem::swap;

use anyhow::Result;

use super::block::{Block, Span};
use super::cell::{Cell, Row};
use super::table::Table;

/// About this many fields make a batch, which then fits into the processor's cache.
const BATCH_FIELDS: usize = 1 << 14;
/// Fewer rows would not repay the start of each column.
const BATCH_ROWS: usize = 64;

impl Table {
    /// The next row of data, or `None` at the end.
    #[inline]
    pub(crate) fn next_row(&mut self) -> Result<Option<Row<'_>>> {
        self.notes.check_fault()?;
        while self.next == self.block.rows.len() {
            let Some(feed) = self.feed.as_mut().filter(|_| !self.block.is_last) else {
                return Ok(None);
            };
            feed.read(&mut self.block)?;
            self.start_block();
        }
        if !self.spellings.is_empty() {
            self.respell()?;
        }
        self.next += 1;
        Ok(Some(Row::new(self, self.next - 1)))
    }

    /// Hands all the rows to `take`, in order and some at a time, while another thread reads on. Going
    /// through a batch column by column is faster than row by row. Names stay as they are written.
    pub(crate) fn for_each_batch(
        &mut self,
        mut take: impl FnMut(Batch<'_>) -> Result<()> + Send,
    ) -> Result<()> {
        let (mut next, mut is_read_here) = (Block::default(), false);
        let mut feed = self.feed.take();
        while let Some(feed) = feed.as_mut().filter(|_| !self.block.is_last) {
            let (hand_over, read) = (|| self.hand_over(&mut take), || feed.read(&mut next));
            // The threads take turns, so that each block is used on the core that has it in its cache.
            let (taken, read) = match is_read_here {
                true => {
                    let (read, taken) = rayon::join(read, hand_over);
                    (taken, read)
                }
                false => rayon::join(hand_over, read),
            };
            taken.and(read)?;
            is_read_here = !is_read_here;
            swap(&mut self.block, &mut next);
            self.start_block();
        }
        self.hand_over(&mut take)
    }

    /// Hands over the rest of the block.
    fn hand_over(&mut self, take: &mut impl FnMut(Batch<'_>) -> Result<()>) -> Result<()> {
        let rows = BATCH_ROWS.max(BATCH_FIELDS / self.columns.len());
        while self.next < self.block.rows.len() {
            let first = self.next;
            self.next = self.block.rows.len().min(first + rows);
            take(Batch {
                table: self,
                first,
                end: self.next,
            })?;
            self.notes.check_fault()?;
        }
        Ok(())
    }

    fn start_block(&mut self) {
        (self.rows_before, self.next) = (self.rows_before + self.next, 0);
        self.meter.show("rows read", self.rows_before as u64);
    }

    /// Gives the names in the next row as they were first written.
    fn respell(&mut self) -> Result<()> {
        for index in 0..self.spellings.len() {
            let (case, record) = (self.case(), self.block.record(self.next));
            let (column, spellings) = &mut self.spellings[index];
            let (column, field) = (*column, self.fields[*column]);
            let text = record.text(field);
            let earlier = match spellings.earlier(text, case) {
                Ok(None) => continue,
                Ok(Some(earlier)) => earlier.to_owned(),
                Err(doubt) => return Err(self.error_at(record.line, column, doubt)),
            };
            self.notes.respelled(self.file(), text, &earlier);
            let block = &mut self.block;
            let first = block.rows[self.next].1.range().start;
            block.fields[first + field] =
                Span::new(block.text.len(), block.text.len() + earlier.len());
            block.text += &earlier;
        }
        Ok(())
    }
}

/// Consecutive rows of data.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    table: &'a Table,
    /// Where it starts and ends in the table's block.
    first: usize,
    end: usize,
}

impl<'a> Batch<'a> {
    /// The table that the rows are from.
    pub(crate) fn table(self) -> &'a Table {
        self.table
    }

    #[inline]
    pub(crate) fn rows(self) -> impl Iterator<Item = Row<'a>> {
        let Self { table, first, end } = self;
        (first..end).map(move |row| Row::new(table, row))
    }

    /// The cells of one of the table's columns.
    #[inline]
    pub(crate) fn column(self, column: usize) -> impl Iterator<Item = Cell<'a>> {
        let Self { table, first, end } = self;
        if !table.block.kinds.is_empty() {
            // A row checks each cell of a workbook that it gives out.
            self.rows().for_each(|row| _ = row.cell(column));
        }
        let texts = table
            .block
            .column(first..end, table.fields[column])
            .enumerate();
        texts.map(move |(row, text)| Cell::new(table, first + row, column, text))
    }
}
