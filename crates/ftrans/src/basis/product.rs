//! The products of one class from each partition.

use fuzzy_core::{BasicFunction, Degree, Partition};

use super::axis::Axis;
use crate::error::{bad_parameter, check_finite, check_length};
use crate::{Error, Result};

/// The most context variables. Their products soon have more classes than any data can fill.
pub(crate) const MOST_VARIABLES: usize = 8;

/// Partitions, indexed so that the classes of a point are found without a look at the others.
/// Their products are numbered with the last partition changing fastest.
#[derive(Debug)]
pub(crate) struct Basis {
    pub(super) axes: Vec<Axis>,
    class_count: usize,
    is_piecewise_linear: bool,
}

impl Basis {
    pub(crate) fn new(partitions: Vec<Partition>, limit: usize) -> Result<Self> {
        if !(1..=MOST_VARIABLES).contains(&partitions.len()) {
            return Err(bad_parameter(
                "number of partitions",
                partitions.len(),
                "from 1 to 8",
            ));
        }
        let mut counts = partitions
            .iter()
            .map(|partition| partition.functions().len());
        let class_count = counts.try_fold(1, usize::checked_mul);
        let class_count = class_count
            .filter(|&count| count <= limit)
            .ok_or(Error::Limit {
                name: "classes",
                limit,
                advice: "use coarser partitions, or raise the limit",
            })?;
        let axes = partitions
            .into_iter()
            .map(|partition| Axis::new(partition, limit));
        let axes = axes.collect::<Result<Vec<_>>>()?;
        let is_piecewise_linear = matches!(&axes[..], [axis] if axis.is_piecewise_linear());
        Ok(Self {
            axes,
            class_count,
            is_piecewise_linear,
        })
    }

    pub(crate) fn partitions(&self) -> impl ExactSizeIterator<Item = &Partition> {
        self.axes.iter().map(|axis| &axis.partition)
    }

    pub(crate) fn variable_count(&self) -> usize {
        self.axes.len()
    }

    pub(crate) fn class_count(&self) -> usize {
        self.class_count
    }

    /// The only axis, if there is just one and the fast paths suit it.
    pub(crate) fn linear_axis(&self) -> Option<&Axis> {
        self.is_piecewise_linear.then(|| &self.axes[0])
    }

    /// The [`linear_axis`](Self::linear_axis), if there are enough points to pay for a table of
    /// its pieces: a class costs there what about eight points save.
    pub(crate) fn fast_axis(&self, point_count: usize) -> Option<&Axis> {
        self.linear_axis()
            .filter(|_| point_count / 8 >= self.class_count)
    }

    /// How many points a thread takes at once: enough to pay for a pass over the classes, and
    /// fewer if that leaves too few blocks to share. It does not depend on the threads, and so
    /// neither do the sums.
    ///
    /// Starting and merging a class costs as much as some 25 points, so 256 points a class keep
    /// that to a tenth, and beyond 1,024 nothing is gained.
    pub(crate) fn block_length(&self, point_count: usize) -> usize {
        let [least, most] = [256, 1024].map(|each| self.class_count.saturating_mul(each));
        point_count.div_ceil(8).clamp(least, most).max(1 << 16)
    }

    /// The place of `x` in the period of a variable, if it has one.
    #[inline]
    pub(crate) fn wrap(&self, variable: usize, x: f64) -> f64 {
        self.axes[variable].wrap(x)
    }

    pub(crate) fn check_variables(&self, found: usize) -> Result<()> {
        check_length("context variables", self.variable_count(), found)
    }

    /// The class of one partition that `class` is a product of.
    pub(crate) fn factor(&self, class: usize, variable: usize) -> &BasicFunction {
        let stride: usize = self.axes[variable + 1..]
            .iter()
            .map(Axis::class_count)
            .product();
        let functions = self.axes[variable].partition.functions();
        &functions[class / stride % functions.len()]
    }

    pub(crate) fn name(&self, class: usize) -> String {
        let name = |variable| self.factor(class, variable).name.as_str();
        (0..self.axes.len())
            .map(name)
            .collect::<Vec<_>>()
            .join(" & ")
    }

    /// Calls `visit` with each class of one point, its membership, and the point unwrapped around
    /// the class. `None` if the point is not finite or not covered.
    #[inline]
    pub(crate) fn for_each_class(
        &self,
        x: &[f64],
        mut visit: impl FnMut(usize, f64, &[f64; MOST_VARIABLES]),
    ) -> Option<()> {
        self.descend(x, 0, (0, 1.0), &mut [0.0; MOST_VARIABLES], &mut visit)
    }

    /// Extends a product of the classes of earlier variables by each class of `variable`.
    fn descend(
        &self,
        x: &[f64],
        variable: usize,
        (class, membership): (usize, f64),
        unwrapped: &mut [f64; MOST_VARIABLES],
        visit: &mut impl FnMut(usize, f64, &[f64; MOST_VARIABLES]),
    ) -> Option<()> {
        let axis = &self.axes[variable];
        let place = axis.wrap(x[variable]);
        for member in axis.members(axis.covered_piece(place)?) {
            let linear = Degree::saturating(member.linear_membership(place));
            let class = class * axis.class_count() + member.class;
            let membership = membership * axis.partition.shape().apply(linear).get();
            unwrapped[variable] = place + member.shift;
            match variable + 1 < self.axes.len() {
                true => self.descend(x, variable + 1, (class, membership), unwrapped, visit)?,
                false => visit(class, membership, unwrapped),
            }
        }
        Some(())
    }

    /// Checks that a point is finite and covered. An error gives `index` as its place.
    pub(crate) fn check(&self, index: usize, x: &[f64]) -> Result<()> {
        self.check_variables(x.len())?;
        for (column, (axis, &x)) in self.axes.iter().zip(x).enumerate() {
            check_finite("x", index, x)?;
            axis.covered_piece(axis.wrap(x))
                .ok_or(Error::Uncovered { index, column, x })?;
        }
        Ok(())
    }
}

impl PartialEq for Basis {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.partitions().eq(other.partitions())
    }
}
