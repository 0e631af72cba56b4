//! The `softlattice` command.

use std::io::{stderr, stdout};
use std::process::ExitCode;

fn main() -> ExitCode {
    let terminal = softlattice::Terminal::detect();
    softlattice::run(std::env::args_os(), terminal, &mut stdout(), &mut stderr()).into()
}
