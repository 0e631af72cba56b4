//! How unusual a value is for its context.

mod rarest;
mod scorer;

pub use rarest::Rarest;
pub use scorer::{Score, ScoreAccumulator, Scorer};
