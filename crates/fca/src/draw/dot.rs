use super::scene::{Edge, Node, Role};
use super::sheet::Sheet;

const START: &str = r#"digraph {
  node [shape=record, style=rounded, fontname="Helvetica", fontsize=12, width=0, height=0];
  edge [dir=none];
"#;

pub(super) fn render(sheet: &Sheet) -> String {
    // A graph has one label, so the legend follows the title. `\l` ends a line on the left.
    let prose = sheet.title.lines.iter().chain(&sheet.legend.lines);
    let prose: String = prose.map(|line| escape(line, "") + r"\l").collect();
    let mut dot = START.to_owned();
    if !prose.is_empty() {
        dot += &format!(
            "  graph [label=\"{prose}\", labelloc=t, labeljust=l, fontname=\"Helvetica\"];\n"
        );
    }
    for (index, node) in sheet.scene.nodes.iter().enumerate() {
        dot += &match node.plates.is_empty() {
            true => format!("  {index} [shape=circle, width=0.15, label=\"\"];\n"),
            false => format!(
                "  {index} [label=\"{{{}|{}}}\"];\n",
                field(node, true),
                field(node, false)
            ),
        };
    }
    for Edge { lower, upper, .. } in &sheet.scene.edges {
        dot += &format!("  {upper} -> {lower};\n");
    }
    dot + "}\n"
}

/// One half of a record.
fn field(node: &Node, is_upper: bool) -> String {
    let plates = node
        .plates
        .iter()
        .filter(|plate| (plate.role == Role::Attributes) == is_upper);
    let lines = plates.flat_map(|plate| &plate.text.lines);
    Vec::from_iter(lines.map(|line| escape(line, "{}|<>"))).join(r"\n")
}

/// `markup` lists the characters that have a meaning here, besides those that always do.
fn escape(text: &str, markup: &str) -> String {
    let spell = |character| match character {
        '&' => "&amp;".to_owned(),
        _ if matches!(character, '\\' | '"') || markup.contains(character) => {
            format!("\\{character}")
        }
        _ => character.to_string(),
    };
    text.chars().map(spell).collect()
}
