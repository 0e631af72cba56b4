//! The commands of the `rough` group.
