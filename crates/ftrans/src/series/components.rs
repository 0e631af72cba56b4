use fuzzy_core::Partition;

use super::curve::Curve;
use super::lines;
use super::moments::{Mean, Moments};
use crate::basis::Basis;
use crate::{ComponentAccumulator, Error, Result};

/// The component of a class that has data.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Component {
    /// F. At degree 1, it is the height of the line at `centre`.
    pub value: f64,
    /// The slope along each context variable, which estimates the derivative. All 0 at degree 0.
    pub slopes: Vec<f64>,
    /// The middle of the class's core, or its finite end, for each context variable.
    pub centre: Vec<f64>,
    /// The weighted mean of y, which at degree 0 is `value`.
    pub mean: f64,
    /// The sum of the memberships of the points, each times its weight.
    pub weight: f64,
}

/// A direct F-transform: a component for each class that has data.
///
/// ```
/// use ftrans::{FTransform, Partition, Points};
///
/// let transform = FTransform::new(Partition::uniform(0.0, 2.0, 3)?);
/// let components = transform.fit(Points::new(&[0.0, 0.0, 1.0], &[1.0, 3.0, 6.0])?)?;
/// assert_eq!(components.values(), [Some(2.0), Some(6.0), None]);
/// assert_eq!(components.inverse_at(&[0.25])?, Some(3.0));
/// # Ok::<(), ftrans::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Components {
    pub(crate) sums: ComponentAccumulator,
    /// For each class, the slope along each variable. Empty at degree 0.
    slopes: Vec<f64>,
    pub(super) curve: Option<Curve>,
}

impl ComponentAccumulator {
    /// The components of all the points.
    ///
    /// # Errors
    ///
    /// [`Error::Overflow`] if the sums of a class are beyond the range of `f64`.
    pub fn finish(self) -> Result<Components> {
        Components::new(self)
    }
}

impl Components {
    fn new(sums: ComponentAccumulator) -> Result<Self> {
        let slopes = lines::slopes(&sums.basis, &sums.moments);
        let mut components = Self {
            sums,
            slopes,
            curve: None,
        };
        if let Some(class) =
            (0..components.class_count()).find(|&class| components.overflows(class))
        {
            return Err(components.overflow(class));
        }
        let line = |class, x| {
            let line = [components.height(class, |_| x), components.slope(class, 0)];
            components.has_data(class).then_some(line)
        };
        let axis = components.basis().linear_axis();
        components.curve = axis.map(|axis| Curve::new(axis, line));
        Ok(components)
    }

    /// The partition of each context variable.
    pub fn partitions(&self) -> impl ExactSizeIterator<Item = &Partition> {
        self.basis().partitions()
    }

    /// 0 or 1.
    pub fn degree(&self) -> usize {
        self.moments().slope_count.min(1)
    }

    /// The number of classes, with data or without.
    pub fn class_count(&self) -> usize {
        self.basis().class_count()
    }

    /// The number of points that were transformed.
    pub fn point_count(&self) -> u64 {
        self.sums.point_count
    }

    /// The name of each class. That of a product is like `Morning & Winter`.
    pub fn names(&self) -> impl ExactSizeIterator<Item = String> {
        (0..self.class_count()).map(|class| self.basis().name(class))
    }

    /// The component of a class, unless it has no data.
    pub fn component(&self, class: usize) -> Option<Component> {
        let summary = self.moments().summaries.get(class);
        let summary = summary.filter(|_| self.has_data(class))?;
        let factors =
            (0..self.basis().variable_count()).map(|variable| self.basis().factor(class, variable));
        let centre: Vec<f64> = factors.map(|factor| factor.trapezoid.centre()).collect();
        Some(Component {
            value: self.value(class),
            slopes: (0..centre.len())
                .map(|variable| self.slope(class, variable))
                .collect(),
            centre,
            mean: summary.mean.get(),
            weight: summary.weight,
        })
    }

    /// The [`component`](Self::component) of each class.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<Component>> {
        (0..self.class_count()).map(|class| self.component(class))
    }

    /// The value of each component.
    pub fn values(&self) -> Vec<Option<f64>> {
        self.iter()
            .map(|component| Some(component?.value))
            .collect()
    }

    pub(crate) fn basis(&self) -> &Basis {
        &self.sums.basis
    }

    #[inline]
    fn moments(&self) -> &Moments {
        &self.sums.moments
    }

    #[inline]
    pub(crate) fn has_data(&self, class: usize) -> bool {
        self.moments().summaries[class].weight > 0.0
    }

    /// 0 at degree 0.
    #[inline]
    pub(crate) fn slope(&self, class: usize, variable: usize) -> f64 {
        let count = self.moments().slope_count;
        self.slopes
            .get(class * count + variable)
            .copied()
            .unwrap_or(0.0)
    }

    /// The height of a component at an `x` that is unwrapped around its class.
    #[inline]
    pub(crate) fn height(&self, class: usize, x: impl Fn(usize) -> f64) -> f64 {
        let moments = self.moments();
        let mean = moments.summaries[class].mean.get();
        if moments.slope_count == 0 {
            return mean;
        }
        let rise = |(variable, centroid): (usize, &Mean)| {
            self.slope(class, variable) * centroid.distance_to(x(variable))
        };
        let rises = moments.centroid(class).iter().enumerate().map(rise);
        mean + rises.sum::<f64>()
    }

    /// How far rounding may have moved a component, or a y that equals it: a few thousand
    /// roundings in the sums of the differences, and two in the mean itself.
    #[inline]
    pub(crate) fn rounding(&self, class: usize) -> f64 {
        let summary = &self.moments().summaries[class];
        1e-12 * summary.spread + 2.0 * f64::EPSILON * summary.mean.get().abs()
    }

    pub(crate) fn overflow(&self, class: usize) -> Error {
        Error::Overflow {
            class: self.basis().name(class),
        }
    }

    fn overflows(&self, class: usize) -> bool {
        let moments = self.moments();
        let sums = [moments.summaries[class].weight, self.value(class)];
        !sums
            .iter()
            .chain(moments.covariances(class))
            .all(|sum| sum.is_finite())
    }

    fn value(&self, class: usize) -> f64 {
        self.height(class, |variable| {
            self.basis().factor(class, variable).trapezoid.centre()
        })
    }
}

impl PartialEq for Components {
    fn eq(&self, other: &Self) -> bool {
        self.sums == other.sums
    }
}
