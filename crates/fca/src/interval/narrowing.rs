//! The objects that share a query's most telling conditions.
//!
//! Counting matches gives every condition one vote, so many idle conditions can outvote a decisive
//! one. This view asks instead which conditions matter: it follows one path of a decision tree.

use std::borrow::Cow;

use fearless_simd::{Level, dispatch};

use super::decision::Evidence;
use super::rule::least;
use crate::Context;
use crate::bits::{count, count_shared, full, intersect};

/// The least gain in log likelihood for which a condition is used. Twice the gain of an idle
/// condition follows χ² with one degree of freedom, so it reaches this one time in seventy.
const LEAST_GAIN: f64 = 3.0;

/// Starts from all objects, and narrows them by the condition that tells most about `decision`, for
/// as long as one tells enough and leaves `min_support` objects. `conditions` holds their columns.
pub(super) fn narrow(
    context: &Context,
    conditions: &[Cow<'_, [u64]>],
    decision: usize,
    min_support: usize,
) -> Evidence {
    let mut objects = full(context.object_count());
    let mut members = context.column_bits(decision).into_owned();
    let mut whole = Evidence {
        support: context.object_count(),
        members: count(&members),
    };
    loop {
        let mut parts = Vec::with_capacity(conditions.len());
        dispatch!(Level::new(), _ => for column in conditions {
            let (support, members) = (count_shared(&objects, column), count_shared(&members, column));
            parts.push((column, Evidence { support, members }));
        });
        let gain = |part: Evidence| {
            log_likelihood(part) + log_likelihood(whole.minus(part)) - log_likelihood(whole)
        };
        parts.retain(|&(_, part)| part.support >= min_support && gain(part) >= LEAST_GAIN);
        let Some((column, part)) = least(parts.into_iter(), |&(_, part)| -gain(part)).next() else {
            return whole;
        };
        intersect(&mut objects, column);
        intersect(&mut members, column);
        whole = part;
    }
}

/// The log likelihood of the objects' outcomes under their own share of members.
fn log_likelihood(objects: Evidence) -> f64 {
    let counts = [objects.members, objects.support - objects.members].into_iter();
    let term = |count: usize| count as f64 * (count as f64 / objects.support as f64).ln();
    counts.filter(|&count| count > 0).map(term).sum()
}
