//! What is being decided, and by which thresholds.

use fuzzy_core::{Degree, Losses, Region, Thresholds};

use crate::{Attribute, Cell, Error, Result, Value};

/// A three-way decision: the thresholds, and the decision value that they are about.
///
/// It gives the [regions](Self::regions) of a table and their [rules](Self::rules), and it
/// [fits](Self::fit) a classifier for new rows. The default has Pawlak's thresholds, α = 1 and
/// β = 0.
///
/// Without a [target](Self::target), each object is judged on its likeliest decision value, the
/// first of them in a tie. That serves any number of decision values at once.
///
/// ```
/// use roughdec::ThreeWay;
///
/// // Accepting, deferring and rejecting cost 0, 2 and 6 for a member, and 8, 2 and 0 otherwise.
/// let three_way = ThreeWay::from_losses("0,2,6,8,2,0".parse()?).target("yes");
/// assert_eq!(three_way.thresholds().alpha().get(), 0.75);
/// # Ok::<(), roughdec::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ThreeWay {
    pub(crate) thresholds: Thresholds,
    pub(crate) losses: Option<Losses>,
    pub(crate) target: Option<Value>,
}

impl ThreeWay {
    /// Decides by thresholds.
    pub fn new(thresholds: Thresholds) -> Self {
        Self {
            thresholds,
            losses: None,
            target: None,
        }
    }

    /// Takes the action of least expected loss.
    pub fn from_losses(losses: Losses) -> Self {
        Self {
            losses: Some(losses),
            ..Self::new(losses.thresholds())
        }
    }

    /// Decides whether objects have this decision value.
    pub fn target(mut self, value: impl Cell) -> Self {
        self.target = Some(Value::as_written(&value));
        self
    }

    /// The thresholds, as given or as they follow from the losses.
    pub fn thresholds(&self) -> Thresholds {
        self.thresholds
    }

    /// The losses, if the thresholds came from any.
    pub fn losses(&self) -> Option<Losses> {
        self.losses
    }

    /// The target, if there is one.
    pub fn target_value(&self) -> Option<&Value> {
        self.target.as_ref()
    }

    /// The index of the target among the values of the decision.
    pub(crate) fn target_in(&self, decision: &Attribute) -> Result<Option<usize>> {
        let find = |target: &Value| {
            let unknown = || Error::UnknownDecision {
                name: target.to_string(),
                known: decision.values().iter().map(Value::to_string).collect(),
            };
            // A target such as `2.0` is a code if the decision has that one, and otherwise a number.
            let as_number = || decision.find(&target.text()?.value());
            decision.find(target).or_else(as_number).ok_or_else(unknown)
        };
        self.target.as_ref().map(find).transpose()
    }
}

impl Default for ThreeWay {
    fn default() -> Self {
        Self::new(Thresholds::PAWLAK)
    }
}

/// The decision on one object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Verdict<'a> {
    /// The decision value in question: the target, or else the likeliest.
    pub decision: &'a Value,
    /// The probability that the object has that value.
    pub probability: Degree,
    /// The number of known objects in the class that the probability rests on.
    pub support: u64,
    /// Whether the value is accepted, deferred or rejected.
    pub region: Region,
}
