//! The fast paths against the plain one, on every vector level.

use approx::assert_abs_diff_eq;
use fuzzy_core::Partition;
use rstest::rstest;

use super::accumulator::add_one_by_one;
use super::curve::Curve;
use super::tally;
use crate::{FTransform, Points, vector_levels};

#[rstest]
fn fast_paths_agree_with_the_plain_one(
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
    let mut plain = empty.clone();
    add_one_by_one(&empty.basis, &mut plain.moments, &block).unwrap();
    let plain = plain.finish().unwrap();

    for level in vector_levels::all() {
        let mut fast = empty.clone();
        fast.moments = tally::moments(level, axis, &block, degree == 1).unwrap();
        let fast = fast.finish().unwrap();
        for (fast, plain) in fast.iter().flatten().zip(plain.iter().flatten()) {
            assert_abs_diff_eq!(fast.weight, plain.weight, epsilon = 1e-10);
        }
        let mut values = vec![0.0; x.len()];
        assert!(Curve::new(axis, &fast).trace(level, axis, &x, &mut values));
        for (&x, value) in x.iter().zip(values) {
            assert_abs_diff_eq!(
                value,
                plain.inverse_at(&[x]).unwrap().unwrap(),
                epsilon = 1e-12
            );
        }
    }
}
