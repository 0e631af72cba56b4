use super::geometry::{Point, Rectangle, rounded};
use super::scene::{Node, RADIUS, Scene};

/// One unit is a pixel, in which the 9 pt font measures 12.
const START: &str = r"\documentclass[tikz]{standalone}
\usepackage[T1]{fontenc}
\usepackage{helvet}
\begin{document}
\begin{tikzpicture}[x=0.75pt, y=-0.75pt, line join=round,
  cover/.style={black!60},
  concept/.style={draw, fill=white},
  plate/.style={fill=white, fill opacity=0.75, rounded corners=2pt},
  attribute/.style={color=blue!55!black},
  object/.style={color=black},
  every node/.style={anchor=base, inner sep=0, font=\sffamily\fontsize{9}{10.5}\selectfont}]
";
const END: &str = "\\end{tikzpicture}\n\\end{document}\n";

pub(super) fn render(scene: &Scene) -> String {
    let edge = |corners: &Vec<Point>| {
        let corners: Vec<String> = corners.iter().copied().map(point).collect();
        format!("\\draw[cover] {};\n", corners.join(" -- "))
    };
    let body: String = scene
        .edges
        .iter()
        .map(edge)
        .chain(scene.nodes.iter().map(node))
        .collect();
    format!("{START}{body}{END}")
}

fn node(node: &Node) -> String {
    let mut commands = match node.frame {
        Some(frame) => {
            let divider = point(Point {
                x: frame.left,
                y: node.divider(frame),
            });
            format!(
                "\\path[concept, rounded corners=2pt] {};\n\\draw[black!25] {divider} -- +({},0);\n",
                rectangle(frame),
                rounded(frame.width)
            )
        }
        None => format!(
            "\\path[concept] {} circle[radius={RADIUS}];\n",
            point(node.centre)
        ),
    };
    for plate in node.plates() {
        let (style, shape, angle) = if plate.holds_objects {
            ("object", "\\itshape ", 180)
        } else {
            ("attribute", "", -180)
        };
        if node.frame.is_none() {
            let start = point(Point {
                x: node.centre.x + RADIUS,
                ..node.centre
            });
            commands += &format!(
                "\\fill[{style}] {start} arc[start angle=0, end angle={angle}, radius={RADIUS}];\n"
            );
            commands += &format!("\\path[plate] {};\n", rectangle(plate.area));
        }
        for (at, line) in plate.lines() {
            commands += &format!(
                "\\node[{style}] at {} {{{shape}{}}};\n",
                point(at),
                escape(line)
            );
        }
    }
    commands
}

fn point(Point { x, y }: Point) -> String {
    format!("({},{})", rounded(x), rounded(y))
}

fn rectangle(area: Rectangle) -> String {
    let corners =
        [(area.left, area.top), (area.right(), area.bottom())].map(|(x, y)| point(Point { x, y }));
    corners.join(" rectangle ")
}

/// Keeps text as text, and spells the symbols of our own labels so that pdfLaTeX knows them.
fn escape(text: &str) -> String {
    let spell = |character| match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => r"\textbackslash{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        // Two of these in a row would join into one other sign.
        '-' | '<' | '>' | '`' | '\'' => format!("{character}{{}}"),
        'π' => r"$\pi$".to_owned(),
        '≤' => r"$\leq$".to_owned(),
        '≥' => r"$\geq$".to_owned(),
        '∞' => r"$\infty$".to_owned(),
        _ => character.to_string(),
    };
    text.chars().map(spell).collect()
}
