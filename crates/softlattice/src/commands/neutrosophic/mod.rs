//! Tables of neutrosophic values, and how readings become one.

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

/// What `concepts` or `lattice` was asked, about a table whose cells are neutrosophic values.
pub(super) struct Request {
    /// True for `lattice`, and false for `concepts`.
    pub(super) with_covers: bool,
    /// `--count`.
    pub(super) count: bool,
    /// `--full`.
    pub(super) full: bool,
    /// `--labels full`.
    pub(super) full_labels: bool,
}

/// Answers `request` for `table`, none of whose rows has been read yet.
pub(super) fn concepts(
    _table: crate::input::Table,
    _request: &Request,
    _session: &mut Session<'_>,
) -> Result<()> {
    anyhow::bail!("neutrosophic tables cannot be read yet")
}
