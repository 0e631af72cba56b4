//! The options and defaults of `lattice -o`.

use rstest::rstest;

use crate::sandbox::Sandbox;

/// At a support of 2, `mule` belongs to two lowest concepts.
const STABLE: &str = ",horse,donkey\nmule,X,X\npony,X,.\njenny,.,X\n";

fn drawn(table: &str, options: &str, file: &str) -> String {
    let sandbox = Sandbox::new().with("t.csv", table);
    sandbox
        .run(&format!("lattice t.csv {options} -o {file}"))
        .ok();
    sandbox.read(file)
}

#[rstest]
#[case("", 1, 0)]
#[case("--min-support 2", 0, 2)]
#[case("--min-support 2 --labels reduced", 2, 0)]
#[case("--labels counts", 0, 2)]
#[case("--labels full", 4, 0)]
fn an_iceberg_counts_the_objects_that_a_lattice_names(
    #[case] options: &str,
    #[case] mules: usize,
    #[case] shares: usize,
) {
    let svg = drawn(STABLE, options, "d.svg");
    assert_eq!(
        (svg.matches("mule").count(), svg.matches("2 (67%)").count()),
        (mules, shares)
    );
}

#[rstest]
#[case::graded(",warm\ncoast,1\nhills,0.5\n", "", "1.5 (75%)")]
#[case::three_way(STABLE, "--three-way attribute", "3 (100%)")]
fn shares_are_of_the_objects_in_the_file(
    #[case] table: &str,
    #[case] options: &str,
    #[case] share: &str,
) {
    assert!(drawn(table, &format!("{options} --labels counts"), "d.svg").contains(share));
}

#[test]
fn the_layout_can_be_chosen() {
    let [default, additive, layered] = ["", "--layout additive", "--layout layered"]
        .map(|options| drawn(STABLE, options, "d.svg"));
    assert!(default == additive && default != layered);
}

#[test]
fn the_web_page_holds_the_picture_and_every_name() {
    let [svg, html] = ["d.svg", "d.html"].map(|file| drawn(STABLE, "--labels counts", file));
    assert!(html.contains(&svg) && html.contains(r#"["mule","pony","jenny"]"#));
}
