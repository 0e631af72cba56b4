use std::sync::OnceLock;

use num_bigint::BigUint;

use super::chain_context::{ChainContext, EXTENT, INTENT, Pair};
use super::context::derive;
use crate::{
    Chain, Error, GradedConcept, Lattice, Miner, NeutrosophicContext, NeutrosophicValue, Poset,
    Progress, Result,
};

/// A concept of a [`FullLattice`]: two sets of values, each the derivation of the other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct FullConcept<V> {
    /// The value of each object.
    pub extent: Vec<V>,
    /// The value of each attribute.
    pub intent: Vec<V>,
}

/// All concepts of a [`NeutrosophicContext`]: the direct product of one graded lattice for each
/// chain. The product is never built.
///
/// Closures, meets, joins and neighbours need no mining, so they work at any size. Counting mines
/// each chain and holds nothing. Indexing and iterating hold each chain's lattice, from their first
/// use. A method that takes a concept takes the closure of its intent.
///
/// ```
/// use fca::{FullLattice, Neutrosophic, NeutrosophicContext};
///
/// let cells = [
///     ["(0.5, 0.3, 0.3)", "(0.8, 0.7, 0.2)"],
///     ["(0.3, 0.5, 0.4)", "(0.4, 0.1, 0.4)"],
/// ];
/// let air: NeutrosophicContext<Neutrosophic> =
///     NeutrosophicContext::from_cells(["north", "south"], ["PM10", "NO2"], cells)?;
///
/// let lattice = FullLattice::new(&air)?;
/// assert_eq!(lattice.count()?, 144_u32.into());
/// let below = lattice.lower_neighbours(&lattice.top())?;
/// assert_eq!(lattice.join(&below[0], &below[1])?, lattice.top());
/// assert_eq!(lattice.concepts()?.last(), Some(lattice.bottom()));
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FullLattice<'a, V> {
    context: NeutrosophicContext<V>,
    chains: Vec<ChainContext>,
    limit: usize,
    progress: Progress<'a>,
    lattices: OnceLock<Vec<Lattice<GradedConcept>>>,
}

impl<'a, V: NeutrosophicValue> FullLattice<'a, V> {
    /// The default of [`limit`](Self::limit).
    pub const DEFAULT_LIMIT: usize = 100_000;

    /// Splits a context into its chains.
    ///
    /// # Errors
    ///
    /// None, since each chain has the names and the shape of the context.
    pub fn new(context: &NeutrosophicContext<V>) -> Result<Self> {
        let chains = V::CHAINS
            .iter()
            .map(|&chain| ChainContext::new(context, chain));
        Ok(Self {
            context: context.clone(),
            chains: chains.collect::<Result<_>>()?,
            limit: Self::DEFAULT_LIMIT,
            progress: Progress::default(),
            lattices: OnceLock::new(),
        })
    }

    /// Refuses to hold more than this many concepts of one chain, or of a [`poset`](Self::poset).
    /// In a poset, a concept counts once for every hundred values that it holds.
    pub fn limit(mut self, concepts: usize) -> Self {
        self.limit = concepts;
        self
    }

    /// Reports the mining as it goes, and lets the callback stop it.
    pub fn progress(mut self, progress: Progress<'a>) -> Self {
        self.progress = progress;
        self
    }

    /// How many concepts each chain has.
    ///
    /// # Errors
    ///
    /// [`Error::TooManyGrades`] or [`Error::TooManyCells`] if a chain has too many levels, and
    /// [`Error::Stopped`] if the progress callback breaks.
    pub fn chain_counts(&self) -> Result<Vec<(Chain, u64)>> {
        let count = |one: &ChainContext| Ok((one.chain, self.miner().count(&one.graded)?));
        self.chains.iter().map(count).collect()
    }

    /// How many concepts there are.
    ///
    /// # Errors
    ///
    /// Those of [`chain_counts`](Self::chain_counts).
    pub fn count(&self) -> Result<BigUint> {
        Ok(match self.lattices.get() {
            Some(lattices) => product(lattices),
            None => (self.chain_counts()?.into_iter().map(|(_, count)| count)).product(),
        })
    }

    /// How many covers there are.
    ///
    /// # Errors
    ///
    /// Those of [`concepts`](Self::concepts).
    pub fn cover_count(&self) -> Result<BigUint> {
        let lattices = self.lattices()?;
        let within = |one: &Lattice<_>| product(lattices) / one.concept_count() * one.cover_count();
        Ok(lattices.iter().map(within).sum())
    }

    /// The concept in which every object has the top value.
    pub fn top(&self) -> FullConcept<V> {
        self.with_extent(vec![V::top(); self.context.object_count()])
    }

    /// The concept in which every attribute has the top value.
    pub fn bottom(&self) -> FullConcept<V> {
        let intent = vec![V::top(); self.context.attribute_count()];
        self.with_extent(derive(self.context.values(), &intent))
    }

    /// The greatest concept whose intent is at least as good as these values of the attributes.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless there is a value for each attribute.
    pub fn close_intent(&self, attributes: &[V]) -> Result<FullConcept<V>> {
        Ok(self.with_extent(self.context.extent_of(attributes)?))
    }

    /// The least concept whose extent is at least as good as these values of the objects.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless there is a value for each object.
    pub fn close_extent(&self, objects: &[V]) -> Result<FullConcept<V>> {
        self.close_intent(&self.context.intent_of(objects)?)
    }

    /// The greatest concept below both.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless both intents have a value for each attribute.
    pub fn meet(&self, a: &FullConcept<V>, b: &FullConcept<V>) -> Result<FullConcept<V>> {
        self.combine(a, b, V::join)
    }

    /// The least concept above both.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless both intents have a value for each attribute.
    pub fn join(&self, a: &FullConcept<V>, b: &FullConcept<V>) -> Result<FullConcept<V>> {
        self.combine(a, b, V::meet)
    }

    /// The concepts directly below one, chain by chain.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless the intent has a value for each attribute.
    pub fn lower_neighbours(&self, concept: &FullConcept<V>) -> Result<Vec<FullConcept<V>>> {
        self.neighbours(concept, INTENT)
    }

    /// The concepts directly above one, chain by chain.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless the intent has a value for each attribute.
    pub fn upper_neighbours(&self, concept: &FullConcept<V>) -> Result<Vec<FullConcept<V>>> {
        self.neighbours(concept, EXTENT)
    }

    /// Every concept, made as it is asked for. Each comes before all that are below it.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] if a chain has more concepts than the [limit](Self::limit), and those of
    /// [`chain_counts`](Self::chain_counts).
    pub fn concepts(&self) -> Result<impl Iterator<Item = FullConcept<V>>> {
        let lattices = self.lattices()?;
        let first = (vec![0; lattices.len()], self.top());
        let next = move |state: &(Vec<usize>, FullConcept<V>)| {
            let (mut digits, mut concept) = state.clone();
            let can_rise = |&at: &usize| digits[at] < lattices[at].bottom();
            let rising = (0..digits.len()).rfind(can_rise)?;
            for at in rising..digits.len() {
                digits[at] = if at == rising { digits[at] + 1 } else { 0 };
                self.write(at, &pair(&lattices[at], digits[at]), &mut concept);
            }
            Some((digits, concept))
        };
        Ok(std::iter::successors(Some(first), next).map(|(_, concept)| concept))
    }

    /// The concept at this place among the [`concepts`](Self::concepts), if there are so many.
    ///
    /// # Errors
    ///
    /// Those of [`concepts`](Self::concepts).
    pub fn concept(&self, index: &BigUint) -> Result<Option<FullConcept<V>>> {
        let (mut rest, mut concept) = (index.clone(), self.top());
        for (at, lattice) in self.lattices()?.iter().enumerate().rev() {
            let digit = (&rest % lattice.concept_count()).try_into().unwrap_or(0);
            self.write(at, &pair(lattice, digit), &mut concept);
            rest /= lattice.concept_count();
        }
        Ok((rest == BigUint::ZERO).then_some(concept))
    }

    /// The place of a concept among the [`concepts`](Self::concepts).
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless the intent has a value for each attribute, and those of
    /// [`concepts`](Self::concepts).
    pub fn index_of(&self, concept: &FullConcept<V>) -> Result<BigUint> {
        let (closed, mut index) = (self.close_intent(&concept.intent)?, BigUint::ZERO);
        for (one, lattice) in self.chains.iter().zip(self.lattices()?) {
            // Every concept above the one sought has a lower neighbour that is still not below it.
            let intent = one.read(&closed.intent);
            let is_above = |&&at: &&usize| lattice.concepts()[at].intent().is_subset(&intent);
            let mut digit = lattice.top();
            while let Some(&lower) = lattice.lower_neighbours(digit)?.iter().find(is_above) {
                digit = lower;
            }
            index = index * lattice.concept_count() + digit;
        }
        Ok(index)
    }

    /// The product, built after all, for a context that is small enough.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] if the product passes the [limit](Self::limit), and those of
    /// [`concepts`](Self::concepts).
    pub fn poset(&self) -> Result<Poset<FullConcept<V>>> {
        let lattices = self.lattices()?;
        let count = usize::try_from(product(lattices)).unwrap_or(usize::MAX);
        let values = self.context.object_count() + self.context.attribute_count();
        let limit = self.limit / values.div_ceil(100).max(1);
        if count > limit {
            return Err(Error::Limit {
                name: "concepts in the full lattice",
                limit,
                advice: "count or stream them, use the crisply generated lattice, or raise the limit",
            });
        }
        let (mut covers, mut stride) = (Vec::new(), 1);
        for lattice in lattices.iter().rev() {
            for upper in 0..count {
                let digit = upper / stride % lattice.concept_count();
                let lower = lattice.lower_neighbours(digit)?.iter();
                covers.extend(lower.map(|lower| (upper + (lower - digit) * stride, upper)));
            }
            stride *= lattice.concept_count();
        }
        Poset::new(self.concepts()?.collect(), covers)
    }

    fn miner(&self) -> Miner<'a> {
        Miner::new().limit(self.limit).progress(self.progress)
    }

    fn lattices(&self) -> Result<&[Lattice<GradedConcept>]> {
        if let Some(lattices) = self.lattices.get() {
            return Ok(lattices);
        }
        let mine = |one: &ChainContext| match self.miner().lattice(&one.graded) {
            Err(Error::Limit { limit, .. }) if limit == self.limit => Err(Error::Limit {
                name: "concepts in one chain of the full lattice",
                limit,
                advice: "round the grades, use the crisply generated lattice, or raise the limit",
            }),
            other => other,
        };
        let lattices = self.chains.iter().map(mine).collect::<Result<_>>()?;
        Ok(self.lattices.get_or_init(|| lattices))
    }

    fn with_extent(&self, extent: Vec<V>) -> FullConcept<V> {
        let intent = derive(self.context.values().t(), &extent);
        FullConcept { extent, intent }
    }

    fn combine(
        &self,
        a: &FullConcept<V>,
        b: &FullConcept<V>,
        intents: fn(V, V) -> V,
    ) -> Result<FullConcept<V>> {
        let [a, b] = [self.close_intent(&a.intent)?, self.close_intent(&b.intent)?];
        let values = a.intent.into_iter().zip(b.intent);
        self.close_intent(&values.map(|(a, b)| intents(a, b)).collect::<Vec<_>>())
    }

    fn neighbours(&self, concept: &FullConcept<V>, side: usize) -> Result<Vec<FullConcept<V>>> {
        let (concept, mut neighbours) = (self.close_intent(&concept.intent)?, Vec::new());
        for (at, one) in self.chains.iter().enumerate() {
            let set = one.read([&concept.extent, &concept.intent][side]);
            for pair in one.neighbours(side, &set)? {
                let mut neighbour = concept.clone();
                self.write(at, &pair, &mut neighbour);
                neighbours.push(neighbour);
            }
        }
        Ok(neighbours)
    }

    fn write(&self, chain: usize, pair: &Pair, concept: &mut FullConcept<V>) {
        self.chains[chain].write(&pair[EXTENT], &mut concept.extent);
        self.chains[chain].write(&pair[INTENT], &mut concept.intent);
    }
}

fn pair(lattice: &Lattice<GradedConcept>, at: usize) -> Pair {
    let concept = &lattice.concepts()[at];
    [concept.extent(), concept.intent()]
}

fn product(lattices: &[Lattice<GradedConcept>]) -> BigUint {
    lattices.iter().map(|one| one.concept_count()).product()
}
