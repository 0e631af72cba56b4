//! The concept miner.
