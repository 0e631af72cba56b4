//! Choosing the number of even nodes, by the error on points that were held out.

mod auto;
mod folds;
mod search;
mod several;
mod sketch;

pub use auto::AutoNodes;
pub use search::{NodeChoice, NodeSearch};
pub(crate) use several::choose_counts;
