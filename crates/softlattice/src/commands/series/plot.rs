//! One series as a cloud of points, with its curves and its unusual values.

use anyhow::Result;
use ftrans::{BasicFunction, Partition, Unit};

use super::cloud::Cloud;
use super::data::SeriesData;
use super::fitted::Fit;
use super::ticks::time_ticks;
use super::unusual::Unusual;
use crate::output::{Axis, Panel, Pen};

/// More curves than this would repeat colours.
const MOST_CURVES: usize = 7;
/// The room that the name of an unusual value takes, in pixels.
const NAME_WIDTH: f64 = 140.0;

/// A name, a pen and a height for each context.
pub(super) type Curve<'a> = (&'a str, Pen, &'a dyn Fn(&[f64]) -> Option<f64>);

/// A curve, traced from pixel to pixel.
struct Trace {
    name: String,
    pen: Pen,
    points: Vec<(f64, f64)>,
}

#[derive(Clone, Copy)]
pub(super) struct Plot<'a> {
    pub(super) fit: &'a Fit,
    /// The unusual values of all the series, from the rarest.
    pub(super) marked: &'a [Unusual],
    pub(super) size: [f64; 2],
    pub(super) has_legend: bool,
}

impl Plot<'_> {
    /// The data against its first context, with `curves` through it.
    pub(super) fn with_curves(self, data: &mut SeriesData, curves: &[Curve<'_>]) -> Result<Panel> {
        let (series, variable) = (self.fit.series, &data.variables()[0]);
        let partitions: Vec<&Partition> = self.fit.components.partitions().collect();
        let period = partitions[0].period();
        let range = period.map_or(data.overviews[series].x[0], |period| [0.0, period]);
        let x_axis = self.x_axis(variable.describe(), variable.unit(), range);

        let traces = self.traces(curves, range, partitions.get(1).copied());
        let heights = traces.iter().flat_map(|it| &it.points).map(|point| point.1);
        let y_axis = Axis::around(data.y_name(series), heights.chain(data.overviews[series].y));
        let title = match data.group_name(series) {
            Some(group) => format!("{group}: {}", data.y_name(series)),
            None => format!("{} and its F-transform", data.y_name(series)),
        };
        let place = |x: f64, _| period.map_or(x, |period| x.rem_euclid(period));
        let mut panel = self.cloud(data, title, [x_axis, y_axis], place)?;
        for Trace { name, pen, points } in traces {
            panel.line(pen, points);
            if self.has_legend {
                panel.legend(pen, name);
            }
        }
        self.mark(&mut panel, range, place);
        Ok(panel)
    }

    /// Where the context repeats, the data through time, which shows when the unusual values came.
    pub(super) fn timeline(self, data: &mut SeriesData) -> Result<Option<Panel>> {
        let (series, variable) = (self.fit.series, &data.variables()[0]);
        let period = self
            .fit
            .components
            .partitions()
            .next()
            .and_then(Partition::period);
        let range @ [first, last] = data.overviews[series].unwrapped;
        if period.is_none_or(|period| last - first <= period) {
            return Ok(None);
        }
        let (unit, scale) = match variable.unit() {
            Unit::Cycle(cycle) => (Unit::Time, Unit::seconds_per_step(cycle)),
            unit => (unit, 1.0),
        };
        let range = range.map(|end| end * scale);
        let x_axis = self.x_axis(variable.name.clone(), unit, range);
        let y_axis = Axis::around(data.y_name(series), data.overviews[series].y);
        let (title, place) = ("When the unusual values came".to_owned(), |_, time| {
            time * scale
        });
        let mut panel = self.cloud(data, title, [x_axis, y_axis], place)?;
        self.mark(&mut panel, range, place);
        Ok(Some(panel))
    }

    /// `place` gives a point's place on the x axis, from its first variable and its unwrapped time.
    fn cloud(
        self,
        data: &mut SeriesData,
        title: String,
        [x_axis, y_axis]: [Axis; 2],
        place: impl Fn(f64, f64) -> f64,
    ) -> Result<Panel> {
        let mut cloud = Cloud::new([&x_axis, &y_axis], self.size);
        data.pass(self.fit.series, |chunk| {
            let times = chunk.unwrapped();
            for ((&x, &time), &y) in chunk.x().column(0).iter().zip(times).zip(chunk.y()) {
                cloud.add([place(x, time), y]);
            }
            Ok(())
        })?;
        let mut panel = Panel::new(title, x_axis, y_axis, self.size);
        cloud.draw(&mut panel);
        Ok(panel)
    }

    fn mark(self, panel: &mut Panel, [start, end]: [f64; 2], place: impl Fn(f64, f64) -> f64) {
        let pen = Pen::series(6).width(5.0);
        let own = || self.marked.iter().filter(|it| it.series == self.fit.series);
        let point = |it: &Unusual| (place(it.x[0], it.unwrapped), it.y);
        if self.has_legend && !self.marked.is_empty() {
            panel.dot_legend(
                pen,
                format!("the {} most unusual, named if ringed", self.marked.len()),
            );
        }
        // A name runs from its mark towards the middle. The rarest have first call on the room.
        let (room, middle) = (
            NAME_WIDTH / self.size[0] * (end - start),
            start.midpoint(end),
        );
        let centre = |it: &Unusual| point(it).0 + (room / 2.0).copysign(middle - point(it).0);
        let mut named: Vec<&Unusual> = Vec::new();
        for unusual in own() {
            if named
                .iter()
                .all(|it| (centre(it) - centre(unusual)).abs() > room)
            {
                named.push(unusual);
            }
        }
        // The marks come last, so that no name hides one.
        for unusual in &named {
            panel.label(&unusual.texts[1], point(unusual));
        }
        panel.dots(Pen::series(3).width(11.0), named.iter().map(|it| point(it)));
        panel.dots(pen, own().map(point));
    }

    /// With a `second` context, the first curve is traced for classes of that context in turn.
    fn traces(
        self,
        curves: &[Curve<'_>],
        [start, end]: [f64; 2],
        second: Option<&Partition>,
    ) -> Vec<Trace> {
        let width = self.size[0];
        let trace = |name: &str, pen, height: &dyn Fn(f64) -> Option<f64>| {
            let point = |pixel: u32| {
                let x = end.min(start + (end - start) * (f64::from(pixel) / width));
                (x, height(x).unwrap_or(f64::NAN))
            };
            Trace {
                name: name.to_owned(),
                pen,
                points: (0..=width as u32).map(point).collect(),
            }
        };
        let Some(classes) = second.map(Partition::functions) else {
            let of_curve = |&(name, pen, height): &Curve<'_>| trace(name, pen, &|x| height(&[x]));
            return curves.iter().map(of_curve).collect();
        };
        let (_, _, height) = curves[0];
        let of_class = |(index, class): (usize, &BasicFunction)| {
            let centre = class.trapezoid.centre();
            trace(&class.name, Pen::series(index), &|x| height(&[x, centre]))
        };
        let shown = classes.iter().step_by(classes.len().div_ceil(MOST_CURVES));
        shown.enumerate().map(of_class).collect()
    }

    fn x_axis(self, label: String, unit: Unit, [start, end]: [f64; 2]) -> Axis {
        let axis = Axis::new(label, start, end);
        let axis = match unit {
            Unit::Time => axis.ticks(time_ticks(start, end)),
            Unit::Cycle(cycle) => axis.ticks(cycle.marks()),
            _ => axis,
        };
        axis.thinned(self.size[0])
    }
}
