//! The exact value of the built-in measures.
//!
//! All nine have one form. An object becomes a *point*, with three or four coordinates for each
//! attribute. On one attribute, the differences of two points' coordinates give a *gap* d in
//! [0, 1]. The attribute's *term* is d, or 2 − 2^(1 − d) for TS1 to TS4; what that has above d is
//! its *bend*. The *distance* 1 − S is the weighted mean of the terms, or that mean's root.
//!
//! Every path gets its values here, and no step depends on the processor or on the order of the
//! attributes. Coordinates are kept to 15 decimal places, so that differences which are equal on
//! paper are equal here; the terms are summed as integers, whose order does not matter; and the
//! mean is rounded to 15 places again.

mod grid;
mod kernel;
mod placing;

pub(crate) use self::grid::{Distance, GRID, on_grid};
pub(crate) use self::kernel::BLOCK;
pub(crate) use self::placing::{Gap, Metric};
