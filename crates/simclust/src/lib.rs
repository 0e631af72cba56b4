//! The `simclust` crate.
