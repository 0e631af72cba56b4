//! The commands of the `interval` group.
