//! A web page around the SVG, with the names of each concept's members for its script.

use fixedbitset::FixedBitSet;
use svg::node::Text;

use super::members::{Members, Names};
use super::sheet::Sheet;

pub(super) fn render(sheet: &Sheet, members: &Members) -> String {
    let title = match sheet.title.is_empty() {
        true => "Line diagram".to_owned(),
        false => sheet.title.lines.join(" "),
    };
    format!(
        include_str!("page.html"),
        title = Text::new(title),
        style = include_str!("page.css"),
        svg = super::svg::render(sheet),
        attributes = json(&members.attributes),
        objects = json(&members.objects),
        script = include_str!("page.js"),
    )
}

fn json(names: &Names) -> String {
    // The names have no control characters. A `<` could end the element that holds them.
    let escape = |name: &String| {
        name.replace('\\', r"\\")
            .replace('"', r#"\""#)
            .replace('<', r"\u003c")
    };
    let list = |items: Vec<String>| {
        Vec::from_iter(items.iter().map(|item| format!("\"{item}\""))).join(",")
    };
    format!(
        r#"{{"names":[{}],"sets":[{}]}}"#,
        list(names.all.iter().map(escape).collect()),
        list(names.sets.iter().map(hexadecimal).collect()),
    )
}

/// The digit at place k has the members 4k to 4k + 3 as its bits, from the lowest.
fn hexadecimal(set: &FixedBitSet) -> String {
    let mut digits = vec![0; set.len().div_ceil(4)];
    for member in set.ones() {
        digits[member / 4] |= 1 << (member % 4);
    }
    digits
        .into_iter()
        .filter_map(|digit| char::from_digit(digit, 16))
        .collect()
}
