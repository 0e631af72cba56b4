//! `softlattice._core`: takes columns from the Python package, calls a crate, and returns columns.
//!
//! A class that pickles is built from its stored JSON, which `__getnewargs__` gives.

mod arguments;
mod classifier;
mod columns;
mod concepts;
mod context;
mod failure;
mod interval;
mod order;
mod ratings;
mod readings;
mod regressor;
mod rules;
mod series;
mod tables;
mod triage;
mod work;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::{
        classifier::Classifier,
        concepts::Concepts,
        context::{Context, is_cross},
        interval::{interval_concepts, recommend},
        order::Order,
        ratings::Ratings,
        readings::Readings,
        regressor::Regressor,
        rules::{factors, implications, rules},
        series::{Components, ContextSums, Contextual, Nodes, Sums, grid, places},
        tables::{Counts, Schema, Survey, Table},
        triage::triage,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
