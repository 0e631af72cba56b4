//! Decision tables, and the ways to build one.

mod accumulator;
mod attribute;
mod builder;
mod codes;
mod column;
mod decision_table;
mod labels;
mod schema;
#[cfg(feature = "serde")]
mod stored;
mod survey;

pub use self::accumulator::TableAccumulator;
pub use self::attribute::Attribute;
pub(crate) use self::attribute::Reading;
pub use self::builder::TableBuilder;
pub(crate) use self::codes::Codes;
pub(crate) use self::column::{Column, Ranks};
pub use self::decision_table::DecisionTable;
pub(crate) use self::labels::Labels;
pub use self::schema::Schema;
pub(crate) use self::schema::{check_distinct, position};
pub use self::survey::SchemaAccumulator;
