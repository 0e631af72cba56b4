//! A first pass over the rows, which finds the cut points.

use foldhash::HashMap;
use fuzzy_core::Cuts;

use crate::error::check_length;
use crate::{Cell, Error, Grouping, Result, Schema, Value};

/// Surveys rows to turn each automatic or quantile grouping of a [`Schema`] into cuts or
/// categories. Its memory is bounded, and the order of rows and merges does not matter.
///
/// Quantiles are exact up to [`EXACT_VALUES`](Self::EXACT_VALUES) different numbers in a column.
/// Past that, numbers that share their leading digits count as the largest of them.
///
/// ```
/// use roughdec::{Cuts, Grouping, Schema, SchemaAccumulator};
///
/// let mut survey = SchemaAccumulator::new(&Schema::new(["age"], "repaid")?);
/// for age in 1..=100 {
///     survey.add([age, age % 2])?;
/// }
/// assert_eq!(survey.finish()?.groupings()[0], Grouping::Cuts(Cuts::new([25.0, 50.0, 75.0])?));
/// # Ok::<(), roughdec::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "stored::Survey", into = "stored::Survey")
)]
pub struct SchemaAccumulator {
    schema: Schema,
    histograms: Vec<Histogram>,
    /// The row in hand, so that a row of the wrong length leaves no trace.
    pending: Vec<Value>,
}

impl SchemaAccumulator {
    /// The number of different numbers up to which a column's quantiles are exact.
    pub const EXACT_VALUES: usize = 50_000;

    /// A survey of no rows.
    pub fn new(schema: &Schema) -> Self {
        Self {
            schema: schema.clone(),
            histograms: vec![Histogram::default(); schema.names.len()],
            pending: Vec::new(),
        }
    }

    /// Surveys one row: the attributes, and then the decision.
    pub fn add(&mut self, cells: impl IntoIterator<Item = impl Cell>) -> Result<()> {
        let groupings = &self.schema.groupings;
        let read = |(column, cell)| match groupings.get(column) {
            Some(Grouping::Automatic | Grouping::Quantiles(_)) => Value::of(&cell),
            _ => Value::Missing,
        };
        self.pending.clear();
        self.pending.extend(cells.into_iter().enumerate().map(read));
        check_length("cells", groupings.len(), self.pending.len())?;
        for (histogram, value) in self.histograms.iter_mut().zip(&self.pending) {
            match *value {
                Value::Number(number) => histogram.add(number, 1),
                Value::Text(_) => histogram.texts = histogram.texts.saturating_add(1),
                Value::Missing => {}
            }
        }
        Ok(())
    }

    /// Adds the rows that another survey of the same schema has seen.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        self.schema.check_same(&other.schema)?;
        for (ours, theirs) in self.histograms.iter_mut().zip(&other.histograms) {
            ours.texts = ours.texts.saturating_add(theirs.texts);
            ours.coarsen(theirs.dropped_bits);
            for &(largest, count) in theirs.bins.values() {
                ours.add(largest, count);
            }
        }
        Ok(())
    }

    /// The schema, with only cuts and categories.
    pub fn finish(mut self) -> Result<Schema> {
        for (column, histogram) in self.histograms.iter().enumerate() {
            let grouping = &mut self.schema.groupings[column];
            *grouping = histogram.settle(grouping).map_err(|error| {
                Error::from(error).in_column(column, &self.schema.names[column])
            })?;
        }
        Ok(self.schema)
    }
}

/// Counts of numbers, by as many of their leading bits as keep the bins few enough.
#[derive(Clone, Debug, Default)]
struct Histogram {
    /// The largest number in each bin, and the bin's count.
    bins: HashMap<u64, (f64, u64)>,
    dropped_bits: u32,
    texts: u64,
}

impl Histogram {
    fn add(&mut self, number: f64, count: u64) {
        let key = number.to_bits() >> self.dropped_bits;
        let bin = self.bins.entry(key).or_insert((number, 0));
        *bin = (bin.0.max(number), bin.1.saturating_add(count));
        if self.bins.len() > SchemaAccumulator::EXACT_VALUES {
            self.coarsen(self.dropped_bits + 1);
        }
    }

    fn coarsen(&mut self, dropped_bits: u32) {
        if dropped_bits > self.dropped_bits {
            self.dropped_bits = dropped_bits;
            for (largest, count) in std::mem::take(&mut self.bins).into_values() {
                self.add(largest, count);
            }
        }
    }

    fn settle(&self, grouping: &Grouping) -> fuzzy_core::Result<Grouping> {
        let counts = || self.bins.values().copied();
        let numbers: u128 = counts().map(|(_, count)| u128::from(count)).sum();
        Ok(match *grouping {
            Grouping::Quantiles(parts) => {
                Grouping::Cuts(Cuts::quantiles_of_counts(counts(), parts)?)
            }
            // A few texts among measurements are mistakes, which reading with cuts will point out.
            Grouping::Automatic if numbers > self.texts.into() => {
                Cuts::automatic_of_counts(counts())?.map_or(Grouping::Categories, Grouping::Cuts)
            }
            Grouping::Automatic => Grouping::Categories,
            Grouping::Categories | Grouping::Cuts(_) => grouping.clone(),
        })
    }
}

#[cfg(feature = "serde")]
mod stored {
    use super::{Error, Grouping, Histogram, Result, Schema, SchemaAccumulator};
    use crate::error::check_index;
    use crate::table::Version;

    #[derive(serde::Serialize, serde::Deserialize)]
    pub(super) struct Survey {
        version: Version,
        columns: Vec<Column>,
    }

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Column {
        name: String,
        grouping: Grouping,
        texts: u64,
        dropped_bits: u32,
        bins: Vec<(f64, u64)>,
    }

    impl From<SchemaAccumulator> for Survey {
        fn from(survey: SchemaAccumulator) -> Self {
            let Schema { names, groupings } = survey.schema;
            let store = |((name, grouping), histogram): (_, Histogram)| {
                let mut bins: Vec<_> = histogram.bins.into_values().collect();
                bins.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
                Column {
                    name,
                    grouping,
                    texts: histogram.texts,
                    dropped_bits: histogram.dropped_bits,
                    bins,
                }
            };
            let columns = names.into_iter().zip(groupings).zip(survey.histograms);
            Self {
                version: Version,
                columns: columns.map(store).collect(),
            }
        }
    }

    impl TryFrom<Survey> for SchemaAccumulator {
        type Error = Error;

        fn try_from(Survey { columns, .. }: Survey) -> Result<Self> {
            let heading = |column: &Column| (column.name.clone(), column.grouping.clone());
            let mut survey = Self::new(&Schema::from_columns(columns.iter().map(heading))?);
            for (histogram, column) in survey.histograms.iter_mut().zip(columns) {
                check_index("bit", column.dropped_bits as usize, 64)?;
                histogram.texts = column.texts;
                histogram.dropped_bits = column.dropped_bits;
                for (largest, count) in column.bins {
                    if !largest.is_finite() {
                        return Err(Error::out_of_range("number", largest, "finite"));
                    }
                    histogram.add(largest + 0.0, count);
                }
            }
            Ok(survey)
        }
    }
}
