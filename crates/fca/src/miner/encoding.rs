//! What a kind of concept has to give, so that the one miner finds it.

use super::support::Support;
use crate::concept::{Concept, Found};
use crate::{Context, Error, Result};

/// A way to read contexts of type `T` as crisp ones with the same lattice, and to read their
/// concepts back. It is implemented in this crate only.
///
/// | Miner | Context | Concept | While it is visited |
/// |---|---|---|---|
/// | [`Miner`](crate::Miner) | [`Context`] | [`Concept`] | [`Found`] |
/// | `Miner`, [`GradedMiner`](crate::GradedMiner) | [`GradedContext`](crate::GradedContext) | [`GradedConcept`](crate::GradedConcept) | [`GradedFound`](crate::GradedFound) |
/// | `Miner` | [`NeutrosophicContext`](crate::NeutrosophicContext) | [`NeutrosophicConcept`](crate::NeutrosophicConcept) | The same |
/// | [`ThreeWayMiner`](crate::ThreeWayMiner) | `Context` | [`ThreeWayConcept`](crate::ThreeWayConcept) | [`ThreeWayFound`](crate::ThreeWayFound) |
pub trait Encoding<T>: Copy {
    /// A concept that is kept.
    type Concept;

    /// A concept while the miner visits it.
    type Found<'a>;

    /// What it takes to read concepts back.
    #[doc(hidden)]
    type Decoder: Sync;

    #[doc(hidden)]
    fn encode(self, context: &T) -> Result<Encoded<Self::Decoder>>;

    #[doc(hidden)]
    fn decode(decoder: &Self::Decoder, crisp: Concept) -> Self::Concept;

    #[doc(hidden)]
    fn decode_found<'a>(decoder: &'a Self::Decoder, crisp: &'a Found<'a>) -> Self::Found<'a>;
}

/// A crisp context that stands for one of another kind.
pub struct Encoded<D> {
    pub(crate) crisp: Context,
    /// How many objects the original has.
    pub(crate) object_count: usize,
    pub(crate) attributes: Attributes,
    pub(crate) support: Support,
    pub(crate) decoder: D,
}

/// The crisp attribute that stands for having each of the original's in full.
pub(crate) enum Attributes {
    /// So many, under their own indices.
    Same(usize),
    /// None stands for one that every concept has in full.
    Listed(Vec<Option<usize>>),
}

impl<D> Encoded<D> {
    pub(super) fn attribute(&self, original: usize) -> Result<Option<usize>> {
        let check = |count| Error::check_index("attribute", original, count);
        match &self.attributes {
            Attributes::Same(count) => check(*count).map(Some),
            Attributes::Listed(crisp) => Ok(crisp[check(crisp.len())?]),
        }
    }
}

/// The [`Encoding`] that needs no settings: each context gives the usual concepts of its kind.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Usual;

impl Encoding<Context> for Usual {
    type Concept = Concept;
    type Found<'a> = Found<'a>;
    type Decoder = ();

    fn encode(self, context: &Context) -> Result<Encoded<()>> {
        Ok(Encoded {
            crisp: context.clone(),
            object_count: context.object_count(),
            attributes: Attributes::Same(context.attribute_count()),
            support: Support::Objects,
            decoder: (),
        })
    }

    fn decode((): &(), crisp: Concept) -> Concept {
        crisp
    }

    #[inline(always)]
    fn decode_found<'a>((): &'a (), crisp: &'a Found<'a>) -> Found<'a> {
        *crisp
    }
}
