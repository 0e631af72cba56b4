//! Concepts with their covers.

pub(crate) mod covers;
mod lattice;
mod links;
mod poset;

pub use self::lattice::Lattice;
pub use self::poset::Poset;
