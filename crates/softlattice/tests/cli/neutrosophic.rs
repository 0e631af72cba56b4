//! `fuzzify`, and `concepts` and `lattice` on neutrosophic values.

use rstest::rstest;
use serde_json::json;

use crate::sandbox::Sandbox;

const FUZZIFY: &str = "fuzzify readings.csv --object site --time when --bands bands.csv";
const BANDS: &str = "quantity,band,a,b,c,d
dust,acceptable,-inf,-inf,10,20\ndust,uncertain,10,20,20,30\ndust,unacceptable,20,30,inf,inf
ozone,acceptable,-inf,-inf,10,20\nOzone,Uncertain,10,20,20,30\nozone,unacceptable,20,30,inf,inf\n";
/// Dust is bad around New Year, on Fridays and at 18:00. Ozone is bad in July, on Tuesdays, at 14:00.
const READINGS: &str = "site,when,dust,ozone
north,2021-12-31 18:00,40,5\nnorth,2021-07-13 14:00,5,40\nnorth,2021-04-01 03:00,5,NA
south,2022-01-07 18:00,40,5\nsouth,2021-07-20 14:00,5,40\n";
const VALUES: &str = r#"area,a,b
x,"(0.5@0.7pi, 0.3@1.6pi, 0.3@1.4pi)","(0.8ei1.7π, 0.7ei1.1π, 0.2ei0.5π)"
y,"(0.3@0.5pi, 0.5@0.4pi, 0.4@1.3pi)","(0.4@0.3pi, 0.1@0.8pi, 0.4@1.7pi)"
"#;
const PLAIN: &str = "area;a;b\nx;(0.5, 0.3, 0.3);(0.8, 0.2, 0.3)\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new()
        .with("bands.csv", BANDS)
        .with("readings.csv", READINGS);
    sandbox.with("values.csv", VALUES).with("plain.csv", PLAIN)
}

#[test]
fn concepts_have_both_intents_and_their_covers() {
    let found = sandbox().json("lattice values.csv");
    assert_eq!(found["covers"], json!([[1, 0], [2, 0], [3, 1], [3, 2]]));
    let bottom = &found["concepts"][3];
    assert_eq!(bottom["generator"], json!(["a", "b"]));
    let meet = json!({"name": "x", "value": "(0.5@0.7pi, 0.7@1.6pi, 0.3@1.4pi)"});
    assert_eq!(bottom["extent"][0], meet);

    let mut concepts = found["concepts"].as_array().unwrap().iter();
    let of_a = concepts
        .find(|one| one["generator"] == json!(["a"]))
        .unwrap();
    assert_eq!(
        of_a["generating_intent"][1]["value"],
        "(0.4@0.3pi, 0.7@1.1pi, 0.4@1.7pi)"
    );
    assert_eq!(of_a["intent"][1]["value"], "(1@0.3pi, 0.7@0.8pi, 0@1.7pi)");
}

#[rstest]
#[case("concepts values.csv", "4")]
#[case("concepts values.csv --min-support 1", "2")]
#[case("lattice values.csv --min-support 50%", "2 1")]
#[case("lattice plain.csv", "3 2")]
#[case("concepts plain.csv --full", "18")]
#[case("lattice plain.csv --full", "18 33")]
fn concepts_are_counted(#[case] command: &str, #[case] expected: &str) {
    assert_eq!(
        sandbox().run(&format!("{command} --count")).ok().trim(),
        expected
    );
}

#[test]
fn lattices_are_listed_streamed_and_drawn() {
    let sandbox = sandbox();
    let rows = |command: &str| {
        sandbox
            .run(&format!("{command} --format csv"))
            .ok()
            .lines()
            .count()
            - 1
    };
    assert_eq!(
        (
            rows("concepts plain.csv --full"),
            rows("concepts values.csv --limit 2")
        ),
        (18, 4)
    );
    assert!(
        sandbox
            .run("concepts values.csv --full")
            .ok()
            .contains("the first 60 rows")
    );
    sandbox.run("lattice plain.csv --full -o full.dot").ok();
    assert_eq!(sandbox.read("full.dot").matches("x: ").count(), 18);
    sandbox
        .run("lattice values.csv --labels full -o values.svg")
        .ok();
    assert!(
        sandbox
            .read("values.svg")
            .contains("x: 0.5@0.7pi / 0.7@1.6pi / 0.3@1.4pi")
    );
    sandbox
        .run("lattice values.csv --full -o big.svg")
        .refused(&["cannot draw", "--limit"]);
    sandbox
        .run("concepts plain.csv --full --min-support 1")
        .misused(&["--min-support"]);
}

/// The same readings often enough that their seasons are no chance.
fn seasonal() -> Sandbox {
    let (header, rows) = READINGS.split_once('\n').unwrap();
    sandbox().with("readings.csv", format!("{header}\n{}", rows.repeat(10)))
}

#[rstest]
#[case("", "site (year from 04-11)", "Dec", "Jul")]
#[case("--cycle-start 03-01", "site (year from 03-01)", "Dec", "Jul")]
#[case(
    "--cycle week --cycle-start sunday",
    "site (week from Sun 00:00)",
    "Fri 18:00",
    "Tue 14:00"
)]
#[case(
    "--cycle day --cycle-start 4:30",
    "site (day from 04:30)",
    "18:00",
    "14:00"
)]
#[case(
    "--cycle day --cycle-start 18",
    "site (day from 18:00)",
    "18:00",
    "14:00"
)]
fn phases_come_back_as_true_dates_wherever_the_cycle_starts(
    #[case] options: &str,
    #[case] header: &str,
    #[case] dust: &str,
    #[case] ozone: &str,
) {
    let sandbox = seasonal();
    let run = sandbox.run(&format!("{FUZZIFY} {options}"));
    assert!(
        run.stderr.contains("missing readings: 10"),
        "{}",
        run.stderr
    );
    let table = run.ok();
    assert!(
        table.starts_with(&format!("{header},dust,ozone\n")),
        "{table}"
    );

    let sandbox = sandbox.with("table.csv", table);
    let report = sandbox.pipe("table.csv", "lattice -").ok();
    let sentence =
        format!("dust is unacceptable to a mean degree of 0.33 to 0.50, worst around {dust}.");
    assert!(report.contains(&sentence), "{report}");
    let found = sandbox.json("concepts table.csv");
    let seasons = json!({"truth": null, "indeterminacy": null, "falsity": null});
    assert_eq!(found["concepts"][0]["extent"][0]["seasons"], seasons);
    assert_eq!(
        found["concepts"][0]["intent"][1]["seasons"]["falsity"],
        ozone
    );
}

/// Dust is very bad at the quay in April, and bad in October. It is bad in the town all year.
fn two_seasons() -> Sandbox {
    let mut readings = String::from("site,when,dust,ozone\n");
    for (month, day) in (1..=12).flat_map(|month| (1..=28).map(move |day| (month, day))) {
        let dust = [(4, 40), (10, 27)].iter().find(|(bad, _)| *bad == month);
        let (dust, date) = (
            dust.map_or(5, |bad| bad.1),
            format!("2021-{month:02}-{day:02}"),
        );
        readings += &format!("quay,{date},{dust},5\n<town>,{date},40,5\n");
    }
    sandbox().with("readings.csv", readings)
}

#[test]
fn the_overview_says_who_is_acceptable_in_what_and_when_it_is_worst() {
    let sandbox = two_seasons();
    let table = sandbox
        .run(&format!("{FUZZIFY} --format table -o air.svg"))
        .ok();
    let table = Vec::from_iter(table.split_whitespace()).join(" ");
    for expected in [
        "dust is unacceptable to a mean degree of 0.14 to 1.00, worst around Apr, then Oct.",
        "ozone is never unacceptable.",
        "quay dust, ozone 0.83 1.00 <town> ozone 0.00 1.00",
        "quay 0.14 Apr, Oct 0.00 <town> 1.00 0.00",
    ] {
        assert!(table.contains(expected), "{expected} in {table}");
    }
    let picture = sandbox.read("air.svg");
    for expected in ["&lt;town&gt;", "0.83 ✓", "0.14 Apr, Oct", "unacceptable"] {
        assert!(picture.contains(expected), "{expected}");
    }
    let too_large = sandbox.run(&format!("{FUZZIFY} -o air.svg --limit 3"));
    too_large.refused(&["4 cells", "--limit"]);
}

#[test]
fn both_lattices_of_readings_name_what_their_objects_have() {
    let sandbox = two_seasons();
    let crosses = sandbox.run(&format!("{FUZZIFY} --as crosses")).ok();
    assert_eq!(
        crosses,
        "site,acceptable dust,acceptable ozone\nquay,X,X\n<town>,.,X\n"
    );
    sandbox.run(&format!("{FUZZIFY} -o table.csv")).ok();
    sandbox.run("lattice table.csv -o air.svg").ok();
    let picture = sandbox.read("air.svg");
    assert!(picture.contains("acceptable dust") && !picture.contains("worst"));
}

#[test]
fn concepts_whose_summaries_look_alike_say_how_they_differ() {
    let rows = (0..20).map(|row| {
        let unsure = if row == 7 { 0.3 } else { 0.1 };
        format!("x{row};(0.5, 0.1, 0.2);(0.9, {unsure}, 0.1)\n")
    });
    let table = format!("area;a;b\n{}", String::from_iter(rows));
    let listing = sandbox()
        .with("alike.csv", table)
        .run("concepts alike.csv")
        .ok();
    assert_eq!(
        listing.matches(" in indeterminacy (x7)").count(),
        1,
        "{listing}"
    );
}

#[test]
fn amplitudes_alone_can_be_clustered() {
    let sandbox = sandbox();
    sandbox
        .run(&format!("{FUZZIFY} --as spherical -o table.csv"))
        .ok();
    assert!(
        sandbox
            .read("table.csv")
            .ends_with("south,\"(0.5, 0, 0.5)\",\"(0.5, 0, 0.5)\"\n")
    );
    let found = sandbox.json("cluster table.csv --clusters 2");
    assert_eq!(
        (&found["power"], &found["clusters"]),
        (&json!(1), &json!([["north"], ["south"]]))
    );
}

#[rstest]
#[case("readings.csv", "2021-04-01 03:00", "2021-04-31 03:00", &["line 4", "`when`", "2021-04-31"])]
#[case("readings.csv", "2021-04-01 03:00", "", &["line 4", "`when`", "empty"])]
#[case("readings.csv", ",NA", ",high", &["line 4", "`ozone`", "`high`"])]
#[case("readings.csv", "north,2021-04", "east,2021-04", &["`east` has no reading of `ozone`"])]
#[case("readings.csv", "north,2021-04", ",2021-04", &["line 4", "expected a name"])]
#[case("readings.csv", "dust", "dusk", &["`dusk` has no bands", "--exclude", "did you mean `dust`"])]
#[case("bands.csv", "dust,uncertain,10,20,20,30\n", "", &["`dust` has no uncertain band"])]
#[case("bands.csv", "dust,uncertain", "dust,acceptable", &["line 3", "already has"])]
#[case("bands.csv", "dust,uncertain", "dust,unsure", &["line 3", "`unsure`"])]
#[case("bands.csv", "10,20,20,30", "10,20,15,30", &["line 3", "b ≤ c"])]
fn bad_readings_and_bands_are_refused(
    #[case] file: &str,
    #[case] from: &str,
    #[case] to: &str,
    #[case] message: &[&str],
) {
    let sandbox = sandbox();
    let text = sandbox.read(file).replacen(from, to, 1);
    sandbox.with(file, text).run(FUZZIFY).refused(message);
}

#[test]
fn cycles_that_cannot_be_meant_are_refused() {
    let sandbox = sandbox().with("readings.csv", "site,when,dust\nnorth,2021-01-01,5\n");
    sandbox
        .run(&format!("{FUZZIFY} --cycle day"))
        .refused(&["time of day"]);
    sandbox
        .run(&format!("{FUZZIFY} --cycle-start 13-01"))
        .misused(&["07-15"]);
    let sandbox = sandbox.with(
        "values.csv",
        VALUES.replace("area", "area (year from spring)"),
    );
    sandbox
        .run("concepts values.csv")
        .refused(&["values.csv", "`spring`"]);
}

#[test]
fn a_bad_value_is_refused_with_its_place() {
    let sandbox = sandbox().with("values.csv", VALUES.replace("0.1@0.8pi", "0.1@2.8pi"));
    sandbox
        .run("lattice values.csv")
        .refused(&["line 3", "`b`", "2.8"]);
}
