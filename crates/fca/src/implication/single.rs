//! One implication.

use std::borrow::Cow;
use std::cmp::{Ordering, Reverse};
use std::fmt;

use crate::{Context, Result};

/// "Objects that have the premise have the conclusion", with how well a context bears that out.
///
/// One that was found or [measured](Self::measured) in a context has that context's names. With the
/// `serde` feature it serialises as its fields, with `premise_names` and `conclusion_names`.
///
/// ```
/// use fca::{Context, Implication};
///
/// let context = Context::new(["duck", "owl"], ["swims", "flies"], [vec![0, 1], vec![1]])?;
/// let guess = Implication::new([1], [0]).measured(&context)?;
/// assert_eq!((guess.to_string().as_str(), guess.confidence), ("flies → swims", 0.5));
/// assert_eq!(guess.counterexamples(&context)?, [1]);
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone)]
pub struct Implication {
    /// Attributes, in increasing order.
    pub premise: Vec<usize>,
    /// Attributes outside the premise, in increasing order.
    pub conclusion: Vec<usize>,
    /// How many objects have both the premise and the conclusion.
    pub support: usize,
    /// The share of the objects with the premise that have the conclusion, and 1 if there are none.
    pub confidence: f64,
    /// Where the names come from.
    pub(crate) context: Option<Context>,
}

impl Implication {
    /// An implication that is stated, not measured: its support is 0 and its confidence 1.
    pub fn new(
        premise: impl IntoIterator<Item = usize>,
        conclusion: impl IntoIterator<Item = usize>,
    ) -> Self {
        let mut implication = Self {
            premise: premise.into_iter().collect(),
            conclusion: conclusion.into_iter().collect(),
            support: 0,
            confidence: 1.0,
            context: None,
        };
        implication.tidy();
        implication
    }

    /// The same implication with the support and confidence that it has in `context`.
    ///
    /// # Errors
    ///
    /// [`Error::Index`](crate::Error::Index) for an attribute that the context lacks.
    pub fn measured(&self, context: &Context) -> Result<Self> {
        let covered = context.extent_of(self.premise.iter().copied())?.len();
        let support = covered - self.counterexamples(context)?.len();
        let confidence = match covered {
            0 => 1.0,
            _ => support as f64 / covered as f64,
        };
        Ok(Self {
            support,
            confidence,
            context: Some(context.clone()),
            ..self.clone()
        })
    }

    /// The names of the premise. Without a context they are the indices, as in `#0`.
    pub fn premise_names(&self) -> Vec<Cow<'_, str>> {
        self.names(&self.premise)
    }

    /// The names of the conclusion, given as those of the [premise](Self::premise_names) are.
    pub fn conclusion_names(&self) -> Vec<Cow<'_, str>> {
        self.names(&self.conclusion)
    }

    fn names(&self, attributes: &[usize]) -> Vec<Cow<'_, str>> {
        let names = self.context.as_ref().map_or(&[][..], Context::attributes);
        let name = |&at: &usize| (names.get(at)).map_or_else(|| format!("#{at}").into(), Cow::from);
        attributes.iter().map(name).collect()
    }

    /// The objects that have the premise and lack some of the conclusion. The implication holds in
    /// `context` if there are none.
    ///
    /// # Errors
    ///
    /// [`Error::Index`](crate::Error::Index) for an attribute that the context lacks.
    pub fn counterexamples(&self, context: &Context) -> Result<Vec<usize>> {
        let mut objects = context.extent_of(self.premise.iter().copied())?;
        let concluding = context.extent_of(self.conclusion.iter().copied())?;
        objects.retain(|object| concluding.binary_search(object).is_err());
        Ok(objects)
    }

    pub(super) fn tidy(&mut self) {
        for side in [&mut self.premise, &mut self.conclusion] {
            side.sort_unstable();
            side.dedup();
        }
        let premise = &self.premise;
        (self.conclusion).retain(|attribute| premise.binary_search(attribute).is_err());
    }

    pub(super) fn listing_order(&self, other: &Self) -> Ordering {
        let rank = |each: &Self| (Reverse(each.support), each.premise.len());
        (rank(self).cmp(&rank(other)))
            .then_with(|| self.premise.cmp(&other.premise))
            .then_with(|| self.conclusion.cmp(&other.conclusion))
    }
}

/// Names are only labels, and are not compared.
impl PartialEq for Implication {
    fn eq(&self, other: &Self) -> bool {
        self.listing_order(other).is_eq() && self.confidence == other.confidence
    }
}

/// Shows the names, as `has gills, is small → swims`. An empty side is `∅`.
impl fmt::Display for Implication {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = |names: Vec<Cow<'_, str>>| match names.is_empty() {
            true => "∅".to_owned(),
            false => names.join(", "),
        };
        write!(
            f,
            "{} → {}",
            side(self.premise_names()),
            side(self.conclusion_names())
        )
    }
}

impl fmt::Debug for Implication {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Implication")
            .field("premise", &self.premise)
            .field("conclusion", &self.conclusion)
            .field("support", &self.support)
            .field("confidence", &self.confidence)
            .finish()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Implication {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut fields = serializer.serialize_struct("Implication", 6)?;
        fields.serialize_field("premise", &self.premise)?;
        fields.serialize_field("conclusion", &self.conclusion)?;
        fields.serialize_field("support", &self.support)?;
        fields.serialize_field("confidence", &self.confidence)?;
        fields.serialize_field("premise_names", &self.premise_names())?;
        fields.serialize_field("conclusion_names", &self.conclusion_names())?;
        fields.end()
    }
}
