//! Moves text around its circle, to where the fewest edges pass through it.
//!
//! A layout leaves room for the text straight above and below each circle. Text moves from there
//! only to a place that is free, so no two labels ever overlap.

use crate::draw::geometry::{Point, Rectangle, Segment};
use crate::draw::scene::{Edge, RADIUS, Role, Scene};
use crate::draw::text::LINE_HEIGHT;

pub(super) fn dodge_edges(scene: &mut Scene) {
    let segments: Vec<Segment> = scene.edges.iter().flat_map(Edge::segments).collect();
    for concept in 0..scene.nodes.len() {
        if scene.nodes[concept].is_box || scene.nodes[concept].plates.is_empty() {
            continue;
        }
        let bounds = scene.nodes[concept].bounds();
        let reach = bounds.grown(bounds.width(), LINE_HEIGHT);
        let segments = Vec::from_iter(segments.iter().filter(|segment| segment.cuts(reach)));
        for index in 0..scene.nodes[concept].plates.len() {
            let node = &scene.nodes[concept];
            let is_free = |area: &Rectangle| {
                let area = *area + node.centre;
                // Next to another circle, the text could be taken for that one's.
                let others = scene
                    .nodes
                    .iter()
                    .enumerate()
                    .filter(|&(other, _)| other != concept);
                let mut taken = others.flat_map(|(_, other)| {
                    let text = other.text_areas().map(|text| text.grown(RADIUS, 0.0));
                    text.chain([other.outline().grown(3.0 * RADIUS, 2.0 * RADIUS)])
                });
                let mut own = node.text_areas().enumerate().filter(|&(at, _)| at != index);
                !taken.any(|other| other.overlaps(area))
                    && !own.any(|(_, other)| other.overlaps(area))
            };
            let cuts = |area: &Rectangle| {
                let letters = area.grown(-1.0, -2.0) + node.centre;
                segments
                    .iter()
                    .filter(|segment| segment.cuts(letters))
                    .count()
            };
            let plate = &node.plates[index];
            let free = places(plate.area, plate.role).into_iter().filter(is_free);
            if let Some(best) = [plate.area].into_iter().chain(free).min_by_key(cuts) {
                scene.nodes[concept].plates[index].area = best;
            }
        }
    }
}

/// To the right and the left: at the height of `area`, and then with the first or last line beside the circle.
fn places(area: Rectangle, role: Role) -> [Rectangle; 4] {
    let aside = area.width() / 2.0;
    let inwards = if role == Role::Attributes { 1.0 } else { -1.0 };
    let level = inwards * (RADIUS + 2.0 + LINE_HEIGHT / 2.0);
    let beside = aside + RADIUS + 2.0;
    [
        (aside + 3.0, 0.0),
        (-aside - 3.0, 0.0),
        (beside, level),
        (-beside, level),
    ]
    .map(|(x, y)| area + Point::new(x, y))
}
