//! Bad input, and input that has broken other tools. Cases with `copies` run on the general path
//! and on the fast one.

use approx::assert_abs_diff_eq;
use ftrans::{
    Components, ContextualAccumulator, Error, FTransform, Partition, Points, Result, Trapezoid,
    times_of_day,
};
use ndarray::Array3;
use rstest::rstest;

fn fit(partition: &str, degree: usize, points: &[(f64, f64)], copies: usize) -> Result<Components> {
    let (x, y): (Vec<f64>, Vec<f64>) = points.repeat(copies).into_iter().unzip();
    FTransform::new(partition.parse()?)
        .degree(degree)
        .fit(Points::new(&x, &y)?)
}

const THREE: &str = "a: (0, 0, 0, 1); b: (0, 1, 1, 2); c: (1, 2, 2, 2)";

#[rstest]
fn a_class_with_no_data_has_no_component(
    #[values(1, 99)] copies: usize,
    #[values(0, 1)] degree: usize,
) {
    let components = fit(
        THREE,
        degree,
        &[(0.1, 100.0), (0.7, 100.0), (1.0, 100.0)],
        copies,
    )
    .unwrap();
    assert_eq!(components.values(), [Some(100.0), Some(100.0), None]);
    assert_eq!(components.component(3), None);
    assert_eq!(
        components.inverse(&[0.3, 1.9]).unwrap().to_vec(),
        [100.0, 100.0]
    );
    assert_eq!(components.inverse_at(&[2.0]), Ok(None));
    assert!(components.inverse(&[2.0]).unwrap()[0].is_nan());
}

#[rstest]
#[case::on_a_line(THREE, [0.1; 3])]
#[case::apart_by_rounding(THREE, [0.3, 0.1 + 0.2, 0.3])]
#[case::around_a_cycle("a: (-1, 0, 0, 1); b: (0, 1, 1, 2); period 2", [0.1, 2.1, 4000.1])]
fn a_line_through_a_single_x_is_its_mean(
    #[case] partition: &str,
    #[case] x: [f64; 3],
    #[values(1, 99)] copies: usize,
) {
    let components = fit(
        partition,
        1,
        &[(x[0], 1.0), (x[1], 2.0), (x[2], 6.0)],
        copies,
    )
    .unwrap();
    let component = components.component(0).unwrap();
    assert_eq!(component.slopes, [0.0]);
    assert_abs_diff_eq!(component.value, 3.0, epsilon = 1e-11);
}

#[rstest]
fn a_point_at_the_very_foot_of_a_class_keeps_its_line(#[values(1, 99)] copies: usize) {
    let points = [1e-15, 0.9, 0.9].map(|x| (x, 3.0 * x + 1.0));
    let component = fit(THREE, 1, &points, copies)
        .unwrap()
        .component(1)
        .unwrap();
    assert_abs_diff_eq!(component.slopes[0], 3.0, epsilon = 1e-9);
}

#[test]
fn variables_that_move_together_share_one_slope() {
    let axis = Partition::uniform(0.0, 1.0, 2).unwrap();
    let points = Points::new(&[[0.1, 0.2], [0.2, 0.4], [0.35, 0.7]], &[1.0, 2.0, 3.5]).unwrap();
    let components = FTransform::new(axis.clone())
        .by(axis)
        .degree(1)
        .fit(points)
        .unwrap();
    assert_abs_diff_eq!(
        components.component(0).unwrap().slopes[..],
        [10.0, 0.0],
        epsilon = 1e-12
    );
}

#[test]
fn rounding_leaves_no_sliver_past_the_end_of_a_period() {
    let partition = "day: (0.1, 0.1, 23, 23); night: (22, 23, 23, 24.1); period 24";
    assert_eq!(
        fit(partition, 0, &[(0.1, 5.0)], 1).unwrap().values(),
        [Some(5.0), None]
    );
}

#[test]
fn a_class_as_wide_as_the_period_counts_a_point_once() {
    let components = fit(
        "all: (0, 0, 24, 24); period 24",
        0,
        &[(0.0, 1.0), (-1e-20, 1.0), (5.0, 4.0)],
        1,
    )
    .unwrap();
    assert_eq!(components.values(), [Some(2.0)]);
}

#[rstest]
fn y_may_be_any_finite_number(#[values(1, 99)] copies: usize) {
    let points = [
        (0.0, f64::MAX),
        (1.0, -f64::MAX),
        (2.0, 1e308),
        (2.0, -1e308),
    ];
    let components = fit(THREE, 0, &points, copies).unwrap();
    assert_eq!(components.values()[..2], [Some(f64::MAX), Some(-f64::MAX)]);
    assert_abs_diff_eq!(components.values()[2].unwrap(), 0.0, epsilon = 1e294);
    assert_eq!(components.inverse(&[0.5]).unwrap()[0], 0.0);

    let steep = fit(THREE, 1, &[(0.4, f64::MAX), (0.5, -f64::MAX)], copies);
    assert_eq!(steep, Err(Error::Overflow { class: "a".into() }));
}

#[rstest]
#[case(f64::NAN, 1.0, 1.0, "the x NaN is not finite")]
#[case(f64::NEG_INFINITY, 1.0, 1.0, "the x -inf is not finite")]
#[case(0.5, f64::NAN, 1.0, "the y NaN is not finite")]
#[case(0.5, f64::INFINITY, 0.0, "the y inf is not finite")]
#[case(0.5, 1.0, -1.0, "the weight -1 is not finite and at least 0")]
#[case(0.5, 1.0, f64::NAN, "the weight NaN is not finite and at least 0")]
#[case(0.5, 1.0, f64::INFINITY, "the weight inf is not finite and at least 0")]
#[case(2.0, 1.0, 1.0, "no class of partition 0 covers 2")]
#[case(9.0, 1.0, 0.0, "no class of partition 0 covers 9")]
fn a_bad_point_is_named_and_nothing_is_added(
    #[case] x: f64,
    #[case] y: f64,
    #[case] weight: f64,
    #[case] why: &str,
    #[values(1, 99)] index: usize,
) {
    let [x, y, weights] = [x, y, weight].map(|last| [vec![0.5; index], vec![last]].concat());
    let partition = "a: (-inf, -inf, 0, 1); b: (0, 1, 1, 2); c: (5, 6, 6, 7)"
        .parse()
        .unwrap();
    let points = Points::new(&x, &y).unwrap().weights(&weights).unwrap();
    let empty = FTransform::new(partition).accumulator().unwrap();
    let mut first = empty.clone();
    let error = first.add(points).unwrap_err();
    assert_eq!(error.to_string(), format!("at index {index}: {why}"));
    assert_eq!(first, empty);

    first.add(Points::new(&[0.5], &[1.0]).unwrap()).unwrap();
    let empty = ContextualAccumulator::new(first.finish().unwrap());
    let mut second = empty.clone();
    assert_eq!(
        second.add(points).unwrap_err().to_string(),
        error.to_string()
    );
    assert_eq!(second, empty);
}

#[test]
fn a_bad_point_in_a_later_block_has_its_own_index() {
    let y = [vec![0.5; 70_000], vec![f64::NAN; 70_000]].concat();
    let error = FTransform::new(times_of_day()).fit(Points::new(&vec![0.5; y.len()], &y).unwrap());
    assert!(matches!(
        error,
        Err(Error::OutOfRange { index: 70_000, .. })
    ));
}

#[test]
fn the_inverse_names_its_first_bad_point() {
    let components = fit(THREE, 0, &[(1.0, 1.0)], 1).unwrap();
    let x = [vec![0.5; 40_000], vec![2.5], vec![f64::NAN; 40_000]].concat();
    assert_eq!(
        components.inverse(&x),
        Err(Error::Uncovered {
            index: 40_000,
            column: 0,
            x: 2.5
        })
    );
    assert!(matches!(
        components.inverse(&x[40_001..]),
        Err(Error::OutOfRange { index: 0, .. })
    ));
}

#[test]
fn things_that_do_not_go_together_are_refused() {
    let day = FTransform::new(times_of_day());
    let one = Points::new(&[1.0], &[1.0]).unwrap();
    let components = day.fit(one).unwrap();
    let merged_with = |other: FTransform| day.accumulator()?.merge(&other.accumulator()?);
    let errors = [
        (
            Points::new(&[1.0, 2.0], &[1.0]).err(),
            "expected 2 values of y, found 1",
        ),
        (
            one.weights(&[1.0, 2.0]).err(),
            "expected 1 weights, found 2",
        ),
        (
            Points::new(&Array3::zeros([1; 3]), &[1.0]).err(),
            "expected 2 axes of x, found 3",
        ),
        (
            day.clone().by(times_of_day()).fit(one).err(),
            "expected 2 context variables, found 1",
        ),
        (
            components.inverse_at(&[]).err(),
            "expected 1 context variables, found 0",
        ),
        (
            components.inverse_into(&[1.0], &mut [0.0; 2]).err(),
            "expected 1 places for values, found 2",
        ),
        (
            components.slope_at(&[1.0], 1).err(),
            "the variable 1 is not one of the context's",
        ),
        (
            day.clone().degree(2).fit(one).err(),
            "the degree 2 is not 0 or 1",
        ),
        (merged_with(day.clone().degree(1)).err(), "the same degree"),
        (
            merged_with(FTransform::new(THREE.parse().unwrap())).err(),
            "the same partitions",
        ),
    ];
    for (error, why) in errors {
        let message = error.unwrap().to_string();
        assert!(message.ends_with(why), "{message}");
    }
}

#[test]
fn too_many_classes_or_overlaps_are_refused_at_once() {
    let fine = Partition::uniform(0.0, 1.0, 1000).unwrap();
    let product = (0..7).fold(FTransform::new(fine.clone()), |product, _| {
        product.by(fine.clone())
    });
    assert!(matches!(
        product.accumulator(),
        Err(Error::Limit {
            name: "classes",
            ..
        })
    ));

    let nested = (0..100).map(|n| {
        (
            n.to_string(),
            Trapezoid::triangle(-f64::from(n), 0.0, 1.0).unwrap(),
        )
    });
    let nested = FTransform::new(Partition::new(nested).unwrap());
    assert!(nested.accumulator().is_ok());
    assert!(matches!(
        nested.limit(100).accumulator(),
        Err(Error::Limit {
            name: "overlaps between classes",
            ..
        })
    ));
}
