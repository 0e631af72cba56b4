use super::text::{FONT_SIZE, text_width};

/// A labelled range, with its ticks. It runs rightwards or upwards from its start.
#[derive(Clone)]
pub(crate) struct Axis {
    pub(super) label: String,
    pub(super) ticks: Vec<(f64, String)>,
    start: f64,
    end: f64,
}

impl Axis {
    /// An axis from `start` to `end`, which may be the smaller, with ticks at round numbers.
    pub(crate) fn new(label: impl Into<String>, start: f64, end: f64) -> Self {
        let margin = if start == end {
            (start.abs() * 1e-3).max(0.5)
        } else {
            0.0
        };
        let (start, end) = (start - margin, end + margin);
        Self {
            label: label.into(),
            ticks: round_ticks(start.min(end), start.max(end)),
            start,
            end,
        }
    }

    /// An axis that holds all the finite `values`, with a little room at both ends.
    pub(crate) fn around(label: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        let (low, high) = finite
            .map(|value| (value, value))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or((0.0, 1.0));
        let room = 0.04 * (high - low);
        Self::new(label, low - room, high + room)
    }

    /// Replaces the ticks by named ones.
    pub(crate) fn ticks(self, ticks: impl IntoIterator<Item = (f64, String)>) -> Self {
        Self {
            ticks: ticks.into_iter().collect(),
            ..self
        }
    }

    /// Keeps only as many of the ticks as have room for their labels, side by side in `width` pixels.
    pub(crate) fn thinned(self, width: f64) -> Self {
        let crowding = self.ticks.windows(2).map(|pair| {
            let needed = text_width(&pair[0].1).midpoint(text_width(&pair[1].1)) + FONT_SIZE / 2.0;
            needed / ((self.fraction(pair[1].0) - self.fraction(pair[0].0)).abs() * width)
        });
        let stride = crowding.fold(1.0, f64::max).ceil() as usize;
        let ticks: Vec<_> = self.ticks.iter().step_by(stride).cloned().collect();
        self.ticks(ticks)
    }

    /// The start and the end.
    pub(crate) fn range(&self) -> (f64, f64) {
        (self.start, self.end)
    }

    /// How far along the axis a value lies, from 0 to 1. Values beyond it lie at its ends.
    pub(super) fn fraction(&self, value: f64) -> f64 {
        ((value - self.start) / (self.end - self.start)).clamp(0.0, 1.0)
    }
}

/// About five multiples of 1, 2 or 5 times a power of ten.
fn round_ticks(low: f64, high: f64) -> Vec<(f64, String)> {
    let rough = (high - low) / 7.0;
    let unit = 10_f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 5.0]
        .map(|multiple| multiple * unit)
        .into_iter()
        .find(|&step| step >= rough)
        .unwrap_or(10.0 * unit);
    let decimals = (-step.log10().floor()).max(0.0) as usize;
    let label = |value: f64| match decimals > 9 || step >= 1e12 {
        true => format!("{value:.2e}"),
        false => format!("{value:.decimals$}"),
    };
    let first = (low / step - 1e-9).ceil();
    let ticks = (0..9)
        .map(|index| (first + f64::from(index)) * step)
        .filter(|&tick| tick <= high + 1e-9 * step);
    ticks.map(|tick| (tick, label(tick))).collect()
}
