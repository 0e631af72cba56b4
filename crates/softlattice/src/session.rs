use crate::input::Input;
use crate::meter::Meter;
use crate::output::Output;

/// What every command works with.
pub(crate) struct Session<'a> {
    pub(crate) input: Input,
    pub(crate) output: Output<'a>,
    pub(crate) meter: Meter,
    /// `--limit`, which replaces the default of whichever limit the command has.
    pub(crate) limit: Option<usize>,
}
