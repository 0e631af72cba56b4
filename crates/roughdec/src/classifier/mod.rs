//! Deciding new rows.

mod batch;
#[cfg(feature = "serde")]
mod chain;
mod fitted;
mod model;
#[cfg(feature = "serde")]
mod stored;
mod unseen;

pub use self::batch::{Batch, Influence, Prediction};
pub use self::fitted::Classifier;
pub use self::unseen::Unseen;
