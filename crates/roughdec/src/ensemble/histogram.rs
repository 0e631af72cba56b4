//! Finding the best question about one attribute.
//!
//! A row has a *residual* G = y − p and a *curvature* H = p(1 − p), both times its weight. Giving a
//! class its best amount lowers the loss by about G² / (H + λ), with G and H summed over the class.
//! The best question is the one that makes the sum of this over all classes largest.
//!
//! A histogram holds G and H by level and class, so one sweep over the levels scores every question
//! of the form "one of the first k levels?". After a question, only the rows that said yes are
//! added up again, and the sums of the others follow by subtraction. The sums are integers, so that
//! is exact.

use fastrand::Rng;

use super::sample::{Sample, Spacing};
use super::stage::{ASKED_LEVELS, MOST_CLASSES, Question};

/// The λ above: how much curvature a class needs for half of its best amount.
pub(super) const RIDGE: f32 = 2.0;

/// The width of the noise on each gain, which varies the cut points where the evidence is weak.
pub(super) const NOISE: f32 = 1.7;

/// What a question on categories gains by chance for each of them, as their order follows G.
const CHANCE_GAIN: f32 = 0.5;

/// The classes that there are before the last question.
const WIDTH: usize = MOST_CLASSES / 2;

/// Classes are scored this many at a time.
const LANES: usize = 8;

/// G in the high half of a word and H in the low half, so that one addition serves both. H is never
/// negative, so nothing carries while both sums stay below 2³¹.
pub(super) type Sums = i64;

#[inline(always)]
pub(super) fn pack(residual: f32, curvature: f32) -> Sums {
    i64::from(residual as i32) << 32 | i64::from(curvature as i32)
}

#[inline(always)]
fn unpack(sums: Sums) -> (f32, f32) {
    ((sums >> 32) as i32 as f32, sums as i32 as f32)
}

/// A row that has just come into a new class.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub(super) row: u32,
    pub(super) class: u8,
    pub(super) sums: Sums,
}

pub(super) struct Histogram {
    attribute: usize,
    sums: Box<[[Sums; WIDTH]; ASKED_LEVELS]>,
    /// The attribute's levels. A question asks for the first few of them.
    order: Vec<u8>,
    /// What a question must gain to be better than chance.
    handicap: f32,
    /// What a G or H of 1 is in the sums.
    unit: f32,
    random: Rng,
}

impl Histogram {
    pub(super) fn new() -> Self {
        Self {
            attribute: 0,
            sums: Box::new([[0; WIDTH]; ASKED_LEVELS]),
            order: Vec::new(),
            handicap: 0.0,
            unit: 1.0,
            random: Rng::with_seed(0),
        }
    }

    /// Turns to another attribute, for a new stage.
    pub(super) fn assign(&mut self, attribute: usize, unit: f32, random: Rng) {
        (self.attribute, self.unit, self.random) = (attribute, unit, random);
    }

    /// Takes in the rows that said yes to the last of `asked` questions, or all rows at the start.
    #[inline(always)]
    pub(super) fn update<'a>(
        &mut self,
        sample: &Sample<'_>,
        arrivals: impl Iterator<Item = &'a [Arrival]>,
        asked: usize,
    ) {
        let spacing = &sample.spacings[self.attribute];
        let level_count = spacing.level_count().min(ASKED_LEVELS);
        let sums = &mut *self.sums;
        if asked == 0 {
            sums[..level_count].fill([0; WIDTH]);
        }
        let levels = sample.columns[self.attribute].blocks.as_flattened();
        for arrivals in arrivals {
            for arrival in arrivals {
                let level = usize::from(levels[arrival.row as usize]) % ASKED_LEVELS;
                sums[level][usize::from(arrival.class) % WIDTH] += arrival.sums;
            }
        }
        if asked == 0 {
            return self.put_in_order(spacing, level_count);
        }
        for sums in &mut sums[..level_count] {
            let (no, yes) = sums.split_at_mut(1 << (asked - 1));
            no.iter_mut().zip(yes).for_each(|(no, yes)| *no -= *yes);
        }
    }

    /// Numbers keep their order, with the missing value at either end. Categories go by the amount
    /// that each would get.
    fn put_in_order(&mut self, spacing: &Spacing, level_count: usize) {
        self.order.clear();
        self.order.extend(0..level_count as u8);
        self.handicap = 0.0;
        if let Spacing::Numbers(_) = spacing {
            return self.order.rotate_left(self.random.bool().into());
        }
        let ridge = RIDGE * self.unit;
        let shrunk = |level: &u8| {
            let (residual, curvature) = unpack(self.sums[usize::from(*level)][0]);
            (
                residual / (curvature + ridge),
                curvature / (curvature + ridge),
            )
        };
        self.order
            .sort_by(|a, b| shrunk(a).0.total_cmp(&shrunk(b).0));
        let categories: f32 = self.order.iter().map(|level| shrunk(level).1).sum();
        self.handicap = CHANCE_GAIN * (categories - 2.0).max(0.0) * self.unit;
    }

    /// The best question after `asked` others, with its gain, if any question gains.
    #[inline(always)]
    pub(super) fn best(&mut self, asked: usize) -> Option<(f32, Question)> {
        let mut scores = [[0.0; LANES]; ASKED_LEVELS];
        for lanes in 0..(1_usize << asked).div_ceil(LANES) {
            self.score(lanes, &mut scores);
        }
        let total =
            |[a, b, c, d, e, f, g, h]: [f32; LANES]| ((a + e) + (c + g)) + ((b + f) + (d + h));
        // With every level on one side, the classes are as they were.
        let (&unsplit, scores) = scores[..self.order.len()].split_last()?;
        let (unsplit, noise) = (total(unsplit), NOISE * self.unit);
        let (mut best, mut best_last) = (f32::MIN, None);
        for (last, &scores) in scores.iter().enumerate() {
            let gain = total(scores) - unsplit;
            let noisy = gain + noise * (self.random.f32() - 0.5);
            if noisy > best && gain > 0.0 {
                (best, best_last) = (noisy, Some(last));
            }
        }
        let levels = self.order[..=best_last?]
            .iter()
            .map(|level| 1_u128 << level);
        Some((
            best - self.handicap,
            Question::new(self.attribute, levels.sum()),
        ))
    }

    /// Adds the scores of some classes when they are split after each level.
    #[inline(always)]
    fn score(&self, lanes: usize, scores: &mut [[f32; LANES]; ASKED_LEVELS]) {
        let ridge = RIDGE * self.unit;
        let sums = |level: u8| {
            &self.sums[usize::from(level) % ASKED_LEVELS]
                .as_chunks::<LANES>()
                .0[lanes]
        };
        let (mut all, mut yes) = ([0; LANES], [0; LANES]);
        for &level in &self.order {
            all.iter_mut()
                .zip(sums(level))
                .for_each(|(all, sums)| *all += sums);
        }
        for (&level, scores) in self.order.iter().zip(scores) {
            let sums = sums(level);
            for lane in 0..LANES {
                yes[lane] += sums[lane];
                let ((g, h), (g_no, h_no)) = (unpack(yes[lane]), unpack(all[lane] - yes[lane]));
                let (h, h_no) = (h + ridge, h_no + ridge);
                scores[lane] += (g * g * h_no + g_no * g_no * h) / (h * h_no);
            }
        }
    }
}
