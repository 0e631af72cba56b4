//! `decide` with `--rules`, `--scores`, `--max-error` and `--costs`.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const DECIDE: &str = "decide t.csv --decision d --target yes";
const LOSSES: &str = "--losses 0,2,6,8,2,0";
const COSTS: &str = "decide pumps.csv --decision state --costs costs.csv";

/// Made-up rows that are members from a score of 150, and some that are still open.
fn scored() -> Sandbox {
    let rows = (0..300).map(|n| format!("{n},{},{}\n", n % 7, if n >= 150 { "yes" } else { "no" }));
    Sandbox::new()
        .with(
            "t.csv",
            format!(
                "score,other,d\n{}{}",
                rows.collect::<String>(),
                "299,1,\n".repeat(9)
            ),
        )
        .with("new.csv", "id,score\nlow,20\nhigh,280\nnone,\n")
}

/// Made-up pumps. Those that rattle are most likely sound, but a seized one costs much.
fn pumps() -> Sandbox {
    let rows = [
        ("quiet,sound", 60),
        ("rattle,sound", 24),
        ("rattle,leaky", 8),
        ("rattle,seized", 8),
    ];
    let rows: String = rows
        .map(|(row, count)| format!("{row}\n").repeat(count))
        .concat();
    Sandbox::new()
        .with("pumps.csv", format!("noise,state\n{rows}"))
        .with("new.csv", "noise\nquiet\nrattle\n")
        .with(
            "costs.csv",
            "action;Seized;sound;leaky\nleave;30;0;5\nswap;2,5;2,5;2,5\n",
        )
}

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array()
        .unwrap()
        .iter()
        .map(|row| row[key].clone())
        .collect()
}

#[test]
fn the_listed_rules_are_what_is_applied_and_saved() {
    let sandbox = scored();
    let listed = sandbox.json(&format!("{DECIDE} {LOSSES} --rules --save m.json"));
    let rules = &listed["rules"];
    assert_eq!(
        column(rules, "conditions"),
        json!([{"score": "over 149.5 or ?"}, {"score": "up to 149.5"}])
    );
    assert_eq!(
        (&listed["cuts"], &listed["rows_without_outcome"]),
        (&json!({"score": [149.5]}), &json!(9))
    );
    assert_eq!(
        &sandbox.json("decide --model m.json --rules")["rules"],
        rules
    );

    let objects = &sandbox.json(&format!("{DECIDE} {LOSSES} --rules --predict new.csv"))["objects"];
    assert_eq!(
        column(objects, "probability"),
        json!([1, 0, 0].map(|rule| &rules[rule]["probability"]))
    );
    assert_eq!(
        &sandbox.json("decide --model m.json --predict new.csv")["objects"],
        objects
    );
    let evaluated = sandbox.json(&format!("{DECIDE} {LOSSES} --rules --evaluate --splits 2"));
    assert_eq!(evaluated["evaluation"][0]["coverage"], 1.0);
}

#[test]
fn rules_need_thresholds_to_decide_new_rows() {
    let sandbox = scored();
    let command = format!("{DECIDE} --rules --predict new.csv");
    sandbox
        .run(&command)
        .refused(&["Pawlak", "--losses", "--max-error"]);
    for way_out in [LOSSES, "--max-error 10%"] {
        assert_eq!(
            sandbox.json(&format!("{command} {way_out}"))["objects"][1]["region"],
            "positive"
        );
    }
    sandbox
        .run(&format!("{DECIDE} {LOSSES} --scores score --save m.json"))
        .ok();
    sandbox
        .run("decide --model m.json --rules")
        .refused(&["no rules"]);
}

#[test]
fn scores_decide_new_rows_or_their_own() {
    let sandbox = scored();
    let report = sandbox.json(&format!(
        "{DECIDE} {LOSSES} --scores Score --predict new.csv"
    ));
    assert_eq!(
        column(&report["objects"], "region"),
        json!(["negative", "positive", "boundary"])
    );
    let piped = format!("decide - --decision d --target yes {LOSSES} --scores score --format csv");
    assert_eq!(sandbox.pipe("t.csv", &piped).ok().lines().count(), 1 + 309);
}

#[test]
fn a_bound_reports_its_thresholds_and_its_coverage() {
    let sandbox = scored();
    let report = sandbox.json(&format!("{DECIDE} --scores score --max-error 5% --summary"));
    assert_eq!(
        (&report["max_error"], &report["coverage"]),
        (&json!(0.05), &json!(1.0))
    );
    assert!(report["alpha"].as_f64() >= Some(0.5) && report["beta"].as_f64() < Some(0.5));
    let evaluated = sandbox.json(&format!(
        "{DECIDE} --scores score --max-error 5% --evaluate"
    ));
    assert!(evaluated["evaluation"][0]["coverage"].as_f64() > Some(0.9));
    let hopeless = sandbox
        .run(&format!("{DECIDE} --scores other --max-error 5% --summary"))
        .ok();
    assert!(hopeless.contains("No row is accepted") && hopeless.contains("boundary: 309"));
    sandbox
        .run(&format!("{DECIDE} --max-error 5% {LOSSES}"))
        .misused(&["--max-error"]);
}

#[test]
fn the_cheapest_action_need_not_suit_the_likeliest_outcome() {
    let sandbox = pumps();
    let own = sandbox.json(COSTS);
    assert_eq!(own["actions"], json!({"leave": 60, "swap": 40}));
    assert_eq!(
        own["objects"][60]["expected_costs"],
        json!({"leave": 7.0, "swap": 2.5})
    );
    assert_eq!(
        own["objects"][60]["probabilities"],
        json!({"leaky": 0.2, "seized": 0.2, "sound": 0.6})
    );
    assert_eq!(own["mean_cost"], 1.0);

    let objects = &sandbox.json(&format!("{COSTS} --predict new.csv --save m.json"))["objects"];
    assert_eq!(column(objects, "action"), json!(["leave", "swap"]));
    assert_eq!(
        &sandbox.json("decide --model m.json --costs costs.csv --predict new.csv")["objects"],
        objects
    );
    let tested = sandbox.json(&format!("{COSTS} --test pumps.csv"));
    assert_eq!(
        column(&tested["evaluation"], "decision"),
        json!(["cheapest action", "always leave", "always swap"])
    );
    assert_eq!(tested["evaluation"][0]["mean_cost"], 1.0);
    let evaluation = &sandbox.json(&format!("{COSTS} --evaluate --splits 2"))["evaluation"];
    assert!(evaluation[0]["mean_cost"].as_f64() < evaluation[2]["mean_cost"].as_f64());
}

#[test]
fn faults_in_the_costs_are_named() {
    let run = |costs: &str| pumps().with("costs.csv", costs).run(COSTS);
    run("action,sound,leaky\nleave,0,5\n").refused(&["`seized`", "sound, leaky"]);
    run("action,sound,leaky,seized\nleave,0,,5\n").refused(&["costs.csv, line 2, column `leaky`"]);
}
