use std::fmt;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How far a long piece of work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What is being counted, in the plural: `concepts`, `edges`.
    pub unit: &'static str,
    /// How many are done.
    pub done: u64,
    /// How many there will be, where that is known.
    pub total: Option<u64>,
}

/// The error of work that its [`Progress`] callback stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work was stopped before it finished")]
pub struct Stopped;

/// An optional callback that follows long work, and can stop it. The default does neither.
///
/// It is called now and then, from any thread that is doing the work.
///
/// ```
/// use std::ops::ControlFlow;
/// use fuzzy_core::{Progress, Step, Stopped};
///
/// let up_to_100 = |step: Step| match step.done {
///     ..100 => ControlFlow::Continue(()),
///     _ => ControlFlow::Break(()),
/// };
/// let progress = Progress::new(&up_to_100);
/// assert_eq!(progress.report("rows", 10, None), Ok(()));
/// assert_eq!(progress.report("rows", 100, None), Err(Stopped));
/// ```
#[derive(Clone, Copy, Default)]
pub struct Progress<'a>(Option<&'a (dyn Fn(Step) -> ControlFlow<()> + Sync)>);

impl<'a> Progress<'a> {
    /// Calls `callback` with each step, until it breaks.
    pub fn new(callback: &'a (dyn Fn(Step) -> ControlFlow<()> + Sync)) -> Self {
        Self(Some(callback))
    }

    /// Tells the callback of a step, and learns whether to go on.
    ///
    /// # Errors
    /// [`Stopped`] if the callback breaks.
    pub fn report(self, unit: &'static str, done: u64, total: Option<u64>) -> Result<(), Stopped> {
        match self.0 {
            Some(callback) if callback(Step { unit, done, total }).is_break() => Err(Stopped),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Progress<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress")
            .field("has_callback", &self.0.is_some())
            .finish()
    }
}

/// Counts the work that several threads finish, and reports it.
#[derive(Debug)]
pub struct ProgressCounter<'a> {
    progress: Progress<'a>,
    unit: &'static str,
    done: AtomicU64,
    total: u64,
}

impl<'a> ProgressCounter<'a> {
    /// A count of none out of `total`.
    pub fn new(progress: Progress<'a>, unit: &'static str, total: usize) -> Self {
        Self {
            progress,
            unit,
            done: AtomicU64::new(0),
            total: total as u64,
        }
    }

    /// Reports that `more` are done.
    ///
    /// # Errors
    /// [`Stopped`] if the callback breaks.
    pub fn add(&self, more: usize) -> Result<(), Stopped> {
        let done = self
            .done
            .fetch_add(more as u64, Relaxed)
            .saturating_add(more as u64);
        self.progress.report(self.unit, done, Some(self.total))
    }
}
