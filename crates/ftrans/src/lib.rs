//! The `ftrans` crate.
