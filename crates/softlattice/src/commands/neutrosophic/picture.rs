//! The picture of `fuzzify`: objects by quantities, each cell with its course through the cycle.

use std::fmt::Write;

use anyhow::{Result, bail};
use fca::{Course, Neutrosophic};
use svg::Node;
use svg::node::element::{Group, Path, Rectangle};

use super::overview::Overview;
use super::words::{BANDS, degree};
use crate::output::{page, text, text_width};

/// More cells than this fill several pages.
pub(super) const DEFAULT_LIMIT: usize = 1000;
/// The colours of the three bands, which stay apart for colour-blind readers.
const COLOURS: [&str; 3] = ["#b9dcf2", "#f7e3a1", "#d55e00"];
const LINE: f64 = 16.0;
const PLOT_WIDTH: f64 = 168.0;
const PLOT_HEIGHT: f64 = 44.0;
const COLUMN: f64 = PLOT_WIDTH + LINE;
const ROW: f64 = PLOT_HEIGHT + 1.5 * LINE;

pub(super) fn draw(overview: &Overview<'_>, limit: usize) -> Result<String> {
    let (objects, quantities) = (overview.degrees.objects(), overview.degrees.attributes());
    let cells = objects.len() * quantities.len();
    if cells > limit {
        bail!(
            "the picture would have {cells} cells, and the limit is {limit}; \
             leave out quantities with --exclude, or raise --limit"
        );
    }
    let widest = |names: &[String]| {
        names
            .iter()
            .map(|name| text_width(name))
            .fold(0.0, f64::max)
    };
    let (left, column) = (
        widest(objects) + 2.0 * LINE,
        COLUMN.max(widest(quantities) + LINE),
    );
    let (mut picture, [key_width, key_height]) = key(overview);
    let top = key_height + 3.0 * LINE;
    let bottom = top + objects.len() as f64 * ROW;

    for (at, quantity) in quantities.iter().enumerate() {
        let x = left + at as f64 * column;
        picture.append(text(quantity, x, top - 1.5 * LINE, "start").set("font-weight", "bold"));
        for (across, name) in ticks(overview) {
            for y in [top - 4.0, bottom + 6.0] {
                picture.append(text(&name, x + across + 2.0, y, "start").set("font-size", 10));
            }
        }
    }
    for (object, courses) in overview.readings.courses().enumerate() {
        let y = top + object as f64 * ROW;
        picture.append(text(
            &objects[object],
            left - 8.0,
            y + PLOT_HEIGHT / 2.0 + 4.0,
            "end",
        ));
        for (at, course) in courses.iter().enumerate() {
            let place = format!("translate({:.0} {y})", left + at as f64 * column);
            picture.append(cell(overview, [object, at], course).set("transform", place));
        }
    }
    let width = key_width.max(left + quantities.len() as f64 * column);
    Ok(page(picture, width, bottom + LINE))
}

/// How to read the picture, and its width and height.
fn key(overview: &Overview<'_>) -> (Group, [f64; 2]) {
    let title = match overview.cycle {
        Some(cycle) => format!("Mean degrees through the {cycle}"),
        None => "Mean degrees".to_owned(),
    };
    let mut key =
        Group::new().add(text(&title, LINE, 1.5 * LINE, "start").set("font-weight", "bold"));
    let mut x = 3.0 * LINE + text_width(&title);
    for (band, colour) in BANDS.into_iter().zip(COLOURS) {
        let swatch = Rectangle::new()
            .set("width", 12)
            .set("height", 12)
            .set("fill", colour);
        key.append(swatch.set("x", x.round()).set("y", 1.5 * LINE - 10.0));
        key.append(text(band, x + LINE, 1.5 * LINE, "start"));
        x += 2.0 * LINE + text_width(band);
    }
    let lines = [
        "Below each plot, on the left: the mean degree of acceptable, with ✓ if it is at least 0.5.",
        match overview.cycle {
            Some(_) => {
                "On the right: that of unacceptable, and its seasons from the worst down. White means no readings."
            }
            None => "On the right: that of unacceptable.",
        },
    ];
    for (line, y) in lines.into_iter().zip([2.75 * LINE, 3.75 * LINE]) {
        key.append(text(line, LINE, y, "start"));
        x = x.max(LINE + text_width(line));
    }
    (key, [x, 4.0 * LINE])
}

/// Named places across a plot, thinned out until their names fit.
fn ticks(overview: &Overview<'_>) -> Vec<(f64, String)> {
    let Some(cycle) = overview.cycle else {
        return Vec::new();
    };
    let mut marks = cycle.marks();
    marks.retain(|&(place, _)| place < cycle.period());
    let step = marks.len().div_ceil(7);
    let across = |(place, name)| (PLOT_WIDTH * place / cycle.period(), name);
    marks.into_iter().step_by(step).map(across).collect()
}

fn cell(overview: &Overview<'_>, [object, quantity]: [usize; 2], course: &Course) -> Group {
    let value = overview.degrees.values()[[object, quantity]];
    let steps = match overview.cycle {
        Some(_) => course.running_means(),
        None => vec![Some(value)],
    };
    // Each band is drawn from the floor, behind those that are stacked below it.
    let mut cell = Group::new();
    for (band, colour) in COLOURS.into_iter().enumerate() {
        cell.append(Path::new().set("d", area(&steps, band)).set("fill", colour));
    }
    let mut frame = format!("M0 0H{PLOT_WIDTH}V{PLOT_HEIGHT}H0Z");
    frame.extend(ticks(overview).iter().map(|(x, _)| format!("M{x:.1} 0v3")));
    cell.append(
        Path::new()
            .set("d", frame)
            .set("fill", "none")
            .set("stroke", "#999"),
    );

    let y = PLOT_HEIGHT + LINE - 3.0;
    let is_acceptable = overview.acceptable.has(object, quantity);
    cell.append(match is_acceptable {
        true => {
            text(&format!("{} ✓", degree(value.truth)), 0.0, y, "start").set("font-weight", "bold")
        }
        false => text(&degree(value.truth), 0.0, y, "start"),
    });
    let unacceptable = overview.unacceptable(value, course);
    cell.add(text(&unacceptable, PLOT_WIDTH, y, "end").set("fill", "#a04600"))
}

/// The outline of a band stacked on the worse ones.
fn area(steps: &[Option<Neutrosophic>], band: usize) -> String {
    let mut outline = format!("M0 {PLOT_HEIGHT}");
    for (step, value) in steps.iter().enumerate() {
        let grades = value.map_or([0.0; 3], |value| value.grades().map(|grade| grade.get()));
        // Bands that overlap can sum to more than the plot's height.
        let share = grades[band..].iter().sum::<f64>() / grades.iter().sum::<f64>().max(1.0);
        let end = PLOT_WIDTH * (step + 1) as f64 / steps.len() as f64;
        let _ = write!(outline, "V{:.1}H{end:.1}", PLOT_HEIGHT * (1.0 - share));
    }
    outline + &format!("V{PLOT_HEIGHT}Z")
}
