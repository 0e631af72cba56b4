//! Graded contexts.
