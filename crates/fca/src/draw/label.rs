//! What a diagram is told about each concept, and how much of that it shows.

use std::borrow::Cow;

use crate::Concept;

/// The whole intent and extent of a concept, in words.
///
/// Each entry has the index of its attribute or object, which orders the entries and keeps apart
/// two that share a name. `Label::from` describes each kind of concept in this crate.
///
/// ```
/// use fca::draw::Label;
///
/// // One of a context's 3 objects, with one of its 2 attributes.
/// let owl = Label::new(vec![(1, "flies".into())], vec![(2, "owl".into())]).support(1.0, 3, 2);
/// assert_eq!(owl.objects[0].1, "owl");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label<'a> {
    /// The intent, which stands above the extent.
    pub attributes: Vec<(usize, Cow<'a, str>)>,
    /// The extent.
    pub objects: Vec<(usize, Cow<'a, str>)>,
    pub(super) sizes: Option<Sizes>,
}

/// A concept's number of objects, and the size of its context.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sizes {
    pub(super) count: f64,
    pub(super) all_objects: usize,
    pub(super) all_attributes: usize,
}

impl<'a> Label<'a> {
    /// A label with this intent and extent.
    pub fn new(
        attributes: Vec<(usize, Cow<'a, str>)>,
        objects: Vec<(usize, Cow<'a, str>)>,
    ) -> Self {
        Self {
            attributes,
            objects,
            sizes: None,
        }
    }

    /// Adds how many objects the concept has, and how many objects and attributes its context has.
    /// Without that, a diagram shows no shares, and counts only when it is asked to.
    #[must_use]
    pub fn support(self, count: f64, all_objects: usize, all_attributes: usize) -> Self {
        let sizes = Some(Sizes {
            count,
            all_objects,
            all_attributes,
        });
        Self { sizes, ..self }
    }
}

/// How much of its [`Label`] each concept shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Labels {
    /// Concepts are circles. An attribute stands at each highest concept that has it, and holds for
    /// all below. An object stands at each lowest, and belongs to all above. In a whole lattice,
    /// that is once.
    #[default]
    Reduced,
    /// Concepts are boxes that hold their whole intent and extent.
    Full,
    /// Concepts are boxes, with reduced attributes and the number and share of their objects.
    Counts,
}

fn named(names: &[String], indices: impl IntoIterator<Item = usize>) -> Vec<(usize, Cow<'_, str>)> {
    indices
        .into_iter()
        .map(|index| (index, Cow::from(&names[index])))
        .collect()
}

impl<'a> From<&'a Concept> for Label<'a> {
    fn from(concept: &'a Concept) -> Self {
        let (objects, attributes) = (concept.context().objects(), concept.context().attributes());
        Self::new(
            named(attributes, concept.intent()),
            named(objects, concept.extent()),
        )
        .support(concept.support() as f64, objects.len(), attributes.len())
    }
}
