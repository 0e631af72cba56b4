//! The commands of the `clustering` group.
