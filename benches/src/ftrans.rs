//! Seeded series and images.

use fastrand::Rng;
use ftrans::Partition;
use ndarray::{Array1, Array2};

/// Unsorted x in [0, 1), and a noisy wave over it.
pub fn series(count: usize) -> (Array1<f64>, Array1<f64>) {
    let mut rng = Rng::with_seed(1);
    let x = Array1::from_shape_simple_fn(count, || rng.f64());
    let y = x.mapv(|x| 2.0 + (9.0 * x).sin() + 0.3 * rng.f64());
    (x, y)
}

/// Nodes from 0 to 1 that crowd towards 0. There must be two.
pub fn uneven_nodes(count: usize) -> Vec<f64> {
    Array1::linspace(0.0, 1.0, count).powf(1.5).to_vec()
}

/// The triangles on [`uneven_nodes`].
pub fn uneven_triangles(count: usize) -> Partition {
    Partition::from_nodes(uneven_nodes(count)).expect("the nodes rise")
}

/// A square of ripples under noise, with a share of `gaps`.
pub fn image(side: usize, gaps: f32) -> Array2<f32> {
    let mut rng = Rng::with_seed(1);
    Array2::from_shape_fn((side, side), |(row, column)| match rng.f32() < gaps {
        true => f32::NAN,
        false => (row as f32 / 9.0).sin() * (column as f32 / 31.0).cos() + rng.f32() - 0.5,
    })
}
