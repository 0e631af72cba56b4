//! The transform that lays out its own nodes.

use ftrans::{AutoNodes, Error, Points, Regression};
use ndarray::{Array1, Array2, Axis};
use proptest::prelude::*;

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn every_finite_x_has_a_value_within_the_data(
        size in (1..12_usize, 1..4_usize),
        nodes in prop::option::of(1..9_usize),
        period in prop::option::of(Just(7.0)),
        seed: u64,
    ) {
        let mut random = fastrand::Rng::with_seed(seed);
        let x = Array2::from_shape_simple_fn(size, || f64::from(random.i8(..3).max(-3).pow(3)));
        let y = Array1::from_shape_simple_fn(size.0, || random.f64());
        let regression = nodes.map_or(Regression::new(), |count| Regression::new().nodes(count));
        let regressor = period.map_or(regression, |it| regression.period(it)).fit(Points::new(&x, &y)?)?;
        let at = Array2::from_shape_simple_fn((20, size.1), || 80.0 * random.f64() - 40.0);
        prop_assert!(regressor.predict(&at)?.iter().all(|value| (0.0..=1.0).contains(value)));
    }
}

#[test]
fn one_variable_has_the_choice_of_auto_nodes() {
    let x = Array1::<f64>::linspace(0.0, 9.0, 100);
    let y = x.sin();
    let points = Points::new(&x, &y).unwrap();
    let (regressor, choice) = (
        Regression::new().fit(points).unwrap(),
        AutoNodes::new().choose(points).unwrap(),
    );
    assert_eq!(regressor.node_counts(), [choice.count]);
    assert_eq!(regressor.held_out_error(), choice.held_out_error);
}

#[test]
fn each_variable_gets_the_nodes_that_it_needs() {
    let mut random = fastrand::Rng::with_seed(1);
    let x = Array2::from_shape_simple_fn((600, 3), || random.f64());
    let y = x.map_axis(Axis(1), |x| (9.0 * x[1]).sin() + x[0] + 0.3 * random.f64());
    let regressor = Regression::new()
        .degree(1)
        .fit(Points::new(&x, &y).unwrap())
        .unwrap();
    assert!(
        matches!(regressor.node_counts()[..], [1, 7..30, 1]),
        "{:?}",
        regressor.node_counts()
    );
    // The noise alone has 0.087.
    assert!(regressor.held_out_error().unwrap() < 0.11);
}

#[test]
fn a_gap_takes_its_value_from_the_data_near_it() {
    let points = Points::new(&[0.0, 1.0, 20.0, 100.0], &[5.0, 5.0, 5.0, 90.0]).unwrap();
    let regressor = Regression::new().nodes(101).fit(points).unwrap();
    assert_eq!(
        regressor.predict(&[10.0, 1e9]).unwrap().to_vec(),
        [5.0, 90.0]
    );
    assert!(matches!(
        regressor.predict(&[f64::INFINITY]),
        Err(Error::OutOfRange { .. })
    ));
    assert!(
        Regression::new()
            .fit(points.weights(&[0.0; 4]).unwrap())
            .is_err()
    );

    #[cfg(feature = "serde")]
    {
        let stored = serde_json::to_string(&regressor).unwrap();
        assert_eq!(serde_json::from_str(&stored).ok(), Some(regressor));
    }
}
