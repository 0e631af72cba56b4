//! Rules: conditions in words, each set with its verdict.

use std::cmp::Reverse;
use std::fmt;

use crate::entropy::{Scorer, is_mixed, rows_by_label, split};
use crate::regions::share_in_small;
use crate::{DecisionTable, Degree, Regions, Tally, Value, Verdict};

/// What a cell must hold.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Requirement<'t> {
    /// One of these values. An interval of the table is given by its label.
    OneOf(Vec<&'t Value>),
    /// Any other value than these, even one that the table did not have.
    NoneOf(Vec<&'t Value>),
    /// A number within bounds.
    Number {
        /// What it must exceed.
        over: Option<f64>,
        /// What it may not exceed.
        up_to: Option<f64>,
        /// Whether a missing value passes too.
        or_missing: bool,
    },
}

/// An attribute, and what its cell must hold.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Condition<'t> {
    /// The attribute's name.
    pub attribute: &'t str,
    /// What its cell must hold.
    pub value: Requirement<'t>,
}

/// Conditions that put every object that meets them into one region.
///
/// ```
/// use roughdec::{DecisionTable, Schema, ThreeWay};
///
/// let rows = (1..=60).map(|dose| [dose, i32::from(dose > 42)]);
/// let table = DecisionTable::from_rows(&Schema::new(["dose"], "works")?, rows)?;
/// let rules = ThreeWay::from_losses("0,2,6,8,2,0".parse()?).target(1).rules(&table)?;
/// assert_eq!(rules[0].to_string(), "dose = over 42.5: accept 1 (support 18, probability 0.93)");
/// assert_eq!(rules[1].premise(), "dose = (up to 42.5 or ?)");
/// # Ok::<(), roughdec::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Rule<'t> {
    /// What an object must have, with the most telling attribute first.
    pub conditions: Vec<Condition<'t>>,
    /// The region of those objects, with their number and their probability.
    pub verdict: Verdict<'t>,
}

/// Rules that give each row of a table exactly its region. They are the leaves of a tree that always
/// asks for the attribute of least conditional entropy, so each row meets one.
pub(crate) fn describe<'t>(table: &'t DecisionTable, regions: &Regions<'t>) -> Vec<Rule<'t>> {
    let classes = regions.classes_as_rows(table);
    let label = |class| regions.value_index(class) as u32 * 3 + regions.regions[class] as u32;
    let labels: Vec<u32> = (0..regions.labels.count).map(label).collect();
    let scorer = Scorer::new(&classes, &labels);
    let mut scores = scorer.scores();

    let mut rules = Vec::new();
    let mut rows = rows_by_label(&labels);
    rows.retain(|&class| regions.tallies[class as usize].size > 0);
    let mut branches = vec![(Vec::new(), &mut rows[..])];
    while let Some((conditions, rows)) = branches.pop() {
        if is_mixed(rows, &labels) {
            scorer.add(&mut scores, rows);
        }
        if let Some(best) = scores.take_best() {
            let (attribute, codes) = (
                &table.conditions()[best].attribute,
                &classes.conditions()[best].codes,
            );
            let first = branches.len();
            for part in split(rows, codes) {
                let condition = Condition {
                    attribute: attribute.name(),
                    value: Requirement::OneOf(vec![
                        &attribute.values()[codes.at(part[0] as usize) as usize],
                    ]),
                };
                branches.push(([&conditions[..], &[condition]].concat(), part));
            }
            branches[first..].reverse();
        } else if let Some(&class) = rows.first() {
            let mut tally = Tally::default();
            rows.iter()
                .for_each(|&class| tally += regions.tallies[class as usize]);
            let verdict = Verdict {
                support: tally.size,
                probability: tally.share(),
                ..regions.verdict(class as usize)
            };
            rules.push(Rule {
                conditions,
                verdict,
            });
        }
    }
    in_order(rules)
}

/// Puts rules in order by region, from positive to negative, and then by falling support.
pub(crate) fn in_order(mut rules: Vec<Rule<'_>>) -> Vec<Rule<'_>> {
    rules.sort_by_key(|rule| Reverse((rule.verdict.region, rule.verdict.support)));
    rules
}

impl Rule<'_> {
    /// The share of the objects of `rules` whose rule has a [small](Regions::LEAST_EVIDENCE) support.
    pub fn small_classes(rules: &[Self]) -> Degree {
        share_in_small(rules.iter().map(|rule| rule.verdict.support))
    }

    /// The conditions as one phrase: `odor = n and habitat ≠ l`, or `always` if there are none.
    pub fn premise(&self) -> String {
        let phrases: Vec<String> = self.conditions.iter().map(Condition::to_string).collect();
        match phrases.is_empty() {
            true => "always".to_owned(),
            false => phrases.join(" and "),
        }
    }
}

impl fmt::Display for Requirement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |values: &[&Value], word| {
            Vec::from_iter(values.iter().map(ToString::to_string)).join(word)
        };
        match self {
            Self::OneOf(values) => f.write_str(&list(values, " or ")),
            Self::NoneOf(values) if values.len() == 1 => write!(f, "not {}", values[0]),
            Self::NoneOf(values) => write!(f, "neither {}", list(values, " nor ")),
            Self::Number {
                over,
                up_to,
                or_missing,
            } => {
                match (over, up_to) {
                    (None, None) => f.write_str("any number"),
                    (None, Some(up_to)) => write!(f, "up to {up_to}"),
                    (Some(over), None) => write!(f, "over {over}"),
                    (Some(over), Some(up_to)) => write!(f, "over {over} to {up_to}"),
                }?;
                f.write_str(if *or_missing { " or ?" } else { "" })
            }
        }
    }
}

impl fmt::Display for Condition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { attribute, value } = self;
        let is_one_phrase = match value {
            Requirement::NoneOf(values) if values.len() == 1 => {
                return write!(f, "{attribute} ≠ {}", values[0]);
            }
            Requirement::OneOf(values) | Requirement::NoneOf(values) => values.len() == 1,
            Requirement::Number { or_missing, .. } => !or_missing,
        };
        match is_one_phrase {
            true => write!(f, "{attribute} = {value}"),
            false => write!(f, "{attribute} = ({value})"),
        }
    }
}

impl fmt::Display for Rule<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Verdict {
            decision,
            probability,
            support,
            region,
        } = self.verdict;
        let (premise, action) = (self.premise(), region.action());
        write!(
            f,
            "{premise}: {action} {decision} (support {support}, probability {probability:.2})"
        )
    }
}
