//! The definitions, written as plainly as possible.

use fuzzy_core::TSpherical;
use ndarray::ArrayView2;

use crate::{Edge, Measure, Refusal};

pub(super) fn similarity(
    measure: Measure,
    refusal: Refusal,
    weights: &[f64],
    a: &[TSpherical],
    b: &[TSpherical],
) -> f64 {
    let terms = (0..a.len()).map(|k| weights[k] * term(measure, refusal, a[k], b[k]));
    let mean = terms.sum::<f64>() / weights.iter().sum::<f64>();
    match measure {
        Measure::Euclidean => 1.0 - mean.sqrt(),
        _ => mean,
    }
}

fn term(measure: Measure, refusal: Refusal, a: TSpherical, b: TSpherical) -> f64 {
    let refused = |number: TSpherical| {
        let sum: f64 = number.powers().iter().sum();
        match refusal {
            Refusal::Standard => 1.0 - sum,
            Refusal::Norm => 1.0 - sum.powf(1.0 / f64::from(number.power())),
        }
    };
    let (x, y) = (a.powers(), b.powers());
    let [t, i, f] = [0, 1, 2].map(|k| (x[k] - y[k]).abs());
    let r = (refused(a) - refused(b)).abs();
    let dot = |x: [f64; 3], y: [f64; 3]| x[0] * y[0] + x[1] * y[1] + x[2] * y[2];
    let paper = |d: f64| (1.0 - d).exp2() - 1.0;
    let zeros = [x, y].iter().filter(|&&powers| powers == [0.0; 3]).count();
    match measure {
        Measure::Ts1 => paper(t.max(i).max(f)),
        Measure::Ts2 => paper((t + i + f) / 2.0),
        Measure::Ts3 => paper(t.max(i).max(f).max(r)),
        Measure::Ts4 => paper((t + i + f + r) / 2.0),
        Measure::Hamming => 1.0 - (t + i + f) / 2.0,
        Measure::Euclidean => (t * t + i * i + f * f) / 2.0,
        Measure::Hausdorff => 1.0 - t.max(i).max(f),
        Measure::Cosine | Measure::Dice if zeros > 0 => f64::from(zeros == 2),
        Measure::Cosine => dot(x, y) / (dot(x, x).sqrt() * dot(y, y).sqrt()),
        Measure::Dice => 2.0 * dot(x, y) / (dot(x, x) + dot(y, y)),
    }
}

/// Takes the edges from the most similar, the lower pair first, and keeps those that close no cycle.
pub(super) fn kruskal(matrix: ArrayView2<f64>) -> Vec<Edge> {
    let mut edges: Vec<Edge> = (matrix.indexed_iter())
        .filter(|((a, b), _)| a < b)
        .map(|((a, b), &similarity)| Edge { a, b, similarity })
        .collect();
    edges.sort_by(|x, y| y.similarity.total_cmp(&x.similarity));
    let mut labels: Vec<usize> = (0..matrix.nrows()).collect();
    edges.retain(|edge| {
        let (kept, dropped) = (labels[edge.a], labels[edge.b]);
        if kept != dropped {
            (labels.iter_mut().filter(|label| **label == dropped)).for_each(|label| *label = kept);
        }
        kept != dropped
    });
    edges
}
