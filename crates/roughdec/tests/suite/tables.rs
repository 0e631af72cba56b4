//! Reading rows, cutting numbers, and counting shards.

use std::collections::HashMap;

use ndarray::array;
use proptest::prelude::*;
use roughdec::{
    Cuts, DecisionTable, Error, Grouping, Schema, SchemaAccumulator, Share, TableAccumulator,
    TableBuilder, ThreeWay, Value,
};
use rstest::rstest;

use crate::samples::{Rows, flu, rows, table, usual_losses};

fn values(table: &DecisionTable, attribute: usize) -> Vec<String> {
    let attribute = table.attributes().nth(attribute).unwrap();
    attribute.values().iter().map(Value::to_string).collect()
}

fn count(schema: &Schema, rows: &[Vec<u32>]) -> TableAccumulator {
    let mut accumulator = TableAccumulator::new(schema);
    rows.iter().for_each(|row| accumulator.add(row).unwrap());
    accumulator
}

#[rstest]
#[case::words_that_join_alike(&["a,b,d", "very high,risk,x", "very,high risk,y"], 2)]
#[case::one_label_within_another(&["a,d", "protected,x", "notprotected,y"], 2)]
#[case::letter_case(&["a,d", "f,x", "F,y"], 2)]
#[case::long_codes(&["a,d", "12345678901234567890,x", "12345678901234567891,y"], 2)]
#[case::spellings_of_a_number(&["a,d", "1,x", "1.0,y", " 1e0 ,y", "0,x", "-0,x"], 2)]
#[case::missing_values(&["a,d", ",x", "?,y", "a,y"], 2)]
fn rows_are_told_apart_by_their_values(#[case] lines: &[&str], #[case] classes: usize) {
    let table = table(lines).unwrap();
    assert_eq!(table.classes().class_count(), classes);
    assert_eq!(table.row_count(), lines.len() - 1);
}

#[test]
fn missing_values_are_kept_and_counted() {
    let table = table(&["a,b,d", "?,10,x", "u,9,", ",z,x"]).unwrap();
    assert_eq!(table.missing_counts(), [2, 0, 1]);
    assert_eq!(values(&table, 0), ["u", "?"]);
    assert_eq!(values(&table, 1), ["9", "10", "z"]);
    assert_eq!(table.row(1).unwrap()[2], &Value::Missing);
    assert_eq!(table.row(3), None);
}

#[test]
fn measurements_are_cut_but_a_numeric_decision_is_not() {
    let schema = Schema::new(["size", "grade"], "price").unwrap();
    let rows = (1..=20).map(|n| [(n > 4).then_some(n), Some(n % 10), Some(n * 100)]);
    let table = DecisionTable::from_rows(&schema, rows).unwrap();
    assert_eq!(
        values(&table, 0),
        ["up to 8", "over 8 to 12", "over 12 to 16", "over 16", "?"]
    );
    assert_eq!(values(&table, 1).len(), 10);
    assert_eq!(table.decision().values().len(), 20);
    assert!(table.approximation("300").unwrap().upper.contains(2));
}

#[rstest]
#[case(Grouping::Quantiles(2), &["up to 2", "over 2"])]
#[case(Grouping::Cuts(Cuts::new([1.0, 9.0]).unwrap()), &["up to 1", "over 1 to 9", "over 9"])]
#[case(Grouping::Automatic, &["1", "2", "3", "4"])]
fn a_grouping_is_followed(#[case] grouping: Grouping, #[case] expected: &[&str]) {
    let schema = Schema::new(["x"], "d")
        .unwrap()
        .grouping("x", grouping)
        .unwrap();
    let cells = array![[4.0, 0.0], [1.0, 1.0], [3.0, 0.0], [2.0, f64::NAN]];
    assert_eq!(
        values(
            &DecisionTable::from_array(&schema, cells.view()).unwrap(),
            0
        ),
        expected
    );
}

#[test]
fn text_among_measurements_is_pointed_out() {
    let schema = Schema::new(["dose"], "d").unwrap();
    let mut rows: Vec<[String; 2]> = (0..30).map(|n| [n.to_string(), "x".into()]).collect();
    rows[17][0] = "17mg".into();
    assert_eq!(
        DecisionTable::from_rows(&schema, &rows)
            .unwrap_err()
            .to_string(),
        "in row 17: in the column `dose`: `17mg` is not a number, and the column is cut into intervals"
    );
    // Where texts are the majority, the numbers are codes among others.
    rows[12..].iter_mut().for_each(|row| row[0].insert(0, 'b'));
    assert_eq!(
        DecisionTable::from_rows(&schema, &rows)
            .unwrap()
            .classes()
            .class_count(),
        30
    );
}

#[cfg(feature = "serde")]
#[test]
fn shards_of_measurements_are_cut_as_the_whole_is() {
    let schema = Schema::new(["x"], "d").unwrap();
    let rows: Vec<Vec<u32>> = (1..=12).map(|n| vec![n, 0]).collect();
    let mut merged = count(&schema, &rows[..6]);
    assert_eq!(merged.check_cuts(), Ok(()));
    merged.merge(&count(&schema, &rows[6..])).unwrap();
    assert!(matches!(
        merged.check_cuts(),
        Err(Error::Measurements { column: 0, .. })
    ));
    let stored = serde_json::to_string(&merged).unwrap();
    let opened: TableAccumulator = serde_json::from_str(&stored).unwrap();
    assert_eq!(opened.finish(), count(&schema, &rows).finish());
    assert_eq!(merged.finish().classes().sizes(), [3; 4]);
}

#[cfg(feature = "serde")]
#[test]
fn stored_shards_keep_the_spelling_of_codes() {
    let mut counts = TableAccumulator::new(&Schema::new(["x"], "d").unwrap());
    counts.add(["007", "yes"]).unwrap();
    counts.add(["7", "no"]).unwrap();
    let stored = serde_json::to_string(&counts).unwrap();
    let mut opened: TableAccumulator = serde_json::from_str(&stored).unwrap();
    opened.add(["B7", "no"]).unwrap();
    assert_eq!(values(&opened.finish(), 0), ["7", "007", "B7"]);
}

#[test]
fn a_row_that_fails_leaves_no_trace() {
    let cuts = Grouping::Cuts(Cuts::new([5.0]).unwrap());
    let schema = Schema::new(["a", "x"], "d")
        .unwrap()
        .grouping("x", cuts)
        .unwrap();
    let mut builder = TableBuilder::new(&schema);
    builder.add(["u", "1", "yes"]).unwrap();
    for bad in [
        &["v", "?"][..],
        &["v", "2", "no", "more"],
        &["v", "two", "no"],
    ] {
        assert!(
            builder
                .add(bad)
                .unwrap_err()
                .to_string()
                .starts_with("in row 1: ")
        );
    }
    builder.add(["w", "7", "no"]).unwrap();
    let good = [["u", "1", "yes"], ["w", "7", "no"]];
    assert_eq!(
        builder.finish(),
        DecisionTable::from_rows(&schema, good).unwrap()
    );
}

#[test]
fn names_are_checked() {
    assert!(matches!(
        Schema::new(["a", "b"], "a"),
        Err(Error::Ambiguous { .. })
    ));
    assert!(matches!(
        flu().select_indices(&[3]),
        Err(Error::Index { index: 3, .. })
    ));
    assert!(matches!(
        flu().select_indices(&[1, 1]),
        Err(Error::Ambiguous { .. })
    ));
    assert_eq!(
        flu().select(["fever"]).unwrap_err().to_string(),
        "`fever` is not among the attributes: headache, muscle pain, temperature"
    );
    let [mut a, b] =
        ["a", "b"].map(|name| TableAccumulator::new(&Schema::new([name], "d").unwrap()));
    assert!(matches!(
        a.merge(&b),
        Err(Error::SchemaMismatch { column: 0, .. })
    ));
}

/// Rows that differ from the first in one cell each would fall together if any bit were lost.
#[rstest]
#[case::one_array(&[3, 1, 4, 2])]
#[case::one_word(&[17; 12])]
#[case::many_words(&[5; 70])]
#[case::wide_codes(&[3, 300, 256, 257, 2, 300, 200, 300, 300, 9])]
fn packed_classes_are_those_of_the_definition(#[case] value_counts: &[u32]) {
    let attributes = value_counts.len();
    let mut random = fastrand::Rng::with_seed(1);
    let mut rows = Vec::new();
    for (column, &count) in value_counts.iter().enumerate() {
        for value in 0..count {
            rows.push(vec![0; attributes + 1]);
            rows.last_mut().unwrap()[column] = value;
        }
    }
    for _ in 0..1200 {
        rows.push(
            value_counts
                .iter()
                .chain(&[2])
                .map(|&count| random.u32(..count))
                .collect(),
        );
    }
    rows.extend_from_within(100..400);
    random.shuffle(&mut rows);

    let mut labels = HashMap::new();
    let mut label = |row: &Vec<u32>| {
        let next = labels.len() as u32;
        *labels.entry(row[..attributes].to_vec()).or_insert(next)
    };
    let expected: Vec<u32> = rows.iter().map(&mut label).collect();
    let sample = Rows { attributes, rows };
    assert_eq!(sample.table().classes().of_rows(), expected);

    let counted = count(&sample.schema(), &sample.rows).finish();
    let key = |row| {
        let mut values = counted.row(row).unwrap();
        values.rotate_right(1);
        values
    };
    assert!((0..counted.row_count()).map(key).is_sorted_by(|a, b| a < b));
}

#[test]
fn counts_survive_many_batches() {
    let mut accumulator = TableAccumulator::new(&Schema::new(["a"], "d").unwrap());
    for row in 0..150_000 {
        accumulator
            .add([["u", "v", "w"][row % 3], ["no", "yes"][row % 2]])
            .unwrap();
    }
    let table = accumulator.finish();
    assert_eq!(table.row_count(), 6);
    assert_eq!(table.classes().sizes(), [50_000; 3]);
}

#[test]
fn a_long_survey_is_close_and_does_not_depend_on_its_shards() {
    let schema = Schema::new(["x"], "d").unwrap();
    let survey = |numbers: &mut dyn Iterator<Item = u32>| {
        let mut survey = SchemaAccumulator::new(&schema);
        numbers.for_each(|n| survey.add([1e9 + f64::from(n), 0.0]).unwrap());
        survey
    };
    let whole = survey(&mut (1..=120_000)).finish().unwrap();
    let mut merged = survey(&mut (1..=30_000));
    merged
        .merge(&survey(&mut (30_001..=120_000).rev()))
        .unwrap();
    assert_eq!(merged.finish().unwrap(), whole);
    let Grouping::Cuts(cuts) = &whole.groupings()[0] else {
        panic!("{whole:?}")
    };
    let ranks: Vec<f64> = cuts
        .points()
        .iter()
        .map(|point| ((point - 1e9) / 10.0).round())
        .collect();
    assert_eq!(ranks, [3_000.0, 6_000.0, 9_000.0]);
}

proptest! {
    #[test]
    fn shards_give_exactly_the_model_of_the_whole(sample in rows(1), cut: prop::sample::Index) {
        let schema = sample.schema();
        let (first, second) = sample.rows.split_at(cut.index(sample.rows.len()));
        let mut merged = count(&schema, second);
        merged.merge(&count(&schema, first)).unwrap();
        let (merged, whole) = (merged.finish(), sample.table());
        prop_assert_eq!(&merged, &count(&schema, &sample.rows).finish());

        let three_way = ThreeWay::from_losses(usual_losses());
        prop_assert_eq!(three_way.fit(&merged), three_way.fit(&whole));
        prop_assert_eq!(three_way.rules(&merged), three_way.rules(&whole));
        let outcomes = |table| three_way.regions(table).unwrap().outcomes();
        prop_assert_eq!(outcomes(&merged), outcomes(&whole));
    }

    #[test]
    fn a_split_divides_the_objects(sample in rows(0), seed: u64) {
        let table = count(&sample.schema(), &sample.rows).finish();
        let (kept, held_out) = table.split(Share::new(3, 10).unwrap(), seed);
        let objects = sample.rows.len() as u64;
        prop_assert_eq!(held_out.object_count(), (objects * 3).div_ceil(10));
        prop_assert_eq!(kept.object_count() + held_out.object_count(), objects);
    }
}
