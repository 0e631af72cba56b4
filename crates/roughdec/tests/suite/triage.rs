//! Scores from words, groups and overrides.

use approx::assert_abs_diff_eq;
use proptest::prelude::*;
use roughdec::{
    Criterion, Degree, Error, Estimator, Group, Groups, Logic, Region, Scale, Thresholds, Triage,
    linguistic_probability,
};
use rstest::rstest;

fn scale() -> Scale {
    "none, mild, moderate, high, severe".parse().unwrap()
}

fn mean(alpha: f64, beta: f64) -> Criterion {
    Criterion::mean(Thresholds::new(alpha, beta).unwrap())
}

fn groups(names: [&str; 2]) -> roughdec::Result<Groups> {
    let [young, old] = names.map(str::parse::<Group>);
    Groups::new([(young?, mean(0.8, 0.5)), (old?, mean(0.4, 0.2))])
}

fn fever_and_cough() -> Triage {
    Triage::new(scale(), ["fever", "cough"], mean(0.75, 0.25)).unwrap()
}

fn degree() -> impl Strategy<Value = Degree> {
    (0..=4).prop_map(|index| Degree::saturating(f64::from(index) / 4.0))
}

#[test]
fn the_papers_score_falls_when_mild_symptoms_are_added() {
    let criterion = Criterion::inclusion(
        Degree::new(0.3).unwrap(),
        Thresholds::new(0.7, 0.55).unwrap(),
    );
    let triage = Triage::new(scale(), ["a", "b", "c", "d", "e", "f", "g"], criterion).unwrap();
    let assess = |others| {
        let mut cells = [others; 7];
        cells[0] = "severe";
        triage.assess(&cells).unwrap()
    };
    assert_abs_diff_eq!(assess("none").score.get(), 0.7, epsilon = 1e-12);
    assert_abs_diff_eq!(assess("mild").score.get(), 0.28, epsilon = 1e-12);
    assert_eq!(
        (assess("none").region, assess("mild").region),
        (Region::Positive, Region::Negative)
    );
    assert_eq!(triage.assess(&["none"; 7]).unwrap().score, Degree::ZERO);
}

#[test]
fn weights_are_checked_and_used() {
    let triage = fever_and_cough().weight("fever", 3.0).unwrap();
    assert_eq!(
        triage.assess(&[" Moderate", "SEVERE"]).unwrap().score.get(),
        0.625
    );
    for weight in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(fever_and_cough().weight("fever", weight).is_err());
    }
    assert!(fever_and_cough().weight("rash", 1.0).is_err());
    assert!(
        fever_and_cough()
            .weight("fever", 0.0)
            .unwrap()
            .weight("cough", 0.0)
            .is_err()
    );
}

#[rstest]
#[case(["..40", "41.."], ["40", "41"])]
#[case(["0..0,5", "0.6..1"], ["0", "1.0"])]
#[case(["Staff", "resident"], ["staff", "RESIDENT"])]
#[case(["1..", "?"], ["7", ""])]
fn each_group_has_its_thresholds(#[case] names: [&str; 2], #[case] cells: [&str; 2]) {
    let triage = Triage::by_group(scale(), ["fever"], "group", groups(names).unwrap()).unwrap();
    let regions = cells.map(|cell| triage.assess(&["moderate", cell]).unwrap().region);
    assert_eq!(regions, [Region::Negative, Region::Positive]);
}

#[rstest]
#[case(["20..40", "40..60"])]
#[case(["..19", "7"])]
#[case(["staff", "STAFF"])]
#[case(["60..41", "a"])]
#[case(["NaN..1", "a"])]
fn groups_may_not_overlap_or_be_empty(#[case] names: [&str; 2]) {
    assert!(groups(names).is_err());
}

#[test]
fn groups_share_one_estimator_and_must_cover_each_object() {
    let mut groups = groups(["..40", "41..60"]).unwrap();
    let inclusion = Criterion::inclusion(Degree::ONE, Thresholds::PAWLAK);
    let error = groups.add(Group::label("guest"), inclusion).unwrap_err();
    assert!(matches!(
        error,
        Error::EstimatorMismatch {
            found: "inclusion",
            ..
        }
    ));
    let triage = Triage::by_group(scale(), ["fever"], "age", groups).unwrap();
    assert_eq!(
        triage.assess(&["mild", "40.5"]).unwrap_err().to_string(),
        "in the column `age`: `40.5` is not among the groups: ..40, 41..60"
    );
}

#[test]
fn overrides_raise_a_region_and_never_lower_it() {
    let triage = fever_and_cough()
        .at_least("cough", "high", Region::Positive)
        .unwrap();
    let triage = triage.at_least("travel", "yes", Region::Boundary).unwrap();
    let assess = |cells: [&str; 3]| {
        let assessment = triage.assess(&cells).unwrap();
        (assessment.action, assessment.raised_by)
    };
    assert_eq!(assess(["none", "moderate", "no"]), ("reject", None));
    assert_eq!(assess(["none", "none", "Yes"]), ("defer", Some("travel")));
    assert_eq!(assess(["none", "severe", "yes"]), ("accept", Some("cough")));
    assert_eq!(assess(["severe", "moderate", "yes"]), ("accept", None));
    assert!(triage.assess(&["none", "none", "?"]).is_err());
    assert!(
        fever_and_cough()
            .at_least("cough", "awful", Region::Positive)
            .is_err()
    );
}

#[test]
fn a_bad_cell_is_named_with_the_terms() {
    let error = |cells: [&str; 2]| fever_and_cough().assess(&cells).unwrap_err().to_string();
    assert_eq!(
        error(["mild", "bad"]),
        "in the column `cough`: `bad` is not a term of the scale, which has: none, mild, moderate, high, severe"
    );
    assert_eq!(
        error(["", "mild"]),
        "in the column `fever`: the value is missing"
    );
}

proptest! {
    #[test]
    fn the_mean_never_falls_when_a_term_rises(mut degrees in prop::collection::vec(degree(), 1..8), worse in degree()) {
        let before = Estimator::Mean.score(&degrees);
        degrees[0] = degrees[0].max(worse);
        prop_assert!(Estimator::Mean.score(&degrees) >= before);
    }

    #[test]
    fn linguistic_probability_follows_its_formula(
        degrees in prop::collection::vec(degree(), 0..8),
        membership in degree(),
        logic in prop::sample::select(&[Logic::Godel, Logic::Lukasiewicz, Logic::Product]),
    ) {
        let whole: f64 = degrees.iter().map(|degree| degree.get()).sum();
        let part: f64 = degrees.iter().map(|&degree| logic.and(membership, degree).get()).sum();
        let expected = if whole == 0.0 { 1.0 } else { part / whole };
        assert_abs_diff_eq!(linguistic_probability(membership, &degrees, logic).get(), expected, epsilon = 1e-12);
    }
}
