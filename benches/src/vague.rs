//! Neutrosophic tables, readings, and products to decide about.

use std::f64::consts::TAU;

use fastrand::Rng;
use fca::{
    Bands, ComplexNeutrosophic, Context, Degree, Losses, NeutrosophicContext, NeutrosophicValue,
    Trapezoid,
};
use ndarray::Array2;

/// The decision attributes of [`products`].
pub const DECISIONS: [usize; 2] = [0, 1];

/// A table whose levels are multiples of 1/`steps`. In each chain, an attribute lies within `noise`
/// of a level of its own, so less noise gives more order among the attributes and fewer concepts.
pub fn table(
    objects: usize,
    attributes: usize,
    steps: u32,
    noise: f64,
) -> NeutrosophicContext<ComplexNeutrosophic> {
    let (mut random, steps) = (Rng::with_seed(41), f64::from(steps));
    let values = Array2::from_shape_fn((objects, attributes), |(_, attribute)| {
        ComplexNeutrosophic::from_levels(|chain| {
            let quality =
                attribute as f64 / attributes as f64 * (1.0 - noise) + noise * random.f64();
            let level = (chain.bottom().get() - quality).abs();
            Degree::saturating((level * steps).round() / steps)
        })
    });
    let names = |count: usize| (0..count).map(|index| index.to_string());
    NeutrosophicContext::new(names(objects), names(attributes), values.view())
        .expect("a name for each row and column")
}

/// Bands that cut [`readings`] into about thirds.
pub fn bands() -> Bands {
    let band = |a, b, c, d| Trapezoid::new(a, b, c, d).expect("corners in order");
    Bands {
        acceptable: band(f64::NEG_INFINITY, f64::NEG_INFINITY, 35.0, 75.0),
        uncertain: band(35.0, 75.0, 115.0, 150.0),
        unacceptable: band(115.0, 150.0, f64::INFINITY, f64::INFINITY),
    }
}

/// Seasonal readings of six quantities at twelve stations, of which some are missing.
pub fn readings(rows: usize) -> Vec<(&'static str, Degree, [Option<f64>; 6])> {
    const STATIONS: [&str; 12] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"];
    let mut random = Rng::with_seed(42);
    let row = |row: usize| {
        let place = random.f64();
        let mean = 90.0 + 40.0 * (TAU * place).cos();
        let values = [(); 6].map(|()| (random.f64() > 0.03).then(|| 2.0 * mean * random.f64()));
        (STATIONS[row % 12], Degree::saturating(place), values)
    };
    (0..rows).map(row).collect()
}

/// Objects that have each attribute half of the time. The two [`DECISIONS`] mostly follow
/// attribute 2, so under [`losses`] a query with it is decided, and one without it is deferred.
pub fn products(objects: usize, attributes: usize) -> Context {
    let mut random = Rng::with_seed(43);
    let rows = (0..objects).map(|_| {
        let mut row: Vec<_> = (2..attributes).filter(|_| random.bool()).collect();
        let chance = if row.first() == Some(&2) { 0.9 } else { 0.1 };
        row.extend(DECISIONS.into_iter().filter(|_| random.f64() < chance));
        row
    });
    Context::from_rows(attributes, rows).expect("attributes in range")
}

/// Losses that accept from 3/4, and reject up to 1/3.
pub fn losses() -> Losses {
    Losses::new([0.0, 2.0, 6.0, 8.0, 2.0, 0.0]).expect("losses in order")
}
