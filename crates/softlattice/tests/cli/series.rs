//! `smooth` and `partition`. The series are made up.

mod answers;

use std::fmt::Write;

use approx::assert_abs_diff_eq;
use rstest::rstest;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// y = 2x + 1.
const LINE: &str = "x,y\n4,9\n0,1\n1,3\n3,7\n2,5\n";
const MORNINGS: &str = "time,load\n2024-03-04 08:00,10\n2024-03-05 09:00,20\n2024-03-09 10:30,60\n";

fn with(series: &str) -> Sandbox {
    Sandbox::new().with("s.csv", series)
}

/// One key of each row of a section.
fn column(section: &Value, key: &str) -> Value {
    section
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row[key].clone())
        .collect()
}

#[track_caller]
fn assert_near(section: &Value, key: &str, expected: &[f64]) {
    let found: Vec<f64> = serde_json::from_value(column(section, key)).unwrap();
    assert_abs_diff_eq!(found[..], expected, epsilon = 1e-9);
}

#[rstest]
#[case::over_the_data("--nodes 3", &[5.0 / 3.0, 5.0, 25.0 / 3.0])]
#[case::lines("--nodes 3 --degree 1", &[1.0, 5.0, 9.0])]
#[case::range("--nodes 3 --range -4,6 --degree 1", &[1.0, 3.0, 13.0])]
#[case::period("--nodes 2 --period 4", &[5.0, 5.0])]
#[case::quantiles("--quantiles 3 --degree 1", &[1.0, 5.0, 9.0])]
#[case::weights("--nodes 2 --y y --x x --weight x", &[5.0, 23.0 / 3.0])]
#[case::cosine("--nodes 2 --shape cosine", &[3.4 - 0.4 * 2_f64.sqrt(), 6.6 + 0.4 * 2_f64.sqrt()])]
fn smooth_gives_the_components(#[case] options: &str, #[case] values: &[f64]) {
    assert_near(
        &with(LINE).json(&format!("smooth s.csv {options}"))["components"],
        "value",
        values,
    );
}

#[test]
fn a_class_without_data_is_null_and_missing_rows_are_counted() {
    let result = with("x,y\n0,100\n1,NA\n,7\n1,100\n").json("smooth s.csv --nodes 3 --range 0..4");
    assert_eq!(
        column(&result["components"], "name"),
        json!(["0", "2", "4"])
    );
    assert_eq!(
        column(&result["components"], "value"),
        json!([100.0, 100.0, null])
    );
    assert_eq!([&result["rows"], &result["missing"]], [2, 2]);
}

#[test]
fn a_single_x_gives_its_mean() {
    let result = with("x,y\n3,1\n3,2\n").json("smooth s.csv --nodes 5 --degree 1");
    assert_eq!(
        result["components"],
        json!([{"name": "3", "value": 1.5, "slope": 0.0, "weight": 2.0}])
    );
}

#[rstest]
#[case("--nodes 2")]
#[case("--nodes 2 --range 2024-03-01,2024-03-03")]
#[case("--classes c.csv")]
fn timestamps_without_a_cycle_give_slopes_per_day(#[case] options: &str) {
    let classes = "name,a,b,c,d\n2024-03-01,-inf,-inf,2024-03-01,2024-03-03\n2024-03-03,2024-03-01,2024-03-03,inf,inf\n";
    let sandbox =
        with("time,y\n2024-03-01,1\n2024-03-01 12:00,2\n2024-03-03,5\n").with("c.csv", classes);
    let result = sandbox.json(&format!("smooth s.csv --degree 1 {options}"));
    assert_eq!(
        column(&result["components"], "name"),
        json!(["2024-03-01", "2024-03-03"])
    );
    assert_near(&result["components"], "value", &[1.0, 5.0]);
    assert_near(&result["components"], "slope", &[2.0, 2.0]);
    assert_eq!(result["slope_per"], "day");
}

#[test]
fn the_curve_is_given_at_other_points() {
    let sandbox = with(LINE).with("at.csv", "X,id\n0.5,first\n?,second\n");
    let csv = sandbox
        .run("smooth s.csv --nodes 2 --range 0,4 --at at.csv --format csv")
        .ok();
    assert!(
        csv.starts_with("name,x,value\nfirst,0.5,3.5") && csv.ends_with("\nsecond,,\n"),
        "{csv}"
    );
}

#[test]
fn a_day_has_the_papers_classes() {
    let classes = &with(MORNINGS).json("partition s.csv --cycle day")["classes"];
    assert_eq!(
        column(classes, "name"),
        json!(["Early morning", "Morning", "Afternoon", "Evening", "Night"])
    );
    assert_eq!(
        classes[1],
        json!({"name": "Morning", "lower": 15.0, "mean": 30.0, "upper": 60.0, "replaced": false})
    );
    assert_eq!(classes[0]["mean"], Value::Null);
}

#[test]
fn new_rows_are_labelled() {
    let new = "load,time\n22.5,2025-01-01 07:00\n90,2025-01-01 12:00\n,2025-01-01 09:00\n5,2025-01-01 22:00\n";
    let run = with(MORNINGS)
        .with("new.csv", new)
        .run("partition s.csv --cycle day --label new.csv --format csv");
    let expected = "name,x,y,low,medium,high,label,score\n\
        1,2025-01-01 07:00,22.5,0.5,0.5,0,medium,-0.375\n\
        2,2025-01-01 12:00,90,0,0,1,high,3\n\
        3,2025-01-01 09:00,,,,,,\n\
        4,2025-01-01 22:00,5,,,,,\n";
    assert_eq!(run.ok(), expected);
}

#[test]
fn a_second_context_multiplies_the_classes() {
    let sandbox = with(MORNINGS).with("week.csv", "name,a,b,c,d\nWork,0,0,5,5\nRest,5,5,7,7\n");
    let result = sandbox.json("partition s.csv --x time --cycle day --by time --by-cycle week --by-classes week.csv -o p.svg");
    let classes = &result["classes"];
    assert_eq!(
        [&classes[2]["name"], &classes[3]["name"]],
        ["Morning & Work", "Morning & Rest"]
    );
    assert_eq!([&classes[2]["mean"], &classes[3]["mean"]], [15.0, 60.0]);
    assert!(sandbox.read("p.svg").contains("Morning &amp; Rest"));
}

/// Long enough for several chunks, and for the spool to reach the disk.
#[test]
fn a_long_pipe_gives_what_the_library_does_and_a_light_picture() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut series = String::from("x,y\n");
    let point = |_| {
        (
            f64::from(random.u16(..=1000)),
            f64::from(random.u8(..)) + f64::from(random.u8(..)),
        )
    };
    let (x, y): (Vec<f64>, Vec<f64>) = (0..50_000).map(point).unzip();
    x.iter()
        .zip(&y)
        .for_each(|(x, y)| writeln!(series, "{x},{y}").unwrap());

    let sandbox = with(&series);
    let result = sandbox
        .pipe("s.csv", "partition - --nodes 4 --format json -o p.svg")
        .ok();
    let transform = ftrans::FTransform::new(ftrans::Partition::uniform(0.0, 1000.0, 4).unwrap());
    let expected = transform
        .fit_contextual(ftrans::Points::new(&x, &y).unwrap())
        .unwrap();
    let uppers: Vec<f64> = expected
        .iter()
        .map(|levels| levels.unwrap().upper)
        .collect();
    assert_near(
        &serde_json::from_str::<Value>(&result).unwrap()["classes"],
        "upper",
        &uppers,
    );
    assert!(sandbox.read("p.svg").len() < 400_000);
}

#[rstest]
fn pictures_keep_names_as_text_and_have_no_nan(
    #[values("smooth", "partition")] command: &str,
    #[values("--nodes 3", "--cycle week --nodes 7", "--cycle year --nodes 4")] options: &str,
    #[values("2024-03-04 08:00,1\n", "2020-03-04,1\n2024-03-04,1e300\n")] rows: &str,
) {
    let sandbox = with(&format!("time,<b>\n{rows}"));
    sandbox
        .run(&format!("{command} s.csv {options} -o p.svg"))
        .ok();
    let picture = sandbox.read("p.svg");
    assert!(picture.contains("&lt;b&gt;") && !picture.contains("NaN"));
}

#[rstest]
#[case("x,y\n0,1\n1,inf\n", "--nodes 2", &["line 3, column `y`", "inf"])]
#[case("x,y\n0,1\ninf,2\n", "--nodes 2", &["line 3, column `x`", "inf"])]
#[case("x,y\n0,1\n?,1\n9,2\n", "--nodes 2 --range 0,4", &["line 4, column `x`", "no class covers 9"])]
#[case("x,y,w\n0,1,1\n1,1,-2\n", "--nodes 2 --weight w", &["line 3, column `w`", "-2"])]
#[case("x,y\n0,\n", "--nodes 2", &["no row has values for `x` and `y`"])]
#[case(LINE, "--nodes 2 --y z", &["`z`"])]
#[case(LINE, "--cycle day", &["line 2", "--period"])]
#[case(MORNINGS, "--nodes 2 --period 24", &["line 2", "--cycle"])]
#[case(LINE, "--nodes 9999 --x x --by x --by-nodes 9999", &["more than 1000000 classes"])]
fn bad_data_names_its_place(#[case] series: &str, #[case] options: &str, #[case] parts: &[&str]) {
    with(series)
        .run(&format!("partition s.csv {options}"))
        .refused(parts);
}

#[rstest]
#[case("a,0,1,2,3\nb,0,3,2,4", &["c.csv, line 3", "b ≤ c"])]
#[case("a,0,1,2,3\nA,0,1,2,4", &["c.csv, line 3", "already a class `A`"])]
#[case("a,0,1,2,30", &["c.csv, line 2", "more than the period 24"])]
#[case("a,0,1,2,many", &["c.csv, line 2, column `d`", "many"])]
#[case("a,0,1,2,5", &["s.csv, line 3", "no class covers 0"])]
fn bad_classes_name_their_place(#[case] classes: &str, #[case] parts: &[&str]) {
    let sandbox = with(LINE).with("c.csv", format!("name,a,b,c,d\n{classes}\n"));
    sandbox
        .run("smooth s.csv --classes c.csv --period 24")
        .refused(parts);
}

#[test]
fn a_row_to_label_outside_every_class_names_its_place() {
    let run = with(LINE)
        .with("new.csv", "x,y\n1,1\n5,1\n")
        .run("partition s.csv --nodes 2 --label new.csv");
    run.refused(&["new.csv, line 3, column `x`", "no class covers 5"]);
}

#[rstest]
#[case("--nodes 1e12", "from 2 to")]
#[case("--nodes 1000000000000", "from 2 to")]
#[case("--nodes 2 --degree 2", "--degree")]
#[case("--nodes 2 --range 4,0", "rising")]
#[case("--nodes 2 --period 0", "above 0")]
#[case("--nodes 2 --period 4 --range 1,5", "--range")]
#[case("--nodes 2 --x x --by x", "--by-nodes")]
#[case("--exclude y,z", "two columns")]
fn bad_options_are_refused(#[case] options: &str, #[case] part: &str) {
    with("x,y,z\n1,2,3\n")
        .run(&format!("smooth s.csv {options}"))
        .misused(&[part]);
}
