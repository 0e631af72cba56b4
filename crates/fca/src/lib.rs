//! Formal concept analysis.

mod crisp;
#[cfg(feature = "draw")]
pub mod draw;
mod toolbox;
mod vague;

#[allow(unused_imports)]
pub use {crisp::*, toolbox::*, vague::*};
