//! The least point of a smooth convex function, by limited-memory BFGS (Nocedal, 1980).

use std::collections::VecDeque;

/// How many of the last steps shape the next one.
const MEMORY: usize = 12;

const MOST_STEPS: usize = 60;

/// Moves `point` downhill, until a step promises to gain less than `tolerance`.
///
/// `function` gives the value at a point and fills in the gradient. `curvatures` are rough second
/// derivatives, which put the coordinates on one scale.
pub(super) fn minimise(
    point: &mut [f64],
    curvatures: &[f64],
    tolerance: f64,
    mut function: impl FnMut(&[f64], &mut [f64]) -> f64,
) {
    let mut gradient = vec![0.0; point.len()];
    let mut value = function(point, &mut gradient);
    let mut history = VecDeque::new();
    for _ in 0..MOST_STEPS {
        let mut step = direction(&gradient, curvatures, &history);
        let mut next_gradient = vec![0.0; point.len()];
        // Shorten the step until it gains a fair part of what the slope promises.
        let (next, next_value) = loop {
            let promised = -dot(&step, &gradient);
            if promised.is_nan() || promised <= tolerance {
                return;
            }
            let next: Vec<f64> = point.iter().zip(&step).map(|(at, by)| at + by).collect();
            let next_value = function(&next, &mut next_gradient);
            if value - next_value >= 1e-4 * promised {
                break (next, next_value);
            }
            step.iter_mut().for_each(|by| *by /= 3.0);
        };
        let mut change = next_gradient.clone();
        add(&mut change, -1.0, &gradient);
        if dot(&step, &change) > 0.0 {
            history.push_front((step, change));
            history.truncate(MEMORY);
        }
        point.copy_from_slice(&next);
        (value, gradient) = (next_value, next_gradient);
    }
}

/// Newton's step, as far as the `history` of steps and their changes of gradient tells it.
fn direction(
    gradient: &[f64],
    curvatures: &[f64],
    history: &VecDeque<(Vec<f64>, Vec<f64>)>,
) -> Vec<f64> {
    let scaled = |vector: &[f64]| Vec::from_iter(vector.iter().zip(curvatures).map(|(x, c)| x / c));
    let mut downhill: Vec<f64> = gradient.iter().map(|slope| -slope).collect();
    let mut shares = Vec::new();
    for (step, change) in history {
        let share = dot(step, &downhill) / dot(step, change);
        add(&mut downhill, -share, change);
        shares.push(share);
    }
    let mut direction = scaled(&downhill);
    if let Some((step, change)) = history.front() {
        let length = dot(step, change) / dot(change, &scaled(change));
        direction.iter_mut().for_each(|by| *by *= length);
    }
    for ((step, change), share) in history.iter().zip(shares).rev() {
        let correction = share - dot(change, &direction) / dot(step, change);
        add(&mut direction, correction, step);
    }
    direction
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut()
        .zip(vector)
        .for_each(|(sum, x)| *sum += factor * x);
}
