//! Seeded many-valued tables, and the contexts that come of them.

use fca::{Column, Context, GradedContext};
use ndarray::Array2;

/// Four-valued columns in which rows mostly follow one of twelve kinds, as in a field guide. Such
/// data has many exact implications.
pub fn categories(objects: usize, columns: usize) -> Vec<Vec<&'static str>> {
    const VALUES: [&str; 4] = ["none", "faint", "clear", "strong"];
    let mut rng = fastrand::Rng::with_seed(1);
    let kinds: Vec<usize> = (0..objects).map(|_| rng.usize(..12)).collect();
    let mut column = || {
        // Each kind has one usual value, and perhaps another.
        let choices: [[usize; 2]; 12] = std::array::from_fn(|_| {
            let usual = rng.usize(..4);
            [usual, if rng.bool() { usual } else { rng.usize(..4) }]
        });
        let cell = |&kind: &usize| VALUES[choices[kind][rng.usize(..2)]];
        kinds.iter().map(cell).collect()
    };
    (0..columns).map(|_| column()).collect()
}

/// Columns of numbers that are all but surely different.
pub fn measurements(objects: usize, columns: usize) -> Vec<Vec<f64>> {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut column = || (0..objects).map(|_| 100.0 * rng.f64()).collect();
    (0..columns).map(|_| column()).collect()
}

/// The default scaling of such columns.
pub fn scale(categories: &[Vec<&str>], measurements: &[Vec<f64>]) -> fca::Result<Context> {
    let mut columns = Vec::new();
    for cells in categories {
        let name = format!("c{}", columns.len());
        columns.push(Column::categories(name, cells.iter().map(Some)));
    }
    for cells in measurements {
        let name = format!("c{}", columns.len());
        columns.push(Column::numbers(name, cells.iter().copied().map(Some))?);
    }
    Context::from_columns(&columns)
}

/// Degrees that are drawn evenly from the chain with so many `steps`.
pub fn graded(objects: usize, attributes: usize, steps: u32) -> fca::Result<GradedContext> {
    let mut rng = fastrand::Rng::with_seed(3);
    let degree = || f64::from(rng.u32(..=steps)) / f64::from(steps);
    let degrees = Array2::from_shape_simple_fn((objects, attributes), degree);
    let names = |count: usize| (1..=count).map(|number| number.to_string());
    GradedContext::new(names(objects), names(attributes), degrees.view())
}
