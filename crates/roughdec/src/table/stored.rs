//! The form in which counts are stored, for accumulators and classifiers alike.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::column::Codes;
use crate::error::{check_index, check_length};
use crate::{DecisionTable, Error, Grouping, Result, Schema, TableAccumulator, Value};

/// The version of the stored forms. It is read first, so that a later format is named as such.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        1
    }
}

impl TryFrom<u32> for Version {
    type Error = Error;

    fn try_from(found: u32) -> Result<Self> {
        let supported = Self.into();
        if found != supported {
            return Err(Error::Version { found, supported });
        }
        Ok(Self)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredTable {
    columns: Vec<StoredColumn>,
    counts: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
struct StoredColumn {
    name: String,
    grouping: Grouping,
    values: Vec<Value>,
    /// For each row, an index into `values`.
    rows: Vec<u32>,
}

impl StoredColumn {
    fn check(&self, rows: usize) -> Result<Codes> {
        if let Grouping::Cuts(cuts) = &self.grouping {
            let labels = cuts.labels().into_iter().map(Value::Text);
            let known: Vec<Value> = labels.chain([Value::Missing]).collect();
            let stray = |&(index, value): &(usize, _)| known.get(index) != Some(value);
            if let Some((_, value)) = self.values.iter().enumerate().find(stray) {
                return Err(Error::unknown("intervals, in order", value, known));
            }
        }
        check_length("rows", rows, self.rows.len())?;
        let mut codes = Codes::default();
        for &code in &self.rows {
            check_index("value", code as usize, self.values.len())?;
            codes.push(code);
        }
        Ok(codes)
    }
}

impl StoredTable {
    pub(crate) fn of(table: &DecisionTable) -> Self {
        let columns = table.columns.iter().map(|column| StoredColumn {
            name: column.attribute.name.clone(),
            grouping: column.attribute.grouping.clone(),
            values: column.attribute.values.clone(),
            rows: column.codes.iter().collect(),
        });
        Self {
            columns: columns.collect(),
            counts: (0..table.row_count()).map(|row| table.count(row)).collect(),
        }
    }

    /// Counts the stored rows afresh, so that they pass every check that new rows do.
    pub(crate) fn open(mut self) -> Result<TableAccumulator> {
        let heading = |column: &StoredColumn| (column.name.clone(), column.grouping.clone());
        let schema = Schema::from_columns(self.columns.iter().map(heading))?;
        if let Some(row) = self.counts.iter().position(|&count| count == 0) {
            return Err(Error::out_of_range("count", 0.0, "at least 1").in_row(row as u64));
        }
        let mut codes = Vec::new();
        for (index, column) in self.columns.iter_mut().enumerate() {
            column.values = column.values.iter().map(Value::of).collect();
            let checked = column.check(self.counts.len());
            codes.push(checked.map_err(|error| error.in_column(index, &column.name))?);
        }
        let values = self
            .columns
            .iter()
            .map(|column| column.values.iter().collect());
        let mut accumulator = TableAccumulator::new(&schema);
        accumulator.absorb(&values.zip(&codes).collect::<Vec<_>>(), &self.counts)?;
        Ok(accumulator)
    }
}

#[derive(Serialize, Deserialize)]
struct StoredAccumulator {
    version: Version,
    table: StoredTable,
}

impl Serialize for TableAccumulator {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredAccumulator {
            version: Version,
            table: StoredTable::of(&self.clone().finish()),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TableAccumulator {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredAccumulator::deserialize(deserializer)?;
        stored.table.open().map_err(de::Error::custom)
    }
}
