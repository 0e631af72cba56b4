//! What only a workbook can hold: typed cells, merged ranges, formulas and errors.

use std::fs::File;
use std::io::{Write, read_to_string};

use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet, XlsxError};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::sandbox::Sandbox;

fn workbook(fill: impl FnOnce(&mut Worksheet) -> Result<&mut Worksheet, XlsxError>) -> Sandbox {
    let mut workbook = Workbook::new();
    fill(workbook.add_worksheet()).unwrap();
    Sandbox::new().with("t.xlsx", workbook.save_to_buffer().unwrap())
}

#[test]
fn typed_cells_are_not_parsed_as_text() {
    let date = Format::new().set_num_format("dd/mm/yyyy");
    let sandbox = workbook(|sheet| {
        sheet
            .write_row(0, 0, ["x", "y", "tags"])?
            .write_column_with_format(1, 0, [-364.0, -363.5], &date)?
            .write_column(1, 1, [2.375, 1.5])?
            .write_column(1, 2, ["4,5", "6"])
    });
    for options in ["", "--decimal comma --date-format %d.%m.%y"] {
        let components =
            &sandbox.json(&format!("smooth t.xlsx --x x --y y --nodes 2 {options}"))["components"];
        assert_eq!(components[0]["value"], 2.375);
        assert_eq!(
            [&components[0]["name"], &components[1]["name"]],
            ["1898-12-31", "1898-12-31 12:00:00"]
        );
    }
}

#[test]
fn a_merged_cell_holds_for_its_range() {
    let plain = Format::new();
    let sandbox = workbook(|sheet| {
        sheet
            .merge_range(0, 0, 0, 3, "Made-up pets", &plain)?
            .write_row(1, 0, ["pet", "a", "b"])?
            .merge_range(1, 3, 1, 4, "c", &plain)?
            .write_column(2, 0, ["cat", "dog", "eel"])?
            .merge_range(2, 1, 3, 2, "X", &plain)?
            .merge_range(4, 3, 4, 4, "X", &plain)
    });
    assert_eq!(
        sandbox.run("convert t.xlsx").ok(),
        ",a,b,c\ncat,X,X,.\ndog,X,X,.\neel,.,.,X\n"
    );
}

#[test]
fn an_error_is_refused_where_it_is_used() {
    let sandbox = workbook(|sheet| {
        sheet
            .write_row_matrix(0, 0, [["a", "b", "d"], ["u", "u", "yes"], ["v", "", "no"]])?
            .write(2, 1, Formula::new("1/0").set_result("#DIV/0!"))
    });
    let hint = "--missing '#DIV/0!'";
    for command in ["decide t.xlsx --decision d", "convert t.xlsx --scale"] {
        sandbox.run(command).refused(&["line 3, column `b`", hint]);
    }
    assert_eq!(
        sandbox.json(&format!("decide t.xlsx --decision d {hint}"))["missing_values_kept"]["b"],
        1
    );
    assert_eq!(
        sandbox.json("decide t.xlsx --decision d --attributes a")["classes"],
        2
    );
}

/// Some libraries write a formula and leave its value to a spreadsheet. An empty text is a value.
#[test]
fn a_formula_without_a_value_is_refused() {
    let sandbox = workbook(|sheet| {
        sheet
            .set_formula_result_default("")
            .write_row_matrix(0, 0, [["pet", "a", "b"], ["cat", "X", ""]])?
            .write(1, 2, Formula::new("D2"))
    });
    assert_eq!(sandbox.run("convert t.xlsx").ok(), ",a,b\ncat,X,.\n");

    let mut parts = ZipArchive::new(File::open(sandbox.path("t.xlsx")).unwrap()).unwrap();
    let mut untyped = ZipWriter::new(File::create(sandbox.path("u.xlsx")).unwrap());
    for index in 0..parts.len() {
        let mut part = parts.by_index(index).unwrap();
        let xml = read_to_string(&mut part).unwrap().replace(" t=\"str\"", "");
        untyped
            .start_file(part.name().unwrap(), SimpleFileOptions::default())
            .unwrap();
        untyped.write_all(xml.as_bytes()).unwrap();
    }
    untyped.finish().unwrap();
    sandbox
        .run("convert u.xlsx")
        .refused(&["line 2, column `b`", "no stored value"]);
}

#[test]
fn a_long_sheet_is_read_to_its_end() {
    let rows = 1..400_u32;
    let sandbox = workbook(|sheet| {
        sheet
            .write_row(0, 0, ["x", "y", "remark"])?
            .write_row_matrix(1, 0, rows.clone().map(|row| [row, row]))?
            .merge_range(1, 2, 399, 2, &"long ".repeat(1_000), &Format::new())
    });
    assert_eq!(
        sandbox.json("smooth t.xlsx --x x --y y --nodes 2 --skip-lines 400")["rows"],
        398
    );
}
