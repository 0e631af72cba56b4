//! Contexts from lists of names: pairs, and baskets.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Context;
use super::sets::group;
use crate::Result;

/// Numbers names in the order in which they first occur.
#[derive(Default)]
struct Numbering(IndexSet<String, FxBuildHasher>);

impl Numbering {
    fn number(&mut self, name: &str) -> usize {
        (self.0.get_index_of(name)).unwrap_or_else(|| self.0.insert_full(name.to_owned()).0)
    }
}

impl Context {
    /// A context from pairs of an object and one of its attributes. Both come in the order in
    /// which they first occur, and a pair may repeat.
    ///
    /// ```
    /// let rights = fca::Context::from_pairs([("ann", "read"), ("bob", "read"), ("ann", "write")])?;
    /// assert_eq!(rights.extent_of([rights.attribute("write")?])?, [rights.object("ann")?]);
    /// # Ok::<(), fca::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Limit`](crate::Error::Limit) for a side beyond [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_pairs(
        pairs: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Self> {
        let (mut objects, mut attributes) = (Numbering::default(), Numbering::default());
        let pairs = Vec::from_iter(pairs.into_iter().map(|(object, attribute)| {
            (
                objects.number(object.as_ref()),
                attributes.number(attribute.as_ref()),
            )
        }));
        let (starts, crosses) = group(objects.0.len(), pairs.iter().copied());
        Self::from_ranges(attributes, &starts, &crosses)?.with_objects(objects.0)
    }

    /// A context from the names of each object's attributes. Objects are named `1`, `2`, and so
    /// on, and attributes come in the order in which they first occur.
    ///
    /// # Errors
    /// [`Limit`](crate::Error::Limit) for a side beyond [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_baskets(
        baskets: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
    ) -> Result<Self> {
        let (mut attributes, mut starts, mut crosses) = (Numbering::default(), vec![0], Vec::new());
        for basket in baskets {
            crosses.extend(
                basket
                    .into_iter()
                    .map(|item| attributes.number(item.as_ref())),
            );
            starts.push(crosses.len());
        }
        Self::from_ranges(attributes, &starts, &crosses)
    }

    fn from_ranges(attributes: Numbering, starts: &[usize], crosses: &[usize]) -> Result<Self> {
        let rows = starts
            .windows(2)
            .map(|row| crosses[row[0]..row[1]].iter().copied());
        Self::from_rows(attributes.0.len(), rows)?.with_attributes(attributes.0)
    }
}
