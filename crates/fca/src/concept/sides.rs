//! Which way round a context is less work.

use crate::Context;
use crate::context::sets::Sets;

/// Whether concepts are better told apart by their extents than by their intents.
///
/// A search by attributes reads each row once for each of its crosses, so its first step takes the
/// sum of the rows' squared lengths, and one by objects that of the columns'. The shape alone would
/// mislead: a column of names makes a table wider than it is tall, but its rows stay short. Rows of
/// one word cannot be bettered.
pub(crate) fn is_cheaper_transposed(context: &Context) -> bool {
    let work = |sets: &Sets| -> u128 { sets.iter().map(|set| (set.len() as u128).pow(2)).sum() };
    let (attributes, crosses) = (
        context.attribute_count() as u128,
        context.cross_count() as u128,
    );
    let by_rows = || work(context.row_sets());
    // The columns take least if they are equally long, which often spares making them.
    attributes > 64
        && crosses * crosses / attributes < by_rows()
        && work(context.column_sets()) < by_rows()
}
