//! Typing and grouping a column of a table: the one way in which scaled contexts and decision
//! tables get their categories.
//!
//! A [`Dictionary`] gives each cell a code as the rows stream by. Only when all have been seen does
//! it decide what the column is, so the order of the rows plays no part.
//!
//! ```
//! use fuzzy_core::column::{Case, Dictionary, Grouping, Value};
//!
//! let mut answers = Dictionary::new("answer", Grouping::Automatic, Case::Automatic);
//! for (row, cell) in (0..).zip(["yes", "no", "Yes", "", "yes"]) {
//!     answers.add(&cell, row)?;
//! }
//! let levels = answers.levels();
//! assert_eq!(levels.values, [Value::Text("no".into()), Value::Text("yes".into()), Value::Missing]);
//! assert_eq!(levels.merged, [["Yes", "yes"]]);
//! assert_eq!(levels.refusal, None);
//! # Ok::<(), fuzzy_core::column::Refusal>(())
//! ```

mod amount;
mod cache;
mod case;
mod dictionary;
mod grouping;
mod levels;
mod refusal;
mod value;

pub use self::cache::CodeCache;
pub use self::case::Case;
pub use self::dictionary::{Dictionary, Entry};
pub use self::grouping::Grouping;
pub use self::levels::{Levels, Numbers};
pub use self::refusal::{Fault, Refusal};
pub use self::value::{Cell, Value};
