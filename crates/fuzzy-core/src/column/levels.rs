//! Deciding what a column is, once all its cells have been seen.

use std::cmp::Reverse;
use std::sync::Arc;

use super::amount::is_amount;
use super::dictionary::compose;
use super::grouping::ceiling;
use super::{Case, Dictionary, Entry, Fault, Grouping, Refusal, Value};
use crate::{Cuts, Result};

/// The categories into which the cells of a column fall.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Levels {
    /// The grouping that reads other cells as these were read.
    pub grouping: Grouping,
    /// The categories in rising order, with the missing value last. An interval is its
    /// [label](Cuts::labels).
    pub values: Vec<Value>,
    /// For each code of the dictionary, the index of its category.
    pub of_code: Vec<u32>,
    /// In a column of numbers, these numbers, and for each code the index of its number. The
    /// missing value has the index after the last.
    pub numbers: Option<(Numbers, Vec<u32>)>,
    /// The spellings that were taken for another, each with that other one.
    pub merged: Vec<[String; 2]>,
    /// Why these categories would mislead, if they would.
    pub refusal: Option<Refusal>,
}

/// The different numbers of a column, which keep the order that its intervals lose.
#[derive(Clone, Debug, PartialEq)]
pub struct Numbers {
    values: Arc<[f64]>,
    /// Whether each stands for all the numbers down to the one before it.
    are_bounds: bool,
}

impl Numbers {
    /// The numbers in rising order. Where cuts or quantiles were asked for, they are the tops of the
    /// intervals.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// A cut point that has the numbers up to `index` at or below it, and the others above. It lies
    /// in the middle half of the gap, and has as few digits as it can.
    pub fn cut_after(&self, index: usize) -> f64 {
        self.cut_between(index, index.saturating_add(1))
    }

    /// Like [`cut_after`](Self::cut_after), where the numbers before the one at `next` may fall on
    /// either side. If there is none at `next`, all numbers lie below the cut.
    pub fn cut_between(&self, index: usize, next: usize) -> f64 {
        let low = self.values.get(index).copied().unwrap_or(f64::MAX);
        let high = match self.values.get(next) {
            None => return f64::MAX,
            Some(_) if self.are_bounds => return low,
            Some(&high) => high,
        };
        let middle = low.midpoint(high);
        let inner = low.midpoint(middle)..=middle.midpoint(high);
        let mut rounded = (0..17).filter_map(|digits| format!("{middle:.digits$e}").parse().ok());
        rounded
            .find(|cut| inner.contains(cut) && *cut < high)
            .unwrap_or(low)
    }
}

impl Dictionary {
    /// Types and groups the column.
    pub fn levels(&self) -> Levels {
        let (mut entries, entry_of_code) = self.entries();
        let cuts = self
            .cuts_of(&entries)
            .unwrap_or_else(|_| Cuts::new([]).ok());
        let word = entries.iter().find(|entry| entry.value.text().is_some());
        let has_odd_numerals = entries.iter().any(|entry| entry.spelling.is_some());
        let (mut grouping, mut merged) = (self.grouping.clone(), Vec::new());
        if word.is_some() && has_odd_numerals {
            grouping = Grouping::Codes;
        }
        let are_numbers = word.is_none() && grouping != Grouping::Codes;
        let mut refusal = match (&cuts, word) {
            (Some(_), Some(_)) => self.refuse_word(&entries),
            _ => self.refuse_texts(&entries),
        };

        let asked = cuts
            .as_ref()
            .filter(|_| self.grouping != Grouping::Automatic);
        for entry in &mut entries {
            match (asked, entry.value.number(), entry.spelling.take()) {
                (Some(cuts), Some(number), _) => entry.value = Value::Number(ceiling(cuts, number)),
                (.., Some(text)) if !are_numbers => entry.value = Value::Text(text),
                (.., spelling) => entry.spelling = spelling,
            }
        }
        if cuts.is_none() {
            merged.extend(
                entries
                    .chunk_by(|a, b| a.value == b.value)
                    .flat_map(spellings),
            );
        }
        refusal = refusal.or(self.unify_case(&mut entries, &mut merged));
        merged.sort_unstable();

        let mut values: Vec<Value> = entries.iter().map(|entry| entry.value.clone()).collect();
        values.sort_unstable();
        values.dedup();
        let index = |entry: &Entry| values.partition_point(|value| *value < entry.value) as u32;
        let mut of_code = compose(
            &entry_of_code,
            &entries.iter().map(index).collect::<Vec<_>>(),
        );
        // Many numbers that are declared to be categories are labels, whose order means nothing.
        let are_labels =
            grouping == Grouping::Categories && values.len() > Cuts::MOST_CATEGORIES + 1;
        let numbers = (are_numbers && !are_labels).then(|| {
            let numbers = Numbers {
                values: values.iter().filter_map(Value::number).collect(),
                are_bounds: asked.is_some() || self.dropped_bits() > 0,
            };
            (numbers, of_code.clone())
        });
        if let Some(cuts) = cuts.filter(|_| are_numbers) {
            let interval = |value: &Value| {
                let interval = value.number().and_then(|number| cuts.interval(number).ok());
                interval.unwrap_or(cuts.interval_count()) as u32
            };
            of_code = compose(&of_code, &values.iter().map(interval).collect::<Vec<_>>());
            let missing = values.pop_if(|value| *value == Value::Missing);
            values = cuts
                .labels()
                .into_iter()
                .map(Value::Text)
                .chain(missing)
                .collect();
            grouping = Grouping::Cuts(cuts);
        }
        Levels {
            grouping,
            values,
            of_code,
            numbers,
            merged,
            refusal,
        }
    }

    /// The cut points, if the column holds measurements. A few texts among these are mistakes.
    ///
    /// # Errors
    ///
    /// If the grouping asks for 0 quantiles. The [`levels`](Self::levels) are then one interval.
    pub fn cuts(&self) -> Result<Option<Cuts>> {
        self.cuts_of(&self.entries().0)
    }

    fn cuts_of(&self, entries: &[Entry]) -> Result<Option<Cuts>> {
        let numbers = || {
            entries
                .iter()
                .filter_map(|entry| Some((entry.value.number()?, entry.count)))
        };
        let texts = entries.iter().filter(|entry| entry.value.text().is_some());
        let are_most =
            total(numbers().map(|(_, count)| count)) > total(texts.map(|entry| entry.count));
        Ok(match &self.grouping {
            Grouping::Cuts(cuts) => Some(cuts.clone()),
            Grouping::Quantiles(parts) => Some(Cuts::quantiles_of_counts(numbers(), *parts)?),
            // Rounded numbers cannot be categories, whatever else the column holds.
            Grouping::Automatic if are_most || self.dropped_bits() > 0 => {
                Cuts::automatic_of_counts(numbers())?
            }
            _ => None,
        })
    }

    fn refuse_word(&self, entries: &[Entry]) -> Option<Refusal> {
        let words = entries
            .iter()
            .filter_map(|entry| Some((entry.row, entry.value.text()?)));
        let (row, word) = words.min()?;
        let value = word.to_owned();
        Some(Refusal::new(
            &self.name,
            Some(row),
            Fault::NotANumber { value },
        ))
    }

    /// Refuses amounts and names, unless they are declared to be categories. In a short table any
    /// column may differ in every row, so a few texts always pass.
    fn refuse_texts(&self, entries: &[Entry]) -> Option<Refusal> {
        if self.grouping != Grouping::Automatic {
            return None;
        }
        let texts = || entries.iter().filter_map(|entry| entry.value.text());
        let (values, rows) = (
            texts().count(),
            total(entries.iter().map(|entry| entry.count)),
        );
        let mut amounts = texts().filter(|text| is_amount(text));
        let fault = if let Some(example) = amounts.nth(Cuts::MOST_CATEGORIES) {
            let example = example.to_owned();
            Fault::Amounts { example }
        } else if values > Cuts::MOST_CATEGORIES && values as f64 > 0.9 * rows as f64 {
            Fault::Names { values, rows }
        } else {
            return None;
        };
        Some(Refusal::new(&self.name, None, fault))
    }

    /// Gives the texts that differ only in case their commonest spelling.
    fn unify_case(&self, entries: &mut [Entry], merged: &mut Vec<[String; 2]>) -> Option<Refusal> {
        if self.case == Case::Match {
            return None;
        }
        let keyed = |(index, entry): (usize, &Entry)| {
            let text = entry.value.text()?;
            Some((
                self.case.key(text),
                Reverse((entry.count, text.to_owned())),
                index,
            ))
        };
        let mut texts: Vec<_> = entries.iter().enumerate().filter_map(keyed).collect();
        texts.sort_unstable();
        let mut doubts = Vec::new();
        for alike in texts.chunk_by(|a, b| a.0 == b.0) {
            let (_, Reverse((_, kept)), first) = &alike[0];
            for (_, Reverse((_, text)), index) in alike.iter().filter(|other| other.1.0.1 != *kept)
            {
                if self.case.doubts(kept, text) {
                    let (a, b) = ((entries[*first].row, kept), (entries[*index].row, text));
                    doubts.push((a.max(b), a.min(b)));
                } else {
                    merged.push([text.clone(), kept.clone()]);
                    entries[*index].value = Value::Text(kept.clone());
                }
            }
        }
        let ((row, later), (_, earlier)) = doubts.into_iter().min()?;
        let (earlier, later) = (earlier.clone(), later.clone());
        Some(Refusal::new(
            &self.name,
            Some(row),
            Fault::Case { earlier, later },
        ))
    }
}

/// The odd spellings of one number, if it has several.
fn spellings(equal: &[Entry]) -> impl Iterator<Item = [String; 2]> {
    let pair = |entry: &Entry| Some([entry.spelling.clone()?, entry.value.to_string()]);
    equal.iter().filter(|_| equal.len() > 1).filter_map(pair)
}

fn total(counts: impl Iterator<Item = u64>) -> u64 {
    counts.fold(0, u64::saturating_add)
}
