//! T-spherical numbers: their check, text, order and means.

use approx::assert_abs_diff_eq;
use fuzzy_core::{Degree, Error, Neutrosophic, TSpherical};
use proptest::prelude::*;
use rstest::rstest;

fn number(text: &str) -> TSpherical {
    text.parse().unwrap()
}

fn grades(number: TSpherical) -> [f64; 3] {
    number.grades().grades().map(Degree::get)
}

/// Numbers of every kind: inside, on the boundary, and crisp.
fn numbers() -> impl Strategy<Value = TSpherical> {
    let share = || prop_oneof![3 => 0.0..1.0, 1 => Just(0.0), 1 => Just(1.0)];
    (share(), share(), share(), 1..7_u32).prop_filter_map("a grade rounded to 1", |(a, b, c, n)| {
        let powers: [f64; 3] = [a, (1.0 - a) * b, (1.0 - a) * (1.0 - b) * c];
        let [t, i, f] = powers.map(|power| power.powf(f64::from(n).recip()));
        TSpherical::new(t, i, f, n).ok()
    })
}

#[rstest]
#[case([0.5, 0.3, 0.2], Some(1))]
#[case([0.6, 0.8, 0.0], Some(2))]
#[case([0.9, 0.0, 0.9], Some(7))]
#[case([1.0, 0.0, 0.0], Some(1))]
#[case([1.0, 0.0, 1e-12], None)]
fn the_least_power(#[case] grades: [f64; 3], #[case] expected: Option<u32>) {
    let [t, i, f] = grades;
    let grades = Neutrosophic::new(t, i, f).unwrap();
    assert_eq!(TSpherical::least_power(grades), expected);
}

#[test]
fn the_special_cases_differ_in_power() {
    assert!(TSpherical::intuitionistic(0.6, 0.5).is_err());
    assert_eq!(TSpherical::pythagorean(0.6, 0.5), Ok(number("(0.6, 0.5)")));
    assert_eq!(TSpherical::q_rung(0.8, 0.7, 3), Ok(number("(0.8, 0.7)^3")));
    assert!(TSpherical::picture(0.6, 0.3, 0.4).is_err());
    assert_eq!(TSpherical::spherical(0.6, 0.3, 0.4).unwrap().power(), 2);
}

#[rstest]
fn bad_text_is_refused(
    #[values("", "(0.5)", "(0.9, 0.9)", "(0.1, NaN)", "(0.1, 0.1)^0", "(0, 0)^x")] text: &str,
) {
    assert!(text.parse::<TSpherical>().is_err());
}

#[test]
fn score_accuracy_and_refusal() {
    let x = number("(0.5, 0.25, 0.75)^2");
    assert_eq!((x.score(), x.accuracy().get()), (-0.3125, 0.875));
    assert_abs_diff_eq!(x.refusal().get(), 0.125_f64.sqrt());
}

#[test]
fn containment_union_and_intersection() {
    let (a, b) = (number("(0.2, 0.1, 0.5)"), number("(0.4, 0.2, 0.3)"));
    assert!(a.is_contained_in(b) && a.is_contained_in(a) && !b.is_contained_in(a));
    assert!(!a.is_contained_in(number("(0.4, 0.0, 0.3)")));
    assert_eq!(a.union(b), number("(0.4, 0.1, 0.3)"));
    assert_eq!(a.intersection(b), a);
}

#[test]
fn the_means_follow_their_formulas() {
    let raters = [number("(0.6, 0.1, 0.4)^2"), number("(0.8, 0.4, 0.1)^2")];
    let mean = TSpherical::arithmetic_mean(&raters, &[2.0, 2.0]).unwrap();
    let expected = [0.52_f64.sqrt(), 0.2, 0.2];
    assert_abs_diff_eq!(grades(mean)[..], expected[..], epsilon = 1e-15);

    let mean = TSpherical::geometric_mean(&raters, &[3.0, 1.0]).unwrap();
    let product = |a: f64, b: f64| a.powf(0.75) * b.powf(0.25);
    let falsity = (1.0 - product(0.84, 0.99)).sqrt();
    let expected = [product(0.6, 0.8), product(0.1, 0.4), falsity];
    assert_abs_diff_eq!(grades(mean)[..], expected[..], epsilon = 1e-15);
}

#[test]
fn a_mean_fits_its_power_when_a_term_uses_the_slack() {
    let raters = [number("(0.999999999999, 1e-9, 0)^1"), number("(0, 1, 0)")];
    assert!(TSpherical::arithmetic_mean(&raters, &[0.01, 0.99]).is_ok());
}

#[test]
fn bad_weights_are_refused() {
    let mean = |weights| TSpherical::arithmetic_mean(&[number("(0.5, 0.5)"); 2], weights);
    assert!(matches!(mean(&[1.0]), Err(Error::Length { .. })));
    assert!(matches!(mean(&[0.0, 0.0]), Err(Error::TooFew { .. })));
    assert!(matches!(
        mean(&[1.0, -1.0]),
        Err(Error::Element { index: 1, .. })
    ));
    assert!(matches!(
        mean(&[f64::NAN, 1.0]),
        Err(Error::Element { index: 0, .. })
    ));
    assert!(TSpherical::geometric_mean(&[], &[]).is_err());
}

proptest! {
    #[test]
    fn text_reads_back(x in numbers()) {
        prop_assert_eq!(x.to_string().parse(), Ok(x));
    }

    #[test]
    fn the_mean_of_one_opinion_is_that_opinion(x in numbers(), weight in 0.01..9.0) {
        let ignored = number("(1, 0)");
        let mean = TSpherical::arithmetic_mean(&[x, ignored, x], &[weight, 0.0, 1.0]);
        prop_assert_eq!(mean, Ok(x));
    }

    #[test]
    fn the_geometric_mean_scores_no_higher_than_the_arithmetic(
        rated in prop::collection::vec((numbers(), 0.01..9.0), 1..5),
    ) {
        let (numbers, weights): (Vec<_>, Vec<_>) = rated.into_iter().unzip();
        let arithmetic = TSpherical::arithmetic_mean(&numbers, &weights)?;
        let geometric = TSpherical::geometric_mean(&numbers, &weights)?;
        prop_assert!(geometric.score() <= arithmetic.score() + 1e-12);
    }
}
