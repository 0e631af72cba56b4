//! How both commands show losses and shares.

use fca::{ExpectedLosses, Share};

use crate::output::Value;

pub(super) const ACTIONS: [&str; 3] = ["accept", "defer", "reject"];

/// The losses in the order of [`ACTIONS`].
pub(super) fn costs(losses: Option<ExpectedLosses>) -> [Option<f64>; 3] {
    let costs = losses.map(|cost| [cost.accept, cost.defer, cost.reject].map(Some));
    costs.unwrap_or_default()
}

pub(super) fn losses_record<'a>(losses: Option<ExpectedLosses>) -> Value<'a> {
    Value::record(ACTIONS.into_iter().zip(costs(losses)))
}

/// What a share asks of `size` attributes, as in `2 of 3`.
pub(super) fn at_least(share: Share, size: usize) -> String {
    format!("{} of {size}", share.ceil_of(size))
}
