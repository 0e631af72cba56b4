//! The fewest concepts that cover a context's crosses.

mod cover;
mod search;
mod uncovered;

pub use self::search::{Factor, FactorSearch, Factors};
