//! Walking through a set, whichever way it is held.

use std::slice;

use crate::bits::count;

/// The members of a set of objects or attributes, in increasing order.
#[derive(Clone, Debug)]
pub struct Indices<'a>(Cursor<'a>);

#[derive(Clone, Debug)]
enum Cursor<'a> {
    Bits {
        word: u64,
        base: usize,
        rest: slice::Iter<'a, u64>,
    },
    List(slice::Iter<'a, u32>),
}

impl<'a> Indices<'a> {
    #[inline]
    pub(super) fn of_list(list: &'a [u32]) -> Self {
        Self(Cursor::List(list.iter()))
    }

    /// The positions of the set bits, with the lowest bit of the first word at 0.
    #[inline]
    pub(crate) fn of_bits(words: &'a [u64]) -> Self {
        let mut rest = words.iter();
        let word = rest.next().copied().unwrap_or(0);
        Self(Cursor::Bits {
            word,
            base: 0,
            rest,
        })
    }
}

impl Iterator for Indices<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        match &mut self.0 {
            Cursor::List(list) => list.next().map(|&index| index as usize),
            Cursor::Bits { word, base, rest } => {
                while *word == 0 {
                    *word = *rest.next()?;
                    *base += 64;
                }
                let bit = word.trailing_zeros() as usize;
                *word &= *word - 1;
                Some(*base + bit)
            }
        }
    }

    /// Tests the layout once, and not for each member.
    #[inline]
    fn fold<B, F: FnMut(B, usize) -> B>(self, mut value: B, mut add: F) -> B {
        match self.0 {
            Cursor::List(list) => list.fold(value, |value, &index| add(value, index as usize)),
            Cursor::Bits {
                mut word,
                mut base,
                mut rest,
            } => loop {
                while word != 0 {
                    value = add(value, base + word.trailing_zeros() as usize);
                    word &= word - 1;
                }
                let Some(&next) = rest.next() else {
                    return value;
                };
                (word, base) = (next, base + 64);
            },
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = match &self.0 {
            Cursor::List(list) => list.len(),
            Cursor::Bits { word, rest, .. } => word.count_ones() as usize + count(rest.as_slice()),
        };
        (len, Some(len))
    }
}

impl ExactSizeIterator for Indices<'_> {}
