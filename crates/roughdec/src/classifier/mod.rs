//! Deciding new rows.

mod batch;
mod fit;
mod fitted;
mod model;
mod rules;
#[cfg(feature = "serde")]
mod stored;
mod unseen;

pub use self::batch::{Batch, Influence, Prediction};
pub use self::fitted::Classifier;
pub use self::unseen::Unseen;
