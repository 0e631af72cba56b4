//! A stored ensemble: what its parts mean, and that no damage to one of them does harm.

use approx::assert_abs_diff_eq;
use roughdec::{Batch, Classifier, Region};
use serde_json::{Value as Json, json};

const ENSEMBLE: &str = include_str!("../fixtures/classifier_2.json");

/// The JSON pointers of `part` and of all that it holds.
fn pointers(part: &Json, own: String) -> Vec<String> {
    let parts: Vec<(String, &Json)> = match part {
        Json::Array(items) => (0..)
            .map(|index: usize| index.to_string())
            .zip(items)
            .collect(),
        Json::Object(fields) => fields
            .iter()
            .map(|(key, part)| (key.clone(), part))
            .collect(),
        _ => Vec::new(),
    };
    let inner = parts
        .into_iter()
        .flat_map(|(key, part)| pointers(part, format!("{own}/{key}")));
    inner.chain([own.clone()]).collect()
}

fn with(pointer: &str, part: &Json) -> serde_json::Result<Classifier> {
    let mut model: Json = serde_json::from_str(ENSEMBLE)?;
    *model.pointer_mut(pointer).unwrap() = part.clone();
    serde_json::from_value(model)
}

#[test]
fn the_stored_ensemble_opens() {
    let model: Classifier = serde_json::from_str(ENSEMBLE).unwrap();
    let share = |log_odds: f64| 1.0 / (1.0 + (-log_odds).exp());
    let (owner, tenant) = (
        share(0.25 + 0.5 + 1.0 + 0.25),
        share(0.25 - 0.5 + 1.0 - 2.0),
    );
    for (cell, expected, support, region) in [
        ("yes", owner, 60, Region::Positive),
        ("no", tenant, 60, Region::Negative),
        ("lodger", 0.75 * owner + 0.25 * tenant, 0, Region::Boundary),
    ] {
        let verdict = model.predict(&["anywhere", cell, "55"]).unwrap();
        assert_abs_diff_eq!(
            verdict.probability.get(),
            (100.0 * expected + 0.1) / 100.2,
            epsilon = 1e-12
        );
        assert_eq!((verdict.support, verdict.region), (support, region));
    }
}

#[test]
fn repeated_decision_values_are_refused() {
    let error = with("/learnt/decision/values/0", &json!("yes")).unwrap_err();
    assert!(error.to_string().contains("repeated"), "{error}");
}

#[test]
fn what_opens_after_any_one_damage_still_gives_probabilities() {
    let junk = json!([
        null,
        true,
        0,
        1,
        2,
        300,
        -1,
        1e19,
        1e308,
        u64::MAX,
        "age",
        [],
        [0]
    ]);
    let mut opened = 0;
    for pointer in pointers(&serde_json::from_str(ENSEMBLE).unwrap(), String::new()) {
        for model in junk
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|junk| with(&pointer, junk))
        {
            let mut batch = Batch::new(&model).explained().unwrap();
            for cell in ["55", "?", "no"] {
                batch.add(&[cell; 3]).unwrap();
            }
            for prediction in batch.decide() {
                let total: f64 = prediction.probabilities.iter().map(|p| p.get()).sum();
                assert_abs_diff_eq!(total, 1.0, epsilon = 1e-12);
                assert!(
                    prediction
                        .influences
                        .iter()
                        .all(|by| by.change.abs() <= 1.0),
                    "{pointer}"
                );
            }
            opened += 1;
        }
    }
    assert!(opened > 100);
}
