//! How right a set of three-way decisions is.

use std::ops::AddAssign;

use fuzzy_core::{Degree, Losses, Region};

/// A number of objects, and how many of them have the decision value in question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tally {
    /// The objects that have the value.
    pub members: u64,
    /// All the objects.
    pub size: u64,
}

impl Tally {
    /// The objects that lack the value.
    pub fn others(self) -> u64 {
        self.size.saturating_sub(self.members)
    }

    /// The share of members, or 0 if there are no objects.
    pub fn share(self) -> Degree {
        Degree::saturating(rate(self.members, self.size))
    }

    #[inline]
    pub(crate) fn of(is_member: bool, size: u64) -> Self {
        let members = u64::from(is_member) * size;
        Self { members, size }
    }
}

impl AddAssign for Tally {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.members = self.members.wrapping_add(other.members);
        self.size = self.size.wrapping_add(other.size);
    }
}

/// The objects of each region, set against their true decisions. A rate among no objects is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outcomes {
    /// The accepted objects.
    pub positive: Tally,
    /// The deferred objects.
    pub boundary: Tally,
    /// The rejected objects.
    pub negative: Tally,
}

impl Outcomes {
    /// The objects of one region.
    pub fn of(&self, region: Region) -> Tally {
        match region {
            Region::Positive => self.positive,
            Region::Boundary => self.boundary,
            Region::Negative => self.negative,
        }
    }

    /// Counts more objects into a region.
    #[inline]
    pub fn add(&mut self, region: Region, tally: Tally) {
        match region {
            Region::Positive => self.positive += tally,
            Region::Boundary => self.boundary += tally,
            Region::Negative => self.negative += tally,
        }
    }

    /// The number of objects.
    pub fn object_count(&self) -> u64 {
        self.decided().saturating_add(self.boundary.size)
    }

    /// The share of the objects that are accepted or rejected.
    pub fn coverage(&self) -> f64 {
        rate(self.decided(), self.object_count())
    }

    /// The share of the objects that are deferred.
    pub fn deferral(&self) -> f64 {
        rate(self.boundary.size, self.object_count())
    }

    /// The share of wrong decisions among the objects that are accepted or rejected.
    pub fn error(&self) -> f64 {
        rate(
            self.positive.others().saturating_add(self.negative.members),
            self.decided(),
        )
    }

    /// The share of the accepted objects that are not members.
    pub fn false_acceptance(&self) -> f64 {
        rate(self.positive.others(), self.positive.size)
    }

    /// The share of the rejected objects that are members.
    pub fn false_rejection(&self) -> f64 {
        rate(self.negative.members, self.negative.size)
    }

    /// What the decisions cost, for each object.
    pub fn mean_loss(&self, losses: Losses) -> f64 {
        let cost = |region| {
            let tally = self.of(region);
            losses.expected_in(region, tally.share()) * rate(tally.size, self.object_count())
        };
        Region::ALL.map(cost).iter().sum()
    }

    fn decided(&self) -> u64 {
        self.positive.size.saturating_add(self.negative.size)
    }
}

impl FromIterator<(Region, Tally)> for Outcomes {
    fn from_iter<I: IntoIterator<Item = (Region, Tally)>>(tallies: I) -> Self {
        let mut outcomes = Self::default();
        tallies
            .into_iter()
            .for_each(|(region, tally)| outcomes.add(region, tally));
        outcomes
    }
}

pub(crate) fn rate(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}
