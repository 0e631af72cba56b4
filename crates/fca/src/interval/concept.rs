//! An interval concept.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::Context;

/// An intent with the sizes of its two extents. It prints and serialises with its attributes'
/// names. [`IntervalSpace::extents`](crate::IntervalSpace::extents) lists its objects.
#[derive(Clone)]
pub struct IntervalConcept {
    /// The attributes, in rising order.
    pub intent: Vec<usize>,
    /// How many objects have at least α of the intent.
    pub upper_support: usize,
    /// How many objects have at least β of the intent.
    pub lower_support: usize,
    pub(super) context: Context,
}

impl IntervalConcept {
    /// The names of the attributes.
    pub fn intent_names(&self) -> Vec<&str> {
        let name = |&at: &usize| Some(self.context.attributes().get(at)?.as_str());
        self.intent.iter().filter_map(name).collect()
    }

    fn key(&self) -> (&[usize], usize, usize) {
        (&self.intent, self.upper_support, self.lower_support)
    }
}

impl PartialEq for IntervalConcept {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for IntervalConcept {}

impl Hash for IntervalConcept {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl fmt::Display for IntervalConcept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (upper, lower) = (self.upper_support, self.lower_support);
        write!(
            f,
            "({upper}, {lower}, {{{}}})",
            self.intent_names().join(", ")
        )
    }
}

impl fmt::Debug for IntervalConcept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for IntervalConcept {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        let mut fields = serializer.serialize_struct("IntervalConcept", 4)?;
        fields.serialize_field("intent", &self.intent)?;
        fields.serialize_field("intent_names", &self.intent_names())?;
        fields.serialize_field("upper_support", &self.upper_support)?;
        fields.serialize_field("lower_support", &self.lower_support)?;
        fields.end()
    }
}
