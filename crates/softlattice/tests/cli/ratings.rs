//! Words, numbers and raters, and `rank`. The ratings are made up.

use rstest::rstest;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const TERMS: &str = "--terms low,fair,high";
const MIXED: &str = "shop,price,range,floors\na,10,High,2\nb,30,high,2\nc,30,low,2\n";
const RATED: &str = "who,shop,range\nAna,a,low\nBen,a,high\nAna,b,fair\nben,b,fair\nAna,c,low\n";

fn with(table: &str) -> Sandbox {
    Sandbox::new().with("t.csv", table)
}

fn column(result: &Value, key: &str) -> Value {
    let places = result["ranking"].as_array().unwrap();
    places.iter().map(|place| place[key].clone()).collect()
}

#[test]
fn the_result_says_how_each_column_was_read() {
    let (sandbox, command) = (
        with(MIXED),
        format!("rank t.csv {TERMS} --cost Price,floors"),
    );
    let result = sandbox.json(&command);
    assert_eq!(column(&result, "name"), json!(["a", "b", "c"]));
    assert_eq!(column(&result, "first"), json!([1.0, 0.0, 0.0]));
    assert_eq!(
        result["columns"],
        json!([
            {"name": "price", "read_as": "numbers", "low": 10.0, "high": 30.0, "clamped": 0},
            {"name": "range", "read_as": "words"},
            {"name": "floors", "read_as": "constant"},
        ])
    );
    let stderr = sandbox.run(&format!("{command} --format csv")).stderr;
    for part in ["words: range", "price (10 to 30)", "floors (constant)"] {
        assert!(stderr.contains(part), "{stderr}");
    }
}

#[test]
fn weights_skip_a_column_that_is_left_out() {
    let sandbox = with("shop,floors,price,range\na,2,10,1\nb,2,30,5\n");
    let result = sandbox.json("rank t.csv --cost price --weights range=3,floors=9");
    assert_eq!(column(&result, "score"), json!([0.75, 0.25]));
    let result = sandbox.json("rank t.csv --cost price --weights entropy");
    assert_eq!(result["weights"], json!({"price": 0.5, "range": 0.5}));
    assert_eq!(column(&result, "rank"), json!([1, 1]));
    sandbox
        .run("rank t.csv --weights entropy,price=2")
        .misused(&["either"]);
    sandbox
        .run("rank t.csv --cost prize")
        .refused(&["did you mean `price`"]);
}

#[rstest]
#[case::unknown_word("c,30,low", "c,30,lwo", TERMS, &["line 4, column `range`", "`lwo`", "add the word"])]
#[case::no_scale("", "", "", &["line 2, column `range`", "--terms", "--exclude range"])]
#[case::free_text("", "", "--terms bad,good", &["line 2, column `range`", "--exclude range"])]
#[case::word_among_numbers("b,30", "b,dear", TERMS, &["line 3, column `price`", "expected a number"])]
#[case::unit("a,10", "a,10 kg", TERMS, &["line 2, column `price`", "not a plain number"])]
#[case::missing("b,30", "b,NA", TERMS, &["line 3, column `price`", "--drop-incomplete"])]
#[case::repeated_name("b,", "a,", TERMS, &["`a` names several rows", "--rater"])]
fn a_bad_rating_is_refused_with_a_way_out(
    #[case] from: &str,
    #[case] to: &str,
    #[case] options: &str,
    #[case] why: &[&str],
) {
    with(&MIXED.replace(from, to))
        .run(&format!("rank t.csv {options}"))
        .refused(why);
}

#[test]
fn incomplete_rows_are_left_out_on_request_and_named() {
    let result = with("x,y\n1.5,2\n,3\n4,5\n").json("similarity t.csv --drop-incomplete");
    assert_eq!(
        (&result["names"], &result["incomplete"]),
        (&json!(["1", "3"]), &json!(["2"]))
    );
}

#[rstest]
fn a_column_of_missing_ratings_names_nothing(#[values("NA", "skipped")] gap: &str) {
    let sandbox = with(&format!("x,y\n{gap},1\n{gap},2\n1.5,3\n2.5,4\n"));
    let result = sandbox.json(&format!(
        "similarity t.csv --missing {gap} --drop-incomplete"
    ));
    assert_eq!(result["names"], json!(["3", "4"]));
}

#[rstest]
#[case::measurements("x,y\n1,7\n2,5\n", &["1", "2"], 2)]
#[case::numbered_grades("no;a\n101;(0, 1)\n102;(1, 0)\n", &["101", "102"], 1)]
#[case::dates("day,x\n2024-01-01,7\n2024-01-02,5\n", &["2024-01-01", "2024-01-02"], 1)]
fn the_first_column_names_the_objects_unless_it_rates_them(
    #[case] table: &str,
    #[case] names: &[&str],
    #[case] attributes: usize,
) {
    let result = with(table).json("similarity t.csv");
    assert_eq!(result["names"], json!(names));
    assert_eq!(result["columns"].as_array().unwrap().len(), attributes);
}

#[test]
fn a_column_that_counts_the_rows_is_no_criterion() {
    let rows: String = (1..=12).map(|row| format!("{row},{}\n", row % 2)).collect();
    let sandbox = with(&format!("respondent,answer\n{rows}"));
    let result = sandbox.json("rank t.csv");
    assert_eq!(result["columns"][0]["read_as"], "row numbers");
    assert_eq!(result["ranking"][5]["rank"], 1);
    assert_eq!(
        sandbox.json("match t.csv t.csv")["matches"][2]["pattern"],
        "1"
    );
}

#[test]
fn raters_are_averaged_with_their_weights() {
    let (sandbox, command) = (with(RATED), format!("rank t.csv {TERMS} --rater who"));
    let result = sandbox.json(&command);
    assert_eq!(column(&result, "rank"), json!([1, 1, 3]));
    assert_eq!(result["not_rated_by_all"], json!(["c"]));
    let weighted = |weights: &str| format!("{command} --rater-weights {weights}");
    assert_eq!(
        column(&sandbox.json(&weighted("Ana=2")), "name"),
        json!(["b", "a", "c"])
    );
    sandbox
        .run(&weighted("Ana=0"))
        .refused(&["every rater of `c`"]);
    sandbox
        .run(&weighted("Anna=2"))
        .refused(&["did you mean `Ana`"]);
    with(&format!("{RATED}Ben,a,low\n"))
        .run(&command)
        .refused(&["line 7", "a second time"]);
    with("who,range\nAna,low\n")
        .run(&command)
        .refused(&["--id COL"]);
}

#[test]
fn a_published_scale_brings_its_grades_and_its_power() {
    let scale = "Term,t,i,f\nlow,.1,.1,.5\nfair,.3,.1,.3\nhigh,.8,.2,.3\n";
    let sandbox = with("shop,range\na,low\nb,fair\n").with("s.csv", scale);
    let result = sandbox.json("similarity t.csv --term-values s.csv --measure hausdorff");
    assert_eq!(
        (&result["power"], &result["matrix"][0][1]),
        (&json!(2), &json!(0.84))
    );
    let with_scale = |scale: String| {
        with(MIXED)
            .with("s.csv", scale)
            .run("rank t.csv --term-values s.csv")
    };
    with_scale(scale.replace(".8,.2,.3", ".9,0,.9")).refused(&["s.csv, line 4", "--power 7"]);
    with_scale(scale.replace("fair", "Low")).refused(&["s.csv, line 3", "twice"]);
    sandbox
        .run("rank t.csv --terms low")
        .misused(&["two terms"]);
}

#[test]
fn queries_take_the_ranges_of_the_patterns() {
    let sandbox = with(MIXED).with("q.csv", "who,floors,range,price\nq,1,low,99\n");
    let result = sandbox.json(&format!("match t.csv q.csv {TERMS}"));
    assert_eq!(
        result["matches"],
        json!([{"query": "q", "pattern": "c", "similarity": 1.0}])
    );
    assert_eq!(
        result["queries_clamped_to_the_range"],
        json!(["1 in price"])
    );
}

#[rstest]
#[case("", "genie", 4)]
#[case("--gini 1", "genie", 8)]
#[case("--linkage single", "single", 8)]
#[case("--linkage ward", "ward", 8)]
fn a_count_of_clusters_is_not_spent_on_an_outlier(
    #[case] options: &str,
    #[case] linkage: &str,
    #[case] first: usize,
) {
    let sandbox = with("x\n1\n2\n3\n4\n10\n11\n12\n13\n30\n");
    let result = sandbox.json(&format!("cluster t.csv --clusters 2 {options}"));
    assert_eq!(result["linkage"], linkage);
    assert_eq!(result["clusters"][0].as_array().unwrap().len(), first);
}

#[rstest]
#[case("--linkage genie --threshold 0.5", "--clusters K")]
#[case("--linkage ward --gini 0.5 --clusters 2", "--linkage genie")]
#[case("--matrix --terms a,b", "cannot be used with")]
fn options_that_do_not_go_together_are_refused(#[case] options: &str, #[case] why: &str) {
    with(MIXED)
        .run(&format!("cluster t.csv {options}"))
        .misused(&[why]);
}

#[test]
fn the_picture_of_a_ranking_names_its_first_places_as_text() {
    let rows: String = (0..40).map(|k| format!("<{k}>,{k}\n")).collect();
    let sandbox = with(&format!("shop,range\n{rows}"));
    sandbox.run("rank t.csv -o r.svg").ok();
    let picture = sandbox.read("r.svg");
    assert!(picture.contains("first 30 of 40") && picture.contains("1. &lt;39&gt;"));
}

#[test]
fn a_weighted_rater_may_have_a_name_with_a_comma() {
    let sandbox = with(&RATED.replace("Ana", "\"Ruiz, Ana\""));
    let command = format!("rank t.csv {TERMS} --rater who --rater-weights 'Ben=1,Ruiz, Ana=2'");
    assert_eq!(
        column(&sandbox.json(&command), "name"),
        json!(["b", "a", "c"])
    );
}
