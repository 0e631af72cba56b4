//! The miner's settings and verbs: encode, mine, decode.

use std::ops::ControlFlow;

use fearless_simd::Level;

use super::collect;
use super::encoding::{Encoded, Encoding, Usual};
use super::outlet::Flow;
use super::query::Query;
use super::selection::Selection;
use super::support::MinSupport;
use crate::concept::{Concept, Found};
use crate::{Error, Lattice, Poset, Progress, Result};

/// Finds the concepts of a crisp, graded or neutrosophic context. It picks its own strategy, and
/// runs on the caller's rayon pool. Its settings and verbs are listed at [`MinerOf`].
///
/// ```
/// use fca::{Context, GradedContext, Miner};
///
/// let context = Context::from_rows(3, [vec![0, 1], vec![1, 2], vec![2]])?;
/// assert_eq!(Miner::new().count(&context)?, 6);
///
/// let frequent = Miner::new().min_support(2).collect(&context)?;
/// let intents: Vec<_> = frequent.iter().map(|concept| concept.intent()).collect();
/// assert_eq!(intents, [vec![], vec![1], vec![2]]);
///
/// let degrees = ndarray::array![[1.0, 0.5], [0.0, 1.0]];
/// let graded = GradedContext::new(["duck", "owl"], ["swims", "flies"], degrees.view())?;
/// assert_eq!(Miner::new().min_support(1.5).count(&graded)?, 2);
/// # Ok::<(), fca::Error>(())
/// ```
pub type Miner<'a> = MinerOf<'a, Usual>;

/// The miner, with the [`Encoding`] by which it reads contexts. Start at [`Miner`], or for other
/// concepts than the usual ones at [`GradedMiner`](crate::GradedMiner) or
/// [`ThreeWayMiner`](crate::ThreeWayMiner).
///
/// Collected concepts come in one order, in which each is before all that are below it. For crisp
/// concepts it is the canonical order: by decreasing support, and then by the intents as sorted lists.
///
/// # Errors
///
/// Every verb fails with [`Error::Stopped`] if the progress callback breaks, with [`Error::Value`]
/// if the support floor is negative or is part of an object, with [`Error::Index`] if a required
/// attribute does not exist, and if the context cannot be encoded:
/// see [`GradedMiner`](crate::GradedMiner) and [`ThreeWayMiner`](crate::ThreeWayMiner).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct MinerOf<'a, E> {
    pub(crate) encoding: E,
    min_support: MinSupport,
    required: &'a [usize],
    pub(super) keeps_missing: bool,
    limit: Option<usize>,
    progress: Progress<'a>,
}

impl Miner<'_> {
    /// A miner of all concepts.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<E: Default> Default for MinerOf<'_, E> {
    fn default() -> Self {
        Self::with_encoding(E::default())
    }
}

impl<'a, E> MinerOf<'a, E> {
    /// The most concepts that [`collect`](Self::collect) holds by default.
    pub const DEFAULT_LIMIT: usize = collect::LIMIT;
    /// The most concepts that a [`lattice`](Self::lattice) or an [`iceberg`](Self::iceberg) holds
    /// by default.
    pub const DEFAULT_LATTICE_LIMIT: usize = collect::LATTICE_LIMIT;
    /// The most bytes that collected intents take, unless the limit is raised.
    pub const DEFAULT_INTENT_BYTES: usize = collect::INTENT_BYTES;
    /// The most covers that a lattice or an iceberg holds, unless the limit is raised.
    pub const DEFAULT_COVER_LIMIT: usize = collect::COVER_LIMIT;

    pub(crate) fn with_encoding(encoding: E) -> Self {
        Self {
            encoding,
            min_support: MinSupport::Sum(0.0),
            required: &[],
            keeps_missing: false,
            limit: None,
            progress: Progress::default(),
        }
    }

    /// Keeps only the concepts with at least this support: a number of objects, a sum of degrees,
    /// or a [`Share`](crate::Share) of all objects.
    pub fn min_support(mut self, support: impl Into<MinSupport>) -> Self {
        self.min_support = support.into();
        self
    }

    /// Keeps only the concepts whose intents hold these attributes: in a graded context to the
    /// degree 1, and in a neutrosophic one in their generators. Other attributes that only mean
    /// "missing" are left out, unless [`with_missing`](Self::with_missing) asks for them.
    ///
    /// ```
    /// let context = fca::Context::new(["duck", "owl"], ["swims", "flies"], [vec![0, 1], vec![1]])?;
    /// let swimmers = fca::Miner::new().has(&[context.attribute("swims")?]).collect(&context)?;
    /// assert_eq!(swimmers[0].to_string(), "({duck}, {swims, flies})");
    /// # Ok::<(), fca::Error>(())
    /// ```
    pub fn has(mut self, attributes: &'a [usize]) -> Self {
        self.required = attributes;
        self
    }

    /// Whether [`has`](Self::has) and [`most_stable`](Self::most_stable) keep the attributes that
    /// [only mean "missing"](crate::Context::means_missing). By default they find the concepts of
    /// a context in which those attributes have no crosses, and list them in no intent.
    pub fn with_missing(mut self, keep: bool) -> Self {
        self.keeps_missing = keep;
        self
    }

    /// Refuses to hold more than this many concepts. Counts, visits and folds hold none.
    ///
    /// A limit above the default raises [`DEFAULT_INTENT_BYTES`](Self::DEFAULT_INTENT_BYTES) and
    /// [`DEFAULT_COVER_LIMIT`](Self::DEFAULT_COVER_LIMIT) in proportion.
    pub fn limit(mut self, concepts: usize) -> Self {
        self.limit = Some(concepts);
        self
    }

    /// Reports the work as it goes, and lets the callback stop it.
    pub fn progress(mut self, progress: Progress<'a>) -> Self {
        self.progress = progress;
        self
    }

    /// Counts the concepts.
    ///
    /// # Errors
    ///
    /// Only those of [every verb](MinerOf#errors), since nothing is held.
    pub fn count<T>(&self, context: &T) -> Result<u64>
    where
        E: Encoding<T>,
    {
        self.query(&self.encoding.encode(context)?)?.count()
    }

    /// Shows each concept to `visitor`, on this thread, until it breaks. Returns what it broke with.
    ///
    /// The order is the same on every run, but is not the canonical one. Memory does not grow with
    /// the number of concepts.
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    ///
    /// let context = fca::Context::from_rows(3, [vec![0, 1], vec![0, 1, 2], vec![2]])?;
    /// let pair = fca::Miner::new().visit(&context, |found| match found.intent_len() {
    ///     2 => Break(found.extent()),
    ///     _ => Continue(()),
    /// })?;
    /// assert_eq!(pair, Some(vec![0, 1]));
    /// # Ok::<(), fca::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Only those of [every verb](MinerOf#errors): a visitor that breaks is no error.
    pub fn visit<T, B>(
        &self,
        context: &T,
        mut visitor: impl FnMut(&E::Found<'_>) -> ControlFlow<B>,
    ) -> Result<Option<B>>
    where
        E: Encoding<T>,
    {
        self.visit_crisp(context, |decoder, found| {
            visitor(&E::decode_found(decoder, found))
        })
    }

    /// Like [`visit`](Self::visit), but hands over each concept to keep, which takes an allocation.
    ///
    /// # Errors
    ///
    /// Those of [`visit`](Self::visit).
    pub fn stream<T, B>(
        &self,
        context: &T,
        mut receiver: impl FnMut(E::Concept) -> ControlFlow<B>,
    ) -> Result<Option<B>>
    where
        E: Encoding<T>,
    {
        self.visit_crisp(context, |decoder, found| {
            receiver(E::decode(decoder, found.to_concept()))
        })
    }

    /// Folds all concepts into one value, in parallel and in any order.
    ///
    /// Each thread makes a value with `init` and changes it with `add`; `merge` joins two of them.
    ///
    /// # Errors
    ///
    /// Only those of [every verb](MinerOf#errors), since nothing is held.
    pub fn fold<T, A: Send>(
        &self,
        context: &T,
        init: impl Fn() -> A + Sync,
        add: impl Fn(&mut A, &E::Found<'_>) + Sync,
        merge: impl Fn(A, A) -> A + Sync,
    ) -> Result<A>
    where
        E: Encoding<T>,
    {
        let encoded = self.encoding.encode(context)?;
        let parts = self.query(&encoded)?.fold(&init, |part, found| {
            add(part, &E::decode_found(&encoded.decoder, found));
            Flow::Descend
        })?;
        Ok(parts.into_iter().reduce(merge).unwrap_or_else(init))
    }

    /// All concepts, in order.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] as soon as the concepts or their intents pass the [limit](Self::limit).
    pub fn collect<T>(&self, context: &T) -> Result<Vec<E::Concept>>
    where
        E: Encoding<T>,
    {
        let encoded = self.encoding.encode(context)?;
        let store = self.query(&encoded)?.store(collect::LIMIT)?;
        let decode = |crisp| E::decode(&encoded.decoder, crisp);
        Ok(Concept::all_of(&store).into_iter().map(decode).collect())
    }

    /// The concepts above the support floor with their covers, in order.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] as soon as the concepts, their intents or their covers pass the
    /// [limit](Self::limit).
    pub fn iceberg<T>(&self, context: &T) -> Result<Poset<E::Concept>>
    where
        E: Encoding<T>,
    {
        let encoded = self.encoding.encode(context)?;
        let (_, poset) = self.query(&encoded)?.ordered()?;
        Ok(poset.map(|crisp| E::decode(&encoded.decoder, crisp)))
    }

    /// The concept lattice, in order.
    ///
    /// # Errors
    ///
    /// [`Error::SupportFloor`] if there is one or [attributes are required](Self::has), and those of an [`iceberg`](Self::iceberg).
    pub fn lattice<T>(&self, context: &T) -> Result<Lattice<E::Concept>>
    where
        E: Encoding<T>,
    {
        if !self.min_support.is_zero() || !self.required.is_empty() {
            return Err(Error::SupportFloor);
        }
        let encoded = self.encoding.encode(context)?;
        let (store, poset) = self.query(&encoded)?.ordered()?;
        Ok(Lattice::new(poset, store).map(|crisp| E::decode(&encoded.decoder, crisp)))
    }

    fn visit_crisp<T, B>(
        &self,
        context: &T,
        mut visitor: impl FnMut(&E::Decoder, &Found<'_>) -> ControlFlow<B>,
    ) -> Result<Option<B>>
    where
        E: Encoding<T>,
    {
        let (encoded, mut result) = (self.encoding.encode(context)?, None);
        self.query(&encoded)?.visit(|found| {
            result = visitor(&encoded.decoder, found).break_value();
            match result {
                Some(_) => Flow::Stop,
                None => Flow::Descend,
            }
        })?;
        Ok(result)
    }

    pub(super) fn query<'q, D>(&'q self, encoded: &'q Encoded<D>) -> Result<Query<'q>> {
        let required = self
            .required
            .iter()
            .map(|&attribute| encoded.attribute(attribute));
        let required = required
            .filter_map(Result::transpose)
            .collect::<Result<_>>()?;
        let selection = (!self.required.is_empty())
            .then(|| Selection::new(&encoded.crisp, required, !self.keeps_missing));
        Ok(Query {
            whole: &encoded.crisp,
            selection: selection.transpose()?,
            floor: (self.min_support).floor(&encoded.support, encoded.object_count)?,
            limit: self.limit,
            progress: self.progress,
            level: Level::new(),
        })
    }
}
