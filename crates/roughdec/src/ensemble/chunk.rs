//! The rows that one thread works on, as one run of boosting sees them.

use fearless_simd::{prelude::*, u8x64};

use super::histogram::{Arrival, Sums, pack};
use super::logistic::{probability, sum};
use super::sample::Sample;
use super::stage::{BLOCK, MOST_CLASSES, Question, Stage, classes};

pub(super) struct Chunk<'a> {
    sample: &'a Sample<'a>,
    first_block: usize,
    /// 0 for a row that is held out.
    weights: &'a [f32],
    pub(super) log_odds: Vec<f32>,
    /// Each row's residual and curvature.
    slopes: Vec<[f32; 2]>,
    /// A bit for each row, set if the search for the next stage's questions sees it.
    drawn: Vec<u64>,
    /// The slopes of those rows, as histograms add them.
    sums: Vec<Sums>,
    pub(super) arrivals: Vec<Arrival>,
    /// The sum of the residuals' sizes.
    pub(super) error: f64,
}

impl<'a> Chunk<'a> {
    /// The rows from `first_block` on, one for each of the `weights`.
    pub(super) fn new(sample: &'a Sample<'a>, first_block: usize, weights: &'a [f32]) -> Self {
        let rows = weights.len();
        Self {
            sample,
            first_block,
            weights,
            log_odds: vec![0.0; rows],
            slopes: vec![[0.0; 2]; rows],
            drawn: vec![0; rows.div_ceil(BLOCK)],
            sums: vec![0; rows],
            arrivals: Vec::new(),
            error: 0.0,
        }
    }

    /// Adds a stage to the log odds, and works out what is left to learn.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&mut self, simd: S, stage: &Stage) {
        stage.add(
            simd,
            &self.sample.columns,
            self.first_block,
            &mut self.log_odds,
        );
        let signs = &self.sample.signs[self.first_block * BLOCK..];
        let mut sizes = self.weights.to_vec();
        let rows = self.slopes.iter_mut().zip(&mut sizes).zip(signs);
        for (((slopes, size), sign), log_odds) in rows.zip(&self.log_odds) {
            let wrong = probability(-sign * log_odds);
            *size *= wrong;
            *slopes = [sign * *size, *size * (1.0 - wrong)];
        }
        self.error = sum(&sizes);
    }

    /// Draws each row whose residual is larger than `bar`, and each other row with a probability in
    /// proportion to its residual. Such a row counts for as many as it stands for, so the sums are
    /// right on average.
    #[inline(always)]
    pub(super) fn draw<S: Simd>(&mut self, simd: S, bar: f32, unit: f32, seed: u32) {
        self.arrivals.clear();
        for (block, slopes) in self.slopes.chunks(BLOCK).enumerate() {
            let first_row = ((self.first_block + block) * BLOCK) as u32;
            let mut flags = [0; BLOCK];
            for (place, (flag, [residual, _])) in flags.iter_mut().zip(slopes).enumerate() {
                *flag = u8::from(residual.abs() > bar * uniform((first_row + place as u32) ^ seed));
            }
            self.drawn[block] = u8x64::from_slice(simd, &flags).simd_eq(1).to_bitmask();
            self.arrivals.extend(ones(self.drawn[block]).map(|place| {
                let [residual, curvature] = slopes[place];
                let factor = unit * (bar / residual.abs()).max(1.0);
                let sums = pack(residual * factor, curvature * factor);
                self.sums[block * BLOCK + place] = sums;
                let row = first_row + place as u32;
                Arrival {
                    row,
                    class: 0,
                    sums,
                }
            }));
        }
    }

    /// How many more of the drawn rows say yes to a question than say no.
    #[inline(always)]
    pub(super) fn majority<S: Simd>(&self, simd: S, question: &Question) -> i64 {
        let blocks = &self.sample.columns[question.attribute].blocks[self.first_block..];
        let mut majority = 0;
        for (levels, drawn) in blocks.iter().zip(&self.drawn) {
            let yes = question.ask(simd, levels).to_bitmask() & drawn;
            majority += 2 * i64::from(yes.count_ones()) - i64::from(drawn.count_ones());
        }
        majority
    }

    /// Lists the drawn rows that say yes to the last of the questions.
    #[inline(always)]
    pub(super) fn follow<S: Simd>(&mut self, simd: S, questions: &[Question]) {
        self.arrivals.clear();
        let last = 1 << (questions.len() - 1);
        for (block, (drawn, sums)) in self.drawn.iter().zip(self.sums.chunks(BLOCK)).enumerate() {
            let block = self.first_block + block;
            let classes = classes(simd, questions, &self.sample.columns, block);
            let yes = u8x64::from_slice(simd, &classes).simd_ge(last).to_bitmask();
            self.arrivals.extend(ones(yes & drawn).map(|place| Arrival {
                row: (block * BLOCK + place) as u32,
                class: classes[place],
                sums: sums[place],
            }));
        }
    }

    /// The residual and the curvature of each class, over all rows.
    #[inline(always)]
    pub(super) fn totals<S: Simd>(
        &self,
        simd: S,
        questions: &[Question],
    ) -> [[f32; 2]; MOST_CLASSES] {
        let mut totals = [[0.0; 2]; MOST_CLASSES];
        for (block, slopes) in self.slopes.chunks(BLOCK).enumerate() {
            let classes = classes(
                simd,
                questions,
                &self.sample.columns,
                self.first_block + block,
            );
            for (class, slopes) in classes.into_iter().zip(slopes) {
                let total = &mut totals[usize::from(class) % MOST_CLASSES];
                *total = [total[0] + slopes[0], total[1] + slopes[1]];
            }
        }
        totals
    }
}

/// The places of the set bits. Knowing their number lets a vector grow just once.
#[inline(always)]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let place = bits.trailing_zeros() as usize % BLOCK;
        bits &= bits - 1;
        place
    })
}

/// A number in (0, 1] that looks random, by the last step of MurmurHash3.
#[inline(always)]
fn uniform(key: u32) -> f32 {
    let mixed = (key ^ key >> 16).wrapping_mul(0x85EB_CA6B);
    let mixed = (mixed ^ mixed >> 13).wrapping_mul(0xC2B2_AE35);
    ((mixed >> 8) + 1) as f32 / (1 << 24) as f32
}
