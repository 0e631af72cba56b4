//! Graded contexts, whose concepts are those of a derived crisp context.

mod chain;
mod concept;
mod context;
mod encoding;
mod miner;

pub use self::concept::{GradedConcept, GradedFound};
pub use self::context::GradedContext;
pub use self::miner::{GradedMiner, Grading};
