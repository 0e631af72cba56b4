use fuzzy_core::{Cycle, Partition};
use jiff::SignedDuration;
use jiff::civil::{DateTime, date};

use crate::Result;

const SECONDS_A_DAY: f64 = 86_400.0;
const EPOCH: DateTime = date(1970, 1, 1).at(0, 0, 0, 0);

/// What the numbers of a context variable stand for.
///
/// ```
/// use ftrans::{Partition, Unit};
///
/// let [start, end] = ["2024-03-01".parse()?, "2024-03-03".parse()?].map(Unit::seconds);
/// let days = Unit::Time.name_nodes(Partition::uniform(start, end, 3)?)?;
/// assert_eq!(days.functions()[1].name, "2024-03-02");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Plain numbers.
    Number,
    /// Timestamps on a line, as [`seconds`](Self::seconds).
    Time,
    /// Timestamps as their [places](Cycle::place) in a cycle.
    Cycle(Cycle),
}

impl Unit {
    /// The seconds from the start of 1970 to a timestamp.
    #[inline]
    pub fn seconds(timestamp: DateTime) -> f64 {
        timestamp.duration_since(EPOCH).as_secs_f64()
    }

    /// The inverse of [`seconds`](Self::seconds), for the years that a timestamp can have.
    pub fn timestamp(seconds: f64) -> Option<DateTime> {
        let since = SignedDuration::try_from_secs_f64(seconds).ok()?;
        EPOCH.checked_add(since).ok()
    }

    /// How many seconds a step of 1 in a cycle takes. A timestamp's [`seconds`](Self::seconds),
    /// divided by this, are its [unwrapped](crate::Points::unwrapped) time.
    pub fn seconds_per_step(cycle: Cycle) -> f64 {
        if cycle == Cycle::Day {
            3600.0
        } else {
            SECONDS_A_DAY
        }
    }

    /// A number as people write it: a [`Time`](Self::Time) is a date, with its time of day if any.
    pub fn show(self, x: f64) -> String {
        match Self::timestamp(x).filter(|_| self == Self::Time) {
            Some(time) if time == time.start_of_day() => time.date().to_string(),
            Some(time) => format!("{} {}", time.date(), time.time()),
            None => x.to_string(),
        }
    }

    /// The stretch of time that people want slopes for, and what to multiply a slope by to get it.
    pub fn slope_step(self) -> (Option<&'static str>, f64) {
        match self {
            Self::Number => (None, 1.0),
            Self::Time => (Some("day"), SECONDS_A_DAY),
            Self::Cycle(cycle) => (Some(cycle.unit()), 1.0),
        }
    }

    /// Names triangles in [`Time`](Self::Time) after their peaks. A name is rounded to the day,
    /// hour, minute or second, whichever is first to be under a twentieth of the least gap.
    ///
    /// # Errors
    ///
    /// [`Error::Value`](crate::Error::Value) if two peaks are too close to have different names.
    pub fn name_nodes(self, partition: Partition) -> Result<Partition> {
        if self != Self::Time {
            return Ok(partition);
        }
        let classes = partition.functions().iter();
        let nodes: Vec<f64> = classes.map(|class| class.trapezoid.corners()[1]).collect();
        let gaps = nodes.windows(2).map(|pair| pair[1] - pair[0]);
        let least_gap = gaps.fold(f64::INFINITY, f64::min);
        let step = [SECONDS_A_DAY, 3600.0, 60.0, 1.0]
            .into_iter()
            .find(|step| 20.0 * step < least_gap);
        let name = |&node: &f64| self.show(step.map_or(node, |step| (node / step).round() * step));
        Ok(partition.renamed(nodes.iter().map(name))?)
    }
}
