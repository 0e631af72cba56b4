//! Calls the command line without starting a process.

use std::ffi::OsString;

use anyhow::{Result, bail};

/// The standard output of `softlattice ARGUMENTS`. If it fails, the error is its standard error.
pub(crate) fn softlattice(
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
) -> Result<String> {
    let arguments =
        std::iter::once("softlattice".into()).chain(arguments.into_iter().map(Into::into));
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    if softlattice::run(
        arguments,
        softlattice::Terminal::default(),
        &mut stdout,
        &mut stderr,
    ) != 0
    {
        bail!("{}", String::from_utf8_lossy(&stderr).trim_end());
    }
    Ok(String::from_utf8(stdout)?)
}
