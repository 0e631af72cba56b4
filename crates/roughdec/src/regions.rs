//! The three regions of a table, and the approximations that they make up.

use fixedbitset::{Block, FixedBitSet};
use fuzzy_core::{Degree, Losses, Region, Thresholds};

use crate::outcomes::rate;
use crate::table::Labels;
use crate::{
    Attribute, Cell, DecisionTable, Error, Outcomes, Result, Tally, ThreeWay, Value, Verdict,
};

/// The rows that surely belong to a set, and those that possibly do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Approximation {
    /// The rows of the positive region.
    pub lower: FixedBitSet,
    /// The rows of the positive region and the boundary.
    pub upper: FixedBitSet,
}

/// The region of every row of a table, by the share of members in its class.
///
/// These are facts about the table's own rows. To learn how new rows would fare, use a
/// [`HoldOut`](crate::HoldOut). A row whose decision is missing counts nowhere, but has the verdict
/// of its class.
///
/// ```
/// use roughdec::{DecisionTable, Region, Schema, ThreeWay};
///
/// let rows = [["sun", "yes"], ["rain", "yes"], ["rain", "no"]];
/// let table = DecisionTable::from_rows(&Schema::new(["outlook"], "play")?, rows)?;
/// let regions = ThreeWay::default().target("yes").regions(&table)?;
/// let of_rows: Vec<Region> = regions.verdicts().map(|verdict| verdict.region).collect();
/// assert_eq!(of_rows, [Region::Positive, Region::Boundary, Region::Boundary]);
/// # Ok::<(), roughdec::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Regions<'t> {
    decision: &'t Attribute,
    pub(crate) labels: Labels,
    /// These three have an entry for each class.
    pub(crate) tallies: Vec<Tally>,
    pub(crate) regions: Vec<Region>,
    values: Values,
}

/// The index of the decision value that each class is judged on.
#[derive(Clone, Debug)]
enum Values {
    Target(usize),
    Likeliest(Vec<u32>),
}

impl ThreeWay {
    /// The regions of the table's own rows. Shares meet the thresholds in exact arithmetic.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownDecision`] if no row has the target, and those of [`DecisionTable::check`].
    pub fn regions<'t>(&self, table: &'t DecisionTable) -> Result<Regions<'t>> {
        table.check()?;
        if self.target == Some(Value::Missing) {
            let known = table
                .decision()
                .values()
                .iter()
                .filter(|value| **value != Value::Missing);
            let (name, known) = (
                Value::Missing.to_string(),
                known.map(Value::to_string).collect(),
            );
            return Err(Error::UnknownDecision { name, known });
        }
        Ok(Regions::new(
            table,
            self.target_in(table.decision())?,
            self.thresholds,
        ))
    }
}

impl DecisionTable {
    /// Whether there is such a row, and its decision is not missing.
    pub fn has_outcome(&self, row: usize) -> bool {
        let decisions = self.decisions();
        row < self.row_count() && Some(decisions.codes.at(row)) != decisions.missing_code()
    }

    /// Pawlak's approximations of the objects that have the decision value `target`.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownDecision`] if no row has that value, and those of [`check`](Self::check).
    pub fn approximation(&self, target: impl Cell) -> Result<Approximation> {
        Ok(ThreeWay::default()
            .target(target)
            .regions(self)?
            .approximation())
    }
}

impl<'t> Regions<'t> {
    /// A class of fewer objects is *small*. It mostly repeats their own decisions, and so says little
    /// about other objects.
    pub const LEAST_EVIDENCE: u64 = 5;

    pub(crate) fn new(
        table: &'t DecisionTable,
        target: Option<usize>,
        thresholds: Thresholds,
    ) -> Self {
        let labels = table.labels();
        let (tallies, values) = match target {
            Some(target) => (tally_target(table, &labels, target), Values::Target(target)),
            None => tally_likeliest(table, &labels),
        };
        let region = |tally: &Tally| thresholds.region_of_share(tally.members, tally.size);
        Self {
            decision: table.decision(),
            labels,
            regions: tallies.iter().map(region).collect(),
            tallies,
            values,
        }
    }

    /// The number of classes that have an object with a known decision.
    pub fn class_count(&self) -> usize {
        self.tallies.iter().filter(|tally| tally.size > 0).count()
    }

    /// The share of the objects that are in [small](Self::LEAST_EVIDENCE) classes.
    pub fn small_classes(&self) -> Degree {
        share_in_small(self.tallies.iter().map(|tally| tally.size))
    }

    /// The [outcomes](Self::outcomes) if the objects of small classes are deferred.
    pub fn supported_outcomes(&self) -> Outcomes {
        let supported = |(&region, &tally): (_, &Tally)| match tally.size < Self::LEAST_EVIDENCE {
            true => (Region::Boundary, tally),
            false => (region, tally),
        };
        self.regions
            .iter()
            .zip(&self.tallies)
            .map(supported)
            .collect()
    }

    /// What the regions cost for each object, where those of small classes count as deferred.
    /// Otherwise even coin flips would seem to cost nothing, given enough attributes.
    pub fn mean_loss(&self, losses: Losses) -> f64 {
        self.supported_outcomes().mean_loss(losses)
    }

    /// The verdict on each row.
    pub fn verdicts(&self) -> impl ExactSizeIterator<Item = Verdict<'t>> {
        self.labels
            .of_row
            .iter()
            .map(|&class| self.verdict(class as usize))
    }

    /// The size of each region, with its error rates.
    pub fn outcomes(&self) -> Outcomes {
        self.regions
            .iter()
            .copied()
            .zip(self.tallies.iter().copied())
            .collect()
    }

    /// The lower and upper approximations at the thresholds.
    pub fn approximation(&self) -> Approximation {
        let words = |classes: &[u32]| {
            let mut regions = [Region::Negative; Block::BITS as usize];
            for (region, &class) in regions.iter_mut().zip(classes) {
                *region = self.regions[class as usize];
            }
            let is_in = |least| bits(regions.map(|region| u8::from(region >= least)));
            (is_in(Region::Positive), is_in(Region::Boundary))
        };
        let classes = &self.labels.of_row;
        let (lower, upper): (Vec<_>, Vec<_>) =
            classes.chunks(Block::BITS as usize).map(words).unzip();
        Approximation {
            lower: FixedBitSet::with_capacity_and_blocks(classes.len(), lower),
            upper: FixedBitSet::with_capacity_and_blocks(classes.len(), upper),
        }
    }

    /// One row of `table` for each class, which stands for all its objects.
    pub(crate) fn classes_as_rows(&self, table: &DecisionTable) -> DecisionTable {
        let sizes = self.tallies.iter().map(|tally| tally.size).collect();
        table.gather(&self.labels.first_rows(), sizes)
    }

    pub(crate) fn value_index(&self, class: usize) -> usize {
        match &self.values {
            Values::Target(target) => *target,
            Values::Likeliest(values) => values[class] as usize,
        }
    }

    pub(crate) fn verdict(&self, class: usize) -> Verdict<'t> {
        Verdict {
            decision: &self.decision.values()[self.value_index(class)],
            probability: self.tallies[class].share(),
            support: self.tallies[class].size,
            region: self.regions[class],
        }
    }
}

/// The share of the objects that are in small classes, given the size of each class.
pub(crate) fn share_in_small(sizes: impl Iterator<Item = u64> + Clone) -> Degree {
    let small = sizes.clone().filter(|&size| size < Regions::LEAST_EVIDENCE);
    let total = |sum: u64, size| sum.saturating_add(size);
    Degree::saturating(rate(small.fold(0, total), sizes.fold(0, total)))
}

/// A bit for each flag of 0 or 1. The multiplier has the bits 56 − 7i, so it moves the flag at bit
/// 8i to bit 56 + i. No two products meet, so nothing carries, and the top byte holds all eight.
#[inline]
fn bits(flags: [u8; Block::BITS as usize]) -> Block {
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags
        .as_chunks()
        .0
        .iter()
        .rev()
        .fold(0, |word, eight| word << 8 | gather(eight) as Block)
}

fn tally_target(table: &DecisionTable, labels: &Labels, target: usize) -> Vec<Tally> {
    let classes = labels.of_row.iter().map(|&class| class as usize);
    let missing = table.decisions().missing_code();
    let mut tallies = vec![Tally::default(); labels.count];
    for (row, (class, decision)) in classes.zip(table.decisions().codes.iter()).enumerate() {
        if Some(decision) != missing {
            tallies[class] += Tally::of(decision as usize == target, table.count(row));
        }
    }
    tallies
}

fn tally_likeliest(table: &DecisionTable, labels: &Labels) -> (Vec<Tally>, Values) {
    let decisions = table.decisions();
    let parts = labels.clone().refined(&[decisions.digits()]);
    let mut tallies = vec![Tally::default(); labels.count];
    let mut values = vec![0; labels.count];
    for (row, size) in parts
        .first_rows()
        .into_iter()
        .zip(parts.sizes(table.counts()))
        .filter(|&(row, _)| table.has_outcome(row as usize))
    {
        let class = labels.of_row[row as usize] as usize;
        let (tally, value) = (&mut tallies[class], decisions.codes.at(row as usize));
        tally.size += size;
        if size > tally.members || size == tally.members && value < values[class] {
            (tally.members, values[class]) = (size, value);
        }
    }
    (tallies, Values::Likeliest(values))
}
