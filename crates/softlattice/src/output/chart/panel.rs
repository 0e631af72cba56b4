use std::fmt::Write;

use svg::Node;
use svg::node::element::{Group, Path};

use super::axis::Axis;
use super::text::{FONT_SIZE, pixel, text, text_width};

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [&str; 7] = [
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000",
];
const LINE_HEIGHT: f64 = 1.5 * FONT_SIZE;
const SWATCH: f64 = 24.0;

/// How a line or a dot is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    colour: &'static str,
    width: f64,
    opacity: f64,
    dashed: bool,
}

impl Pen {
    /// For data that stands behind the result, and for guides.
    pub(crate) const GREY: Self = Self {
        colour: "#707070",
        width: 1.0,
        opacity: 1.0,
        dashed: false,
    };
    const GRID: Self = Self {
        colour: "#e6e6e6",
        ..Self::GREY
    };

    /// The pen of the `index`th series. Colours repeat after seven.
    pub(crate) fn series(index: usize) -> Self {
        Self {
            colour: COLOURS[index % COLOURS.len()],
            width: 2.0,
            ..Self::GREY
        }
    }

    /// The width of a line or the diameter of a dot, in pixels.
    pub(crate) fn width(self, width: f64) -> Self {
        Self { width, ..self }
    }

    pub(crate) fn opacity(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }

    pub(crate) fn dashed(self) -> Self {
        Self {
            dashed: true,
            ..self
        }
    }

    fn stroke(self, data: String) -> Path {
        let mut path = Path::new()
            .set("d", data)
            .set("stroke", self.colour)
            .set("stroke-width", self.width);
        if self.opacity < 1.0 {
            path.assign("stroke-opacity", self.opacity);
        }
        if self.dashed {
            path.assign("stroke-dasharray", "5 5");
        }
        path
    }
}

/// One plot. Marks are given in the units of its axes, and later ones lie on top.
pub(crate) struct Panel {
    title: String,
    x: Axis,
    y: Axis,
    width: f64,
    height: f64,
    marks: Group,
    /// Each name with its pen, and the length of the line that shows the pen.
    legend: Vec<(String, Pen, f64)>,
}

impl Panel {
    /// A panel whose plot, without the labels around it, is `width` by `height` pixels.
    pub(crate) fn new(
        title: impl Into<String>,
        x: Axis,
        y: Axis,
        [width, height]: [f64; 2],
    ) -> Self {
        Self {
            title: title.into(),
            x,
            y,
            width,
            height,
            marks: Group::new(),
            legend: Vec::new(),
        }
    }

    /// Joins the points. A NaN lifts the pen.
    pub(crate) fn line(&mut self, pen: Pen, points: impl IntoIterator<Item = (f64, f64)>) {
        let (mut data, mut command) = (String::new(), 'M');
        for point in points {
            command = match self.position(point) {
                Some((x, y)) => write!(data, "{command}{x} {y}").map_or('M', |()| 'L'),
                None => 'M',
            };
        }
        self.marks.append(pen.stroke(data));
    }

    /// Puts a dot on each point.
    pub(crate) fn dots(&mut self, pen: Pen, points: impl IntoIterator<Item = (f64, f64)>) {
        // A line of no length with round ends is the shortest way to write a dot.
        let dots = points
            .into_iter()
            .filter_map(|point| self.position(point))
            .map(|(x, y)| format!("M{x} {y}h0"));
        let path = Pen {
            dashed: false,
            ..pen
        }
        .stroke(dots.collect());
        self.marks.append(path);
    }

    /// Writes just above a point, on the side where the plot has more room.
    pub(crate) fn label(&mut self, content: &str, point: (f64, f64)) {
        if let Some((x, y)) = self.position(point) {
            let (shift, anchor) = if x > self.width / 2.0 {
                (-6.0, "end")
            } else {
                (6.0, "start")
            };
            self.marks.append(
                text(content, x + shift, (y - 6.0).max(FONT_SIZE), anchor)
                    .set("fill", "black")
                    // A white rim keeps the text legible over other marks.
                    .set("stroke", "white")
                    .set("stroke-width", 3)
                    .set("paint-order", "stroke"),
            );
        }
    }

    /// Adds an entry to the legend, which stands above the plot.
    pub(crate) fn legend(&mut self, pen: Pen, name: impl Into<String>) {
        self.legend.push((name.into(), pen, SWATCH));
    }

    /// Adds an entry to the legend for [`dots`](Self::dots).
    pub(crate) fn dot_legend(&mut self, pen: Pen, name: impl Into<String>) {
        self.legend.push((name.into(), pen, 0.0));
    }

    fn position(&self, (x, y): (f64, f64)) -> Option<(f64, f64)> {
        let (x, y) = (
            self.x.fraction(x) * self.width,
            (1.0 - self.y.fraction(y)) * self.height,
        );
        (!x.is_nan() && !y.is_nan()).then(|| (pixel(x), pixel(y)))
    }

    /// The drawing with its labels, and its width and height.
    pub(super) fn draw(&self) -> (Group, [f64; 2]) {
        let widest_tick = self
            .y
            .ticks
            .iter()
            .map(|(_, label)| text_width(label))
            .fold(0.0, f64::max);
        let left = widest_tick + 2.0 * LINE_HEIGHT;
        let (legend, legend_height) = self.draw_legend();
        let top = 2.0 * LINE_HEIGHT + legend_height;

        let title =
            text(&self.title, 0.0, -legend_height - 10.0, "start").set("font-weight", "bold");
        let x_label = text(
            &self.x.label,
            self.width / 2.0,
            self.height + 2.0 * LINE_HEIGHT,
            "middle",
        );
        let y_label = text(
            &self.y.label,
            -self.height / 2.0,
            LINE_HEIGHT - left,
            "middle",
        )
        .set("transform", "rotate(-90)");
        let marks = self
            .marks
            .clone()
            .set("fill", "none")
            .set("stroke-linecap", "round")
            .set("stroke-linejoin", "round");
        let plot = self
            .draw_axes()
            .add(marks)
            .add(title)
            .add(x_label)
            .add(y_label)
            .add(legend.set("transform", format!("translate(0 {})", -legend_height)))
            .set("transform", format!("translate({left:.0} {top:.0})"));
        let width = self.width.max(1.05 * text_width(&self.title));
        (
            Group::new().add(plot),
            [
                left + width + 2.0 * LINE_HEIGHT,
                top + self.height + 3.0 * LINE_HEIGHT,
            ],
        )
    }

    fn draw_axes(&self) -> Group {
        let (width, height) = (self.width, self.height);
        let (mut labels, mut grid) = (Group::new(), String::new());
        for (value, label) in &self.x.ticks {
            let x = pixel(self.x.fraction(*value) * width);
            grid += &format!("M{x} 0V{height}");
            labels.append(text(label, x, height + LINE_HEIGHT, "middle"));
        }
        for (value, label) in &self.y.ticks {
            let y = pixel((1.0 - self.y.fraction(*value)) * height);
            grid += &format!("M0 {y}H{width}");
            labels.append(text(label, -6.0, y + FONT_SIZE / 3.0, "end"));
        }
        let frame = Pen::GREY
            .stroke(format!("M0 0V{height}H{width}"))
            .set("fill", "none");
        Group::new()
            .add(Pen::GRID.stroke(grid))
            .add(frame)
            .add(labels)
    }

    /// The entries flow like words, in as many lines as they need.
    fn draw_legend(&self) -> (Group, f64) {
        let (mut legend, mut x, mut height) = (Group::new(), f64::INFINITY, 0.0);
        for (name, pen, length) in &self.legend {
            let width = SWATCH + 6.0 + text_width(name);
            if x + width > self.width {
                (x, height) = (0.0, height + LINE_HEIGHT);
            }
            let sample = format!(
                "M{} {}h{length}",
                pixel(x + SWATCH - length),
                height - FONT_SIZE
            );
            legend.append(pen.stroke(sample).set("stroke-linecap", "round"));
            legend.append(text(name, x + SWATCH + 6.0, height - 8.0, "start"));
            x += width + 10.0;
        }
        (legend, height)
    }
}
