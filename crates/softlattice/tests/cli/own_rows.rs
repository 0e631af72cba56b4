//! The figures of a table's own rows.

use serde_json::json;

use crate::sandbox::Sandbox;

const DECIDE: &str = "decide t.csv --decision d --target yes --losses 0,2,6,8,2,0";

#[test]
fn rows_in_small_classes_cost_what_deferring_does() {
    let rows = "a,yes\n".repeat(5) + "b,yes\nc,no\nd,no\nd,no\nd,no\n";
    let sandbox = Sandbox::new().with("t.csv", format!("x,d\n{rows}"));
    let report = sandbox.json(DECIDE);
    assert_eq!(
        report["regions"],
        json!({"positive": 6, "boundary": 0, "negative": 4})
    );
    assert_eq!(
        (&report["small_classes"], &report["mean_loss"]),
        (&json!(0.5), &json!(1.0))
    );
    assert!(sandbox.run(DECIDE).ok().contains("--evaluate"));
}

#[test]
fn a_reduct_says_how_much_rests_on_small_classes() {
    // `noise` makes every class small, but the reduct does without it.
    let large = (0..6).map(|n| format!("a,{n},yes\n")).collect::<String>();
    let table = format!("x,noise,d\n{large}b,0,no\nb,1,no\nc,0,yes\nc,0,no\n");
    let report = Sandbox::new()
        .with("t.csv", table)
        .json("reduct t.csv --decision d");
    assert_eq!(report["reducts"], json!([["x"]]));
    let figures = ["dependency", "dependency_in_small_classes", "small_classes"];
    assert_eq!(
        figures.map(|key| report[key].as_f64().unwrap()),
        [0.8, 0.2, 0.4]
    );
}

#[test]
fn rows_without_an_outcome_are_left_out_and_counted() {
    let sandbox = Sandbox::new().with("t.csv", "x,y,d\nu,1,yes\nu,2,\nv,1,no\nw,1,?\n");
    let report = sandbox.json(&format!("{DECIDE} --attributes x"));
    assert_eq!(
        (&report["rows_without_outcome"], &report["classes"]),
        (&json!(2), &json!(2))
    );
    assert_eq!(
        report["objects"],
        json!([
            {"name": "1", "probability": 1.0, "support": 1, "region": "positive"},
            {"name": "3", "probability": 0.0, "support": 1, "region": "negative"},
        ])
    );
    let rules = sandbox.json("decide t.csv --decision d --rules");
    assert_eq!(rules["rules"].as_array().unwrap().len(), 2);
    let report = sandbox.json("reduct t.csv --decision d --all");
    assert_eq!(
        (&report["dependency"], &report["reducts"]),
        (&json!(1.0), &json!([["x"]]))
    );
    sandbox
        .run("decide t.csv --decision d --target NA")
        .refused(&["no, yes"]);
    let blank = Sandbox::new().with("t.csv", "x,d\nu,\n");
    blank
        .run("reduct t.csv --decision d")
        .refused(&["no row has a value in `d`"]);
}

#[test]
fn a_rule_of_few_rows_is_a_small_class() {
    for (rows, share) in [(2, 1.0), (5, 0.0)] {
        let table = format!("x,d\n{}", "a,yes\nb,no\n".repeat(rows));
        let sandbox = Sandbox::new().with("t.csv", table);
        let report = sandbox.json(&format!("{DECIDE} --rules"));
        assert_eq!(report["small_classes"], json!(share));
    }
}
