//! The kinds of model that can stand behind a classifier.

use crate::ThreeWay;
use crate::ensemble::Ensemble;
use crate::estimate::{Estimate, Readings};
use crate::table::Reading;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub(super) enum Model {
    Ensemble(Ensemble),
    #[cfg(feature = "serde")]
    Chain(super::chain::Chain),
}

impl Model {
    pub(super) fn estimates(&self, rows: &Readings, three_way: &ThreeWay) -> Vec<Estimate> {
        let _is_plain = three_way.thresholds == fuzzy_core::Thresholds::PAWLAK;
        match self {
            Self::Ensemble(ensemble) => ensemble.estimates(rows),
            #[cfg(feature = "serde")]
            Self::Chain(chain) => (0..rows.len())
                .map(|row| chain.estimate(rows.row(row), _is_plain))
                .collect(),
        }
    }

    /// The ensemble, which alone weighs the attributes against each other.
    pub(super) fn ensemble(&self) -> Option<&Ensemble> {
        match self {
            Self::Ensemble(ensemble) => Some(ensemble),
            #[cfg(feature = "serde")]
            _ => None,
        }
    }

    /// Whether the model has never met such a cell of the attribute at this index.
    pub(super) fn is_unseen(&self, attribute: usize, reading: Reading) -> bool {
        let by_ensemble = |ensemble: &Ensemble| ensemble.is_unseen(attribute, reading);
        self.ensemble()
            .map_or(reading == Reading::Unseen, by_ensemble)
    }

    /// Checks a stored model against its attributes and the number of probabilities it must give.
    #[cfg(feature = "serde")]
    pub(super) fn check(
        &self,
        attributes: &[crate::Attribute],
        probabilities: usize,
    ) -> crate::Result<()> {
        match self {
            Self::Ensemble(ensemble) => ensemble.check(attributes, probabilities),
            Self::Chain(chain)
                if chain.0.attributes().eq(attributes)
                    && chain.0.decision().values().len() == probabilities =>
            {
                Ok(())
            }
            Self::Chain(_) => Err(crate::Error::Damaged {
                fault: "its counts do not suit its attributes",
            }),
        }
    }
}
