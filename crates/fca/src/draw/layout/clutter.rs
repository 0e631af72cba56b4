//! How hard a scene is to read, in units of one crossing.
//!
//! The additive search lowers this, and it decides between the two layouts. The weights were set by
//! looking at the diagrams of textbook contexts.

use crate::draw::geometry::{Rectangle, Segment};
use crate::draw::scene::{CLEARANCE, Edge, Node, Scene};

/// An edge that seems to end at a concept which it only passes.
const OBSTRUCTION: f64 = 40.0;
/// An edge that just clears a circle. This falls to nothing at twice the distance.
const NEAR_MISS: f64 = 2.0;
/// An edge through the text of another concept.
const CUT_TEXT: f64 = 1.5;
const BEND: f64 = 0.5;
/// Each different step that an edge takes, mirror images being one. With few, the eye finds patterns.
const STEP: f64 = 0.6;
/// What a crossing costs more as its angle shrinks to nothing.
const SHALLOWNESS: f64 = 2.0;
/// Two edges that leave a concept in one direction. This falls to nothing at about 20°.
const NARROW_FORK: f64 = 2.0;
/// Each pixel of an edge.
const LENGTH: f64 = 0.008;
/// Each time its height by which an edge is wider than twice its height.
const FLATNESS: f64 = 0.7;
/// Each pixel by which the top or the bottom is off centre.
const LEAN: f64 = 0.015;
/// Each concept that has none at its mirror image.
const ASYMMETRY: f64 = 0.5;

pub(super) fn of(scene: &Scene) -> f64 {
    up_to(scene, f64::INFINITY)
}

/// The clutter, or any number above `bound` if it is above that. Cheap terms come first.
pub(super) fn up_to(scene: &Scene, bound: f64) -> f64 {
    let (mut clutter, mut steps) = (imbalance(&scene.nodes), Vec::new());
    let mut segments: Vec<(Segment, &Edge)> = Vec::with_capacity(scene.edges.len());
    for edge in &scene.edges {
        clutter += BEND * (edge.corners.len() - 2) as f64;
        for segment in edge.segments() {
            let step = segment.to - segment.from;
            clutter += LENGTH * step.length() + FLATNESS * (step.x.abs() / step.y - 2.0).max(0.0);
            let rough = [step.x.abs(), step.y].map(|pixels| (pixels / 4.0) as u32);
            if !steps.contains(&rough) {
                steps.push(rough);
            }
            segments.push((segment, edge));
        }
    }
    clutter += STEP * steps.len() as f64;

    let reaches = Vec::from_iter(
        scene
            .nodes
            .iter()
            .map(|node| node.bounds().grown(2.0 * CLEARANCE, 2.0 * CLEARANCE)),
    );
    for (index, &(segment, edge)) in segments.iter().enumerate() {
        if clutter > bound {
            break;
        }
        clutter += segments[..index]
            .iter()
            .map(|&(other, _)| meeting(segment, other))
            .sum::<f64>();
        for (concept, &reach) in reaches.iter().enumerate() {
            if segment.cuts(reach) && concept != edge.lower && concept != edge.upper {
                clutter += passing(&scene.nodes[concept], segment);
            }
        }
    }
    clutter
}

pub(super) fn has_obstructed_edge(scene: &Scene) -> bool {
    scene.edges.iter().any(|edge| {
        let mut others = (0..scene.nodes.len()).filter(|&at| at != edge.lower && at != edge.upper);
        others.any(|at| {
            edge.segments()
                .any(|segment| scene.nodes[at].obstructs(segment))
        })
    })
}

/// The cost of two segments that cross, or that share an end.
fn meeting(a: Segment, b: Segment) -> f64 {
    let sine = || {
        let (a, b) = (a.to - a.from, b.to - b.from);
        (a.x * b.y - a.y * b.x).abs() / (a.length() * b.length())
    };
    if a.crosses(b) {
        let shallowness = 1.0 - sine();
        1.0 + SHALLOWNESS * shallowness * shallowness
    } else if a.from == b.from || a.to == b.to {
        NARROW_FORK * (1.0 - 3.0 * sine()).max(0.0)
    } else {
        0.0
    }
}

fn passing(node: &Node, segment: Segment) -> f64 {
    if node.obstructs(segment) {
        return OBSTRUCTION;
    }
    let nearness = (2.0 - segment.distance_to(node.centre) / CLEARANCE).max(0.0);
    NEAR_MISS * nearness
        + CUT_TEXT * node.text_areas().filter(|&area| segment.cuts(area)).count() as f64
}

fn imbalance(nodes: &[Node]) -> f64 {
    let Some(all) = nodes.iter().map(Node::outline).reduce(Rectangle::union) else {
        return 0.0;
    };
    let offset = |is_at_end: &dyn Fn(Rectangle) -> bool| {
        let row = nodes
            .iter()
            .map(Node::outline)
            .filter(|&outline| is_at_end(outline));
        (row.reduce(Rectangle::union).unwrap_or(all).centre().x - all.centre().x).abs()
    };
    let is_mirrored = |Node { centre, .. }: &&Node| {
        let mut level = nodes.iter().filter(|other| other.centre.y == centre.y);
        level.any(|other| (other.centre.x.midpoint(centre.x) - all.centre().x).abs() < 2.0)
    };
    ASYMMETRY * nodes.iter().filter(|node| !is_mirrored(node)).count() as f64
        + LEAN
            * (offset(&|outline| outline.top == all.top)
                + offset(&|outline| outline.bottom == all.bottom))
}
