//! The readable model: one tree of questions, whose leaves are rules.

mod fit;
#[cfg(feature = "serde")]
mod format_1;
mod grow;
mod model;
mod node;
mod prune;
mod question;
mod wording;

#[cfg(feature = "serde")]
pub(crate) use self::format_1::Format1Table;
pub(crate) use self::model::Tree;
