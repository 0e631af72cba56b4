//! The `softlattice` command line: read a file, call a crate, show the result.
//!
//! [`run`] is the whole program, so that tests and tools can call it without starting a process.
//!
//! ```
//! let (mut out, mut err) = (Vec::new(), Vec::new());
//! let status = softlattice::run(["softlattice", "--version"], Default::default(), &mut out, &mut err);
//! assert_eq!(status, 0);
//! assert!(out.starts_with(b"softlattice"));
//! ```

mod claims;
mod commands;
mod failure;
mod input;
mod meter;
mod output;
mod session;
mod terminal;

use std::ffi::OsString;
use std::io::Write;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};

use crate::claims::Claims;
use crate::commands::Command;
use crate::input::{Input, ReadOptions};
use crate::meter::Meter;
use crate::output::{Output, WriteOptions};
use crate::session::Session;
pub use crate::terminal::Terminal;

/// Concept lattices, clustering, three-way decisions and F-transforms on your own tables.
#[derive(Parser)]
#[command(name = "softlattice", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    #[command(flatten, next_help_heading = "Writing")]
    write: WriteOptions,

    #[command(flatten, next_help_heading = "Reading")]
    read: ReadOptions,

    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = "Resources")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// How many concepts, rules or the like the command may hold [default: what fits into 4 GB]
    #[arg(long, global = true, value_name = "N", help_heading = "Resources")]
    limit: Option<usize>,
}

impl Cli {
    fn grammar() -> clap::Command {
        ReadOptions::share_lists(Self::command())
    }

    fn read(
        arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    ) -> Result<Self, clap::Error> {
        let matches = Self::grammar().try_get_matches_from(arguments)?;
        let mut cli = Self::from_arg_matches(&matches)?;
        if let Some((_, command)) = matches.subcommand() {
            cli.read.add_lists(command);
        }
        Ok(cli)
    }
}

/// Runs the command line `arguments`, whose first is the program's name, and returns the exit
/// status: 0, 1 for bad input, or 2 for bad usage.
pub fn run(
    arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    terminal: Terminal,
    stdout: &mut (dyn Write + Send),
    stderr: &mut (dyn Write + Send),
) -> u8 {
    // A message that cannot be written has nowhere else to go, so those errors are dropped.
    match Cli::read(arguments) {
        Ok(cli) => match execute(cli, terminal, stdout, stderr) {
            Ok(()) => 0,
            Err(error) => failure::explain(&error, stderr),
        },
        Err(help) if !help.use_stderr() => {
            write!(stdout, "{help}").ok();
            0
        }
        Err(usage) => {
            write!(stderr, "{usage}").ok();
            2
        }
    }
}

fn execute(
    cli: Cli,
    terminal: Terminal,
    stdout: &mut (dyn Write + Send),
    stderr: &mut (dyn Write + Send),
) -> Result<()> {
    let meter = Meter::new(terminal);
    let claims = Claims::default();
    let input = Input::new(cli.read, claims.clone(), meter.clone());
    let output = Output::new(
        cli.write,
        cli.command.documents(),
        claims,
        terminal,
        meter.clone(),
        stdout,
        stderr,
    )?;
    let mut session = Session {
        input,
        output,
        meter,
        limit: cli.limit,
    };

    let threads = cli.threads.map_or(0, usize::from);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()?;
    let outcome = pool.install(|| cli.command.run(&mut session, Cli::grammar));
    session.meter.clear();
    for note in session.input.notes() {
        session.output.note(note);
    }
    session.input.check_cells().and(outcome)
}
