//! A concept that is kept.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::store::Store;
use crate::Context;

/// A formal concept: a set of objects, the extent, and all the attributes they share, the intent.
///
/// Concepts that were mined together share one packed table of intents, and their extents are
/// derived from the context when asked for. A clone is cheap.
///
/// With the `serde` feature it serialises as `{support, intent, extent, intent_names, extent_names}`.
///
/// ```
/// use fca::{Context, Miner};
///
/// let context = Context::new(["duck", "owl"], ["swims", "flies"], [vec![0, 1], vec![1]])?;
/// let concepts = Miner::new().collect(&context)?;
/// assert_eq!((concepts[0].support(), concepts[0].intent()), (2, vec![1]));
/// assert_eq!(concepts[1].extent_names(), ["duck"]);
/// assert_eq!(concepts[1].to_string(), "({duck}, {swims, flies})");
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone)]
pub struct Concept {
    pub(super) store: Arc<Store>,
    pub(super) index: usize,
}

impl Concept {
    /// All concepts of a store.
    pub(crate) fn all_of(store: &Arc<Store>) -> Vec<Self> {
        let concept = |index| Self {
            store: Arc::clone(store),
            index,
        };
        (0..store.len()).map(concept).collect()
    }

    /// Where it stands among the concepts that were mined with it.
    pub(crate) fn place(&self) -> usize {
        self.index
    }

    /// How many objects the extent has.
    pub fn support(&self) -> usize {
        self.store.support(self.index)
    }

    /// The attributes, in increasing order.
    pub fn intent(&self) -> Vec<usize> {
        self.store.intent(self.index).iter().collect()
    }

    /// The objects, in increasing order.
    pub fn extent(&self) -> Vec<usize> {
        self.context().column_sets().intersection(&self.intent())
    }

    /// The names of the attributes.
    pub fn intent_names(&self) -> Vec<&str> {
        names(self.context().attributes(), self.intent())
    }

    /// The names of the objects.
    pub fn extent_names(&self) -> Vec<&str> {
        names(self.context().objects(), self.extent())
    }

    /// The objects that have exactly the intent: this is the lowest concept that holds them.
    pub fn own_objects(&self) -> Vec<usize> {
        let (rows, len) = (
            self.context().row_sets(),
            self.store.intent(self.index).len(),
        );
        let mut objects = self.extent();
        objects.retain(|&object| rows.get(object).len() == len);
        objects
    }

    /// The attributes that exactly the extent has: this is the highest concept that holds them.
    pub fn own_attributes(&self) -> Vec<usize> {
        let (columns, mut attributes) = (self.context().column_sets(), self.intent());
        attributes.retain(|&attribute| columns.get(attribute).len() == self.support());
        attributes
    }

    /// The context that this is a concept of.
    pub fn context(&self) -> &Context {
        self.store.context()
    }
}

fn names(names: &[String], indices: Vec<usize>) -> Vec<&str> {
    indices
        .into_iter()
        .map(|index| names[index].as_str())
        .collect()
}

/// Concepts are equal if their extents and intents hold the same indices.
impl PartialEq for Concept {
    fn eq(&self, other: &Self) -> bool {
        self.support() == other.support()
            && self.intent() == other.intent()
            && self.extent() == other.extent()
    }
}

impl Eq for Concept {}

impl Hash for Concept {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.intent().hash(state);
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Concept {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut fields = serializer.serialize_struct("Concept", 5)?;
        fields.serialize_field("support", &self.support())?;
        fields.serialize_field("intent", &self.intent())?;
        fields.serialize_field("extent", &self.extent())?;
        fields.serialize_field("intent_names", &self.intent_names())?;
        fields.serialize_field("extent_names", &self.extent_names())?;
        fields.end()
    }
}

impl fmt::Debug for Concept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Concept")
            .field("extent", &self.extent())
            .field("intent", &self.intent())
            .finish()
    }
}

/// Shows the names, as `({duck, owl}, {flies})`.
impl fmt::Display for Concept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (extent, intent) = (self.extent_names(), self.intent_names());
        write!(f, "({{{}}}, {{{}}})", extent.join(", "), intent.join(", "))
    }
}
