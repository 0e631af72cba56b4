//! Interval concepts, and decisions that rest on them.

use anyhow::Result;

use crate::Session;
use crate::output::Document;

#[derive(clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(super) fn documents(&self) -> &'static [Document] {
        match *self {}
    }

    pub(super) fn run(self, _session: &mut Session<'_>) -> Result<()> {
        match self {}
    }
}
