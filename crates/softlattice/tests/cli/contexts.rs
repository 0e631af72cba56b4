//! The commands of the `contexts` group.
