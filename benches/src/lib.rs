//! Seeded data for the benchmarks and for the comparison with peers.

pub mod ftrans;
pub mod mining;
pub mod roughdec;
pub mod simclust;
pub mod toolbox;
pub mod vague;
