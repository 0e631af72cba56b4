//! `similarity`, `match` and `cluster`. The ratings are made up.

use rstest::rstest;
use serde_json::json;

use crate::sandbox::Sandbox;

/// Under `--measure hausdorff`, neighbours here are 0.9, 0.8 and 0.8 alike.
const LINE: &str =
    "shop,price\na,\"(0.0, 0.1)\"\nb,\"(0.1, 0.1)\"\nc,\"(0.3, 0.1)\"\nd,\"(0.5, 0.1)\"\n";
const TUPLES: &str = "\
shop,price,range
a,\"(0.5, 0.1, 0.25)\",\"(0.0, 0.0, 1.0)\"
b,\"(0.5, 0.1, 0.25)\",\"(1.0, 0.0, 0.0)\"
";

fn with(table: &str) -> Sandbox {
    Sandbox::new().with("t.csv", table)
}

#[rstest]
#[case::tuples(TUPLES)]
#[case::columns(
    "shop,Price.T,range.f,price.i,price.f,range.t,range.i\na,.5,1,.1,.25,0,0\nb,.5,0,.1,.25,1,0"
)]
#[case::pairs("shop,price.t,price.f,range.t,range.f\na,.5,.25,0,1\nb,.5,.25,1,0")]
#[case::decimal_commas(
    "shop;price;range\na;(0,5, 0,1, 0,25);(0, 1)\nb;\"(0,5; 0,1; 0,25)\";(1, 0)"
)]
#[case::names_last("price;range;name\n(.5,.25);(0,1);a\n(.5,.25);(1,0);b")]
fn every_layout_gives_the_same_matrix(#[case] table: &str) {
    let result = with(table).json("similarity t.csv");
    assert_eq!(result["power"], 1);
    assert_eq!(result["names"], json!(["a", "b"]));
    assert_eq!(result["matrix"], json!([[1.0, 0.5], [0.5, 1.0]]));
}

#[test]
fn a_first_column_of_grades_is_not_taken_for_names() {
    let result = with("price.t,price.f\n0,1\n1,0\n").json("similarity t.csv");
    assert_eq!(result["names"], json!(["1", "2"]));
    assert_eq!(result["matrix"][0][1], 0.0);
}

#[test]
fn weights_go_by_name() {
    let sandbox = with(TUPLES);
    let result = sandbox.json("similarity t.csv --weights Price=3");
    assert_eq!(result["matrix"][0][1], 0.75);
    let run = |weights: &str| sandbox.run(&format!("similarity t.csv --weights {weights}"));
    run("price=-1").refused(&["`price` is -1"]);
    run("prise=2").refused(&["did you mean `price`"]);
    run("price=2,price=3").refused(&["two weights"]);
    run("price=0,range=0").refused(&["no weights above 0"]);
    run("price").misused(&["price=2"]);
}

#[rstest]
#[case("(0.9, 0.0, 0.9)", "", "give --power 7 or more")]
#[case(
    "(0.9, 0.0, 0.9)",
    "--power 3",
    "the least power that admits them is 7"
)]
#[case("(1.0, 0.0, 0.1)", "", "no power admits them")]
#[case("(0.1, NaN, 0.1)", "", "the indeterminacy NaN is not in [0, 1]")]
#[case("(1.5, 0.0, 0.0)", "", "the truth 1.5 is not in [0, 1]")]
#[case("0,1", "", "found `0,1`")]
#[case("NA", "", "missing")]
fn a_bad_cell_is_named(#[case] cell: &str, #[case] options: &str, #[case] why: &str) {
    let sandbox = with(&TUPLES.replace("(1.0, 0.0, 0.0)", cell));
    let run = sandbox.run(&format!("cluster t.csv {options}"));
    run.refused(&["t.csv, line 3, column `range`", why]);
}

#[rstest]
#[case("shop,a.t,a.i\nx,0,0", "`a.f` is missing")]
#[case("shop,a.t,a.i,a.f,b.t,b.f\nx,0,0,0,0,0", "`b.i` is missing")]
#[case("shop,a.t,a.f,a\nx,0,0,0", "both whole and in parts")]
#[case("shop,a.t,a.f\nx,0,2", "line 2, column `a.f`")]
#[case("shop\nx", "no column of ratings")]
#[case("shop,a.t,a.f\n", "no objects")]
fn a_bad_table_is_refused(#[case] table: &str, #[case] why: &str) {
    with(table).run("cluster t.csv").refused(&[why]);
}

#[test]
fn queries_are_matched_by_column_name() {
    let sandbox = with(TUPLES).with("q.csv", "who;Range;price\nq;(1, 0);(.5, .1, .25)");
    assert_eq!(
        sandbox.json("match t.csv q.csv --top 5")["matches"],
        json!([
            {"query": "q", "pattern": "b", "similarity": 1.0},
            {"query": "q", "pattern": "a", "similarity": 0.5},
        ])
    );
    sandbox.run("match t.csv q.csv --top 0").misused(&["--top"]);
}

#[rstest]
#[case("who;price\nq;(0, 0)", "no attribute is called `range`")]
#[case("who;price;range;size\nq;(0, 0);(0, 0);(0, 0)", "it also has `size`")]
#[case("who;price;range\nq;(0, 0);(0.6, 0.8)", "that of the patterns")]
fn unfit_queries_are_refused(#[case] queries: &str, #[case] why: &str) {
    let sandbox = with(TUPLES).with("q.csv", queries);
    sandbox.run("match t.csv q.csv").refused(&["q.csv", why]);
}

#[rstest]
#[case("--threshold 0.8", json!([["a", "b", "c", "d"]]))]
#[case("--threshold 9/10", json!([["a", "b"], ["c"], ["d"]]))]
#[case("--threshold 91%", json!([["a"], ["b"], ["c"], ["d"]]))]
#[case("--clusters 3", json!([["a", "b"], ["c"], ["d"]]))]
#[case("--clusters 2", json!([["a", "b", "c"], ["d"]]))]
#[case("--clusters 2 --linkage complete", json!([["a", "b"], ["c", "d"]]))]
fn cuts(#[case] cut: &str, #[case] clusters: serde_json::Value) {
    let result = with(LINE).json(&format!("cluster t.csv --measure Hausdorff {cut}"));
    assert_eq!(result["clusters"], clusters);
    assert_eq!(
        result["tree"][0],
        json!({"a": "a", "b": "b", "similarity": 0.9})
    );
}

#[test]
fn a_cut_through_ties_says_so_and_csv_labels_each_object() {
    let run = with(LINE).run("cluster t.csv --measure hausdorff --clusters 2 --format csv");
    assert!(run.stderr.contains("No threshold gives 2 clusters"));
    assert_eq!(run.ok(), "name,cluster\na,1\nb,1\nc,1\nd,2\n");
}

#[test]
fn bad_cuts_and_large_results_are_refused() {
    let sandbox = with(LINE);
    let run = |options: &str| sandbox.run(&format!("cluster t.csv {options}"));
    run("--clusters 0").refused(&["from 1 to 4"]);
    run("--clusters 5").refused(&["from 1 to 4"]);
    run("--threshold 1.5").misused(&["[0, 1]"]);
    run("--threshold 0.5 --clusters 2").misused(&["cannot be used with"]);
    run("--linkage average --limit 5").refused(&["more than 5", "single linkage"]);
}

#[test]
fn each_listed_threshold_gives_its_clustering() {
    // At this power the similarities differ only beyond their fourth places.
    let sandbox = with(LINE);
    let listed = sandbox.json("cluster t.csv --power 12")["clusterings"].take();
    let table = sandbox.run("cluster t.csv --power 12").ok();
    let rows: Vec<&str> = table.lines().filter(|line| line.contains('{')).collect();
    assert_eq!(rows.len(), 4);
    for (row, listed) in rows.iter().zip(listed.as_array().unwrap()) {
        let threshold = row.split_whitespace().next().unwrap();
        let cut = sandbox.json(&format!("cluster t.csv --power 12 --threshold {threshold}"));
        assert_eq!(cut["clusters"], listed["clusters"]);
        assert_eq!(cut["silhouette"], listed["silhouette"]);
    }
}

#[test]
fn the_linkage_matrix_is_scipys() {
    let run = with(LINE).run("cluster t.csv --measure hausdorff --linkage-matrix --format csv");
    let [near, far] = [1.0 - 0.9, 1.0 - 0.8];
    let expected = format!("a,b,distance,size\n0,1,{near},2\n2,4,{far},3\n3,5,{far},4\n");
    assert_eq!(run.ok(), expected);
}

#[test]
fn a_written_matrix_clusters_as_its_table_does() {
    let sandbox = with(LINE);
    sandbox.run("similarity t.csv -o m.csv").ok();
    let [ready, rated] =
        ["m.csv --matrix", "t.csv"].map(|file| sandbox.json(&format!("cluster {file}")));
    assert_eq!(ready["tree"], rated["tree"]);
    assert_eq!(ready["clusterings"], rated["clusterings"]);
    let shuffled = with(",c,a,b\na,.9,1,.2\nb,.4,.2,1\nc,1,.9,.4");
    let result = shuffled.json("cluster t.csv --matrix --clusters 2");
    assert_eq!(result["clusters"], json!([["a", "c"], ["b"]]));
}

#[rstest]
#[case(
    ",a,b\na,1,.5\nb,.4,1",
    "line 3, column `a`: the similarity is 0.4 here"
)]
#[case(
    ",a,b\na,0,.5\nb,.5,0",
    "line 2, column `a`: the similarity 0 is not 1"
)]
#[case(",a,b\na,1,.5", "1 rows and 2 columns")]
#[case(",a,b\na,1,.5\na,1,.5", "`a` has two rows")]
#[case(",a,b\na,1,.5\nc,.5,1", "no column is called `c`")]
fn a_bad_matrix_is_refused(#[case] matrix: &str, #[case] why: &str) {
    with(matrix).run("cluster t.csv --matrix").refused(&[why]);
}

#[test]
fn the_dendrogram_names_every_object_as_text() {
    let sandbox = with(&LINE.replace("\nd,", "\n<b>,"));
    sandbox.run("cluster t.csv --clusters 3 -o tree.svg").ok();
    let picture = sandbox.read("tree.svg");
    assert!(picture.contains("4 objects in 3 clusters") && picture.contains("&lt;b&gt;"));
}

#[test]
fn a_large_dendrogram_keeps_to_its_main_branches() {
    let row = |k: u32| format!("o{k},{},0\n", f64::from(k % 100) / 100.0);
    let sandbox = with(&format!(
        "shop,a.t,a.f\n{}",
        (0..3000).map(row).collect::<String>()
    ));
    let table = sandbox.run("cluster t.csv -o tree.svg").ok();
    assert!(table.contains("of 2999 rows"));
    assert_eq!(sandbox.read("tree.svg").matches(" more").count(), 60);
}

#[test]
fn a_large_dendrogram_shows_a_cluster_of_one() {
    let rows: String = (0..200)
        .map(|k| format!("o{k},0.{:02},0\n", k / 2))
        .collect();
    let sandbox = with(&format!("shop,a.t,a.f\n{rows}outlier,0,1\n"));
    sandbox
        .run("cluster t.csv --clusters 2 --linkage single -o tree.svg")
        .ok();
    assert!(sandbox.read("tree.svg").contains("outlier"));
}

#[test]
fn a_table_of_similarities_holds_only_what_it_shows() {
    let rows: String = (0..100).map(|k| format!("o{k},{k}\n")).collect();
    let sandbox = with(&format!("shop,size\n{rows}"));
    let table = sandbox.run("similarity t.csv --limit 5000").ok();
    assert!(
        table.contains("60 of 100 rows and 24 of 101 columns"),
        "{table}"
    );
    let whole = sandbox.run("similarity t.csv --limit 5000 --format csv");
    whole.refused(&["more than 5000"]);
}
