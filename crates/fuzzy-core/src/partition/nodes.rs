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
    ///
    /// # Errors
    /// [`Error::TooFew`] without a node, and [`Error::Element`] at the first that is not finite or
    /// does not rise.
    pub fn from_nodes(nodes: impl IntoIterator<Item = f64>) -> Result<Self> {
        Self::triangles(&rising(nodes)?, |first, last| [first, last])
    }

    /// Triangles around a cycle: the last node is a neighbour of the first.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless the period is finite and above 0, [`Error::TooFew`] for fewer
    /// than two nodes, and [`Error::Element`] at one that does not rise or is a period or more
    /// above the first.
    pub fn from_periodic_nodes(nodes: impl IntoIterator<Item = f64>, period: f64) -> Result<Self> {
        check_period(period)?;
        let nodes = rising(nodes)?;
        let [first, .., last] = nodes[..] else {
            return Err(Error::too_few("this partition", "two nodes"));
        };
        if last - first >= period {
            let error = Error::out_of_range("node", last, "less than a period above the first");
            return Err(error.at(nodes.len() - 1));
        }
        Self::triangles(&nodes, |first, last| [last - period, first + period])?.periodic(period)
    }

    /// Triangles on `count` evenly spaced nodes, from `start` to `end`. If the two are equal,
    /// there is one class.
    ///
    /// # Errors
    /// [`Error::TooFew`] for a count below 2, and [`Error::OutOfRange`] for one above
    /// [`MOST_NODES`](Self::MOST_NODES), or unless `end - start` is finite and 0 or more.
    pub fn uniform(start: f64, end: f64, count: usize) -> Result<Self> {
        check_count(count)?;
        if !(0.0..f64::INFINITY).contains(&(end - start)) {
            return Err(Error::out_of_range(
                "end of the range",
                end,
                "a finite distance above its start",
            ));
        }
        if start == end {
            return Self::from_nodes([start]);
        }
        Self::from_nodes(evenly_spaced(start, end - start, count - 1).chain([end]))
    }

    /// Triangles on `count` evenly spaced nodes around a cycle, the first at 0.
    ///
    /// # Errors
    /// As in [`uniform`](Self::uniform) for the count, and [`Error::OutOfRange`] unless the period
    /// is finite and above 0.
    pub fn uniform_periodic(period: f64, count: usize) -> Result<Self> {
        check_count(count)?;
        Self::from_periodic_nodes(evenly_spaced(0.0, period, count), period)
    }

    /// Triangles on at most `count` nodes, from the least of the finite `values` to the greatest,
    /// with about equally many values between neighbours. Ties merge nodes, as in
    /// [`Cuts::quantiles`].
    ///
    /// # Errors
    /// As in [`uniform`](Self::uniform) for the count, and as in [`Cuts::quantiles`] for the
    /// values. [`Error::TooFew`] if there are none.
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
            return Err(Error::too_few("a partition", "one node"));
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
            let error = Error::out_of_range("node", node, "finite and above the one before it");
            return Err(error.at(checked.len()));
        }
        checked.push(node);
    }
    Ok(checked)
}

/// The starts of `count` equal parts of a range. Multiplying first gives 1 · 3 / 10 = 0.3, as data
/// has it, where 1 / 10 · 3 is 0.30000000000000004.
fn evenly_spaced(start: f64, length: f64, count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |step| match length * step as f64 {
        product if product.is_finite() => start + product / count as f64,
        _ => start + length / count as f64 * step as f64,
    })
}

fn check_count(count: usize) -> Result<()> {
    match count {
        0..2 => Err(Error::too_few("this partition", "two nodes")),
        2..=Partition::MOST_NODES => Ok(()),
        _ => Err(Error::out_of_range(
            "number of nodes",
            count as f64,
            "a million or less; for more, list the classes",
        )),
    }
}

/// The node as text, rounded to within a thousandth of the way to its nearest neighbour:
/// short, yet different from every other.
fn name(before: f64, node: f64, after: f64) -> String {
    let gaps = [node - before, after - node].into_iter();
    let nearest = gaps.filter(|&gap| gap > 0.0).reduce(f64::min);
    let rounded = nearest.and_then(|gap| {
        let decimals = (3.0 - gap.log10()).ceil() as usize;
        format!("{node:.decimals$}").parse().ok()
    });
    (rounded.unwrap_or(node) + 0.0).to_string()
}
