//! Every command, on its table saved in each of the forms that people save tables in.

use rstest::rstest;
use rust_xlsxwriter::Workbook;

use crate::sandbox::Sandbox;

const CROSSES: &str = "beast|swims|flies|sings\nduck|X|X|\nlärk||X|X\nseal|X||X\nswan|X|X|";
const DEGREES: &str = "place|warm|cheap\ncôte|1|0.5\nhill|0.25|0.75\ncity|0.5|0";
const COMPLEX: &str = "area|dust|smog\n\
    côte|(0.5@0.7pi, 0.3@1.6pi, 0.3@1.4pi)|(0.8@1.7pi, 0.7@1.1pi, 0.2@0.5pi)\n\
    hill|(0.3@0.5pi, 0.5@0.4pi, 0.4@1.3pi)|(0.4@0.3pi, 0.1@0.8pi, 0.4@1.7pi)";
const TUPLES: &str = "car|safety|price\ncoupé|(0.4, 0.3, 0.2)|(0.8, 0.1, 0)\n\
    van|(0.1, 0.3, 0.5)|(0.4, 0.3, 0.2)\nbus|(0.4, 0.4, 0.2)|(0.3, 0.6, 0.1)";
const TRIPLES: &str =
    "car|price.t|price.i|price.f\ncoupé|0.4|0.3|0.2\nvan|0.1|0.3|0.5\nbus|0.125|0.4|0.2";
const CASES: &str =
    "id|cough|dose|flu\nzoë|yes|1.5|yes\nbo|yes|1.5|no\ncy|no|2250|no\ndi|yes|2250|yes";
const SYMPTOMS: &str = "id|fever|cough\nzoë|none|mild\nbo|severe|mild\ncy|severe|severe";
const READINGS: &str = "time|site|load\n2024-03-04 03:00|côte|1250.5\n2024-03-04 09:30|côte|2750\n\
    2024-03-05 13:00|côte|1900.25\n2024-03-06 17:00|côte|3100\n2024-03-07 22:00|côte|1400";
const BANDS: &str = "quantity,band,a,b,c,d\nload,acceptable,-inf,-inf,1000,2000\n\
    load,uncertain,1000,2000,2000,3000\nload,unacceptable,2000,3000,inf,inf\n";

/// Each command, with `FILE` for its table.
const COMMANDS: [(&str, &str); 18] = [
    ("concepts FILE", CROSSES),
    ("concepts FILE", DEGREES),
    ("concepts FILE --scale", CASES),
    ("lattice FILE", CROSSES),
    ("lattice FILE", COMPLEX),
    ("implications FILE", CROSSES),
    ("convert FILE", CROSSES),
    ("interval FILE --alpha 1/2", CROSSES),
    (
        "recommend FILE --decisions sings --has flies --losses 0,2,6,8,2,0",
        CROSSES,
    ),
    ("similarity FILE", TRIPLES),
    ("match FILE FILE", TUPLES),
    ("cluster FILE", TUPLES),
    ("decide FILE --decision flu --target yes", CASES),
    ("reduct FILE --decision flu", CASES),
    (
        "triage FILE --terms none,mild,severe --alpha 0.7 --beta 0.3",
        SYMPTOMS,
    ),
    (
        "smooth FILE --x time --y load --cycle week --nodes 3",
        READINGS,
    ),
    ("partition FILE --x time --y load --cycle day", READINGS),
    (
        "fuzzify FILE --object site --time time --cycle year --bands bands.csv",
        READINGS,
    ),
];

type Grid = Vec<Vec<String>>;

/// A file's name and bytes.
type Saved = (&'static str, Vec<u8>);

fn grid(table: &str) -> Grid {
    table
        .lines()
        .map(|line| line.split('|').map(String::from).collect())
        .collect()
}

fn text(grid: &Grid, delimiter: &str) -> String {
    let field = |cell: &String| {
        if cell.contains(delimiter) {
            format!("\"{cell}\"")
        } else {
            cell.clone()
        }
    };
    grid.iter()
        .map(|row| row.iter().map(field).collect::<Vec<_>>().join(delimiter) + "\n")
        .collect()
}

fn csv(contents: impl Into<Vec<u8>>) -> Saved {
    ("table.csv", contents.into())
}

fn clean(grid: Grid) -> Saved {
    csv(text(&grid, ","))
}

fn each_row(mut grid: Grid, change: impl Fn(&mut Vec<String>)) -> Grid {
    grid.iter_mut().for_each(change);
    grid
}

fn each_value(mut grid: Grid, change: impl Fn(&str) -> Option<String>) -> Grid {
    for cell in grid[1..].iter_mut().flatten() {
        *cell = change(cell).unwrap_or_else(|| cell.clone());
    }
    grid
}

/// Adds a row that starts with `cells` and is otherwise empty.
fn with_row(mut grid: Grid, index: Option<usize>, cells: &[&str]) -> Grid {
    let row = (0..grid[0].len())
        .map(|column| cells.get(column).unwrap_or(&"").to_string())
        .collect();
    grid.insert(index.unwrap_or(grid.len()), row);
    grid
}

fn utf16(grid: Grid, bytes: fn(u16) -> [u8; 2]) -> Saved {
    csv(format!("\u{feff}{}", text(&grid, "\t"))
        .encode_utf16()
        .flat_map(bytes)
        .collect::<Vec<_>>())
}

fn workbook(grid: Grid, corner: (u32, u16)) -> Saved {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let date = rust_xlsxwriter::Format::new().set_num_format("dd/mm/yyyy hh:mm");
    for (cells, row) in grid.iter().zip(corner.0..) {
        for (cell, column) in cells.iter().zip(corner.1..) {
            match (
                cell.parse::<f64>(),
                cell.contains(':')
                    .then(|| rust_xlsxwriter::ExcelDateTime::parse_from_str(cell)),
            ) {
                (Ok(number), _) => sheet.write(row, column, number),
                (_, Some(time)) => sheet.write_with_format(row, column, time.unwrap(), &date),
                _ => sheet.write(row, column, cell),
            }
            .unwrap();
        }
    }
    ("table.xlsx", workbook.save_to_buffer().unwrap())
}

fn result(command: &str, (name, bytes): &Saved, options: &str) -> crate::sandbox::Run {
    let sandbox = Sandbox::new().with(name, bytes).with("bands.csv", BANDS);
    sandbox.run(&format!(
        "{} {options} --format csv",
        command.replace("FILE", name)
    ))
}

#[rstest]
#[case::crlf(|g| csv(text(&g, ",").replace('\n', "\r\n")))]
#[case::cr(|g| csv(text(&g, ",").replace('\n', "\r")))]
#[case::byte_order_mark(|g| csv(format!("\u{feff}{}", text(&g, ","))))]
#[case::utf16_little_endian(|g| utf16(g, u16::to_le_bytes))]
#[case::utf16_big_endian(|g| utf16(g, u16::to_be_bytes))]
#[case::no_last_newline(|g| csv(text(&g, ",").trim_end()))]
#[case::blank_rows(|g| csv(format!("\n{}", text(&g, ",").replace('\n', "\n \n\n"))))]
#[case::bare_separators(|g| clean(with_row(with_row(g, Some(2), &[]), None, &[])))]
#[case::empty_last_column(|g| clean(each_row(g, |row| row.push(String::new()))))]
#[case::empty_first_column(|g| clean(each_row(g, |row| row.insert(0, String::new()))))]
#[case::semicolons(|g| csv(text(&g, ";")))]
#[case::tabs(|g| csv(text(&g, "\t")))]
#[case::separator_line(|g| csv(format!("sep=;\n{}", text(&g, ";"))))]
#[case::all_quoted(|g| csv(format!("\"{}", text(&g, "\",\"").replace('\n', "\"\n\"")).trim_end_matches('"')))]
#[case::spaces(|g| csv(text(&g, "\t").replace('\t', " , ")))]
#[case::spaces_before_quotes(|g| csv(text(&each_value(g, |cell| Some(format!(" \"{cell}\""))), "\t").replace('\t', ",")))]
#[case::upper_case_extension(|g| ("TABLE.CSV", clean(g).1))]
#[case::workbook(|g| workbook(g, (0, 0)))]
#[case::workbook_off_the_corner(|g| workbook(g, (3, 2)))]
#[case::upper_case(|g| csv(text(&g, ",").to_uppercase()))]
#[case::mixed_case(|mut g: Grid| {
    g.last_mut().unwrap()[1..].iter_mut().for_each(|cell| *cell = cell.to_uppercase());
    csv(text(&g, ",").replacen('X', "x", 1))
})]
#[case::names_last(|g| clean(each_row(g, |row| row.rotate_left(1))))]
#[case::decimal_commas(|g| csv(text(&each_value(g, |cell| Some(cell.replace(',', ";").replace('.', ","))), ";")))]
#[case::exponents(|g| clean(each_value(g, |cell| Some(format!("{:e}", cell.parse::<f64>().ok()?)))))]
#[case::pi_as_a_letter(|g| clean(each_value(g, |cell| cell.contains('@').then(|| cell.replace('@', "ei").replace("pi", "π")))))]
#[case::title(|g| csv(format!("Made-up data\n\n{}", text(&g, ","))))]
#[case::padded_title(|g| clean(with_row(g, Some(0), &["Made-up data"])))]
fn a_form_reads_like_the_clean_file(#[case] save: fn(Grid) -> Saved) {
    for (command, table) in COMMANDS {
        let expected = result(command, &clean(grid(table)), "").ok();
        let found = result(command, &save(grid(table)), "");
        assert_eq!(
            found.stdout.to_lowercase(),
            expected.to_lowercase(),
            "{command}: {}",
            found.stderr
        );
    }
}

#[rstest]
#[case::totals(|g| clean(with_row(g, None, &["Total", "3", "2"])), "--extra-rows skip")]
#[case::subtotals(|g| clean(with_row(g, Some(2), &["Subtotal:", "", "2"])), "--extra-rows skip")]
#[case::units(|g| clean(with_row(g, Some(1), &["", "(%)", "[kg]"])), "--extra-rows skip")]
#[case::note(|g| clean(with_row(with_row(g, None, &[]), None, &["Source: made up"])), "--extra-rows skip")]
#[case::repeated_header(|g: Grid| clean([&g[..2], &g[..1], &g[2..]].concat()), "--extra-rows skip")]
#[case::title_of_two_cells(|g| clean(with_row(g, Some(0), &["Exported", "today"])), "--skip-rows 1")]
#[case::legacy_encoding(|g| csv(encoding_rs::WINDOWS_1252.encode(&text(&g, ",")).0), "--encoding windows-1252")]
#[case::thousands(|g| clean(each_value(g, |cell| cell.parse::<u32>().is_ok_and(|n| n > 999).then(|| format!("{},{}", &cell[..1], &cell[1..])))), "--decimal point")]
#[case::day_first(|g| clean(each_value(g, |cell| cell.strip_prefix("2024-03-").map(|rest| rest.replace(' ', "/03/2024 ")))), "--date-format '%d/%m/%Y %H:%M'")]
fn a_doubtful_form_names_the_option_that_settles_it(
    #[case] save: fn(Grid) -> Saved,
    #[case] option: &str,
) {
    let mut refusals = 0;
    for (command, table) in COMMANDS {
        let (saved, plain) = (save(grid(table)), clean(grid(table)));
        if saved != plain {
            result(command, &saved, "")
                .refused(&["table.csv, line", option.split(' ').next().unwrap()]);
            assert_eq!(
                result(command, &saved, option).ok(),
                result(command, &plain, "").ok(),
                "{command}"
            );
            refusals += 1;
        }
    }
    assert!(refusals > 0);
}
