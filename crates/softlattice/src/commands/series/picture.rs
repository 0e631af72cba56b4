//! The figures of `smooth` and `partition`.

use anyhow::{Result, bail};
use ftrans::{ContextualPartition, Label, Levels};

use super::fitted::Fitted;
use super::plot::{Curve, Plot};
use super::unusual::Unusual;
use crate::output::{Axis, Figure, Panel, Pen};

const ALONE: [f64; 2] = [840.0, 330.0];
/// Below the data of a cycle.
const TIMELINE: [f64; 2] = [840.0, 190.0];
/// Up to this many series stand one above the other, and more stand three abreast.
const MOST_STACKED: usize = 4;
const STACKED: [f64; 2] = [840.0, 190.0];
const ABREAST: [f64; 2] = [290.0, 130.0];
const SETS: [f64; 2] = [235.0, 70.0];
/// Eight rows of three fill a page.
const MOST_SERIES: usize = 24;
/// With more classes, the three curves show the sets better than a panel for each would.
const MOST_SETS: usize = 12;

pub(super) fn smooth(fitted: &mut Fitted, limit: Option<usize>) -> Result<Figure> {
    let (size, abreast) = arrangement(fitted, limit)?;
    let mut panels = Vec::new();
    for fit in &fitted.fits {
        let height = |x: &[f64]| fit.components.inverse_at(x).ok().flatten();
        let curves: [Curve<'_>; 1] = [("inverse transform", Pen::series(0), &height)];
        let plot = Plot {
            fit,
            marked: &[],
            size,
            has_legend: panels.len() < abreast,
        };
        panels.push(plot.with_curves(&mut fitted.data, &curves)?);
    }
    Ok(in_rows(Figure::default(), panels, abreast))
}

/// `partitions` has one for each fit.
pub(super) fn partition(
    fitted: &mut Fitted,
    partitions: &[ContextualPartition],
    marked: &[Unusual],
    limit: Option<usize>,
) -> Result<Figure> {
    let (size, abreast) = arrangement(fitted, limit)?;
    let mut panels = Vec::new();
    for (fit, partition) in fitted.fits.iter().zip(partitions) {
        let level = |pick: fn(Levels) -> f64| {
            move |x: &[f64]| partition.levels_at(x).ok().flatten().map(pick)
        };
        let curves: [Curve<'_>; 3] = [
            ("mean", set_pen(1), &level(|levels| levels.mean)),
            (
                "lower",
                set_pen(0).width(1.2),
                &level(|levels| levels.lower),
            ),
            (
                "upper",
                set_pen(2).width(1.2),
                &level(|levels| levels.upper),
            ),
        ];
        let plot = Plot {
            fit,
            marked,
            size,
            has_legend: panels.len() < abreast,
        };
        panels.push(plot.with_curves(&mut fitted.data, &curves)?);
        if partitions.len() == 1 && !marked.is_empty() {
            panels.extend(
                Plot {
                    size: TIMELINE,
                    has_legend: false,
                    ..plot
                }
                .timeline(&mut fitted.data)?,
            );
        }
    }
    let figure = in_rows(Figure::default(), panels, abreast);
    match partitions {
        [only] if only.components().class_count() <= MOST_SETS => {
            let y_name = fitted.data.y_name(fitted.fits[0].series);
            Ok(in_rows(figure, sets_panels(only, y_name)?, 3))
        }
        _ => Ok(figure),
    }
}

/// The size of each series' plot, and how many stand abreast.
fn arrangement(fitted: &Fitted, limit: Option<usize>) -> Result<([f64; 2], usize)> {
    let limit = limit.unwrap_or(MOST_SERIES);
    Ok(match fitted.fits.len() {
        1 => (ALONE, 1),
        2..=MOST_STACKED => (STACKED, 1),
        count if count <= limit => (ABREAST, 3),
        count => bail!(
            "{count} series are more than the {limit} that fit a picture; name fewer with --y, or raise --limit"
        ),
    })
}

fn in_rows(mut figure: Figure, panels: Vec<Panel>, abreast: usize) -> Figure {
    let mut panels = panels.into_iter();
    while panels.len() > 0 {
        figure = figure.row(panels.by_ref().take(abreast));
    }
    figure
}

/// Blue for low, green for medium and red for high.
fn set_pen(set: usize) -> Pen {
    Pen::series([0, 2, 1][set])
}

fn sets_panels(partition: &ContextualPartition, y_name: &str) -> Result<Vec<Panel>> {
    // One axis for all, so that the classes can be compared.
    let ends = partition
        .iter()
        .flatten()
        .flat_map(|Levels { lower, upper, .. }| {
            let shoulder = (upper - lower) / 4.0;
            [lower - shoulder, upper + shoulder]
        });
    let axis = Axis::around(y_name, ends).thinned(SETS[0]);
    let classes = partition.components().names().zip(partition.iter());
    classes
        .map(|(name, levels)| sets_panel(name, levels, &axis))
        .collect()
}

fn sets_panel(name: String, levels: Option<Levels>, axis: &Axis) -> Result<Panel> {
    let degrees = Axis::new("", 0.0, 1.3).ticks([0, 1].map(|tick| (tick.into(), tick.to_string())));
    let title = match levels {
        None => format!("{name} (no data)"),
        Some(levels) if levels.is_replaced => format!("{name} (replaced)"),
        Some(_) => name,
    };
    let mut panel = Panel::new(title, axis.clone(), degrees, SETS);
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
