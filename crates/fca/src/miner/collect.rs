//! Holding all concepts, with or without their covers, within limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::outlet::Flow;
use super::store::Store;
use super::{Concept, Miner};
use crate::order::covers::Covers;
use crate::{Context, Error, Lattice, Poset, Result};

impl Miner<'_> {
    /// The most concepts that [`collect`](Self::collect) holds by default.
    pub const DEFAULT_LIMIT: usize = 10_000_000;
    /// The most concepts that a [`lattice`](Self::lattice) or an [`iceberg`](Self::iceberg) holds
    /// by default.
    pub const DEFAULT_LATTICE_LIMIT: usize = 2_000_000;

    /// The most bytes that collected intents take, unless the limit is raised.
    pub const DEFAULT_INTENT_BYTES: usize = 400_000_000;
    /// The most covers that a lattice or an iceberg holds, unless the limit is raised.
    pub const DEFAULT_COVER_LIMIT: usize = 50_000_000;

    /// All concepts, in the canonical order.
    pub fn collect(&self, context: &Context) -> Result<Vec<Concept>> {
        Ok(self.store(context, Self::DEFAULT_LIMIT)?.concepts())
    }

    /// The concept lattice, in the canonical order. Fails if there is a support floor.
    pub fn lattice(&self, context: &Context) -> Result<Lattice<Concept>> {
        if self.min_support > 0 || self.min_weight.is_some() {
            return Err(Error::SupportFloor);
        }
        let (store, poset) = self.ordered(context)?;
        Ok(Lattice::new(poset, store))
    }

    /// The concepts above the support floor with their covers, in the canonical order.
    pub fn iceberg(&self, context: &Context) -> Result<Poset<Concept>> {
        Ok(self.ordered(context)?.1)
    }

    fn ordered(&self, context: &Context) -> Result<(Arc<Store>, Poset<Concept>)> {
        let store = self.store(context, Self::DEFAULT_LATTICE_LIMIT)?;
        let limit = self.allowance(Self::DEFAULT_COVER_LIMIT, Self::DEFAULT_LATTICE_LIMIT);
        let covers = Covers {
            store: &store,
            level: self.level(),
            limit,
            progress: self.progress,
        };
        let parts = covers.find(None)?;
        let covers = parts
            .iter()
            .flatten()
            .map(|&(lower, upper)| (lower as usize, upper as usize));
        let poset = Poset::from_covers(store.concepts(), covers);
        Ok((store, poset))
    }

    /// Collects the concepts, in the canonical order.
    pub(super) fn store(&self, context: &Context, default_limit: usize) -> Result<Arc<Store>> {
        /// Threads add to the shared totals after this many concepts, to keep out of each other's way.
        const BATCH: usize = 256;
        let limit = self.limit.unwrap_or(default_limit).min(u32::MAX as usize);
        let max_bytes = self.allowance(Self::DEFAULT_INTENT_BYTES, default_limit);
        let check = |concepts: usize, bytes: usize| match (concepts > limit, bytes > max_bytes) {
            (true, _) => Err(Error::too_many("concepts", limit)),
            (_, true) => Err(Error::too_many("bytes of intents", max_bytes)),
            _ => Ok(()),
        };
        let (concepts, bytes) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let parts = self.fold_parts(
            context,
            || (Store::new(context), 0),
            |(part, counted), concept| {
                part.push(concept);
                if part.len() % BATCH != 0 {
                    return Flow::Descend;
                }
                let more = part.bytes() - std::mem::replace(counted, part.bytes());
                let total = concepts.fetch_add(BATCH, Relaxed) + BATCH;
                check(total, bytes.fetch_add(more, Relaxed) + more)
                    .map_or(Flow::Stop, |()| Flow::Descend)
            },
        )?;
        let parts: Vec<Store> = parts.into_iter().map(|(part, _)| part).collect();
        check(
            parts.iter().map(Store::len).sum(),
            parts.iter().map(Store::bytes).sum(),
        )?;
        Ok(Arc::new(Store::sorted(context, &parts)))
    }

    /// An allowance that goes with `default_limit`, grown as much as the limit is raised.
    fn allowance(&self, default: usize, default_limit: usize) -> usize {
        self.limit
            .unwrap_or(0)
            .max(default_limit)
            .saturating_mul(default / default_limit)
    }
}
