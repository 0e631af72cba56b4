//! The classes and the edges' ends are for the web page's script, and for anyone who restyles it.

use ::svg::Document;
use ::svg::node::element::{self, Circle, Group, Path, Polyline, Text};

use super::geometry::{Point, Rectangle, rounded};
use super::scene::{Edge, Node, RADIUS, Role};
use super::sheet::{MARGIN, Sheet};
use super::text::{FONT_SIZE, Paragraph};

const INK: &str = "#1a1a1a";
const ATTRIBUTE_INK: &str = "#14508c";

pub(super) fn render(sheet: &Sheet) -> String {
    let edges = Group::new()
        .set("fill", "none")
        .set("stroke", "#666666")
        .set("stroke-linejoin", "round");
    let mut document = Document::new()
        .set("viewBox", (0, 0, sheet.width, sheet.height))
        .set("width", sheet.width)
        .set("height", sheet.height)
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("font-size", FONT_SIZE)
        .set("text-anchor", "middle")
        .add(
            element::Rectangle::new()
                .set("width", "100%")
                .set("height", "100%")
                .set("fill", "white"),
        )
        .add(sheet.scene.edges.iter().map(edge).fold(edges, Group::add));
    let prose = [
        (&sheet.title, MARGIN, "bold"),
        (&sheet.legend, sheet.legend_top, "normal"),
    ];
    for (text, top, weight) in prose.into_iter().filter(|(text, ..)| !text.is_empty()) {
        let style = Group::new()
            .set("fill", INK)
            .set("text-anchor", "start")
            .set("font-weight", weight);
        document = document.add(lines(text, Point::new(MARGIN, top)).fold(style, Group::add));
    }
    format!(
        "{}\n",
        sheet
            .scene
            .nodes
            .iter()
            .map(node)
            .fold(document, Document::add)
    )
}

fn edge(edge: &Edge) -> Polyline {
    polyline(&edge.corners)
        .set("data-lower", edge.lower)
        .set("data-upper", edge.upper)
}

fn polyline(corners: &[Point]) -> Polyline {
    let point = |point: &Point| format!("{},{}", rounded(point.x), rounded(point.y));
    Polyline::new().set(
        "points",
        Vec::from_iter(corners.iter().map(point)).join(" "),
    )
}

fn node(node: &Node) -> Group {
    let mut group = if node.is_box {
        frame(node)
    } else {
        circle(node)
    };
    for (plate, area) in node.plates.iter().zip(node.text_areas()) {
        if !node.is_box {
            // Edges show faintly behind the text, so that they can still be followed.
            group = group.add(
                rectangle(area)
                    .set("fill", "white")
                    .set("fill-opacity", 0.7),
            );
        }
        for line in lines(&plate.text, Point::new(area.centre().x, area.top)) {
            group = group.add(match plate.role {
                Role::Attributes => line.set("fill", ATTRIBUTE_INK),
                Role::Objects => line.set("fill", INK).set("font-style", "italic"),
                Role::Count => line.set("fill", INK),
            });
        }
    }
    group.set("class", "concept")
}

fn lines(text: &Paragraph, top: Point) -> impl Iterator<Item = Text> {
    text.baselines(top.y).map(move |(y, line)| {
        Text::new(line)
            .set("x", rounded(top.x))
            .set("y", rounded(y))
    })
}

fn frame(node: &Node) -> Group {
    let outline = rectangle(node.outline())
        .set("fill", "white")
        .set("stroke", INK);
    let divider = node
        .divider()
        .map(|ends| polyline(&ends).set("stroke", "#bbbbbb"));
    divider
        .into_iter()
        .fold(Group::new().add(outline), Group::add)
}

/// By custom, the upper half is filled where an attribute stands, and the lower where an object does.
fn circle(node: &Node) -> Group {
    let [x, y, left] = [node.centre.x, node.centre.y, node.centre.x - RADIUS].map(rounded);
    let disc = Circle::new()
        .set("cx", x)
        .set("cy", y)
        .set("r", RADIUS)
        .set("fill", "white")
        .set("stroke", INK);
    let halves = node.plates.iter().filter_map(|plate| {
        let (clockwise, ink) = match plate.role {
            Role::Attributes => (1, ATTRIBUTE_INK),
            Role::Objects => (0, INK),
            Role::Count => return None,
        };
        let arc = format!(
            "M{left} {y}a{RADIUS} {RADIUS} 0 0 {clockwise} {} 0z",
            2.0 * RADIUS
        );
        Some(Path::new().set("d", arc).set("fill", ink))
    });
    halves.fold(Group::new().add(disc), Group::add)
}

fn rectangle(area: Rectangle) -> element::Rectangle {
    element::Rectangle::new()
        .set("x", rounded(area.left))
        .set("y", rounded(area.top))
        .set("width", rounded(area.width()))
        .set("height", rounded(area.height()))
        .set("rx", 3)
}
