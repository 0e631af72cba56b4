//! Contexts made from other contexts.
