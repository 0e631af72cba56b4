//! `cargo xtask`: checks the workspace against the papers and against its peers.
#![allow(
    clippy::print_stdout,
    clippy::print_stderr,
    reason = "a command line reports by printing"
)]

mod command_line;
mod compare;
mod markdown;
mod verify;

use std::path::Path;

use anyhow::Result;
use clap::Parser;

/// Checks the workspace against the papers and against its peers.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Recompute the papers' worked examples
    Verify(verify::Options),
    /// Time each crate beside its fastest peers
    Compare(compare::Options),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Verify(options) => verify::run(&options),
        Task::Compare(options) => compare::run(&options),
    }
}

/// The root of the workspace.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask lies inside the workspace")
}
