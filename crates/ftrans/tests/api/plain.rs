//! The transforms as they are defined, and data to try them on.

use ftrans::{Partition, Points, Shape, Trapezoid};
use proptest::prelude::*;

/// Points on eighths, so that many fall on corners and on each other.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) partition: Partition,
    pub(crate) x: Vec<f64>,
    pub(crate) y: Vec<f64>,
    pub(crate) weights: Vec<f64>,
}

/// A component, as its height at 0 and its slope.
pub(crate) type Line = (f64, f64);

const PERIOD: f64 = 12.0;

fn trapezoids() -> impl Strategy<Value = Partition> {
    let corners = prop::collection::vec((-4..12, [0..4, 0..3, 0..4], 0..8_u8), 1..6);
    (corners, any::<bool>()).prop_map(|(classes, is_periodic)| {
        let class = |(index, (a, [rise, core, fall], end)): (usize, (i32, [i32; 3], u8))| {
            let [a, b, c, d] =
                [0, rise, rise + core, rise + core + fall].map(|to| f64::from(a + to));
            let trapezoid = match end {
                0 if !is_periodic => Trapezoid::new(f64::NEG_INFINITY, f64::NEG_INFINITY, c, d),
                1 if !is_periodic => Trapezoid::new(a, b, f64::INFINITY, f64::INFINITY),
                _ => Trapezoid::new(a, b, c, d),
            };
            (index.to_string(), trapezoid.unwrap())
        };
        let partition = Partition::new(classes.into_iter().enumerate().map(class)).unwrap();
        if is_periodic {
            partition.periodic(PERIOD).unwrap()
        } else {
            partition
        }
    })
}

pub(crate) fn partitions() -> impl Strategy<Value = Partition> {
    let nodes = prop::collection::btree_set(0..12_u8, 3..7);
    let on_nodes = (nodes, any::<bool>()).prop_map(|(nodes, is_periodic)| {
        let nodes = nodes.into_iter().map(f64::from);
        match is_periodic {
            true => Partition::from_periodic_nodes(nodes, PERIOD).unwrap(),
            false => Partition::from_nodes(nodes).unwrap(),
        }
    });
    let shape = prop_oneof![3 => Just(Shape::Linear), 1 => Just(Shape::RaisedCosine)];
    (prop_oneof![on_nodes, trapezoids()], shape)
        .prop_map(|(partition, shape)| partition.shaped(shape))
}

pub(crate) fn cases() -> impl Strategy<Value = Case> {
    let point = || (-48..160, -9..9, 0..4);
    let points = prop_oneof![
        prop::collection::vec(point(), 0..12),
        prop::collection::vec(point(), 0..150)
    ];
    (partitions(), points).prop_map(|(partition, points)| {
        let points = points
            .into_iter()
            .map(|(x, y, weight)| (f64::from(x) / 8.0, f64::from(y), f64::from(weight)));
        let (x, y, weights) = points.filter(|point| covers(&partition, point.0)).collect();
        Case {
            partition,
            x,
            y,
            weights,
        }
    })
}

pub(crate) fn covers(partition: &Partition, x: f64) -> bool {
    !partition.memberships(x).unwrap().support().is_empty()
}

impl Case {
    pub(crate) fn points(&self) -> Points<'_> {
        Points::new(&self.x, &self.y)
            .unwrap()
            .weights(&self.weights)
            .unwrap()
    }

    pub(crate) fn classes(&self) -> std::ops::Range<usize> {
        0..self.partition.functions().len()
    }

    pub(crate) fn membership(&self, class: usize, x: f64) -> f64 {
        self.partition.memberships(x).unwrap().degrees()[class].get()
    }

    pub(crate) fn unwrap(&self, class: usize, x: f64) -> f64 {
        let [start, ..] = self.partition.functions()[class].trapezoid.corners();
        self.partition
            .period()
            .map_or(x, |period| start + (x - start).rem_euclid(period))
    }

    /// The component of the points that `keep` accepts by their index.
    pub(crate) fn component(
        &self,
        class: usize,
        degree: usize,
        keep: impl Fn(usize) -> bool,
    ) -> Option<Line> {
        let point = |index: usize| {
            let x = self.x[index];
            (
                self.weights[index] * self.membership(class, x),
                self.unwrap(class, x),
                self.y[index],
            )
        };
        let points = (0..self.x.len()).filter(|&index| keep(index)).map(point);
        let points: Vec<_> = points.filter(|point| point.0 > 0.0).collect();
        let first_x = points.first()?.1;
        let sum = |term: &dyn Fn(f64, f64) -> f64| {
            points.iter().map(|&(w, x, y)| w * term(x, y)).sum::<f64>()
        };
        let weight = sum(&|_, _| 1.0);
        let (mean_x, mean_y) = (sum(&|x, _| x) / weight, sum(&|_, y| y) / weight);
        let slope = match degree == 1 && points.iter().any(|point| point.1 != first_x) {
            true => sum(&|x, y| (x - mean_x) * (y - mean_y)) / sum(&|x, _| (x - mean_x).powi(2)),
            false => 0.0,
        };
        Some((mean_y - slope * mean_x, slope))
    }

    pub(crate) fn direct(&self, degree: usize) -> Vec<Option<Line>> {
        self.classes()
            .map(|class| self.component(class, degree, |_| true))
            .collect()
    }

    pub(crate) fn inverse(&self, components: &[Option<Line>], x: f64) -> Option<f64> {
        let (mut sum, mut total) = (0.0, 0.0);
        for (class, component) in components.iter().enumerate() {
            if let Some((height, slope)) = component {
                let membership = self.membership(class, x);
                sum += membership * (height + slope * self.unwrap(class, x));
                total += membership;
            }
        }
        (total > 0.0).then(|| sum / total)
    }
}

#[track_caller]
pub(crate) fn assert_close(found: Option<f64>, expected: Option<f64>) {
    let is_close = match (found, expected) {
        (Some(found), Some(expected)) => (found - expected).abs() <= 1e-10 * (1.0 + expected.abs()),
        _ => found == expected,
    };
    assert!(is_close, "found {found:?}, expected {expected:?}");
}

/// NaN marks a missing value in an array.
pub(crate) fn known(value: f64) -> Option<f64> {
    Some(value).filter(|value| !value.is_nan())
}
