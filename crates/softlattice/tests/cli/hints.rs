//! Files that could mean two things: each is refused, and the option that the refusal names gives
//! the result of the clean file.

use rstest::rstest;

use crate::sandbox::Sandbox;

const CONVERT: &str = "convert FILE";
const SCALE: &str = "convert FILE --scale";
const SMOOTH: &str = "smooth FILE --x x --y y --nodes 2";

const PETS: &str = "pet,purrs,barks\ncat,1,0\ndog,0,1\n";
const LINE: &str = "x,y\n1,10\n2,20\n3,30\n";

#[rstest]
#[case::totals(CONVERT, &format!("{PETS}Total,1,1\n"), "--extra-rows skip", PETS)]
#[case::totals_of_money(
    SCALE,
    "id,paid\np,€5\nq,€7\nTotal:,€12\n",
    "--extra-rows skip",
    "id,paid\np,€5\nq,€7\n"
)]
#[case::subtotals(
    SCALE,
    "k,n\nu,1\nu,2\nu Total,3\n",
    "--extra-rows skip",
    "k,n\nu,1\nu,2\n"
)]
#[case::short_note(CONVERT, &format!("{PETS}Made up\n"), "--extra-rows skip", PETS)]
#[case::padded_note(CONVERT, &format!("{PETS},,\nMade up,,\nby us,,\n"), "--extra-rows skip", PETS)]
#[case::last_object_after_a_gap(CONVERT, &format!("{PETS}\neel,,\n"), "--extra-rows keep", &format!("{PETS}eel,,\n"))]
#[case::short_row(CONVERT, &format!("{PETS}eel,0"), "--skip-lines 4", PETS)]
#[case::comments_of_two_cells(SMOOTH, &format!("# probe 2, cellar\n# in h, kW\n{LINE}"), "--comment '#'", LINE)]
#[case::comment_above_words(SCALE, "# by Ann, May\nid,a\np,u\n", "--comment '#'", "id,a\np,u\n")]
#[case::comment_between_rows(
    SMOOTH,
    "x,y\n1,10\n#paused\n2,20\n# on, \"again\"\n3,30\n",
    "--comment '#'",
    LINE
)]
#[case::codes_in_two_cases(SCALE, "id,g\np,Bb\nq,bb\n", "--case ignore", "id,g\np,bb\nq,bb\n")]
#[case::crosses_in_the_first_column(
    CONVERT,
    "a,b\n1,0\n0,1\n1,1\n",
    "--no-names",
    ",a,b\n1,1,0\n2,0,1\n3,1,1\n"
)]
#[case::header_with_a_hash(SCALE, "#tag,id\nu,p\n", "--skip-rows 0", "id,\"#tag\"\np,u\n")]
#[case::thousands_beside_a_version(
    SMOOTH,
    "x;y;v\n1;990;3.1\n2;1.010;3.1\n",
    "--decimal comma",
    "x,y\n1,990\n2,1010\n"
)]
#[case::thousands_beside_commas(
    SMOOTH,
    "x\ty\tv\n1\t990\t3,1\n2\t1.010\t3,1\n",
    "--decimal comma",
    "x,y\n1,990\n2,1010\n"
)]
#[case::day_first(
    SMOOTH,
    "x,y,z\n02/03/2021 08:00,1,25/03/2021\n04/03/2021,2,\n",
    "--date-format \"%d/%m/%Y %H:%M\"",
    "x,y\n2021-03-02 08:00,1\n2021-03-04,2\n"
)]
fn a_hint_leads_to_the_right_result(
    #[case] command: &str,
    #[case] table: &str,
    #[case] hint: &str,
    #[case] clean: &str,
) {
    let sandbox = Sandbox::new().with("t.csv", table).with("clean.csv", clean);
    let run = |file, options: &str| {
        sandbox.run(&format!(
            "{} {options} --format csv",
            command.replace("FILE", file)
        ))
    };
    run("t.csv", "").refused(&[hint]);
    assert_eq!(run("t.csv", hint).ok(), run("clean.csv", "").ok());
}

#[rstest]
#[case("--no-names", "0,1\n1,1\n", ",1,2\n1,.,X\n2,X,X\n")]
#[case(
    "--scale",
    "sun,a\nrain,a\nsun,b\n",
    ",1=rain,1=sun,2=a,2=b\n1,.,X,X,.\n2,X,.,X,.\n3,.,X,.,X\n"
)]
fn a_first_row_of_values_needs_no_header(
    #[case] options: &str,
    #[case] table: &str,
    #[case] crosses: &str,
) {
    let sandbox = Sandbox::new().with("t.csv", table);
    let command = format!("convert t.csv {options}");
    sandbox.run(&command).refused(&["line 1", "--no-header"]);
    assert_eq!(sandbox.run(&format!("{command} --no-header")).ok(), crosses);
}

#[rstest]
#[case(b"id,a\n\nZo\xeb,X\n", "line 3", "windows-1252")]
#[case(&"id,a\nZoë,X\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), "UTF-16", "utf-16le")]
#[case(&"id,a\nZoë,X\n".encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), "UTF-16", "utf-16be")]
fn an_encoding_is_asked_for(#[case] bytes: &[u8], #[case] cause: &str, #[case] encoding: &str) {
    let sandbox = Sandbox::new().with("t.csv", bytes);
    let hint = format!("--encoding {encoding}");
    for options in ["", "--encoding utf-8-sig"] {
        sandbox
            .run(&format!("convert t.csv {options}"))
            .refused(&[cause, &hint]);
    }
    assert_eq!(
        sandbox.run(&format!("convert t.csv {hint}")).ok(),
        ",a\nZoë,X\n"
    );
}

#[test]
fn a_last_row_of_one_cell_is_pointed_out() {
    let sandbox = Sandbox::new().with("t.csv", format!("{PETS}Made up,,\n"));
    assert!(
        sandbox
            .run("convert t.csv")
            .stderr
            .contains("--skip-lines 4")
    );
    assert_eq!(
        sandbox
            .run("convert t.csv --skip-lines 4")
            .ok()
            .lines()
            .count(),
        3
    );
}
