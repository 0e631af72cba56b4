use std::cmp::Ordering;
use std::fmt;
use std::hash::Hash;
use std::str::FromStr;

use crate::{Degree, Error};

/// One of the independent, totally ordered parts of a neutrosophic value.
///
/// Every level of a chain is a [`Degree`]: an amplitude as it is, and a phase as a fraction of
/// the full turn. Truth is better when larger, and the other grades when smaller.
///
/// ```
/// use fuzzy_core::{Chain, Degree};
///
/// let (low, high) = (Degree::new(0.2)?, Degree::new(0.7)?);
/// assert_eq!(Chain::TruthAmplitude.meet(low, high), low);
/// assert_eq!(Chain::FalsityAmplitude.meet(low, high), high);
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "snake_case")
)]
pub enum Chain {
    /// How true.
    TruthAmplitude,
    /// When it is true.
    TruthPhase,
    /// How indeterminate.
    IndeterminacyAmplitude,
    /// When it is indeterminate.
    IndeterminacyPhase,
    /// How false.
    FalsityAmplitude,
    /// When it is false.
    FalsityPhase,
}

impl Chain {
    /// Whether the chain is a phase, and not an amplitude.
    pub const fn is_phase(self) -> bool {
        matches!(
            self,
            Self::TruthPhase | Self::IndeterminacyPhase | Self::FalsityPhase
        )
    }

    /// The best level.
    pub const fn top(self) -> Degree {
        if self.prefers_larger() {
            Degree::ONE
        } else {
            Degree::ZERO
        }
    }

    /// The worst level.
    pub fn bottom(self) -> Degree {
        self.top().complement()
    }

    /// Orders two levels from worse to better.
    #[inline]
    pub fn compare(self, a: Degree, b: Degree) -> Ordering {
        if self.prefers_larger() {
            a.cmp(&b)
        } else {
            b.cmp(&a)
        }
    }

    /// The worse of two levels.
    #[inline]
    pub fn meet(self, a: Degree, b: Degree) -> Degree {
        if self.compare(a, b).is_le() { a } else { b }
    }

    /// The better of two levels.
    #[inline]
    pub fn join(self, a: Degree, b: Degree) -> Degree {
        if self.compare(a, b).is_le() { b } else { a }
    }

    /// Gödel's a → b: the top if `b` is at least as good as `a`, and otherwise `b`.
    #[inline]
    pub fn implies(self, a: Degree, b: Degree) -> Degree {
        if self.compare(a, b).is_le() {
            self.top()
        } else {
            b
        }
    }

    /// Which grade the chain belongs to: 0 for truth, 1 for indeterminacy and 2 for falsity.
    pub(crate) const fn grade(self) -> usize {
        self as usize / 2
    }

    const fn prefers_larger(self) -> bool {
        self.grade() == 0
    }
}

impl fmt::Display for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grade = ["truth", "indeterminacy", "falsity"][self.grade()];
        write!(
            f,
            "{grade} {}",
            if self.is_phase() {
                "phase"
            } else {
                "amplitude"
            }
        )
    }
}

/// A value that is a product of [chains](Chain): a [`Neutrosophic`](crate::Neutrosophic) or a
/// [`ComplexNeutrosophic`](crate::ComplexNeutrosophic) number.
///
/// Its order and its operations go chain by chain.
pub trait NeutrosophicValue:
    Copy
    + Eq
    + Hash
    + PartialOrd
    + fmt::Debug
    + fmt::Display
    + FromStr<Err = Error>
    + Send
    + Sync
    + 'static
{
    /// The chains that the value has.
    const CHAINS: &'static [Chain];

    /// The value's level in `chain`. A value without phases has phase 0.
    fn level(self, chain: Chain) -> Degree;

    /// The value with the given level in each of its chains, asked for in their order.
    fn from_levels(level: impl FnMut(Chain) -> Degree) -> Self;

    /// The best value.
    fn top() -> Self {
        Self::from_levels(Chain::top)
    }

    /// The worst value.
    fn bottom() -> Self {
        Self::from_levels(Chain::bottom)
    }

    /// The worse level in each chain.
    fn meet(self, other: Self) -> Self {
        Self::from_levels(|chain| chain.meet(self.level(chain), other.level(chain)))
    }

    /// The better level in each chain.
    fn join(self, other: Self) -> Self {
        Self::from_levels(|chain| chain.join(self.level(chain), other.level(chain)))
    }

    /// Gödel's implication in each chain.
    fn implies(self, other: Self) -> Self {
        Self::from_levels(|chain| chain.implies(self.level(chain), other.level(chain)))
    }
}

/// The product order, in which one value is below another if it is no better in any chain.
pub(crate) fn product_order<V: NeutrosophicValue>(a: V, b: V) -> Option<Ordering> {
    let meet = a.meet(b);
    match (meet == a, meet == b) {
        (true, true) => Some(Ordering::Equal),
        (true, false) => Some(Ordering::Less),
        (false, true) => Some(Ordering::Greater),
        (false, false) => None,
    }
}
