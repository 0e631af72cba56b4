//! Neutrosophic and interval concepts.
