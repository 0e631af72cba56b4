//! Counts of equal rows, which stream and merge.

use fuzzy_core::Cuts;
use fuzzy_core::column::{Cell, Grouping};

use super::builder::{TableBuilder, check_size};
use super::decision_table::DecisionTable;
use super::labels::Labels;
use super::schema::Schema;
use crate::{Error, Result};

/// Counts equal rows, so that memory follows the number of different rows.
///
/// Shards that are counted apart and merged give exactly the table of the whole, in any order, and
/// so exactly its regions, reducts and classifier. They need the same [`Schema`].
///
/// Measurements make nearly every row differ, unless the schema gives their cut points. A
/// [`SchemaAccumulator`](crate::SchemaAccumulator) finds those in a first pass.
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
    pub(super) rows: TableBuilder,
    /// The counts of the first rows. Each later row is one object.
    pub(super) counts: Vec<u64>,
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

    /// Counts one row: the attributes, and then the decision.
    ///
    /// # Errors
    ///
    /// Those of [`TableBuilder::add`].
    #[inline]
    pub fn add(&mut self, cells: impl IntoIterator<Item = impl Cell>) -> Result<()> {
        self.rows.add(cells)?;
        self.compact_if_full();
        Ok(())
    }

    /// Counts some rows, given column by column.
    ///
    /// # Errors
    ///
    /// Those of [`TableBuilder::add_columns`].
    pub fn add_columns(
        &mut self,
        columns: impl IntoIterator<Item: IntoIterator<Item: Cell>>,
    ) -> Result<()> {
        self.rows.add_columns(columns)?;
        self.compact_if_full();
        Ok(())
    }

    /// Adds the counts of another accumulator, whose rows come after these.
    ///
    /// # Errors
    ///
    /// If the schemas differ, or the table would be too large. This one is then as it was.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        self.rows.schema.check_same(&other.rows.schema)?;
        let (rows, objects) = (self.rows.row_count(), self.rows.objects);
        check_size(rows + other.rows.row_count(), objects + other.rows.objects)?;
        for (ours, theirs) in self.rows.columns.iter_mut().zip(&other.rows.columns) {
            let our_code = ours.0.merge(&theirs.0, objects)?;
            (theirs.1.iter()).for_each(|code| ours.1.push(our_code[code as usize]));
        }
        self.rows.objects += other.rows.objects;
        self.counts.resize(rows, 1);
        self.counts.extend(&other.counts);
        self.compact_if_full();
        Ok(())
    }

    /// Checks that memory follows the number of classes, as it does while no column has shown
    /// measurements whose cut points are open.
    ///
    /// # Errors
    ///
    /// [`Error::Measurements`] for the first column that has.
    pub fn check_cuts(&self) -> Result<()> {
        let Schema {
            names, groupings, ..
        } = &self.rows.schema;
        let is_uncut = |&column: &usize| match groupings[column] {
            Grouping::Quantiles(_) => true,
            _ => self.rows.columns[column].0.number_count() > Cuts::MOST_CATEGORIES,
        };
        (0..names.len()).find(is_uncut).map_or(Ok(()), |column| {
            let name = names[column].clone();
            Err(Error::Measurements { column, name })
        })
    }

    /// The table of the different rows with their counts, sorted by decision and then by
    /// attributes. [Check](DecisionTable::check) it before you rely on it.
    pub fn finish(self) -> DecisionTable {
        let mut counts = self.counts;
        counts.resize(self.rows.row_count(), 1);
        let mut table = self.rows.finish();
        table.counts = Some(counts.into());
        table.distinct()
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
        let digits = columns.map(|(dictionary, codes)| (codes, dictionary.code_count()));
        let labels = Labels::of(self.rows.row_count(), digits);
        self.counts = labels.sizes(Some(&self.counts));
        if labels.count < labels.of_row.len() {
            let firsts = labels.first_rows();
            for (_, codes) in &mut self.rows.columns {
                codes.keep(&firsts);
            }
        }
        // Room in proportion to what is kept makes the work for each row constant.
        self.capacity = labels.count.saturating_mul(4).saturating_add(BATCH);
    }
}
