//! Implications and association rules.
