//! Cut points: their check, their text, and quantiles against the definition.

use fuzzy_core::{Cuts, Error};
use proptest::prelude::*;
use rstest::rstest;

#[rstest]
#[case(&[1.0, 1.0], 1)]
#[case(&[1.0, 3.0, 2.0], 2)]
#[case(&[-0.0, 0.0], 1)]
#[case(&[f64::NAN], 0)]
#[case(&[0.0, f64::INFINITY], 1)]
fn a_bad_point_is_named(#[case] points: &[f64], #[case] place: usize) {
    let error = Cuts::new(points.iter().copied()).unwrap_err();
    assert!(matches!(error, Error::Element { index, .. } if index == place));
}

#[test]
fn a_number_on_a_point_is_in_the_interval_below() {
    let cuts: Cuts = "0,5; 2".parse().unwrap();
    let intervals = [f64::NEG_INFINITY, 0.5, 0.6, 2.0, 2.1].map(|x| cuts.interval(x).unwrap());
    assert_eq!(intervals, [0, 0, 1, 1, 2]);
    assert_eq!(cuts.labels(), ["up to 0.5", "over 0.5 to 2", "over 2"]);
    assert!(cuts.interval(f64::NAN).is_err());
}

#[test]
fn ten_values_are_categories_and_eleven_are_measurements() {
    let twice = |top: u8| (1..=top).chain(1..=top).map(f64::from);
    assert_eq!(Cuts::automatic(twice(10)), Ok(None));
    let cuts = Cuts::automatic(twice(11)).unwrap().unwrap();
    assert_eq!(cuts.points(), [3.0, 6.0, 9.0]);
}

#[test]
fn a_value_that_fills_the_column_gets_an_interval_of_its_own() {
    let points = |counts: [(f64, u64); 3]| Vec::from(Cuts::quantiles_of_counts(counts, 4).unwrap());
    assert_eq!(points([(0.0, 90), (1.0, 5), (2.0, 5)]), [0.0]);
    assert_eq!(points([(0.0, 5), (1.0, 5), (2.0, 90)]), [1.0]);
}

#[test]
fn the_number_of_parts_claims_no_memory() {
    let cuts = Cuts::quantiles([3.0, 1.0, 2.0], usize::MAX).unwrap();
    assert_eq!(cuts.points(), [1.0, 2.0]);
    assert!(Cuts::quantiles([1.0], 0).is_err());
    assert!(Cuts::quantiles([1.0, f64::NAN], 2).is_err());
}

proptest! {
    #[test]
    fn quantiles_follow_their_definition(
        mut values in prop::collection::vec((-6..6).prop_map(f64::from), 0..40),
        parts in 1_usize..8,
    ) {
        let cuts = Cuts::quantiles(values.iter().copied(), parts).unwrap();
        values.sort_by(f64::total_cmp);
        let below_top = values.iter().rfind(|&value| Some(value) != values.last());
        let mut expected: Vec<f64> = (1..parts)
            .filter_map(|k| Some(below_top?.min(values[(k * values.len()).div_ceil(parts) - 1])))
            .collect();
        expected.dedup();
        prop_assert_eq!(cuts.points(), expected);
        prop_assert_eq!(cuts.to_string().parse(), Ok(cuts));
    }
}

#[cfg(feature = "serde")]
proptest! {
    #[test]
    fn json_goes_through_the_check(points in prop::collection::vec(-3..4, 0..4)) {
        let read = serde_json::from_str::<Cuts>(&format!("{points:?}")).ok();
        prop_assert_eq!(read.is_some(), points.is_sorted_by(|a, b| a < b));
        if let Some(cuts) = read {
            let json = serde_json::to_string(&cuts).unwrap();
            prop_assert_eq!(serde_json::from_str::<Cuts>(&json).unwrap(), cuts);
        }
    }
}
