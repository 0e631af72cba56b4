//! Rough sets and three-way decisions: accept, defer or reject, whichever costs least.
//!
//! The method is Yao's decision-theoretic rough sets, with the linguistic probability of
//! S. Majumder, S. Kar and E. Samanta, "A fuzzy rough hybrid decision making technique for
//! identifying the infected population of COVID-19", *Soft Computing* (2020),
//! <https://doi.org/10.1007/s00500-020-05451-0>.
//!
//! ```
//! use roughdec::{DecisionTable, Reducts, Region, Schema, ThreeWay};
//!
//! // Pawlak's six patients. The second and the fifth look alike, but only one has flu.
//! let schema = Schema::new(["headache", "muscle pain", "temperature"], "flu")?;
//! let table = DecisionTable::from_rows(&schema, [
//!     ["no", "yes", "high", "yes"],
//!     ["yes", "no", "high", "yes"],
//!     ["yes", "yes", "very high", "yes"],
//!     ["no", "yes", "normal", "no"],
//!     ["yes", "no", "high", "no"],
//!     ["no", "yes", "very high", "yes"],
//! ])?;
//!
//! let flu = table.approximation("yes")?;
//! assert!(flu.lower.ones().eq([0, 2, 5]));
//! assert!(flu.upper.ones().eq([0, 1, 2, 4, 5]));
//!
//! // Temperature with either other symptom says as much as all three.
//! assert_eq!(Reducts::default().all(&table)?, [[0, 2], [1, 2]]);
//!
//! // A missed case costs 6, a false alarm 8, and a second look 2.
//! let model = ThreeWay::from_losses("0,2,6,8,2,0".parse()?).target("yes").fit(&table)?;
//! assert_eq!(model.predict(&["yes", "no", "very high"])?.region, Region::Positive);
//! assert_eq!(model.predict(&["yes", "no", "high"])?.region, Region::Boundary);
//! # Ok::<(), roughdec::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Build a table | [`DecisionTable`], [`Schema`], [`TableBuilder`] |
//! | Count a stream, or shards | [`TableAccumulator`], [`SchemaAccumulator`] |
//! | Approximate a set | [`DecisionTable::approximation`], [`DecisionTable::fuzzy_approximation`] |
//! | Find regions and their rules | [`ThreeWay`], [`Regions`], [`Rule`] |
//! | Drop needless attributes | [`Reducts`], [`DecisionTable::dependency`] |
//! | Decide new rows | [`Classifier`], [`Batch`], [`HoldOut`], [`Evaluation`] |
//! | Use rules, or another model's scores | [`Method`] |
//! | Keep the error within a bound | [`ThreeWay::within_error`], [`ErrorBound`] |
//! | Choose among any number of actions | [`Costs`] |
//! | Decide from words, without known outcomes | [`Triage`] |
//!
//! The `serde` feature stores classifiers and accumulators. ndarray 0.17 and fixedbitset 0.5 are
//! part of the public API.

mod bound;
mod classes;
mod classifier;
mod costs;
mod ensemble;
mod entropy;
mod error;
mod estimate;
mod evaluation;
mod fuzzy;
mod outcomes;
mod reduct;
mod regions;
mod rules;
mod scores;
mod table;
mod three_way;
mod tree;
mod triage;
#[cfg(feature = "serde")]
mod version;

pub use bound::ErrorBound;
pub use classes::Classes;
pub use classifier::{Batch, Classifier, Influence, Prediction, Unseen};
pub use costs::{Bill, Choice, Chooser, ClassChoices, Costs};
pub use error::{Error, Result};
pub use evaluation::{CalibrationBand, CurvePoint, Evaluation, HoldOut};
pub use fixedbitset::FixedBitSet;
pub use fuzzy::{FuzzyApproximation, event_probability};
pub use fuzzy_core::column::{Case, Cell, Fault, Grouping, Refusal, Value};
pub use fuzzy_core::{
    Cuts, Degree, Error as ValueError, FuzzySet, Logic, Losses, Progress, Region, Scale, Share,
    Step, Stopped, Term, Thresholds,
};
pub use outcomes::{Outcomes, Tally};
pub use reduct::Reducts;
pub use regions::{Approximation, Regions};
pub use rules::{Condition, Requirement, Rule};
pub use table::{
    Attribute, DecisionTable, Schema, SchemaAccumulator, TableAccumulator, TableBuilder,
};
pub use three_way::{Method, ThreeWay, Verdict};
pub use triage::{Assessment, Criterion, Estimator, Group, Groups, Triage, linguistic_probability};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
