//! The least elements of a partial order.

/// The minimal candidates, each once and in their given order.
pub(super) fn minimal<T>(
    candidates: impl IntoIterator<Item = T>,
    at_most: impl Fn(&T, &T) -> bool,
) -> Vec<T> {
    let mut least: Vec<T> = Vec::new();
    for candidate in candidates {
        if !least.iter().any(|kept| at_most(kept, &candidate)) {
            least.retain(|kept| !at_most(&candidate, kept));
            least.push(candidate);
        }
    }
    least
}
