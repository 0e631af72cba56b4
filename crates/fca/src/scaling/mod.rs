//! Scaling of many-valued tables.

mod column;

use std::ops::Range;

pub use self::column::{Column, ColumnBuilder, Scaling};
use crate::{Context, Error, Origin, Result, Values};

impl Context {
    /// Scales a many-valued table. Objects are named `1`, `2`, and so on.
    ///
    /// ```
    /// use fca::{Column, Context, Cuts, Scaling};
    ///
    /// let ages = [Some(34.0), Some(71.0), None];
    /// let context = Context::from_columns(&[
    ///     Column::categories("town", [Some("Oslo"), Some("Bergen"), Some("Oslo")]),
    ///     Column::cut("age", ages, &Cuts::new([18.0, 65.0])?)?.scaling(Scaling::Ordinal),
    /// ])?;
    /// assert_eq!(context.attributes(), ["town=Bergen", "town=Oslo", "age>18", "age>65", "age=?"]);
    /// assert_eq!(context.intent_of([1])?, [0, 2, 3]);
    /// # Ok::<(), fca::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Length`] if the columns differ in length, and [`Error::TooManyCells`] if their ordinal
    /// scales would have too many crosses.
    pub fn from_columns(columns: &[Column]) -> Result<Self> {
        let object_count = columns.first().map_or(0, |column| column.codes.len());
        let mut attributes = Vec::new();
        let mut scales = Vec::new();
        for column in columns {
            Error::check_length("cells in each column", object_count, column.codes.len())?;
            scales.push(scale(column, &mut attributes));
        }
        let ordered = columns.iter().filter(|c| c.scaling != Scaling::Nominal);
        let filled = ordered.map(|column| column.level_count()).sum();
        crate::reshape::check_cells(object_count, filled, "use fewer cut points or ranks")?;

        let rows = (0..object_count).map(|object| {
            let cells = columns.iter().zip(&scales);
            cells.flat_map(move |(column, scale)| scale[column.codes[object] as usize].clone())
        });
        Self::from_rows(attributes.len(), rows)?.with_origins(attributes)
    }
}

/// Adds the origins of a column's attributes to `origins`. Returns the attributes of each level, and
/// last those of a missing value.
fn scale(column: &Column, origins: &mut Vec<Origin>) -> Vec<Range<usize>> {
    let (start, count) = (origins.len(), column.level_count());
    let gaps = count.saturating_sub(1);
    let mut add = |values| origins.push(Origin::new(&column.name, values));
    // With the upper bounds before the lower ones, each level's attributes lie side by side.
    if column.scaling == Scaling::Interordinal {
        (0..gaps).for_each(|gap| match column.cuts() {
            None => add(Values::AtMost(column.labels[gap].clone())),
            Some(cuts) => add(Values::UpTo(cuts.points()[gap])),
        });
    }
    if column.scaling == Scaling::Nominal {
        (0..count).for_each(|level| match column.cuts() {
            None => add(Values::One(column.labels[level].clone())),
            Some(cuts) => add(Values::between(cuts, level)),
        });
    } else {
        (0..gaps).for_each(|gap| match column.cuts() {
            None => add(Values::AtLeast(column.labels[gap + 1].clone())),
            Some(cuts) => add(Values::Above(cuts.points()[gap])),
        });
    }
    let attributes = |level: usize| match column.scaling {
        Scaling::Nominal => start + level..start + level + 1,
        Scaling::Ordinal => start..start + level,
        Scaling::Interordinal => start + level..start + gaps + level,
    };
    let mut scale: Vec<_> = (0..count).map(attributes).collect();
    if column.codes.contains(&(count as u32)) {
        add(Values::Missing);
        scale.push(origins.len() - 1..origins.len());
    }
    scale
}
