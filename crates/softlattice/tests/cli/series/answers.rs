//! Chosen nodes, residuals, unusual values and several series. The series are made up.

use std::fmt::Write;

use rstest::rstest;
use serde_json::{Value, json};

use super::{assert_near, column, with};

const SITES: &str = "site,x,a,b\nnorth,0,1,5\nsouth,0,10,\nNorth,2,3,9\nsouth,4,30,\n,1,1,1\n";

/// Six weeks of hours that follow the day, with one night as busy as a noon.
fn weeks() -> String {
    let (mut random, mut rows) = (
        fastrand::Rng::with_seed(1),
        "id,date,hour,load\n".to_owned(),
    );
    for (day, hour) in (0..42).flat_map(|day| (0..24).map(move |hour| (day, hour))) {
        let is_busy = (8..18).contains(&hour) || (day, hour) == (30, 3);
        let load = if is_busy { 50.0 } else { 10.0 } + random.f64();
        let date = jiff::civil::date(2024, 1, 1) + jiff::Span::new().days(day);
        writeln!(rows, "r{day}-{hour},{date},{hour},{load}").unwrap();
    }
    rows
}

#[test]
fn chosen_nodes_are_reported_and_give_what_that_count_does() {
    let sandbox = with(&weeks());
    let run = |nodes: &str| sandbox.json(&format!("smooth s.csv --clock hour --cycle day {nodes}"));
    let chosen = run("--nodes auto");
    assert_eq!(chosen["nodes"], 24);
    assert!((1.0..1.6).contains(&chosen["held_out_error"].as_f64().unwrap()));
    assert_eq!(chosen["components"], run("--nodes 24")["components"]);
    assert_eq!(run("")["components"][4]["name"], "Night");
}

#[test]
fn values_have_residuals_where_the_file_has_y() {
    let sandbox = with("x,y\n0,1\n0,3\n1,7\n").with("at.csv", "x,y\n0,5\n1,\n");
    let run = sandbox.run("smooth s.csv --at at.csv --format csv").ok();
    assert_eq!(run, "name,x,value,y,residual\n1,0,2,5,3\n2,1,7,,\n");
}

#[test]
fn the_rarest_value_is_named_and_marked_in_a_picture_of_one_page() {
    let sandbox = with(&weeks());
    let result =
        sandbox.json("partition s.csv --clock hour --cycle week --nodes 336 --unusual 3 -o p.svg");
    let rarest = &result["unusual"][0];
    assert_eq!([&rarest["name"], &rarest["x"]], ["r30-3", "2024-01-31 3"]);
    let sizes = (0..3).map(|rank| result["unusual"][rank]["score"].as_f64().unwrap().abs());
    assert!(sizes.rev().is_sorted());

    let picture = sandbox.read("p.svg");
    let height = picture
        .split("height=\"")
        .nth(1)
        .and_then(|it| it.split('"').next());
    assert!(height.unwrap().parse::<f64>().unwrap() < 1000.0);
    assert!(picture.contains("the 3 most unusual") && picture.contains("2024-01-31 3"));
}

#[test]
fn each_group_and_column_is_a_series() {
    let sandbox = with(SITES).with("at.csv", "x\n2\n");
    let result =
        sandbox.json("smooth s.csv --group site --nodes 2 --degree 1 --at at.csv -o p.svg");
    assert_eq!(column(&result["series"], "rows"), json!([2, 2, 2, 0]));
    assert_eq!(result["missing"], 4);
    assert_near(
        &result["components"],
        "value",
        &[1.0, 3.0, 5.0, 9.0, 10.0, 30.0],
    );
    let values = &result["values"];
    assert_eq!(
        column(values, "group"),
        json!(["north", "north", "south", "south"])
    );
    assert_eq!(column(values, "series"), json!(["a", "b", "a", "b"]));
    assert_eq!(column(values, "value"), json!([3.0, 9.0, 20.0, null]));

    let run = sandbox
        .with("new.csv", "site,x,a\nwest,1,1\n")
        .run("partition s.csv --group site --y a --label new.csv");
    run.refused(&["new.csv, line 2", "a group that s.csv has", "west"]);
}

/// Long enough for the series to be stored in turns.
#[test]
fn a_group_gets_what_it_would_alone() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut both, mut alone) = ("g,x,y\n".to_owned(), "x,y\n".to_owned());
    for _ in 0..50_000 {
        let (group, x, y) = (random.u8(..2), random.u8(..), random.u8(..));
        writeln!(both, "g{group},{x},{y}").unwrap();
        if group == 1 {
            writeln!(alone, "{x},{y}").unwrap();
        }
    }
    let sandbox = with(&both).with("alone.csv", alone);
    let classes = sandbox.json("partition s.csv --group g --nodes 3")["classes"].clone();
    let own = classes
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["group"] == "g1");
    let expected = column(
        &sandbox.json("partition alone.csv --nodes 3")["classes"],
        "upper",
    );
    let expected: Vec<f64> = serde_json::from_value(expected).unwrap();
    assert_near(&own.cloned().collect::<Value>(), "upper", &expected);
}

#[rstest]
#[case::dates(",warmth,load\n2024-03-01,5,30\n2024-03-02,9,20\n", "2024-03-01")]
#[case::dates_from_r("...1,warmth,load\n2024-03-01,5,30\n2024-03-02,9,20\n", "2024-03-01")]
#[case::years(",warmth,load\n2001,5,30\n2002,9,20\n", "2001")]
#[case::row_numbers(",warmth,load\n0,5,30\n1,9,20\n", "5")]
#[case::row_numbers_alone(",load\n0,30\n1,20\n", "0")]
fn the_index_of_a_data_frame_is_x_unless_it_counts_rows(#[case] series: &str, #[case] first: &str) {
    let result = with(series).json("smooth s.csv --y load --nodes 2");
    assert_eq!(result["components"][0]["name"], first);
}

#[test]
fn a_clock_column_gives_dates_their_times() {
    let sandbox =
        with("date,time,load\n2024-03-04,03:00,10\n2024-03-04,09:30,30\n2024-03-04,24:00,5\n");
    sandbox
        .run("partition s.csv --y load --cycle day")
        .refused(&["time of day", "--clock"]);
    let classes = &sandbox.json("partition s.csv --cycle day --clock time")["classes"];
    assert_eq!(
        column(classes, "mean"),
        json!([10.0, 30.0, null, null, 5.0])
    );
    let components = &sandbox.json("smooth s.csv --clock time --nodes 2")["components"];
    assert_eq!(
        column(components, "name"),
        json!(["2024-03-04 03:00:00", "2024-03-05"])
    );
}

#[rstest]
#[case("x,y\n0,1\n4,2\n", "x\n5\n-1.5\n", "--range -1.5,5")]
#[case(
    "x,y\n2024-03-01,1\n2024-03-02,2\n",
    "x\n2024-03-03 06:00\n",
    "--range 2024-03-01,2024-03-03T06:00:00"
)]
fn the_option_that_a_refusal_names_covers_every_row(
    #[case] series: &str,
    #[case] at: &str,
    #[case] option: &str,
) {
    let sandbox = with(series).with("at.csv", at);
    sandbox
        .run("smooth s.csv --at at.csv")
        .refused(&["at.csv, line 2", option]);
    sandbox
        .run(&format!("smooth s.csv --at at.csv {option}"))
        .ok();
}

#[test]
fn a_column_of_text_is_no_series() {
    with(SITES)
        .run("smooth s.csv")
        .misused(&["`site` holds text", "--group"]);
    with(SITES)
        .run("smooth s.csv --group site --limit 3")
        .refused(&["more than 3 series"]);
}

/// Enough rows for several threads to write parts of each list.
#[rstest]
fn labels_keep_their_order_on_any_number_of_threads(#[values("csv", "json")] format: &str) {
    let sandbox = with(&weeks());
    let options = "--clock hour --cycle day --label s.csv";
    let run = |threads| {
        sandbox
            .run(&format!(
                "partition s.csv {options} --format {format} --threads {threads}"
            ))
            .ok()
    };
    assert_eq!(run(1), run(3));
    let labels = &sandbox.json(&format!("partition s.csv {options}"))["labels"];
    assert_eq!(
        [&labels[0]["name"], &labels[1007]["name"]],
        ["r0-0", "r41-23"]
    );
}
