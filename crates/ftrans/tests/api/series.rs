//! Direct and inverse transforms of points.

use approx::assert_abs_diff_eq;
use ftrans::{Error, FTransform, Partition, Points, Shape, Trapezoid, times_of_day};
use ndarray::{Array1, Array2, array};
use proptest::prelude::*;
use rstest::rstest;

use crate::on_threads;
use crate::plain::{assert_close, cases, covers, known, partitions};

proptest! {
    #[test]
    fn both_transforms_follow_their_definitions(case in cases(), degree in 0..2_usize) {
        let found = FTransform::new(case.partition.clone()).degree(degree).fit(case.points())?;
        let expected = case.direct(degree);
        for (component, line) in found.iter().zip(&expected) {
            assert_close(component.as_ref().map(|component| component.slopes[0]), line.map(|line| line.1));
            if let Some((component, (height, slope))) = component.zip(*line) {
                assert_close(Some(component.value), Some(height + slope * component.centre[0]));
            }
        }
        let x = (-16..56).map(|step| f64::from(step) / 4.0);
        let (covered, uncovered): (Vec<f64>, _) = x.partition(|&x| covers(&case.partition, x));
        for (&x, value) in covered.iter().zip(found.inverse(&covered)?) {
            let expected = case.inverse(&expected, x);
            assert_close(known(value), expected);
            assert_close(found.inverse_at(&[x])?, expected);
        }
        for x in uncovered {
            prop_assert_eq!(found.inverse(&[x]), Err(Error::Uncovered { index: 0, column: 0, x }));
        }
    }

    #[test]
    fn proposition_1_a_component_minimises_the_weighted_squared_error(case in cases(), step in 1e-3..5.0) {
        let components = FTransform::new(case.partition.clone()).fit(Points::new(&case.x, &case.y)?)?;
        for (class, value) in components.values().into_iter().enumerate() {
            let weights: Vec<f64> = case.x.iter().map(|&x| case.membership(class, x)).collect();
            let error = |z: f64| weights.iter().zip(&case.y).map(|(w, y)| w * (y - z).powi(2)).sum::<f64>();
            match value {
                Some(value) => prop_assert!(error(value) < error(value - step).min(error(value + step))),
                None => prop_assert_eq!(error(step), 0.0),
            }
        }
    }

    #[test]
    fn theorem_1_a_crisp_class_for_each_x_gives_its_mean(points in prop::collection::vec((-4..4, -1e3..1e3), 0..80)) {
        let crisp = |x: f64| (x.to_string(), Trapezoid::new(x, x, x, x).unwrap());
        let tenths = |x: i32| f64::from(x) / 10.0;
        let partition = Partition::new((-4..4).map(tenths).map(crisp))?;
        let (x, y): (Vec<f64>, Vec<f64>) = points.iter().map(|&(x, y)| (tenths(x), y)).unzip();
        let components = FTransform::new(partition).fit(Points::new(&x, &y)?)?;
        for x in -4..4 {
            let there: Array1<f64> = points.iter().filter(|point| point.0 == x).map(|point| point.1).collect();
            assert_close(components.inverse_at(&[tenths(x)])?, there.mean());
        }
    }

    #[test]
    fn chunks_and_shards_agree_with_the_whole(case in cases(), degree in 0..2_usize, length in 1..60_usize) {
        let transform = FTransform::new(case.partition.clone()).degree(degree);
        let mut shards = [transform.accumulator()?, transform.accumulator()?];
        let chunks = case.x.chunks(length).zip(case.y.chunks(length)).zip(case.weights.chunks(length));
        for (index, ((x, y), weights)) in chunks.enumerate() {
            shards[index % 2].add(Points::new(x, y)?.weights(weights)?)?;
        }
        let [mut merged, other] = shards;
        merged.merge(&other)?;
        prop_assert_eq!(merged.point_count(), case.x.len() as u64);
        for (chunked, whole) in merged.finish()?.values().into_iter().zip(transform.fit(case.points())?.values()) {
            assert_close(chunked, whole);
        }
    }

    #[test]
    fn a_product_multiplies_the_memberships(case in cases(), second in partitions(), seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let places: Vec<f64> = (-8..32).map(|x| f64::from(x) / 2.0).filter(|&x| covers(&second, x)).collect();
        let x = Array2::from_shape_fn((case.x.len(), 2), |(row, column)| match column {
            0 => case.x[row],
            _ => places[random.usize(..places.len())],
        });
        let points = Points::new(&x, &case.y)?;
        let product = FTransform::new(case.partition.clone()).by(second.clone()).fit(points)?;
        let count = second.functions().len();
        for factor in 0..count {
            let weights = x.column(1).mapv(|x| second.memberships(x).unwrap().degrees()[factor].get());
            let slice = crate::plain::Case { weights: weights.to_vec(), ..case.clone() };
            for (class, line) in slice.direct(0).into_iter().enumerate() {
                assert_close(product.values()[class * count + factor], line.map(|line| line.0));
            }
        }
    }

    #[test]
    fn degree_1_reproduces_planes_at_the_borders_too(plane in [-9.0..9.0, -9.0..9.0, -9.0..9.0], seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let [height, first, second]: [f64; 3] = plane;
        let x = Array2::from_shape_simple_fn((60, 2), || random.f64());
        let axis = Partition::uniform(0.0, 1.0, 2)?;
        let transform = FTransform::new(axis.clone()).by(axis.shaped(Shape::RaisedCosine)).degree(1);
        let components = transform.fit(Points::new(&x, &(x.dot(&array![first, second]) + height))?)?;
        for at @ [a, b] in [[0.0, 0.0], [1.0, 0.3], [1.0, 1.0], [0.4, 0.9]] {
            assert_close(components.inverse_at(&at)?, Some(height + first * a + second * b));
            assert_close(components.slope_at(&at, 0)?, Some(first));
            assert_close(components.slope_at(&at, 1)?, Some(second));
        }
    }
}

#[test]
fn slopes_estimate_the_derivative() {
    let x = Array1::linspace(0.0, 6.0, 6001);
    let transform = FTransform::new(Partition::uniform(0.0, 6.0, 61).unwrap()).degree(1);
    let components = transform.fit(Points::new(&x, &x.sin()).unwrap()).unwrap();
    for component in components.iter().flatten().skip(1).take(59) {
        assert_abs_diff_eq!(
            component.slopes[0],
            component.centre[0].cos(),
            epsilon = 1e-3
        );
    }
}

#[test]
fn products_are_named_after_their_factors() {
    let seasons: Partition = "Winter: (9, 11, 13, 15); Summer: (1, 3, 9, 11); period 12"
        .parse()
        .unwrap();
    let transform = FTransform::new(times_of_day()).by(seasons);
    let components = transform
        .fit(Points::new(&[[9.0, 6.0]], &[30.0]).unwrap())
        .unwrap();
    let with_data = components
        .names()
        .zip(components.values())
        .filter_map(|(name, value)| Some((name, value?)));
    assert_eq!(
        with_data.collect::<Vec<_>>(),
        [("Morning & Summer".to_owned(), 30.0)]
    );
}

/// A chunk of one point takes the general path, and a large one the fast path.
#[rstest]
fn unix_times_and_large_values_keep_their_digits(
    #[values(1, 10_000)] length: usize,
    #[values(0, 1)] degree: usize,
) {
    let (start, base) = (1.7e9, 1e9);
    let mut random = fastrand::Rng::with_seed(1);
    let x = Array1::from_shape_simple_fn(10_000, || f64::from(random.u16(..=600)));
    let y = x.mapv(|x| x / 1024.0 + f64::from(random.u8(..)) / 256.0);
    let fit = |start: f64, base: f64| {
        let transform =
            FTransform::new(Partition::uniform(start, start + 600.0, 4).unwrap()).degree(degree);
        let mut sums = transform.accumulator().unwrap();
        let (x, y) = ((&x + start).to_vec(), (&y + base).to_vec());
        for (x, y) in x.chunks(length).zip(y.chunks(length)) {
            sums.add(Points::new(x, y).unwrap()).unwrap();
        }
        sums.finish().unwrap()
    };
    for (far, near) in fit(start, base)
        .iter()
        .flatten()
        .zip(fit(0.0, 0.0).iter().flatten())
    {
        assert_abs_diff_eq!(far.value - base, near.value, epsilon = base * f64::EPSILON);
        assert_abs_diff_eq!(far.slopes[0], near.slopes[0], epsilon = 1e-15);
    }
}

#[test]
fn threads_change_no_bit() {
    let mut random = fastrand::Rng::with_seed(1);
    let x = Array1::from_shape_simple_fn(140_000, || random.f64() * 24.0);
    let y = x.sin();
    let run = || {
        let fitted = FTransform::new(times_of_day())
            .fit_contextual(Points::new(&x, &y).unwrap())
            .unwrap();
        (fitted.components().inverse(&x).unwrap(), fitted)
    };
    assert!(on_threads(1, run) == on_threads(3, run));
}

#[test]
fn strided_views_read_like_slices() {
    let table = Array2::from_shape_fn((100, 2), |(row, column)| (row * (column + 1) % 23) as f64);
    let (x, y) = (table.column(0), table.column(1));
    let transform = FTransform::new(times_of_day());
    let components = transform.fit(Points::new(x, y).unwrap()).unwrap();
    assert_eq!(
        transform
            .fit(Points::new(&x.to_vec(), &y.to_vec()).unwrap())
            .unwrap(),
        components
    );

    let mut values = Array2::zeros((100, 2));
    components.inverse_into(x, values.column_mut(1)).unwrap();
    assert_eq!(values.column(1), components.inverse(&x.to_vec()).unwrap());
}
