//! Partitions into triangles that sum to 1, each with its peak on a node.

use super::{Partition, check_period};
use crate::{Cuts, Error, Result, Trapezoid};

impl Partition {
    /// The most nodes that a bare count may ask for. A list of nodes may be longer.
    pub const MOST_NODES: usize = 1_000_000;

    /// Triangles on finite, rising nodes, which cover the range from the first to the last. Each
    /// class is named after its node.
    ///
    /// ```
    /// use fuzzy_core::Partition;
    ///
    /// let ages = Partition::from_nodes([0.0, 20.0, 60.0])?;
    /// assert_eq!(ages.to_string(), "0: (0, 0, 0, 20); 20: (0, 20, 20, 60); 60: (20, 60, 60, 60)");
    /// # Ok::<(), fuzzy_core::Error>(())
    /// ```
    pub fn from_nodes(nodes: impl IntoIterator<Item = f64>) -> Result<Self> {
        Self::triangles(&rising(nodes)?, |first, last| [first, last])
    }

    /// Triangles around a cycle: the last node is a neighbour of the first. There must be two
    /// nodes, and all must lie within less than one period.
    pub fn from_periodic_nodes(nodes: impl IntoIterator<Item = f64>, period: f64) -> Result<Self> {
        check_period(period)?;
        let nodes = rising(nodes)?;
        let [first, .., last] = nodes[..] else {
            return Err(too_few_nodes());
        };
        if last - first >= period {
            let error = Error::OutOfRange {
                name: "node",
                value: last,
                expected: "less than a period above the first",
            };
            return Err(error.at(nodes.len() - 1));
        }
        Self::triangles(&nodes, |first, last| [last - period, first + period])?.periodic(period)
    }

    /// Triangles on `count` evenly spaced nodes, from `start` to `end`. If the two are equal,
    /// there is one class.
    pub fn uniform(start: f64, end: f64, count: usize) -> Result<Self> {
        check_count(count)?;
        if !(0.0..f64::INFINITY).contains(&(end - start)) {
            return Err(Error::OutOfRange {
                name: "end of the range",
                value: end,
                expected: "a finite distance above its start",
            });
        }
        if start == end {
            return Self::from_nodes([start]);
        }
        Self::from_nodes(steps(start, end - start, count - 1).chain([end]))
    }

    /// Triangles on `count` evenly spaced nodes around a cycle, the first at 0.
    pub fn uniform_periodic(period: f64, count: usize) -> Result<Self> {
        check_count(count)?;
        Self::from_periodic_nodes(steps(0.0, period, count), period)
    }

    /// Triangles on at most `count` nodes, from the least of the finite `values` to the greatest,
    /// with about equally many values between neighbours. Ties merge nodes, as in
    /// [`Cuts::quantiles`].
    pub fn quantiles(values: impl IntoIterator<Item = f64>, count: usize) -> Result<Self> {
        check_count(count)?;
        let (mut least, mut greatest) = (f64::INFINITY, f64::NEG_INFINITY);
        let values = values.into_iter().inspect(|&value| {
            (least, greatest) = (least.min(value), greatest.max(value));
        });
        let cuts = Cuts::quantiles(values, count - 1)?;
        let mut nodes = [&[least], cuts.points(), &[greatest]].concat();
        nodes.retain(|node| node.is_finite());
        nodes.dedup();
        Self::from_nodes(nodes)
    }

    /// `outer_feet` says where the triangles on the first and last node end.
    fn triangles(nodes: &[f64], outer_feet: impl Fn(f64, f64) -> [f64; 2]) -> Result<Self> {
        let (Some(&first), Some(&last)) = (nodes.first(), nodes.last()) else {
            return Err(Error::TooFew {
                whole: "a partition",
                least: "one node",
            });
        };
        let [before, after] = outer_feet(first, last);
        let feet = [&[before], nodes, &[after]].concat();
        let class = |(index, near): (usize, &[f64])| {
            let triangle = Trapezoid::triangle(near[0], near[1], near[2]);
            let triangle = triangle.map_err(|error| error.at(index))?;
            Ok((name(near[0], near[1], near[2]), triangle))
        };
        let classes: Result<Vec<_>> = feet.windows(3).enumerate().map(class).collect();
        Self::new(classes?)
    }
}

fn rising(nodes: impl IntoIterator<Item = f64>) -> Result<Vec<f64>> {
    let mut checked: Vec<f64> = Vec::new();
    for node in nodes {
        if !node.is_finite() || checked.last().is_some_and(|&before| node <= before) {
            let error = Error::OutOfRange {
                name: "node",
                value: node,
                expected: "finite and above the one before it",
            };
            return Err(error.at(checked.len()));
        }
        checked.push(node);
    }
    Ok(checked)
}

/// The starts of `count` equal steps. Multiplying first puts 3 tenths on 0.3, where data has it.
fn steps(start: f64, length: f64, count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |step| match length * step as f64 {
        product if product.is_finite() => start + product / count as f64,
        _ => start + length / count as f64 * step as f64,
    })
}

fn check_count(count: usize) -> Result<()> {
    match count {
        0..2 => Err(too_few_nodes()),
        2..=Partition::MOST_NODES => Ok(()),
        _ => Err(Error::OutOfRange {
            name: "number of nodes",
            value: count as f64,
            expected: "a million or less; for more, list the classes",
        }),
    }
}

fn too_few_nodes() -> Error {
    Error::TooFew {
        whole: "this partition",
        least: "two nodes",
    }
}

/// The node, to within a thousandth of the way to its nearest neighbour, so that names differ.
fn name(before: f64, node: f64, after: f64) -> String {
    let gaps = [node - before, after - node].into_iter();
    let nearest = gaps.filter(|&gap| gap > 0.0).reduce(f64::min);
    let rounded = nearest.and_then(|gap| {
        let decimals = (3.0 - gap.log10()).ceil() as usize;
        format!("{node:.decimals$}").parse().ok()
    });
    (rounded.unwrap_or(node) + 0.0).to_string()
}
