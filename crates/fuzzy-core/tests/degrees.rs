//! Degrees, their logics, fuzzy sets and linguistic terms.

use fuzzy_core::{Degree, Error, FuzzySet, Logic, Scale, Term};
use proptest::prelude::*;
use rstest::rstest;

/// Sixteenths, on which sums and products are exact and ties are common.
fn degrees() -> impl Strategy<Value = Degree> {
    (0..=16).prop_map(|sixteenths| Degree::new(f64::from(sixteenths) / 16.0).unwrap())
}

fn logics() -> impl Strategy<Value = Logic> {
    prop::sample::select(vec![Logic::Godel, Logic::Lukasiewicz, Logic::Product])
}

proptest! {
    #[test]
    fn each_logic_is_a_residuated_lattice(logic in logics(), a in degrees(), b in degrees(), c in degrees()) {
        prop_assert_eq!(logic.and(a, b), logic.and(b, a));
        prop_assert_eq!(logic.and(a, logic.and(b, c)), logic.and(logic.and(a, b), c));
        prop_assert_eq!(logic.and(a, c) <= b, c <= logic.implies(a, b));
        prop_assert_eq!(logic.or(a, b), logic.and(a.complement(), b.complement()).complement());
        prop_assert_eq!(logic.not(a), logic.implies(a, Degree::ZERO));
    }

    #[test]
    fn one_and_zero_are_exact_units(logic in logics(), value in 0.0..=1.0) {
        let a = Degree::new(value).unwrap();
        prop_assert_eq!([logic.and(a, Degree::ONE), logic.or(a, Degree::ZERO), logic.implies(Degree::ONE, a)], [a; 3]);
    }

    #[test]
    fn a_fuzzy_set_lies_between_intersection_and_union(
        logic in logics(),
        pairs in prop::collection::vec((degrees(), degrees()), 0..6),
    ) {
        let (a, b): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        let (a, b) = (FuzzySet::from_iter(a), FuzzySet::from_iter(b));
        prop_assert!(a.intersection(&b, logic).unwrap().is_subset(&a));
        prop_assert!(a.is_subset(&a.union(&b, logic).unwrap()));
        prop_assert_eq!(a.is_subset(&b), a.degrees().iter().zip(b.degrees()).all(|(a, b)| a <= b));
    }
}

#[rstest]
fn a_degree_outside_its_range_is_refused(
    #[values(-0.1, 1.000_000_1, f64::NAN, f64::INFINITY)] value: f64,
) {
    assert!(matches!(Degree::new(value), Err(Error::OutOfRange { .. })));
    assert!(value.to_string().parse::<Degree>().is_err());
    assert!(matches!(
        FuzzySet::new([0.5, value]),
        Err(Error::Element { index: 1, .. })
    ));
}

#[test]
fn negative_zero_is_zero() {
    assert!(Degree::new(-0.0).unwrap().cmp(&Degree::ZERO).is_eq());
    assert!(Term::new(-0.0).unwrap().cmp(&Term::default()).is_eq());
}

#[test]
fn a_fuzzy_set_has_cuts_and_measures() {
    let set = FuzzySet::new([0.5, 1.0, 0.0, 0.5]).unwrap();
    let half = Degree::new(0.5).unwrap();
    assert_eq!(
        (set.cut(half), set.strong_cut(half)),
        (vec![0, 1, 3], vec![1])
    );
    assert_eq!((set.support(), set.core()), (vec![0, 1, 3], vec![1]));
    assert_eq!(set.levels(), [Degree::ZERO, half, Degree::ONE]);
    assert_eq!(
        (set.height(), set.cardinality(), set.relative_cardinality()),
        (Degree::ONE, 2.0, half)
    );
    assert_eq!(set.complement().to_string(), "{0.5, 0, 1, 0.5}");
    assert!(matches!(
        set.union(&FuzzySet::default(), Logic::Godel),
        Err(Error::Length {
            expected: 4,
            found: 0,
            ..
        })
    ));
}

#[rstest]
#[case("none, mild, severe", [0.0, 1.0, 2.0])]
#[case("symmetric: bad, fair, good", [-1.0, 0.0, 1.0])]
fn a_scale_spreads_evenly_from_zero_to_one(#[case] scale: Scale, #[case] indices: [f64; 3]) {
    let terms: Vec<Term> = scale
        .names()
        .iter()
        .map(|name| scale.term(&name.to_uppercase()).unwrap())
        .collect();
    for ((&term, index), degree) in terms.iter().zip(indices).zip([0.0, 0.5, 1.0]) {
        assert_eq!(
            (term.index(), scale.degree(term).unwrap().get()),
            (index, degree)
        );
        assert_eq!(scale.term_of(Degree::new(degree).unwrap()), term);
    }
    assert_eq!(scale.negation(terms[0]), terms[2]);
    assert!(matches!(
        scale.degree(terms[2].times(2.0).unwrap()),
        Err(Error::OffScale { .. })
    ));
}

#[test]
fn a_bad_scale_or_term_says_why() {
    let scale = Scale::new(["low", "high"]).unwrap();
    assert_eq!(
        scale.term("hgih").unwrap_err().to_string(),
        "`hgih` is not a term of the scale, which has: low, high"
    );
    assert!(matches!(Scale::new(["low"]), Err(Error::TooFew { .. })));
    assert!(matches!(
        Scale::new(["low", "high", "LOW"]),
        Err(Error::Name { index: 2, .. })
    ));
    assert_eq!(
        Scale::symmetric(["low", "high"]),
        Err(Error::NoMiddleTerm { terms: 2 })
    );
}
