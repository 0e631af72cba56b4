//! Points and rectangles, in pixels, with y growing downwards.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

impl Point {
    /// The distance to the nearest point between `from` and `to`, which differ.
    pub(super) fn distance_to_segment(self, from: Self, to: Self) -> f64 {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let along = (((self.x - from.x) * dx + (self.y - from.y) * dy) / (dx * dx + dy * dy))
            .clamp(0.0, 1.0);
        (from.x + along * dx - self.x).hypot(from.y + along * dy - self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rectangle {
    pub(super) left: f64,
    pub(super) top: f64,
    pub(super) width: f64,
    pub(super) height: f64,
}

impl Rectangle {
    pub(super) fn hanging_from(top_centre: Point, width: f64, height: f64) -> Self {
        Self {
            left: top_centre.x - width / 2.0,
            top: top_centre.y,
            width,
            height,
        }
    }

    pub(super) fn right(self) -> f64 {
        self.left + self.width
    }

    pub(super) fn bottom(self) -> f64 {
        self.top + self.height
    }

    /// Whether the segment that leads down from `from` to `to` comes within `margin` of the
    /// rectangle's sides, at a height strictly inside it.
    pub(super) fn is_cut_by(self, from: Point, to: Point, margin: f64) -> bool {
        let (enters, leaves) = (self.top.max(from.y), self.bottom().min(to.y));
        let x_at = |y: f64| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
        let (a, b) = (x_at(enters), x_at(leaves));
        enters + 1e-6 < leaves && a.max(b) > self.left - margin && a.min(b) < self.right() + margin
    }
}

/// A coordinate as it is written: to a tenth of a pixel.
pub(super) fn rounded(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0 + 0.0
}
