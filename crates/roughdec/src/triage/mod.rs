//! Three-way decisions on objects that are described in words, where no outcomes are known.

mod estimator;
mod groups;

use fuzzy_core::{Degree, Region, Scale};

pub use self::estimator::{Criterion, Estimator, linguistic_probability};
pub use self::groups::{Group, Groups};
use crate::error::check_length;
use crate::table::{check_distinct, position};
use crate::{Cell, Error, Result, Value};

/// Scores objects whose attributes are terms of a scale, and puts each into a region.
///
/// This is a decision method. It is not a validated medical test.
///
/// ```
/// use roughdec::{Criterion, Region, Thresholds, Triage};
///
/// let criterion = Criterion::mean(Thresholds::new(0.6, 0.2)?);
/// let triage = Triage::new("none, mild, severe".parse()?, ["fever", "cough"], criterion)?
///     .weight("fever", 3.0)?
///     .at_least("travel", "yes", Region::Boundary)?
///     .actions(["test", "isolate", "stay home"]);
/// assert_eq!(triage.columns(), ["fever", "cough", "travel"]);
///
/// let feverish = triage.assess(&["severe", "none", "no"])?;
/// assert_eq!((feverish.score.get(), feverish.action), (0.75, "test"));
/// assert_eq!(triage.assess(&["none", "none", "yes"])?.action, "isolate");
/// # Ok::<(), roughdec::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Triage {
    scale: Scale,
    /// Each term as a cell would hold it, with its degree.
    terms: Vec<(Value, Degree)>,
    /// The scored attributes come first.
    columns: Vec<String>,
    weights: Vec<f64>,
    criteria: Criteria,
    overrides: Vec<Override>,
    actions: [String; 3],
}

#[derive(Clone, Debug, PartialEq)]
enum Criteria {
    Same(Criterion),
    ByGroup { column: usize, groups: Groups },
}

#[derive(Clone, Debug, PartialEq)]
struct Override {
    column: usize,
    trigger: Trigger,
    lowest: Region,
}

#[derive(Clone, Debug, PartialEq)]
enum Trigger {
    AtLeast(Degree),
    Equal(Value),
}

/// The decision on one object.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Assessment<'a> {
    /// What the estimator makes of the object's terms.
    pub score: Degree,
    /// The region of the score, or a higher one that an override sets.
    pub region: Region,
    /// The name of that region's action.
    pub action: &'a str,
    /// The object's group, if there are groups.
    pub group: Option<&'a Group>,
    /// The column whose override raised the region, if one did.
    pub raised_by: Option<&'a str>,
}

impl Triage {
    /// Scores these attributes, and judges every object by one criterion.
    ///
    /// # Errors
    ///
    /// [`Error::Empty`] without attributes, and [`Error::Ambiguous`] if a name occurs twice.
    pub fn new(
        scale: Scale,
        attributes: impl IntoIterator<Item = impl AsRef<str>>,
        criterion: Criterion,
    ) -> Result<Self> {
        Self::checked(scale, attributes, Criteria::Same(criterion))
    }

    /// Scores these attributes, and judges each object by the criterion of the group that its cell
    /// in `column` belongs to.
    ///
    /// # Errors
    ///
    /// [`Error::Empty`] without attributes or groups, and [`Error::Ambiguous`] if a name occurs
    /// twice.
    pub fn by_group(
        scale: Scale,
        attributes: impl IntoIterator<Item = impl AsRef<str>>,
        column: &str,
        groups: Groups,
    ) -> Result<Self> {
        if groups.as_slice().is_empty() {
            return Err(Error::Empty {
                whole: "triage by group",
                part: "group",
            });
        }
        let attributes: Vec<_> = attributes.into_iter().collect();
        let criteria = Criteria::ByGroup {
            column: attributes.len(),
            groups,
        };
        let mut triage = Self::checked(scale, attributes, criteria)?;
        triage.columns.push(column.to_owned());
        check_distinct(&triage.columns)?;
        Ok(triage)
    }

    fn checked(
        scale: Scale,
        attributes: impl IntoIterator<Item = impl AsRef<str>>,
        criteria: Criteria,
    ) -> Result<Self> {
        let columns: Vec<String> = attributes
            .into_iter()
            .map(|name| name.as_ref().into())
            .collect();
        check_distinct(&columns)?;
        let term = |(name, term)| Ok((Value::of(name), scale.degree(term)?));
        let triage = Self {
            terms: scale
                .names()
                .iter()
                .zip(scale.terms())
                .map(term)
                .collect::<Result<_>>()?,
            scale,
            weights: vec![1.0; columns.len()],
            columns,
            criteria,
            overrides: Vec::new(),
            actions: Region::ALL.map(|region| region.action().to_owned()),
        };
        triage.with_some_weight()
    }

    /// Sets the weight of an attribute, which is 1 until then.
    ///
    /// # Errors
    ///
    /// [`Error::Unknown`] if the attribute is not scored, [`Error::Cell`] for a weight outside 0 to
    /// 10¹⁰⁰ (which keeps sums finite), and [`Error::Empty`] if all weights would be 0.
    pub fn weight(mut self, attribute: &str, weight: f64) -> Result<Self> {
        let index = position("attributes", &self.columns[..self.weights.len()], attribute)?;
        if !(0.0..=1e100).contains(&weight) {
            let error = Error::out_of_range("weight", weight, "from 0 to 1e100");
            return Err(error.in_column(index, attribute));
        }
        self.weights[index] = weight;
        self.with_some_weight()
    }

    fn with_some_weight(self) -> Result<Self> {
        if self.weights.iter().all(|&weight| weight == 0.0) {
            return Err(Error::Empty {
                whole: "triage",
                part: "attribute with a weight above 0",
            });
        }
        Ok(self)
    }

    /// Puts an object at least into the region `lowest`, whatever its score.
    ///
    /// On a scored attribute, `value` is a term, and any higher term counts as well. Any other
    /// column joins the [columns](Self::columns), and must equal `value`, in any letter case.
    ///
    /// # Errors
    ///
    /// [`Error::Cell`] if the column is scored and `value` is no term.
    pub fn at_least(mut self, column: &str, value: impl Cell, lowest: Region) -> Result<Self> {
        let index = self
            .columns
            .iter()
            .position(|name| name == column)
            .unwrap_or_else(|| {
                self.columns.push(column.to_owned());
                self.columns.len() - 1
            });
        let trigger = match index < self.weights.len() {
            true => Trigger::AtLeast(
                self.degree(&value)
                    .map_err(|error| error.in_column(index, column))?,
            ),
            false => Trigger::Equal(Value::of(&value)),
        };
        self.overrides.push(Override {
            column: index,
            trigger,
            lowest,
        });
        Ok(self)
    }

    /// Names the actions of the positive, boundary and negative regions. Until then they are
    /// `accept`, `defer` and `reject`.
    pub fn actions(mut self, names: [impl Into<String>; 3]) -> Self {
        self.actions = names.map(Into::into);
        self
    }

    /// The names of the cells that an object has: the scored attributes, then the group's column,
    /// then the other columns of overrides.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Decides one object, which has a cell for each of the [columns](Self::columns).
    ///
    /// # Errors
    ///
    /// [`Error::Length`] for another number of cells. [`Error::Cell`] for an unknown term or group,
    /// and for a missing cell, since nothing says what it would have added.
    pub fn assess(&self, cells: &[impl Cell]) -> Result<Assessment<'_>> {
        check_length("cells", self.columns.len(), cells.len())?;
        let at = |column: usize| move |error: Error| error.in_column(column, &self.columns[column]);
        let read = |column: usize| self.degree(&cells[column]).map_err(at(column));
        let degrees = (0..self.weights.len())
            .map(read)
            .collect::<Result<Vec<_>>>()?;
        let (group, criterion) = match &self.criteria {
            Criteria::Same(criterion) => (None, criterion),
            &Criteria::ByGroup { column, ref groups } => {
                let (group, criterion) = groups
                    .find(&Value::of(&cells[column]))
                    .map_err(at(column))?;
                (Some(group), criterion)
            }
        };
        let weighted = degrees.iter().copied().zip(self.weights.iter().copied());
        let score = criterion.estimator.weighted_score(weighted);
        let (mut region, mut raised_by) = (criterion.thresholds.region(score), None);
        for &Override {
            column,
            ref trigger,
            lowest,
        } in &self.overrides
        {
            let applies = match trigger {
                Trigger::AtLeast(least) => degrees[column] >= *least,
                Trigger::Equal(value) => match Value::of(&cells[column]) {
                    Value::Missing if *value != Value::Missing => {
                        return Err(at(column)(Error::Missing));
                    }
                    found => found.resembles(value),
                },
            };
            if applies && lowest > region {
                (region, raised_by) = (lowest, Some(self.columns[column].as_str()));
            }
        }
        let action = Region::ALL
            .iter()
            .take_while(|&&other| other != region)
            .count();
        Ok(Assessment {
            score,
            region,
            action: &self.actions[action],
            group,
            raised_by,
        })
    }

    fn degree(&self, cell: &impl Cell) -> Result<Degree> {
        let spelling = cell.spelling();
        if let Some(index) = self
            .scale
            .names()
            .iter()
            .position(|name| Some(&**name) == spelling)
        {
            return Ok(self.terms[index].1);
        }
        let value = Value::of(cell);
        match self.terms.iter().find(|(term, _)| term.resembles(&value)) {
            Some(&(_, degree)) => Ok(degree),
            None if value == Value::Missing => Err(Error::Missing),
            None => Ok(self.scale.degree(self.scale.term(&value.to_string())?)?),
        }
    }
}
