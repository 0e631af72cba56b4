//! The slopes of the components of degree 1.

use fuzzy_core::Partition;

use super::moments::Moments;
use crate::basis::{Basis, MOST_VARIABLES};
use crate::slopes::{Trend, is_confirmed, least_variance};

type PerVariable = [f64; MOST_VARIABLES];

/// For each class in turn, its slope along each variable. Empty at degree 0.
pub(super) fn slopes(basis: &Basis, moments: &Moments) -> Vec<f64> {
    let count = moments.slope_count;
    let periods: Vec<_> = basis.partitions().map(Partition::period).collect();
    let (mut slopes, mut trends) = (Vec::new(), None);
    for class in (0..basis.class_count()).filter(|_| count > 0) {
        let mut reaches = PerVariable::default();
        for (variable, centroid) in moments.centroid(class).iter().enumerate() {
            let corners = basis.factor(class, variable).trapezoid.corners();
            let distances = corners.map(|corner| centroid.distance_to(corner).abs());
            let finite = distances.into_iter().filter(|it| it.is_finite());
            reaches[variable] = finite.fold(0.0, f64::max);
        }
        let (mut own, is_narrow) = solve(moments, class, &periods, reaches.map(least_variance));
        if is_narrow {
            let (plain, _) = solve(moments, class, &periods, PerVariable::default());
            let trends = trends.get_or_insert_with(|| overall_trends(moments, &periods));
            if is_confirmed(&plain, &reaches, trends) {
                own = plain;
            }
        }
        slopes.extend(&own[..count]);
    }
    slopes
}

fn overall_trends(moments: &Moments, periods: &[Option<f64>]) -> Vec<Trend> {
    let all = moments.pooled();
    let (slopes, _) = solve(&all, 0, periods, PerVariable::default());
    let trend = |variable| Trend {
        slope: slopes[variable],
        variance: all.variance(0, variable),
    };
    (0..all.slope_count).map(trend).collect()
}

/// The least-squares slopes of a class, with each variance raised to its `least`, and whether any
/// had to be. A variable has the slope 0 if it varies only by rounding, or only along with the
/// variables before it.
fn solve(
    moments: &Moments,
    class: usize,
    periods: &[Option<f64>],
    least: PerVariable,
) -> (PerVariable, bool) {
    let (count, mut is_raised) = (moments.slope_count, false);
    let mut rows = [[0.0; MOST_VARIABLES + 1]; MOST_VARIABLES];
    for (row, entries) in rows
        .iter_mut()
        .zip(moments.covariances(class).chunks(count + 1))
    {
        row[..=count].copy_from_slice(entries);
    }
    // Gauss–Jordan elimination, which on a covariance matrix needs no exchange of rows.
    for (variable, centroid) in moments.centroid(class).iter().enumerate() {
        // Wrapping brings along the rounding of an x that may be many periods large: up to half a
        // million of them, at 10⁻¹⁰ of a period.
        let rounding = (2.0 * f64::EPSILON * centroid.get().abs())
            .max(1e-10 * periods[variable].unwrap_or(0.0));
        // Elimination leaves up to a few thousand roundings of a variance where it should leave 0.
        let noise = rounding
            .powi(2)
            .max(1e-12 * moments.variance(class, variable));
        let variance = rows[variable][variable];
        let pivot = match variance > noise {
            true => {
                is_raised |= variance < least[variable];
                rows[variable].map(|entry| entry / variance.max(least[variable]))
            }
            false => [0.0; MOST_VARIABLES + 1],
        };
        for row in &mut rows[..count] {
            let factor = row[variable];
            (0..=count).for_each(|column| row[column] -= factor * pivot[column]);
        }
        rows[variable] = pivot;
    }
    (rows.map(|row| row[count]), is_raised)
}
