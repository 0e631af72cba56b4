//! Reasoning with a set of implications.

use std::fmt;
use std::ops::Deref;
use std::sync::OnceLock;

use fixedbitset::FixedBitSet;

use super::single::Implication;
use crate::context::check_side;
use crate::context::sets::Sets;
use crate::{Error, Result};

/// Implications over some attributes, and what follows from them. It reads as a slice, prints one
/// to a line, and with the `serde` feature serialises as a list.
///
/// ```
/// use fca::{Implication, Implications};
///
/// let known = Implications::new(4, [Implication::new([0], [1]), Implication::new([1, 2], [3])])?;
/// assert_eq!(known.closure([0, 2])?, [0, 1, 2, 3]);
/// assert!(!known.entails([0], [3])?);
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Implications {
    #[cfg_attr(feature = "serde", serde(skip))]
    attribute_count: usize,
    list: Vec<Implication>,
    /// For each attribute, the implications whose premises hold it.
    #[cfg_attr(feature = "serde", serde(skip))]
    mentions: OnceLock<Sets>,
}

impl Implications {
    /// Takes the implications as true, whatever their confidence, and sorts each one's attributes.
    ///
    /// # Errors
    ///
    /// [`Error::Index`] for an attribute that is not below `attribute_count`, and [`Error::Limit`] if
    /// that is above [`Context::MAX_SIDE`](crate::Context::MAX_SIDE).
    pub fn new(
        attribute_count: usize,
        implications: impl IntoIterator<Item = Implication>,
    ) -> Result<Self> {
        check_side("attributes", attribute_count)?;
        let mut list: Vec<Implication> = implications.into_iter().collect();
        for implication in &mut list {
            implication.tidy();
            for &attribute in implication.premise.iter().chain(&implication.conclusion) {
                Error::check_index("attribute", attribute, attribute_count)?;
            }
        }
        Ok(Self {
            attribute_count,
            list,
            mentions: OnceLock::new(),
        })
    }

    /// How many attributes the implications range over.
    pub fn attribute_count(&self) -> usize {
        self.attribute_count
    }

    /// All attributes that follow from the given ones, in increasing order. It takes time linear
    /// in the size of the implications.
    ///
    /// # Errors
    ///
    /// [`Error::Index`] for an attribute that does not exist.
    pub fn closure(&self, attributes: impl IntoIterator<Item = usize>) -> Result<Vec<usize>> {
        Ok(self
            .close(self.checked(attributes)?, |_| true)
            .ones()
            .collect())
    }

    /// Whether the implication from `premise` to `conclusion` follows from these.
    ///
    /// # Errors
    ///
    /// [`Error::Index`] for an attribute that does not exist.
    pub fn entails(
        &self,
        premise: impl IntoIterator<Item = usize>,
        conclusion: impl IntoIterator<Item = usize>,
    ) -> Result<bool> {
        let closure = self.close(self.checked(premise)?, |_| true);
        let conclusion = self.checked(conclusion)?;
        Ok(conclusion.iter().all(|&attribute| closure[attribute]))
    }

    /// The canonical basis of these implications: the fewest that say the same (Day, 1992). It
    /// takes quadratic time. Supports are not carried over.
    ///
    /// # Errors
    ///
    /// None, for implications that [`new`](Self::new) has accepted.
    pub fn minimised(&self) -> Result<Self> {
        let full = |implication: &Implication| {
            let closure = self.closure(implication.premise.iter().copied())?;
            Ok(Implication::new(
                implication.premise.iter().copied(),
                closure,
            ))
        };
        // Conclude whole closures, drop what the rest entails, and saturate the premises left.
        let full = self.list.iter().map(full).collect::<Result<Vec<_>>>()?;
        let full = Self::new(self.attribute_count, full)?;
        let mut is_kept = vec![true; full.len()];
        for (index, implication) in full.iter().enumerate() {
            is_kept[index] = false;
            let reached = full.close(implication.premise.clone(), |other| is_kept[other]);
            is_kept[index] = implication.conclusion.iter().any(|&m| !reached[m]);
        }
        let saturated = (0..full.len())
            .filter(|&index| is_kept[index])
            .map(|index| {
                let is_other = |other| other != index && is_kept[other];
                let premise = full.close(full[index].premise.clone(), is_other);
                Implication {
                    context: self.list[index].context.clone(),
                    ..Implication::new(premise.ones(), full[index].conclusion.iter().copied())
                }
            });
        let mut list: Vec<_> = saturated.collect();
        list.sort_unstable_by(Implication::listing_order);
        Self::new(self.attribute_count, list)
    }

    /// The implications alone.
    pub fn into_vec(self) -> Vec<Implication> {
        self.list
    }

    fn checked(&self, attributes: impl IntoIterator<Item = usize>) -> Result<Vec<usize>> {
        let check = |attribute| Error::check_index("attribute", attribute, self.attribute_count);
        attributes.into_iter().map(check).collect()
    }

    /// LinClosure under the implications in use: each counts down what its premise still lacks.
    fn close(&self, mut pending: Vec<usize>, is_used: impl Fn(usize) -> bool) -> FixedBitSet {
        let mentions = self.mentions.get_or_init(|| {
            let mut premises = Sets::new(self.attribute_count);
            for implication in &self.list {
                premises.push(implication.premise.iter().copied());
            }
            premises.transposed()
        });
        let mut lacking: Vec<usize> = self.list.iter().map(|each| each.premise.len()).collect();
        for index in (0..self.list.len()).filter(|&index| lacking[index] == 0 && is_used(index)) {
            pending.extend(&self.list[index].conclusion);
        }
        let mut closure = FixedBitSet::with_capacity(self.attribute_count);
        while let Some(attribute) = pending.pop() {
            if closure.put(attribute) {
                continue;
            }
            for index in mentions.get(attribute).iter() {
                lacking[index] -= 1;
                if lacking[index] == 0 && is_used(index) {
                    let conclusion = self.list[index].conclusion.iter();
                    pending.extend(conclusion.filter(|&&attribute| !closure[attribute]));
                }
            }
        }
        closure
    }
}

impl Deref for Implications {
    type Target = [Implication];

    fn deref(&self) -> &[Implication] {
        &self.list
    }
}

impl<'a> IntoIterator for &'a Implications {
    type Item = &'a Implication;
    type IntoIter = std::slice::Iter<'a, Implication>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.iter()
    }
}

impl fmt::Display for Implications {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|each| writeln!(f, "{each}"))
    }
}

impl PartialEq for Implications {
    fn eq(&self, other: &Self) -> bool {
        self.attribute_count == other.attribute_count && self.list == other.list
    }
}
