//! One source for pdfLaTeX, LuaLaTeX and XeLaTeX, in Latin Modern, which all three have.
//!
//! Two of the three have a fixed memory, which a thousand concepts nearly fill. So edges share
//! commands, and text goes through `\pgftext`, since a TikZ node with `align` takes several times more.

mod escape;

use self::escape::{definitions, escape};
use super::geometry::{Point, Rectangle};
use super::scene::{Edge, Node, RADIUS, Role};
use super::sheet::{MARGIN, Sheet};
use super::text::Paragraph;

const START: &str = r"\documentclass[tikz]{standalone}
\usepackage{iftex}
\iftutex
  \usepackage{fontspec}
\else
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
\fi
\begin{document}
\begin{tikzpicture}[x=0.75pt, y=-0.75pt, line join=round,
  cover/.style={black!60},
  concept/.style={draw, fill=white},
  plate/.style={fill=white, fill opacity=0.7}]
\colorlet{attribute}{blue!55!black}
\def\attributes{\color{attribute}} \def\objects{\itshape} \def\title{\bfseries} \def\plain{}
\def\words#1(#2,#3)#4{{\pgftransformshift{\pgfpointxy{#2}{#3}}\pgftransformscale{\shrink}%
  \pgftext[base]{\sffamily\fontsize{9}{10.5}\selectfont\frenchspacing#1\vbox{\hsize=0pt#4}}}}
";
const END: &str = "\\end{tikzpicture}\n\\end{document}\n";

/// A larger picture is shrunk to this many pixels. TeX has no length above 16,383 pt, and adds
/// some of a picture's lengths together.
const LARGEST: f64 = 8_000.0;

pub(super) fn render(sheet: &Sheet) -> String {
    let scale = (LARGEST / sheet.width.max(sheet.height)).min(1.0);
    let mut pen = Pen {
        scale,
        body: String::new(),
    };
    for edges in sheet.scene.edges.chunk_by(|a, b| a.lower == b.lower) {
        let line = |edge: &Edge| {
            Vec::from_iter(edge.corners.iter().map(|&corner| pen.point(corner))).join(" -- ")
        };
        pen.command(format!(
            r"\draw[cover] {}",
            Vec::from_iter(edges.iter().map(line)).join("\n  ")
        ));
    }
    for node in &sheet.scene.nodes {
        pen.node(node);
    }
    pen.paragraph(
        &sheet.title,
        Point::new(MARGIN, MARGIN),
        "title",
        "leftline",
    );
    pen.paragraph(
        &sheet.legend,
        Point::new(MARGIN, sheet.legend_top),
        "plain",
        "leftline",
    );

    let definitions = definitions(&pen.body);
    let tex = format!(
        "{START}\\def\\shrink{{{scale:.5}}} \\tikzset{{line width=\\shrink*0.4pt}}\n{definitions}"
    );
    let page = Rectangle {
        right: sheet.width,
        bottom: sheet.height,
        ..Rectangle::default()
    };
    format!(
        "{tex}\\useasboundingbox {};\n{}{END}",
        pen.rectangle(page),
        pen.body
    )
}

struct Pen {
    scale: f64,
    body: String,
}

impl Pen {
    fn command(&mut self, command: String) {
        self.body += &(command + ";\n");
    }

    fn node(&mut self, node: &Node) {
        let (outline, radius) = (node.outline(), self.length(RADIUS));
        if node.is_box {
            self.command(format!(r"\path[concept] {}", self.rectangle(outline)));
            if let Some([left, right]) = node.divider().map(|ends| ends.map(|end| self.point(end)))
            {
                self.command(format!(r"\draw[black!25] {left} -- {right}"));
            }
        } else {
            self.command(format!(
                r"\path[concept] {} circle[radius={radius}]",
                self.point(node.centre)
            ));
        }
        for (plate, area) in node.plates.iter().zip(node.text_areas()) {
            let (style, half) = match plate.role {
                Role::Attributes => ("attributes", Some(("attribute", -180))),
                Role::Objects => ("objects", Some(("black", 180))),
                Role::Count => ("plain", None),
            };
            if !node.is_box {
                if let Some((colour, angle)) = half {
                    let start = self.point(node.centre + Point::new(RADIUS, 0.0));
                    self.command(format!(r"\fill[{colour}] {start} arc (0:{angle}:{radius})"));
                }
                self.command(format!(r"\path[plate] {}", self.rectangle(area)));
            }
            self.paragraph(
                &plate.text,
                Point::new(area.centre().x, area.top),
                style,
                "centerline",
            );
        }
    }

    fn paragraph(&mut self, text: &Paragraph, top: Point, style: &str, align: &str) {
        if let Some((y, _)) = text.baselines(top.y).last() {
            let at = self.point(Point::new(top.x, y));
            let lines = String::from_iter(
                text.lines
                    .iter()
                    .map(|line| format!(r"\{align}{{{}}}", escape(line))),
            );
            self.body += &format!("\\words\\{style}{at}{{{lines}}}\n");
        }
    }

    fn length(&self, pixels: f64) -> f64 {
        (pixels * self.scale * 100.0).round() / 100.0 + 0.0
    }

    fn point(&self, Point { x, y }: Point) -> String {
        format!("({},{})", self.length(x), self.length(y))
    }

    fn rectangle(&self, area: Rectangle) -> String {
        let far = Point::new(area.right, area.bottom);
        format!(
            "{} rectangle {}",
            self.point(area.corner()),
            self.point(far)
        )
    }
}
