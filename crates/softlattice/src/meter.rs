//! Progress on a terminal, for runs that take over a second.

use std::io::Write;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use fuzzy_core::{Progress, Step};
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::terminal::{Terminal, printable};

const QUIET_START: Duration = Duration::from_secs(1);

/// One line of progress on standard error. Its clones share that line.
#[derive(Clone)]
pub(crate) struct Meter {
    bar: ProgressBar,
    show: Arc<dyn Fn(Step) -> ControlFlow<()> + Send + Sync>,
}

impl Meter {
    pub(crate) fn new(terminal: Terminal) -> Self {
        let style =
            ProgressStyle::with_template("{spinner} {elapsed} {msg}").expect("a valid template");
        let bar = ProgressBar::hidden().with_style(style);
        if terminal.shows_progress {
            let bar = bar.clone();
            thread::spawn(move || {
                thread::sleep(QUIET_START);
                if !bar.is_finished() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(Duration::from_millis(100));
                }
            });
        }
        let line = bar.clone();
        let show = move |Step {
                             unit, done, total, ..
                         }| {
            let of_total = total.map(|total| format!(" of {}", HumanCount(total)));
            line.set_message(format!(
                "{}{} {unit}",
                HumanCount(done),
                of_total.unwrap_or_default()
            ));
            ControlFlow::Continue(())
        };
        Self {
            bar,
            show: Arc::new(show),
        }
    }

    /// The callback to hand to a library.
    pub(crate) fn progress(&self) -> Progress<'_> {
        Progress::new(&*self.show)
    }

    /// Counts the command line's own work. It is cheap enough to call for every row.
    #[inline]
    pub(crate) fn count(&self, unit: &'static str, done: u64) {
        if done.is_multiple_of(1 << 14) {
            self.show(unit, done);
        }
    }

    /// Shows how far the command line's own work has come.
    pub(crate) fn show(&self, unit: &'static str, done: u64) {
        let _ = self.progress().report(unit, done, None);
    }

    /// Takes the line away while `write` writes to the terminal.
    pub(crate) fn pause<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }

    /// Writes a message above the line. One that cannot be written has nowhere else to go.
    pub(crate) fn say(&self, stderr: &mut dyn Write, message: &str) {
        self.pause(|| writeln!(stderr, "{}", printable(message)))
            .ok();
    }

    /// Takes the line away for good.
    pub(crate) fn clear(&self) {
        self.bar.finish_and_clear();
    }
}
