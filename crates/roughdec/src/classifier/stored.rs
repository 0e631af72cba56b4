//! The form in which a classifier is stored. What opens is checked, so that no file can make a
//! classifier panic.

use fuzzy_core::{Losses, Thresholds};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::fitted::Classifier;
use super::model::Model;
use crate::error::check_index;
use crate::table::{check_distinct, position};
use crate::tree::Format1Table;
use crate::{Attribute, Error, ErrorBound, Result, ThreeWay, Value};

type Version = crate::version::Version<2>;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: Version,
    decide_by: DecideBy,
    target: Target,
    attributes: Vec<String>,
    /// Format 1 has the counts of its training rows.
    #[serde(skip_serializing)]
    table: Option<Format1Table>,
    /// Format 2 has what was learnt from them.
    learnt: Option<Learnt>,
}

#[derive(Serialize, Deserialize)]
struct Learnt {
    consulted: Vec<Attribute>,
    decision: Attribute,
    only: Option<usize>,
    model: Model,
    bound: Option<ErrorBound>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum DecideBy {
    Thresholds(Thresholds),
    Losses(Losses),
}

/// An option would store no target and a missing target alike.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Target {
    Likeliest,
    Value(Value),
}

impl Serialize for Classifier {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            three_way,
            names,
            attributes,
            decision,
            only,
            model,
            bound,
            ..
        } = self.clone();
        let stored = Stored {
            version: Version::LATEST,
            decide_by: three_way
                .losses
                .map_or(DecideBy::Thresholds(three_way.thresholds), DecideBy::Losses),
            target: three_way.target.map_or(Target::Likeliest, Target::Value),
            attributes: names,
            table: None,
            learnt: Some(Learnt {
                consulted: attributes,
                decision,
                only,
                model,
                bound,
            }),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Classifier {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer)?
            .open()
            .map_err(de::Error::custom)
    }
}

impl Stored {
    fn open(self) -> Result<Classifier> {
        let mut three_way = match self.decide_by {
            DecideBy::Thresholds(thresholds) => ThreeWay::new(thresholds),
            DecideBy::Losses(losses) => ThreeWay::from_losses(losses),
        };
        if let Target::Value(value) = self.target {
            three_way = three_way.target(value);
        }
        let learnt = match (u32::from(self.version), self.table, self.learnt) {
            (1, Some(table), None) => {
                let (tree, consulted, decision) = table.migrate()?;
                Learnt {
                    consulted,
                    decision,
                    only: None,
                    model: Model::Rules(tree),
                    bound: None,
                }
            }
            (2, None, Some(learnt)) => learnt,
            _ => {
                return Err(Error::Damaged {
                    fault: "its parts are not those of its version",
                });
            }
        };

        let Learnt {
            consulted,
            decision,
            only,
            model,
            bound,
        } = learnt;
        let used: Vec<&str> = consulted
            .iter()
            .chain([&decision])
            .map(Attribute::name)
            .collect();
        check_distinct(&self.attributes)?;
        check_distinct(&used)?;
        check_index("decision value", only.unwrap_or(0), decision.values().len())?;
        let find = |used: &Attribute| position("attributes", &self.attributes, used.name());
        let classifier = Classifier {
            three_way: three_way.clone(),
            target: None,
            order: consulted.iter().map(find).collect::<Result<_>>()?,
            names: self.attributes,
            attributes: consulted,
            decision,
            only,
            model,
            bound: None,
        };
        (classifier.model).check(&classifier.attributes, classifier.estimated_values())?;
        Ok(Classifier {
            bound,
            ..classifier.with_three_way(&three_way)?
        })
    }
}
