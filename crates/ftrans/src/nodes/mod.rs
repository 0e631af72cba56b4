//! Choosing the number of even nodes, by the error on points that were held out.

mod auto;
mod search;
mod sketch;

pub use auto::AutoNodes;
pub use search::{NodeChoice, NodeSearch};
