//! The forms in which accumulators are stored. What opens is counted afresh, so that it passes
//! every check that new rows do.

use std::collections::BTreeMap;

use fuzzy_core::column::{Case, Dictionary, Entry, Grouping, Value};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::accumulator::TableAccumulator;
use super::builder::check_size;
use super::codes::Codes;
use super::labels::distinct_rows;
use super::schema::Schema;
use super::survey::{SchemaAccumulator, count};
use crate::error::{check_index, check_length};
use crate::{Error, Result};

type Version = crate::version::Version<1>;

/// A form without a rule for letter case has its categories as they were written.
fn match_case() -> Case {
    Case::Match
}

#[derive(Serialize, Deserialize)]
struct StoredAccumulator {
    version: Version,
    table: StoredTable,
}

#[derive(Serialize, Deserialize)]
struct StoredTable {
    columns: Vec<StoredColumn>,
    counts: Vec<u64>,
    #[serde(default = "match_case")]
    case: Case,
}

#[derive(Serialize, Deserialize)]
struct StoredColumn {
    name: String,
    grouping: Grouping,
    /// An interval is given by its label, or by a number within it.
    values: Vec<Value>,
    /// For each row, an index into `values`.
    rows: Vec<u32>,
    /// By their index, the values that were not written as they print.
    #[serde(default)]
    spellings: BTreeMap<usize, String>,
    #[serde(default)]
    dropped_bits: u32,
}

impl StoredColumn {
    fn open(mut self, counts: &[u64], dictionary: &mut Dictionary) -> Result<Codes> {
        check_length("rows", counts.len(), self.rows.len())?;
        if let Some(cuts) = self.grouping.cuts() {
            let tops = cuts.points().iter().copied().chain([f64::MAX]);
            for ((value, label), top) in self.values.iter_mut().zip(cuts.labels()).zip(tops) {
                if value.text() == Some(&label) {
                    *value = Value::Number(top);
                }
            }
        }
        let mut entries: Vec<_> = self
            .values
            .into_iter()
            .map(|value| Entry::new(value, 0))
            .collect();
        for (&index, count) in self.rows.iter().zip(counts) {
            check_index("value", index as usize, entries.len())?;
            entries[index as usize].count += count;
        }
        dictionary.drop_bits(self.dropped_bits);
        let mut our_code = Vec::new();
        for (index, mut entry) in entries.into_iter().enumerate() {
            entry.spelling = entry.value.number().and(self.spellings.remove(&index));
            our_code.push(dictionary.insert(entry)?);
        }
        Ok(Codes::Wide(self.rows).translate(&our_code))
    }
}

impl StoredTable {
    /// The form is the same in whatever order the rows came.
    fn of(accumulator: &TableAccumulator) -> Self {
        let builder = &accumulator.rows;
        let sort = |(dictionary, codes): &(Dictionary, Codes)| {
            let (entries, of_code) = dictionary.entries();
            (entries, codes.translate(&of_code))
        };
        let sorted: Vec<_> = builder.columns.iter().map(sort).collect();
        let digits: Vec<_> = sorted
            .iter()
            .map(|(entries, codes)| (codes, entries.len()))
            .collect();
        let mut counts = accumulator.counts.clone();
        counts.resize(builder.row_count(), 1);
        let (rows, counts) = distinct_rows(&digits, Some(&counts));
        let store = |(column, (entries, codes)): (usize, &(Vec<Entry>, Codes))| StoredColumn {
            name: builder.schema.names[column].clone(),
            grouping: builder.schema.groupings[column].clone(),
            values: entries.iter().map(|entry| entry.value.clone()).collect(),
            rows: codes.gather(&rows).iter().collect(),
            spellings: (entries.iter().enumerate())
                .filter_map(|(index, entry)| Some((index, entry.spelling.clone()?)))
                .collect(),
            dropped_bits: builder.columns[column].0.dropped_bits(),
        };
        Self {
            columns: sorted.iter().enumerate().map(store).collect(),
            counts,
            case: builder.schema.case,
        }
    }

    fn open(self) -> Result<TableAccumulator> {
        let heading = |column: &StoredColumn| (column.name.clone(), column.grouping.clone());
        let schema = Schema::from_columns(self.columns.iter().map(heading), self.case)?;
        if let Some(row) = self.counts.iter().position(|&count| count == 0) {
            return Err(Error::out_of_range("count", 0.0, "at least 1").in_row(row as u64));
        }
        let mut accumulator = TableAccumulator::new(&schema);
        let builder = &mut accumulator.rows;
        builder.objects = self.counts.iter().copied().fold(0, u64::saturating_add);
        check_size(self.counts.len(), builder.objects)?;
        for (index, column) in self.columns.into_iter().enumerate() {
            let (dictionary, codes) = &mut builder.columns[index];
            *codes = (column.open(&self.counts, dictionary))
                .map_err(|error| error.in_column(index, &schema.names[index]))?;
        }
        accumulator.counts = self.counts;
        Ok(accumulator)
    }
}

impl Serialize for TableAccumulator {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (version, table) = (Version::LATEST, StoredTable::of(self));
        StoredAccumulator { version, table }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TableAccumulator {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredAccumulator::deserialize(deserializer)?;
        stored.table.open().map_err(de::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct StoredSurvey {
    version: Version,
    columns: Vec<SurveyedColumn>,
    #[serde(default = "match_case")]
    case: Case,
}

#[derive(Serialize, Deserialize)]
struct SurveyedColumn {
    name: String,
    grouping: Grouping,
    texts: u64,
    dropped_bits: u32,
    /// Each number, with its count.
    bins: Vec<(f64, u64)>,
}

impl StoredSurvey {
    fn of(survey: &SchemaAccumulator) -> Self {
        let store = |(column, dictionary): (usize, &Dictionary)| {
            let entries = dictionary.entries().0;
            let text = entries.iter().find(|entry| entry.value.text().is_some());
            let bin = |entry: &Entry| Some((entry.value.number()?, entry.count));
            SurveyedColumn {
                name: survey.schema.names[column].clone(),
                grouping: survey.schema.groupings[column].clone(),
                texts: text.map_or(0, |entry| entry.count),
                dropped_bits: dictionary.dropped_bits(),
                bins: entries.iter().filter_map(bin).collect(),
            }
        };
        Self {
            version: Version::LATEST,
            columns: survey.columns.iter().enumerate().map(store).collect(),
            case: survey.schema.case,
        }
    }

    fn open(self) -> Result<SchemaAccumulator> {
        let heading = |column: &SurveyedColumn| (column.name.clone(), column.grouping.clone());
        let schema = Schema::from_columns(self.columns.iter().map(heading), self.case)?;
        let mut survey = SchemaAccumulator::new(&schema);
        for (dictionary, column) in survey.columns.iter_mut().zip(self.columns) {
            dictionary.drop_bits(column.dropped_bits);
            count(dictionary, Value::Text(String::new()), column.texts);
            for (number, cells) in column.bins {
                count(dictionary, Value::of(&number), cells);
            }
        }
        Ok(survey)
    }
}

impl Serialize for SchemaAccumulator {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredSurvey::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SchemaAccumulator {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredSurvey::deserialize(deserializer)?
            .open()
            .map_err(de::Error::custom)
    }
}
