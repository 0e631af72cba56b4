//! Charts as SVG: a figure is rows of panels, and a panel is marks between two axes.

mod axis;
mod panel;

use std::fmt;

use svg::Document;
use svg::node::element::{Rectangle, Text};

pub(crate) use self::axis::Axis;
pub(crate) use self::panel::{Panel, Pen};
use crate::terminal::printable;

const FONT_SIZE: f64 = 12.0;

/// Panels in rows, from the top down. It displays as an SVG document.
#[derive(Default)]
pub(crate) struct Figure {
    rows: Vec<Vec<Panel>>,
}

impl Figure {
    /// Adds panels side by side, below those that are there.
    pub(crate) fn row(mut self, panels: impl IntoIterator<Item = Panel>) -> Self {
        self.rows.push(panels.into_iter().collect());
        self
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let paper = Rectangle::new()
            .set("width", "100%")
            .set("height", "100%")
            .set("fill", "white");
        let mut document = Document::new().add(paper);
        let (mut width, mut top) = (0.0_f64, 0.0_f64);
        for row in &self.rows {
            let (mut left, mut bottom) = (0.0, top);
            for panel in row {
                let (drawing, [panel_width, panel_height]) = panel.draw();
                document = document
                    .add(drawing.set("transform", format!("translate({left:.0} {top:.0})")));
                left += panel_width;
                bottom = bottom.max(top + panel_height);
            }
            (width, top) = (width.max(left).ceil(), bottom.ceil());
        }
        let document = document
            .set("viewBox", (0, 0, width, top))
            .set("width", width)
            .set("height", top)
            .set("font-family", "Helvetica, Arial, sans-serif")
            .set("font-size", FONT_SIZE);
        writeln!(f, "{document}")
    }
}

fn text(content: &str, x: f64, y: f64, anchor: &str) -> Text {
    Text::new(printable(content))
        .set("x", pixel(x))
        .set("y", pixel(y))
        .set("text-anchor", anchor)
}

/// A generous estimate, since the viewer chooses the font.
fn text_width(content: &str) -> f64 {
    content
        .chars()
        .map(|c| if c < '\u{1100}' { 0.6 } else { 1.0 })
        .sum::<f64>()
        * FONT_SIZE
}

/// A tenth of a pixel is as fine as anyone sees, and keeps the file small.
fn pixel(position: f64) -> f64 {
    (position * 10.0).round() / 10.0
}
