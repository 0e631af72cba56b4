use anyhow::Result;

use super::block::Block;
use super::blocks::Blocks;
use super::screen::Screen;

/// The rows of data that are still in the file.
pub(super) struct Feed {
    pub(super) blocks: Blocks,
    pub(super) screen: Screen,
}

impl Feed {
    /// Fills `block` with the next rows, until one [is the last](Block::is_last).
    pub(super) fn read(&mut self, block: &mut Block) -> Result<()> {
        self.blocks.read(block)?;
        self.screen.sift(block)
    }
}
