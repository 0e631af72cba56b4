//! Concepts with their covers.
