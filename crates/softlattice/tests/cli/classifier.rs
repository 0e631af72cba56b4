//! `decide` on new rows: `--predict`, `--save`, `--test` and `--evaluate`.

use rstest::rstest;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const LOSSES: &str = "--losses 0,2,6,8,2,0";
const FIT: &str = "decide t.csv --decision works --target yes --losses 0,2,6,8,2,0";

/// Sixty made-up doses, of which the upper half work at either site, and three new ones.
fn sandbox() -> Sandbox {
    let row = |n: usize| {
        format!(
            "{n}.5,{},{}\n",
            ["arm", "leg"][n % 2],
            ["no", "yes"][n / 30]
        )
    };
    let rows: String = (0..60).map(row).collect();
    Sandbox::new()
        .with("t.csv", format!("dose,site,works\n{rows}7,arm,\n"))
        .with("new.csv", "SITE,Dose\narm,55\nneck,3\nleg,?\n")
}

fn column(rows: &Value, key: &str) -> Value {
    let rows = rows.as_array().unwrap();
    rows.iter().map(|row| row[key].clone()).collect()
}

#[test]
fn new_rows_are_decided_and_what_is_odd_is_reported() {
    let report = sandbox().json(&format!("{FIT} --predict new.csv --explain"));
    assert_eq!(
        column(&report["objects"], "region"),
        json!(["positive", "negative", "boundary"])
    );
    assert_eq!(report["rows_without_outcome"], 1);
    assert_eq!(
        report["unseen_values"],
        json!({"dose": ["?"], "site": ["neck"]})
    );
    assert_eq!(report["attribute_order"], json!(["dose", "site"]));
    assert!(report["importance"]["dose"].as_f64() > Some(0.3));
    assert!(report["objects"][0]["explanation"]["dose"].as_f64() > Some(0.3));
    assert!(
        report["objects"][1]["explanation"]["dose"]
            .as_f64()
            .unwrap()
            < -0.3
    );
}

#[test]
fn a_word_among_new_measurements_is_refused_with_its_place() {
    let sandbox = sandbox().with("new.csv", "site,dose\narm,5\nleg,high\narm,7\n");
    let run = sandbox.run(&format!("{FIT} --predict new.csv"));
    run.refused(&["line 3, column `dose`: `high` is not a number"]);
}

#[test]
fn a_saved_model_decides_as_the_table_does() {
    let sandbox = sandbox();
    let fresh = sandbox.json(&format!("{FIT} --predict new.csv --save m.json"));
    let saved = |options| {
        sandbox.json(&format!(
            "decide --model m.json --predict new.csv {options}"
        ))
    };
    assert_eq!(saved("")["objects"], fresh["objects"]);
    assert_eq!(
        column(&saved("--target no")["objects"], "region"),
        json!(["negative", "positive", "boundary"])
    );
    assert_eq!(
        saved("--alpha 0.75 --beta 0 --summary")["regions"],
        json!({"positive": 1, "boundary": 2, "negative": 0})
    );
    let later = sandbox
        .read("m.json")
        .replace(r#""version":2"#, r#""version":7"#);
    let run = sandbox
        .with("later.json", later)
        .run("decide --model later.json --predict new.csv");
    run.refused(&["later.json", "version 7"]);
}

#[test]
fn a_model_is_read_alike_under_any_legacy_encoding() {
    let sandbox = Sandbox::new()
        .with("t.csv", "drink,d\ncafé,x\ntea,y\n")
        .with("new.csv", b"id,drink\n1,caf\xe9\n");
    sandbox
        .run(&format!("decide t.csv --decision d {LOSSES} --save m.json"))
        .ok();
    let report = sandbox.json("decide --model m.json --predict new.csv --encoding windows-1252");
    assert_eq!(column(&report["objects"], "decision"), json!(["x"]));
    assert_eq!(report.get("unseen_values"), None);
}

#[test]
fn several_outcomes_have_probabilities_unless_one_was_the_target() {
    let sandbox = Sandbox::new().with("t.csv", format!("a,d\n{}", "u,x\nv,y\nw,z\n".repeat(4)));
    let fit = format!("decide t.csv --decision d {LOSSES} --predict t.csv");
    let report = sandbox.json(&fit);
    assert!(report["objects"][2]["probabilities"]["z"].as_f64() > Some(0.75));
    sandbox.run(&format!("{fit} --target x --save x.json")).ok();
    let run = sandbox.run("decide --model x.json --predict t.csv --target y");
    run.refused(&["fitted to `x` alone", "fit it again"]);
}

#[rstest]
fn pawlaks_thresholds_decide_no_new_rows(
    #[values("--predict new.csv", "--test t.csv", "--evaluate", "--save m.json")] job: &str,
) {
    let run = sandbox().run(&format!("decide t.csv --decision works {job}"));
    run.refused(&["Pawlak", "--losses"]);
}

#[test]
fn a_test_file_needs_the_outcomes_of_the_training_rows() {
    let sandbox = sandbox()
        .with("dotted.csv", "dose,site,works\n50,arm,yes.\n3,arm,no\n")
        .with(
            "open.csv",
            "dose,site,works\n50,arm,Yes\n3,arm,no\n4,arm,maybe\n9,leg,\n",
        );
    let run = sandbox.run(&format!("{FIT} --test dotted.csv"));
    run.refused(&["dotted.csv", "yes.", "never occur"]);
    let report = sandbox.json(&format!("{FIT} --test open.csv"));
    assert_eq!(
        (&report["held_out"], &report["test_rows_without_outcome"]),
        (&json!(3), &json!(1))
    );
    assert_eq!(report["unseen_values"], json!({"works": ["maybe"]}));
    assert_eq!(report["evaluation"][0]["mean_loss"], 0.0);
}

#[test]
fn an_evaluation_stands_beside_its_baselines_and_is_drawn() {
    let sandbox = sandbox();
    let report = sandbox.json(&format!(
        "{FIT} --evaluate --hold-out 20% --splits 2 -o e.svg"
    ));
    assert_eq!(report["held_out"], 12);
    let rows = &report["evaluation"];
    assert_eq!(
        column(rows, "decision"),
        json!(["three-way", "best two-way", "always defer", "base rate"])
    );
    assert!(rows[0]["mean_loss"].as_f64().unwrap() < 0.7);
    assert_eq!(rows[2]["mean_loss"], 2.0);
    assert_eq!(
        report["curve"].as_array().unwrap().last().unwrap()["coverage"],
        0.0
    );
    let picture = sandbox.read("e.svg");
    assert!(picture.contains("best two-way") && picture.contains("Calibration"));
}
