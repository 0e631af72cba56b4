//! Concepts with their covers.

pub(crate) mod covers;
mod lattice;
mod links;
mod poset;
pub(crate) mod suborder;

pub use self::lattice::Lattice;
#[cfg(test)]
pub(crate) use self::links::Side;
pub use self::poset::Poset;
