//! Degree 1 beside a gap.

use approx::assert_abs_diff_eq;
use ftrans::{FTransform, GridTransform, Partition, Points};
use ndarray::{Array1, Array2};
use rstest::rstest;

/// The class at 9 has only the two points near 6.5, which lie `apart`.
fn inverse_in_the_gap(apart: f64, y: impl Fn(usize, f64) -> f64) -> (Array1<f64>, Array1<f64>) {
    let x = [0.0, 1.0, 2.0, 4.0, 5.0, 6.5, 6.5 + apart, 28.0, 29.0, 30.0];
    let y: Vec<f64> = x.iter().enumerate().map(|(at, &x)| y(at, x)).collect();
    let transform = FTransform::new(Partition::uniform(0.0, 30.0, 11).unwrap()).degree(1);
    let components = transform.fit(Points::new(&x, &y).unwrap()).unwrap();
    let at = Array1::range(6.0, 11.9, 0.5);
    (components.inverse(&at).unwrap(), at)
}

#[rstest]
fn close_points_do_not_carry_the_curve_away(
    #[values(1e-6, 1e-3, 0.1, 1.0)] apart: f64,
    #[values(50.0, 5000.0)] far_side: f64,
) {
    let noisy = |at, x| {
        if x > 20.0 {
            far_side
        } else {
            50.0 + [-0.1, 0.1][at % 2]
        }
    };
    let (values, _) = inverse_in_the_gap(apart, noisy);
    assert!(values.iter().all(|y| (49.0..51.0).contains(y)), "{values}");
}

#[rstest]
fn a_line_still_crosses_the_gap(#[values(1e-3, 0.1, 1.0)] apart: f64) {
    let (values, at) = inverse_in_the_gap(apart, |_, x| 3.0 * x - 7.0);
    assert_abs_diff_eq!(
        values.to_vec()[..],
        (3.0 * at - 7.0).to_vec(),
        epsilon = 1e-9
    );
}

#[test]
fn a_grid_stays_near_its_data_and_a_plane_stays_exact() {
    let mut random = fastrand::Rng::with_seed(1);
    // The last nodes with data see two columns, far from their middle.
    let known = |column, value| if column < 67 { value } else { f64::NAN };
    let noise = Array2::from_shape_fn((4, 130), |(_, column)| known(column, random.f64()));
    let transform = GridTransform::new(64).degree(1);
    let filled = transform.fill(&noise).unwrap();
    assert!(filled.iter().all(|cell| (-1.0..2.0).contains(cell)));

    let plane = |(row, column)| 2.0 * row as f64 - 0.3 * column as f64;
    let cut = Array2::from_shape_fn((4, 130), |cell| known(cell.1, plane(cell)));
    for (cell, &value) in transform.fill(&cut).unwrap().indexed_iter() {
        assert_abs_diff_eq!(value, plane(cell), epsilon = 1e-8);
    }
}
