//! The concept miner.
//!
//! [`verbs`] and [`summaries`] are its public face, which [`encoding`] opens to every kind of context. A [`query`]
//! mines the crisp encoding by a [`search`], whose subproblems are [`sparse`], [`dense`], or small
//! enough for the [`kernel`].

mod aoc;
mod bit_table;
mod collect;
mod dense;
mod direction;
mod encoding;
mod kernel;
mod list_table;
mod outlet;
mod pool;
mod project;
mod query;
mod search;
mod selection;
mod slots;
mod sparse;
mod stability;
mod summaries;
mod support;
#[cfg(test)]
mod tests;
mod verbs;

pub(crate) use self::encoding::{Attributes, Encoded};
pub use self::encoding::{Encoding, Usual};
pub use self::summaries::Stable;
pub use self::support::MinSupport;
pub(crate) use self::support::Support;
pub use self::verbs::{Miner, MinerOf};
