//! Any number of actions and outcomes, with a table of their costs.

mod bill;
mod choice;
mod own_rows;
mod trial;

pub use self::bill::Bill;
pub use self::choice::{Choice, Chooser, Costs};
pub use self::own_rows::ClassChoices;
