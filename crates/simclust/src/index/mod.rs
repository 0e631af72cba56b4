//! An index that finds the nearest points exactly, and measures few of them.
//!
//! Points that lie together share a leaf, and leaves that lie together share a branch ([`nodes`]).
//! A [`search`] goes to the nearest nodes first, and drops what a lower bound on the distance shows
//! to be farther than the points it has. From the cheapest, the bounds come from:
//!
//! 1. the box around a node's points ([`boxes`]);
//! 2. one byte for each coordinate, for 64 points at once ([`bytes`]);
//! 3. one `f32` for each coordinate, for 16 points at once ([`floats`]).
//!
//! Whatever is left is measured by the [`Metric`](crate::metric::Metric). No bound exceeds the
//! measured distance, so the bounds and the shape of the index change the time, never the result.
//! Searches run in a [`batch`], so that they share what they fetch from memory.

mod batch;
mod boxes;
mod build;
mod bytes;
mod floats;
mod nodes;
mod search;

pub(crate) use self::batch::{BATCH, Batch};
pub(crate) use self::build::Index;
pub(crate) use self::search::{Neighbour, Outside};
