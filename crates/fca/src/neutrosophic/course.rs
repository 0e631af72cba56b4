//! How one quantity's readings run through a cycle, and whether they have seasons.
//!
//! The cycle is cut into [`SLOTS`] slots, which hold sums only. A *stretch* is a twelfth of the
//! cycle, and one begins at every slot. Neighbouring stretches whose mean degree lies above the
//! overall mean form a *spell*, and each spell's highest stretch is its *peak*.
//!
//! A peak is a season if chance cannot explain it. The test is the likelihood ratio of "this
//! stretch has a mean of its own" to "one mean holds everywhere", as for a share of bad days. That
//! form keeps its error rate for rare bands, where a z-score does not. Degrees are not coin flips,
//! so the ratio is scaled by how much they really scatter.

use crate::{Degree, Neutrosophic};

/// A multiple of 12 and 24, so that a stretch is whole slots and hourly readings fall on slots.
const SLOTS: usize = 120;
const SLOTS_IN_STRETCH: usize = SLOTS / 12;
/// The part of the cycle that a stretch covers.
pub(super) const STRETCH: f64 = SLOTS_IN_STRETCH as f64 / SLOTS as f64;
/// Fewer readings than this can agree by chance too easily for the test's approximation.
const FEWEST_READINGS: f64 = 3.0;
/// Chance gives one given stretch a higher ratio once in 6,000 times. The best of 120 overlapping
/// ones gets there about once in 100 times, which the tests check by simulation.
const CHANCE_RATIO: f64 = 13.0;
/// Grades are rounded to this many steps, so that the order in which sums were taken does not
/// split a tie, which would add concepts.
const STEPS: f64 = 1e10;

/// The readings of one quantity through the cycle, from a
/// [`ReadingAccumulator`](crate::ReadingAccumulator).
///
/// Its values are mean degrees: truth for the acceptable band, indeterminacy for the uncertain one,
/// and falsity for the unacceptable one.
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    /// Only the slots that have readings, in order, so that memory never outgrows the input.
    pub(super) slots: Vec<(usize, [Sums; 3])>,
}

impl Course {
    pub(super) const EMPTY: Self = Self { slots: Vec::new() };

    /// The mean degrees of all readings, of which there must be some.
    pub(super) fn mean(&self) -> Neutrosophic {
        means([0, 1, 2].map(|band| self.slots.iter().map(|(_, sums)| sums[band]).sum()))
    }

    /// A curve of 120 equal steps through the cycle. Each has the mean degrees of the twelfth of the
    /// cycle around it, unless that has no readings.
    pub fn running_means(&self) -> Vec<Option<Neutrosophic>> {
        let slots = [0, 1, 2].map(|band| self.all_slots(band));
        let around = |step: usize| {
            let first = step + 1 + SLOTS - SLOTS_IN_STRETCH / 2;
            let sums = slots.each_ref().map(|slots| stretch(slots, first));
            (sums[0].readings > 0.0).then(|| means(sums))
        };
        (0..SLOTS).map(around).collect()
    }

    /// The places in the cycle at which the acceptable, the uncertain and the unacceptable band
    /// peak by more than chance would give. A band's highest peak comes first.
    pub fn seasons(&self) -> [Vec<Degree>; 3] {
        [0, 1, 2].map(|band| match self.slots.len() {
            0 | 1 => Vec::new(),
            _ => seasons(&self.all_slots(band)),
        })
    }

    pub(super) fn add(&mut self, place: Degree, degrees: [f64; 3]) {
        let position = place.get() * SLOTS as f64;
        let slot = position.round();
        let sums = degrees.map(|degree| Sums {
            readings: 1.0,
            degrees: degree,
            squares: degree * degree,
            moment: degree * (position - slot),
        });
        self.add_to_slot(slot as usize % SLOTS, sums);
    }

    /// Whether some readings could have given this course.
    #[cfg(feature = "serde")]
    pub(super) fn is_valid(&self) -> bool {
        let is_possible = |(slot, bands): &(usize, [Sums; 3])| {
            let readings = bands[0].readings;
            let fits = |sums: &Sums| {
                let parts = [sums.degrees, sums.squares, sums.moment.abs()];
                sums.readings == readings
                    && parts.iter().all(|part| (0.0..=readings).contains(part))
            };
            *slot < SLOTS && (1.0..=u64::MAX as f64).contains(&readings) && bands.iter().all(fits)
        };
        self.slots.is_sorted_by(|a, b| a.0 < b.0) && self.slots.iter().all(is_possible)
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for &(slot, sums) in &other.slots {
            self.add_to_slot(slot, sums);
        }
    }

    fn add_to_slot(&mut self, slot: usize, sums: [Sums; 3]) {
        match self.slots.binary_search_by_key(&slot, |&(slot, _)| slot) {
            Ok(at) => self.slots[at].1 = [0, 1, 2].map(|band| self.slots[at].1[band] + sums[band]),
            // Readings without times stay in one slot, so it gets no room to grow.
            Err(_) if self.slots.is_empty() => self.slots = vec![(slot, sums)],
            Err(at) => self.slots.insert(at, (slot, sums)),
        }
    }

    fn all_slots(&self, band: usize) -> [Sums; SLOTS] {
        let mut all = [Sums::default(); SLOTS];
        for (slot, sums) in &self.slots {
            all[*slot] = sums[band];
        }
        all
    }
}

/// Sums over some readings' degrees in one band.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Sums {
    readings: f64,
    degrees: f64,
    squares: f64,
    /// The sum of degree × distance, in slots, from the middle of the (first) slot.
    moment: f64,
}

impl Sums {
    fn mean(self) -> f64 {
        self.degrees / self.readings
    }
}

impl std::ops::Add for Sums {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            readings: self.readings + other.readings,
            degrees: self.degrees + other.degrees,
            squares: self.squares + other.squares,
            moment: self.moment + other.moment,
        }
    }
}

impl std::iter::Sum for Sums {
    fn sum<I: Iterator<Item = Self>>(sums: I) -> Self {
        sums.fold(Self::default(), std::ops::Add::add)
    }
}

fn means(bands: [Sums; 3]) -> Neutrosophic {
    let [truth, indeterminacy, falsity] = bands.map(|sums| rounded(sums.mean()));
    Neutrosophic {
        truth,
        indeterminacy,
        falsity,
    }
}

fn stretch(slots: &[Sums; SLOTS], first: usize) -> Sums {
    let moved = |step: usize| {
        let sums = slots[(first + step) % SLOTS];
        let moment = sums.moment + step as f64 * sums.degrees;
        Sums { moment, ..sums }
    };
    (0..SLOTS_IN_STRETCH).map(moved).sum()
}

fn seasons(slots: &[Sums; SLOTS]) -> Vec<Degree> {
    let all: Sums = slots.iter().copied().sum();
    let mut stretches = Vec::from_iter((0..SLOTS).map(|first| (first, stretch(slots, first))));
    // A stretch that only grazes the measured part of the cycle would win on a few readings.
    let measured = stretches.iter().filter(|(_, sums)| sums.readings > 0.0);
    let usual = all.readings * SLOTS_IN_STRETCH as f64 / measured.count() as f64;
    let enough = FEWEST_READINGS.max(usual / 2.0);
    let height = |&(_, sums): &(usize, Sums)| rounded(sums.mean());
    let is_low =
        |one: &(usize, Sums)| one.1.readings < enough || height(one) <= rounded(all.mean());

    // Starting at a low stretch keeps a spell around the cycle's end in one piece.
    let low = stretches.iter().position(is_low).unwrap_or(0);
    stretches.rotate_left(low);
    let peak = |spell: &[(usize, Sums)]| {
        let highest = spell.iter().map(height).max()?;
        let plateau = Vec::from_iter(spell.iter().filter(|one| height(one) == highest));
        Some(*plateau[plateau.len() / 2])
    };
    let scatter = scatter(slots, all);
    let mut peaks = Vec::from_iter(stretches.split(is_low).filter_map(peak));
    peaks.retain(|&(_, sums)| likelihood_ratio(sums, all) > CHANCE_RATIO * scatter);
    peaks.sort_by_key(|peak| std::cmp::Reverse(height(peak)));
    let centre = |(first, sums): (usize, Sums)| first as f64 + sums.moment / sums.degrees;
    let place = |peak| wrap(centre(peak) / SLOTS as f64);
    peaks.into_iter().map(place).collect()
}

/// Twice the log of the likelihood ratio, if each degree were a coin flip.
fn likelihood_ratio(inside: Sums, all: Sums) -> f64 {
    let term = |seen: f64, expected: f64| match seen > 0.0 && expected > 0.0 {
        true => seen * (seen / expected).ln(),
        false => 0.0,
    };
    let part = |degrees: f64, readings: f64| {
        let expected = readings * all.mean();
        term(degrees, expected) + term(readings - degrees, readings - expected)
    };
    let outside = part(all.degrees - inside.degrees, all.readings - inside.readings);
    2.0 * (part(inside.degrees, inside.readings) + outside)
}

/// The variance of a degree, as a multiple of that of a coin flip with the same mean.
///
/// Readings in one slot may share a cause, as the hours of one smog day do. Then they say less than
/// their number suggests, which shows as jumps from slot to slot that single readings cannot explain.
fn scatter(slots: &[Sums; SLOTS], all: Sums) -> f64 {
    let jumps = Vec::from_iter(
        (slots.iter().zip(slots.iter().cycle().skip(1)))
            .filter(|(a, b)| a.readings > 0.0 && b.readings > 0.0)
            .map(|(a, b)| (a.mean() - b.mean()).powi(2) / (1.0 / a.readings + 1.0 / b.readings)),
    );
    let between_slots = jumps.iter().sum::<f64>() / jumps.len().max(1) as f64;
    let between_readings = all.squares / all.readings - all.mean().powi(2);
    between_readings.max(between_slots) / (all.mean() * (1.0 - all.mean()))
}

pub(super) fn wrap(turns: f64) -> Degree {
    Degree::saturating(turns.rem_euclid(1.0))
}

pub(super) fn rounded(value: f64) -> Degree {
    Degree::saturating((value * STEPS).round() / STEPS)
}
