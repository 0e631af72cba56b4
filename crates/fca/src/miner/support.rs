//! Support floors, and what they mean for the objects of a crisp encoding.

use crate::{Error, Result, Share};

/// Sums of degrees that differ by less than this share are taken to be equal.
const ROUNDING: f64 = 1e-12;

/// The least support of a concept. [`min_support`](crate::MinerOf::min_support) makes one from a
/// whole number, a float or a [`Share`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum MinSupport {
    /// A number of objects or, where objects belong to a degree, a sum of degrees.
    Sum(f64),
    /// A share of all objects.
    Share(Share),
}

impl From<usize> for MinSupport {
    fn from(objects: usize) -> Self {
        Self::Sum(objects as f64)
    }
}

impl From<f64> for MinSupport {
    fn from(sum: f64) -> Self {
        Self::Sum(sum)
    }
}

impl From<Share> for MinSupport {
    fn from(share: Share) -> Self {
        Self::Share(share)
    }
}

/// How the support of a concept follows from the extent of its crisp encoding.
#[derive(Clone, Debug)]
pub(crate) enum Support {
    /// It is the number of crisp objects.
    Objects,
    /// Each crisp object adds one of `steps`, on top of `base` steps that every concept has.
    Counted { steps: usize, base: usize },
    /// Each crisp object adds its weight, on top of the `base` that every concept has.
    Weighed { weights: Vec<f64>, base: f64 },
}

/// A support floor in terms of a crisp encoding.
#[derive(Clone, Copy, Default)]
pub(super) struct Floor<'a> {
    pub(super) objects: usize,
    /// A weight for each object, and the least that an extent's weights add up to.
    pub(super) weight: Option<(&'a [f64], f64)>,
}

impl MinSupport {
    /// Whether every concept has this support.
    pub fn is_zero(self) -> bool {
        self == Self::Sum(0.0) || self == Self::Share(Share::ZERO)
    }

    /// The least number of objects in a crisp context, for a search that counts them.
    ///
    /// # Errors
    ///
    /// [`Error::Value`] if the support is negative, or is part of an object.
    pub fn objects(self, context: &crate::Context) -> Result<usize> {
        Ok(self
            .floor(&Support::Objects, context.object_count())?
            .objects)
    }

    /// The floor for a context of `objects`, counted before it was encoded.
    pub(super) fn floor(self, support: &Support, objects: usize) -> Result<Floor<'_>> {
        let sum = match (self, support) {
            (Self::Share(share), Support::Objects) => share.ceil_of(objects) as f64,
            (Self::Share(share), _) => share.get() * objects as f64,
            (Self::Sum(sum), _) => sum,
        };
        let refused = |expected| {
            Err(Error::Value(fuzzy_core::Error::OutOfRange {
                name: "support floor",
                value: sum,
                expected,
            }))
        };
        let least = sum * (1.0 - ROUNDING);
        let (objects, weight) = match support {
            _ if !(0.0..f64::INFINITY).contains(&sum) => return refused("finite and at least 0"),
            // 0.5 is far more often meant as a share than as half an object.
            Support::Objects if sum.fract() != 0.0 => {
                return refused("a whole number of objects, or a share of them such as 50%");
            }
            Support::Objects => (sum as usize, None),
            Support::Counted { steps, base } => {
                let needed = (least * *steps as f64).ceil() as usize;
                (needed.saturating_sub(*base), None)
            }
            Support::Weighed { base, .. } if least <= *base => (0, None),
            Support::Weighed { weights, base } => {
                // It takes at least this many of the heaviest objects to reach the floor.
                let needed = (least - base) / weights.iter().copied().fold(0.0, f64::max);
                ((needed as usize).max(1), Some((&weights[..], least - base)))
            }
        };
        Ok(Floor { objects, weight })
    }
}
