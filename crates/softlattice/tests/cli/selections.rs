//! `--top`, `--has`, `--aoc` and `--one-sided`.

use rstest::rstest;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// A made-up survey, in which most cabins are unknown.
const SURVEY: &str = "class,saved,cabin\n\
    first,yes,a\nfirst,yes,\nfirst,yes,\nfirst,no,\nthird,no,\nthird,no,\nthird,no,\nthird,no,b\n";

fn files() -> Sandbox {
    Sandbox::new()
        .with("survey.csv", SURVEY)
        .with(
            "rights.csv",
            ",read,write,audit\nann,x,,\nbob,x,x,\neve,,,x\n",
        )
        .with("degrees.csv", ",dry,flat\nmoor,0.25,1\ndune,1,0.5\n")
        .with(
            "air.csv",
            ",dust,soot\nnorth,\"(0.5, 0, 0.5)\",\"(1, 0, 0)\"\n",
        )
}

fn column(result: &Value, key: &str) -> Value {
    let concepts = result["concepts"].as_array().unwrap();
    concepts
        .iter()
        .map(|concept| concept[key].clone())
        .collect()
}

#[test]
fn the_most_stable_concepts_come_with_their_figures() {
    let best = files().json("concepts survey.csv --scale --top 2");
    let intents = json!([["class=third", "saved=no"], ["class=first", "saved=yes"]]);
    assert_eq!(column(&best, "intent"), intents);
    assert_eq!(column(&best, "stability"), json!([3, 2]));
    assert_eq!(column(&best, "expected_support"), json!([2.5, 1.5]));

    let drawn = files().json("lattice survey.csv --scale --top 3");
    assert_eq!(column(&drawn, "support"), json!([5, 4, 3]));
    assert_eq!(drawn["covers"], json!([[1, 0]]));
}

#[rstest]
#[case("--top 99", false)]
#[case("--has saved=no", false)]
#[case("--top 99 --with-missing", true)]
#[case("--has cabin=?", true)]
#[case("", true)]
fn selections_leave_out_missing_values_and_say_so(#[case] options: &str, #[case] is_kept: bool) {
    let result = files().json(&format!("concepts survey.csv --scale {options}"));
    assert_eq!(
        column(&result, "intent").to_string().contains("cabin=?"),
        is_kept
    );
    assert_eq!(result["missing_left_out"].is_null(), is_kept);
}

#[rstest]
#[case("rights.csv --has read,write", "2\n")]
#[case("rights.csv --has read --three-way object", "4\n")]
#[case("degrees.csv --has dry --one-sided", "2\n")]
#[case("air.csv --has soot", "2\n")]
fn every_kind_of_concept_can_be_asked_for_attributes(#[case] options: &str, #[case] count: &str) {
    assert_eq!(
        files().run(&format!("concepts {options} --count")).ok(),
        count
    );
}

#[test]
fn the_aoc_poset_names_what_each_concept_owns() {
    let roles = files().json("lattice rights.csv --aoc");
    assert_eq!(
        column(&roles, "own_objects"),
        json!([["ann"], ["bob"], ["eve"]])
    );
    assert_eq!(
        column(&roles, "own_attributes"),
        json!([["read"], ["write"], ["audit"]])
    );
    assert_eq!(roles["covers"], json!([[1, 0]]));
    let whole = files().json("lattice rights.csv");
    assert_eq!(
        column(&whole, "own_objects"),
        json!([[], ["ann"], ["bob"], ["eve"], []])
    );
}

#[test]
fn one_sided_concepts_have_plain_extents() {
    let expected = "support,intent,extent\n2,dry: 0.25; flat: 0.5,moor; dune\n\
        1,dry: 1; flat: 0.5,dune\n1,dry: 0.25; flat: 1,moor\n0,dry: 1; flat: 1,\n";
    assert_eq!(
        files()
            .run("concepts degrees.csv --one-sided --format csv")
            .ok(),
        expected
    );
    let scales = files().run("convert degrees.csv --one-sided").ok();
    assert_eq!(scales, ",dry>=1,flat>=1\nmoor,.,X\ndune,X,.\n");
}

#[test]
fn selections_that_make_no_sense_are_refused() {
    files()
        .run("concepts rights.csv --has raed")
        .refused(&["`raed`", "`read`"]);
    files()
        .run("concepts degrees.csv --top 2")
        .refused(&["--one-sided"]);
    files()
        .run("concepts air.csv --top 2")
        .refused(&["neutrosophic"]);
    files()
        .run("concepts rights.csv --top 0")
        .misused(&["--top"]);
    files()
        .run("lattice rights.csv --aoc --top 2")
        .misused(&["--aoc"]);
    files()
        .run("concepts degrees.csv --one-sided --logic godel")
        .misused(&["--logic"]);
}
