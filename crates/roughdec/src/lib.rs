//! The `roughdec` crate.
