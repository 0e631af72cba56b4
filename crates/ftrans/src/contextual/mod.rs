//! Low, medium and high, for each class of a context.

mod accumulator;
mod label;
mod pairs;
mod partition;
mod split;
#[cfg(test)]
mod tests;

pub use accumulator::ContextualAccumulator;
pub use label::{Label, Levels};
pub use partition::ContextualPartition;
#[cfg(feature = "serde")]
pub(crate) use split::Split;
