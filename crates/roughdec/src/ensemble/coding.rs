//! Turning the cells of an attribute into a few levels.

use std::cmp::Reverse;

use fuzzy_core::Cuts;

use super::sample::Spacing;
use super::stage::{ASKED_LEVELS, LevelColumn};
use crate::table::{Column, Reading};
use crate::{DecisionTable, Result};

/// The level of a missing number. The intervals follow it.
const MISSING: u16 = 0;

/// How many levels stand in for a value that is not known.
pub(super) const STAND_INS: usize = 16;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Coding {
    levels: Levels,
    /// The number of known objects at each level.
    sizes: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
enum Levels {
    Cuts(Cuts),
    /// The level of each value. The commonest come first, so that questions can tell those apart.
    Categories(Vec<u16>),
}

impl Coding {
    /// The coding of a column, with the spacing of its levels and the level of each row. Numbers
    /// are cut most finely where the rows with the greatest `emphasis` lie.
    pub(super) fn of(
        column: &Column,
        table: &DecisionTable,
        emphasis: &[f64],
    ) -> Result<(Self, Spacing, LevelColumn)> {
        let numbers = column.ranks.as_ref().map(|ranks| &ranks.numbers);
        let (codes, code_count) = match &column.ranks {
            Some(ranks) => (&ranks.codes, ranks.numbers.values().len() + 1),
            None => (&column.codes, column.value_count()),
        };
        let (mut counts, mut weights) = (vec![0; code_count], vec![0.0; code_count]);
        for (row, code) in codes.iter().enumerate() {
            counts[code as usize] += table.count(row);
            weights[code as usize] += emphasis[row];
        }

        let mut of_code = vec![MISSING; code_count];
        let (levels, level_count) = if let Some(numbers) = numbers {
            let tops = interval_tops(&weights[..code_count - 1]);
            for (code, level) in of_code[..code_count - 1].iter_mut().enumerate() {
                *level = 1 + tops.partition_point(|&top| top < code) as u16;
            }
            let cuts = Cuts::new(tops.iter().map(|&top| numbers.cut_after(top)))?;
            (Levels::Cuts(cuts), tops.len() + 2)
        } else {
            let mut commonest: Vec<usize> = (0..code_count).collect();
            commonest.sort_by_key(|&code| Reverse(counts[code]));
            for (place, code) in commonest.into_iter().enumerate() {
                of_code[code] = u16::try_from(place).unwrap_or(u16::MAX);
            }
            (Levels::Categories(of_code.clone()), code_count.min(1 << 16))
        };

        let mut sizes = vec![0; level_count];
        for (&level, count) in of_code.iter().zip(&counts) {
            sizes[usize::from(level)] += count;
        }
        let spacing = numbers.map_or(Spacing::Categories(level_count), |numbers| {
            let mut means = vec![0.0; level_count];
            for ((&level, &count), number) in of_code.iter().zip(&counts).zip(numbers.values()) {
                let level = usize::from(level);
                // The top of the last interval that a user asked for is no number of the table.
                let number = if *number == f64::MAX {
                    f64::NAN
                } else {
                    *number
                };
                means[level] += number * (count as f64 / sizes[level].max(1) as f64);
            }
            Spacing::Numbers(means)
        });
        let rows = codes.iter().map(|code| of_code[code as usize]).collect();
        Ok((Self { levels, sizes }, spacing, rows))
    }

    /// Whether the known objects differ in their levels.
    pub(super) fn varies(&self) -> bool {
        self.sizes.iter().filter(|&&size| size > 0).count() > 1
    }

    /// The level of a cell, unless no known object has it.
    #[inline]
    pub(super) fn level(&self, reading: Reading) -> Option<u16> {
        let level = match (&self.levels, reading) {
            (Levels::Cuts(cuts), Reading::Number(number)) => cuts
                .interval(number)
                .map_or(MISSING, |interval| interval as u16 + 1),
            (Levels::Categories(levels), Reading::Category(code)) => levels[code],
            _ => return None,
        };
        (self.sizes[usize::from(level)] > 0).then_some(level)
    }

    /// Levels that occur about as often among these as among the known objects. They come in an
    /// order that follows from `seed`, so that those of two attributes are unrelated.
    pub(super) fn stand_ins(&self, seed: usize) -> [u16; STAND_INS] {
        let objects = self.sizes.iter().map(|&size| size as f64).sum::<f64>();
        let (mut level, mut passed) = (0, self.sizes[0] as f64);
        let mut levels = std::array::from_fn(|index| {
            while passed < objects * (index as f64 + 0.5) / STAND_INS as f64 {
                level += 1;
                passed += self.sizes[level] as f64;
            }
            level as u16
        });
        fastrand::Rng::with_seed(seed as u64).shuffle(&mut levels);
        levels
    }

    /// The number of levels, if a stored coding suits its attribute.
    #[cfg(feature = "serde")]
    pub(super) fn checked_level_count(&self, attribute: &crate::Attribute) -> Option<usize> {
        let count = self.sizes.len();
        let fits = match &self.levels {
            Levels::Cuts(cuts) => attribute.has_numbers() && count == cuts.interval_count() + 1,
            Levels::Categories(levels) => {
                !attribute.has_numbers()
                    && levels.len() == attribute.values().len()
                    && levels.iter().all(|&level| usize::from(level) < count)
            }
        };
        (fits && count <= 1 << 16 && self.varies()).then_some(count)
    }
}

/// Groups rising numbers into intervals of about equal weight, and gives the index of the last
/// number in each interval but the last. What is left is shared out anew after each interval, so a
/// number that most rows have takes one interval and no more.
fn interval_tops(weights: &[f64]) -> Vec<usize> {
    let present: Vec<usize> = (0..weights.len()).filter(|&at| weights[at] > 0.0).collect();
    let (mut tops, mut left, mut held) = (Vec::new(), weights.iter().sum::<f64>(), 0.0);
    for (place, pair) in present.windows(2).enumerate() {
        held += weights[pair[0]];
        let intervals_left = ASKED_LEVELS - 1 - tops.len();
        let is_full = held + weights[pair[1]] / 2.0 >= left / intervals_left as f64;
        if intervals_left > 1 && (is_full || present.len() - place <= intervals_left) {
            // Between two numbers that occur, the cut belongs in the middle.
            tops.push((pair[0] + pair[1] - 1) / 2);
            (left, held) = (left - held, 0.0);
        }
    }
    tops
}
