//! One chain of a neutrosophic context, as a graded context under Gödel logic.

use super::minimal::minimal;
use crate::{
    Chain, Degree, FuzzySet, GradedContext, Logic, NeutrosophicContext, NeutrosophicValue, Result,
};

/// The extent and the intent of a concept in one chain.
pub(super) type Pair = [FuzzySet; 2];
pub(super) const EXTENT: usize = 0;
pub(super) const INTENT: usize = 1;

/// Gödel logic sees only the order of the levels. So their ranks stand in for them, which makes
/// larger mean better in every chain, and loses nothing to rounding.
#[derive(Clone, Debug)]
pub(super) struct ChainContext {
    pub(super) chain: Chain,
    /// The levels that occur and the top, from worst to best.
    levels: Vec<Degree>,
    pub(super) graded: GradedContext,
}

impl ChainContext {
    pub(super) fn new<V: NeutrosophicValue>(
        context: &NeutrosophicContext<V>,
        chain: Chain,
    ) -> Result<Self> {
        let table = context.values().mapv(|value| value.level(chain));
        let mut levels: Vec<_> = table.iter().copied().chain([chain.top()]).collect();
        levels.sort_unstable_by(|&a, &b| chain.compare(a, b));
        levels.dedup();
        let ranks = table.mapv(|level| encode(chain, &levels, level));
        let graded =
            GradedContext::from_degrees(context.objects(), context.attributes(), ranks.view())?;
        Ok(Self {
            chain,
            levels,
            graded,
        })
    }

    /// This chain's part of the values of a concept.
    pub(super) fn read<V: NeutrosophicValue>(&self, values: &[V]) -> FuzzySet {
        let rank = |value: &V| encode(self.chain, &self.levels, value.level(self.chain));
        values.iter().map(rank).collect()
    }

    /// Replaces this chain's part of some values.
    pub(super) fn write<V: NeutrosophicValue>(&self, set: &FuzzySet, values: &mut [V]) {
        for (value, &degree) in values.iter_mut().zip(set.degrees()) {
            let (old, new) = (*value, self.levels[self.rank(degree)]);
            *value = V::from_levels(|chain| {
                if chain == self.chain {
                    new
                } else {
                    old.level(chain)
                }
            });
        }
    }

    /// The nearest concepts in which one side, now `set`, is larger. Each is the closure of `set`
    /// with one element a level higher.
    pub(super) fn neighbours(&self, side: usize, set: &FuzzySet) -> Result<Vec<Pair>> {
        let raised = |at: usize| {
            let mut degrees = set.degrees().to_vec();
            degrees[at] = grade(self.rank(degrees[at]) + 1, self.levels.len());
            self.close(side, &degrees.into_iter().collect())
        };
        let below_top = (0..set.len()).filter(|&at| set.degrees()[at] < Degree::ONE);
        let candidates = below_top.map(raised).collect::<Result<Vec<_>>>()?;
        Ok(minimal(candidates, |a, b| {
            b[1 - side].is_subset(&a[1 - side])
        }))
    }

    fn close(&self, side: usize, set: &FuzzySet) -> Result<Pair> {
        let extent = match side {
            INTENT => self.graded.extent_of(set, Logic::Godel)?,
            _ => {
                (self.graded).extent_of(&self.graded.intent_of(set, Logic::Godel)?, Logic::Godel)?
            }
        };
        let intent = self.graded.intent_of(&extent, Logic::Godel)?;
        Ok([extent, intent])
    }

    fn rank(&self, degree: Degree) -> usize {
        (degree.get() * self.levels.len() as f64).round() as usize - 1
    }
}

fn encode(chain: Chain, levels: &[Degree], level: Degree) -> Degree {
    let rank = levels.partition_point(|&other| chain.compare(other, level).is_lt());
    grade(rank, levels.len())
}

fn grade(rank: usize, levels: usize) -> Degree {
    Degree::saturating((rank + 1) as f64 / levels as f64)
}
