//! Charts as SVG: a figure is rows of panels, and a panel is marks between two axes.

mod axis;
mod panel;
mod text;

use std::fmt;

use svg::node::element::{Group, Rectangle};
use svg::{Document, Node};

pub(crate) use self::axis::Axis;
pub(crate) use self::panel::{Panel, Pen};
use self::text::FONT_SIZE;
pub(crate) use self::text::{text, text_width};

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
        let (mut panels, mut width, mut top) = (Group::new(), 0.0_f64, 0.0_f64);
        for row in &self.rows {
            let (mut left, mut bottom) = (0.0, top);
            for panel in row {
                let (drawing, [panel_width, panel_height]) = panel.draw();
                panels.append(drawing.set("transform", format!("translate({left:.0} {top:.0})")));
                left += panel_width;
                bottom = bottom.max(top + panel_height);
            }
            (width, top) = (width.max(left), bottom.ceil());
        }
        f.write_str(&page(panels, width, top))
    }
}

/// An SVG document with `content` on white paper.
pub(crate) fn page(content: Group, width: f64, height: f64) -> String {
    let paper = Rectangle::new()
        .set("width", "100%")
        .set("height", "100%")
        .set("fill", "white");
    let document = Document::new()
        .add(paper)
        .add(content)
        .set("viewBox", (0, 0, width.ceil(), height))
        .set("width", width.ceil())
        .set("height", height)
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("font-size", FONT_SIZE);
    format!("{document}\n")
}
