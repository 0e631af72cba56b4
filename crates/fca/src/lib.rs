//! Formal concept analysis: the groups of objects that share attributes, their order, and the rules
//! between the attributes.
//!
//! ```
//! use fca::{Basis, Context, Miner};
//!
//! let context = Context::from_cells(
//!     ["frog", "duck", "owl"],
//!     ["has gills", "swims", "flies"],
//!     [
//!         ["X", "X", "."],
//!         [".", "X", "X"],
//!         [".", ".", "X"],
//!     ],
//! )?;
//!
//! // The concepts come from the most general to the most special.
//! let lattice = Miner::new().lattice(&context)?;
//! assert_eq!(lattice.concepts()[1].to_string(), "({frog, duck}, {swims})");
//! assert_eq!(lattice.concepts()[2].to_string(), "({duck, owl}, {flies})");
//! assert_eq!(lattice.concepts()[lattice.meet(1, 2)?].extent_names(), ["duck"]);
//!
//! // Whatever has gills swims.
//! assert!(Basis::new().canonical(&context)?.entails([0], [1])?);
//! # Ok::<(), fca::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Read, write and reshape a context | [`Context`] |
//! | Scale a table of categories and numbers | [`Column`] |
//! | Count, stream or collect concepts, and order them | [`Miner`], [`Lattice`], [`Poset`] |
//! | Pick the concepts that matter, without the lattice | [`MinerOf::most_stable`], [`MinerOf::aoc_poset`] |
//! | Find implications, and complete them with an expert | [`Basis`], [`Implications`], [`Exploration`] |
//! | List association rules | [`RuleSearch`] |
//! | Cover the crosses with the fewest concepts | [`FactorSearch`] |
//! | Mine a table of degrees | [`GradedContext`], [`GradedMiner`] |
//! | Find what is shared and what is wholly absent | [`ThreeWayMiner`] |
//! | Mine a table of neutrosophic values | [`NeutrosophicContext`], [`FullLattice`] |
//! | Make such values from readings | [`ReadingAccumulator`] |
//! | Allow partial matches, and decide from them | [`IntervalSearch`], [`Recommender`] |
//! | Draw a line diagram (feature `draw`) | `draw::Drawer` |
//!
//! Neutrosophic concepts follow P. K. Singh, "Complex neutrosophic concept lattice and its
//! applications to air quality analysis", *Chaos, Solitons and Fractals* 109 (2018) 206–213.
//! Interval concepts follow "The Interval Parameter Optimization Model Based on Three-Way Decision
//! Space and Its Application on 'Green Products Recommendation'", *Discrete Dynamics in Nature and
//! Society* (2020), article 9587353.
//!
//! The `serde` feature serialises results. ndarray 0.17, petgraph 0.8 and
//! num-bigint 0.5 are part of the public API.

mod association;
mod bits;
mod concept;
mod context;
#[cfg(feature = "draw")]
pub mod draw;
mod error;
mod exploration;
mod factors;
mod graded;
mod implication;
mod interval;
mod miner;
mod neutrosophic;
mod order;
mod reshape;
mod scaling;
mod three_way;

pub use association::{AssociationRule, RuleOrder, RuleSearch};
pub use concept::{Concept, Found};
pub use context::{Context, Indices, Origin, Values};
pub use error::{Error, Result};
pub use exploration::{Answer, Exploration};
pub use factors::{Factor, FactorSearch, Factors};
pub use fuzzy_core::column::{self, Case, Grouping};
#[cfg(feature = "jiff")]
pub use fuzzy_core::{Calendar, Cycle};
pub use fuzzy_core::{
    Chain, ComplexGrade, ComplexNeutrosophic, Cuts, Degree, Error as ValueError, ExpectedLosses,
    FuzzySet, Logic, Losses, Neutrosophic, NeutrosophicValue, Progress, Region, Share, Step,
    Stopped, TSpherical, Thresholds, Trapezoid,
};
pub use graded::{GradedConcept, GradedContext, GradedFound, GradedMiner, Grading};
pub use implication::{Basis, Implication, Implications};
pub use interval::{
    Decision, DecisionRule, Evidence, Interval, IntervalConcept, IntervalExtents, IntervalSearch,
    IntervalSpace, Reason, Recommendation, Recommender, Stage, Suggestion,
};
pub use miner::{Encoding, MinSupport, Miner, MinerOf, Stable, Usual};
pub use neutrosophic::{
    Bands, Course, FullConcept, FullLattice, Fuzzified, NeutrosophicConcept, NeutrosophicContext,
    ReadingAccumulator, Seasons, season,
};
pub use num_bigint::BigUint;
pub use order::{Lattice, Poset};
pub use reshape::MAX_DERIVED_CELLS;
pub use scaling::{Column, ColumnBuilder, Scaling};
pub use three_way::{Induced, ThreeWayConcept, ThreeWayFound, ThreeWayMiner};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
