//! The regions of a table, in words.

use std::cmp::Reverse;
use std::fmt;

use crate::entropy::{Scorer, is_mixed, rows_by_label, split};
use crate::{DecisionTable, Result, Tally, ThreeWay, Value, Verdict};

/// An attribute with one of its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Condition<'t> {
    /// The attribute's name.
    pub attribute: &'t str,
    /// Its value, or the label of its interval.
    pub value: &'t Value,
}

/// Conditions that put every object that meets them into one region.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Rule<'t> {
    /// What an object must have, with the most telling attribute first.
    pub conditions: Vec<Condition<'t>>,
    /// The region of those objects, with their number and the share of members among them.
    pub verdict: Verdict<'t>,
}

impl ThreeWay {
    /// Short rules that give each row of the table exactly its [region](Self::regions).
    ///
    /// They are the leaves of a tree that always asks for the attribute of least conditional
    /// entropy, so each row meets one rule. They come by region from positive to negative, and
    /// then by falling support.
    pub fn rules<'t>(&self, table: &'t DecisionTable) -> Result<Vec<Rule<'t>>> {
        let regions = self.regions(table)?;
        let sizes = regions.tallies.iter().map(|tally| tally.size).collect();
        let classes = table.gather(&regions.labels.first_rows(), sizes);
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
                        value: &attribute.values()[codes.at(part[0] as usize) as usize],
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
        rules.sort_by_key(|rule| Reverse((rule.verdict.region, rule.verdict.support)));
        Ok(rules)
    }
}

impl Rule<'_> {
    /// The conditions as one phrase: `odor = n and habitat = l`, or `always` if there are none.
    pub fn premise(&self) -> String {
        let phrases: Vec<String> = self.conditions.iter().map(Condition::to_string).collect();
        match phrases.is_empty() {
            true => "always".to_owned(),
            false => phrases.join(" and "),
        }
    }
}

impl fmt::Display for Condition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.attribute, self.value)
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
