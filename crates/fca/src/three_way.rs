//! Three-way concepts (Qi, Wei and Yao, 2014), which say what is shared and what is wholly absent.

use std::fmt;
use std::ops::ControlFlow;

use crate::{Concept, Context, Found, Lattice, Miner, Poset, Progress, Result};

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

/// Finds three-way concepts. Its settings and verbs are those of [`Miner`].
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
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ThreeWayMiner<'a> {
    induced: Induced,
    miner: Miner<'a>,
}

impl<'a> ThreeWayMiner<'a> {
    /// A miner of all concepts of one kind.
    pub fn new(induced: Induced) -> Self {
        Self {
            induced,
            miner: Miner::new(),
        }
    }

    /// Keeps only the concepts with at least this [support](ThreeWayConcept::support).
    pub fn min_support(mut self, objects: usize) -> Self {
        self.miner = self.miner.min_support(objects);
        self
    }

    /// Refuses to hold more than this many concepts.
    pub fn limit(mut self, concepts: usize) -> Self {
        self.miner = self.miner.limit(concepts);
        self
    }

    /// Reports the work as it goes, and lets the callback stop it.
    pub fn progress(mut self, progress: Progress<'a>) -> Self {
        self.miner = self.miner.progress(progress);
        self
    }

    /// Counts the concepts.
    pub fn count(&self, context: &Context) -> Result<u64> {
        self.miner.count(&self.encode(context)?.0)
    }

    /// Shows each concept to `visitor` until it breaks, as [`Miner::visit`] does.
    pub fn visit<B>(
        &self,
        context: &Context,
        mut visitor: impl FnMut(&ThreeWayFound<'_>) -> ControlFlow<B>,
    ) -> Result<Option<B>> {
        let (encoded, halves) = self.encode(context)?;
        (self.miner).visit(&encoded, |crisp| visitor(&ThreeWayFound { crisp, halves }))
    }

    /// All concepts, by decreasing support.
    pub fn collect(&self, context: &Context) -> Result<Vec<ThreeWayConcept>> {
        let (encoded, halves) = self.encode(context)?;
        let concepts = self.miner.collect(&encoded)?.into_iter();
        Ok(concepts.map(|crisp| halves.decode(crisp)).collect())
    }

    /// The lattice of the concepts. Fails if there is a support floor.
    pub fn lattice(&self, context: &Context) -> Result<Lattice<ThreeWayConcept>> {
        let (encoded, halves) = self.encode(context)?;
        Ok((self.miner.lattice(&encoded)?).map(|crisp| halves.decode(crisp)))
    }

    /// The concepts above the support floor, with their covers.
    pub fn iceberg(&self, context: &Context) -> Result<Poset<ThreeWayConcept>> {
        let (encoded, halves) = self.encode(context)?;
        Ok((self.miner.iceberg(&encoded)?).map(|crisp| halves.decode(crisp)))
    }

    fn encode(&self, context: &Context) -> Result<(Context, Halves)> {
        let not = |name: &String| format!("not {name}");
        let absent = context.flipped()?;
        let encoded = match self.induced {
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
        Ok((encoded?, halves))
    }
}

/// Where the negative objects and attributes start in the encoded context.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Halves {
    objects: usize,
    attributes: usize,
}

impl Halves {
    fn decode(self, crisp: Concept) -> ThreeWayConcept {
        ThreeWayConcept {
            crisp,
            halves: self,
        }
    }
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
#[derive(Clone, Debug, PartialEq, Eq)]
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
}

impl ThreeWayFound<'_> {
    parts!();

    /// The concept, to keep.
    pub fn to_concept(&self) -> ThreeWayConcept {
        self.halves.decode(self.crisp.to_concept())
    }
}

/// Shows the names, as `({owl}, {flies, not swims})`.
impl fmt::Display for ThreeWayConcept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.crisp.fmt(f)
    }
}

#[cfg(feature = "draw")]
impl<'a> From<&'a ThreeWayConcept> for crate::draw::Label<'a> {
    fn from(concept: &'a ThreeWayConcept) -> Self {
        Self::from(&concept.crisp)
    }
}
