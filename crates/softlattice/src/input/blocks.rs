use anyhow::Result;

use super::block::Block;
use super::delimited::Delimited;
use super::sheet_rows::SheetRows;

/// Where the rows of a table come from.
pub(super) enum Blocks {
    Text(Delimited),
    Sheet(SheetRows),
}

impl Blocks {
    /// Fills `block` with the next rows, until one [is the last](Block::is_last).
    pub(super) fn read(&mut self, block: &mut Block) -> Result<()> {
        match self {
            Self::Text(text) => text.read(block),
            Self::Sheet(sheet) => sheet.read(block),
        }
    }

    /// What stands between the fields of a text file. It is known once a block has been read.
    pub(super) fn delimiter(&self) -> Option<u8> {
        match self {
            Self::Text(text) => Some(text.delimiter.unwrap_or(text.fallback)),
            Self::Sheet(_) => None,
        }
    }
}
