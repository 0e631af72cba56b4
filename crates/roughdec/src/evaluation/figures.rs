//! What an evaluation found.

use std::collections::BTreeMap;

use fuzzy_core::{Degree, Losses, Region, Thresholds};

use crate::{Outcomes, Tally, ThreeWay, Unseen};

/// A classifier's probabilities for some objects, set against their true decisions. It comes from
/// [`Classifier::evaluate`](crate::Classifier::evaluate) or from a [`HoldOut`](crate::HoldOut).
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    pub(super) three_way: ThreeWay,
    /// The objects at each probability, and whether enough of them had been seen to decide them.
    pub(crate) tallies: BTreeMap<(Degree, bool), Tally>,
    /// At the thresholds of each classifier, which differ if they follow from a bound on the error.
    pub(super) outcomes: Outcomes,
    pub(super) base_rate: Tally,
    pub(super) unseen: BTreeMap<String, Unseen>,
    pub(super) importance: Vec<(String, f64)>,
}

/// The outcomes at one pair of thresholds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct CurvePoint {
    /// The thresholds.
    pub thresholds: Thresholds,
    /// What they decide.
    pub outcomes: Outcomes,
}

/// The objects whose probabilities lie in one tenth of [0, 1].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct CalibrationBand {
    /// Their mean probability. If the classifier is calibrated, this is near their share of members.
    pub probability: f64,
    /// Their number, and that of the members among them.
    pub tally: Tally,
}

impl Evaluation {
    /// The objects of several evaluations together, if there are any.
    pub(super) fn pooled(parts: Vec<Self>) -> Option<Self> {
        let mut whole = Self {
            three_way: parts.first()?.three_way.clone(),
            outcomes: Outcomes::default(),
            tallies: BTreeMap::new(),
            base_rate: Tally::default(),
            unseen: BTreeMap::new(),
            importance: Vec::new(),
        };
        let (count, mut means) = (parts.len(), BTreeMap::<_, f64>::new());
        for part in parts {
            whole.base_rate += part.base_rate;
            for region in Region::ALL {
                whole.outcomes.add(region, part.outcomes.of(region));
            }
            for (key, tally) in part.tallies {
                *whole.tallies.entry(key).or_default() += tally;
            }
            for (name, importance) in part.importance {
                *means.entry(name).or_default() += importance / count as f64;
            }
        }
        whole.importance.extend(means);
        whole.importance.sort_by(|a, b| b.1.total_cmp(&a.1));
        Some(whole)
    }

    /// The outcomes at the classifier's own thresholds.
    pub fn outcomes(&self) -> Outcomes {
        self.outcomes
    }

    /// The outcomes that other thresholds would give.
    pub fn outcomes_at(&self, thresholds: Thresholds) -> Outcomes {
        self.decide(|probability, is_seen| match is_seen {
            true => thresholds.region(probability),
            false => Region::Boundary,
        })
    }

    /// The outcomes of the best decision that may not defer: for each object, the cheaper of
    /// accepting and rejecting at these losses.
    pub fn two_way(&self, losses: Losses) -> Outcomes {
        let thresholds = losses.two_way_thresholds();
        self.decide(|probability, _| thresholds.region(probability))
    }

    /// The outcomes of deferring every object.
    pub fn always_deferring(&self) -> Outcomes {
        self.decide(|_, _| Region::Boundary)
    }

    /// The share of these objects that have the target, or else the commonest decision value.
    pub fn base_rate(&self) -> Degree {
        self.base_rate.share()
    }

    /// The outcomes of giving every object the [base rate](Self::base_rate) as its probability.
    pub fn by_base_rate(&self) -> Outcomes {
        let Tally { members, size } = self.base_rate;
        let region = self.three_way.thresholds.region_of_share(members, size);
        Outcomes::from_iter([(region, self.base_rate)])
    }

    /// How well the probabilities match what happened, for each tenth of [0, 1] that has objects.
    pub fn calibration(&self) -> Vec<CalibrationBand> {
        let mut bands = vec![CalibrationBand::default(); 10];
        for (&(probability, _), &tally) in &self.tallies {
            let band = &mut bands[((probability.get() * 10.0) as usize).min(9)];
            band.tally += tally;
            let weight = tally.size as f64 / band.tally.size as f64;
            band.probability += weight * (probability.get() - band.probability);
        }
        bands.retain(|band| band.tally.size > 0);
        bands
    }

    /// By column, the values that no training row had. The random splits of a table list none.
    pub fn unseen(&self) -> &BTreeMap<String, Unseen> {
        &self.unseen
    }

    /// The classifier's [importances](crate::Classifier::importance), or their means over splits.
    pub fn importance(&self) -> &[(String, f64)] {
        &self.importance
    }

    /// The outcomes as the thresholds move apart: from one two-way threshold, through the
    /// classifier's own pair, to α = 1 and β = 0. Coverage never rises along the way.
    pub fn curve(&self) -> Vec<CurvePoint> {
        const STEPS: u32 = 20;
        let own = self.three_way.thresholds;
        let (alpha, beta) = (own.alpha().get(), own.beta().get());
        let gamma = match self.three_way.losses {
            Some(losses) => losses.two_way_thresholds().alpha().get(),
            None => alpha.midpoint(beta),
        };
        let leg = |from: [f64; 2], to: [f64; 2]| {
            (0..STEPS).filter_map(move |step| {
                let along = |side: usize| {
                    from[side] + (to[side] - from[side]) * f64::from(step) / f64::from(STEPS)
                };
                Thresholds::new(along(0), along(1)).ok()
            })
        };
        let mut path: Vec<Thresholds> = leg([gamma, gamma], [alpha, beta]).collect();
        path.push(own);
        path.extend(leg([alpha, beta], [1.0, 0.0]).skip(1));
        path.push(Thresholds::PAWLAK);
        path.dedup();
        let point = |thresholds| CurvePoint {
            thresholds,
            outcomes: self.outcomes_at(thresholds),
        };
        path.into_iter().map(point).collect()
    }

    fn decide(&self, region: impl Fn(Degree, bool) -> Region) -> Outcomes {
        let tallies = self.tallies.iter();
        tallies
            .map(|(&(probability, is_seen), &tally)| (region(probability, is_seen), tally))
            .collect()
    }
}
