//! Implications between attributes, and association rules.

mod basis;
mod blocks;
mod columns;
mod search;
mod set;
mod signature;
mod single;
#[cfg(test)]
mod tests;
mod waiting;

pub use self::basis::Basis;
pub use self::set::Implications;
pub use self::single::Implication;
