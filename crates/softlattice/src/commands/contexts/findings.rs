//! What reading a context worked out by itself.

use anyhow::Result;

use crate::output::{Output, Report};

/// What was worked out on the way to a result, which is shown with it.
#[derive(Default)]
pub(crate) struct Findings(Vec<(&'static str, String)>);

impl Findings {
    pub(super) fn add(&mut self, key: &'static str, value: impl ToString) {
        self.0.push((key, value.to_string()));
    }

    /// Adds the findings to a report.
    pub(crate) fn report(&self, report: &mut Report<'_>) -> Result<()> {
        (self.0.iter()).try_for_each(|(key, value)| report.fact(key, value))
    }

    /// Puts them on standard error, where the result is no report.
    pub(crate) fn note(&self, output: &mut Output<'_>) {
        for (key, value) in &self.0 {
            output.note(format!("{}: {value}", key.replace('_', " ")));
        }
    }
}
