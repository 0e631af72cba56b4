//! Going through the rows of a table.

use anyhow::Result;

use super::block::Span;
use super::cell::Row;
use super::table::Table;

impl Table {
    /// The next row of data, or `None` at the end.
    #[inline]
    pub(crate) fn next_row(&mut self) -> Result<Option<Row<'_>>> {
        self.notes.check_fault()?;
        while self.next == self.block.rows.len() {
            let feed = self.feed.get_mut().expect("no holder panics");
            match feed.read(&mut self.block)? {
                Some(rows_before) => (self.rows_before, self.next) = (rows_before, 0),
                None => return Ok(None),
            }
        }
        if !self.spellings.is_empty() {
            self.respell()?;
        }
        self.next += 1;
        let record = self.block.record(self.next - 1);
        Ok(Some(Row::new(self, record, self.rows_before + self.next)))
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
            self.notes
                .add(format!("{}: read `{text}` as `{earlier}`", self.file()));
            let block = &mut self.block;
            let first = block.rows[self.next].1.range().start;
            block.fields[first + field] =
                Span::new(block.text.len(), block.text.len() + earlier.len());
            block.text += &earlier;
        }
        Ok(())
    }
}
