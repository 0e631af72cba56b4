//! Typing and grouping a column.
#![cfg(feature = "column")]

use fuzzy_core::column::{Case, Cell, Dictionary, Fault, Grouping, Levels, Value};
use proptest::prelude::*;
use rstest::rstest;

fn dictionary(grouping: Grouping, case: Case, cells: &[impl Cell]) -> (Dictionary, Vec<u32>) {
    let mut dictionary = Dictionary::new("x", grouping, case);
    let codes = cells.iter().zip(0..);
    let codes = codes.map(|(cell, row)| dictionary.add(cell, row).unwrap());
    let codes = codes.collect();
    (dictionary, codes)
}

fn levels(cells: &[impl Cell]) -> Levels {
    dictionary(Grouping::Automatic, Case::Automatic, cells)
        .0
        .levels()
}

fn labels(levels: &Levels) -> Vec<String> {
    levels.values.iter().map(Value::to_string).collect()
}

fn fault(cells: &[impl Cell]) -> Option<Fault> {
    levels(cells).refusal.map(|refusal| refusal.fault)
}

#[rstest]
#[case::numbers(Grouping::Automatic, &["2.50", "007", "7", "2.5"], &["2.5", "7"])]
#[case::codes(Grouping::Codes, &["2.50", "007", "7", "2.5", ""], &["2.5", "7", "007", "2.50", "?"])]
#[case::codes_among_words(Grouping::Automatic, &["007", "7", "B7"], &["7", "007", "B7"])]
#[case::words(Grouping::Automatic, &["New York", "NEW YORK", "New York", "no", "No"], &["New York", "no"])]
#[case::accents(Grouping::Automatic, &["é", "e\u{301}", "é"], &["é"])]
#[case::units(Grouping::Automatic, &["5mW", "5MW"], &["5MW", "5mW"])]
fn cells_fall_into_levels(
    #[case] grouping: Grouping,
    #[case] cells: &[&str],
    #[case] expected: &[&str],
) {
    let levels = dictionary(grouping, Case::Automatic, cells).0.levels();
    assert_eq!(labels(&levels), expected);
    assert_eq!(levels.refusal, None);
}

#[test]
fn every_merge_is_listed() {
    assert_eq!(levels(&["7", "07", "8.0"]).merged, [["07", "7"]]);
    assert_eq!(
        levels(&["Red", "red", "RED", "Red"]).merged,
        [["RED", "Red"], ["red", "Red"]]
    );
}

#[rstest]
#[case(["Rr", "RR"])]
#[case(["RrYy", "RRYY"])]
#[case(["rryy", "rrYY"])]
fn codes_that_differ_in_case_are_asked_about(#[case] cells: [&str; 2]) {
    let [earlier, later] = cells.map(str::to_owned);
    assert_eq!(fault(&cells), Some(Fault::Case { earlier, later }));
    let count = |case| {
        dictionary(Grouping::Automatic, case, &cells)
            .0
            .levels()
            .values
            .len()
    };
    assert_eq!([count(Case::Ignore), count(Case::Match)], [1, 2]);
}

#[rstest]
fn amounts_are_refused_in_any_currency(
    #[values(
        "$#,200",
        "-$#",
        "($#.50)",
        "# €",
        "¥#",
        "₹#,20,000",
        "R$ #,50",
        "CHF #'000",
        "USD#",
        "Rs. #",
        "kr #",
        "R #",
        "#,50 zł",
        "# kg"
    )]
    form: &str,
) {
    let cells: Vec<String> = (0..60)
        .map(|n| form.replace('#', &(n % 12).to_string()))
        .collect();
    assert!(matches!(fault(&cells), Some(Fault::Amounts { .. })));
}

#[rstest]
fn labels_with_digits_are_no_amounts(
    #[values("A#", "R#", "SKU#", "Store #", "Jan #", "#-40", "E#.9", "2020-01-#")] form: &str,
) {
    let cells: Vec<String> = (0..60)
        .map(|n| form.replace('#', &(n % 12).to_string()))
        .collect();
    assert_eq!(fault(&cells), None);
}

#[test]
fn names_are_refused_unless_they_are_few() {
    let names: Vec<String> = (0..11).map(|n| format!("person {n}")).collect();
    assert_eq!(
        fault(&names),
        Some(Fault::Names {
            values: 11,
            rows: 11
        })
    );
    assert_eq!(fault(&names[1..]), None);
}

#[test]
fn booleans_and_integers_are_cells() {
    assert_eq!(
        labels(&levels(&[Some(true), None, Some(false)])),
        ["false", "true", "?"]
    );
    let long = [-3, i64::MAX, i64::MAX - 1, i64::MIN, i64::MIN + 1, 1 << 40];
    assert_eq!(levels(&long).values.len(), 6);
    assert_eq!((1_usize << 30).value(), Value::Number(1_073_741_824.0));
}

#[test]
fn a_cut_is_a_short_number_within_its_gap() {
    let (numbers, _) = levels(&[0.0, 940.0, 1043.7, 1043.8]).numbers.unwrap();
    assert_eq!(
        [0, 1, 2].map(|index| numbers.cut_after(index)),
        [500.0, 1000.0, 1043.75]
    );
}

#[test]
fn many_numbers_are_rounded_alike_in_any_order() {
    let mut random = fastrand::Rng::with_seed(3);
    let cells: Vec<f64> = (0..60_000).map(|_| random.f64() - 0.5).collect();
    let (whole, codes) = dictionary(Grouping::Automatic, Case::Match, &cells);
    let (numbers, of_code) = whole.levels().numbers.unwrap();
    assert!((20_000..=Dictionary::EXACT_VALUES).contains(&numbers.values().len()));
    for (cell, code) in cells.iter().zip(codes) {
        let index = numbers.values().partition_point(|number| number < cell);
        assert_eq!(of_code[code as usize] as usize, index);
    }
    let shard = |cells| dictionary(Grouping::Automatic, Case::Match, cells).0;
    let mut merged = shard(&cells[40_000..]);
    merged.merge(&shard(&cells[..40_000]), 20_000).unwrap();
    assert_eq!(merged.levels().numbers.unwrap().0, numbers);
}

proptest! {
    #[test]
    fn the_order_of_cells_plays_no_part(
        cells in prop::collection::vec("[0-9]{1,2}|0[1-3]|1\\.0|[yY]es|", 0..40),
    ) {
        let label_of_each = |cells: &[String]| {
            let (dictionary, codes) = dictionary(Grouping::Automatic, Case::Automatic, cells);
            let levels = dictionary.levels();
            let value = |&code: &u32| levels.values[levels.of_code[code as usize] as usize].clone();
            codes.iter().map(value).collect::<Vec<_>>()
        };
        let reversed: Vec<String> = cells.iter().rev().cloned().collect();
        prop_assert!(label_of_each(&cells).iter().eq(label_of_each(&reversed).iter().rev()));
    }
}
