//! Evaluating on random splits of one table.

use fuzzy_core::{Progress, Share};

use super::figures::Evaluation;
use crate::{DecisionTable, Error, Result, ThreeWay};

/// Repeated evaluation on held-out rows: fit on some of a table's objects, and decide the others.
/// The splits are pooled, so coverage and mean loss are their averages.
///
/// ```
/// use roughdec::{DecisionTable, HoldOut, Schema, ThreeWay};
///
/// let rows = (0..100).map(|age| [age, i32::from(age >= 65)]);
/// let table = DecisionTable::from_rows(&Schema::new(["age"], "retired")?, rows)?;
/// let losses = "0,2,6,8,2,0".parse()?;
/// let hold_out = HoldOut::new("30%".parse()?).splits(2);
/// let evaluation = hold_out.evaluate(&ThreeWay::from_losses(losses).target(1), &table)?;
/// assert!(evaluation.outcomes().mean_loss(losses) < evaluation.by_base_rate().mean_loss(losses));
/// # Ok::<(), roughdec::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct HoldOut<'p> {
    share: Share,
    splits: u64,
    seed: u64,
    progress: Progress<'p>,
}

impl<'p> HoldOut<'p> {
    /// The number of splits, unless told otherwise.
    pub const DEFAULT_SPLITS: u64 = 10;

    /// Holds out this share of the objects each time.
    pub fn new(share: Share) -> Self {
        Self {
            share,
            splits: Self::DEFAULT_SPLITS,
            seed: 0,
            progress: Progress::default(),
        }
    }

    /// Sets the number of random splits.
    pub fn splits(mut self, splits: u64) -> Self {
        self.splits = splits;
        self
    }

    /// Sets the seed from which the splits are drawn. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Follows the work, and can stop it.
    pub fn progress(mut self, progress: Progress<'p>) -> Self {
        self.progress = progress;
        self
    }

    /// Fits and evaluates once for each split of the objects that have a decision.
    ///
    /// # Errors
    ///
    /// Those of [`ThreeWay::fit`], [`Error::Empty`] if no object is held out, and
    /// [`Error::Stopped`] if the progress callback stops the work.
    pub fn evaluate(&self, three_way: &ThreeWay, table: &DecisionTable) -> Result<Evaluation> {
        let splits = self.each_split(table, |known, held_out| {
            three_way.fit(known)?.evaluate(held_out)
        })?;
        Evaluation::pooled(splits).ok_or(Error::Empty {
            whole: "an evaluation",
            part: "split",
        })
    }

    /// Gives `trial` the known and the held-out objects of each split.
    pub(crate) fn each_split<T>(
        &self,
        table: &DecisionTable,
        mut trial: impl FnMut(&DecisionTable, &DecisionTable) -> Result<T>,
    ) -> Result<Vec<T>> {
        let (table, mut seeds) = (table.for_learning()?, fastrand::Rng::with_seed(self.seed));
        let split = |done| {
            self.progress.report("splits", done, Some(self.splits))?;
            let (known, held_out) = table.split(self.share, seeds.u64(..));
            trial(&known, &held_out)
        };
        (0..self.splits).map(split).collect()
    }
}
