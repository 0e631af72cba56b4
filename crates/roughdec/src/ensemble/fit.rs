//! Fitting an ensemble to a table.

use fastrand::Rng;
use fearless_simd::{Level, dispatch};
use fuzzy_core::Progress;
use rayon::prelude::*;

use super::coding::Coding;
use super::logistic::probability;
use super::model::{Ensemble, SUPPORT_STAGES, replaced};
use super::odds::Odds;
use super::sample::{FOLDS, Sample, Spacing, Weighted};
use super::stage::{BLOCK, LevelColumn, MOST_CLASSES, Stage, classes};
use crate::entropy::Scorer;
use crate::{DecisionTable, Result};

/// With more decision values than this, each is learnt against a sample of the other rows. The time
/// then follows the rows, and not rows times values.
const MANY_VALUES: usize = 32;

/// Such a sample has at least this many rows.
const LEAST_OTHERS: usize = 512;

/// The members, and likewise the others, on which the attributes' importance is measured.
const IMPORTANCE_ROWS: usize = 256;

impl Ensemble {
    /// Learns all decision values, or `only` one, from a table that is ready for learning. With the
    /// ensemble come the indices of the attributes that it consults.
    pub(crate) fn fit(
        table: &DecisionTable,
        only: Option<usize>,
        progress: Progress<'_>,
    ) -> Result<(Self, Vec<usize>)> {
        let value_count = table.decisions().value_count();
        let has_two_values = value_count == 2;
        let learnt = match only.or(has_two_values.then_some(1)) {
            Some(value) => value..value + 1,
            None => 0..value_count,
        };
        let emphasis = emphasis(table, only);
        let code = |&index: &usize| {
            Ok((
                index,
                Coding::of(&table.conditions()[index], table, &emphasis)?,
            ))
        };
        let coded: Vec<_> = candidates(table)?
            .par_iter()
            .map(code)
            .collect::<Result<_>>()?;
        let coded = coded
            .into_iter()
            .filter(|(_, (coding, ..))| coding.varies());
        let (consulted, (codings, spacings, columns)): (Vec<_>, (Vec<_>, Vec<_>, Vec<_>)) =
            coded.unzip();

        // The table's rows are sorted, so this order follows from the objects alone.
        let weighted = |row: usize| Weighted {
            row: row as u32,
            count: table.count(row),
        };
        let mut shuffled: Vec<Weighted> = (0..table.row_count()).map(weighted).collect();
        Rng::with_seed(0).shuffle(&mut shuffled);
        let mut members = vec![Vec::new(); value_count];
        for row in &shuffled {
            members[table.decisions().codes.at(row.row as usize) as usize].push(*row);
        }
        let learner = Learner {
            table,
            objects: table.object_count(),
            spacings,
            columns,
            shuffled,
            learnt: learnt.len(),
            progress,
        };
        // Each value takes a copy of the levels, so a large table learns one at a time.
        let together = if table.row_count() * codings.len() > 1 << 22 {
            usize::MAX
        } else {
            1
        };
        let values = learnt.into_par_iter().with_min_len(together);
        let learn = |value: usize| learner.learn(value, &members[value]);
        // The many short loops below cost less when they start on one of the pool's threads.
        let found: Vec<_> = rayon::scope(|_| values.map(learn).collect::<Result<_>>())?;

        let (odds, importances): (Vec<Odds>, Vec<Vec<f64>>) = found.into_iter().unzip();
        let importance = |attribute: usize| {
            importances
                .iter()
                .map(|of_value| of_value[attribute])
                .sum::<f64>()
                / odds.len() as f64
        };
        let ensemble = Self {
            importance: (0..codings.len()).map(importance).collect(),
            class_sizes: learner.class_sizes(&odds),
            codings,
            odds,
            has_two_values,
            objects: learner.objects,
        };
        Ok((ensemble, consulted))
    }
}

/// The attributes to learn from. In a table too small to fill the folds, held-out rows cannot show
/// which are useless, so only those are taken that it needs to tell its decisions apart. Among as
/// many attributes as there are objects, some would do that by chance, so then all are kept.
fn candidates(table: &DecisionTable) -> Result<Vec<usize>> {
    let objects = table.object_count();
    if objects >= 2 * FOLDS || objects <= table.attribute_count() as u64 {
        return Ok((0..table.attribute_count()).collect());
    }
    let labels: Vec<u32> = table.decisions().codes.iter().collect();
    Scorer::new(table, &labels).greedy_order(Progress::default())
}

/// How much each row counts in placing cut points. Half of the weight goes to the objects alike,
/// and half to the decision values alike, so a rare value's numbers are cut finely too. A value
/// with under 64 objects gets less, or each of them would have a level to itself.
fn emphasis(table: &DecisionTable, only: Option<usize>) -> Vec<f64> {
    let side = |code: u32| only.map_or(code as usize, |only| usize::from(code as usize == only));
    let sides = || table.decisions().codes.iter().map(side).enumerate();
    let mut sizes = vec![0; only.map_or(table.decisions().value_count(), |_| 2)];
    sides().for_each(|(row, side)| sizes[side] += table.count(row));
    let (objects, values) = (table.object_count() as f64, sizes.len() as f64);
    let of_object = |side: usize| 1.0 / objects + 1.0 / (values * sizes[side].max(64) as f64);
    sides()
        .map(|(row, side)| table.count(row) as f64 * of_object(side))
        .collect()
}

struct Learner<'a> {
    table: &'a DecisionTable,
    objects: u64,
    spacings: Vec<Spacing>,
    columns: Vec<LevelColumn>,
    shuffled: Vec<Weighted>,
    /// The number of decision values that are learnt.
    learnt: usize,
    progress: Progress<'a>,
}

impl Learner<'_> {
    /// The odds of one decision value, and the importance of each attribute for it.
    fn learn(&self, value: usize, members: &[Weighted]) -> Result<(Odds, Vec<f64>)> {
        self.progress.report("stages", 0, None)?;
        let codes = &self.table.decisions().codes;
        let others = self
            .shuffled
            .iter()
            .filter(|row| codes.at(row.row as usize) as usize != value);
        let wanted = (self.shuffled.len() * MANY_VALUES / self.learnt)
            .max(members.len())
            .max(LEAST_OTHERS);
        let others: Vec<Weighted> = others.take(wanted).copied().collect();
        let all_others = self.objects - members.iter().map(|row| row.count).sum::<u64>();
        let is_one_of_many = self.learnt > MANY_VALUES;
        let sample = Sample::deal(
            &self.spacings,
            &self.columns,
            [members, &others],
            all_others,
            is_one_of_many,
        );
        let odds = Odds::fit(&sample, Rng::with_seed(value as u64), self.progress)?;
        let importance = self.importance(&odds, [members, &others]);
        Ok((odds, importance))
    }

    /// How far the probability of an object moves on average when it gets another's value of each
    /// attribute. Members and others count alike, so that a rare value is not lost among the rest.
    fn importance(&self, odds: &Odds, sides: [&[Weighted]; 2]) -> Vec<f64> {
        let mut rows: Vec<usize> = sides.into_iter().flat_map(evenly_drawn).collect();
        let gather = |column: &LevelColumn, rows: &[usize]| {
            rows.iter().map(|&row| column.levels[row]).collect()
        };
        let mut columns: Vec<LevelColumn> = self
            .columns
            .iter()
            .map(|column| gather(column, &rows))
            .collect();
        let log_odds = [odds.log_odds(&columns, rows.len())];
        Rng::with_seed(0).shuffle(&mut rows);
        let importance = |(attribute, column)| {
            let swapped = gather(column, &rows);
            let changed = replaced(
                std::slice::from_ref(odds),
                &log_odds,
                &mut columns,
                attribute,
                swapped,
            );
            let moved = |(&before, &after): (&f32, &f32)| {
                f64::from((probability(before) - probability(after)).abs())
            };
            log_odds[0].iter().zip(&changed[0]).map(moved).sum::<f64>() / rows.len() as f64
        };
        self.columns.iter().enumerate().map(importance).collect()
    }

    /// The sizes of the classes of a few evenly spread stages. Without stages, all objects are one
    /// class.
    fn class_sizes(&self, odds: &[Odds]) -> Vec<Stage> {
        let stages: Vec<&Stage> = odds.iter().flat_map(|odds| &odds.stages).collect();
        let sizes = |index: usize| {
            let stage = stages.get(stages.len() * index / SUPPORT_STAGES);
            let questions = stage.map_or(Vec::new(), |stage| stage.questions.clone());
            let mut sizes = [0; MOST_CLASSES];
            for first in (0..self.table.row_count()).step_by(BLOCK) {
                let classes = dispatch!(Level::new(), simd => classes(simd, &questions, &self.columns, first / BLOCK));
                for (row, class) in (first..self.table.row_count()).zip(classes) {
                    sizes[usize::from(class)] += self.table.count(row);
                }
            }
            let amounts = sizes[..1 << questions.len()]
                .iter()
                .map(|&size| size as f32)
                .collect();
            Stage { questions, amounts }
        };
        (0..SUPPORT_STAGES).map(sizes).collect()
    }
}

/// The rows of objects that are evenly spaced among those of `rows`.
fn evenly_drawn(rows: &[Weighted]) -> Vec<usize> {
    let objects: u64 = rows.iter().map(|row| row.count).sum();
    let (mut drawn, mut passed) = (Vec::new(), 0);
    for row in rows {
        passed += row.count;
        drawn.resize(
            (passed * IMPORTANCE_ROWS as u64 / objects) as usize,
            row.row as usize,
        );
    }
    drawn
}
