//! The shares α and β, and the extents that they give.

use super::attributes::checked;
use super::matches::Matches;
use super::redundancy::Redundancy;
use crate::{Context, Error, Indices, Region, Result, Share};

/// Two shares α ≤ β of an intent. The objects that have at least α of its attributes are its upper
/// extent, and those that have at least β are its lower extent.
///
/// ```
/// use fca::{Context, Interval, Region, Share};
///
/// let rows = [[true, true, true], [true, true, false], [true, false, false]];
/// let context = Context::from_array(ndarray::aview2(&rows))?;
/// let extents = Interval::new("2/3".parse()?, Share::ONE)?.extents(&context, &[0, 1, 2])?;
/// assert_eq!((&extents.upper[..], &extents.lower[..]), (&[0, 1][..], &[0][..]));
/// assert_eq!(extents.region(1), Region::Boundary);
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Interval {
    alpha: Share,
    beta: Share,
}

impl Interval {
    /// The interval from α to β.
    ///
    /// # Errors
    /// [`Error::IntervalOrder`] if α is above β.
    pub fn new(alpha: Share, beta: Share) -> Result<Self> {
        if alpha > beta {
            return Err(Error::IntervalOrder { alpha, beta });
        }
        Ok(Self { alpha, beta })
    }

    /// The share that puts an object into the upper extent.
    pub const fn alpha(self) -> Share {
        self.alpha
    }

    /// The share that puts an object into the lower extent.
    pub const fn beta(self) -> Share {
        self.beta
    }

    /// The two extents of any set of attributes.
    ///
    /// # Errors
    /// [`Error::Index`] for an attribute that does not exist.
    pub fn extents(self, context: &Context, intent: &[usize]) -> Result<IntervalExtents> {
        let matches = Matches::new(context, &checked(context, intent)?);
        let needed = self.needed(matches.size());
        let [upper, lower] =
            needed.map(|count| Indices::of_bits(&matches.at_least(count)).collect());
        Ok(IntervalExtents { upper, lower })
    }

    /// Whether adding one of the attributes `further` to `intent` leaves both extents as they are.
    ///
    /// # Errors
    /// [`Error::Index`] for an attribute that does not exist.
    pub fn is_redundant(
        self,
        context: &Context,
        intent: &[usize],
        further: &[usize],
    ) -> Result<bool> {
        let (intent, further) = (checked(context, intent)?, checked(context, further)?);
        Ok(self
            .redundancy(context, intent.len(), &further)
            .holds_for(&intent))
    }

    /// The test of whether one of `further` makes an intent of this size redundant.
    pub(super) fn redundancy<'a>(
        self,
        context: &'a Context,
        size: usize,
        further: &'a [usize],
    ) -> Redundancy<'a> {
        let thresholds = [size, size + 1].map(|size| self.needed(size));
        Redundancy::new(context, thresholds, size, further)
    }

    /// How many of `size` attributes the upper and the lower extent ask for.
    pub(super) fn needed(self, size: usize) -> [usize; 2] {
        [self.alpha, self.beta].map(|share| share.ceil_of(size))
    }
}

/// The objects of an interval concept, in rising order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct IntervalExtents {
    /// The objects that have at least α of the intent.
    pub upper: Vec<usize>,
    /// The objects that have at least β of the intent.
    pub lower: Vec<usize>,
}

impl IntervalExtents {
    /// Positive in the lower extent, boundary in the rest of the upper one, and negative outside.
    pub fn region(&self, object: usize) -> Region {
        if self.lower.binary_search(&object).is_ok() {
            Region::Positive
        } else if self.upper.binary_search(&object).is_ok() {
            Region::Boundary
        } else {
            Region::Negative
        }
    }
}
