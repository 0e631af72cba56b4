//! What SPMF adds to the FIMI format, and blank lines in both.

use fca::Context;
use rstest::rstest;

#[test]
fn remarks_are_no_objects_and_items_have_names() {
    let text =
        "@CONVERTED_FROM_TEXT\n@ITEM=4=size=big\n@ITEM=9=unused\n\n# made up\n4 2\n% end\n2\n\n";
    let expected = Context::new(["1", "2"], ["2", "size=big"], [vec![0, 1], vec![0]]);
    assert_eq!(Context::from_fimi(text), expected);
}

#[rstest]
#[case("1\n\n2\n", 3)]
#[case("1\r\n2\r\n\r\n\r\n", 2)]
#[case("1\n\n  \n", 1)]
#[case("1\n\n\t\n", 3)]
#[case("\n", 0)]
fn blank_lines_at_the_end_are_no_objects(#[case] text: &str, #[case] objects: usize) {
    assert_eq!(Context::from_fimi(text).unwrap().object_count(), objects);
}
