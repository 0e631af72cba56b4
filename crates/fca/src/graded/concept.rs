//! Graded concepts, which are decoded when they are read.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::context::GradedContext;
use super::encoding::Pairing;
use crate::{Concept, Degree, Found, FuzzySet};

/// A graded concept while the miner visits it.
#[derive(Clone, Copy)]
pub struct GradedFound<'a> {
    pub(super) crisp: &'a Found<'a>,
    pub(super) pairing: &'a Arc<Pairing>,
}

impl GradedFound<'_> {
    /// The sum of the extent's degrees.
    #[inline]
    pub fn support(&self) -> f64 {
        (self.pairing).support(self.crisp.support(), || self.crisp.extent())
    }

    /// The degree of each attribute.
    pub fn intent(&self) -> FuzzySet {
        (self.pairing.attributes).decode(self.crisp.unordered_intent())
    }

    /// Replaces `degrees` with those of the intent, so that a visitor can reuse one buffer.
    #[inline]
    pub fn intent_into(&self, degrees: &mut Vec<Degree>) {
        (self.pairing.attributes).decode_into(self.crisp.unordered_intent(), degrees);
    }

    /// The degree of each object.
    pub fn extent(&self) -> FuzzySet {
        self.pairing.objects.decode(self.crisp.extent())
    }

    /// The concept, to keep.
    pub fn to_concept(&self) -> GradedConcept {
        GradedConcept::new(self.crisp.to_concept(), self.pairing)
    }
}

impl fmt::Debug for GradedFound<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_concept().fmt(f)
    }
}

/// A fuzzy set of objects and a fuzzy set of attributes, each the derivation of the other.
///
/// With the `serde` feature it serialises as `{support, intent, extent}`, with a `{name, value}` for
/// every attribute and object.
#[derive(Clone)]
pub struct GradedConcept {
    crisp: Concept,
    pairing: Arc<Pairing>,
}

impl GradedConcept {
    pub(super) fn new(crisp: Concept, pairing: &Arc<Pairing>) -> Self {
        Self {
            crisp,
            pairing: Arc::clone(pairing),
        }
    }

    /// The sum of the extent's degrees.
    pub fn support(&self) -> f64 {
        (self.pairing).support(self.crisp.support(), || self.crisp.extent())
    }

    /// The degree of each attribute.
    pub fn intent(&self) -> FuzzySet {
        self.pairing.attributes.decode(self.crisp.intent())
    }

    /// The degree of each object.
    pub fn extent(&self) -> FuzzySet {
        self.pairing.objects.decode(self.crisp.extent())
    }

    /// The part of the extent that is higher here than in every concept below.
    pub fn own_objects(&self) -> FuzzySet {
        let is_bottom = self.crisp.intent().len() == self.crisp.context().attribute_count();
        match is_bottom {
            true => self.extent(),
            false => (self.pairing.objects).restricted(&self.extent(), self.crisp.own_objects()),
        }
    }

    /// The part of the intent that is higher here than in every concept above.
    pub fn own_attributes(&self) -> FuzzySet {
        let is_top = self.crisp.support() == self.crisp.context().object_count();
        match is_top {
            true => self.intent(),
            false => {
                (self.pairing.attributes).restricted(&self.intent(), self.crisp.own_attributes())
            }
        }
    }

    /// The context that this is a concept of.
    pub fn context(&self) -> &GradedContext {
        &self.pairing.graded
    }
}

impl PartialEq for GradedConcept {
    fn eq(&self, other: &Self) -> bool {
        self.intent() == other.intent() && self.extent() == other.extent()
    }
}

impl Eq for GradedConcept {}

impl Hash for GradedConcept {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.intent().degrees().hash(state);
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for GradedConcept {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        use crate::concept::named_values;
        let (objects, attributes) = (self.context().objects(), self.context().attributes());
        let mut fields = serializer.serialize_struct("GradedConcept", 3)?;
        fields.serialize_field("support", &self.support())?;
        fields.serialize_field("intent", &named_values(attributes, self.intent().degrees()))?;
        fields.serialize_field("extent", &named_values(objects, self.extent().degrees()))?;
        fields.end()
    }
}

impl fmt::Debug for GradedConcept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GradedConcept")
            .field("extent", &self.extent())
            .field("intent", &self.intent())
            .finish()
    }
}

/// The names that have a degree above 0, each with its index.
fn members<'a>(names: &'a [String], set: &FuzzySet) -> Vec<(usize, Cow<'a, str>)> {
    let member = |index: usize| match set.degrees()[index] {
        Degree::ONE => (index, Cow::from(&names[index])),
        degree => (index, format!("{}: {degree}", names[index]).into()),
    };
    set.support().into_iter().map(member).collect()
}

/// Shows the names that have a degree above 0, as `({duck, owl: 0.5}, {flies: 0.5})`.
impl fmt::Display for GradedConcept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |names, set| {
            let members = members(names, &set).into_iter();
            Vec::from_iter(members.map(|(_, text)| text)).join(", ")
        };
        let extent = list(self.context().objects(), self.extent());
        let intent = list(self.context().attributes(), self.intent());
        write!(f, "({{{extent}}}, {{{intent}}})")
    }
}

#[cfg(feature = "draw")]
impl<'a> From<&'a GradedConcept> for crate::draw::Label<'a> {
    fn from(concept: &'a GradedConcept) -> Self {
        let (objects, attributes) = (concept.context().objects(), concept.context().attributes());
        Self::new(
            members(attributes, &concept.intent()),
            members(objects, &concept.extent()),
        )
        .support(concept.support(), objects.len(), attributes.len())
    }
}
