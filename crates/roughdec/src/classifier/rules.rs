//! A classifier of rules, in words.

use fuzzy_core::Thresholds;

use super::fitted::Classifier;
use super::model::Model;
use crate::rules::{describe, in_order};
use crate::{Attribute, DecisionTable, Method, Result, Rule, ThreeWay, Verdict};

impl ThreeWay {
    /// The rules of a table, by region from positive to negative and then by falling support.
    ///
    /// Under Pawlak's thresholds they describe the table: each of its rows meets one, and gets
    /// exactly its [region](Self::regions). Under any others they are the few
    /// [rules of a classifier](Classifier::rules), which are pruned to suit new rows.
    ///
    /// # Errors
    ///
    /// Those of [`regions`](Self::regions), or of [`fit`](Self::fit).
    pub fn rules<'t>(&self, table: &'t DecisionTable) -> Result<Vec<Rule<'t>>> {
        if self.thresholds == Thresholds::PAWLAK && self.max_error.is_none() {
            return Ok(describe(table, &self.regions(table)?));
        }
        let classifier = self.clone().method(Method::Rules).fit(table)?;
        let attribute = |&index: &usize| &*table.conditions()[index].attribute;
        let attributes: Vec<_> = classifier.order.iter().map(attribute).collect();
        Ok(classifier
            .rules_about(&attributes, table.decision())
            .unwrap_or_default())
    }
}

impl Classifier {
    /// The whole model, if it was fitted by [`Method::Rules`]. Every new row meets exactly one rule,
    /// and gets its verdict.
    pub fn rules(&self) -> Option<Vec<Rule<'_>>> {
        self.rules_about(&Vec::from_iter(self.attributes()), &self.decision)
    }

    /// The rules, with their words borrowed from these equals of our attributes and decision.
    fn rules_about<'a>(
        &self,
        attributes: &[&'a Attribute],
        decision: &'a Attribute,
    ) -> Option<Vec<Rule<'a>>> {
        let Model::Rules(tree) = &self.model else {
            return None;
        };
        let ways = tree.ways(attributes, self.three_way.thresholds).into_iter();
        let rules = ways.map(|(conditions, way)| {
            let estimate = way.estimate(self.estimated_values());
            let Verdict {
                probability,
                support,
                region,
                ..
            } = self.verdict(&estimate);
            let decision = &decision.values()[self.in_question(&estimate).0];
            Rule {
                conditions,
                verdict: Verdict {
                    decision,
                    probability,
                    support,
                    region,
                },
            }
        });
        Some(in_order(rules.collect()))
    }
}
