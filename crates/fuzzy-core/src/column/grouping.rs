use crate::Cuts;

/// How the cells of a column fall into categories.
///
/// The spellings of a number, such as `1` and `1.0`, are one value. In a column that also holds
/// words they are codes, and stay apart.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Grouping {
    /// Categories, unless the column holds more than [`Cuts::MOST_CATEGORIES`] different numbers
    /// and these outnumber its texts. Then it is cut at its quartiles. A column of names or of
    /// amounts is [refused](super::Fault).
    #[default]
    Automatic,
    /// Each value is a category, however many there are.
    Categories,
    /// Each cell is a category as it is written, so `007` is not `7`. Codes have no order.
    Codes,
    /// Intervals of about equal counts, at most this many and at least one.
    Quantiles(usize),
    /// The intervals between these points.
    Cuts(Cuts),
}

impl Grouping {
    /// The cut points, if the grouping has them.
    pub fn cuts(&self) -> Option<&Cuts> {
        match self {
            Self::Cuts(cuts) => Some(cuts),
            _ => None,
        }
    }

    /// Whether the cut points, if there will be any, depend on the cells.
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Automatic | Self::Quantiles(_))
    }
}

/// The top of the interval that holds `number`.
pub(super) fn ceiling(cuts: &Cuts, number: f64) -> f64 {
    let interval = cuts.interval(number).ok();
    let top = interval.and_then(|interval| cuts.points().get(interval));
    top.copied().unwrap_or(f64::MAX)
}
