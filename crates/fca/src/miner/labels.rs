//! What the columns of a subproblem stand for.

/// Translates the columns of a table back into attributes.
#[derive(Default)]
pub(super) struct Labels {
    /// Attributes that all the table's objects have, and that no longer have a column.
    pub(super) fixed: Vec<u32>,
    /// The attribute of each column, or `None` while the columns are still the context's own.
    pub(super) attributes: Option<Vec<u32>>,
}

impl Labels {
    #[inline]
    pub(super) fn attribute(&self, column: usize) -> usize {
        match &self.attributes {
            Some(attributes) => attributes[column] as usize,
            None => column,
        }
    }
}
