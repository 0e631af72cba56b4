//! Seeded data for the benchmarks and for the comparison with peers.
