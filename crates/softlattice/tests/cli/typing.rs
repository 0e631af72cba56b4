//! How columns are typed and grouped, which is the same for `--scale` and for decision tables.

use rstest::rstest;
use serde_json::json;

use crate::sandbox::Sandbox;

const COMMANDS: [&str; 2] = ["decide t.csv --decision d", "concepts t.csv --scale"];

/// A table with these cells in the column `x`, and with a blank line before the last row.
fn table(cells: &[impl AsRef<str>]) -> Sandbox {
    let mut text = "x,k,d\n".to_owned();
    for (row, cell) in cells.iter().enumerate() {
        let gap = if row + 1 == cells.len() { "\n" } else { "" };
        text += &format!(
            "{gap}\"{}\",same,{}\n",
            cell.as_ref(),
            ["no", "yes"][row % 2]
        );
    }
    Sandbox::new().with("t.csv", text)
}

fn twelve(form: &str) -> Vec<String> {
    (1..=12)
        .map(|n| form.replace('#', &n.to_string()))
        .collect()
}

/// The number of categories of `x`, on which both kinds of command must agree.
#[track_caller]
fn categories(sandbox: &Sandbox, options: &str) -> usize {
    let cxt = sandbox
        .run(&format!("convert t.csv --scale --to cxt {options}"))
        .ok();
    let count = cxt.lines().filter(|line| line.starts_with("x=")).count();
    for listing in ["", "--summary"] {
        let report = sandbox.json(&format!("{} {listing} {options}", COMMANDS[0]));
        assert_eq!(report["classes"], count.max(1));
    }
    count
}

#[test]
fn codes_stay_as_they_are_written() {
    let codes = [
        "4.2",
        "4.20",
        "012",
        "12",
        "3E1",
        "30",
        "9007199254740995",
        "9007199254740996",
        "1,200",
    ];
    assert_eq!(categories(&table(&codes), "--categories x"), 9);
    let sandbox = table(&codes[..6]);
    assert_eq!(categories(&sandbox, ""), 3);
    let merged = "012 as 12, 3E1 as 30, 4.20 as 4.2";
    assert_eq!(sandbox.json(COMMANDS[0])["merged"], json!({"x": merged}));
    assert_eq!(sandbox.json(COMMANDS[1])["merged"], format!("x: {merged}"));
}

#[test]
fn a_target_may_be_a_code() {
    let sandbox = Sandbox::new().with("t.csv", "a,d\nu,2.1\nv,2.10\nw,2.10\n");
    let report = sandbox.json("decide t.csv --decision d --categories d --target 2.10");
    assert_eq!(report["regions"]["positive"], 2);
}

#[test]
fn words_in_several_cases_are_merged_and_reported() {
    let sandbox = table(&["Blue", "BLUE", "green", "Blue"]);
    assert_eq!(categories(&sandbox, ""), 2);
    assert_eq!(
        sandbox.json(COMMANDS[0])["merged"],
        json!({"x": "BLUE as Blue"})
    );
    assert_eq!(categories(&sandbox, "--case match"), 3);
}

#[rstest]
#[case::genotypes(["RRYY", "rryy", "RrYy"].map(String::from).into(), "letter case", &[("--case match", 3), ("--case ignore", 1)])]
#[case::dollars(twelve("$#,250"), "amounts", &[("--categories \"x\"", 12)])]
#[case::rupees(twelve("₹ #00"), "amounts", &[("--categories \"x\"", 12)])]
#[case::francs(twelve("CHF #.50"), "amounts", &[("--categories \"x\"", 12)])]
#[case::names(twelve("guest #"), "names", &[("--exclude \"x\"", 0), ("--categories \"x\"", 12)])]
#[case::a_stray_word([twelve("#"), vec!["l3".into()]].concat(), "line 15, column `x`: `l3`", &[("--categories \"x\"", 13)])]
fn each_refusal_has_hints_that_work(
    #[case] cells: Vec<String>,
    #[case] cause: &str,
    #[case] hints: &[(&str, usize)],
) {
    let sandbox = table(&cells);
    for &(hint, expected) in hints {
        for command in COMMANDS {
            sandbox.run(command).refused(&[cause, hint]);
        }
        assert_eq!(categories(&sandbox, hint), expected);
    }
}

#[test]
fn a_column_of_names_can_name_the_objects() {
    let sandbox = table(&twelve("guest #"));
    sandbox.run(COMMANDS[0]).refused(&["--id \"x\""]);
    let report = sandbox.json(&format!("{} --id \"x\"", COMMANDS[0]));
    assert_eq!(report["objects"][0]["name"], "guest 1");
    assert_eq!(
        sandbox.json(&format!("{} --id \"x\"", COMMANDS[1]))["id"],
        "x"
    );
    assert_eq!(
        sandbox.json(&format!("{} --attributes x", COMMANDS[0]))["classes"],
        12
    );
}

#[test]
fn words_are_ordinal_once_they_have_ranks() {
    let sandbox = table(&["high", "low", "Low"]);
    let convert =
        |options: &str| sandbox.run(&format!("convert t.csv --to cxt --ordinal {options}"));
    convert("x").refused(&["line 2", "\"x=low,high\""]);
    assert!(convert("x=low,high").ok().contains("\nx>=high\n"));
}

#[test]
fn both_kinds_of_command_take_quantiles() {
    assert_eq!(categories(&table(&twelve("#")), "--quantiles x=3"), 3);
}

#[test]
fn a_long_summary_has_the_regions_of_its_objects() {
    let rows = (0..66_000).map(|n| format!("{},{}\n", n % 1_000, u8::from(n % 1_000 > 600)));
    let sandbox = Sandbox::new().with("t.csv", format!("x,d\n{}", rows.collect::<String>()));
    let report = sandbox.json("decide t.csv --decision d --target 1 --summary");
    assert_eq!(report["cuts"], json!({"x": [249.0, 499.0, 749.0]}));
    assert_eq!(
        report["regions"],
        json!({"positive": 16_500, "boundary": 16_500, "negative": 33_000})
    );
}
