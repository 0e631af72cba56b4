//! Words, numbers and raters, as they become grades.

use approx::assert_abs_diff_eq;
use ndarray::array;
use proptest::prelude::*;
use rstest::rstest;
use simclust::{Column, Conversion, Error, Neutrosophic, Ratings, Similarity, Table, Terms};

fn numbers(values: &[f64]) -> Column {
    Column::Numbers(values.to_vec())
}

fn grades(t: f64, i: f64, f: f64) -> Neutrosophic {
    Neutrosophic::new(t, i, f).unwrap()
}

fn truths(table: &Table) -> Vec<f64> {
    table.objects().map(|cells| cells[0].powers()[0]).collect()
}

#[test]
fn words_lie_in_the_middle_of_equal_steps() {
    let terms = Terms::even(["very low", "low", " Medium", "high", "very high"]).unwrap();
    assert_eq!(terms.grades("VERY  low"), Some(grades(0.1, 0.0, 0.9)));
    assert_eq!(terms.grades("medium"), Some(grades(0.5, 0.0, 0.5)));
    assert_eq!(terms.power(None), Ok(None));
    assert!(matches!(
        Terms::even(["low", "high", "Low"]),
        Err(Error::Term { index: 2, .. })
    ));
    assert!(matches!(
        Terms::even(["low", " "]),
        Err(Error::Term { index: 1, .. })
    ));
    assert_eq!(Terms::even(["only"]), Err(Error::FewTerms));
}

#[test]
fn a_scale_has_the_power_of_its_most_demanding_word() {
    let scale = |top| Terms::new([("low", grades(0.1, 0.1, 0.5)), ("high", top)]).unwrap();
    assert_eq!(scale(grades(0.8, 0.2, 0.3)).power(None), Ok(Some(2)));
    assert!(matches!(
        scale(grades(0.9, 0.0, 0.9)).power(None),
        Err(Error::PowerNeeded { row: 1, .. })
    ));
    assert_eq!(scale(grades(0.9, 0.0, 0.9)).power(Some(7)), Ok(Some(7)));
}

#[rstest]
#[case::plain(&[2.0, 4.0, 10.0], 2.0, 10.0, 0)]
#[case::typo(&[1.0, 2.0, 3.0, 4.0, 500.0], 1.0, 10.0, 1)]
#[case::interpolated(&[-90.0, 2.0, 4.0, 6.0, 8.0, 10.0], -12.5, 10.0, 1)]
#[case::equal_quartiles(&[0.0, 0.0, 0.0, 0.0, 7.0], 0.0, 7.0, 0)]
#[case::huge(&[f64::MIN, 0.0, f64::MAX], f64::MIN, f64::MAX, 0)]
fn a_range_ends_at_the_fences(
    #[case] values: &[f64],
    #[case] low: f64,
    #[case] high: f64,
    #[case] clamped: usize,
) {
    let ratings = Ratings::new(&[numbers(values)], None).unwrap();
    assert_eq!(
        ratings.conversions,
        [Conversion::Range { low, high, clamped }]
    );
    let truths = truths(&ratings.table);
    assert_eq!((truths[0], truths[truths.len() - 1]), (0.0, 1.0));
}

#[test]
fn constant_columns_are_left_out_and_errors_keep_their_column() {
    let columns = |last| [numbers(&[5.0, 5.0]), numbers(&[1.0, 2.0]), last];
    let ratings = Ratings::new(&columns(numbers(&[0.0, 0.0])), None).unwrap();
    assert_eq!(
        (ratings.kept(), ratings.table.attribute_count()),
        (vec![1], 1)
    );
    let unfit = Column::Grades(vec![grades(0.1, 0.0, 0.1), grades(0.9, 0.0, 0.9)]);
    assert!(matches!(
        Ratings::new(&columns(unfit), None),
        Err(Error::PowerNeeded {
            row: 1,
            column: 2,
            ..
        })
    ));
    let not_finite = Ratings::new(&columns(numbers(&[0.0, f64::NAN])), None);
    assert!(matches!(
        not_finite,
        Err(Error::Cell {
            row: 1,
            column: 2,
            ..
        })
    ));
    assert!(matches!(
        Ratings::new(&columns(numbers(&[1.0])), None),
        Err(Error::Length { .. })
    ));
    assert!(matches!(
        Ratings::new(&[numbers(&[5.0, 5.0])], None),
        Err(Error::Empty { .. })
    ));
}

#[test]
fn queries_take_the_ranges_of_their_patterns() {
    let patterns = Ratings::new(&[numbers(&[10.0, 20.0])], None).unwrap();
    let queries = patterns.alike(&[numbers(&[15.0, 99.0])]).unwrap();
    assert_eq!(truths(&queries.table), [0.5, 1.0]);
    assert!(matches!(
        queries.conversions[0],
        Conversion::Range { clamped: 1, .. }
    ));
    assert_eq!(
        patterns.alike(&[Column::Grades(Vec::new())]),
        Err(Error::Kind { column: 0 })
    );
}

#[test]
fn numbers_compare_alike_at_every_power() {
    let between = |power| {
        let ratings = Ratings::new(&[numbers(&[0.0, 1e-17, 0.3, 1.0])], Some(power)).unwrap();
        Similarity::default().between(&ratings.table, 1, 2).unwrap()
    };
    assert_abs_diff_eq!(between(1), 0.7_f64.exp2() - 1.0, epsilon = 1e-14);
    assert_abs_diff_eq!(between(9), between(1), epsilon = 1e-14);
}

#[test]
fn raters_are_merged_by_the_plain_mean() {
    let rows = array![
        [[0.1, 0.9]],
        [[0.5, 0.5]],
        [[0.1, 0.9]],
        [[0.5, 0.5]],
        [[0.9, 0.1]]
    ];
    let (rows, objects) = (Table::new(rows.view(), None).unwrap(), [0, 1, 0, 1, 0]);
    let merged = truths(
        &rows
            .mean_of_rows(&objects, &[1.0, 0.3, 1.0, 7.0, 2.0])
            .unwrap(),
    );
    assert_abs_diff_eq!(merged[0], (0.1 + 0.1 + 2.0 * 0.9) / 4.0, epsilon = 1e-15);
    assert_eq!(merged[1], 0.5);
    assert_eq!(
        rows.mean_of_rows(&objects, &[1.0, 0.0, 1.0, 0.0, 1.0]),
        Err(Error::Unrated { object: 1 })
    );
    assert!(matches!(
        rows.mean_of_rows(&[usize::MAX; 5], &[1.0; 5]),
        Err(Error::Index { .. })
    ));
}

proptest! {
    #[test]
    fn any_finite_numbers_keep_their_order(mut values in prop::collection::vec(any::<f64>(), 0..9), power in 1..4_u32) {
        values.sort_by(f64::total_cmp);
        match Ratings::new(&[numbers(&values)], Some(power)) {
            Ok(ratings) => prop_assert!(truths(&ratings.table).is_sorted()),
            Err(_) => prop_assert!(values.iter().all(|&value| value == values[0])),
        }
    }
}
