//! Contexts that are derived from others, checked against their definitions.

mod graded;
mod reshape;
mod scaling;
mod three_way;

use fca::Context;
use proptest::collection::vec;
use proptest::prelude::*;

fn contexts() -> impl Strategy<Value = Context> {
    (0..6_usize, 0.1..0.9).prop_flat_map(|(width, density)| {
        vec(vec(prop::bool::weighted(density), width), 0..7).prop_map(move |rows| {
            let rows = rows.iter().map(|row| (0..width).filter(|&m| row[m]));
            Context::from_rows(width, rows).unwrap()
        })
    })
}
