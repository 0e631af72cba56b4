//! The crisp context whose intents are the generators of the crisply generated concepts.
//!
//! These are the concepts that Singh's method of lower neighbours gives. Two sets of attributes have
//! the same meet at an object exactly if they reach the same levels there in every chain. So the crisp
//! context has an object for each such level, with the attributes that reach it.

use super::concept::NeutrosophicConcept;
use super::context::NeutrosophicContext;
use crate::bits::insert;
use crate::context::check_side;
use crate::context::sets::{Set, Sets};
use crate::miner::{Attributes, Encoded, Support};
use crate::{
    Chain, Concept, Context, Degree, Encoding, Error, Found, NeutrosophicValue, Result, Usual,
};

impl<V: NeutrosophicValue> Encoding<NeutrosophicContext<V>> for Usual {
    type Concept = NeutrosophicConcept<V>;
    type Found<'a> = NeutrosophicConcept<V>;
    type Decoder = NeutrosophicContext<V>;

    fn encode(self, context: &NeutrosophicContext<V>) -> Result<Encoded<Self::Decoder>> {
        let (crisp, weights) = context.encode()?;
        Ok(Encoded {
            crisp,
            object_count: context.object_count(),
            attributes: Attributes::Same(context.attribute_count()),
            support: Support::Weighed { weights, base: 0.0 },
            decoder: context.clone(),
        })
    }

    fn decode(context: &Self::Decoder, crisp: Concept) -> NeutrosophicConcept<V> {
        context.concept_of_generator(crisp.intent())
    }

    fn decode_found(context: &Self::Decoder, crisp: &Found<'_>) -> NeutrosophicConcept<V> {
        context.concept_of_generator(crisp.intent())
    }
}

impl<V: NeutrosophicValue> NeutrosophicContext<V> {
    /// The concept that some attributes generate: its extent is the meet of their columns. No
    /// attributes generate the top.
    ///
    /// # Errors
    ///
    /// [`Error::Index`] for an attribute that does not exist.
    pub fn concept(
        &self,
        attributes: impl IntoIterator<Item = usize>,
    ) -> Result<NeutrosophicConcept<V>> {
        let check = |index| Error::check_index("attribute", index, self.attribute_count());
        let attributes: Vec<_> = attributes.into_iter().map(check).collect::<Result<_>>()?;
        Ok(NeutrosophicConcept::generated_by(self, &attributes))
    }

    fn concept_of_generator(&self, generator: Vec<usize>) -> NeutrosophicConcept<V> {
        let context = self.clone();
        NeutrosophicConcept { context, generator }
    }

    /// The crisp context whose intents are the generators of the crisply generated concepts.
    ///
    /// It has an object for each object x, chain, and level that occurs in x's row or is the top.
    /// That object has the attributes in which x is at least so good.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] if that makes more than [`Context::MAX_SIDE`] objects.
    pub fn derived_context(&self) -> Result<Context> {
        self.encode().map(|(context, _)| context)
    }

    /// The derived context, and what each of its objects adds to a sum of truth amplitudes.
    fn encode(&self) -> Result<(Context, Vec<f64>)> {
        let (mut rows, mut weights) = (Sets::new(self.attribute_count()), Vec::new());
        let (mut ranked, mut so_good) = (Vec::new(), vec![0; rows.stride()]);
        for row in self.values().outer_iter() {
            for &chain in V::CHAINS {
                // The bits of degrees order like the degrees, and sort faster. Best comes first.
                let flip = if chain.top() == Degree::ONE {
                    u64::MAX
                } else {
                    0
                };
                let key = |level: Degree| level.get().to_bits() ^ flip;
                ranked.clear();
                ranked.extend(row.iter().map(|value| key(value.level(chain))).zip(0..));
                ranked.sort_unstable_by_key(|&(key, _)| key);

                let mut add_level = |level: u64, next: f64, attributes: &[u64]| {
                    rows.push_set(Set::Bits(attributes));
                    let counts = chain == Chain::TruthAmplitude;
                    weights.push(if counts {
                        f64::from_bits(level ^ flip) - next
                    } else {
                        0.0
                    });
                };
                let mut level = key(chain.top());
                so_good.fill(0);
                for &(next, attribute) in &ranked {
                    if next != level {
                        add_level(level, f64::from_bits(next ^ flip), &so_good);
                        level = next;
                    }
                    insert(&mut so_good, attribute);
                }
                add_level(level, 0.0, &so_good);
            }
            check_side("objects", rows.len())?;
        }
        Ok((
            Context::from_sets(rows).with_attributes(self.attributes())?,
            weights,
        ))
    }
}
