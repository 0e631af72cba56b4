//! The basic functions of a transform: the products of one class from each partition.

mod axis;
mod knots;

use fuzzy_core::Partition;

use crate::error::{bad_parameter, check_finite, check_length};
use crate::{Error, Result};

pub(crate) use axis::{Axis, Batch};
pub(crate) use knots::BATCH;
use knots::Knots;

/// The most context variables. Their products soon have more classes than any data can fill.
pub(crate) const MOST_VARIABLES: usize = 8;

/// A number for each context variable, and spare ones after them.
pub(crate) type Coordinates = [f64; MOST_VARIABLES];

/// Partitions, indexed so that the classes of a point are found without a look at the others.
/// Their products are numbered with the last partition changing fastest.
#[derive(Debug)]
pub(crate) struct Basis {
    axes: Vec<Axis>,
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

    /// How many points a thread takes at once: enough to pay for a pass over the classes. It does
    /// not depend on the threads, and so neither do the sums.
    pub(crate) fn block_length(&self) -> usize {
        self.class_count.saturating_mul(256).max(1 << 16)
    }

    pub(crate) fn check_variables(&self, found: usize) -> Result<()> {
        check_length("context variables", self.variable_count(), found)
    }

    /// The class of each partition that `class` is the product of.
    pub(crate) fn factors(&self, class: usize) -> impl Iterator<Item = &fuzzy_core::BasicFunction> {
        let mut stride = self.class_count;
        self.axes.iter().map(move |axis| {
            stride /= axis.class_count();
            &axis.partition.functions()[class / stride % axis.class_count()]
        })
    }

    pub(crate) fn name(&self, class: usize) -> String {
        let names: Vec<&str> = self
            .factors(class)
            .map(|factor| factor.name.as_str())
            .collect();
        names.join(" & ")
    }

    /// Calls `visit` with each class that holds `x`, the membership, and `x` unwrapped around that
    /// class. An error gives `index` as its place.
    #[inline]
    pub(crate) fn visit(
        &self,
        index: usize,
        x: &[f64],
        mut visit: impl FnMut(usize, f64, &[f64]),
    ) -> Result<()> {
        let place = |column: usize| {
            let (axis, x) = (&self.axes[column], x[column]);
            check_finite("x", index, x)?;
            let wrapped = axis.wrap(x);
            match axis.covered_piece(wrapped) {
                Some(piece) => Ok((piece, wrapped)),
                None => Err(Error::Uncovered { index, column, x }),
            }
        };
        if let [axis] = &self.axes[..] {
            let (piece, x) = place(0)?;
            for (class, membership, x) in axis.memberships(piece, x) {
                visit(class, membership, &[x]);
            }
            return Ok(());
        }
        let mut places = [(0, 0.0); MOST_VARIABLES];
        for (column, slot) in places.iter_mut().enumerate().take(x.len()) {
            *slot = place(column)?;
        }
        self.visit_products(
            &places[..x.len()],
            (0, 1.0),
            &mut Coordinates::default(),
            &mut visit,
        );
        Ok(())
    }

    /// Extends a product of the first axes by the classes of the others, whose `places` are given.
    fn visit_products(
        &self,
        places: &[(usize, f64)],
        (product, height): (usize, f64),
        unwrapped: &mut Coordinates,
        visit: &mut impl FnMut(usize, f64, &[f64]),
    ) {
        let column = self.axes.len() - places.len();
        let (axis, (piece, x)) = (&self.axes[column], places[0]);
        for (class, membership, x) in axis.memberships(piece, x) {
            let (product, height) = (product * axis.class_count() + class, height * membership);
            unwrapped[column] = x;
            match &places[1..] {
                [] => visit(product, height, &unwrapped[..=column]),
                others => self.visit_products(others, (product, height), unwrapped, visit),
            }
        }
    }
}

impl PartialEq for Basis {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.partitions().eq(other.partitions())
    }
}
