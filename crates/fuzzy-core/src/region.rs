use std::fmt;
use std::str::FromStr;

use crate::{Error, Result, syntax};

/// One of the three outcomes of a three-way decision, ordered from rejecting to accepting.
///
/// It parses from its own name and from the name of its [action](Self::action).
///
/// ```
/// use fuzzy_core::Region;
///
/// assert_eq!("defer".parse::<Region>()?, Region::Boundary);
/// assert_eq!(Region::Positive.action(), "accept");
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Region {
    /// Reject.
    Negative,
    /// Defer, until more is known.
    Boundary,
    /// Accept.
    Positive,
}

impl Region {
    /// The regions, in the order in which losses are listed.
    pub const ALL: [Self; 3] = [Self::Positive, Self::Boundary, Self::Negative];

    /// `positive`, `boundary` or `negative`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Positive => "positive",
            Self::Boundary => "boundary",
            Self::Negative => "negative",
        }
    }

    /// `accept`, `defer` or `reject`.
    pub const fn action(self) -> &'static str {
        match self {
            Self::Positive => "accept",
            Self::Boundary => "defer",
            Self::Negative => "reject",
        }
    }
}

impl FromStr for Region {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let word = syntax::fold(text);
        Self::ALL
            .into_iter()
            .find(|region| word == region.name() || word == region.action())
            .ok_or_else(|| Error::syntax(text, "positive, boundary or negative"))
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
