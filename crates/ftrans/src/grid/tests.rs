//! The same grid on every vector level.

use ndarray::Array2;
use rstest::rstest;

use crate::{GridTransform, vector_levels};

#[rstest]
fn every_vector_level_gives_the_same_bits(#[values(0, 1)] degree: usize) {
    let mut random = fastrand::Rng::with_seed(1);
    let cell = |_| {
        if random.u8(..4) == 0 {
            f32::NAN
        } else {
            random.f32()
        }
    };
    let grid = Array2::from_shape_fn((23, 71), cell);
    let transform = GridTransform::new(5).degree(degree);
    let expected = transform.smooth(&grid).unwrap();
    for level in vector_levels::all() {
        let mut found = Array2::zeros(grid.dim());
        let components = transform
            .fit_at(level, grid.view(), Default::default())
            .unwrap();
        components.inverse_at(level, found.view_mut()).unwrap();
        assert_eq!(found, expected);
    }
}
