//! Stored models and counts: old files still open, and damaged ones do no harm.

use proptest::prelude::*;
use roughdec::{
    Classifier, Cuts, DecisionTable, Grouping, Region, Schema, SchemaAccumulator, TableAccumulator,
    ThreeWay,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use crate::samples::{rows, usual_losses};

const CLASSIFIER: &str = include_str!("../fixtures/classifier.json");
const COUNTS: &str = include_str!("../fixtures/table_accumulator.json");
const SURVEY: &str = include_str!("../fixtures/schema_accumulator.json");

pub(crate) fn again<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

/// Replaces the part of `json` that `path` leads to, and reads the result.
fn mangled<T: DeserializeOwned>(json: &str, (path, junk): &(Vec<usize>, Json)) -> Option<T> {
    let mut root: Json = serde_json::from_str(json).unwrap();
    let mut part = &mut root;
    for step in path {
        part = match part {
            Json::Array(items) if items.is_empty() => return None,
            Json::Array(items) => {
                let index = step % items.len();
                &mut items[index]
            }
            Json::Object(fields) => {
                let index = step % fields.len();
                fields.values_mut().nth(index).unwrap()
            }
            leaf => leaf,
        };
    }
    *part = junk.clone();
    serde_json::from_value(root).ok()
}

fn damage() -> impl Strategy<Value = (Vec<usize>, Json)> {
    let junk = json!([null, 0, 1, 2, 64, 300, -1, 1e308, u64::MAX, "", "age", "automatic", [], [0], {"quantiles": 0}]);
    let junk = prop::sample::select(junk.as_array().unwrap().clone());
    (prop::collection::vec(0..60_usize, 1..9), junk)
}

#[test]
fn the_stored_classifier_opens() {
    let model: Classifier = serde_json::from_str(CLASSIFIER).unwrap();
    assert_eq!(model.attribute_names(), ["town", "owner", "age"]);
    let verdict = model.predict(&["anywhere", "yes", "55"]).unwrap();
    // From the base rate 1/2: 7 of 8 give 8/10, and then 6 of 6 give 7.6/8.
    assert_eq!((verdict.probability.get(), verdict.support), (0.95, 6));
    assert_eq!(verdict.region, Region::Positive);
}

#[test]
fn the_stored_counts_open_and_take_more_rows() {
    let mut counts: TableAccumulator = serde_json::from_str(COUNTS).unwrap();
    counts.add(["18", "no"]).unwrap();
    let table = counts.finish();
    assert_eq!(table.classes().sizes(), [4, 2, 5]);
    assert_eq!(table.missing_counts(), [2, 0]);
}

#[test]
fn the_stored_survey_opens() {
    let survey: SchemaAccumulator = serde_json::from_str(SURVEY).unwrap();
    let median = Grouping::Cuts(Cuts::new([40.0]).unwrap());
    assert_eq!(again(&survey).finish().unwrap().groupings()[0], median);
}

#[test]
fn a_later_format_is_named() {
    let later = CLASSIFIER.replace(r#""version": 1"#, r#""version": 3"#);
    let error = serde_json::from_str::<Classifier>(&later).unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("the format version 3 is not supported"),
        "{error}"
    );
}

#[test]
fn odd_values_survive() {
    let schema = Schema::new(["x"], "d").unwrap();
    let cells = [
        [f64::INFINITY, 0.0],
        [f64::NAN, 1.0],
        [0.1 + 0.2, 0.0],
        [1.0, f64::NAN],
    ];
    let table = DecisionTable::from_rows(&schema, cells).unwrap();
    let model = ThreeWay::from_losses(usual_losses()).fit(&table).unwrap();
    assert_eq!(again(&model), model);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn models_and_counts_survive_json(sample in rows(1)) {
        let model = ThreeWay::from_losses(usual_losses()).fit(&sample.table()).unwrap();
        prop_assert_eq!(again(&model), model);
        let mut counts = TableAccumulator::new(&sample.schema());
        sample.rows.iter().for_each(|row| counts.add(row).unwrap());
        prop_assert_eq!(again(&counts).finish(), counts.finish());
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn what_opens_after_damage_is_valid(damage in damage()) {
        if let Some(model) = mangled::<Classifier>(CLASSIFIER, &damage) {
            let cells = vec!["55"; model.attribute_names().len()];
            let total: f64 = model.probabilities(&cells).unwrap().iter().map(|p| p.get()).sum();
            prop_assert!((total - 1.0).abs() < 1e-12);
            prop_assert_eq!(again(&model), model);
        }
        if let Some(counts) = mangled::<TableAccumulator>(COUNTS, &damage) {
            let table = again(&counts).finish();
            prop_assert!(table.classes().sizes().iter().all(|&size| size > 0));
            prop_assert!(table.object_count() <= DecisionTable::MOST_OBJECTS);
            prop_assert_eq!(table, counts.finish());
        }
        if let Some(mut survey) = mangled::<SchemaAccumulator>(SURVEY, &damage) {
            survey.merge(&survey.clone()).unwrap();
            prop_assert_eq!(again(&survey).finish(), survey.finish());
        }
    }
}
