//! Files as data frames, survey tools and loggers save them.

use std::io::Write;

use rstest::rstest;
use serde_json::json;

use crate::sandbox::Sandbox;

const PETS: &str = ",purrs,barks\ncat,X,.\ndog,.,X\n";

#[rstest]
#[case::pandas_read_back(
    ",Unnamed: 0,pet,purrs,barks\n0,0,cat,True,False\n1,4,dog,False,True\n",
    ""
)]
#[case::pandas_index(",pet,purrs,barks\n0,cat,1,0\n1,dog,0,1\n", "")]
#[case::r_with_tabs("purrs\tbarks\ncat\tTRUE\tFALSE\ndog\tFALSE\tTRUE\n", "")]
#[case::r_with_commas("\"purrs\",\"barks\"\n\"cat\",1,0\n\"dog\",0,1\n", "")]
#[case::r_with_spaces("\"purrs\" \"barks\"\n\"cat\" 1 0\n\"dog\" 0 1\n", "--delimiter ' '")]
#[case::survey(
    "pet,purrs,barks\nPet,\"Does it\npurr?\",Bark?\n{1},{2},{3}\ncat,1,0\ndog,0,1\n",
    "--skip-lines 4 --skip-lines 2,3"
)]
#[case::comment_with_a_quote("%\"a\npet,purrs,barks\ncat,1,0\n % b,c,d\ndog,0,1\n", "--comment %")]
#[case::chosen_columns("pet,age,purrs,barks\ncat,9,1,0\ndog,3,0,1\n", "--columns barks,purrs")]
#[case::chosen_beside_an_index(
    ",pet,purrs,barks\n0,cat,1,0\n1,dog,0,1\n",
    "--columns pet,purrs,barks"
)]
#[case::chosen_beside_words(",kind,purrs,barks\ncat,u,1,0\ndog,v,0,1\n", "--columns purrs,barks")]
#[case::name_with_a_comma(
    "pet,\"age, years\",purrs,x,barks\ncat,9,1,1,0\ndog,3,0,1,1\n",
    "--exclude 'age, years,x'"
)]
#[case::twins_left_out("pet,x,purrs,x,barks\ncat,9,1,1,0\ndog,3,0,1,1\n", "--exclude x")]
#[case::mark_before_option(
    "\u{feff}pét,purrs,barks\ncat,1,0\ndog,0,1\n",
    "--encoding latin-1 --id pét"
)]
fn an_export_reads_like_the_clean_file(#[case] table: &str, #[case] options: &str) {
    let sandbox = Sandbox::new().with("t.csv", table);
    assert_eq!(sandbox.run(&format!("convert t.csv {options}")).ok(), PETS);
}

#[rstest]
#[case("x,y\n1,2,5\n2,3,5\n", "", "column 3 has no name")]
#[case(
    "id,a\n\"p,1\nq,1\n3\" nail,0\n",
    "",
    "line 2: a quote is never closed"
)]
#[case("id,a\n\"p\nq\",1\n", "--skip-lines 2", "goes on to line 3")]
#[case("id,a,b\np,1,0\n", "--columns a,c", "no column is called `c`")]
fn a_doubtful_export_is_refused(#[case] table: &str, #[case] options: &str, #[case] cause: &str) {
    let sandbox = Sandbox::new().with("t.csv", table);
    sandbox
        .run(&format!("convert t.csv {options}"))
        .refused(&[cause]);
}

#[test]
fn only_totals_are_left_out_and_that_is_said() {
    let table =
        "book,old,long\nSum of Fears,1,0\nSumme,0,1\nDune: Part Two,,\nTotal War,1,1\nTOTAL,2,2\n";
    let run = Sandbox::new()
        .with("t.csv", table)
        .run("convert t.csv --extra-rows skip");
    assert_eq!(
        run.stderr,
        "t.csv: left out line 6 (`TOTAL`), which looks like totals\n"
    );
    assert_eq!(run.ok().lines().count(), 5);
}

#[rstest]
fn a_stray_quote_between_tabs_swallows_no_row(
    #[values("3\" nail", "nail 3\"", "nail")] last: &str,
) {
    let sandbox = Sandbox::new().with("t.tsv", format!("name\ta\n\"Tiny\t1\nbolt\t0\n{last}\t1\n"));
    let objects = &sandbox.json("convert t.tsv")["objects"];
    assert_eq!(
        [0, 1, 2].map(|row| &objects[row]["name"]),
        ["\"Tiny", "bolt", last]
    );
}

#[test]
fn gzip_is_read_from_a_file_or_a_pipe() {
    let pack = |text: &str| {
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        packed.write_all(text.as_bytes()).unwrap();
        packed.finish().unwrap()
    };
    let sandbox = Sandbox::new()
        .with("t.csv.gz", pack(PETS))
        .with("cut.csv.gz", &pack(PETS)[..30])
        .with("b.dat.gz", pack("1 2\n3\n"));
    assert_eq!(sandbox.run("convert t.csv.gz").ok(), PETS);
    assert_eq!(sandbox.pipe("t.csv.gz", "convert -").ok(), PETS);
    assert_eq!(sandbox.run("convert b.dat.gz --to fimi").ok(), "1 2\n3\n");
    sandbox
        .run("convert cut.csv.gz")
        .refused(&["cannot read cut.csv.gz"]);
}

#[test]
fn lists_before_and_after_the_command_both_hold() {
    let sandbox = Sandbox::new()
        .with("t.csv", ",a,b,c\np,X,X,X\n")
        .with("b.dat", "1 2 3\n");
    assert_eq!(
        sandbox.run("--exclude a convert t.csv --exclude b").ok(),
        ",c\np,X\n"
    );
    assert_eq!(
        sandbox.run("--columns 1 convert b.dat --columns 3").ok(),
        ",1,3\n1,X,X\n"
    );
}

#[test]
fn the_missing_values_can_be_replaced() {
    let sandbox = Sandbox::new()
        .with("log.csv", "x,y\n1,5\n2,nan\n3,NULL\n4,-99.0\n5,NaN\n6,7\n")
        .with("t.csv", "land,d\nNA,yes\n,no\nSE,no\n");
    let rows =
        |options| sandbox.json(&format!("smooth log.csv --nodes 2 {options}"))["rows"].clone();
    assert_eq!([rows(""), rows("--missing -99,NaN,nan,NULL")], [3, 2]);
    let classes =
        |options| sandbox.json(&format!("decide t.csv --decision d {options}"))["classes"].clone();
    assert_eq!([classes(""), classes("--missing ''")], [2, 3]);
}

#[test]
fn an_attribute_may_hold_a_comma_or_be_called_name() {
    let sandbox = Sandbox::new().with(
        "t.csv",
        "id,name,\"size, cm\",d\n1,u,1,y\n2,v,1,n\n3,u,2,y\n",
    );
    assert_eq!(
        sandbox.json("reduct t.csv --decision d")["reducts"],
        json!([["name"]])
    );
    assert_eq!(
        sandbox.json("decide t.csv --decision d --attributes 'size, cm'")["classes"],
        2
    );
}

#[rstest]
#[case("2021-10-31T02:10+02:00[Europe/Oslo]", "2021-10-31T02:10+01:00[Europe/Oslo]", "", ["2021-10-31 00:10:00", "2021-10-31 01:10:00"])]
#[case("2021-05-01 10:00:00 +0200", "2021-05-01 10:00:00 UTC", "", ["2021-05-01 08:00:00", "2021-05-01 10:00:00"])]
#[case("2021-05", "Jul 2021", "", ["2021-05-01", "2021-07-01"])]
#[case("2021-05-31 24:00", "30.06.2021 24:00:00", "", ["2021-06-01", "2021-07-01"])]
#[case("86400", "90000", "--date-format %s", ["1970-01-02", "1970-01-02 01:00:00"])]
#[case("1.5.21 3h +0200", "1.5.21 3h -0100", "--date-format '%d.%m.%y %Hh %z'", ["2021-05-01 01:00:00", "2021-05-01 04:00:00"])]
fn a_timestamp_is_the_instant_that_it_names(
    #[case] first: &str,
    #[case] last: &str,
    #[case] options: &str,
    #[case] nodes: [&str; 2],
) {
    let sandbox = Sandbox::new().with("t.csv", format!("x,y\n{first},1\n{last},2\n"));
    let components = &sandbox.json(&format!("smooth t.csv --nodes 2 {options}"))["components"];
    assert_eq!([&components[0]["name"], &components[1]["name"]], nodes);
}

#[rstest]
#[case("20.05.2021 01:00-02:00", "20.05.2021 02:00-03:00", "line 2")]
#[case("2021-05-20 01:00-02:00", "2021-05-20 13:00-14:00", "line 3")]
#[case("2021-05-20 01:00+02:00", "2021-05-20 02:00", "no offset")]
#[case(
    "2021-05-20T01:00[Europe/Oslo]",
    "2021-05-20T02:00[Asia/Tokyo]",
    "line 2"
)]
fn a_slot_or_an_unknown_zone_is_no_instant(
    #[case] first: &str,
    #[case] last: &str,
    #[case] cause: &str,
) {
    let sandbox = Sandbox::new().with("t.csv", format!("x,y\n{first},1\n{last},2\n"));
    sandbox.run("smooth t.csv --nodes 2").refused(&[cause]);
}

#[rstest]
fn a_file_of_many_blocks_is_read_whole_and_in_order(#[values(1, 2)] threads: usize) {
    let row = |row: usize| {
        format!(
            "{row},\"{}\r\n{}\",{}\r\n",
            "ö".repeat(150),
            row % 3,
            row % 2
        )
    };
    let table = format!("id,a,d\r\n{}", (0..6_000).map(row).collect::<String>());
    let sandbox = Sandbox::new()
        .with("t.csv", &table)
        .with("short.csv", table + "x,y\r\n");
    let options = format!("--decision d --threads {threads}");
    let result = sandbox.json(&format!("decide t.csv {options}"));
    let names = result["objects"].as_array().unwrap().iter();
    assert!(
        names
            .map(|object| object["name"].as_str().unwrap().parse())
            .eq((0..6_000).map(Ok))
    );
    assert_eq!(result["classes"], 3);
    sandbox
        .run(&format!("decide short.csv {options}"))
        .refused(&["line 12002", "2 cells"]);
}

#[test]
fn chosen_columns_keep_the_names_of_crosses() {
    let sandbox = Sandbox::new().with("t.csv", ",id,a,b\n0,0,X,\n1,1,,X\n2,\"# 7\",,\n");
    assert_eq!(
        sandbox.run("convert t.csv --columns a").ok(),
        ",a\n0,X\n1,.\n# 7,.\n"
    );
}

#[rstest]
#[case("rank t.csv --cost")]
#[case("convert t.csv --ordinal")]
#[case("convert t.csv --categories")]
#[case("smooth t.csv --x x --nodes 2 --y")]
fn a_list_of_columns_may_hold_a_name_with_a_comma(#[case] command: &str) {
    let run = |name: &str| {
        let table = format!("name,x,\"{name}\"\np,1,5\nq,2,3\n");
        let result = Sandbox::new()
            .with("t.csv", table)
            .json(&format!("{command} '{name}'"));
        result.to_string().replace(name, "mass")
    };
    assert_eq!(run("mass, kg"), run("mass"));
}

#[rstest]
#[case("rank t.csv --weights 'NAME=3,x=2'")]
#[case("rank t.csv --weights x=2 --weights 'NAME=3'")]
#[case("convert t.csv --quantiles 'x=2,NAME=2'")]
#[case("triage u.csv --terms low,high --alpha 0.7 --beta 0.3 --weights 'x=2,NAME=3'")]
#[case("concepts u.csv --scale --has 'x=low,NAME=high'")]
#[case("rules u.csv --scale --min-support 1 --conclusion 'NAME,x'")]
fn weights_and_attributes_may_have_a_name_with_a_comma(#[case] command: &str) {
    let run = |name: &str| {
        let result = Sandbox::new()
            .with("t.csv", format!("name,x,\"{name}\"\np,1,5\nq,2,3\nr,4,4\n"))
            .with(
                "u.csv",
                format!("name,x,\"{name}\"\np,low,high\nq,high,low\nr,low,high\n"),
            )
            .json(&command.replace("NAME", name));
        result.to_string().replace(name, "mass")
    };
    assert_eq!(run("mass, kg"), run("mass"));
}

#[test]
fn a_line_that_names_the_delimiter_is_no_basket() {
    let sandbox = Sandbox::new().with("t.csv", "sep=;\r\nsalt, fine\r\nrye, dark\r\n");
    let result = sandbox.json("convert t.csv --from baskets");
    assert_eq!(result["objects"].as_array().unwrap().len(), 2);
    assert_eq!(result["objects"][0]["attributes"], json!(["salt, fine"]));
}
