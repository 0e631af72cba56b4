//! Counts of equal rows, which stream and merge.

use super::builder::{GrowingColumn, check_grouping, check_size};
use super::column::Codes;
use crate::classes::Labels;
use crate::{Cell, DecisionTable, Result, Schema, TableBuilder, Value};

/// Counts equal rows, so that memory follows the number of classes and not the number of rows.
///
/// Shards that are counted apart and merged give exactly the table of the whole, in any order, and
/// so exactly its regions, reducts and classifier. They need the same [`Schema`], with the cut
/// points settled, as for a [`TableBuilder`].
///
/// ```
/// use roughdec::{Schema, TableAccumulator};
///
/// let schema = Schema::new(["outlook"], "play")?;
/// let (mut north, mut south) = (TableAccumulator::new(&schema), TableAccumulator::new(&schema));
/// north.add(["sunny", "yes"])?;
/// south.add(["rain", "no"])?;
/// south.add(["sunny", "yes"])?;
/// north.merge(&south)?;
///
/// let table = north.finish();
/// assert_eq!((table.object_count(), table.row_count()), (3, 2));
/// # Ok::<(), roughdec::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TableAccumulator {
    rows: TableBuilder,
    /// The counts of the first rows. Each later row is one object.
    counts: Vec<u64>,
    /// The number of rows at which equal ones are next counted together.
    capacity: usize,
}

/// Rows wait to be counted in batches, since whole columns are grouped far faster than single rows.
const BATCH: usize = 1 << 16;

impl TableAccumulator {
    /// Counts of no rows.
    pub fn new(schema: &Schema) -> Self {
        Self {
            rows: TableBuilder::new(schema),
            counts: Vec::new(),
            capacity: BATCH,
        }
    }

    /// Counts one row: the attributes, and then the decision. A row that fails leaves no trace.
    #[inline]
    pub fn add(&mut self, cells: impl IntoIterator<Item = impl Cell>) -> Result<()> {
        self.rows.add(cells)?;
        self.compact_if_full();
        Ok(())
    }

    /// Adds the counts of another accumulator. If that fails, this one is as it was.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        self.rows.schema.check_same(&other.rows.schema)?;
        let theirs = other.rows.columns.iter();
        let columns = theirs.map(|column| (column.dictionary.values().collect(), &column.codes));
        self.absorb(&columns.collect::<Vec<_>>(), &other.counts)
    }

    /// The table of the different rows with their counts, sorted by decision and then by
    /// attributes.
    pub fn finish(self) -> DecisionTable {
        let mut counts = self.counts;
        counts.resize(self.rows.row_count(), 1);
        let mut table = self.rows.finish();
        table.counts = Some(counts.into());
        table.counted().sorted()
    }

    /// Appends rows, given for each column as its categories and the index of each row's.
    pub(super) fn absorb(
        &mut self,
        columns: &[(Vec<&Value>, &Codes)],
        counts: &[u64],
    ) -> Result<()> {
        let rows = columns[0].1.len();
        let counts = || {
            counts
                .iter()
                .copied()
                .chain(std::iter::repeat(1))
                .take(rows)
        };
        let objects = counts().fold(self.rows.objects, u64::saturating_add);
        check_size(self.rows.row_count() + rows, objects)?;
        let translations = self.translate(columns)?;

        self.rows.objects = objects;
        self.counts.resize(self.rows.row_count(), 1);
        self.counts.extend(counts());
        let theirs = columns.iter().zip(translations);
        for (ours, ((_, codes), translation)) in self.rows.columns.iter_mut().zip(theirs) {
            codes
                .iter()
                .for_each(|code| ours.codes.push(translation[code as usize]));
        }
        self.compact_if_full();
        Ok(())
    }

    /// Our code for each of their categories, column by column.
    fn translate(&mut self, columns: &[(Vec<&Value>, &Codes)]) -> Result<Vec<Vec<u32>>> {
        let ours = &mut self.rows.columns;
        let sizes: Vec<usize> = ours.iter().map(|column| column.dictionary.len()).collect();
        let translate = |(index, column): (usize, &mut GrowingColumn)| {
            let values = columns[index].0.iter();
            let codes = values
                .map(|&value| column.dictionary.insert(value.clone()))
                .collect();
            check_grouping(&self.rows.schema, index, &column.dictionary).map(|()| codes)
        };
        let translations: Result<_> = ours.iter_mut().enumerate().map(translate).collect();
        if translations.is_err() {
            for (column, size) in ours.iter_mut().zip(sizes) {
                column.dictionary.truncate(size);
            }
        }
        translations
    }

    #[inline]
    fn compact_if_full(&mut self) {
        if self.rows.row_count() >= self.capacity {
            self.compact();
        }
    }

    #[cold]
    fn compact(&mut self) {
        let columns = self.rows.columns.iter();
        let digits = columns.map(|column| (&column.codes, column.dictionary.len()));
        let labels = Labels::of(self.rows.row_count(), digits);
        self.counts.resize(self.rows.row_count(), 1);
        self.counts = labels.sizes(Some(&self.counts));
        if labels.count < labels.of_row.len() {
            let firsts = labels.first_rows();
            for column in &mut self.rows.columns {
                column.codes = column.codes.gather(&firsts);
            }
        }
        // Room in proportion to what is kept makes the work for each row constant.
        self.capacity = labels.count.saturating_mul(4).saturating_add(BATCH);
    }
}
