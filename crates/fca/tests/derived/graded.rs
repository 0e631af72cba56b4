use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fca::{Degree, Error, FuzzySet, GradedContext, GradedMiner, Logic};
use ndarray::{Array2, array};
use proptest::collection::vec;
use proptest::prelude::*;

// Eighths, on which both logics compute without rounding.
const EVEN: &[f64] = &[0.0, 0.25, 0.5, 0.75, 1.0];
const UNEVEN: &[f64] = &[0.125, 0.25, 0.875, 1.0];

fn graded(table: Array2<f64>) -> fca::Result<GradedContext> {
    let names = |count: usize| (0..count).map(|index| index.to_string());
    GradedContext::new(names(table.nrows()), names(table.ncols()), table.view())
}

fn contexts(grades: &'static [f64]) -> impl Strategy<Value = GradedContext> {
    (0..5_usize, 0..5_usize).prop_flat_map(move |shape| {
        let cells = vec(prop::sample::select(grades), shape.0 * shape.1);
        cells.prop_map(move |cells| graded(Array2::from_shape_vec(shape, cells).unwrap()).unwrap())
    })
}

fn check(context: &GradedContext, grades: &[f64], logic: Logic, floor: f64) -> fca::Result<()> {
    let pair = |a: FuzzySet, b: FuzzySet| (a.degrees().to_vec(), b.degrees().to_vec());
    let mut expected = BTreeSet::new();
    let width = context.attribute_count() as u32;
    for code in 0..grades.len().pow(width) {
        let digit = |place| grades[code / grades.len().pow(place) % grades.len()];
        let extent = context.extent_of(&FuzzySet::new((0..width).map(digit))?, logic)?;
        if extent.cardinality() >= floor {
            expected.insert(pair(extent.clone(), context.intent_of(&extent, logic)?));
        }
    }
    let miner = GradedMiner::new().logic(logic).steps(4).min_support(floor);
    assert_eq!(miner.count(context)?, expected.len() as u64);

    let mut visited = BTreeSet::new();
    miner.visit(context, |concept| {
        assert_eq!(concept.support(), concept.extent().cardinality());
        let mut buffer = vec![Degree::ONE; 9];
        concept.intent_into(&mut buffer);
        assert_eq!(buffer, concept.intent().degrees());
        visited.insert(pair(concept.extent(), concept.intent()));
        ControlFlow::<()>::Continue(())
    })?;
    assert_eq!(visited, expected);

    let iceberg = miner.iceberg(context)?;
    let concepts = iceberg.concepts();
    assert_eq!(concepts, miner.collect(context)?);
    let kept = concepts.iter().map(|c| pair(c.extent(), c.intent()));
    assert_eq!(BTreeSet::from_iter(kept), expected);
    for (lower, upper) in iceberg.covers() {
        assert!(
            concepts[lower]
                .extent()
                .is_subset(&concepts[upper].extent())
        );
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn concepts_on_an_even_chain(context in contexts(EVEN), eighths in 0..20) {
        check(&context, EVEN, Logic::Godel, f64::from(eighths) / 8.0)?;
        check(&context, EVEN, Logic::Lukasiewicz, f64::from(eighths) / 8.0)?;
    }

    #[test]
    fn concepts_on_uneven_grades(context in contexts(UNEVEN), eighths in 0..20) {
        check(&context, UNEVEN, Logic::Godel, f64::from(eighths) / 8.0)?;
    }
}

#[test]
fn a_floor_is_met_despite_rounding() -> fca::Result<()> {
    // In floating point, 0.1 + 0.7 is less than 0.8.
    let context = graded(array![[0.1], [0.7]])?;
    for logic in [Logic::Godel, Logic::Lukasiewicz] {
        let miner = GradedMiner::new().logic(logic);
        let all = miner.count(&context)?;
        assert_eq!(miner.min_support(0.8).count(&context)?, all);
        assert_eq!(miner.min_support(0.81).count(&context)?, all - 1);
    }
    Ok(())
}

#[test]
fn lukasiewicz_takes_the_coarsest_chain() -> fca::Result<()> {
    let miner = GradedMiner::new().logic(Logic::Lukasiewicz);
    let context = graded(array![[0.0, 0.5], [1.0 / 3.0, 1.0]])?;
    assert_eq!(miner.collect(&context)?, miner.steps(6).collect(&context)?);
    assert!(miner.count(&context)? < miner.steps(12).count(&context)?);

    let message = "row 1, column 0: the degree 0.3333333333333333 is no multiple of 1/2";
    assert_eq!(
        miner.steps(2).count(&context).unwrap_err().to_string(),
        message
    );
    let fine = graded(array![[0.008]])?;
    assert_eq!((context.steps(), fine.steps()), (Some(6), None));
    assert!(miner.count(&fine).is_err());
    assert_eq!(miner.steps(125).count(&fine)?, 125);
    Ok(())
}

#[test]
fn bad_input_is_refused() -> fca::Result<()> {
    let cell = graded(array![[0.5, f64::NAN]]);
    assert!(matches!(
        cell,
        Err(Error::Cell {
            row: 0,
            column: 1,
            ..
        })
    ));
    assert!(GradedContext::new(["a"], ["p", "q"], array![[0.5]].view()).is_err());

    let context = graded(array![[0.5]])?;
    assert!(
        context
            .extent_of(&FuzzySet::default(), Logic::Godel)
            .is_err()
    );
    let lukasiewicz = GradedMiner::new().logic(Logic::Lukasiewicz);
    for miner in [
        GradedMiner::new().logic(Logic::Product),
        GradedMiner::new().min_support(f64::NAN),
        lukasiewicz.steps(0),
        lukasiewicz.steps(1 << 30),
        lukasiewicz.steps(usize::MAX),
    ] {
        assert!(miner.count(&context).is_err());
    }
    let floored = GradedMiner::new().min_support(0.1).lattice(&context);
    assert_eq!(floored, Err(Error::SupportFloor));
    Ok(())
}

#[test]
fn a_cut_keeps_the_degrees_that_reach_it() -> fca::Result<()> {
    let cut = graded(array![[0.5, 0.25], [1.0, 0.75]])?.cut(Degree::new(0.5)?)?;
    assert_eq!(cut.to_array(), array![[true, false], [true, true]]);
    Ok(())
}

#[test]
fn two_columns_of_unrounded_measurements_are_refused() -> fca::Result<()> {
    let measured = |(row, column): (usize, usize)| match column {
        0 => 0.5,
        _ => (row * (1 + 6 * column) % 3001) as f64 / 3001.0,
    };
    let context = graded(Array2::from_shape_fn((3001, 3), measured))?;
    let expected = Error::TooManyGrades {
        columns: ["1", "2"].map(String::from),
        grades: [3001, 3001],
    };
    assert_eq!(GradedMiner::new().count(&context), Err(expected.clone()));
    assert_eq!(
        GradedMiner::new().one_sided(true).count(&context),
        Err(expected)
    );
    Ok(())
}
