//! Giving each cell of a column a code, in bounded memory.
//!
//! Each different cell is an entry, with a count. Measurements may all differ, so past
//! [`Dictionary::EXACT_VALUES`] numbers, those that share their leading bits share a *bin*, and
//! count as the largest in it. Dropping one more bit only joins bins, so codes that were given out
//! stay valid. The bits dropped in the end are the fewest that leave few enough bins, which does
//! not depend on the order of the cells, or on how shards were merged.

use std::mem::take;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cache::CodeCache;
use super::grouping::ceiling;
use super::{Case, Cell, Fault, Grouping, Refusal, Value};

/// The different cells of one column, numbered as they first appear. Its [`levels`](Self::levels)
/// say what they mean.
#[derive(Clone, Debug)]
pub struct Dictionary {
    pub(super) name: String,
    pub(super) grouping: Grouping,
    pub(super) case: Case,
    /// Each value with its spelling, and the first row that has it.
    first_rows: IndexMap<(Value, Option<String>), u64, FxBuildHasher>,
    counts: Vec<u64>,
    /// By their leading bits, the largest number in each bin and the code of one of its numbers.
    bins: FxHashMap<u64, (f64, u32)>,
    dropped_bits: u32,
    cache: CodeCache,
}

/// Equal cells of a column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// What they hold. In a column with cut points, a number is the top of its interval.
    pub value: Value,
    /// How a number was written, where that is not how it prints.
    pub spelling: Option<String>,
    /// How many there are.
    pub count: u64,
    /// The first row that has one.
    pub row: u64,
}

impl Dictionary {
    /// The number of different numbers up to which a column's quantiles are exact.
    pub const EXACT_VALUES: usize = 50_000;

    /// The dictionary of no cells.
    pub fn new(name: &str, grouping: Grouping, case: Case) -> Self {
        Self {
            name: name.to_owned(),
            grouping,
            case,
            first_rows: IndexMap::default(),
            counts: Vec::new(),
            bins: FxHashMap::default(),
            dropped_bits: 0,
            cache: CodeCache::default(),
        }
    }

    /// The column's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Counts the cell of a row, and returns its code.
    ///
    /// # Errors
    ///
    /// [`Fault::NotANumber`] for text, if the grouping asks for intervals.
    #[inline]
    pub fn add(&mut self, cell: &impl Cell, row: u64) -> Result<u32, Refusal> {
        match self.cache.code(cell) {
            Some(code) => {
                let count = &mut self.counts[code as usize];
                *count = count.saturating_add(1);
                Ok(code)
            }
            None => self.read(cell, row, 1),
        }
    }

    /// Counts the cells of the rows from `first_row` on, and returns their codes. This is faster
    /// than adding them one by one: each step has a short loop of its own, whose rounds overlap.
    ///
    /// # Errors
    ///
    /// Those of [`add`](Self::add). None of the cells is then counted.
    #[inline]
    pub fn add_all(
        &mut self,
        cells: impl IntoIterator<Item: Cell>,
        first_row: u64,
    ) -> Result<Vec<u32>, Refusal> {
        let codes = match self.dropped_bits {
            0 => self.recall_all(cells, first_row)?,
            _ => self.bin_all(cells, first_row)?,
        };
        for &code in &codes {
            let count = &mut self.counts[code as usize];
            *count = count.saturating_add(1);
        }
        Ok(codes)
    }

    /// The codes of `cells`, which are not counted.
    #[inline]
    fn recall_all(
        &mut self,
        cells: impl IntoIterator<Item: Cell>,
        first_row: u64,
    ) -> Result<Vec<u32>, Refusal> {
        let mut refusal = None;
        let code = |(index, cell)| match self.cache.code(&cell) {
            Some(code) => code,
            None => self
                .read(&cell, first_row.saturating_add(index as u64), 0)
                .unwrap_or_else(|error| {
                    refusal.get_or_insert(error);
                    0
                }),
        };
        let codes = cells.into_iter().enumerate().map(code).collect();
        refusal.map_or(Ok(codes), Err)
    }

    /// The codes of measurements, which are not counted. Their bins lie all over memory, so they are
    /// looked up in a loop that does nothing else.
    fn bin_all(
        &mut self,
        cells: impl IntoIterator<Item: Cell>,
        first_row: u64,
    ) -> Result<Vec<u32>, Refusal> {
        let values: Vec<Value> = cells.into_iter().map(|cell| self.value(&cell)).collect();
        let known: Vec<_> = values
            .iter()
            .map(|value| self.known_bin(value.number()?))
            .collect();
        let code = |((value, known), row): ((_, Option<u32>), _)| {
            known.map_or_else(
                || {
                    self.insert(Entry {
                        value,
                        spelling: None,
                        count: 0,
                        row,
                    })
                },
                Ok,
            )
        };
        values
            .into_iter()
            .zip(known)
            .zip(first_row..=u64::MAX)
            .map(code)
            .collect()
    }

    /// Puts a number into its bin and returns the code, if numbers share bins and that one exists.
    #[inline]
    fn known_bin(&mut self, number: f64) -> Option<u32> {
        let key = (self.dropped_bits > 0).then_some(number.to_bits() >> self.dropped_bits)?;
        let (largest, code) = self.bins.get_mut(&key)?;
        *largest = largest.max(number);
        Some(*code)
    }

    fn value(&self, cell: &impl Cell) -> Value {
        match self.grouping {
            Grouping::Codes => Value::as_written(cell),
            _ => Value::of(cell),
        }
    }

    #[inline(never)]
    fn read(&mut self, cell: &impl Cell, row: u64, count: u64) -> Result<u32, Refusal> {
        let value = self.value(cell);
        let is_spelled = self.dropped_bits == 0 && value.number().is_some();
        let spelling = cell.spelling().filter(|_| is_spelled);
        let code = self.insert(Entry {
            value,
            spelling: spelling.map(|text| text.trim().to_owned()),
            count,
            row,
        })?;
        self.cache.remember(cell, code);
        Ok(code)
    }

    /// Counts an entry of another dictionary, and returns its code here.
    ///
    /// # Errors
    ///
    /// [`Fault::NotANumber`] for text, if the grouping asks for intervals.
    pub fn insert(&mut self, entry: Entry) -> Result<u32, Refusal> {
        let Entry { spelling, row, .. } = entry;
        let value = match entry.value {
            number @ Value::Number(_) => Value::of(&number),
            other => other,
        };
        let code = match (&self.grouping, value) {
            (Grouping::Cuts(_) | Grouping::Quantiles(_), Value::Text(value)) => {
                let fault = Fault::NotANumber { value };
                return Err(Refusal::new(&self.name, Some(row), fault));
            }
            (Grouping::Cuts(cuts), Value::Number(number)) => {
                self.code(Value::Number(ceiling(cuts, number)), None, row)
            }
            (grouping, Value::Number(number)) if grouping.is_open() => {
                self.bin(number, spelling, row)
            }
            (_, value) => self.code(value, spelling, row),
        };
        let count = &mut self.counts[code as usize];
        *count = count.saturating_add(entry.count);
        Ok(code)
    }

    /// Takes back one cell that was given `code`.
    pub fn take_back(&mut self, code: u32) {
        if let Some(count) = self.counts.get_mut(code as usize) {
            *count = count.saturating_sub(1);
        }
    }

    fn code(&mut self, value: Value, spelling: Option<String>, row: u64) -> u32 {
        let slot = self.first_rows.entry((value, spelling));
        let code = slot.index();
        slot.or_insert(row);
        self.counts.resize(self.first_rows.len(), 0);
        code as u32
    }

    fn bin(&mut self, number: f64, spelling: Option<String>, row: u64) -> u32 {
        if let Some(code) = self.known_bin(number) {
            return code;
        }
        let code = self.code(Value::Number(number), spelling, row);
        self.bins
            .insert(number.to_bits() >> self.dropped_bits, (number, code));
        if self.bins.len() > Self::EXACT_VALUES {
            // There is one bin too many, and the two that share the most leading bits are neighbours.
            let mut keys: Vec<u64> = self.bins.keys().copied().collect();
            keys.sort_unstable();
            let closest = keys.windows(2).map(|pair| pair[0] ^ pair[1]).min();
            self.drop_bits(self.dropped_bits + closest.unwrap_or(1).ilog2() + 1);
        }
        code
    }

    /// How many trailing bits of each number are overlooked. It is 0 while numbers are exact.
    pub fn dropped_bits(&self) -> u32 {
        self.dropped_bits
    }

    /// Overlooks at least this many bits, as another dictionary did whose entries are to follow.
    pub fn drop_bits(&mut self, bits: u32) {
        let bits = bits.min(u64::BITS - 1);
        if bits > self.dropped_bits {
            self.dropped_bits = bits;
            let fine = take(&mut self.bins);
            self.bins.reserve(fine.len());
            for (number, code) in fine.into_values() {
                let bin = self.bins.entry(number.to_bits() >> bits);
                let (largest, _) = bin.or_insert((number, code));
                *largest = largest.max(number);
            }
        }
    }

    /// How many codes have been given out.
    pub fn code_count(&self) -> usize {
        self.counts.len()
    }

    /// How many different numbers there are, in a column whose cut points are still open.
    pub fn number_count(&self) -> usize {
        self.bins.len()
    }

    /// The entries in rising order, and for each code the index of its entry.
    pub fn entries(&self) -> (Vec<Entry>, Vec<u32>) {
        let cells = self.first_rows.iter().zip(&self.counts).enumerate();
        let mut sorted = Vec::new();
        for (code, (((value, spelling), &row), &count)) in cells.filter(|(_, (_, n))| **n > 0) {
            let bin = |number: f64| self.bins.get(&(number.to_bits() >> self.dropped_bits));
            let rounded = value.number().and_then(bin);
            let is_odd = |text: &&String| self.dropped_bits == 0 && **text != value.to_string();
            let entry = Entry {
                value: rounded.map_or_else(|| value.clone(), |bin| Value::Number(bin.0)),
                spelling: spelling.as_ref().filter(is_odd).cloned(),
                count,
                row,
            };
            sorted.push((entry, code));
        }
        sorted.sort_unstable_by(|(a, _), (b, _)| a.cell().cmp(&b.cell()));

        let (mut entries, mut of_code) = (Vec::<Entry>::new(), vec![0; self.code_count()]);
        for (entry, code) in sorted {
            match entries
                .last_mut()
                .filter(|last| last.cell() == entry.cell())
            {
                Some(last) => {
                    last.count = last.count.saturating_add(entry.count);
                    last.row = last.row.min(entry.row);
                }
                None => entries.push(entry),
            }
            of_code[code] = entries.len() as u32 - 1;
        }
        (entries, of_code)
    }

    /// Counts the cells of another dictionary too, and returns our code for each of its codes. Its
    /// rows follow `rows_before` others.
    ///
    /// # Errors
    ///
    /// [`Fault::NotANumber`] if the other holds text, and our grouping asks for intervals.
    pub fn merge(&mut self, other: &Self, rows_before: u64) -> Result<Vec<u32>, Refusal> {
        self.drop_bits(other.dropped_bits);
        let (entries, of_code) = other.entries();
        let codes = entries.into_iter().map(|entry| {
            let row = entry.row.saturating_add(rows_before);
            self.insert(Entry { row, ..entry })
        });
        Ok(compose(&of_code, &codes.collect::<Result<Vec<_>, _>>()?))
    }
}

impl Entry {
    /// `count` cells that hold `value`, whose row is not known.
    pub fn new(value: Value, count: u64) -> Self {
        Self {
            value,
            spelling: None,
            count,
            row: 0,
        }
    }

    fn cell(&self) -> (&Value, &Option<String>) {
        (&self.value, &self.spelling)
    }
}

/// Looks up each of `first` in `then`. A code whose cells were all taken back may lead anywhere.
pub(super) fn compose(first: &[u32], then: &[u32]) -> Vec<u32> {
    let look_up = |&index: &u32| then.get(index as usize).copied().unwrap_or(0);
    first.iter().map(look_up).collect()
}
