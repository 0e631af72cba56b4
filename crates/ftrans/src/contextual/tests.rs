//! The fast second pass against the general one, on every vector level.

use approx::assert_abs_diff_eq;
use fuzzy_core::Partition;
use rstest::rstest;

use super::accumulator::split_by_layers;
use super::pairs;
use super::split::Split;
use crate::{FTransform, Points, vector_levels};

#[rstest]
fn pairs_agree_with_layers(
    #[values(
        "a: (-inf, -inf, 1, 3); b: (0, 3, 3, 4); c: (3, 4, inf, inf)",
        "day: (2, 4, 6, 8); night: (6, 8, 14, 16); period 12",
        "a: (0, 0, 5, 5); b: (5, 5, 12, 12); c: (7, 7, 7, 7); empty: (7.01, 7.01, 7.02, 7.02)"
    )]
    partition: Partition,
    #[values(0, 1)] degree: usize,
) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut draw = || {
        (0..333)
            .map(|_| f64::from(random.u8(..=96)) / 8.0)
            .collect::<Vec<_>>()
    };
    let (x, y, weights) = (draw(), draw(), draw());
    let points = Points::new(&x, &y).unwrap().weights(&weights).unwrap();
    let components = FTransform::new(partition)
        .degree(degree)
        .fit(points)
        .unwrap();
    let (axis, block) = (
        components.basis().linear_axis().unwrap(),
        points.block(0, x.len()),
    );

    for level in vector_levels::all() {
        let mut layered = vec![Split::default(); components.class_count()];
        split_by_layers(level, &components, &mut layered, &block).unwrap();
        let paired = pairs::splits(level, axis, &components, &block).unwrap();
        for (paired, layered) in paired.iter().zip(&layered) {
            assert_abs_diff_eq!(paired.weights[..], layered.weights, epsilon = 1e-10);
            assert_abs_diff_eq!(paired.residuals[..], layered.residuals, epsilon = 1e-10);
        }
    }
}
