//! The kinds of model that can stand behind a classifier.

use std::ops::Range;

use fuzzy_core::Thresholds;

use crate::ensemble::Ensemble;
use crate::estimate::{Estimate, Readings};
use crate::scores::Calibration;
use crate::table::Reading;
use crate::tree::Tree;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub(super) enum Model {
    Ensemble(Ensemble),
    Rules(Tree),
    Scores(Calibration),
}

impl Model {
    /// `values` are the decision values that the model was fitted to.
    pub(super) fn estimates(
        &self,
        rows: &Readings,
        values: Range<usize>,
        thresholds: Thresholds,
    ) -> Vec<Estimate> {
        let each_row = (0..rows.len()).map(|row| rows.row(row));
        match self {
            Self::Ensemble(ensemble) => ensemble.estimates(rows),
            Self::Rules(tree) => each_row
                .map(|row| tree.way(row, thresholds).estimate(values.clone()))
                .collect(),
            Self::Scores(calibration) => each_row
                .map(|row| calibration.estimate(row[0], values.len()))
                .collect(),
        }
    }

    /// The ensemble, which alone weighs the attributes against each other.
    pub(super) fn ensemble(&self) -> Option<&Ensemble> {
        match self {
            Self::Ensemble(ensemble) => Some(ensemble),
            _ => None,
        }
    }

    /// Whether the model can decide under Pawlak's thresholds.
    pub(super) fn is_exact(&self) -> bool {
        matches!(self, Self::Rules(tree) if tree.is_exact)
    }

    /// Whether the model has never met such a cell of the attribute at this index.
    pub(super) fn is_unseen(&self, attribute: usize, reading: Reading) -> bool {
        let by_ensemble = |ensemble: &Ensemble| ensemble.is_unseen(attribute, reading);
        self.ensemble()
            .map_or(reading == Reading::Unseen, by_ensemble)
    }

    /// Checks a stored model against its attributes and the decision values that it must estimate.
    #[cfg(feature = "serde")]
    pub(super) fn check(
        &self,
        attributes: &[crate::Attribute],
        values: Range<usize>,
    ) -> crate::Result<()> {
        let is_sound = match self {
            Self::Ensemble(ensemble) => return ensemble.check(attributes, values.len()),
            Self::Rules(tree) => tree.is_sound(attributes, values),
            Self::Scores(calibration) => {
                calibration.is_sound() && attributes.len() == 1 && values.len() <= 2
            }
        };
        is_sound.then_some(()).ok_or(crate::Error::Damaged {
            fault: "its parts do not fit together",
        })
    }
}
