//! Shapes at coordinates, which each format only has to write down.

use super::caption::Caption;
use super::geometry::{Point, Rectangle, Segment};
use super::label::Labels;
use super::text::Paragraph;

pub(super) const RADIUS: f64 = 6.0;
/// The room between the side of a box and its text, or a passing edge.
pub(super) const PADDING: f64 = 5.0;
/// How near an edge may come to the centre of a circle that is not its end.
pub(super) const CLEARANCE: f64 = RADIUS + 4.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Scene {
    /// One for each concept.
    pub(super) nodes: Vec<Node>,
    /// One for each cover.
    pub(super) edges: Vec<Edge>,
}

impl Scene {
    pub(super) fn bounds(&self) -> Rectangle {
        let corners = self.edges.iter().flat_map(|edge| &edge.corners);
        let corners = corners.map(|&corner| Rectangle::around(corner, 0.0, 0.0));
        let areas = self.nodes.iter().map(Node::bounds).chain(corners);
        areas.reduce(Rectangle::union).unwrap_or_default()
    }

    /// Puts the top left corner at `corner`.
    pub(super) fn move_to(&mut self, corner: Point) {
        let shift = corner - self.bounds().corner();
        let corners = self.edges.iter_mut().flat_map(|edge| &mut edge.corners);
        for point in corners.chain(self.nodes.iter_mut().map(|node| &mut node.centre)) {
            *point = *point + shift;
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Edge {
    pub(super) lower: usize,
    pub(super) upper: usize,
    /// From the top down.
    pub(super) corners: Vec<Point>,
}

impl Edge {
    pub(super) fn segments(&self) -> impl Iterator<Item = Segment> {
        self.corners.windows(2).map(|ends| Segment {
            from: ends[0],
            to: ends[1],
        })
    }
}

/// A circle with text beside it, or a box with text inside.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) centre: Point,
    pub(super) is_box: bool,
    /// The circle or the box, from the centre.
    outline: Rectangle,
    divider: Option<f64>,
    /// The attributes and then the objects, unless there are none.
    pub(super) plates: Vec<Plate>,
}

/// A paragraph in its place.
#[derive(Clone, Debug)]
pub(super) struct Plate {
    /// From the centre of its node.
    pub(super) area: Rectangle,
    pub(super) role: Role,
    pub(super) text: Paragraph,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Attributes,
    Objects,
    Count,
}

impl Node {
    /// At the origin, with its attributes straight above its objects.
    pub(super) fn new(
        Caption {
            labels,
            attributes,
            objects,
        }: Caption,
    ) -> Self {
        let is_box = labels != Labels::Reduced;
        let is_divided = labels == Labels::Full || is_box && !attributes.is_empty();
        let (mut outline, mut divider) = (Rectangle::default().grown(RADIUS, RADIUS), None);
        let (mut attributes_end, mut objects_start) = (-RADIUS - 2.0, RADIUS + 2.0);
        if is_box {
            let upper = if is_divided {
                attributes.height() + PADDING
            } else {
                0.0
            };
            let lower = objects.height() + PADDING;
            let width = attributes.width().max(objects.width()) + 2.0 * PADDING;
            let between = (upper - lower) / 2.0;
            outline = Rectangle::around(Point::default(), width, upper + lower);
            divider = is_divided.then_some(between);
            (attributes_end, objects_start) = (between - PADDING / 2.0, between + PADDING / 2.0);
        }
        let lower_role = if labels == Labels::Counts {
            Role::Count
        } else {
            Role::Objects
        };
        let plate = |top: f64, role, text: Paragraph| {
            let centre = Point::new(0.0, top + text.height() / 2.0);
            let area = Rectangle::around(centre, text.width() + 4.0, text.height());
            (!text.is_empty()).then_some(Plate { area, role, text })
        };
        let upper = plate(
            attributes_end - attributes.height(),
            Role::Attributes,
            attributes,
        );
        Self {
            centre: Point::default(),
            is_box,
            outline,
            divider,
            plates: upper
                .into_iter()
                .chain(plate(objects_start, lower_role, objects))
                .collect(),
        }
    }

    pub(super) fn outline(&self) -> Rectangle {
        self.outline + self.centre
    }

    /// Where each of its plates is.
    pub(super) fn text_areas(&self) -> impl Iterator<Item = Rectangle> {
        self.plates.iter().map(|plate| plate.area + self.centre)
    }

    pub(super) fn bounds(&self) -> Rectangle {
        self.text_areas().fold(self.outline(), Rectangle::union)
    }

    /// The ends of the line between a box's attributes and its objects.
    pub(super) fn divider(&self) -> Option<[Point; 2]> {
        let ends = [self.outline.left, self.outline.right];
        self.divider
            .map(|y| ends.map(|x| self.centre + Point::new(x, y)))
    }

    /// Where edges arrive from above, and where they leave downwards.
    pub(super) fn ports(&self) -> [Point; 2] {
        let reach = Point::new(
            0.0,
            if self.is_box {
                self.outline.bottom
            } else {
                0.0
            },
        );
        [self.centre - reach, self.centre + reach]
    }

    /// Whether an edge between other concepts would seem to end at this one.
    pub(super) fn obstructs(&self, segment: Segment) -> bool {
        match self.is_box {
            true => segment.cuts(self.outline().grown(PADDING, PADDING)),
            false => segment.distance_to(self.centre) < CLEARANCE,
        }
    }
}
