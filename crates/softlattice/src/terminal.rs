use std::io::{IsTerminal, stderr, stdout};

/// What the output streams are attached to. The default is no terminal at all.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terminal {
    /// The width of standard output, if it is a terminal.
    pub(crate) width: Option<u16>,
    /// Whether standard error is a terminal, which can show progress.
    pub(crate) shows_progress: bool,
}

impl Terminal {
    /// Looks at this process's own streams.
    pub fn detect() -> Self {
        Self {
            width: terminal_size::terminal_size_of(stdout()).map(|(width, _)| width.0),
            shows_progress: stderr().is_terminal(),
        }
    }
}

/// Text from a user's file, without the control characters that a terminal or XML would act on.
pub(crate) fn printable(text: &str) -> String {
    let acts = |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace('\t', " ").replace(acts, "\u{fffd}")
}
