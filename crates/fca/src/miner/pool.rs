//! Values that threads borrow while they work.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// About one value for each thread, made when it is first needed.
pub(super) struct Pool<T>(Vec<Shelf<T>>);

/// Aligned, so that threads share no cache line.
#[repr(align(128))]
struct Shelf<T>(Mutex<Vec<Box<T>>>);

impl<T> Shelf<T> {
    fn lock(&self) -> MutexGuard<'_, Vec<Box<T>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Pool<T> {
    pub(super) fn new(threads: usize) -> Self {
        Self((0..threads).map(|_| Shelf(Mutex::default())).collect())
    }

    /// Lends a value to `job`. No lock is held meanwhile, so the job may use rayon itself.
    pub(super) fn with<R>(&self, fresh: impl FnOnce() -> T, job: impl FnOnce(&mut T) -> R) -> R {
        let shelf = &self.0[rayon::current_thread_index().unwrap_or(0) % self.0.len()];
        let idle = shelf.lock().pop();
        let mut value = idle.unwrap_or_else(|| Box::new(fresh()));
        let result = job(&mut value);
        shelf.lock().push(value);
        result
    }

    pub(super) fn drain(&self) -> impl Iterator<Item = T> {
        self.0
            .iter()
            .flat_map(|shelf| std::mem::take(&mut *shelf.lock()))
            .map(|value| *value)
    }
}
