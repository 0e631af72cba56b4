//! Seeded tables of T-spherical grades, as objects × attributes × (t, i, f). All fit the power 2.

use fastrand::Rng;
use ndarray::{Array2, Array3};

/// Five linguistic levels, from "very low" to "very high".
const LEVELS: [[f64; 3]; 5] = [
    [0.1, 0.1, 0.9],
    [0.3, 0.3, 0.7],
    [0.5, 0.4, 0.5],
    [0.7, 0.3, 0.3],
    [0.9, 0.1, 0.1],
];
const GROUPS: usize = 50;
/// How often a rating departs from its group's.
const DISSENT: f64 = 0.2;

/// Grades without structure, which is the worst case for an index.
pub fn uniform(objects: usize, attributes: usize) -> Array3<f64> {
    let mut rng = Rng::with_seed(1);
    table(objects, attributes, |_, _| {
        loop {
            let grades = [rng.f64(), rng.f64(), rng.f64()];
            if grades.iter().map(|grade| grade * grade).sum::<f64>() <= 1.0 {
                return grades;
            }
        }
    })
}

/// Five-level ratings without structure, whose similarities tie everywhere.
pub fn tied(objects: usize, attributes: usize) -> Array3<f64> {
    let mut rng = Rng::with_seed(2);
    table(objects, attributes, |_, _| {
        LEVELS[rng.usize(..LEVELS.len())]
    })
}

/// Five-level ratings in fifty groups. One rating in five is drawn at random, and the rest are the
/// group's, so many objects repeat.
pub fn grouped(objects: usize, attributes: usize) -> Array3<f64> {
    let mut rng = Rng::with_seed(3);
    let mut level = |usual: Option<usize>| match usual {
        Some(usual) if rng.f64() >= DISSENT => usual,
        _ => rng.usize(..LEVELS.len()),
    };
    let usual: Vec<_> = (0..GROUPS * attributes).map(|_| level(None)).collect();
    table(objects, attributes, |object, attribute| {
        LEVELS[level(Some(usual[object % GROUPS * attributes + attribute]))]
    })
}

/// Plain numbers in five groups that overlap.
pub fn numbers(objects: usize, attributes: usize) -> Array2<f64> {
    let mut rng = Rng::with_seed(4);
    let centres = Array2::from_shape_simple_fn((5, attributes), || rng.f64());
    Array2::from_shape_fn((objects, attributes), |(object, attribute)| {
        centres[[object % 5, attribute]] + (rng.f64() + rng.f64()) / 2.0
    })
}

/// Uneven weights, from 1 to 5.
pub fn weights(attributes: usize) -> Vec<f64> {
    (0..attributes).map(|a| (1 + a * 2 % 5) as f64).collect()
}

fn table(
    objects: usize,
    attributes: usize,
    mut cell: impl FnMut(usize, usize) -> [f64; 3],
) -> Array3<f64> {
    let mut grades = [0.0; 3];
    Array3::from_shape_fn((objects, attributes, 3), |(object, attribute, grade)| {
        if grade == 0 {
            grades = cell(object, attribute);
        }
        grades[grade]
    })
}
