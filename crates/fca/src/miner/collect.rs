//! Holding all concepts, with or without their covers, within limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::outlet::Flow;
use super::query::Query;
use crate::concept::{Concept, Store};
use crate::order::covers::Covers;
use crate::order::suborder::covers_among;
use crate::{Error, Poset, Result};

pub(super) const LIMIT: usize = 10_000_000;
pub(super) const LATTICE_LIMIT: usize = 2_000_000;
pub(super) const INTENT_BYTES: usize = 400_000_000;
pub(super) const COVER_LIMIT: usize = 50_000_000;

impl Query<'_> {
    /// Collects the concepts with their covers.
    pub(super) fn ordered(&self) -> Result<(Arc<Store>, Poset<Concept>)> {
        let store = self.store(LATTICE_LIMIT)?;
        let covers = Covers {
            store: &store,
            level: self.level,
            limit: self.cover_limit(),
            progress: self.progress,
        };
        let poset = Poset::from_links(Concept::all_of(&store), covers.find()?);
        Ok((store, poset))
    }

    /// Collects the concepts, in the canonical order.
    pub(super) fn store(&self, default_limit: usize) -> Result<Arc<Store>> {
        /// Threads add to the shared totals after this many concepts, to keep out of each other's way.
        const BATCH: usize = 256;
        let limit = self.limit.unwrap_or(default_limit).min(u32::MAX as usize);
        let max_bytes = self.allowance(INTENT_BYTES, default_limit);
        let check = |concepts: usize, bytes: usize| match (concepts > limit, bytes > max_bytes) {
            (true, _) => Err(Error::too_many("concepts", limit)),
            (_, true) => Err(Error::too_many("bytes of intents", max_bytes)),
            _ => Ok(()),
        };
        let (concepts, bytes) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let parts = self.fold(
            || (Store::new(self.context()), 0),
            |(part, counted), concept| {
                concept.add_to(part);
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
        Ok(Arc::new(Store::sorted(self.context(), &parts)))
    }

    /// A few concepts, in the canonical order, with the covers among them.
    pub(super) fn suborder(&self, store: Store) -> Result<Poset<Concept>> {
        let covers = covers_among(&store, self.cover_limit(), self.progress)?;
        Ok(Poset::from_covers(
            Concept::all_of(&Arc::new(store)),
            covers.into_iter(),
        ))
    }

    /// Refuses more than the concepts that a poset may hold.
    pub(super) fn check_poset_size(&self, concepts: usize) -> Result<()> {
        match self.limit.unwrap_or(LATTICE_LIMIT) {
            limit if concepts > limit => Err(Error::too_many("concepts", limit)),
            _ => Ok(()),
        }
    }

    fn cover_limit(&self) -> usize {
        self.allowance(COVER_LIMIT, LATTICE_LIMIT)
    }

    /// An allowance that goes with `default_limit`, grown as much as the limit is raised.
    fn allowance(&self, default: usize, default_limit: usize) -> usize {
        self.limit
            .unwrap_or(0)
            .max(default_limit)
            .saturating_mul(default / default_limit)
    }
}
