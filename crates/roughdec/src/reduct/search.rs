//! All reducts, as the minimal sets that meet every *difference*: the attributes in which two
//! differently labelled rows differ.
//!
//! There are quadratically many differences, so they are learnt as needed. The search is Murakami
//! and Uno's MMCS over those known so far. A set that meets them all is tried on the table, which
//! either confirms it as a reduct or yields a new difference. A round that learns nothing has
//! missed nothing.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;
use fuzzy_core::Progress;

use super::consistent::Consistent;
use crate::entropy::MixedClasses;
use crate::{Error, Result};

pub(super) const DEFAULT_LIMIT: usize = 10_000;

/// The rows and differences that the search may visit, for each reduct that it may list. The
/// default limit thus allows 300 million steps, which take seconds.
const STEPS_PER_REDUCT: usize = 30_000;

/// Further steps for each cell, since even one reduct of a large table takes many.
const STEPS_PER_CELL: usize = 16;

/// How many pairs of rows are compared to find a small difference, which prunes the most.
const PAIRS_TRIED: usize = 256;

const ADVICE: &str = "raise the limit, choose fewer attributes, or take the one greedy reduct";

pub(super) fn all(
    table: &Consistent,
    limit: usize,
    progress: Progress<'_>,
) -> Result<Vec<Vec<usize>>> {
    let attributes = table.table.attribute_count();
    let for_reducts = limit.max(DEFAULT_LIMIT).saturating_mul(STEPS_PER_REDUCT);
    let for_cells = (table.labels.len() * attributes).saturating_mul(STEPS_PER_CELL);
    let mut search = Search {
        table,
        limit,
        progress,
        steps: 0,
        most_steps: for_reducts.saturating_add(for_cells),
        differences: Vec::new(),
        holders: vec![FixedBitSet::new(); attributes],
        chosen: Vec::new(),
        mixed: vec![MixedClasses::whole(&table.labels)],
        found: BTreeSet::new(),
    };
    loop {
        let known = search.differences.len();
        search.extend(&Hits::default(), (0..attributes).collect())?;
        if search.differences.len() == known {
            let mut reducts = Vec::from_iter(search.found);
            reducts.sort_by_key(Vec::len);
            return Ok(reducts);
        }
    }
}

struct Search<'a> {
    table: &'a Consistent,
    limit: usize,
    progress: Progress<'a>,
    steps: usize,
    most_steps: usize,
    differences: Vec<FixedBitSet>,
    /// For each attribute, the differences that hold it.
    holders: Vec<FixedBitSet>,
    chosen: Vec<usize>,
    /// What each prefix of `chosen` leaves mixed, as far as that has been needed.
    mixed: Vec<MixedClasses>,
    found: BTreeSet<Vec<usize>>,
}

/// The differences that the chosen attributes meet. Those learnt later are not among them.
#[derive(Default)]
struct Hits {
    at_all: FixedBitSet,
    once: FixedBitSet,
}

impl Hits {
    fn with(&self, holders: &FixedBitSet) -> Self {
        let (mut at_all, mut once, mut twice) =
            (self.at_all.clone(), self.once.clone(), holders.clone());
        twice.intersect_with(&self.at_all);
        at_all.union_with(holders);
        once.union_with(holders);
        once.difference_with(&twice);
        Self { at_all, once }
    }
}

impl Search<'_> {
    /// Finds the reducts that add only `candidates` to the chosen attributes.
    fn extend(&mut self, hits: &Hits, mut candidates: FixedBitSet) -> Result<()> {
        let Some(difference) = self.unmet_difference(hits, &candidates)? else {
            return Ok(());
        };
        let branches: Vec<usize> = self.differences[difference]
            .intersection(&candidates)
            .collect();
        candidates.difference_with(&self.differences[difference]);
        for attribute in branches {
            self.spend(self.chosen.len() + self.differences.len() / 16)?;
            let hits = hits.with(&self.holders[attribute]);
            let is_needed = |&other: &usize| !self.holders[other].is_disjoint(&hits.once);
            if self.chosen.iter().all(is_needed) {
                self.chosen.push(attribute);
                self.extend(&hits, candidates.clone())?;
                self.mixed.truncate(self.chosen.len());
                self.chosen.pop();
            }
            candidates.insert(attribute);
        }
        Ok(())
    }

    /// The difference that is left with the fewest candidates. If there is none, the chosen
    /// attributes are a reduct, and are recorded.
    fn unmet_difference(&mut self, hits: &Hits, candidates: &FixedBitSet) -> Result<Option<usize>> {
        let known = self.differences.len();
        let unmet = hits.at_all.zeroes().chain(hits.at_all.len()..known);
        self.spend(known - hits.at_all.count_ones(..))?;
        let fewest =
            unmet.min_by_key(|&index| self.differences[index].intersection_count(candidates));
        if fewest.is_some() {
            return Ok(fewest);
        }
        let mut reduct = self.chosen.clone();
        reduct.sort_unstable();
        if self.found.contains(&reduct) {
            return Ok(None);
        }
        if let Some(difference) = self.difference_in_table()? {
            difference
                .ones()
                .for_each(|attribute| self.holders[attribute].grow_and_insert(known));
            self.differences.push(difference);
            return Ok(Some(known));
        }
        self.found.insert(reduct);
        if self.found.len() > self.limit {
            return Err(refusal("reducts", self.limit));
        }
        Ok(None)
    }

    /// A small difference between two rows that the chosen attributes do not tell apart.
    fn difference_in_table(&mut self) -> Result<Option<FixedBitSet>> {
        let Consistent { table, labels } = self.table;
        let columns = table.conditions();
        while let Some(&attribute) = self.chosen.get(self.mixed.len() - 1) {
            let coarser = &self.mixed[self.mixed.len() - 1];
            let rows = coarser.row_count();
            self.mixed
                .push(coarser.split(&columns[attribute].codes, labels));
            self.spend(rows * 2)?;
        }
        let mixed = &self.mixed[self.chosen.len()];
        if mixed.is_empty() {
            return Ok(None);
        }
        let pairs = mixed.iter().flat_map(|class| {
            let first = class[0] as usize;
            let others = class.iter().rev().map(|&row| row as usize);
            others
                .take_while(move |&row| labels[row] != labels[first])
                .map(move |row| (first, row))
        });
        let differing = |(a, b)| {
            (0..columns.len())
                .filter(move |&index| columns[index].codes.at(a) != columns[index].codes.at(b))
        };
        let closest = pairs
            .take(PAIRS_TRIED)
            .min_by_key(|&pair| differing(pair).count());
        self.spend(mixed.row_count().min(PAIRS_TRIED) * columns.len() / 4)?;
        Ok(closest.map(|pair| differing(pair).collect()))
    }

    /// Counts work, where a step is about the time of one visit to a row. Work on bit sets and on
    /// neighbouring cells is cheaper, so callers divide it. Progress is reported every 2¹⁶ steps.
    fn spend(&mut self, steps: usize) -> Result<()> {
        let before = self.steps;
        self.steps = before.saturating_add(steps + 16);
        if self.steps > self.most_steps {
            return Err(refusal(
                "steps in the search for all reducts",
                self.most_steps,
            ));
        }
        if before == 0 || before >> 16 != self.steps >> 16 {
            self.progress
                .report("reducts", self.found.len() as u64, None)?;
        }
        Ok(())
    }
}

fn refusal(name: &'static str, limit: usize) -> Error {
    Error::Limit {
        name,
        limit,
        advice: ADVICE,
    }
}
