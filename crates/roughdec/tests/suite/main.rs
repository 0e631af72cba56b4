//! The crate's tests, as one program. Each fast path is compared with its definition.

mod bound;
mod classifier;
mod costs;
#[cfg(feature = "serde")]
mod format_1;
#[cfg(feature = "serde")]
mod format_2;
mod reducts;
mod regions;
mod rules;
mod samples;
mod scores;
#[cfg(feature = "serde")]
mod stored;
mod tables;
mod triage;
