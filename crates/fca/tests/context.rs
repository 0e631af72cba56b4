//! Contexts, and their files as people save them.

use fca::{Context, Error};
use ndarray::Array2;
use proptest::prelude::*;
use rstest::rstest;

const PLAIN: &str = "B\n\n2\n3\n\na b\nc\nx\ny\nz\nXX.\n.XX\n";

fn plain() -> Context {
    Context::new(["a b", "c"], ["x", "y", "z"], [[0, 1], [1, 2]]).unwrap()
}

#[rstest]
#[case::plain(PLAIN.into())]
#[case::byte_order_mark(format!("\u{feff}{PLAIN}"))]
#[case::crlf(PLAIN.replace('\n', "\r\n"))]
#[case::cr(PLAIN.replace('\n', "\r"))]
#[case::no_last_newline(PLAIN.trim_end().into())]
#[case::blank_lines(format!("\n{}\n", PLAIN.replace('\n', "\n\n")))]
#[case::padded(PLAIN.replace('\n', " \n\t"))]
#[case::lower_case(PLAIN.replace('X', "x"))]
#[case::name_line(PLAIN.replace("B\n\n", "B\nmy context\n"))]
#[case::number_as_name(PLAIN.replace("B\n\n", "B\n2024\n"))]
#[case::no_name_line(PLAIN.replace("B\n\n", "B\n"))]
#[case::no_blank_line(PLAIN.replace("3\n\n", "3\n"))]
fn cxt_is_read_in_each_form(#[case] text: String) {
    assert_eq!(Context::from_cxt(&text), Ok(plain()));
}

#[rstest]
#[case::repeated("B\n\n2\n1\n\na\na\na\nX\n.\n", ["a", "a"])]
#[case::numbers_and_no_name_line("B\n2\n1\n1\n2\na\nX\n.\n", ["1", "2"])]
#[case::empty("B\n\n2\n1\n\n\nb\na\nX\n.\n", ["", "b"])]
#[case::like_rows("B\n\n2\n1\n\nX\n.\na\nX\n.\n", ["X", "."])]
fn cxt_names_are_only_labels(#[case] text: &str, #[case] objects: [&str; 2]) {
    assert_eq!(
        Context::from_cxt(text),
        Context::new(objects, ["a"], [vec![0], vec![]])
    );
}

#[rstest]
#[case("", "line 1: expected `B`, which starts a .cxt file, found ``")]
#[case(
    "B\n\n2\nthree\n",
    "line 4: expected the number of attributes, found `three`"
)]
#[case(&PLAIN.replace(".XX", ".Xö"), "line 12, character 3: expected `X` or `.`, found `ö`")]
#[case(&PLAIN.replace(".XX", ".X"), "line 12: expected 3 crosses and dots, found 2")]
#[case(&PLAIN.replace(".XX\n", ""), "the text ends at line 11, after 1 of 2 rows")]
#[case(&format!("{PLAIN}X..\n"), "line 13: expected nothing after the last row, found `X..`")]
#[case(
    "B\n\n1000000000\n1000000000\n\na\n",
    "the text ends at line 6, after 1 of 1000000000 object names"
)]
fn cxt_errors_give_the_line(#[case] text: &str, #[case] message: &str) {
    assert_eq!(Context::from_cxt(text).unwrap_err().to_string(), message);
}

#[test]
fn fimi_attributes_are_the_ids_that_occur() {
    let expected = Context::new(
        ["1", "2", "3"],
        ["0", "10", "4000000000"],
        [vec![0, 1], vec![], vec![1, 2]],
    );
    let context = Context::from_fimi("\u{feff}10 0\t10 \r\n\r\n4000000000  10");
    assert_eq!(context, expected);
    assert_eq!(context.unwrap().to_fimi(), "0 10\n\n10 4000000000\n");
    assert_eq!(plain().to_fimi(), "1 2\n2 3\n");
    let error = Context::from_fimi("1 2\n3 -4\n").unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 2: expected an id such as 0 or 12, found `-4`"
    );
}

#[test]
fn cells_are_crosses_or_errors() {
    let read =
        |rows: &[&[&str]]| Context::from_cells(["a b", "c"], ["x", "y", "z"], rows.iter().copied());
    assert_eq!(
        read(&[&["x", " TRUE", ""], &["0", "1", "Yes"]]),
        Ok(plain())
    );
    assert!(matches!(
        read(&[&["x", "", ""], &["", "", "?"]]),
        Err(Error::Cell {
            row: 1,
            column: 2,
            ..
        })
    ));
    assert_eq!(
        read(&[&["x", "x", "x", "x"]]),
        Err(Error::Ragged {
            row: 0,
            expected: 3,
            found: 4
        })
    );
    assert_eq!(
        read(&[]),
        Err(Error::Length {
            name: "object names",
            expected: 0,
            found: 2
        })
    );
}

#[test]
fn bad_indices_and_names_are_errors() {
    let stray = Error::Index {
        name: "attribute",
        index: 3,
        count: 3,
    };
    assert_eq!(Context::from_rows(3, [[3]]), Err(stray.clone()));
    assert_eq!(plain().extent_of([3]), Err(stray));
    assert!(plain().row(2).is_err() && plain().column(3).is_err() && !plain().has(2, 0));
    assert!(matches!(
        Context::from_rows(usize::MAX, [[0]]),
        Err(Error::Limit { .. })
    ));
    let broken = plain().with_objects(["a\nb", "c"]).unwrap();
    assert_eq!(
        broken.to_cxt(),
        Err(Error::LineBreak {
            name: "a\nb".into()
        })
    );
}

/// Tables whose rows differ in density, so that they move between bits and lists as they are built.
fn tables() -> impl Strategy<Value = Array2<bool>> {
    let densities = prop::collection::vec(prop_oneof![6 => 0.0..0.005_f64, 1 => 0.0..1.0], 0..80);
    (
        densities,
        prop_oneof![0..70_usize, 250..600_usize],
        any::<u64>(),
    )
        .prop_map(|(densities, width, seed)| {
            let mut rng = fastrand::Rng::with_seed(seed);
            Array2::from_shape_fn((densities.len(), width), |(row, _)| {
                rng.f64() < densities[row].powi(2).max(0.003)
            })
        })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn a_context_is_its_table(table in tables(), picks: [usize; 2]) {
        let context = Context::from_array(table.view())?;
        prop_assert_eq!(&context.to_array(), &table);
        let columns = Context::from_rows(table.nrows(), context.columns())?;
        prop_assert_eq!(columns.to_array(), table.t());
        prop_assert_eq!(context.cross_count(), table.iter().filter(|&&cross| cross).count());

        let attributes = Vec::from_iter(picks.iter().filter_map(|pick| pick.checked_rem(table.ncols())));
        let extent = Vec::from_iter((0..table.nrows()).filter(|&g| attributes.iter().all(|&m| table[[g, m]])));
        let intent = Vec::from_iter((0..table.ncols()).filter(|&m| extent.iter().all(|&g| table[[g, m]])));
        prop_assert_eq!(context.extent_of(attributes.clone())?, extent);
        prop_assert_eq!(context.attribute_closure(attributes)?, intent);
    }

    #[test]
    fn what_is_written_reads_back(table in tables(), name in "[a1X.]?") {
        let context = Context::from_array(table.view())?;
        let named = context.clone().with_objects(vec![&name; table.nrows()])?;
        let named = named.with_attributes(vec![&name; table.ncols()])?;
        prop_assert_eq!(Context::from_cxt(&named.to_cxt()?)?, named);
        let read = Context::from_fimi(&context.to_fimi())?;
        prop_assert!(read.columns().map(Vec::from_iter).eq(context.columns().map(Vec::from_iter).filter(|c| !c.is_empty())));
        prop_assert_eq!(Context::from_fimi(&read.to_fimi())?, read);
    }
}

proptest! {
    #[test]
    fn any_text_is_an_error_or_a_context_that_reads_back(text in "B?(\r?\n([0-3]|[Xx.]{0,3}|[a é]|99999999999|1 2)){0,12}") {
        if let Ok(context) = Context::from_cxt(&text) {
            prop_assert_eq!(Context::from_cxt(&context.to_cxt()?)?, context);
        }
        if let Ok(context) = Context::from_fimi(&text) {
            prop_assert_eq!(Context::from_fimi(&context.to_fimi())?, context);
        }
    }
}
