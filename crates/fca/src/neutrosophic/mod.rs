//! Contexts of neutrosophic values, plain or complex, and their two lattices.

mod chain_context;
mod concept;
mod context;
mod course;
mod encoding;
mod full;
mod minimal;
mod readings;
mod seasons;
#[cfg(feature = "serde")]
mod stored;

pub use concept::NeutrosophicConcept;
pub use context::NeutrosophicContext;
pub use course::Course;
pub use full::{FullConcept, FullLattice};
pub use readings::{Bands, Fuzzified, ReadingAccumulator, Seasons};
pub use seasons::season;
