//! Association rules for reading: one conclusion each, from minimal generators.

mod generators;
mod ranking;
mod rule;
mod search;

pub use self::rule::{AssociationRule, RuleOrder};
pub use self::search::RuleSearch;
