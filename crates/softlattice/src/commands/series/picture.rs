//! The data with its inverse transforms, and the three sets of each class.

use anyhow::Result;
use ftrans::{BasicFunction, Components, ContextualPartition, Label, Levels, Partition, Unit};

use super::cloud::Cloud;
use super::rows::Series;
use super::unit;
use crate::output::{Axis, Figure, Panel, Pen};

const SECONDS_A_DAY: f64 = 86_400.0;
const WIDTH: f64 = 840.0;
const DATA_SIZE: [f64; 2] = [WIDTH, 330.0];
const SETS_SIZE: [f64; 2] = [390.0, 80.0];
const SETS_IN_A_ROW: usize = 2;
/// More curves than this would repeat colours.
const MOST_CURVES: usize = 7;

pub(super) fn smooth(series: &mut Series, components: &Components) -> Result<Figure> {
    let height = |x: &[f64]| components.inverse_at(x).ok().flatten();
    let panel = data_panel(
        series,
        components,
        &[("inverse transform", Pen::series(0), &height)],
    )?;
    Ok(Figure::default().row([panel]))
}

pub(super) fn partition(series: &mut Series, partition: &ContextualPartition) -> Result<Figure> {
    let level =
        |pick: fn(Levels) -> f64| move |x: &[f64]| partition.levels_at(x).ok().flatten().map(pick);
    let curves: [Curve<'_>; 3] = [
        ("mean", set_pen(1), &level(|levels| levels.mean)),
        ("lower", set_pen(0), &level(|levels| levels.lower)),
        ("upper", set_pen(2), &level(|levels| levels.upper)),
    ];
    let mut figure = Figure::default().row([data_panel(series, partition.components(), &curves)?]);

    // One axis for all, so that the classes can be compared.
    let ends = partition
        .iter()
        .flatten()
        .flat_map(|Levels { lower, upper, .. }| {
            let shoulder = (upper - lower) / 4.0;
            [lower - shoulder, upper + shoulder]
        });
    let axis = Axis::around(series.y_name(), ends);
    let mut panels = partition
        .components()
        .names()
        .zip(partition.iter())
        .peekable();
    while panels.peek().is_some() {
        let row = panels.by_ref().take(SETS_IN_A_ROW);
        let row = row.map(|(name, levels)| sets_panel(name, levels, &axis));
        figure = figure.row(row.collect::<Result<Vec<_>>>()?);
    }
    Ok(figure)
}

/// A name, a pen and a height for each context.
type Curve<'a> = (&'a str, Pen, &'a dyn Fn(&[f64]) -> Option<f64>);

/// Blue for low, green for medium and red for high.
fn set_pen(set: usize) -> Pen {
    Pen::series([0, 2, 1][set])
}

/// A curve, traced from pixel to pixel.
struct Line {
    name: String,
    pen: Pen,
    points: Vec<(f64, f64)>,
}

/// With a `second` context, the first curve is traced for classes of that context in turn.
fn lines(curves: &[Curve<'_>], [start, end]: [f64; 2], second: Option<&Partition>) -> Vec<Line> {
    let trace = |name: &str, pen, height: &dyn Fn(f64) -> Option<f64>| {
        let point = |pixel: u32| {
            let x = end.min(start + (end - start) * (f64::from(pixel) / WIDTH));
            (x, height(x).unwrap_or(f64::NAN))
        };
        let points = (0..=WIDTH as u32).map(point).collect();
        Line {
            name: name.to_owned(),
            pen,
            points,
        }
    };
    let Some(classes) = second.map(Partition::functions) else {
        let line = |&(name, pen, height): &Curve<'_>| trace(name, pen, &|x| height(&[x]));
        return curves.iter().map(line).collect();
    };
    let (_, _, height) = curves[0];
    let line = |(index, class): (usize, &BasicFunction)| {
        let centre = class.trapezoid.centre();
        trace(&class.name, Pen::series(index), &|x| height(&[x, centre]))
    };
    let shown = classes.iter().step_by(classes.len().div_ceil(MOST_CURVES));
    shown.enumerate().map(line).collect()
}

fn data_panel(series: &mut Series, components: &Components, curves: &[Curve<'_>]) -> Result<Panel> {
    let partitions: Vec<&Partition> = components.partitions().collect();
    let period = partitions[0].period();
    let [start, end] = period.map_or(series.extent(0)?, |period| [0.0, period]);
    let (column, unit) = series.variables()[0];
    let x_axis = x_axis(unit::describe(unit, column), unit, start, end);

    let lines = lines(curves, [start, end], partitions.get(1).copied());

    let heights = lines
        .iter()
        .flat_map(|line| &line.points)
        .map(|point| point.1);
    let values = series.extent(partitions.len())?;
    let y_axis = Axis::around(series.y_name(), heights.chain(values));
    let mut cloud = Cloud::new([&x_axis, &y_axis], DATA_SIZE);
    series.pass(|chunk| {
        for (&x, &y) in chunk.x().column(0).iter().zip(chunk.y()) {
            cloud.add([period.map_or(x, |period| x.rem_euclid(period)), y]);
        }
        Ok(())
    })?;

    let mut panel = Panel::new(
        format!("{} and its F-transform", series.y_name()),
        x_axis,
        y_axis,
        DATA_SIZE,
    );
    cloud.draw(&mut panel);
    for Line { name, pen, points } in lines {
        panel.line(pen, points);
        panel.legend(pen, name);
    }
    Ok(panel)
}

fn sets_panel(name: String, levels: Option<Levels>, axis: &Axis) -> Result<Panel> {
    let degrees = Axis::new("", 0.0, 1.3).ticks([0, 1].map(|tick| (tick.into(), tick.to_string())));
    let title = match levels {
        None => format!("{name} (no data)"),
        Some(levels) if levels.is_replaced => format!("{name} (replaced)"),
        Some(_) => name,
    };
    let mut panel = Panel::new(title, axis.clone(), degrees, SETS_SIZE);
    let (start, end) = axis.range();
    let sets = levels.map(|levels| levels.sets()).transpose()?;
    for (set, trapezoid) in sets.into_iter().flatten().enumerate() {
        let outline = trapezoid.corners().into_iter().zip([0.0, 1.0, 1.0, 0.0]);
        let outline = outline.filter(|&(y, degree)| y.is_finite() || degree > 0.0);
        panel.line(
            set_pen(set),
            outline.map(|(y, degree)| (y.clamp(start, end), degree)),
        );
        if set != 1 {
            panel.label(Label::NAMES[set], (if set == 0 { start } else { end }, 1.0));
        }
    }
    Ok(panel)
}

fn x_axis(label: String, unit: Unit, start: f64, end: f64) -> Axis {
    let axis = Axis::new(label, start, end);
    let ticks = match unit {
        Unit::Time => time_ticks(start, end),
        Unit::Cycle(cycle) => cycle.marks(),
        _ => return axis,
    };
    axis.ticks(ticks)
}

/// A few timestamps, each at the start of a month, a day, an hour or a minute where they can be.
fn time_ticks(start: f64, end: f64) -> Vec<(f64, String)> {
    const TICKS: u32 = 6;
    let apart = (end - start) / f64::from(TICKS);
    let step = [SECONDS_A_DAY, 3600.0, 60.0]
        .into_iter()
        .find(|&step| step <= apart)
        .unwrap_or(1.0);
    let apart = (apart / step).ceil().max(1.0) * step;
    let first = (start / step).ceil() * step;
    let ticks = (0..=TICKS)
        .map(|tick| first + f64::from(tick) * apart)
        .filter_map(|x| match apart > 60.0 * SECONDS_A_DAY {
            true => Some(Unit::seconds(Unit::timestamp(x)?.first_of_month())),
            false => Some(x),
        });
    ticks
        .filter(|x| (start..=end).contains(x))
        .map(|x| (x, Unit::Time.show(x)))
        .collect()
}
