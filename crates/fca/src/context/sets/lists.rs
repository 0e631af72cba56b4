//! Filtering and grouping in flat lists.

/// Moves the items to keep to the front, with no branch, and returns how many they are.
#[inline(always)]
pub(crate) fn retain<T: Copy>(items: &mut [T], mut keep: impl FnMut(T) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..items.len() {
        let item = items[index];
        items[kept] = item;
        kept += usize::from(keep(item));
    }
    kept
}

/// Groups values by their keys, which are below `keys`, and keeps their order within a group.
/// Returns where each group starts, with the end of the last, and the values.
pub(crate) fn group<T: Copy + Default>(
    keys: usize,
    pairs: impl Iterator<Item = (usize, T)> + Clone,
) -> (Vec<usize>, Vec<T>) {
    // Each start serves as its group's cursor, and so ends as the next group's start.
    let mut starts = vec![0; keys + 2];
    pairs.clone().for_each(|(key, _)| starts[key + 2] += 1);
    (2..starts.len()).for_each(|key| starts[key] += starts[key - 1]);
    let mut values = vec![T::default(); starts[keys + 1]];
    pairs.for_each(|(key, value)| {
        values[starts[key + 1]] = value;
        starts[key + 1] += 1;
    });
    starts.pop();
    (starts, values)
}
