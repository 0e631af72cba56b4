//! What is being decided, and by which thresholds.

use fuzzy_core::{Degree, Losses, Region, Share, Thresholds};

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
    pub(crate) method: Method,
    pub(crate) max_error: Option<Share>,
}

/// How a [classifier](ThreeWay::fit) gets its probabilities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// From logistic regression and boosted trees, which decide best.
    #[default]
    Ensemble,
    /// From a few [rules](crate::Classifier::rules) that a person can read and apply.
    Rules,
    /// By calibrating the table's one attribute, which holds the scores of another model. That model
    /// must not have been fitted to these rows. More than two decision values need a target.
    Scores,
}

impl ThreeWay {
    /// Decides by thresholds.
    pub fn new(thresholds: Thresholds) -> Self {
        Self {
            thresholds,
            losses: None,
            target: None,
            method: Method::default(),
            max_error: None,
        }
    }

    /// Takes the action of least expected loss.
    pub fn from_losses(losses: Losses) -> Self {
        Self {
            losses: Some(losses),
            ..Self::new(losses.thresholds())
        }
    }

    /// Leaves the thresholds to [`fit`](Self::fit), which decides as many objects as it can while
    /// the error of each region stays within `max_error`, with 95% confidence. It must lie between 0
    /// and 1/2. Until then, the thresholds are Pawlak's.
    pub fn within_error(max_error: Share) -> Self {
        Self {
            max_error: Some(max_error),
            ..Self::default()
        }
    }

    /// Sets how a classifier gets its probabilities.
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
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

    /// The bound on the error, if the thresholds are still to be found.
    pub fn max_error(&self) -> Option<Share> {
        self.max_error
    }

    /// What is left once a model has been fitted: the thresholds and the target.
    pub(crate) fn settled(&self) -> Self {
        let (method, max_error) = Default::default();
        Self {
            method,
            max_error,
            ..self.clone()
        }
    }

    pub(crate) fn refuse_certainty(&self) -> Result<()> {
        match self.thresholds == Thresholds::PAWLAK {
            true => Err(Error::Certainty),
            false => Ok(()),
        }
    }

    /// The index of the target among the values of the decision.
    pub(crate) fn target_in(&self, decision: &Attribute) -> Result<Option<usize>> {
        let find = |target: &Value| {
            let unknown = || Error::UnknownDecision {
                name: target.to_string(),
                known: decision.values().iter().map(Value::to_string).collect(),
            };
            decision.find_typed(target).ok_or_else(unknown)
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
