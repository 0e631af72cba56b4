//! Models of format 1 answer as they did.

use proptest::prelude::*;
use roughdec::{Classifier, Region, ThreeWay, Thresholds};
use serde_json::{Value as Json, json};

use crate::samples::{Rows, rows};
use crate::stored::again;

fn stored(sample: &Rows) -> Json {
    let names: Vec<String> = (0..=sample.attributes)
        .map(|column| format!("a{column}"))
        .collect();
    let column = |column: usize| {
        let rows: Vec<u32> = sample.rows.iter().map(|row| row[column]).collect();
        json!({"name": names[column], "grouping": "categories", "values": [0, 1, 2], "rows": rows})
    };
    json!({
        "version": 1,
        "decide_by": {"losses": [0, 2, 6, 8, 2, 0]},
        "target": {"value": 1},
        "attributes": names[..sample.attributes],
        "table": {
            "columns": Vec::from_iter((0..names.len()).map(column)),
            "counts": vec![1; sample.rows.len()],
        },
    })
}

/// The probability and the support that format 1 gave: a row follows the attributes in order for as
/// long as its description has been seen.
fn by_definition(sample: &Rows, row: &[u32], prior_weight: f64) -> (f64, u64) {
    let tally = |depth: usize| {
        let class = sample.class(row, &sample.all()[..depth]);
        (
            class.iter().filter(|&&decision| decision == 1).count() as f64,
            class.len() as f64,
        )
    };
    let (members, size) = tally(0);
    let root = (
        members / size,
        if sample.attributes == 0 {
            size as u64
        } else {
            0
        },
    );
    let seen = (1..=sample.attributes)
        .map(tally)
        .take_while(|&(_, size)| size > 0.0);
    seen.fold(root, |(p, _), (members, size)| {
        (
            (members + prior_weight * p) / (size + prior_weight),
            size as u64,
        )
    })
}

#[test]
fn repeated_decision_values_are_refused() {
    let mut model = stored(&Rows {
        attributes: 1,
        rows: vec![vec![0, 0], vec![1, 1]],
    });
    model["table"]["columns"][1]["values"] = json!([1, 1]);
    let error = serde_json::from_value::<Classifier>(model).unwrap_err();
    assert!(error.to_string().contains("repeated"), "{error}");
}

proptest! {
    #[test]
    fn the_tree_answers_as_the_chain_did(sample in rows(1), new in prop::collection::vec(0..4_u32, 7)) {
        let model: Classifier = serde_json::from_value(stored(&sample)).unwrap();
        let pawlak = ThreeWay::new(Thresholds::PAWLAK).target(1);
        for (model, prior_weight) in [(again(&model), 2.0), (model.with_three_way(&pawlak).unwrap(), 0.0)] {
            for row in sample.rows.iter().chain([&new]) {
                let verdict = model.predict(&row[..sample.attributes]).unwrap();
                prop_assert_eq!((verdict.probability.get(), verdict.support), by_definition(&sample, row, prior_weight));
                prop_assert!(verdict.support > 0 || verdict.region == Region::Boundary);
                prop_assert!(model.rules().unwrap().iter().any(|rule| rule.verdict == verdict));
            }
        }
    }
}
