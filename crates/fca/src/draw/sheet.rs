//! A scene between its title and its legend.

use super::geometry::Point;
use super::scene::Scene;
use super::text::{LINE_HEIGHT, Paragraph, printable};

pub(super) const MARGIN: f64 = 10.0;
/// Prose is as wide as the scene, but within the widths that read well.
const PROSE_WIDTHS: (f64, f64) = (380.0, 720.0);
/// How much wider bold letters are, at most.
const BOLD: f64 = 1.15;

pub(super) struct Sheet {
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) scene: Scene,
    /// It starts at the top margin.
    pub(super) title: Paragraph,
    pub(super) legend: Paragraph,
    pub(super) legend_top: f64,
}

impl Sheet {
    pub(super) fn new(mut scene: Scene, title: Option<&str>, legend: &[String]) -> Self {
        let bounds = scene.bounds();
        let prose_width = bounds.width().clamp(PROSE_WIDTHS.0, PROSE_WIDTHS.1);
        let title = title.map(|title| Paragraph::prose(&printable(title), prose_width / BOLD));
        let title = title.unwrap_or_default();
        let lines = |text: &String| Paragraph::prose(&printable(text), prose_width).lines;
        let legend = Paragraph {
            lines: legend.iter().flat_map(lines).collect(),
        };

        let room_for = |text: &Paragraph| {
            if text.is_empty() {
                0.0
            } else {
                text.height() + LINE_HEIGHT
            }
        };
        let width = bounds.width().max(BOLD * title.width()).max(legend.width());
        let top = MARGIN + room_for(&title);
        scene.move_to(Point::new(MARGIN + (width - bounds.width()) / 2.0, top));
        let bottom = top + bounds.height();
        Self {
            width: (width + 2.0 * MARGIN).ceil(),
            height: (bottom + room_for(&legend) + MARGIN).ceil(),
            scene,
            title,
            legend,
            legend_top: bottom + LINE_HEIGHT,
        }
    }
}
