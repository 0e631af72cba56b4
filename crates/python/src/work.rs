//! Runs long work without the GIL, so that it can show progress and stop on Ctrl-C.
//!
//! Python handles signals only on its own main thread, and the libraries report from any of theirs.
//! So the work goes to a pool, and the calling thread stays behind to watch.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use fuzzy_core::{Progress, Step};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::failure::{Failure, Result};

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

pub(crate) fn run<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(Progress<'_>) -> Result<T> + Send,
) -> Result<T> {
    let pool = pool(py)?;
    let (latest, is_stopped) = (Mutex::new(None), AtomicBool::new(false));
    let follow = |step: Step| {
        if let Ok(mut latest) = latest.try_lock() {
            *latest = Some(step);
        }
        match is_stopped.load(Ordering::Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    };
    let progress = Progress::new(&follow);
    py.detach(|| {
        let (sender, receiver) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(work(progress))));
            loop {
                match receiver.recv_timeout(BETWEEN_LOOKS) {
                    Ok(result) => return result,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(gone) => return Err(Failure::from(gone)),
                }
                let step = latest.lock().unwrap_or_else(PoisonError::into_inner).take();
                if let Err(raised) = Python::attach(|py| look(py, step)) {
                    is_stopped.store(true, Ordering::Relaxed);
                    return Err(raised.into());
                }
            }
        })
    })
}

fn look(py: Python<'_>, step: Option<Step>) -> PyResult<()> {
    py.check_signals()?;
    if let Some(step) = step {
        let progress = py.import("softlattice._progress")?;
        progress.call_method1("report", (step.unit, step.done, step.total))?;
    }
    Ok(())
}

/// This process's threads. A fork has none of its parent's, so it starts its own. The GIL is held,
/// so no fork finds the lock taken.
fn pool(_: Python<'_>) -> Result<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let mut known = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    match *known {
        Some((process, pool)) if process == std::process::id() => Ok(pool),
        _ => {
            let pool = Box::leak(Box::new(ThreadPoolBuilder::new().build()?));
            Ok(known.insert((std::process::id(), pool)).1)
        }
    }
}
