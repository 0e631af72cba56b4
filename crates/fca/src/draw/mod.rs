//! Line diagrams.
