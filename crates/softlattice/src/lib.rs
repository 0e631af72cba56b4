//! The `softlattice` crate.
