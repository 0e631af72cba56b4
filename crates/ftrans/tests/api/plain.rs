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
        let own = self.weighted(class).filter(|&(index, _)| keep(index));
        let own = Regression::of(own.map(|(_, point)| point))?;
        let all = self.classes().flat_map(|class| self.weighted(class));
        let all = Regression::of(all.map(|(_, point)| point))?;

        let corners = self.partition.functions()[class].trapezoid.corners();
        let corners = corners.into_iter().filter(|corner| corner.is_finite());
        let reach = corners.fold(0.0_f64, |most, corner| most.max((corner - own.x).abs()));
        let breadth = |it: &Regression| (64.0 * it.variance / reach.powi(2)).min(1.0);
        let tolerance = (0.05 * breadth(&all)).max(1e-9) * all.slope.abs();
        let slope = match degree {
            0 => 0.0,
            _ if (own.slope - all.slope).abs() <= tolerance => own.slope,
            _ => own.slope * breadth(&own),
        };
        Some((own.y - slope * own.x, slope))
    }

    /// Each point's index, with its weight in a class, its unwrapped x and its y.
    fn weighted(&self, class: usize) -> impl Iterator<Item = (usize, [f64; 3])> {
        let points = self.x.iter().zip(&self.y).zip(&self.weights);
        let point = move |((&x, &y), weight): ((&f64, &f64), &f64)| {
            [weight * self.membership(class, x), self.unwrap(class, x), y]
        };
        points.map(point).enumerate()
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

/// A weighted least-squares line, through the means of x and y.
struct Regression {
    x: f64,
    y: f64,
    variance: f64,
    slope: f64,
}

impl Regression {
    fn of(points: impl Iterator<Item = [f64; 3]>) -> Option<Self> {
        let points: Vec<_> = points.filter(|point| point[0] > 0.0).collect();
        let first_x = points.first()?[1];
        let weight: f64 = points.iter().map(|point| point[0]).sum();
        let mean = |term: &dyn Fn(f64, f64) -> f64| {
            points.iter().map(|&[w, x, y]| w * term(x, y)).sum::<f64>() / weight
        };
        let (x, y) = (mean(&|x, _| x), mean(&|_, y| y));
        let variance = mean(&|a, _| (a - x).powi(2));
        let slope = match points.iter().any(|point| point[1] != first_x) {
            true => mean(&|a, b| (a - x) * (b - y)) / variance,
            false => 0.0,
        };
        Some(Self {
            x,
            y,
            variance,
            slope,
        })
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
