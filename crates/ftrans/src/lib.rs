//! F-transforms of series and grids, and fuzzy partitions that depend on context.
//!
//! A direct F-transform sums up noisy points by one *component* for each fuzzy class of x, and
//! its inverse blends the components into a smooth curve. N. Madrid and S. Díaz-Gómez,
//! "F-transforms for the definition of contextual fuzzy partitions", use it to learn what low,
//! medium and high mean in each class:
//!
//! ```
//! use ftrans::{FTransform, Points, times_of_day};
//!
//! // Made-up readings of a meter, at the hours 3 and 4, and 9 and 10.
//! let hours = [3.0, 4.0, 3.0, 4.0, 9.0, 10.0, 9.0, 10.0];
//! let load = [18.0, 20.0, 20.0, 22.0, 26.0, 30.0, 30.0, 34.0];
//! let partition = FTransform::new(times_of_day()).fit_contextual(Points::new(&hours, &load)?)?;
//!
//! // The same reading is high before dawn, and low in the morning.
//! assert_eq!(partition.label(&[3.5], 25.0)?.unwrap().name(), "high");
//! assert_eq!(partition.label(&[9.5], 25.0)?.unwrap().name(), "low");
//!
//! // At 6 the two classes hold equally. The afternoon has no data, and so no value.
//! assert_eq!(partition.components().inverse_at(&[6.0])?, Some(25.0));
//! assert_eq!(partition.components().inverse_at(&[13.5])?, None);
//! # Ok::<(), ftrans::Error>(())
//! ```
//!
//! | To | Start from | Result |
//! |---|---|---|
//! | Divide x into classes | [`Partition`], [`times_of_day`] | |
//! | Let the data choose the number of classes | [`AutoNodes`] | [`NodeChoice`] |
//! | Smooth points, or estimate their slope | [`FTransform::fit`] | [`Components`] |
//! | Predict y for any x, with no classes to lay out | [`Regression`] | [`Regressor`] |
//! | Label values as low, medium or high | [`FTransform::fit_contextual`] | [`ContextualPartition`], [`Label`] |
//! | Find the values that are rare for their context | [`FTransform::fit_scorer`] | [`Scorer`], [`Score`] |
//! | Do these in chunks or shards | [`FTransform::accumulator`] | [`ComponentAccumulator`], [`ContextualAccumulator`], [`ScoreAccumulator`] |
//! | Smooth, compress or fill a grid | [`GridTransform`] | [`GridComponents`] |
//!
//! Work runs on the caller's rayon pool, and no result depends on the number of threads. With the
//! `serde` feature, accumulators and fitted transforms can be stored. With the `jiff` feature,
//! `Cycle` and `Unit` make numbers of timestamps. [`Points::progress`] follows long work. ndarray
//! 0.17 and jiff 1 are part of the public API.

mod basis;
mod contextual;
mod error;
mod grid;
mod nodes;
mod points;
mod regression;
mod series;
mod slopes;
#[cfg(feature = "serde")]
mod stored;
mod sums;
mod transform;
#[cfg(feature = "jiff")]
mod unit;
mod unusual;
#[cfg(test)]
mod vector_levels;

#[cfg(feature = "jiff")]
pub use fuzzy_core::Cycle;
pub use fuzzy_core::{
    BasicFunction, Degree, Error as ValueError, Partition, Progress, Scale, Shape, Step, Stopped,
    Term, Trapezoid, times_of_day,
};

pub use contextual::{ContextualAccumulator, ContextualPartition, Label, Levels};
pub use error::{Error, Result};
pub use grid::{Float, GridComponent, GridComponents, GridTransform};
pub use nodes::{AutoNodes, NodeChoice, NodeSearch};
pub use points::Points;
pub use regression::{Regression, Regressor};
pub use series::{Component, ComponentAccumulator, Components};
pub use transform::FTransform;
#[cfg(feature = "jiff")]
pub use unit::Unit;
pub use unusual::{Rarest, Score, ScoreAccumulator, Scorer};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
