//! Seeded decision tables.

use ndarray::Array2;
use roughdec::{DecisionTable, Result, Schema};

/// Rows of four-valued attributes, and then a decision of 0 or 1. It follows the first two
/// attributes, but for one row in fifty.
pub fn cells(rows: usize, attributes: usize) -> Array2<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut cells = Array2::from_shape_simple_fn((rows, attributes + 1), || random.u8(..4));
    for mut row in cells.rows_mut() {
        row[attributes] = u8::from((row[0] + row[1] > 3) ^ (random.u8(..50) == 0));
    }
    cells
}

/// The attributes `a0`, `a1` and so on, and the decision `d`.
pub fn schema(attributes: usize) -> Result<Schema> {
    Schema::new((0..attributes).map(|index| format!("a{index}")), "d")
}

/// The table of [`cells`].
pub fn table(rows: usize, attributes: usize) -> Result<DecisionTable> {
    DecisionTable::from_array(&schema(attributes)?, cells(rows, attributes).view())
}

/// The [`cells`] as the text of a CSV file.
pub fn csv(rows: usize, attributes: usize) -> Result<String> {
    let mut text = schema(attributes)?.names().join(",");
    for (index, cell) in cells(rows, attributes).iter().enumerate() {
        text.push(if index % (attributes + 1) == 0 {
            '\n'
        } else {
            ','
        });
        text.push(char::from(b'0' + cell));
    }
    text.push('\n');
    Ok(text)
}
