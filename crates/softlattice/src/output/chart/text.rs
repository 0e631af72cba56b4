use svg::node::element::Text;

use crate::terminal::printable;

pub(super) const FONT_SIZE: f64 = 12.0;

pub(crate) fn text(content: &str, x: f64, y: f64, anchor: &str) -> Text {
    Text::new(printable(content))
        .set("x", pixel(x))
        .set("y", pixel(y))
        .set("text-anchor", anchor)
}

/// A generous estimate, since the viewer chooses the font.
pub(crate) fn text_width(content: &str) -> f64 {
    content
        .chars()
        .map(|c| if c < '\u{1100}' { 0.6 } else { 1.0 })
        .sum::<f64>()
        * FONT_SIZE
}

/// A tenth of a pixel is as fine as anyone sees, and keeps the file small.
pub(super) fn pixel(position: f64) -> f64 {
    (position * 10.0).round() / 10.0
}
