//! How a run that failed ends: its message and its exit status.

use std::fmt;
use std::io::{self, Write};

use crate::terminal::printable;

/// Options that make no sense together, which ends the run with status 2.
#[derive(Debug)]
struct Usage(String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// An error in the options themselves, whatever the files hold.
pub(crate) fn usage(message: impl fmt::Display) -> anyhow::Error {
    Usage(message.to_string()).into()
}

/// Writes the message for `error`, and returns the exit status.
pub(crate) fn explain(error: &anyhow::Error, stderr: &mut dyn Write) -> u8 {
    let io_error = error
        .chain()
        .find_map(|cause| cause.downcast_ref::<io::Error>());
    if io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return 0;
    }
    writeln!(stderr, "error: {}", printable(&format!("{error:#}"))).ok();
    if is_limit(error) {
        writeln!(stderr, "With enough memory, --limit N raises the limit.").ok();
    }
    if error.is::<Usage>() { 2 } else { 1 }
}

fn is_limit(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(fca::Error::Limit { .. }))
        || matches!(error.downcast_ref(), Some(simclust::Error::Limit { .. }))
        || matches!(error.downcast_ref(), Some(roughdec::Error::Limit { .. }))
        || matches!(error.downcast_ref(), Some(ftrans::Error::Limit { .. }))
}
