//! The crate's tests, as one program. Each fast path is compared with its definition.

mod classifier;
mod reducts;
mod regions;
mod samples;
#[cfg(feature = "serde")]
mod stored;
mod tables;
mod triage;
