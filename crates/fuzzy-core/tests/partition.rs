//! Trapezoids and partitions.

use approx::assert_abs_diff_eq;
use fuzzy_core::{Degree, Error, Partition, Shape, Trapezoid};
use proptest::prelude::*;
use rstest::rstest;

const INF: f64 = f64::INFINITY;

fn names(partition: &Partition) -> Vec<&str> {
    let functions = partition.functions().iter();
    functions.map(|function| function.name.as_str()).collect()
}

#[rstest]
#[case::foot("(5, 7, 11, 13)", 5.0, 0.0)]
#[case::side("(5, 7, 11, 13)", 5.5, 0.25)]
#[case::core("(5, 7, 11, 13)", 11.0, 1.0)]
#[case::beyond("(5, 7, 11, 13)", INF, 0.0)]
#[case::on_a_vertical_side("(5, 5, 7, 7)", 7.0, 1.0)]
#[case::past_a_vertical_side("(5, 5, 7, 7)", 7.000001, 0.0)]
#[case::shoulder("(-inf, -inf, 35, 75)", -1e300, 1.0)]
fn a_trapezoid_gives_memberships(#[case] trapezoid: Trapezoid, #[case] x: f64, #[case] is: f64) {
    assert_eq!(trapezoid.membership(x).map(Degree::get), Ok(is));
}

#[rstest]
#[case([2.0, 1.0, 3.0, 4.0], "a ≤ b")]
#[case([1.0, 3.0, 2.0, 4.0], "b ≤ c")]
#[case([1.0, 2.0, 4.0, 3.0], "c ≤ d")]
#[case([1.0, 2.0, 3.0, INF], "c and d both finite, or both inf")]
fn a_bad_trapezoid_names_its_fault(#[case] corners: [f64; 4], #[case] needs: &'static str) {
    let [a, b, c, d] = corners;
    assert_eq!(
        Trapezoid::new(a, b, c, d),
        Err(Error::Trapezoid { corners, needs })
    );
}

#[test]
fn nan_has_no_membership() {
    assert!(
        Trapezoid::triangle(0.0, 1.0, 2.0)
            .unwrap()
            .membership(f64::NAN)
            .is_err()
    );
    assert!(
        Partition::uniform(0.0, 1.0, 2)
            .unwrap()
            .memberships(f64::NAN)
            .is_err()
    );
}

#[test]
fn uniform_nodes_fall_on_round_numbers_and_have_short_names() {
    let tenths = Partition::uniform(0.0, 1.0, 11).unwrap();
    assert_eq!(tenths.memberships(0.3).unwrap().support(), [3]);
    let thirds = Partition::uniform(0.0, 1.0, 4).unwrap();
    assert_eq!(names(&thirds), ["0", "0.3333", "0.6667", "1"]);
    assert_eq!(names(&Partition::uniform(2.5, 2.5, 4).unwrap()), ["2.5"]);
}

#[test]
fn quantile_nodes_follow_the_data_and_merge_on_ties() {
    let squares = (1..=8).rev().map(|n| f64::from(n * n));
    assert_eq!(
        names(&Partition::quantiles(squares, 5).unwrap()),
        ["1", "4", "16", "36", "64"]
    );
    let tied = Partition::quantiles([0.0, 0.0, 0.0, 0.0, 9.0], 5).unwrap();
    assert_eq!(names(&tied), ["0", "9"]);
}

#[test]
fn a_periodic_partition_joins_its_ends() {
    let clock = Partition::uniform_periodic(24.0, 4).unwrap();
    for x in [22.5, -1.5, 46.5] {
        assert_eq!(
            clock.memberships(x).unwrap().to_string(),
            "{0.75, 0, 0, 0.25}"
        );
    }
}

#[test]
fn a_class_may_be_as_wide_as_the_period_but_no_wider() {
    assert!(
        "all: (0.1, 0.2, 0.2, 0.4); period 0.3"
            .parse::<Partition>()
            .is_ok()
    );
    for text in [
        "all: (0, 1, 1, 25); period 24",
        "all: (0, 1, inf, inf); period 24",
    ] {
        assert!(matches!(
            text.parse::<Partition>(),
            Err(Error::WiderThanPeriod { .. })
        ));
    }
}

#[test]
fn a_raised_cosine_is_half_a_wave() {
    let waves = Partition::uniform(0.0, 3.0, 2)
        .unwrap()
        .shaped(Shape::RaisedCosine);
    assert_abs_diff_eq!(
        waves.memberships(1.0).unwrap().degrees()[1].get(),
        0.25,
        epsilon = 1e-15
    );
    assert_eq!(waves.memberships(3.0).unwrap().to_string(), "{0, 1}");
}

#[rstest]
#[case(Partition::from_nodes([]), "at least one node")]
#[case(Partition::from_nodes([0.0, 2.0, 2.0]), "at index 2: the node 2")]
#[case(Partition::from_nodes([0.0, f64::NAN]), "at index 1: the node NaN")]
#[case(Partition::from_periodic_nodes([0.0, 24.0], 24.0), "at index 1: the node 24")]
#[case(Partition::uniform(0.0, 1.0, 1), "at least two nodes")]
#[case(Partition::uniform(0.0, 1.0, usize::MAX), "a million or less")]
#[case(Partition::uniform(1.0, 0.0, 3), "end of the range 0")]
#[case(Partition::uniform(0.0, INF, 3), "end of the range inf")]
#[case(Partition::uniform_periodic(-1.0, 3), "the period -1")]
#[case(Partition::quantiles([], 3), "at least one node")]
#[case(Partition::quantiles([1.0, INF], 3), "at index 1: the value inf")]
#[case(Partition::uniform(0.0, 1.0, 2).unwrap().renamed(["a"]), "expected 2 names")]
#[case(Partition::uniform(0.0, 1.0, 2).unwrap().renamed(["a", "A"]), "already taken")]
fn a_bad_partition_says_why(#[case] partition: Result<Partition, Error>, #[case] why: &str) {
    let message = partition.unwrap_err().to_string();
    assert!(message.contains(why), "{message}");
}

fn on_nodes() -> impl Strategy<Value = Partition> {
    let shape = prop_oneof![Just(Shape::Linear), Just(Shape::RaisedCosine)];
    let inner = prop::collection::btree_set(1..1000_u16, 0..8);
    (inner, any::<bool>(), shape).prop_map(|(inner, is_periodic, shape)| {
        let nodes = [0].into_iter().chain(inner).chain([1000]);
        let nodes = nodes.map(|node| f64::from(node) / 1000.0);
        let partition = match is_periodic {
            true => Partition::from_periodic_nodes(nodes, 1.1),
            false => Partition::from_nodes(nodes),
        };
        partition.unwrap().shaped(shape)
    })
}

proptest! {
    #[test]
    fn a_raised_cosine_follows_its_formula(t in 0.0..=1_f64) {
        let expected = (1.0 - (std::f64::consts::PI * t).cos()) / 2.0;
        assert_abs_diff_eq!(Shape::RaisedCosine.apply(Degree::new(t)?).get(), expected, epsilon = 1e-15);
    }

    #[test]
    fn classes_on_nodes_sum_to_one(partition in on_nodes(), x in 0.0..=1.0) {
        assert_abs_diff_eq!(partition.memberships(x)?.cardinality(), 1.0, epsilon = 1e-12);
    }

    #[test]
    fn a_partition_reads_back_from_its_text(partition in on_nodes()) {
        prop_assert_eq!(partition.to_string().parse(), Ok(partition));
    }

    #[cfg(feature = "serde")]
    #[test]
    fn a_partition_reads_back_from_json(partition in on_nodes()) {
        prop_assert_eq!(serde_json::from_value::<Partition>(serde_json::to_value(&partition)?)?, partition);
    }
}
