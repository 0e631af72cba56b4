//! Giving each cell of a column its code, in a few nanoseconds.

use fuzzy_core::Cuts;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::column::interval;
use crate::{Cell, Grouping, Result, Value};

/// The categories of a column, numbered as they first appear.
#[derive(Clone, Debug)]
pub(super) struct Dictionary {
    cuts: Option<Cuts>,
    values: IndexSet<Value, FxBuildHasher>,
    /// How many of the values are numbers.
    numbers: usize,
    spellings: Spellings,
}

impl Dictionary {
    pub(super) fn new(grouping: &Grouping) -> Self {
        let cuts = match grouping {
            Grouping::Cuts(cuts) => Some(cuts.clone()),
            _ => None,
        };
        Self {
            values: cuts
                .iter()
                .flat_map(Cuts::labels)
                .map(Value::Text)
                .collect(),
            cuts,
            numbers: 0,
            spellings: Spellings::default(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &Value> {
        self.values.iter()
    }

    pub(super) fn number_count(&self) -> usize {
        self.numbers
    }

    /// The code of a cell whose spelling has been read before.
    #[inline]
    pub(super) fn recall(&self, cell: &impl Cell) -> Option<u32> {
        self.spellings.code(cell.spelling()?)
    }

    /// The code of any cell. It is the next free one if the category is new.
    #[inline(never)]
    pub(super) fn read(&mut self, cell: &impl Cell) -> Result<u32> {
        let value = Value::of(cell);
        let interval = self.cuts.as_ref().map(|cuts| interval(cuts, &value));
        let code = match interval.transpose()?.flatten() {
            Some(interval) => interval as u32,
            None => self.insert(value),
        };
        if let Some(spelling) = cell.spelling() {
            self.spellings.remember(spelling, code);
        }
        Ok(code)
    }

    /// The code of a category, as opposed to a cell: an interval is given by its label.
    pub(super) fn insert(&mut self, value: Value) -> u32 {
        let is_number = matches!(value, Value::Number(_));
        let (code, is_new) = self.values.insert_full(value);
        self.numbers += usize::from(is_new && is_number);
        code as u32
    }

    /// Forgets the categories after the first `len`.
    pub(super) fn truncate(&mut self, len: usize) {
        if len < self.len() {
            let is_number = |value: &Value| matches!(value, Value::Number(_));
            self.numbers -= self.values.drain(len..).filter(is_number).count();
            self.spellings = Spellings::default();
        }
    }

    /// The categories in their final order, and the place there of each code.
    pub(super) fn sorted(self) -> (Vec<Value>, Vec<u32>) {
        let mut values: Vec<(Value, usize)> = self.values.into_iter().zip(0..).collect();
        // Intervals come first and in order, whatever their labels.
        if self.cuts.is_none() {
            values.sort_unstable();
        }
        let mut places = vec![0; values.len()];
        for (place, &(_, code)) in values.iter().enumerate() {
            places[code] = place as u32;
        }
        (values.into_iter().map(|(value, _)| value).collect(), places)
    }
}

/// The codes of the first spellings that a column meets.
#[derive(Clone, Debug, Default)]
struct Spellings {
    /// Short texts are compared as integers, with no pointer to follow.
    short: FxHashMap<(u64, u64), u32>,
    long: FxHashMap<Box<str>, u32>,
}

impl Spellings {
    /// Enough for a column of categories, and little for one of measurements.
    const MOST: usize = 3_000;

    #[inline]
    fn code(&self, text: &str) -> Option<u32> {
        match pack(text.as_bytes()) {
            Some(key) => self.short.get(&key).copied(),
            None => self.long.get(text).copied(),
        }
    }

    fn remember(&mut self, text: &str, code: u32) {
        if self.short.len() + self.long.len() < Self::MOST {
            match pack(text.as_bytes()) {
                Some(key) => self.short.insert(key, code),
                None => self.long.insert(text.into(), code),
            };
        }
    }
}

/// Two words that differ for any two texts of up to 15 bytes. Loads from both ends of the text
/// overlap in the middle, which needs no loop.
#[inline]
fn pack(bytes: &[u8]) -> Option<(u64, u64)> {
    let length = bytes.len() as u64;
    if let (Some(&head), Some(&tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
        // The first byte of the tail is in the head as well, which leaves room for the length.
        let tail = u64::from_le_bytes(tail) & !0xff;
        return (length < 16).then_some((u64::from_le_bytes(head), tail | length));
    }
    let word = match (bytes.first_chunk(), bytes.last_chunk(), bytes) {
        (Some(&head), Some(&tail), _) => {
            u64::from(u32::from_le_bytes(head)) | u64::from(u32::from_le_bytes(tail)) << 32
        }
        (.., []) => 0,
        (.., [first, ..]) => {
            u32::from_le_bytes([*first, bytes[bytes.len() / 2], bytes[bytes.len() - 1], 0]).into()
        }
    };
    Some((word, length))
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::pack;

    #[test]
    fn every_byte_and_the_length_reach_the_key() {
        let mut keys = FxHashSet::default();
        for length in 0..16 {
            // The last round changes no byte.
            for changed in 0..=length {
                let text: Vec<u8> = (0..length).map(|index| (index == changed).into()).collect();
                assert!(keys.insert(pack(&text).unwrap()), "{text:?}");
            }
        }
        assert_eq!(pack(&[0; 16]), None);
    }
}
