//! Why a column cannot serve as it is.

/// A column that would give a misleading result, and the cause.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}in the column `{column}`: {fault}", row.map_or(String::new(), |row| format!("in row {row}: ")))]
#[non_exhaustive]
pub struct Refusal {
    /// The column's name.
    pub column: String,
    /// The first row that shows it, counted from 0, if one row does.
    pub row: Option<u64>,
    /// What is wrong.
    pub fault: Fault,
}

impl Refusal {
    /// The refusal of `column`.
    pub fn new(column: &str, row: Option<u64>, fault: Fault) -> Self {
        let column = column.to_owned();
        Self { column, row, fault }
    }
}

/// What is wrong with a column. [`Grouping::Codes`](super::Grouping::Codes) takes any cells as they
/// are, once their [case](super::Case) is settled.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields hold")]
pub enum Fault {
    /// A column of measurements holds text.
    #[error("`{value}` is not a number, and the column is cut into intervals")]
    NotANumber { value: String },

    /// Nearly every row has a text of its own, so the column would seem to explain anything.
    #[error("it has {values} values in {rows} rows, like a column of names")]
    Names { values: usize, rows: u64 },

    /// Each amount would be a category, and their order would be lost.
    #[error("it holds amounts with units or a currency, such as `{example}`")]
    Amounts { example: String },

    /// Two spellings may be one category or two.
    #[error("`{later}` and `{earlier}` differ only in letter case")]
    Case { earlier: String, later: String },

    /// A column is scaled by its order, and a word has no place in that order.
    #[error("`{value}` has no place in the order")]
    Unranked { value: String },
}
