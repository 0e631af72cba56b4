use fuzzy_core::{Degree, Scale, Term, Trapezoid};

use crate::Result;

/// Where low, medium and high lie in one context.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Levels {
    /// F↓. At or below it, a value is wholly low.
    pub lower: f64,
    /// F, where a value is wholly medium.
    pub mean: f64,
    /// F↑. At or above it, a value is wholly high.
    pub upper: f64,
    /// Whether the paper's F↓ and F↑ were missing or out of order, and so have been replaced by
    /// the means on either side of the class's own F.
    pub is_replaced: bool,
}

impl Levels {
    /// The fuzzy sets low, medium and high.
    ///
    /// # Errors
    ///
    /// [`Error::Value`](crate::Error::Value) unless the levels are finite and in order, as those of
    /// a fitted partition are.
    pub fn sets(&self) -> Result<[Trapezoid; 3]> {
        let Self {
            lower, mean, upper, ..
        } = *self;
        Ok([
            Trapezoid::new(f64::NEG_INFINITY, f64::NEG_INFINITY, lower, mean)?,
            Trapezoid::triangle(lower, mean, upper)?,
            Trapezoid::new(mean, upper, f64::INFINITY, f64::INFINITY)?,
        ])
    }
}

/// How low, medium and high an observation is for its context. The degrees sum to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The degree to which it is low.
    pub low: Degree,
    /// The degree to which it is medium.
    pub medium: Degree,
    /// The degree to which it is high.
    pub high: Degree,
}

impl Label {
    /// The names of the three sets, in rising order.
    pub const NAMES: [&str; 3] = ["low", "medium", "high"];

    #[inline]
    pub(super) fn new([low, high]: [f64; 2]) -> Self {
        let [low, medium, high] = [low, 1.0 - (low + high), high].map(Degree::saturating);
        Self { low, medium, high }
    }

    /// The scale of the labels' terms: low is s₀, medium is s₁ and high is s₂.
    pub fn scale() -> Scale {
        Scale::new(Self::NAMES).expect("the names differ")
    }

    /// `[low, medium, high]`.
    pub fn degrees(self) -> [Degree; 3] {
        [self.low, self.medium, self.high]
    }

    /// The name of the set that fits best. It is medium unless another is above both the rest.
    pub fn name(self) -> &'static str {
        Self::NAMES[usize::from(self.best())]
    }

    /// The term of [`name`](Self::name).
    pub fn term(self) -> Term {
        term(self.best().into())
    }

    /// The mean of the three terms, weighted by their degrees. It is mostly a virtual term.
    pub fn mean_term(self) -> Term {
        term(1.0 + self.high.get() - self.low.get())
    }

    fn best(self) -> u8 {
        if self.low > self.medium.max(self.high) {
            0
        } else if self.high > self.medium.max(self.low) {
            2
        } else {
            1
        }
    }
}

fn term(index: f64) -> Term {
    Term::new(index).expect("degrees are finite")
}
