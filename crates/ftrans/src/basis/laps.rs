//! Classes laid on a line, so that a periodic partition can be treated like any other.

use fuzzy_core::{Partition, Trapezoid};

use crate::Result;

/// A class on the line. One that runs past the end of the period has two laps.
pub(super) struct Lap {
    pub(super) class: usize,
    /// What takes a point of the lap back to the class as it was written.
    pub(super) shift: f64,
    pub(super) trapezoid: Trapezoid,
}

/// The laps of each class in turn. On a periodic domain, they cover one period from 0.
pub(super) fn unroll(partition: &Partition) -> Result<Vec<Lap>> {
    let trapezoids = partition
        .functions()
        .iter()
        .map(|function| function.trapezoid);
    let Some(period) = partition.period() else {
        let lap = |(class, trapezoid)| Lap {
            class,
            shift: 0.0,
            trapezoid,
        };
        return Ok(trapezoids.enumerate().map(lap).collect());
    };
    let mut written: Vec<f64> = trapezoids.clone().flat_map(Trapezoid::corners).collect();
    written.retain(|corner| (0.0..period).contains(corner));
    written.extend([0.0, period]);
    written.sort_unstable_by(f64::total_cmp);

    let mut laps = Vec::new();
    for (class, trapezoid) in trapezoids.enumerate() {
        let turns = (trapezoid.corners()[0] / period).floor();
        for shift in [turns, turns + 1.0, turns - 1.0].map(|turns| turns * period) {
            // 24.1 − 24 is not quite 0.1, and must not leave a sliver beside a class that starts there.
            let rounding = if shift == 0.0 {
                0.0
            } else {
                2.0 * f64::EPSILON * (shift.abs() + period)
            };
            let [a, b, c, d] = trapezoid
                .corners()
                .map(|corner| snap(corner - shift, &written, rounding));
            if a < period && d >= 0.0 {
                let trapezoid = Trapezoid::new(a, b, c, d)?;
                laps.push(Lap {
                    class,
                    shift,
                    trapezoid,
                });
            }
        }
    }
    Ok(laps)
}

/// The first of the sorted `marks` that is within `reach` of `x`, or else `x`.
fn snap(x: f64, marks: &[f64], reach: f64) -> f64 {
    match marks.get(marks.partition_point(|&mark| mark < x - reach)) {
        Some(&mark) if mark <= x + reach => mark,
        _ => x,
    }
}
