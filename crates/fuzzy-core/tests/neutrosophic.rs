//! Neutrosophic numbers, plain and complex, and their graphs.

use approx::assert_abs_diff_eq;
use fuzzy_core::{ComplexGrade, ComplexNeutrosophic, Degree, Neutrosophic, NeutrosophicValue};
use num_complex::Complex64;
use proptest::prelude::*;
use rstest::rstest;

fn values() -> impl Strategy<Value = ComplexNeutrosophic> {
    prop::array::uniform6(0..=2_u8).prop_map(|halves| {
        ComplexNeutrosophic::from_levels(|chain| {
            Degree::saturating(f64::from(halves[chain as usize]) / 2.0)
        })
    })
}

proptest! {
    #[test]
    fn the_values_form_a_heyting_algebra(a in values(), b in values(), c in values()) {
        prop_assert!(ComplexNeutrosophic::bottom() <= a.meet(b) && a.meet(b) <= a);
        prop_assert!(a <= a.join(b) && a.join(b) <= ComplexNeutrosophic::top());
        prop_assert_eq!(a.meet(b.join(c)), a.meet(b).join(a.meet(c)));
        prop_assert!(a.meet(a.implies(b)) <= b && c <= a.implies(a.meet(c)));
    }

    #[test]
    fn plain_values_are_the_amplitudes(a in values(), b in values()) {
        let (plain_a, plain_b) = (a.amplitudes(), b.amplitudes());
        prop_assert_eq!(a.meet(b).amplitudes(), plain_a.meet(plain_b));
        prop_assert_eq!(plain_a.meet(plain_b).complement(), plain_a.complement().join(plain_b.complement()));
    }

    #[test]
    fn a_grade_survives_the_complex_plane(amplitude in prop_oneof![Just(1.0), 0.01..1.0], phase in 0.01..1.99) {
        let grade = ComplexGrade::try_from(Complex64::from(ComplexGrade::new(amplitude, phase).unwrap())).unwrap();
        assert_abs_diff_eq!(grade.amplitude.get(), amplitude, epsilon = 1e-14);
        assert_abs_diff_eq!(grade.phase(), phase, epsilon = 1e-14);
    }
}

#[test]
fn truth_is_better_when_larger_and_the_rest_when_smaller() {
    assert_eq!(
        ComplexNeutrosophic::top().to_string(),
        "(1@2pi, 0@0pi, 0@0pi)"
    );
    assert_eq!(
        ComplexNeutrosophic::bottom().to_string(),
        "(0@0pi, 1@2pi, 1@2pi)"
    );
    assert_eq!(Neutrosophic::top().to_string(), "(1, 0, 0)");
}

#[test]
fn a_grade_reads_as_people_write_it() {
    for text in [
        "0.5@0.7pi",
        "0.5ei0.7π",
        " 0.5 @ 0.7 PI",
        "0.5e^{i0.7π}",
        "0,5@0,7π",
        "5e-1@7e-1pi",
    ] {
        assert_eq!(text.parse(), ComplexGrade::new(0.5, 0.7), "{text}");
    }
}

#[rstest]
fn a_bad_grade_is_refused(
    #[values("0.5", "0.5@0.7", "1.5@pi", "0.5@2.1pi", "nan@pi", "0.5@-1pi")] text: &str,
) {
    assert!(text.parse::<ComplexGrade>().is_err());
}

#[rstest]
fn a_triple_reads_as_people_write_it(
    #[values(
        "(0.4, 0.3, 0.2)",
        "0.4,0.3,0.2",
        "(0,4; 0,3; 0,2)",
        "(0,4, 0,3, 0,2)",
        "<.4,.3,.2>"
    )]
    text: &str,
) {
    assert_eq!(text.parse(), Neutrosophic::new(0.4, 0.3, 0.2));
}

#[test]
#[cfg(feature = "petgraph")]
fn the_minimum_breaks_the_definition_of_a_graph_and_the_meet_does_not() {
    use fuzzy_core::{Chain, EdgeRule, Error, NeutrosophicGraph};

    let vertices = [(0.5, 0.3, 0.2), (0.7, 0.6, 0.2), (0.4, 0.1, 0.9)]
        .map(|(t, i, f)| Neutrosophic::new(t, i, f).unwrap());
    let mut graph = NeutrosophicGraph::new(vertices);
    graph.connect(1, 2, EdgeRule::Meet).unwrap();
    assert_eq!(graph.connect(0, 1, EdgeRule::Minimum), Ok(vertices[0]));
    let violations = Vec::from_iter(graph.violations().iter().map(|one| (one.edge, one.chain)));
    assert_eq!(violations, [((0, 1), Chain::IndeterminacyAmplitude)]);
    for (a, b) in [(1, 0), (2, 2), (0, 3)] {
        assert_eq!(
            graph.connect(a, b, EdgeRule::Meet),
            Err(Error::Edge { a, b, vertices: 3 })
        );
    }
}
