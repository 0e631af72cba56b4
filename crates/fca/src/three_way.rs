//! Three-way concepts (Qi, Wei and Yao, 2014), which say what is shared and what is wholly absent.

use std::fmt;

use crate::miner::{Attributes, Encoded, Support};
use crate::{Concept, Context, Encoding, Found, MinerOf, Result};

/// Which side of a three-way concept is a plain set. The other side has two parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Induced {
    /// Objects, with the attributes that all of them have and those that none has. These are the
    /// concepts of the context beside its complement.
    Object,
    /// Attributes, with the objects that have all of them and those that have none. These are the
    /// concepts of the context on top of its complement.
    Attribute,
}

/// The [miner](MinerOf) of three-way concepts.
///
/// ```
/// use fca::{Context, Induced, ThreeWayMiner};
///
/// let context = Context::new(["duck", "owl"], ["swims", "flies"], [vec![0, 1], vec![1]])?;
/// let concepts = ThreeWayMiner::new(Induced::Object).collect(&context)?;
///
/// let owl = concepts.iter().find(|concept| concept.extent() == [1]).unwrap();
/// assert_eq!(owl.intent(), [1]);
/// assert_eq!(owl.negative_intent(), [0]);
/// assert_eq!(owl.to_string(), "({owl}, {flies, not swims})");
/// # Ok::<(), fca::Error>(())
/// ```
///
/// # Errors
///
/// The verbs fail with [`TooManyCells`](crate::Error::TooManyCells) if the context's complement is
/// too large to hold.
pub type ThreeWayMiner<'a> = MinerOf<'a, Induced>;

impl ThreeWayMiner<'_> {
    /// A miner of all concepts of one kind.
    pub fn new(induced: Induced) -> Self {
        Self::with_encoding(induced)
    }
}

impl Encoding<Context> for Induced {
    type Concept = ThreeWayConcept;
    type Found<'a> = ThreeWayFound<'a>;
    type Decoder = Halves;

    fn encode(self, context: &Context) -> Result<Encoded<Halves>> {
        let not = |name: &String| format!("not {name}");
        let absent = context.flipped()?;
        let encoded = match self {
            Induced::Object => {
                context.apposition(&absent.with_attributes(context.attributes().iter().map(not))?)
            }
            Induced::Attribute => {
                context.subposition(&absent.with_objects(context.objects().iter().map(not))?)
            }
        };
        let halves = Halves {
            objects: context.object_count(),
            attributes: context.attribute_count(),
        };
        Ok(Encoded {
            crisp: encoded?,
            object_count: context.object_count(),
            attributes: Attributes::Same(context.attribute_count()),
            support: Support::Objects,
            decoder: halves,
        })
    }

    fn decode(&halves: &Halves, crisp: Concept) -> ThreeWayConcept {
        ThreeWayConcept { crisp, halves }
    }

    fn decode_found<'a>(&halves: &'a Halves, crisp: &'a Found<'a>) -> ThreeWayFound<'a> {
        ThreeWayFound { crisp, halves }
    }
}

/// Where the negative objects and attributes start in the encoded context.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Halves {
    objects: usize,
    attributes: usize,
}

fn positive(mut indices: Vec<usize>, half: usize) -> Vec<usize> {
    indices.retain(|&index| index < half);
    indices
}

fn negative(indices: Vec<usize>, half: usize) -> Vec<usize> {
    let shifted = indices.into_iter().map(|index| index.checked_sub(half));
    shifted.flatten().collect()
}

/// A three-way concept. Its sets are indices into the original context, in increasing order.
///
/// With the `serde` feature it serialises as a [`Concept`] does, with `negative_intent`,
/// `negative_extent` and their names as well.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ThreeWayConcept {
    crisp: Concept,
    halves: Halves,
}

/// A three-way concept while the miner visits it.
#[derive(Clone, Copy, Debug)]
pub struct ThreeWayFound<'a> {
    crisp: &'a Found<'a>,
    halves: Halves,
}

macro_rules! parts {
    () => {
        /// The sizes of the extent and the negative extent together.
        pub fn support(&self) -> usize {
            self.crisp.support()
        }

        /// The objects that have the whole intent, and none of the negative intent.
        pub fn extent(&self) -> Vec<usize> {
            positive(self.crisp.extent(), self.halves.objects)
        }

        /// The objects that have none of the intent. An object-induced concept lists none.
        pub fn negative_extent(&self) -> Vec<usize> {
            negative(self.crisp.extent(), self.halves.objects)
        }

        /// The attributes that the whole extent has, and none of the negative extent.
        pub fn intent(&self) -> Vec<usize> {
            positive(self.crisp.intent(), self.halves.attributes)
        }

        /// The attributes that none of the extent has. An attribute-induced concept lists none.
        pub fn negative_intent(&self) -> Vec<usize> {
            negative(self.crisp.intent(), self.halves.attributes)
        }
    };
}

impl ThreeWayConcept {
    parts!();

    /// The same concept in the context that is joined with its complement, where what is negative
    /// is named `not …`.
    pub fn to_crisp(&self) -> Concept {
        self.crisp.clone()
    }
}

impl ThreeWayFound<'_> {
    parts!();

    /// The concept, to keep.
    pub fn to_concept(&self) -> ThreeWayConcept {
        Induced::decode(&self.halves, self.crisp.to_concept())
    }
}

/// Shows the names, as `({owl}, {flies, not swims})`.
impl fmt::Display for ThreeWayConcept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.crisp.fmt(f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for ThreeWayConcept {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let context = self.crisp.context();
        let (objects, attributes) = (context.objects(), context.attributes());
        let mut fields = serializer.serialize_struct("ThreeWayConcept", 9)?;
        fields.serialize_field("support", &self.support())?;
        for (key, names_key, indices, names) in [
            ("intent", "intent_names", self.intent(), attributes),
            ("extent", "extent_names", self.extent(), objects),
            (
                "negative_intent",
                "negative_intent_names",
                self.negative_intent(),
                attributes,
            ),
            (
                "negative_extent",
                "negative_extent_names",
                self.negative_extent(),
                objects,
            ),
        ] {
            let names: Vec<_> = indices.iter().map(|&index| &names[index]).collect();
            fields.serialize_field(key, &indices)?;
            fields.serialize_field(names_key, &names)?;
        }
        fields.end()
    }
}

#[cfg(feature = "draw")]
impl<'a> From<&'a ThreeWayConcept> for crate::draw::Label<'a> {
    fn from(concept: &'a ThreeWayConcept) -> Self {
        // Only the extent counts, since a negative one would let a share pass 100%.
        let (count, attributes) = (
            concept.extent().len(),
            concept.crisp.context().attribute_count(),
        );
        Self::from(&concept.crisp).support(count as f64, concept.halves.objects, attributes)
    }
}
