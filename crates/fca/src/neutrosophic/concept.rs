use std::fmt;
use std::hash::{Hash, Hasher};

use super::context::{NeutrosophicContext, derive};
use super::minimal::minimal;
use crate::{Chain, NeutrosophicValue};

/// A crisply generated concept: its extent is the meet of some attributes' columns.
///
/// It holds only those attributes. Its extent and its two intents are derived when asked for.
///
/// With the `serde` feature it serialises as `{generator, generator_names, support, intent, extent}`,
/// with a `{name, value}` for every attribute and object.
#[derive(Clone, PartialEq, Eq)]
pub struct NeutrosophicConcept<V> {
    pub(super) context: NeutrosophicContext<V>,
    pub(super) generator: Vec<usize>,
}

impl<V: NeutrosophicValue> NeutrosophicConcept<V> {
    pub(super) fn generated_by(context: &NeutrosophicContext<V>, attributes: &[usize]) -> Self {
        let (extent, values) = (meet_of_columns(context, attributes), context.values());
        let holds = |&at: &usize| extent.iter().zip(values.column(at)).all(|(a, b)| a <= b);
        Self {
            context: context.clone(),
            generator: (0..context.attribute_count()).filter(holds).collect(),
        }
    }

    /// The context that this is a concept of.
    pub fn context(&self) -> &NeutrosophicContext<V> {
        &self.context
    }

    /// The largest set of attributes that generates the concept, in increasing order.
    pub fn generator(&self) -> &[usize] {
        &self.generator
    }

    /// The value of each object: the meet of its cells in the generator's columns.
    pub fn extent(&self) -> Vec<V> {
        meet_of_columns(&self.context, &self.generator)
    }

    /// The value of each attribute in the closed intent, which is derived from the extent.
    pub fn intent(&self) -> Vec<V> {
        derive(self.context.values().t(), &self.extent())
    }

    /// The intent as Singh prints it: the top on the generator, and elsewhere the meet of the
    /// attribute's column. It gives the same extent, but is often not closed.
    pub fn generating_intent(&self) -> Vec<V> {
        let everything = vec![V::top(); self.context.object_count()];
        let mut intent = derive(self.context.values().t(), &everything);
        for &attribute in &self.generator {
            intent[attribute] = V::top();
        }
        intent
    }

    /// The sum of the extent's truth amplitudes.
    pub fn support(&self) -> f64 {
        let truth = |value: V| value.level(Chain::TruthAmplitude).get();
        self.extent()
            .into_iter()
            .fold(0.0, |sum, value| sum + truth(value))
    }

    /// The object with the most truth in the extent, and the attribute of the generator that sets
    /// it, as `(object, attribute)`. The first of equals is taken. An empty generator has none.
    pub fn best(&self) -> Option<(usize, usize)> {
        self.highest(Chain::TruthAmplitude)
    }

    /// The object with the most falsity in the extent, in the form of [`best`](Self::best).
    pub fn worst(&self) -> Option<(usize, usize)> {
        self.highest(Chain::FalsityAmplitude)
    }

    fn highest(&self, chain: Chain) -> Option<(usize, usize)> {
        let levels = self.extent().into_iter().map(|value| value.level(chain));
        let (object, level) = levels.enumerate().rev().max_by_key(|&(_, level)| level)?;
        let sets_it = |&at: &usize| self.context.values()[[object, at]].level(chain) == level;
        Some((object, self.generator.iter().copied().find(sets_it)?))
    }

    /// The crisply generated concepts directly below this one, found without the lattice.
    pub fn lower_neighbours(&self) -> Vec<Self> {
        let with = |attribute| {
            let attributes = [&self.generator[..], &[attribute]].concat();
            Self::generated_by(&self.context, &attributes)
        };
        let others = (0..self.context.attribute_count()).filter(|&at| !self.generates(at));
        minimal(others.map(with), |upper, lower| {
            upper.generator.iter().all(|&at| lower.generates(at))
        })
    }

    fn generates(&self, attribute: usize) -> bool {
        self.generator.binary_search(&attribute).is_ok()
    }
}

fn meet_of_columns<V: NeutrosophicValue>(
    context: &NeutrosophicContext<V>,
    attributes: &[usize],
) -> Vec<V> {
    let values = context.values();
    let rows = values.outer_iter();
    rows.map(|row| attributes.iter().map(|&at| row[at]).fold(V::top(), V::meet))
        .collect()
}

/// The generator, and the objects whose truth amplitude in the extent is at least a half.
#[cfg(feature = "draw")]
impl<'a, V: NeutrosophicValue> From<&'a NeutrosophicConcept<V>> for crate::draw::Label<'a> {
    fn from(concept: &'a NeutrosophicConcept<V>) -> Self {
        let (context, extent) = (concept.context(), concept.extent());
        let is_mostly_in = |&at: &usize| super::context::is_mostly_true(extent[at]);
        let (attributes, objects) = (
            concept.generator.iter(),
            (0..extent.len()).filter(is_mostly_in),
        );
        Self::new(
            attributes
                .map(|&at| (at, (&context.attributes()[at]).into()))
                .collect(),
            objects
                .map(|at| (at, (&context.objects()[at]).into()))
                .collect(),
        )
    }
}

impl<V> Hash for NeutrosophicConcept<V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.generator.hash(state);
    }
}

#[cfg(feature = "serde")]
impl<V: NeutrosophicValue + serde::Serialize> serde::Serialize for NeutrosophicConcept<V> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        use crate::concept::named_values;
        let (objects, attributes) = (self.context.objects(), self.context.attributes());
        let names: Vec<_> = self.generator.iter().map(|&at| &attributes[at]).collect();
        let mut fields = serializer.serialize_struct("NeutrosophicConcept", 5)?;
        fields.serialize_field("generator", &self.generator)?;
        fields.serialize_field("generator_names", &names)?;
        fields.serialize_field("support", &self.support())?;
        fields.serialize_field("intent", &named_values(attributes, &self.intent()))?;
        fields.serialize_field("extent", &named_values(objects, &self.extent()))?;
        fields.end()
    }
}

impl<V: NeutrosophicValue> fmt::Debug for NeutrosophicConcept<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NeutrosophicConcept")
            .field("generator", &self.generator)
            .field("extent", &self.extent())
            .finish()
    }
}
