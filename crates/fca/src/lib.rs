//! Formal concept analysis.
