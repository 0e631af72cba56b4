//! The commands of the `neutrosophic` group.
