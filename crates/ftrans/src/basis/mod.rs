//! The basic functions of a transform, indexed so that a point's classes are found at once.
//!
//! The corners of one partition's classes are its *knots*, which cut the line into *pieces*
//! (`knots`). Each piece lists the classes that cover it (`axis`), after any period has been laid
//! flat (`laps`). With several variables, a class is a product of one class for each (`product`).

mod axis;
mod knots;
mod lanes;
mod laps;
mod product;

pub(crate) use axis::Axis;
pub(crate) use knots::{BATCH, bounded_width};
pub(crate) use lanes::Lanes;
pub(crate) use product::{Basis, MOST_VARIABLES};
