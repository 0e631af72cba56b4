use ::svg::Document;
use ::svg::node::element::{self, Circle, Group, Path, Polyline, Text};

use super::caption::FONT_SIZE;
use super::geometry::{Point, Rectangle, rounded};
use super::scene::{Node, RADIUS, Scene};

const INK: &str = "#1a1a1a";
const ATTRIBUTE_INK: &str = "#14508c";

pub(super) fn render(scene: &Scene) -> String {
    let edge = |corners: &Vec<Point>| {
        let points: Vec<String> = corners
            .iter()
            .map(|point| format!("{},{}", rounded(point.x), rounded(point.y)))
            .collect();
        Polyline::new().set("points", points.join(" "))
    };
    let edges = Group::new()
        .set("fill", "none")
        .set("stroke", "#666666")
        .set("stroke-linejoin", "round");
    let document = Document::new()
        .set("viewBox", (0, 0, scene.width, scene.height))
        .set("width", scene.width)
        .set("height", scene.height)
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("font-size", FONT_SIZE)
        .set("text-anchor", "middle")
        .add(
            element::Rectangle::new()
                .set("width", "100%")
                .set("height", "100%")
                .set("fill", "white"),
        )
        .add(scene.edges.iter().map(edge).fold(edges, Group::add));
    format!(
        "{}\n",
        scene.nodes.iter().map(node).fold(document, Document::add)
    )
}

fn node(node: &Node) -> Group {
    let mut group = match node.frame {
        Some(frame) => {
            let divider = format!(
                "M{} {}h{}",
                rounded(frame.left),
                rounded(node.divider(frame)),
                rounded(frame.width)
            );
            let outline = rectangle(frame).set("fill", "white").set("stroke", INK);
            Group::new()
                .add(outline)
                .add(Path::new().set("d", divider).set("stroke", "#bbbbbb"))
        }
        None => circle(node),
    };
    for plate in node.plates() {
        if node.frame.is_none() {
            // Edges show faintly behind the text, so that they can still be followed.
            group = group.add(
                rectangle(plate.area)
                    .set("fill", "white")
                    .set("fill-opacity", 0.75),
            );
        }
        for (at, line) in plate.lines() {
            let text = Text::new(line)
                .set("x", rounded(at.x))
                .set("y", rounded(at.y));
            group = group.add(match plate.holds_objects {
                true => text.set("fill", INK).set("font-style", "italic"),
                false => text.set("fill", ATTRIBUTE_INK),
            });
        }
    }
    group
}

/// By custom, the upper half is filled where an attribute stands, and the lower where an object does.
fn circle(node: &Node) -> Group {
    let (x, y) = (rounded(node.centre.x), rounded(node.centre.y));
    let disc = Circle::new()
        .set("cx", x)
        .set("cy", y)
        .set("r", RADIUS)
        .set("fill", "white")
        .set("stroke", INK);
    let half = |is_lower: bool| {
        let arc = format!(
            "M{} {y}a{RADIUS} {RADIUS} 0 0 {} {} 0z",
            rounded(x - RADIUS),
            u8::from(!is_lower),
            2.0 * RADIUS
        );
        Path::new()
            .set("d", arc)
            .set("fill", if is_lower { INK } else { ATTRIBUTE_INK })
    };
    node.plates()
        .map(|plate| half(plate.holds_objects))
        .fold(Group::new().add(disc), Group::add)
}

fn rectangle(area: Rectangle) -> element::Rectangle {
    element::Rectangle::new()
        .set("x", rounded(area.left))
        .set("y", rounded(area.top))
        .set("width", rounded(area.width))
        .set("height", rounded(area.height))
        .set("rx", 3)
}
