//! A hash index of rows that are kept elsewhere.

/// Open addressing over row numbers. It is emptied for each of very many small tables, and with
/// hashbrown's table in its place a search of dense rows takes about 1.3 times as long.
#[derive(Default)]
pub(super) struct Slots(Vec<u32>);

impl Slots {
    const EMPTY: u32 = u32::MAX;

    /// Empties the index, and makes room for `rows`.
    #[inline]
    pub(super) fn reset(&mut self, rows: usize) {
        self.0.clear();
        self.0.resize((4 * rows).next_power_of_two(), Self::EMPTY);
    }

    /// The row under `hash` that `is_twin` accepts. If there is none, `row` is entered.
    #[inline(always)]
    pub(super) fn find_or_insert(
        &mut self,
        hash: u64,
        row: usize,
        mut is_twin: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        let mask = self.0.len() - 1;
        let mut slot = (hash >> 32) as usize & mask;
        while self.0[slot] != Self::EMPTY {
            if is_twin(self.0[slot] as usize) {
                return Some(self.0[slot] as usize);
            }
            slot = (slot + 1) & mask;
        }
        self.0[slot] = row as u32;
        None
    }
}
