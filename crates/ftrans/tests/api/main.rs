//! The public API, against the definitions.

mod contextual;
mod edges;
mod gaps;
mod grid;
mod nodes;
mod plain;
mod progress;
mod regression;
mod series;
#[cfg(feature = "serde")]
mod stored;
mod unusual;

fn on_threads<T: Send>(count: usize, work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build();
    pool.unwrap().install(work)
}
