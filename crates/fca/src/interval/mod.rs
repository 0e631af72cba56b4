//! Interval concepts and three-way decisions.

/// Why a query cannot be answered.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum IntervalError {}
