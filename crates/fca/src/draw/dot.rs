use super::caption::Paragraph;
use super::scene::Node;

const START: &str = r#"digraph {
  node [shape=record, style=rounded, fontname="Helvetica", fontsize=12, width=0, height=0];
  edge [dir=none];
"#;

pub(super) fn render(nodes: &[Node], covers: &[(usize, usize)]) -> String {
    let node = |(index, Node { caption, .. }): (usize, &Node)| match caption.attributes.is_empty()
        && caption.objects.is_empty()
    {
        true => format!("  {index} [shape=circle, width=0.15, label=\"\"];\n"),
        false => format!(
            "  {index} [label=\"{{{}|{}}}\"];\n",
            field(&caption.attributes),
            field(&caption.objects)
        ),
    };
    let edge = |(lower, upper): &(usize, usize)| format!("  {upper} -> {lower};\n");
    let body: String = nodes
        .iter()
        .enumerate()
        .map(node)
        .chain(covers.iter().map(edge))
        .collect();
    format!("{START}{body}}}\n")
}

/// One half of a record, in which these characters would otherwise be markup.
fn field(paragraph: &Paragraph) -> String {
    let spell = |character| match character {
        '\\' | '"' | '{' | '}' | '|' | '<' | '>' => format!("\\{character}"),
        '&' => "&amp;".to_owned(),
        _ => character.to_string(),
    };
    let lines: Vec<String> = paragraph
        .lines
        .iter()
        .map(|line| line.chars().map(spell).collect())
        .collect();
    lines.join("\\n")
}
