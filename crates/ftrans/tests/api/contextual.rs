//! Contextual partitions and their labels.

use approx::assert_abs_diff_eq;
use ftrans::{
    ContextualAccumulator, ContextualPartition, Degree, Error, FTransform, Label, Levels,
    Partition, Points,
};
use proptest::prelude::*;
use rstest::rstest;

use crate::plain::{Case, assert_close, cases};

/// The steps of the paper, and the repair of levels that are missing or out of order.
fn plain_levels(case: &Case) -> Vec<Option<Levels>> {
    const ROUNDING: f64 = 1e-11;
    let direct = case.direct(0);
    let curve: Vec<f64> = case
        .x
        .iter()
        .map(|&x| case.inverse(&direct, x).unwrap_or(f64::NAN))
        .collect();
    let levels = |class: usize| {
        let mean = direct[class]?.0;
        let sides = |middle: &dyn Fn(usize) -> f64| {
            let [lower, upper] = [1.0, -1.0].map(|sign| {
                case.component(class, 0, |index| {
                    sign * (case.y[index] - middle(index)) <= ROUNDING
                })
            });
            Some((lower?.0, upper?.0))
        };
        let papers = sides(&|index| curve[index])
            .filter(|&(lower, upper)| lower <= mean + ROUNDING && mean <= upper + ROUNDING);
        let (lower, upper) = papers.or_else(|| sides(&|_| mean))?;
        Some(Levels {
            lower,
            mean,
            upper,
            is_replaced: papers.is_none(),
        })
    };
    case.classes().map(levels).collect()
}

fn assert_same(found: &ContextualPartition, expected: impl IntoIterator<Item = Option<Levels>>) {
    for (found, expected) in found.iter().zip(expected) {
        assert_eq!(
            found.map(|it| it.is_replaced),
            expected.map(|it| it.is_replaced)
        );
        assert_close(found.map(|it| it.lower), expected.map(|it| it.lower));
        assert_close(found.map(|it| it.mean), expected.map(|it| it.mean));
        assert_close(found.map(|it| it.upper), expected.map(|it| it.upper));
    }
}

fn fit(nodes: &[f64], degree: usize, x: &[f64], y: &[f64]) -> ContextualPartition {
    let transform = FTransform::new(Partition::from_nodes(nodes.to_vec()).unwrap()).degree(degree);
    transform
        .fit_contextual(Points::new(x, y).unwrap())
        .unwrap()
}

fn degrees(partition: &ContextualPartition, x: f64, y: f64) -> [f64; 3] {
    partition
        .label(&[x], y)
        .unwrap()
        .unwrap()
        .degrees()
        .map(Degree::get)
}

proptest! {
    #[test]
    fn levels_follow_their_definition(case in cases()) {
        assert_same(&FTransform::new(case.partition.clone()).fit_contextual(case.points())?, plain_levels(&case));
    }

    #[test]
    fn a_label_blends_the_sets_of_its_classes(case in cases(), y in -9.0..9.0) {
        let partition = FTransform::new(case.partition.clone()).fit_contextual(case.points())?;
        let x = &case.x[..case.x.len().min(10)];
        for (&x, label) in x.iter().zip(partition.labels(Points::new(x, &vec![y; x.len()])?)?) {
            prop_assert_eq!(partition.label(&[x], y)?, label);
            for set in 0..3 {
                let degree = |levels: Levels| (levels.sets().unwrap()[set].membership(y).unwrap().get(), 0.0);
                let degrees: Vec<_> = partition.iter().map(|levels| levels.map(degree)).collect();
                assert_close(label.map(|label| label.degrees()[set].get()), case.inverse(&degrees, x));
            }
            let uppers: Vec<_> = partition.iter().map(|levels| Some((levels?.upper, 0.0))).collect();
            assert_close(partition.levels_at(&[x])?.map(|levels| levels.upper), case.inverse(&uppers, x));
        }
    }

    #[test]
    fn shards_agree_with_the_whole(case in cases(), degree in 0..2_usize, length in 1..60_usize) {
        let transform = FTransform::new(case.partition.clone()).degree(degree);
        let points = Points::new(&case.x, &case.y)?;
        let empty = ContextualAccumulator::new(transform.fit(points)?);
        let mut merged = empty.clone();
        for (x, y) in case.x.chunks(length).zip(case.y.chunks(length)).rev() {
            let mut shard = empty.clone();
            shard.add(Points::new(x, y)?)?;
            merged.merge(&shard)?;
        }
        assert_same(&merged.finish()?, transform.fit_contextual(points)?.iter());
    }
}

#[test]
fn levels_out_of_order_are_replaced_and_marked() {
    let partition = fit(
        &[0.0, 1.0, 2.0],
        0,
        &[0.0, 0.5, 1.5, 2.0],
        &[0.0, 3.0, 6.0, 9.0],
    );
    assert_eq!(
        partition.levels(1),
        Some(Levels {
            lower: 3.0,
            mean: 4.5,
            upper: 6.0,
            is_replaced: true
        })
    );
    assert!(!partition.levels(0).unwrap().is_replaced);
}

#[rstest]
fn constant_data_is_wholly_medium(#[values(0.1, -7e9, 0.0)] y: f64, #[values(0, 1)] degree: usize) {
    let x: Vec<f64> = (0..100).map(|step| f64::from(step) / 99.0).collect();
    let partition = fit(&[0.0, 0.3, 1.0], degree, &x, &[y; 100]);
    for levels in partition.iter() {
        assert_eq!(
            levels,
            Some(Levels {
                lower: y,
                mean: y,
                upper: y,
                is_replaced: false
            })
        );
    }
    assert_eq!(degrees(&partition, 0.1, y), [0.0, 1.0, 0.0]);
    assert_eq!(degrees(&partition, 0.1, y - 0.001), [1.0, 0.0, 0.0]);
    assert_eq!(degrees(&partition, 0.1, y + 0.001), [0.0, 0.0, 1.0]);
}

#[rstest]
fn a_point_on_the_curve_to_within_rounding_is_on_both_sides(
    #[values(0.0, 1e9)] base: f64,
    #[values(1, 99)] copies: usize,
) {
    let y = [0.0, 0.1, 0.2, -0.3].map(|y| base + y).repeat(copies);
    let levels = fit(&[0.0], 0, &vec![0.0; y.len()], &y).levels(0).unwrap();
    assert_abs_diff_eq!(levels.lower - base, -0.15, epsilon = 1e-6);
    assert_abs_diff_eq!(levels.upper - base, 0.1, epsilon = 1e-6);
}

#[test]
fn at_degree_1_the_sets_follow_the_trend() {
    let x = [0.0, 0.0, 2.0, 2.0, 3.0, 3.0, 4.0, 4.0];
    let y: Vec<f64> = x
        .iter()
        .zip([-1.0, 1.0].repeat(4))
        .map(|(x, noise)| 10.0 * x + noise)
        .collect();
    let partition = fit(&[0.0, 4.0], 1, &x, &y);
    let Levels {
        lower, mean, upper, ..
    } = partition.levels_at(&[1.0]).unwrap().unwrap();
    assert_abs_diff_eq!([lower, mean, upper][..], [9.0, 10.0, 11.0], epsilon = 1e-12);
    assert_abs_diff_eq!(
        degrees(&partition, 1.0, 10.25)[..],
        [0.0, 0.75, 0.25],
        epsilon = 1e-12
    );
}

#[rstest]
#[case(0.0, "low", 0.0)]
#[case(3.0, "medium", 0.5)]
#[case(5.5, "high", 1.75)]
fn labels_are_terms(#[case] y: f64, #[case] name: &str, #[case] mean_index: f64) {
    let label = fit(&[0.0], 0, &[0.0, 0.0], &[2.0, 6.0])
        .label(&[0.0], y)
        .unwrap()
        .unwrap();
    assert_eq!(label.name(), name);
    assert_eq!(Label::scale().term(name), Ok(label.term()));
    assert_eq!(label.mean_term().index(), mean_index);
}

#[test]
fn a_label_needs_a_finite_value_in_a_class_with_data() {
    let partition = fit(&[0.0, 1.0], 0, &[0.0], &[2.0]);
    assert_eq!(partition.label(&[1.0], 2.0), Ok(None));
    assert!(matches!(
        partition.label(&[0.0], f64::NAN),
        Err(Error::OutOfRange { name: "y", .. })
    ));
    let labels = partition.labels(Points::new(&[0.0, 7.0], &[2.0, 2.0]).unwrap());
    assert_eq!(
        labels,
        Err(Error::Uncovered {
            index: 1,
            column: 0,
            x: 7.0
        })
    );
}

#[test]
fn the_second_pass_must_match_the_first() {
    let second_pass =
        |y: f64| ContextualAccumulator::new(fit(&[0.0], 0, &[0.0], &[y]).components().clone());
    assert!(matches!(
        second_pass(1.0).finish(),
        Err(Error::Length {
            expected: 1,
            found: 0,
            ..
        })
    ));
    assert_eq!(
        second_pass(1.0).merge(&second_pass(2.0)),
        Err(Error::Mismatch { name: "components" })
    );
}
