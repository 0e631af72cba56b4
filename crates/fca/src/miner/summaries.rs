//! The verbs that pick the few concepts that matter, and need no lattice.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::aoc::support_of;
use super::encoding::{Encoded, Encoding};
use super::query::Query;
use super::selection::Selection;
use super::stability::Ranked;
use super::support::Support;
use super::verbs::MinerOf;
use crate::concept::{Concept, Store};
use crate::{Context, Error, Poset, Result};

/// A concept with the figures by which it stands out.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Stable<C> {
    /// The concept.
    pub concept: C,
    /// Its Δ: the fewest objects that it loses when one more attribute is asked of it. A concept
    /// that has every attribute has its support as Δ.
    pub stability: usize,
    /// The support that the intent would have if the table's columns were independent. Common
    /// attributes are stable even in shuffled data, so look for supports far from this.
    pub expected_support: f64,
}

impl<E> MinerOf<'_, E> {
    /// The `count` most stable concepts, best first, with ties in the canonical order.
    ///
    /// The concept of all objects says nothing, and is left out. So are attributes that only mean
    /// "missing", unless [`with_missing`](Self::with_missing) or [`has`](Self::has) asks for them.
    ///
    /// ```
    /// use fca::{Context, Miner};
    ///
    /// let rows = [vec![0, 1], vec![0, 1], vec![0, 1], vec![0], vec![2], vec![2]];
    /// let baskets = Context::from_rows(3, rows)?.with_attributes(["tea", "milk", "jam"])?;
    /// let best = Miner::new().most_stable(&baskets, 2)?;
    ///
    /// // Tea alone is more common, but asking for milk too loses just one basket.
    /// assert_eq!(best[0].concept.intent_names(), ["tea", "milk"]);
    /// assert_eq!((best[0].stability, best[0].expected_support), (3, 2.0));
    /// assert_eq!(best[1].concept.intent_names(), ["jam"]);
    /// # Ok::<(), fca::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::NoStability`] if objects belong to concepts by degrees, and [`Error::Limit`] if more
    /// concepts are found than the [limit](Self::limit) of a lattice.
    pub fn most_stable<T>(&self, context: &T, count: usize) -> Result<Vec<Stable<E::Concept>>>
    where
        E: Encoding<T>,
    {
        let encoded = self.encoding.encode(context)?;
        let (query, best) = self.ranked(&encoded, count)?;
        let concepts = Concept::all_of(&Arc::new(store_of(&query, &best)));
        let stable = |(crisp, ranked)| stable::<T, E>(&encoded, crisp, ranked);
        Ok(concepts.into_iter().zip(&best).map(stable).collect())
    }

    /// The [most stable](Self::most_stable) concepts in the canonical order, with the covers among
    /// them.
    ///
    /// # Errors
    ///
    /// Those of [`most_stable`](Self::most_stable), and [`Error::Limit`] for too many covers.
    pub fn stable_poset<T>(&self, context: &T, count: usize) -> Result<Poset<Stable<E::Concept>>>
    where
        E: Encoding<T>,
    {
        let encoded = self.encoding.encode(context)?;
        let (query, mut best) = self.ranked(&encoded, count)?;
        best.sort_unstable_by(|a, b| (a.support, &a.intent).cmp(&(b.support, &b.intent)));
        let poset = query.suborder(store_of(&query, &best))?;
        Ok(poset.map(|crisp| {
            let ranked = &best[crisp.place()];
            stable::<T, E>(&encoded, crisp, ranked)
        }))
    }

    /// The AOC-poset: the lowest concept of each object and the highest of each attribute, with the
    /// covers among them. It has at most as many concepts as there are objects and attributes.
    ///
    /// ```
    /// use fca::{Context, Miner};
    ///
    /// let rows = [vec![0], vec![0, 1], vec![2]];
    /// let rights = Context::new(["ann", "bob", "eve"], ["read", "write", "audit"], rows)?;
    /// let poset = Miner::new().aoc_poset(&rights)?;
    /// assert_eq!((poset.concept_count(), poset.cover_count()), (3, 1));
    ///
    /// let writers = &poset.concepts()[1];
    /// assert_eq!((writers.own_objects(), writers.own_attributes()), (vec![1], vec![1]));
    /// # Ok::<(), fca::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] if the concepts or their covers pass the [limit](Self::limit).
    pub fn aoc_poset<T>(&self, context: &T) -> Result<Poset<E::Concept>>
    where
        E: Encoding<T>,
    {
        let encoded = self.encoding.encode(context)?;
        let query = self.query(&encoded)?;
        let poset = query.suborder(query.aoc()?)?;
        Ok(poset.map(|crisp| E::decode(&encoded.decoder, crisp)))
    }

    fn ranked<'q, D>(
        &'q self,
        encoded: &'q Encoded<D>,
        count: usize,
    ) -> Result<(Query<'q>, Vec<Ranked>)> {
        if !matches!(encoded.support, Support::Objects) {
            return Err(Error::NoStability);
        }
        let mut query = self.query(encoded)?;
        let selection = match query.selection.take() {
            Some(selection) => selection,
            None => Selection::new(&encoded.crisp, Vec::new(), !self.keeps_missing)?,
        };
        let best = query.most_stable(&selection, count)?;
        query.selection = Some(selection);
        Ok((query, best))
    }
}

fn store_of(query: &Query, concepts: &[Ranked]) -> Store {
    let mut store = Store::new(query.context());
    for concept in concepts {
        store
            .push(concept.support.0)
            .push(concept.intent.iter().copied());
    }
    store
}

fn stable<T, E: Encoding<T>>(
    encoded: &Encoded<E::Decoder>,
    crisp: Concept,
    ranked: &Ranked,
) -> Stable<E::Concept> {
    Stable {
        concept: E::decode(&encoded.decoder, crisp),
        stability: ranked.stability.0,
        expected_support: expected_support(&encoded.crisp, &ranked.intent),
    }
}

/// Attributes from one column, such as `age>20` and `age>40`, cannot be independent, so they count
/// as one.
fn expected_support(context: &Context, intent: &[usize]) -> f64 {
    let mut by_column = BTreeMap::<_, Vec<usize>>::new();
    for &attribute in intent {
        let column = context.origin(attribute).map(|origin| &origin.column);
        by_column
            .entry(column.ok_or(attribute))
            .or_default()
            .push(attribute);
    }
    let objects = context.object_count() as f64;
    let supports = by_column
        .values()
        .map(|attributes| support_of(context, attributes));
    supports.fold(objects, |expected, support| {
        expected * support as f64 / objects
    })
}
