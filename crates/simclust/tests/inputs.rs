//! What tables, weights and ready matrices accept, and how they refuse the rest.

use ndarray::{Array2, Array3, array};
use rstest::rstest;
use simclust::{Error, Linkage, Mean, Measure, Similarity, SimilarityMatrix, TSpherical, Table};

/// A table of two objects and three attributes, with `cell` in row 1, column 2.
fn with_cell(cell: [f64; 3], power: Option<u32>) -> Result<Table, Error> {
    let usual = [0.2, 0.3, 0.1];
    Table::new(array![[usual; 3], [usual, usual, cell]].view(), power)
}

fn table() -> Table {
    with_cell([0.5, 0.0, 0.5], None).unwrap()
}

#[rstest]
#[case([0.5, 0.2, 0.3], 1)]
#[case([0.6, 0.8, 0.0], 2)]
fn the_power_is_one_or_two_if_that_fits(#[case] cell: [f64; 3], #[case] power: u32) {
    assert_eq!(with_cell(cell, None).unwrap().power(), power);
}

#[rstest]
#[case([0.9, 0.0, 0.9], None, "need the power 7; correct them, or give the power")]
#[case([0.9, 0.0, 0.9], Some(2), "the least power that admits them is 7")]
#[case([1.0, 0.0, 0.1], None, "no power admits them")]
#[case([1.0, 0.0, 0.1], Some(900), "no power admits them")]
#[case([0.1, f64::NAN, 0.1], None, "the indeterminacy NaN is not in [0, 1]")]
#[case([0.1, 0.1, -0.1], Some(3), "the falsity -0.1 is not in [0, 1]")]
fn a_bad_cell_is_named(#[case] cell: [f64; 3], #[case] power: Option<u32>, #[case] end: &str) {
    let message = with_cell(cell, power).unwrap_err().to_string();
    assert!(message.starts_with("row 1, column 2: "), "{message}");
    assert!(message.ends_with(end), "{message}");
}

#[test]
fn the_cell_that_needs_the_highest_power_is_the_one_named() {
    let grades = array![[[0.8, 0.7]], [[0.9, 0.9]], [[0.8, 0.8]]];
    let Err(Error::PowerNeeded {
        row, least_power, ..
    }) = Table::new(grades.view(), None)
    else {
        panic!("the power was not asked for");
    };
    assert_eq!(row, 1);
    assert!(Table::new(grades.view(), Some(least_power)).is_ok());
}

#[test]
fn pairs_have_no_indeterminacy() {
    let pairs = Table::new(array![[[0.6, 0.3]]].view(), None);
    assert_eq!(pairs, Table::new(array![[[0.6, 0.0, 0.3]]].view(), None));
}

#[rstest]
#[case((2, 0, 3), None)]
#[case((2, 2, 0), None)]
#[case((2, 2, 4), None)]
#[case((0, 2, 3), Some(0))]
fn a_bad_shape_or_power_is_refused(
    #[case] shape: (usize, usize, usize),
    #[case] power: Option<u32>,
) {
    assert!(Table::new(Array3::zeros(shape).view(), power).is_err());
}

#[rstest]
#[case([1.0, -2.0, 1.0].into(), "the weight -2 at index 1 is not a finite number, 0 or more")]
#[case([f64::NAN; 3].into(), "the weight NaN at index 0 is not a finite number, 0 or more")]
#[case([0.0; 3].into(), "there are no weights above 0")]
#[case([1.0; 2].into(), "expected 3 weights, found 2")]
fn bad_weights_are_refused(#[case] weights: Vec<f64>, #[case] message: &str) {
    let outcome = Similarity::default().weights(weights).matrix(&table());
    assert_eq!(outcome.unwrap_err().to_string(), message);
}

#[test]
fn only_the_ratios_of_weights_matter() {
    let with = |weight| Similarity::default().weights([weight; 3]).matrix(&table());
    assert_eq!(with(f64::MAX), Similarity::default().matrix(&table()));
    assert_eq!(with(5e-324), Similarity::default().matrix(&table()));
}

#[test]
fn a_tiny_weight_keeps_its_digits() {
    let table = Table::new(
        array![[[1.0, 0.0]; 2], [[0.0, 1.0], [1.0, 0.0]]].view(),
        None,
    )
    .unwrap();
    let euclidean = Similarity::new(Measure::Euclidean).weights([1e-14, 1.0]);
    assert_eq!(euclidean.between(&table, 0, 1), Ok(0.999_999_9));
}

#[test]
fn queries_are_taken_at_the_power_of_the_patterns() {
    let (picture, spherical) = (table(), with_cell([0.6, 0.8, 0.0], None).unwrap());
    let similarity = Similarity::default();
    let matches = similarity.matches(&spherical, &picture, 1).unwrap();
    assert_eq!((matches[0].pattern, matches[0].similarity), (0, 1.0));
    let too_large = similarity.matches(&picture, &spherical, 1);
    assert!(matches!(
        too_large,
        Err(Error::Cell {
            row: 1,
            column: 2,
            ..
        })
    ));
}

#[test]
fn recognition_needs_patterns_of_the_same_attributes() {
    let zeros = |shape| Table::new(Array3::zeros(shape).view(), None).unwrap();
    let matches = |patterns, top| Similarity::default().matches(&patterns, &table(), top);
    assert!(matches!(
        matches(zeros((2, 2, 3)), 1),
        Err(Error::Length { .. })
    ));
    assert!(matches!(
        matches(zeros((0, 3, 3)), 1),
        Err(Error::Empty { .. })
    ));
    assert!(matches!(matches(table(), 0), Err(Error::Empty { .. })));
}

#[test]
fn quadratic_results_have_a_limit() {
    let (table, within) = (table(), |limit| Similarity::default().limit(limit));
    let refused = |error| matches!(error, Some(Error::Limit { .. }));
    assert!(within(4).matrix(&table).is_ok());
    assert!(refused(within(3).matrix(&table).err()));
    assert!(refused(within(0).tree(&table, Linkage::Average).err()));
    assert!(refused(within(5).matches(&table, &table, 1).err()));
}

#[test]
fn an_object_beyond_the_table_is_refused() {
    let outcome = Similarity::default().between(&table(), 2, 0);
    assert!(matches!(outcome, Err(Error::Index { index: 2, .. })));
}

#[rstest]
#[case(array![[1.0, 0.5]], "expected 1 columns, found 2")]
#[case(array![[1.0, 1.5], [1.5, 1.0]], "row 0, column 1: the similarity 1.5 is not in [0, 1]")]
#[case(array![[1.0, 0.5], [0.4, 1.0]], "row 1, column 0: the similarity is 0.4, but 0.5")]
#[case(array![[0.0, 0.5], [0.5, 0.0]], "row 0, column 0: the similarity 0 is not 1")]
fn a_bad_matrix_is_refused(#[case] values: Array2<f64>, #[case] start: &str) {
    let message = SimilarityMatrix::new(values.view())
        .unwrap_err()
        .to_string();
    assert!(message.starts_with(start), "{message}");
}

#[test]
fn rounding_in_a_ready_matrix_is_forgiven() {
    let rounded = array![[1.0 + 1e-15, 0.5], [0.5 + 1e-15, 1.0 - 1e-15]];
    let matrix = SimilarityMatrix::new(rounded.view()).unwrap();
    assert_eq!(matrix.view(), array![[1.0, 0.5], [0.5, 1.0]]);
}

#[test]
fn raters_merge_cell_by_cell() {
    let tables = [table(), with_cell([0.6, 0.8, 0.0], None).unwrap()];
    let merged = Table::merge(&tables, &[1.0, 3.0], Mean::Geometric).unwrap();
    let last = |table: &Table| table.objects().last().unwrap()[2];
    let expected = TSpherical::geometric_mean(&tables.each_ref().map(last), &[1.0, 3.0]);
    assert_eq!((merged.power(), Ok(last(&merged))), (2, expected));
    assert_eq!(merged.objects().next(), tables[1].objects().next());

    let smaller = Table::new(Array3::zeros((1, 3, 3)).view(), None).unwrap();
    assert!(Table::merge(&[table(), smaller], &[1.0; 2], Mean::Arithmetic).is_err());
    assert!(Table::merge(&[], &[], Mean::Arithmetic).is_err());
}

#[test]
fn options_are_read_by_name() {
    assert_eq!("Ward".parse(), Ok(Linkage::Ward));
    let message = "ts5".parse::<Measure>().unwrap_err().to_string();
    assert!(message.starts_with("no measure is called `ts5`; there are: ts1, ts2"));
}
