//! Contexts of neutrosophic values, plain or complex, and their two lattices.

mod concept;
mod context;
mod factor;
mod full;
mod miner;
mod readings;

pub use concept::NeutrosophicConcept;
pub use context::NeutrosophicContext;
pub use full::{FullConcept, FullLattice};
pub use miner::NeutrosophicMiner;
pub use readings::{Bands, Fuzzified, ReadingAccumulator, Seasons, season};

/// The minimal candidates, each once and in their given order.
fn minimal<T>(candidates: impl IntoIterator<Item = T>, at_most: impl Fn(&T, &T) -> bool) -> Vec<T> {
    let mut least: Vec<T> = Vec::new();
    for candidate in candidates {
        if !least.iter().any(|kept| at_most(kept, &candidate)) {
            least.retain(|kept| !at_most(&candidate, kept));
            least.push(candidate);
        }
    }
    least
}
