//! Choosing the number of nodes.

use approx::assert_relative_eq;
use ftrans::{AutoNodes, Error, FTransform, Points};
use ndarray::{Array1, Axis};
use rstest::rstest;

fn noise(count: usize) -> Array1<f64> {
    let mut random = fastrand::Rng::with_seed(1);
    Array1::from_shape_simple_fn(count, || random.f64() - 0.5)
}

/// With five laps the folds are known, so the error can be worked out from the points themselves.
#[rstest]
fn the_error_is_that_of_the_held_out_points(
    #[values(0, 1)] degree: usize,
    #[values((400, 1e-9), (30_000, 1e-3))] (count, tolerance): (usize, f64),
) {
    let x = Array1::range(0.5, count as f64, 1.0) * (5.0 / count as f64);
    let y = (&x * std::f64::consts::TAU * 3.0).sin() + noise(count);
    let weights = noise(count).abs().mapv(|it| 1.0 + it.sqrt());
    let points = Points::new(&x, &y).unwrap().weights(&weights).unwrap();
    let choice = AutoNodes::new()
        .period(1.0)
        .degree(degree)
        .choose(points)
        .unwrap();

    let transform = FTransform::new(choice.partition).degree(degree);
    let squares = (0..5).map(|lap| {
        let is_held_out = x.mapv(|x| f64::from(x.floor() == f64::from(lap)));
        let kept = &weights * (1.0 - &is_held_out);
        let components = transform
            .fit(Points::new(&x, &y).unwrap().weights(&kept).unwrap())
            .unwrap();
        ((components.inverse(&x).unwrap() - &y).pow2() * &weights * is_held_out).sum()
    });
    let expected = (squares.sum::<f64>() / weights.sum()).sqrt();
    assert_relative_eq!(
        choice.held_out_error.unwrap(),
        expected,
        max_relative = tolerance
    );
    // The noise alone has 0.289.
    assert!(expected < 0.32, "{expected}");
}

#[rstest]
#[case::noise(0.0, 2..=5)]
#[case::slow_wave(6.0, 9..=60)]
#[case::fast_wave(200.0, 89..=89)]
fn the_count_follows_the_curve_up_to_twice_the_root_of_the_points(
    #[case] frequency: f64,
    #[case] counts: std::ops::RangeInclusive<usize>,
) {
    let x = Array1::linspace(0.0, 1.0, 2000);
    let y = (&x * frequency).sin() + noise(2000);
    let choice = AutoNodes::new()
        .choose(Points::new(&x, &y).unwrap())
        .unwrap();
    assert!(counts.contains(&choice.count), "{}", choice.count);
}

#[test]
fn a_cycle_gets_no_more_nodes_than_it_has_places() {
    let hours = Array1::range(0.0, 240.0, 1.0);
    let y = hours.mapv(|hour: f64| (hour % 24.0).powi(2) % 7.0);
    let choice = AutoNodes::new()
        .period(24.0)
        .choose(Points::new(&hours, &y).unwrap());
    assert_eq!(choice.unwrap().count, 24);
}

/// Each lap has its own spells, which tell nothing about another lap.
#[test]
fn spells_within_a_lap_are_not_taken_for_a_season() {
    let times = Array1::range(0.0, 1200.0, 1.0);
    let spells: Vec<usize> = (0..1200).map(|time| time / 10).collect();
    let (places, y) = (&times % 300.0, noise(120).select(Axis(0), &spells));
    let (nodes, points) = (
        AutoNodes::new().period(300.0),
        Points::new(&places, &y).unwrap(),
    );
    assert!(nodes.choose(points).unwrap().count > 20);
    assert!(
        nodes
            .choose(points.unwrapped(&times).unwrap())
            .unwrap()
            .count
            < 8
    );
}

#[test]
fn chunks_give_the_same_choice() {
    let (x, y) = (
        Array1::<f64>::range(0.0, 500.0, 1.0).to_vec(),
        noise(500).to_vec(),
    );
    let mut search = AutoNodes::new().search([0.0, 499.0], 500).unwrap();
    for (x, y) in x.chunks(7).zip(y.chunks(7)) {
        search.add(Points::new(x, y).unwrap()).unwrap();
    }
    assert_eq!(
        search.finish(),
        AutoNodes::new().choose(Points::new(&x, &y).unwrap())
    );
}

#[rstest]
#[case::none(&[], &[], 1, None)]
#[case::one(&[3.0], &[1.0], 1, None)]
#[case::one_x(&[3.0, 3.0], &[1.0, 2.0], 1, Some(1.0))]
#[case::huge(&[0.0, 1.0], &[1e300, -1e300], 2, None)]
fn too_little_to_choose_from_gives_the_fewest_nodes(
    #[case] x: &[f64],
    #[case] y: &[f64],
    #[case] count: usize,
    #[case] error: Option<f64>,
) {
    let choice = AutoNodes::new().choose(Points::new(x, y).unwrap()).unwrap();
    assert_eq!((choice.count, choice.held_out_error), (count, error));
}

#[test]
fn a_bad_point_is_named() {
    let mut search = AutoNodes::new().search([0.0, 1.0], 2).unwrap();
    let beyond = search.add(Points::new(&[0.5, 2.0], &[1.0, 1.0]).unwrap());
    assert!(matches!(beyond, Err(Error::Uncovered { index: 1, .. })));
    let nan = AutoNodes::new().choose(Points::new(&[0.5, f64::NAN], &[1.0, 1.0]).unwrap());
    assert!(matches!(nan, Err(Error::OutOfRange { index: 1, .. })));
}
