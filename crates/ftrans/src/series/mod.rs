//! The direct and the inverse transform of points.

mod accumulator;
mod by_pieces;
mod components;
mod curve;
mod inverse;
mod lines;
mod moments;
#[cfg(test)]
mod tests;

pub use accumulator::ComponentAccumulator;
pub use components::{Component, Components};
#[cfg(feature = "serde")]
pub(crate) use moments::Moments;
