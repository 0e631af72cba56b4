//! `decide`, `reduct` and `triage`.

use approx::assert_abs_diff_eq;
use rstest::rstest;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const FLU: &str = "\
name,headache,muscle pain,temperature,flu
p1,no,yes,high,yes
p2,yes,no,high,yes
p3,yes,yes,very high,yes
p4,no,yes,normal,no
p5,yes,no,high,no
p6,no,yes,very high,yes
";
const NEW: &str = "Temperature,HEADACHE\nvery high,yes\nhigh,yes\nnormal,no\nlow,no\n";
const FOR_FLU: &str = "decide flu.csv --decision flu --target yes";
const LOSSES: &str = "--losses 0,2,6,8,2,0";

const PEOPLE: &str = "\
name,age,fever,cough,travel
a,15,severe,None,no
b,70,mild,none,no
c,30,none,none,Yes
";
const TRIAGE: &str = "triage people.csv --terms none,mild,severe";
const GROUPS: &str = "group,estimator,alpha,beta,membership\n";

fn sandbox() -> Sandbox {
    Sandbox::new()
        .with("flu.csv", FLU)
        .with("new.csv", NEW)
        .with("people.csv", PEOPLE)
}

/// Forty made-up doses, of which the upper half work.
fn doses() -> String {
    let rows = (1..=40).map(|n| format!("{n}.5,{}\n", if n > 20 { "yes" } else { "no" }));
    format!("dose,works\n{}", rows.collect::<String>())
}

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array()
        .unwrap()
        .iter()
        .map(|row| row[key].clone())
        .collect()
}

#[test]
fn decide_gives_pawlaks_regions_by_default() {
    let report = sandbox().json(FOR_FLU);
    assert_eq!(
        (&report["alpha"], &report["beta"], &report["id"]),
        (&json!(1.0), &json!(0.0), &json!("name"))
    );
    assert_eq!(
        report["regions"],
        json!({"positive": 3, "boundary": 2, "negative": 1})
    );
    assert_eq!(
        report["objects"][4],
        json!({"name": "p5", "probability": 0.5, "support": 2, "region": "boundary"})
    );
}

#[rstest]
#[case("--alpha 75% --beta 1/3")]
#[case(LOSSES)]
#[case("--losses nil,low,high,top,LOW,nil --loss-terms nil,low,fair,high,top")]
fn thresholds_come_in_three_ways(#[case] thresholds: &str) {
    let report = sandbox().json(&format!(
        "{FOR_FLU} --attributes Headache {thresholds} --summary"
    ));
    assert_eq!(
        (&report["alpha"], &report["beta"]),
        (&json!(0.75), &json!(1.0 / 3.0))
    );
    assert_eq!(report["regions"]["boundary"], 6);
    assert_eq!(report.get("objects"), None);
}

#[rstest]
#[case::words_that_join_alike("a,b,d\nvery high,risk,x\nvery,high risk,y\n", "x", [1, 0, 1])]
#[case::one_label_within_another("a,d\nu,protected\nv,notprotected\n", "protected", [1, 0, 1])]
#[case::a_numeric_decision("a,d\nu,1\nv,2.0\nv,2\n", "2.0", [2, 0, 1])]
#[case::missing_values_are_one_category("a,d\n?,x\n,y\nNA,x\nu,y\n", "x", [0, 3, 1])]
#[case::repeated_ids("Id,a,d\n7,u,x\n7,v,y\n8,v,x\n", "x", [1, 2, 0])]
#[case::decimal_commas("a;d\n0,5;x\n0,50;y\n1e-3;x\n", "X", [1, 2, 0])]
fn what_broke_other_tools(#[case] table: &str, #[case] target: &str, #[case] sizes: [u64; 3]) {
    let sandbox = Sandbox::new().with("t.csv", table);
    for summary in ["", "--summary"] {
        let report = sandbox.json(&format!(
            "decide t.csv --decision d --target {target} {summary}"
        ));
        assert_eq!(
            ["positive", "boundary", "negative"].map(|key| &report["regions"][key]),
            sizes
        );
    }
}

#[test]
fn a_thousand_long_column_names_work() {
    let names: String = (0..1000)
        .map(|n| format!("{}{n},", "a long name ".repeat(20)))
        .collect();
    let table = format!("{names}d\n{0}u,x\n{0}v,y\n", "u,".repeat(999));
    let report = Sandbox::new()
        .with("t.csv", table)
        .json("reduct t.csv --decision d --all");
    assert!(
        report["reducts"][0][0]
            .as_str()
            .unwrap()
            .ends_with("name 999")
    );
}

#[test]
fn what_was_worked_out_is_reported() {
    let sandbox = Sandbox::new().with("t.csv", doses() + "NA,no\n");
    let run = sandbox.pipe(
        "t.csv",
        "decide - --decision works --target yes --summary --format csv",
    );
    assert!(
        run.stderr
            .contains("cuts: dose: 10.5, 20.5, 30.5\nmissing values kept: dose: 1"),
        "{run:?}"
    );
    assert_eq!(
        run.ok(),
        "region,objects\npositive,20\nboundary,0\nnegative,21\n"
    );
}

#[rstest]
#[case("--cuts Dose=5,35", json!({"dose": [5.0, 35.0]}), 3)]
#[case("--quantiles dose=2", json!({"dose": [20.5]}), 2)]
#[case("--categories dose", Value::Null, 40)]
fn numbers_are_grouped_as_asked(#[case] option: &str, #[case] cuts: Value, #[case] classes: u64) {
    let report = Sandbox::new()
        .with("t.csv", doses())
        .json(&format!("decide t.csv --decision works {option}"));
    assert_eq!(
        (&report["cuts"], &report["classes"]),
        (&cuts, &json!(classes))
    );
    assert_eq!(report["objects"][39]["decision"], "yes");
}

#[test]
fn doubtful_numbers_are_refused_with_their_place() {
    let refusal = |table: String, parts| {
        Sandbox::new()
            .with("t.csv", table)
            .run("decide t.csv --decision works")
            .refused(parts);
    };
    refusal(
        doses().replace("\n7.5", "\n7.5mg"),
        &["line 8, column `dose`", "`7.5mg`", "--categories"],
    );
    refusal(
        "dose;works\n1.234;no\n".into(),
        &["line 2, column `dose`", "--decimal"],
    );
}

#[test]
fn a_column_of_names_is_pointed_out() {
    let table = doses().replace(".5", "@example.org");
    let run = Sandbox::new()
        .with("t.csv", table)
        .run("reduct t.csv --decision works");
    assert!(
        run.stderr.contains("`dose`: it has 40 values in 40 rows"),
        "{run:?}"
    );
}

#[test]
fn rules_come_as_text_csv_and_json() {
    let (sandbox, command) = (sandbox(), format!("{FOR_FLU} --rules"));
    let premise = "temperature = high and headache = yes";
    assert!(sandbox.run(&command).ok().contains(premise));
    assert!(
        sandbox
            .run(&format!("{command} --format csv"))
            .ok()
            .contains(&format!("{premise},0.5,2,boundary\n"))
    );
    let conditions = json!({"temperature": "high", "headache": "yes"});
    assert_eq!(
        sandbox.json(&command)["rules"][2],
        json!({"conditions": conditions, "probability": 0.5, "support": 2, "region": "boundary"})
    );
}

#[rstest]
#[case("decide flu.csv --decision flu --target yess", &["did you mean `yes`", "no, yes"])]
#[case("decide flu.csv --decision flue", &["did you mean `flu`"])]
#[case("decide flu.csv --decision flu --attributes flu", &["`flu`", "already"])]
#[case("decide flu.csv --decision flu --alpha 0.8 --beta 0.2 --predict people.csv", &["people.csv", "`temperature`"])]
#[case("decide flu.csv --decision flu --cuts headache=1", &["line 2, column `headache`", "`no`"])]
#[case("decide --model flu.csv --predict new.csv", &["flu.csv is not a model"])]
#[case("reduct flu.csv --decision flu --all --limit 1", &["more than 1 reducts"])]
#[case("triage people.csv --terms none,mild,sever --exclude age,travel --alpha 1 --beta 0", &["line 2, column `fever`", "did you mean `sever`"])]
fn bad_input_is_explained(#[case] command: &str, #[case] parts: &[&str]) {
    sandbox().run(command).refused(parts);
}

#[rstest]
#[case("decide flu.csv", "--decision")]
#[case("decide flu.csv --decision flu --losses 0,7,6,8,2,0", "BP < NP")]
#[case("decide flu.csv --decision flu --alpha 0.3 --beta 0.6", "β ≤ α")]
#[case("decide flu.csv --decision flu --alpha 0.3", "--beta")]
#[case("decide flu.csv --decision flu --save flu.csv", ".json")]
#[case("decide flu.csv --decision flu --rules -o e.svg", "--evaluate")]
#[case("decide flu.csv --decision flu --evaluate --hold-out 1", "--hold-out")]
#[case("decide --model m.json", "--predict")]
#[case("triage people.csv --terms a,b", "no default")]
#[case(
    "triage people.csv --terms a,b --alpha 1 --beta 0 --estimator inclusion",
    "--membership"
)]
#[case(
    "triage people.csv --terms a,b --alpha 1 --beta 0 --membership 0.3",
    "inclusion"
)]
fn bad_usage_is_explained(#[case] command: &str, #[case] part: &str) {
    sandbox().run(command).misused(&[part]);
}

#[test]
fn reduct_gives_the_core_and_one_or_all_reducts() {
    let sandbox = sandbox();
    let all = sandbox.json("reduct flu.csv --decision flu --all");
    assert_eq!(
        all["reducts"],
        json!([["headache", "temperature"], ["muscle pain", "temperature"]])
    );
    assert_eq!(
        (&all["core"], &all["significance"]),
        (&json!(["temperature"]), &json!({"temperature": 0.5}))
    );
    assert_eq!(
        sandbox.json("reduct flu.csv --decision flu")["reducts"],
        json!([all["reducts"][0]])
    );
}

#[test]
fn triage_takes_weights_losses_in_words_overrides_and_actions() {
    let report = sandbox().json(&format!(
        "{TRIAGE} --exclude age --weights Fever=3 --losses none,none,severe,severe,mild,none \
         --at-least travel=yes:positive --actions 'test,isolate,stay home'"
    ));
    assert_eq!(
        (&report["alpha"], &report["beta"]),
        (&json!(1.0), &json!(1.0 / 3.0))
    );
    assert_eq!(
        column(&report["objects"], "score"),
        json!([0.75, 0.375, 0.0])
    );
    assert_eq!(
        column(&report["objects"], "action"),
        json!(["isolate", "isolate", "test"])
    );
    assert_eq!(
        column(&report["objects"], "raised_by"),
        json!([null, null, "travel"])
    );
}

#[test]
fn each_group_has_its_membership_and_thresholds() {
    let groups = format!("{GROUPS}..40,inclusion,0.8,0.7,0.2\n41..,Inclusion,0.3,0.2,0.4\n");
    let sandbox = sandbox().with("groups.csv", groups);
    let command = format!("{TRIAGE} --exclude travel --group age --groups groups.csv");
    let objects = &sandbox.json(&command)["objects"];
    assert_eq!(
        column(objects, "region"),
        json!(["positive", "negative", "negative"])
    );
    assert_abs_diff_eq!(objects[1]["score"].as_f64().unwrap(), 0.2, epsilon = 1e-12);
    sandbox
        .run(&format!("{command} --estimator mean"))
        .refused(&["groups.csv, line 2", "belong to the estimator inclusion"]);
}

#[rstest]
#[case("..40,mean,0.5,0.2,\n", &["people.csv, line 3, column `age`", "`70`", "..40"])]
#[case("..40,mean,0.5,0.2,\n40..,mean,0.5,0.2,\n", &["groups.csv, line 3", "overlapping"])]
#[case("..40,mean,0.5,0.2,\n41..,inclusion,0.5,0.2,0.3\n", &["groups.csv, line 3", "inclusion"])]
#[case("0..,inclusion,0.5,0.2,\n", &["groups.csv, line 2", "membership"])]
#[case("0..,mean,0.2,0.5,\n", &["groups.csv, line 2", "β ≤ α"])]
fn bad_groups_are_explained(#[case] rows: &str, #[case] parts: &[&str]) {
    let sandbox = sandbox().with("groups.csv", format!("{GROUPS}{rows}"));
    sandbox
        .run(&format!(
            "{TRIAGE} --exclude travel --group age --groups groups.csv"
        ))
        .refused(parts);
}

#[test]
fn an_override_or_a_cell_is_never_dropped_silently() {
    let run = |people: &str, rule: &str| {
        let command = format!("{TRIAGE} --exclude age --alpha 0.6 --beta 0.2 --at-least {rule}");
        sandbox().with("people.csv", people).run(&command)
    };
    run(PEOPLE, "travel=y:boundary").refused(&["--at-least travel=y", "no, yes"]);
    run(PEOPLE, "fever=sever:positive").refused(&["did you mean `severe`"]);
    run(&PEOPLE.replace("mild", "NA"), "travel=yes:boundary")
        .refused(&["line 3, column `fever`", "missing"]);
    assert!(
        run(&PEOPLE.replace("Yes", "no"), "travel=yes:boundary")
            .ok()
            .contains("negative: 1")
    );
}
