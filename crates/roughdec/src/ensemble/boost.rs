//! Gradient boosting: each stage is fitted to what the stages before it got wrong.
//!
//! A stage chooses its questions one by one, from half of the attributes and a sample of the rows.
//! Each of its classes then gets a small part of the amount that would suit all its rows best.

use fastrand::Rng;
use fearless_simd::{Level, dispatch};
use fuzzy_core::Progress;
use rayon::prelude::*;

use super::chunk::Chunk;
use super::histogram::{Histogram, RIDGE};
use super::sample::Sample;
use super::stage::{BLOCK, CHUNK, MOST_QUESTIONS, Question, Stage};
use crate::Result;

/// The held-out loss is looked at after each round of this many stages.
const ROUND: usize = 8;

/// Boosting ends after this many stages without gain.
const PATIENCE: usize = 24;

const MOST_STAGES: u64 = 2000;

/// A stage looks at enough attributes to combine a few, and at few enough to be quick on a wide table.
const LEAST_ATTRIBUTES: usize = 4;
const MOST_ATTRIBUTES: usize = 64;

pub(super) struct Boosted {
    /// The stages of each run. They add to the sample's prior.
    pub(super) runs: Vec<Vec<Stage>>,
    /// For each held-out row, the log odds from the run that did not see it.
    pub(super) held_out: Vec<f32>,
}

/// Adds stages to all runs for as long as their held-out loss falls.
pub(super) fn boost(
    sample: &Sample<'_>,
    mut random: Rng,
    progress: Progress<'_>,
) -> Result<Boosted> {
    let folds = &sample.held_out;
    let weights: Vec<_> = folds
        .iter()
        .map(|fold| sample.weights_without(fold))
        .collect();
    let start = |weights| Run::new(sample, Vec::as_slice(weights), random.fork());
    let mut runs: Vec<Run<'_>> = weights.iter().map(start).collect();
    let (mut least, mut kept, mut held_out) = (f64::INFINITY, 0, Vec::new());
    // A few objects can teach only a few stages.
    for stages in (0..=MOST_STAGES.min(8 * sample.rarer) as usize).step_by(ROUND) {
        progress.report("stages", stages as u64, None)?;
        let log_odds: Vec<f32> = (runs.iter().zip(folds))
            .flat_map(|(run, fold)| {
                fold.clone()
                    .map(|row| run.chunks[row / CHUNK].log_odds[row % CHUNK])
            })
            .collect();
        let loss = sample.loss(&log_odds);
        // A gain must be more than a trickle, both in proportion and in all.
        if loss < least * 0.9995 - 0.2 {
            (least, kept, held_out) = (loss, stages, log_odds);
        } else if stages >= kept + PATIENCE {
            break;
        }
        runs.par_iter_mut()
            .for_each(|run| (0..ROUND).for_each(|_| run.add_stage()));
    }
    let kept = |run: Run<'_>| run.stages.into_iter().take(kept).collect();
    let runs = runs.into_iter().map(kept).collect();
    Ok(Boosted { runs, held_out })
}

struct Run<'a> {
    sample: &'a Sample<'a>,
    chunks: Vec<Chunk<'a>>,
    stages: Vec<Stage>,
    attributes: Vec<usize>,
    histograms: Vec<Histogram>,
    random: Rng,
}

impl<'a> Run<'a> {
    fn new(sample: &'a Sample<'a>, weights: &'a [f32], random: Rng) -> Self {
        let chunk = |(index, weights)| Chunk::new(sample, index * (CHUNK / BLOCK), weights);
        let attributes = sample.columns.len();
        let looked_at = attributes
            .div_ceil(2)
            .clamp(LEAST_ATTRIBUTES, MOST_ATTRIBUTES)
            .min(attributes);
        let mut run = Self {
            sample,
            chunks: weights.chunks(CHUNK).enumerate().map(chunk).collect(),
            stages: Vec::new(),
            attributes: (0..attributes).collect(),
            histograms: (0..looked_at).map(|_| Histogram::new()).collect(),
            random,
        };
        run.apply(&Stage {
            questions: Vec::new(),
            amounts: vec![sample.prior],
        });
        run
    }

    fn add_stage(&mut self) {
        self.draw();
        let questions = self.choose_questions();
        let totals =
            |chunk: &Chunk<'_>| dispatch!(Level::new(), simd => chunk.totals(simd, &questions));
        let totals: Vec<_> = self.chunks.par_iter().map(totals).collect();
        // A single run has so many objects, or so little time, that it takes longer steps.
        let rate = if self.sample.held_out.len() == 1 {
            0.15
        } else {
            0.08
        };
        let amount = |class: usize| {
            let total = |part: usize| totals.iter().map(|totals| totals[class][part]).sum::<f32>();
            // Newton's step overshoots where a class is sure and wrong.
            rate * (total(0) / (total(1) + RIDGE)).clamp(-8.0, 8.0)
        };
        let amounts = (0..1 << questions.len()).map(amount).collect();
        let stage = Stage { questions, amounts };
        self.apply(&stage);
        self.stages.push(stage);
    }

    fn apply(&mut self, stage: &Stage) {
        let apply =
            |chunk: &mut Chunk<'_>| dispatch!(Level::new(), simd => chunk.apply(simd, stage));
        self.chunks.par_iter_mut().for_each(apply);
    }

    /// Draws the rows and the attributes that the next stage looks at.
    fn draw(&mut self) {
        let error = self.chunks.iter().map(|chunk| chunk.error).sum::<f64>() as f32;
        let rows = self.sample.row_count() as f32;
        let wanted = (rows / 2.0).min(rows / 8.0 + 8192.0);
        // The drawn residuals add up to `error` on average, so this leaves the sums eightfold room.
        let unit = (1 << 28) as f32 / error.max(1.0);
        let (bar, seed) = (error / wanted, self.random.u32(..));
        let draw = |chunk: &mut Chunk<'_>| dispatch!(Level::new(), simd => chunk.draw(simd, bar, unit, seed));
        self.chunks.par_iter_mut().for_each(draw);

        for (place, histogram) in self.histograms.iter_mut().enumerate() {
            let chosen = self.random.u64(place as u64..self.attributes.len() as u64);
            self.attributes.swap(place, chosen as usize);
            histogram.assign(self.attributes[place], unit, self.random.fork());
        }
    }

    fn choose_questions(&mut self) -> Vec<Question> {
        // There are never more classes than objects on the rarer side.
        let most = MOST_QUESTIONS.min(self.sample.rarer.ilog2() as usize);
        let mut questions = Vec::new();
        while let Some(question) = self.best_question(questions.len()) {
            // The rows that say yes are added up again, so they should be the fewer.
            let majority = |chunk: &Chunk<'_>| dispatch!(Level::new(), simd => chunk.majority(simd, &question));
            questions.push(match self.chunks.iter().map(majority).sum() {
                1_i64.. => question.opposite(),
                _ => question,
            });
            if questions.len() == most {
                break;
            }
            let follow = |chunk: &mut Chunk<'_>| dispatch!(Level::new(), simd => chunk.follow(simd, &questions));
            self.chunks.par_iter_mut().for_each(follow);
        }
        questions
    }

    fn best_question(&mut self, asked: usize) -> Option<Question> {
        let best = |histogram: &mut Histogram| {
            dispatch!(Level::new(), _ => {
                let arrivals = self.chunks.iter().map(|chunk| &chunk.arrivals[..]);
                histogram.update(self.sample, arrivals, asked);
                histogram.best(asked)
            })
        };
        // The work on a single chunk is too little to share out.
        let together = if self.chunks.len() == 1 {
            usize::MAX
        } else {
            1
        };
        let histograms = self.histograms.par_iter_mut().with_min_len(together);
        let best = histograms
            .filter_map(best)
            .max_by(|a, b| a.0.total_cmp(&b.0));
        best.map(|(_, question)| question)
    }
}
