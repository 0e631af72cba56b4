//! Interval concepts and three-way decisions.

mod attributes;
mod bayes;
mod bounds;
mod concept;
mod decision;
mod histogram;
mod layer;
mod matches;
mod narrowing;
mod order;
mod parameters;
mod recommender;
mod redundancy;
mod regional;
mod rule;
mod search;
mod space;

pub use concept::IntervalConcept;
pub use decision::{Decision, Evidence, Reason, Recommendation, Stage, Suggestion};
pub use parameters::{Interval, IntervalExtents};
pub use recommender::{DecisionRule, Recommender};
pub use search::IntervalSearch;
pub use space::IntervalSpace;
