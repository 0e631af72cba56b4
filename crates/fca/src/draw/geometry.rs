//! Points, segments and rectangles, in pixels, with y growing downwards.
//!
//! Only operations that round the same on every machine are used, so a diagram does too.

use std::ops::{Add, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

impl Point {
    pub(super) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub(super) fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A straight piece of an edge. It leads downwards: `from.y < to.y`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub(super) from: Point,
    pub(super) to: Point,
}

impl Segment {
    pub(super) fn distance_to(self, point: Point) -> f64 {
        let (step, offset) = (self.to - self.from, point - self.from);
        let along = (offset.x * step.x + offset.y * step.y) / (step.x * step.x + step.y * step.y);
        let along = along.clamp(0.0, 1.0);
        (offset - Point::new(along * step.x, along * step.y)).length()
    }

    /// Whether each has the ends of the other on different sides. A shared end is no crossing.
    pub(super) fn crosses(self, other: Self) -> bool {
        let separates = |a: Self, b: Self| a.side_of(b.from) * a.side_of(b.to) < 0.0;
        self.from.y < other.to.y
            && other.from.y < self.to.y
            && separates(self, other)
            && separates(other, self)
    }

    fn side_of(self, point: Point) -> f64 {
        let (step, offset) = (self.to - self.from, point - self.from);
        step.x * offset.y - step.y * offset.x
    }

    /// Whether it passes through the inside of `area`.
    pub(super) fn cuts(self, area: Rectangle) -> bool {
        let Self { from, to } = self;
        let (enters, leaves) = (area.top.max(from.y), area.bottom.min(to.y));
        if enters + 1e-6 >= leaves
            || from.x.max(to.x) <= area.left
            || from.x.min(to.x) >= area.right
        {
            return false;
        }
        let slant = (to.x - from.x) / (to.y - from.y);
        let [a, b] = [enters, leaves].map(|y| from.x + slant * (y - from.y));
        a.max(b) > area.left && a.min(b) < area.right
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Rectangle {
    pub(super) left: f64,
    pub(super) top: f64,
    pub(super) right: f64,
    pub(super) bottom: f64,
}

impl Rectangle {
    pub(super) fn around(centre: Point, width: f64, height: f64) -> Self {
        Self::default().grown(width / 2.0, height / 2.0) + centre
    }

    pub(super) fn width(self) -> f64 {
        self.right - self.left
    }

    pub(super) fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub(super) fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    pub(super) fn centre(self) -> Point {
        Point::new(
            self.left.midpoint(self.right),
            self.top.midpoint(self.bottom),
        )
    }

    /// With `x` more on the left and the right, and `y` more above and below.
    pub(super) fn grown(self, x: f64, y: f64) -> Self {
        Self {
            left: self.left - x,
            top: self.top - y,
            right: self.right + x,
            bottom: self.bottom + y,
        }
    }

    /// The least rectangle that holds both.
    pub(super) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}

impl Add<Point> for Rectangle {
    type Output = Self;

    fn add(self, shift: Point) -> Self {
        Self {
            left: self.left + shift.x,
            top: self.top + shift.y,
            right: self.right + shift.x,
            bottom: self.bottom + shift.y,
        }
    }
}

/// A coordinate as it is written: to a tenth of a pixel.
pub(super) fn rounded(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0 + 0.0
}
