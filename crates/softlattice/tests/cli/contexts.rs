//! `concepts`, `lattice`, `implications` and `convert`.

use rstest::rstest;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const CXT: &str = "B\n\n3\n3\n\nfrog\nduck\nowl\ngills\nswims\nflies\nXX.\n.XX\n..X\n";
const DEGREES: &str = ",swims,flies\nduck,1,0.5\nowl,0,1\n";

fn birds() -> Sandbox {
    Sandbox::new().with("birds.cxt", CXT)
}

fn table(contents: &str) -> Sandbox {
    Sandbox::new().with("t.csv", contents)
}

/// Twelve people, aged 10, 20, and so on.
fn people() -> String {
    let sizes = ["small", "Large", "?"];
    let row = |n: usize| format!("p{n},{},{}\n", 10 * n, sizes[n % 3]);
    format!("name,age,size\n{}", (1..=12).map(row).collect::<String>())
}

/// Each of `size` objects has all attributes but its own, so that every set is a concept.
fn contranominal(size: usize) -> String {
    let row = |g| String::from_iter((0..size).filter(|&m| m != g).map(|m| format!("{m} ")));
    (0..size).map(|g| row(g) + "\n").collect()
}

fn attributes(sandbox: &Sandbox, options: &str) -> Value {
    sandbox.json(&format!("convert t.csv {options}"))["attributes"].take()
}

#[rstest]
#[case("b.ctx", CXT)]
#[case("b.txt", CXT)]
#[case("b.csv", "bird,gills,swims,flies\nfrog,X,x,\nduck,,X,X\nowl,.,,X\n")]
#[case("b.csv", ";gills;swims;flies\nfrog;1,00;1;0\nduck;0;1;1\nowl;0;0;1\n")]
#[case(
    "b.csv",
    "gills,swims,name,flies\nyes,yes,frog,no\nno,yes,duck,yes\nno,no,owl,yes\n"
)]
fn every_form_of_a_context_gives_the_same_concepts(#[case] name: &str, #[case] contents: &str) {
    let sandbox = birds().with(name, contents);
    let concepts = sandbox.json("concepts birds.cxt")["concepts"].take();
    let owl = json!({"support": 2, "intent": ["flies"], "extent": ["duck", "owl"]});
    assert_eq!(concepts[2], owl);
    assert_eq!(
        sandbox.json(&format!("concepts {name}"))["concepts"],
        concepts
    );
    assert_eq!(sandbox.pipe(name, "lattice - --count").ok(), "6 7\n");
}

#[test]
fn blank_lines_that_end_a_fimi_file_are_reported_with_the_way_to_keep_them() {
    let sandbox = Sandbox::new()
        .with("end.dat", "1\n\n")
        .with("tab.dat", "1\n\t\n");
    let run = sandbox.run("concepts end.dat --count");
    assert!(run.stderr.contains("a tab on the last"), "{}", run.stderr);
    assert_eq!(run.ok(), "1\n");
    assert_eq!(sandbox.run("concepts tab.dat --count").ok(), "2\n");
}

#[test]
fn fimi_is_read_only_when_it_is_named() {
    let sandbox = Sandbox::new().with("b.dat", "1 2\n2 3\n3\n");
    assert_eq!(sandbox.run("concepts b.dat --count").ok(), "6\n");
    assert_eq!(
        sandbox.pipe("b.dat", "concepts - --from fimi --count").ok(),
        "6\n"
    );
    sandbox
        .pipe("b.dat", "concepts -")
        .refused(&["--from fimi"]);
}

#[test]
fn attributes_can_be_excluded_from_any_file() {
    let kept = birds().json("convert birds.cxt --exclude Gills,flies");
    assert_eq!(kept["attributes"], json!(["swims"]));
    birds()
        .run("concepts birds.cxt --exclude gill")
        .refused(&["did you mean `gills`"]);
}

#[test]
fn names_and_attributes_are_not_confused() {
    let unnamed = table("a,b\n1,0\n0,1\n1,1\n");
    unnamed
        .run("concepts t.csv")
        .refused(&["`a`", "--no-names"]);
    assert_eq!(attributes(&unnamed, "--no-names"), json!(["a", "b"]));
    assert_eq!(attributes(&unnamed, "--id a"), json!(["b"]));
    let forms = table("form,name,id\nlong,X,X\nshort,X,\n");
    assert_eq!(attributes(&forms, ""), json!(["name", "id"]));
    let numbered = table(",a,number\nX,X,1\n,X,2\n");
    assert_eq!(attributes(&numbered, "--id number"), json!(["", "a"]));
}

#[rstest]
#[case(",a,b\ng,X,red\n", &["line 2, column `b`", "`red`", "--scale"])]
#[case(",a,b\ng,0.5,1.5\n", &["line 2, column `b`", "`1.5`"])]
#[case(",a,b\ng,X,?\n", &["line 2, column `b`", "missing"])]
#[case(",a,b\ng,,1\nh,0.5,1\n", &["line 2, column `a`", "a degree", "empty"])]
fn a_bad_cell_is_placed(#[case] contents: &str, #[case] parts: &[&str]) {
    table(contents).run("concepts t.csv").refused(parts);
}

#[test]
fn a_support_floor_is_a_count_or_a_percentage() {
    let sandbox = birds();
    assert_eq!(
        sandbox
            .run("concepts birds.cxt --min-support 2 --count")
            .ok(),
        "3\n"
    );
    assert_eq!(
        sandbox
            .run("lattice birds.cxt --min-support 34% --count")
            .ok(),
        "3 2\n"
    );
    sandbox
        .run("concepts birds.cxt --min-support 0.5")
        .misused(&["50%"]);
}

#[test]
fn covers_lead_from_lower_to_upper() {
    let covers = json!([[1, 0], [2, 0], [3, 1], [4, 1], [4, 2], [5, 3], [5, 4]]);
    assert_eq!(birds().json("lattice birds.cxt")["covers"], covers);
    let csv = birds().run("lattice birds.cxt --format csv").ok();
    assert_eq!(csv.lines().nth(5), Some("4,1; 2,1,swims; flies,duck"));
}

#[test]
fn degrees_give_graded_concepts() {
    let sandbox = table(DEGREES);
    let concepts = sandbox.json("concepts t.csv --min-support 75%")["concepts"].take();
    let extent = json!([{"name": "duck", "degree": 0.5}, {"name": "owl", "degree": 1.0}]);
    let intent = json!([{"name": "flies", "degree": 1.0}]);
    assert_eq!(
        concepts[1],
        json!({"support": 1.5, "intent": intent, "extent": extent})
    );
    assert_eq!(concepts[2], Value::Null);

    let run = sandbox.run("concepts t.csv --logic lukasiewicz --count");
    assert!(run.stderr.contains("multiples of 1/2"), "{run:?}");
    assert_eq!(run.ok(), "6\n");
    let finer = table(",a\ng,0\n").run("concepts t.csv --logic lukasiewicz --steps 4 --count");
    assert_eq!(finer.ok(), "5\n");
}

#[test]
fn options_must_suit_the_table() {
    let sandbox = birds().with("t.csv", DEGREES);
    sandbox
        .run("concepts t.csv --logic lukasiewicz --steps 3")
        .refused(&["`duck` has `flies`", "1/3"]);
    sandbox
        .run("concepts t.csv --ordinal swims --no-names")
        .misused(&["--no-names"]);
    sandbox
        .run("concepts t.csv --three-way object")
        .refused(&["needs crosses"]);
    sandbox
        .run("implications t.csv")
        .refused(&["needs crosses", "--scale"]);
    sandbox
        .run("concepts t.csv --full")
        .refused(&["neutrosophic"]);
    sandbox
        .run("concepts t.csv --logic product")
        .misused(&["godel"]);
    sandbox
        .run("concepts t.csv --logic godel --steps 2")
        .misused(&["lukasiewicz"]);
    sandbox
        .run("concepts birds.cxt --scale")
        .misused(&["crosses already"]);
}

#[test]
fn three_way_concepts_say_what_is_absent() {
    let by_object = birds().json("concepts birds.cxt --three-way object");
    let flying = json!({
        "support": 2, "intent": ["flies"], "negative_intent": ["gills"], "extent": ["duck", "owl"],
    });
    assert_eq!(by_object["concepts"][2], flying);
    let by_attribute = birds().json("concepts birds.cxt --three-way attribute");
    let gills = json!({
        "support": 3, "intent": ["gills"], "extent": ["frog"], "negative_extent": ["duck", "owl"],
    });
    assert_eq!(by_attribute["concepts"][1], gills);
}

#[rstest]
#[case("birds.cxt", "d.svg", "gills")]
#[case("birds.cxt --three-way object", "d.dot", "not swims")]
#[case("t.csv --labels full", "d.tex", "flies: 0.5")]
fn every_kind_of_lattice_is_drawn(#[case] input: &str, #[case] file: &str, #[case] label: &str) {
    let sandbox = birds().with("t.csv", DEGREES);
    sandbox.run(&format!("lattice {input} -o {file}")).ok();
    assert!(sandbox.read(file).contains(label));
}

#[test]
fn only_what_is_held_has_a_limit() {
    let sandbox = birds().with("endless.dat", contranominal(50));
    sandbox
        .run("lattice birds.cxt --limit 5")
        .refused(&["more than 5", "support floor"]);
    sandbox
        .run("implications birds.cxt --limit 0")
        .refused(&["more than 0"]);
    sandbox
        .run("lattice endless.dat -o d.svg")
        .refused(&["draw", "support floor"]);
    assert!(!sandbox.path("d.svg").exists());
    assert!(
        sandbox
            .run("concepts endless.dat --limit 9")
            .ok()
            .contains("the first 60")
    );

    let lines = |options: &str| {
        let csv = sandbox.run(&format!("concepts birds.cxt --format csv {options}"));
        std::collections::BTreeSet::from_iter(csv.ok().lines().map(String::from))
    };
    assert_eq!(lines("--limit 2"), lines(""));
}

#[test]
fn implications_come_with_support_and_confidence() {
    let sandbox = birds().with("free.dat", contranominal(3));
    let exact =
        json!({"premise": ["gills"], "conclusion": ["swims"], "support": 1, "confidence": 1.0});
    assert_eq!(
        sandbox.json("implications birds.cxt")["implications"],
        json!([exact])
    );
    assert_eq!(
        sandbox.json("implications free.dat")["implications"],
        json!([])
    );

    let rules = sandbox.json("implications birds.cxt --min-confidence 2/3 --min-support 2");
    let rule =
        |name| json!({"premise": [], "conclusion": [name], "support": 2, "confidence": 2.0 / 3.0});
    assert_eq!(rules["implications"], json!([rule("swims"), rule("flies")]));
    assert_eq!(
        sandbox
            .run("implications birds.cxt --min-confidence 50% --count")
            .ok(),
        "6\n"
    );
}

#[test]
fn scaling_needs_no_set_up_and_says_what_it_did() {
    let sandbox = table(&people());
    let ages =
        ["up to 30", "over 30 to 60", "over 60 to 90", "over 90"].map(|a| format!("age={a}"));
    let sizes = ["Large", "small", "?"].map(|size| format!("size={size}"));
    assert_eq!(
        attributes(&sandbox, "--scale"),
        json!([&ages[..], &sizes].concat())
    );
    let result = sandbox.json("concepts t.csv --scale");
    assert_eq!(result["id"], "name");
    assert_eq!(
        result["scaling"],
        "age cut at 30, 60, 90; otherwise nominal"
    );
}

#[rstest]
#[case("--cuts AGE=45 --exclude size", &["age=up to 45", "age=over 45"])]
#[case("--ordinal age --exclude size", &["age>30", "age>60", "age>90"])]
#[case("--interordinal age --cuts age=45 --exclude size", &["age<=45", "age>45"])]
#[case("--ordinal size=small,large --exclude age", &["size>=large", "size=?"])]
fn options_choose_the_scale(#[case] options: &str, #[case] names: &[&str]) {
    assert_eq!(attributes(&table(&people()), options), json!(names));
}

#[rstest]
#[case("--ordinal size", &["line 2, column `size`", "size=low,high"])]
#[case("--ordinal size=small,big", &["line 2, column `size`", "`Large`"])]
#[case("--cuts size=3", &["line 2, column `size`", "a number"])]
#[case("--cuts ages=3", &["did you mean `age`"])]
#[case("--ordinal name", &["names the objects"])]
fn a_scale_must_suit_its_column(#[case] options: &str, #[case] parts: &[&str]) {
    table(&people())
        .run(&format!("concepts t.csv {options}"))
        .refused(parts);
}

#[test]
fn a_stray_word_does_not_turn_measurements_into_categories() {
    let sandbox = table(&people().replace(",70,", ",7O,"));
    let parts = ["line 8, column `age`", "`7O`", "--categories"];
    sandbox.run("concepts t.csv --scale").refused(&parts);
    assert_eq!(attributes(&sandbox, "--nominal age")[0], "age=10");
}

#[test]
fn what_is_converted_reads_back_equal() {
    let awkward = "B\n\n3\n3\n\n=1+1\nNote: \"a\", b\ntotal\nname\n-low\na;b\nX.X\n...\n.X.\n";
    let sandbox = Sandbox::new().with("a.cxt", awkward);
    for step in [
        "a.cxt -o b.csv",
        "b.csv -o c.tsv",
        "c.tsv -o d.cxt",
        "d.cxt -o e.dat",
    ] {
        assert_eq!(sandbox.run(&format!("convert {step}")).ok(), "");
    }
    assert_eq!(sandbox.read("d.cxt"), awkward);
    assert_eq!(sandbox.read("e.dat"), "1 3\n\n2\n");
    assert_eq!(sandbox.run("convert e.dat --to fimi").ok(), "1 3\n\n2\n");
    sandbox
        .run("convert a.cxt --to cxt -o f.csv")
        .misused(&["--to"]);

    let empty = Sandbox::new().with("a.cxt", "B\n\n0\n2\n\np\nq\n");
    empty.run("convert a.cxt -o t.csv").ok();
    assert_eq!(attributes(&empty, ""), json!(["p", "q"]));

    let repeated = Sandbox::new().with("a.cxt", CXT.replace("gills", "flies"));
    repeated.run("convert a.cxt").refused(&["`flies`", ".cxt"]);
}

#[rstest]
#[case("--clarify", ",a,b\ng,X,.\ni,X,X\n")]
#[case("--reduce", ",b\ng,.\n")]
#[case("--complement --transpose", ",g,h,i\nnot a,.,.,.\nnot b,X,X,.\n")]
fn contexts_are_reshaped_on_the_way(#[case] options: &str, #[case] expected: &str) {
    let sandbox = table(",a,b\ng,X,\nh,X,\ni,X,X\n");
    assert_eq!(
        sandbox.run(&format!("convert t.csv {options}")).ok(),
        expected
    );
}
