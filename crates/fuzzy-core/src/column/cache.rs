//! Recognising a cell that has been read before, in a few nanoseconds.

use rustc_hash::FxHashMap;

use super::Cell;

/// A short text as two integers, which compare with no pointer to follow.
type Key = (u64, u64);

/// The codes of the first spellings that a column meets, which spares reading them again.
#[derive(Clone, Debug, Default)]
pub struct CodeCache {
    /// Digits and single letters, which fill many tables, need no hash.
    by_byte: Vec<Option<u32>>,
    short: FxHashMap<Key, u32>,
    long: FxHashMap<Box<str>, u32>,
}

impl CodeCache {
    /// Enough for a column of categories, and little for one of measurements.
    const MOST: usize = 3_000;

    /// The code of a cell that is written like one that was remembered.
    #[inline]
    pub fn code(&self, cell: &impl Cell) -> Option<u32> {
        if let Some(&[byte]) = cell.spelling().map(str::as_bytes) {
            return *self.by_byte.get(usize::from(byte))?;
        }
        match short_key(cell) {
            Some(key) => self.short.get(&key).copied(),
            None => self.long.get(cell.spelling()?).copied(),
        }
    }

    /// Remembers the code of a cell, unless there is no room left.
    pub fn remember(&mut self, cell: &impl Cell, code: u32) {
        if let Some(&[byte]) = cell.spelling().map(str::as_bytes) {
            // A text of one byte is ASCII.
            self.by_byte.resize(128, None);
            self.by_byte[usize::from(byte)] = Some(code);
        } else if self.short.len() + self.long.len() < Self::MOST {
            match (short_key(cell), cell.spelling()) {
                (Some(key), _) => self.short.insert(key, code),
                (None, Some(text)) => self.long.insert(text.into(), code),
                (None, None) => None,
            };
        }
    }
}

/// A number that has no spelling goes by its bits, and by a length that no packed text has.
#[inline]
fn short_key(cell: &impl Cell) -> Option<Key> {
    match cell.spelling() {
        Some(text) => pack(text.as_bytes()),
        None => Some((cell.value().number()?.to_bits(), u64::MAX)),
    }
}

/// Two words that differ for any two texts of up to 15 bytes. Loads from both ends of the text
/// overlap in the middle, which needs no loop.
#[inline]
fn pack(bytes: &[u8]) -> Option<Key> {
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
    use std::collections::HashSet;

    use super::pack;

    #[test]
    fn every_byte_and_the_length_reach_the_key() {
        let mut keys = HashSet::new();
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
