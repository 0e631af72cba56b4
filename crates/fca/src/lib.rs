//! Formal concept analysis.

mod context;
#[cfg(feature = "draw")]
pub mod draw;
mod error;
mod graded;
mod implication;
mod interval;
mod miner;
mod neutrosophic;
mod order;
mod reshape;
mod scaling;
mod three_way;

pub use error::{Error, Result};
pub use fuzzy_core::{
    Chain, ComplexGrade, ComplexNeutrosophic, Degree, ExpectedLosses, FuzzySet, Logic, Losses,
    Neutrosophic, NeutrosophicValue, Progress, Region, Share, Step, Stopped, Thresholds, Trapezoid,
};
#[allow(unused_imports)]
pub use {
    context::*, graded::*, implication::*, interval::*, miner::*, neutrosophic::*, order::*,
    reshape::*, scaling::*, three_way::*,
};
