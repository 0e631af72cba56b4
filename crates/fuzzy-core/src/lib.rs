//! Checked values for vague data, shared by the softlattice crates.
//!
//! A value that exists is valid: constructors, [`FromStr`](std::str::FromStr) and (with the
//! `serde` feature) `Deserialize` share one check, and NaN fails it.
//!
//! ```
//! use fuzzy_core::{ComplexNeutrosophic, Losses, NeutrosophicValue, Region};
//!
//! // What is known about two pollutants together is the meet of what is known about each.
//! let pm10: ComplexNeutrosophic = "(0.5@0.7pi, 0.3@1.6pi, 0.3@1.4pi)".parse()?;
//! let no2: ComplexNeutrosophic = "(0.4@0.4pi, 0.5@0.2pi, 0.4@0.7pi)".parse()?;
//! assert_eq!(pm10.meet(no2).to_string(), "(0.4@0.4pi, 0.5@1.6pi, 0.4@1.4pi)");
//!
//! // The costs of accepting, deferring and rejecting fix when each is best.
//! let thresholds = Losses::new([0.0, 2.0, 6.0, 8.0, 2.0, 0.0])?.thresholds();
//! assert_eq!(thresholds.to_string(), "3/4,1/3");
//! assert_eq!(thresholds.region_of_share(6, 8), Region::Positive);
//! assert_eq!(thresholds.region_of_share(5, 8), Region::Boundary);
//! # Ok::<(), fuzzy_core::Error>(())
//! ```
//!
//! | Idea | Types |
//! |---|---|
//! | Degrees and fuzzy sets | [`Degree`], [`Logic`], [`FuzzySet`] |
//! | Neutrosophic numbers | [`Neutrosophic`], [`ComplexNeutrosophic`], `NeutrosophicGraph` |
//! | Picture, Pythagorean and kindred numbers | [`TSpherical`] |
//! | Words as values | [`Scale`], [`Term`] |
//! | Fuzzy intervals | [`Trapezoid`], [`Partition`] |
//! | Timestamps as places in a day, week or year | `Cycle`, `Calendar` |
//! | Numbers as categories | [`Cuts`]; whole columns, with the feature `column` |
//! | Three-way decisions | [`Region`], [`Losses`], [`Thresholds`], [`Share`] |
//! | Long work | [`Progress`] |
//!
//! `NeutrosophicGraph` needs the feature `petgraph`, which is on by default. `Cycle` and
//! `Calendar` need the feature `jiff`. jiff 1, num-complex 0.4 and petgraph 0.8 are part of the public API.

mod chain;
#[cfg(feature = "column")]
pub mod column;
mod complex;
mod cuts;
#[cfg(feature = "jiff")]
mod cycle;
mod degree;
mod error;
mod fuzzy_set;
#[cfg(feature = "petgraph")]
mod graph;
mod linguistic;
mod logic;
mod losses;
mod neutrosophic;
mod partition;
mod progress;
mod region;
mod share;
mod spherical;
mod syntax;
mod thresholds;
mod trapezoid;

pub use chain::{Chain, NeutrosophicValue};
pub use complex::{ComplexGrade, ComplexNeutrosophic};
pub use cuts::Cuts;
#[cfg(feature = "jiff")]
pub use cycle::{Calendar, Cycle};
pub use degree::Degree;
pub use error::{Error, Result};
pub use fuzzy_set::FuzzySet;
#[cfg(feature = "petgraph")]
pub use graph::{EdgeRule, NeutrosophicGraph, Violation};
pub use linguistic::{Scale, Term};
pub use logic::Logic;
pub use losses::{ExpectedLosses, Losses};
pub use neutrosophic::Neutrosophic;
pub use partition::{BasicFunction, Partition, Shape, times_of_day};
pub use progress::{Progress, ProgressCounter, Step, Stopped};
pub use region::Region;
pub use share::Share;
pub use spherical::TSpherical;
pub use thresholds::Thresholds;
pub use trapezoid::Trapezoid;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
