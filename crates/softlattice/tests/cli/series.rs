//! The commands of the `series` group.
