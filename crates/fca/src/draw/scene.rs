//! Turns ordered layers into shapes at coordinates, which each format only has to write down.

use super::caption::{Caption, FONT_SIZE, LINE_HEIGHT, Paragraph};
use super::geometry::{Point, Rectangle};
use super::label::Labels;
use super::layers::Layers;
use super::spacing;

pub(super) const RADIUS: f64 = 6.0;
const MARGIN: f64 = 10.0;
/// The room between text and the edge of its plate or box.
const PADDING: f64 = 4.0;
/// How near an edge may come to the centre of a circle that is not its end.
const CLEARANCE: f64 = RADIUS + 4.0;
/// The least distance between a concept and a passing edge on its layer.
const LANE: f64 = 30.0;
/// The flattest that an edge may be. At this slope it clears a circle one lane away:
/// `LANE` · sin(atan 0.36) = 10.2, just over `CLEARANCE`.
const SLOPE: f64 = 0.36;
const LEAST_GAP: f64 = 44.0;

#[derive(Clone, Debug)]
pub(super) struct Scene {
    pub(super) width: f64,
    pub(super) height: f64,
    /// One for each concept.
    pub(super) nodes: Vec<Node>,
    /// For each cover, the corners of its line from the top down.
    pub(super) edges: Vec<Vec<Point>>,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) centre: Point,
    pub(super) caption: Caption,
    /// The box around a full label. Without one, the node is a circle.
    pub(super) frame: Option<Rectangle>,
}

/// A paragraph of text in its place.
pub(super) struct Plate<'a> {
    pub(super) area: Rectangle,
    pub(super) holds_objects: bool,
    paragraph: &'a Paragraph,
}

impl Plate<'_> {
    /// Each line, with the middle of its baseline.
    pub(super) fn lines(&self) -> impl Iterator<Item = (Point, &str)> {
        self.paragraph
            .lines
            .iter()
            .enumerate()
            .map(|(index, line)| {
                let y = self.area.top + index as f64 * LINE_HEIGHT + FONT_SIZE - 1.0;
                (
                    Point {
                        x: self.area.left + self.area.width / 2.0,
                        y,
                    },
                    line.as_str(),
                )
            })
    }
}

impl Node {
    pub(super) fn plates(&self) -> impl Iterator<Item = Plate<'_>> {
        let Caption {
            attributes,
            objects,
        } = &self.caption;
        let tops = match self.frame {
            Some(frame) => [frame.top + PADDING, self.divider(frame) + PADDING],
            None => [
                self.centre.y - RADIUS - PADDING - attributes.height(),
                self.centre.y + RADIUS + PADDING,
            ],
        };
        let paragraphs = [(attributes, tops[0], false), (objects, tops[1], true)];
        paragraphs
            .into_iter()
            .filter(|(paragraph, ..)| !paragraph.is_empty())
            .map(|(paragraph, y, holds_objects)| {
                let area = Rectangle::hanging_from(
                    Point { y, ..self.centre },
                    paragraph.width() + PADDING,
                    paragraph.height(),
                );
                Plate {
                    area,
                    holds_objects,
                    paragraph,
                }
            })
    }

    /// The height at which a box's attributes end and its objects begin.
    pub(super) fn divider(&self, frame: Rectangle) -> f64 {
        frame.top + self.caption.attributes.height() + 2.0 * PADDING
    }

    /// Whether a straight edge between other concepts would touch this one, or its text.
    fn obstructs(&self, from: Point, to: Point) -> bool {
        match self.frame {
            Some(frame) => frame.is_cut_by(from, to, PADDING),
            None => self.centre.distance_to_segment(from, to) < CLEARANCE,
        }
    }
}

/// The heights that a layer's nodes fill. Edges start at its bottom and end at its top, so a strip of
/// circles has no thickness.
#[derive(Clone, Copy)]
struct Strip {
    top: f64,
    bottom: f64,
}

impl Scene {
    pub(super) fn new(layers: &Layers, captions: Vec<Caption>, labels: Labels) -> Self {
        let width_of = |vertex: usize| {
            captions
                .get(vertex)
                .map_or(0.0, |caption| caption.width() + 4.0 * PADDING)
        };
        let mut x = spacing::centres(layers, |a, b| {
            let least = [LANE / 2.0, LANE, 2.0 * LANE]
                [usize::from(a < captions.len()) + usize::from(b < captions.len())];
            least.max((width_of(a) + width_of(b)) / 2.0 + 2.0 * PADDING)
        });
        let left = (0..x.len())
            .map(|vertex| x[vertex] - width_of(vertex) / 2.0)
            .fold(f64::INFINITY, f64::min);
        x.iter_mut().for_each(|x| *x += MARGIN - left);
        let width = (0..x.len())
            .map(|vertex| x[vertex] + width_of(vertex) / 2.0)
            .fold(0.0, f64::max)
            + MARGIN;
        let (strips, height) = stack(layers, &captions, labels, &x);

        let node = |(concept, caption): (usize, Caption)| {
            let Strip { top, bottom } = strips[layers.depth[concept]];
            let frame = Rectangle::hanging_from(
                Point {
                    x: x[concept],
                    y: top,
                },
                caption.width() + 4.0 * PADDING,
                bottom - top,
            );
            let centre = Point {
                x: x[concept],
                y: top.midpoint(bottom),
            };
            Node {
                centre,
                caption,
                frame: (labels == Labels::Full).then_some(frame),
            }
        };
        let nodes: Vec<Node> = captions.into_iter().enumerate().map(node).collect();
        let edges = layers
            .routes
            .iter()
            .map(|route| line(route, layers, &x, &strips, &nodes))
            .collect();
        Self {
            width: width.ceil(),
            height: height.ceil(),
            nodes,
            edges,
        }
    }
}

/// The strip of each layer, and the height of them all.
fn stack(layers: &Layers, captions: &[Caption], labels: Labels, x: &[f64]) -> (Vec<Strip>, f64) {
    let steps = layers.routes.iter().flat_map(|route| route.windows(2));
    let widest_step = steps
        .map(|step| (x[step[0]] - x[step[1]]).abs())
        .fold(0.0, f64::max);
    let least_step = match labels {
        Labels::Reduced => SLOPE * widest_step,
        Labels::Full => 0.6 * SLOPE * widest_step,
    };
    let (mut strips, mut filled) = (Vec::<Strip>::new(), MARGIN - LEAST_GAP);
    for row in &layers.rows {
        let tallest = |height: fn(&Caption) -> f64| {
            row.iter()
                .filter_map(|&vertex| captions.get(vertex))
                .map(height)
                .fold(0.0, f64::max)
        };
        let [over, thickness, under] = match labels {
            Labels::Reduced => [
                tallest(|caption| caption.attributes.height()) + RADIUS + PADDING,
                0.0,
                tallest(|caption| caption.objects.height()) + RADIUS + PADDING,
            ],
            Labels::Full => [
                0.0,
                tallest(|caption| caption.attributes.height() + caption.objects.height())
                    + 4.0 * PADDING,
                0.0,
            ],
        };
        let top = (filled + LEAST_GAP + over)
            .max(strips.last().map_or(0.0, |above| above.bottom + least_step));
        strips.push(Strip {
            top,
            bottom: top + thickness,
        });
        filled = top + thickness + under;
    }
    (strips, filled.max(MARGIN) + MARGIN)
}

/// The corners of an edge. Its route is always free, and it cuts corners wherever nothing is in the way.
fn line(
    route: &[usize],
    layers: &Layers,
    x: &[f64],
    strips: &[Strip],
    nodes: &[Node],
) -> Vec<Point> {
    let ends_of = |&vertex: &usize| {
        let Strip { top, bottom } = strips[layers.depth[vertex]];
        [top, bottom].map(|y| Point { x: x[vertex], y })
    };
    let mut corners: Vec<Point> = route
        .iter()
        .flat_map(ends_of)
        .skip(1)
        .take(2 * route.len() - 2)
        .collect();
    corners.dedup();
    let is_free = |from: Point, to: Point| {
        let others = (0..layers.concept_count)
            .filter(|concept| ![route[0], route[route.len() - 1]].contains(concept));
        !others.map(|concept| &nodes[concept]).any(|node| {
            node.obstructs(from, to)
                || node
                    .plates()
                    .any(|plate| plate.area.is_cut_by(from, to, 0.0))
        })
    };
    let mut kept = vec![corners[0]];
    cut_corners(&corners, &is_free, &mut kept);
    kept
}

/// Appends the corners after the first that are needed, splitting at the one farthest off course.
fn cut_corners(corners: &[Point], is_free: &impl Fn(Point, Point) -> bool, kept: &mut Vec<Point>) {
    let (from, to) = (corners[0], corners[corners.len() - 1]);
    let off_course = |&index: &usize| corners[index].distance_to_segment(from, to);
    match (1..corners.len() - 1).max_by(|a, b| off_course(a).total_cmp(&off_course(b))) {
        Some(farthest) if off_course(&farthest) > 0.01 && !is_free(from, to) => {
            cut_corners(&corners[..=farthest], is_free, kept);
            cut_corners(&corners[farthest..], is_free, kept);
        }
        _ => kept.push(to),
    }
}
