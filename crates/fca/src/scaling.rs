//! Scaling of many-valued tables.

/// Why a table cannot be scaled.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ScalingError {}
