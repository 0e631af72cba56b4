//! The one table reader: what it makes of cells, and how it refuses.

use rstest::rstest;
use rust_xlsxwriter::Workbook;
use serde_json::json;

use crate::sandbox::Sandbox;

const SMOOTH: &str = "smooth t.csv --x x --y y --nodes 2";

/// The y of the first of two points, which is the first component.
fn first_y(table: &str, options: &str) -> serde_json::Value {
    Sandbox::new()
        .with("t.csv", table)
        .json(&format!("{SMOOTH} {options}"))["components"][0]["value"]
        .clone()
}

#[rstest]
#[case("x;y\n0;1,5\n1;2", "", 1.5)]
#[case("x;y\n0;1,234\n1;2,5", "", 1.234)]
#[case("x;y\n0;0,234\n1;2", "", 0.234)]
#[case("x;y\n0;1.234,5\n1;2", "", 1234.5)]
#[case("x;y\n0;1 234,5\n1;2", "", 1234.5)]
#[case("x;y\n0;1'234\n1;2", "", 1234.0)]
#[case("x;y\n0;1.234\n1;2", "--decimal comma", 1234.0)]
#[case("x,y\n0,1.234\n1,2", "", 1.234)]
#[case("x,y\n0,\"1,234,567\"\n1,2", "", 1_234_567.0)]
#[case("x,y\n0,−1e-3\n1,2", "", -0.001)]
#[case("x;y\n0;12,5 %\n1;2", "", 0.125)]
#[case("x:y\n0:7\n1:2", "--delimiter :", 7.0)]
fn a_number_reads_as_it_was_meant(#[case] table: &str, #[case] options: &str, #[case] meant: f64) {
    approx::assert_relative_eq!(
        first_y(table, options).as_f64().unwrap(),
        meant,
        max_relative = 1e-12
    );
}

#[rstest]
#[case("x;y\n0;1.234\n1;2", &["line 2", "`y`", "1.234 or 1234", "--decimal"])]
#[case("x;y\n0;1,234\n1;2", &["line 2", "1.234 or 1234", "--decimal"])]
#[case("x\ty\n0\t1.234\n1\t2,5", &["line 2", "--decimal"])]
#[case("x,y\n0,1\n1,\"12,34,5\"", &["line 3", "`y`", "`12,34,5`"])]
#[case("x,y\n0,1\n1,1,234", &["line 3", "column 3", "`234`", "needs quotes"])]
#[case("x,y\r\n\r\n0,1\r\n\r\n1,inf\r\n", &["t.csv, line 5, column `y`", "`inf`"])]
#[case("x,y\r0,1\r1,a\r", &["line 3", "`a`"])]
#[case("x,y,z\n0,1,\"two\nlines\"\n1,a,\"b\nc\"", &["line 4", "`a`"])]
#[case("x,y,z\n0,1,2\n1,2\n", &["line 3", "2 cells", "has 3"])]
#[case("x,y,z\n0,1,\"open\n1,2,3\n", &["line 2", "never closed"])]
#[case("x,y,y\n0,1,2\n", &["line 1", "two columns `y`"])]
#[case("x,y\n0,MW\n", &["line 2", "`MW`"])]
#[case("x,y\nh,MW\n0,1\n1,2", &["line 2", "units", "--extra-rows"])]
#[case("x,yy\n0,1\n", &["no column is called `y`", "did you mean `yy`?"])]
#[case("", &["no header"])]
#[case("x\0,\0y\0", &["--encoding utf-16le"])]
fn a_fault_is_named_with_its_place(#[case] table: &str, #[case] parts: &[&str]) {
    Sandbox::new()
        .with("t.csv", table)
        .run(SMOOTH)
        .refused(parts);
}

/// 13 March 2024 at 18:00, beside a timestamp that shows the order of day and month.
#[rstest]
#[case("2024-03-13T18:00:00+01:00", "2024-03-04T00:00:00Z")]
#[case("2024/03/13 18:00:00", "2024/3/4")]
#[case("13.03.2024 18:00", "04.03.2024")]
#[case("13/03/2024 18:00", "04/03/2024 00:00")]
#[case("3/13/2024 6:00:00 PM", "3/4/2024 12:00 AM")]
#[case("13-Mar-2024 18:00", "4 March 2024")]
fn a_timestamp_reads_as_its_clock_time(#[case] late: &str, #[case] early: &str) {
    let command = "smooth t.csv --x x --y y --cycle week --nodes 7";
    let read = |early, late| {
        Sandbox::new()
            .with("t.csv", format!("x,y\n{early},1\n{late},2\n"))
            .json(command)
    };
    assert_eq!(read(early, late), read("2024-03-04", "2024-03-13 18:00"));
}

#[rstest]
#[case("03/04/2018", "05/04/2018", "could be 2018-04-03 or 2018-03-04")]
#[case("13/04/2018,1\n04/13/2018", "04/05/2018", "another order")]
#[case(&format!("{}13/04/2018", "13/04/2018,1.000000000000000000000\n".repeat(32_000)), "04/13/2018", "another order")]
#[case("13/04/18", "14/04/18", "expected a timestamp")]
#[case("2018-02-28", "2018-02-30", "`2018-02-30`")]
fn a_doubtful_date_is_never_guessed(
    #[case] first: &str,
    #[case] second: &str,
    #[case] cause: &str,
) {
    let sandbox = Sandbox::new().with("t.csv", format!("x,y\n{first},1\n{second},2\n"));
    sandbox
        .run("smooth t.csv --x x --y y --cycle year --nodes 2")
        .refused(&[cause, "--date-format"]);
}

#[rstest]
fn a_missing_value_is_a_category_a_gap_or_an_error(#[values("", "?", "NA", "n/a")] missing: &str) {
    let sandbox = Sandbox::new()
        .with("cases.csv", format!("a,d\n{missing},yes\n?,no\nu,yes\n"))
        .with("t.csv", format!("x,y\n0,1\n0,{missing}\n1,3\n"))
        .with("degrees.csv", format!(",a,b\ng,0.5,1\nh,{missing},0.5\n"));
    let regions = &sandbox.json("decide cases.csv --decision d --target yes")["regions"];
    assert_eq!(
        regions,
        &json!({"positive": 1, "boundary": 2, "negative": 0})
    );
    assert_eq!(sandbox.json(SMOOTH)["components"][0]["value"], 1.0);
    sandbox
        .run("concepts degrees.csv")
        .refused(&["line 3", "column `a`"]);
}

#[rstest]
fn a_column_of_ids_is_no_attribute(
    #[values("id", "Name", "", "Unnamed: 0", "patient_id")] header: &str,
) {
    let sandbox = Sandbox::new().with("t.csv", format!("{header},a,d\n7,u,yes\n8,u,no\n"));
    let result = sandbox.json("decide t.csv --decision d --target yes");
    assert_eq!(
        (
            &result["regions"]["boundary"],
            &result["objects"][1]["name"]
        ),
        (&json!(2), &json!("8"))
    );
}

#[test]
fn a_column_of_names_is_never_an_attribute_unasked() {
    let rows: String = (0..12)
        .map(|row| format!("p{row},u,{}\n", row % 2))
        .collect();
    let sandbox = Sandbox::new().with("t.csv", format!("patient,a,d\n{rows}"));
    let command = "decide t.csv --decision d --target 1";
    sandbox.run(command).refused(&["`patient`", "--id"]);
    assert_eq!(
        sandbox.json(&format!("{command} --id patient"))["regions"]["boundary"],
        12
    );
    assert_eq!(
        sandbox.json(&format!("{command} --attributes patient"))["regions"]["boundary"],
        0
    );
}

#[test]
fn letter_case_joins_words_and_is_asked_about_in_codes() {
    let sandbox = Sandbox::new()
        .with("words.csv", "a,d\nred,no\nRED,Yes\nblue,yes\n")
        .with("codes.csv", "a,d\nAa,no\naa,yes\n");
    let classes = |arguments| {
        sandbox.json(&format!("decide --decision d --target yes {arguments}"))["classes"].clone()
    };
    assert_eq!(
        [classes("words.csv"), classes("words.csv --case match")],
        [2, 3]
    );
    assert_eq!(
        [
            classes("codes.csv --case ignore"),
            classes("codes.csv --case match")
        ],
        [1, 2]
    );
    sandbox
        .run("concepts codes.csv --scale")
        .refused(&["line 3", "`aa` and `Aa`", "--case"]);
}

#[rstest]
#[case("concepts", "p,0.5,0.2\nq,1,0\n", "line 1: the first row holds values")]
#[case("concepts", "p,X,.\nq,.,X\n", "--no-header")]
#[case("cluster", "p,(0.5,0.1,0.3)\nq,(0.2,0.1,0.3)\n", "--no-header")]
#[case(
    "smooth --cycle day",
    "2018-01-01 03:00,5\n2018-01-01 09:00,2\n",
    "--no-header"
)]
#[case(
    "concepts",
    "o,a\np,0.5\nq,0.1\nAverage,0.3\n",
    "line 4: the row with `Average`"
)]
#[case(
    "concepts",
    "a,b\n(0.5,0.2,0.1),(0.4,0.2,0.1)\n",
    "needs a column of names"
)]
#[case(
    "cluster",
    "o,a\np,(0.5,0.1,0.3)\nq,(0.5,0.1)\n",
    "line 3, column `a`: expected three grades"
)]
#[case(
    "fuzzify --as spherical --object o --bands b.csv",
    "o,q\np,1\np,9\n",
    "line 3, column `q`"
)]
#[case("reduct --decision d", &(0..24).fold("w,d\n".to_owned(), |rows, row| format!("{rows}{} kg,y\n", row / 2)), "units")]
fn what_would_be_misread_is_refused(
    #[case] command: &str,
    #[case] table: &str,
    #[case] cause: &str,
) {
    let bands = "quantity,band,a,b,c,d\nq,acceptable,0,0,1,2\nq,uncertain,1,2,2,3\nq,unacceptable,2,3,4,4\n";
    let sandbox = Sandbox::new().with("t.csv", table).with("b.csv", bands);
    sandbox.run(&format!("{command} t.csv")).refused(&[cause]);
}

#[rstest]
#[case("20180131", "20180201", "--date-format %Y%m%d", ["2018-01-31", "2018-02-01"])]
#[case("1/2/18", "2/2/18", "--date-format %d/%m/%y", ["2018-02-01", "2018-02-02"])]
#[case("2018-10-28T02:00+02:00", "2018-10-28T02:00-0130", "", ["2018-10-28", "2018-10-28 03:30:00"])]
fn a_line_of_time_follows_the_format_and_the_offset(
    #[case] first: &str,
    #[case] last: &str,
    #[case] options: &str,
    #[case] nodes: [&str; 2],
) {
    let sandbox = Sandbox::new().with("t.csv", format!("x,y\n{first},1\n{last},2\n"));
    let components = &sandbox.json(&format!("{SMOOTH} {options}"))["components"];
    assert_eq!([&components[0]["name"], &components[1]["name"]], nodes);
}

#[test]
fn names_and_excluded_columns_are_no_attributes() {
    let sandbox = Sandbox::new()
        .with("c.csv", "id,name,a\n7,p,X\n8,q,X\n")
        .with("t.csv", "o,a.t,a.f,b.t,b.f\np,1,0,1,0\nq,1,0,0,1\n");
    assert_eq!(
        sandbox.json("concepts c.csv")["concepts"][0]["intent"],
        json!(["a"])
    );
    assert_eq!(
        sandbox.json("similarity t.csv --exclude b")["matrix"][0][1],
        1.0
    );
}

#[test]
fn an_accent_is_the_same_however_it_is_stored() {
    let sandbox = Sandbox::new().with("t.csv", "a,d\n\u{e9},no\ne\u{301},yes\n");
    assert_eq!(
        sandbox.json("decide t.csv --decision d --target yes")["classes"],
        1
    );
}

#[test]
fn a_header_alone_keeps_its_unnamed_first_column() {
    let concepts = Sandbox::new()
        .with("t.csv", ",a,b\n")
        .json("concepts t.csv");
    assert_eq!(concepts["concepts"][0]["intent"], json!(["a", "b"]));
}

#[test]
fn a_row_that_only_looks_like_totals_can_be_kept() {
    let sandbox = Sandbox::new().with("t.csv", "damage,d\npartial,0\ntotal,1\n");
    let command = "decide t.csv --decision d --target 1";
    sandbox
        .run(command)
        .refused(&["line 3", "totals", "--extra-rows keep"]);
    assert_eq!(
        sandbox.json(&format!("{command} --extra-rows keep"))["regions"]["positive"],
        1
    );
}

#[test]
fn a_sheet_is_chosen_by_name() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().set_name("Blank").unwrap();
    for (name, y) in [("Plan", 1), ("Actual", 5)] {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        sheet
            .write_row(0, 0, ["x", "y"])
            .unwrap()
            .write_row_matrix(1, 0, [[0, y], [1, y]])
            .unwrap();
    }
    workbook
        .add_worksheet()
        .set_name("Far")
        .unwrap()
        .write(1_048_575, 16_383, "y")
        .unwrap();
    let sandbox = Sandbox::new()
        .with("t.xlsx", workbook.save_to_buffer().unwrap())
        .with("fake.xlsx", "x,y\n");
    let command = SMOOTH.replace("csv", "xlsx");
    assert!(
        sandbox
            .run(&command)
            .stderr
            .contains("read the sheet `Plan`")
    );
    assert_eq!(
        sandbox.json(&format!("{command} --sheet actual"))["components"][0]["value"],
        5.0
    );
    sandbox
        .run(&format!("{command} --sheet Actaul"))
        .refused(&["did you mean `Actual`?"]);
    sandbox
        .run(&format!("{command} --sheet Far"))
        .refused(&["sheet `Far`", "no column is called `x`"]);
    sandbox
        .run("concepts fake.xlsx")
        .refused(&["not an .xlsx workbook"]);
}

#[test]
fn standard_input_can_be_read_twice() {
    let sandbox = Sandbox::new().with("t.csv", "x,y\n0,1\n0,3\n1,2\n1,6\n");
    let command = "partition t.csv --x x --y y --nodes 2";
    assert_eq!(
        sandbox.pipe("t.csv", &command.replace("t.csv", "-")).ok(),
        sandbox.run(command).ok()
    );
}

#[test]
fn lines_are_counted_past_the_head_of_a_long_file() {
    let table = format!(
        "x,y\r\n{}1,oops\r\n",
        "0.00000000001,1.00000000001\r\n".repeat(40_000)
    );
    Sandbox::new()
        .with("t.csv", table)
        .run(SMOOTH)
        .refused(&["line 40002", "`oops`"]);
}

/// Random damage to a table ends in a result or a message, and never in a panic.
#[rstest]
#[case("concepts", "g,a,b\nu,X,0.5\nv,1,0\n")]
#[case(
    "lattice",
    "g,a\nu,\"(0.5@0.7pi, 0.3@1pi, 0@0)\"\nv,\"(1@2pi, 0@1pi, 0@0)\"\n"
)]
#[case("implications --scale", "id;a;b\nu;1,5;x\nv;2;y\n")]
#[case("cluster", "g,a.t,a.i,a.f\nu,0.1,0.2,0.3\nv,0.4,0.1,0\n")]
#[case("decide --decision d --target y", "id,a,d\nu,1.5,y\nv,?,n\n")]
#[case(
    "triage --terms no,yes --alpha 1 --beta 0",
    "id,a,b\nu,no,yes\nv,yes,yes\n"
)]
#[case(
    "partition --x t --y y --cycle day",
    "t,y\n2024-03-04 03:00,1\n13/03/2024,2.5\n"
)]
#[case("smooth --x t --y y --nodes 3 --degree 1", "t,y\n1,1\n2,2.5\n")]
fn no_text_causes_a_panic(#[case] command: &str, #[case] table: &str) {
    let pieces: Vec<&str> = "|,|;|\t|\n|\r|\"|'|(|)| |-|.|:|/|é|0|e308|1e999|nan|total|\0"
        .split('|')
        .collect();
    let (sandbox, mut random) = (Sandbox::new(), fastrand::Rng::with_seed(1));
    let path = sandbox.path("t.csv").display().to_string();
    for _ in 0..200 {
        let mut damaged: Vec<String> = table.chars().map(String::from).collect();
        for _ in 0..random.usize(1..4) {
            damaged[random.usize(..table.len())] = pieces[random.usize(..pieces.len())].to_owned();
        }
        std::fs::write(&path, damaged.concat()).unwrap();
        let arguments = ["softlattice", "--threads", "1"]
            .into_iter()
            .chain(command.split(' '))
            .chain([&*path]);
        let (mut out, mut err) = (Vec::new(), Vec::new());
        let status = softlattice::run(arguments, Default::default(), &mut out, &mut err);
        assert!(
            if status == 0 {
                !out.is_empty()
            } else {
                String::from_utf8_lossy(&err).contains("error: ")
            },
            "{:?}",
            damaged.concat()
        );
    }
}
