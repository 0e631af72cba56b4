//! The fast paths against the general one, on every vector level.

use approx::assert_abs_diff_eq;
use fearless_simd::Level;
use fuzzy_core::Partition;
use rstest::rstest;

use super::accumulator::add_by_layers;
use super::by_pieces;
use crate::{FTransform, Points, vector_levels};

#[rstest]
fn fast_paths_agree_with_the_general_one(
    #[values(
        "a: (0, 0, 0, 3); b: (0, 3, 3, 4); c: (3, 4, 4, 12); d: (4, 12, 12, 12)",
        "day: (2, 4, 6, 8); night: (6, 8, 14, 16); period 12",
        "a: (0, 0, 5, 5); b: (5, 5, 12, 12); c: (7, 7, 7, 7)"
    )]
    partition: Partition,
    #[values(0, 1)] degree: usize,
    #[values(false, true)] is_weighted: bool,
) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut draw = || {
        (0..333)
            .map(|_| f64::from(random.u8(..=96)) / 8.0)
            .collect::<Vec<_>>()
    };
    let (x, y, weights) = (draw(), draw(), draw());
    let points = Points::new(&x, &y).unwrap();
    let points = if is_weighted {
        points.weights(&weights).unwrap()
    } else {
        points
    };
    let block = points.block(0, points.len());

    let empty = FTransform::new(partition)
        .degree(degree)
        .accumulator()
        .unwrap();
    let axis = empty.basis.linear_axis().unwrap();
    let mut general = empty.clone();
    add_by_layers(
        Level::baseline(),
        &empty.basis,
        &mut general.moments,
        &block,
    )
    .unwrap();
    let general = general.finish().unwrap();

    for level in vector_levels::all() {
        let mut fast = empty.clone();
        fast.moments = by_pieces::moments(level, axis, &block, degree == 1).unwrap();
        let fast = fast.finish().unwrap();
        for (fast, general) in fast.iter().flatten().zip(general.iter().flatten()) {
            assert_abs_diff_eq!(fast.weight, general.weight, epsilon = 1e-10);
        }
        let mut layered = empty.clone();
        add_by_layers(level, &empty.basis, &mut layered.moments, &block).unwrap();
        assert_eq!(layered, general.sums);

        let mut values = [0.0; 320];
        assert_eq!(fast.curve.unwrap().trace(level, axis, &x, &mut values), 320);
        for (&x, value) in x.iter().zip(values) {
            assert_abs_diff_eq!(
                value,
                general.inverse_at(&[x]).unwrap().unwrap(),
                epsilon = 1e-12
            );
        }
    }
}
