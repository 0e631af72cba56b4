//! The ways through a tree, as conditions.

use fuzzy_core::Thresholds;

use super::model::{Tree, Way};
use super::node::Question;
use crate::{Attribute, Condition, Requirement, Value};

impl Tree {
    /// Every way that a row can take, with the conditions for taking it.
    pub(crate) fn ways<'a>(
        &self,
        attributes: &[&'a Attribute],
        thresholds: Thresholds,
    ) -> Vec<(Vec<Condition<'a>>, Way<'_>)> {
        let mut ways = Vec::new();
        let mut waiting = vec![(Vec::new(), self.start(thresholds))];
        while let Some((conditions, way)) = waiting.pop() {
            let Some(split) = &way.nodes[way.nodes.len() - 1].split else {
                ways.push((conditions, way));
                continue;
            };
            let attribute = attributes[split.attribute];
            for (child, answer) in answers(&split.question, attribute)
                .into_iter()
                .enumerate()
                .rev()
            {
                let (conditions, mut way) = (
                    with(conditions.clone(), attribute.name(), answer),
                    way.clone(),
                );
                match split.children().nth(child) {
                    Some(child) => {
                        way.nodes.push(&self.nodes[child]);
                        waiting.push((conditions, way));
                    }
                    None => ways.push((conditions, way)),
                }
            }
        }
        ways
    }
}

/// What leads to each child, and then what stays behind, if anything does.
fn answers<'a>(question: &Question, attribute: &'a Attribute) -> Vec<Requirement<'a>> {
    let values = |categories: &[u32]| {
        Vec::from_iter(
            categories
                .iter()
                .map(|&index| &attribute.values()[index as usize]),
        )
    };
    let number = |over, up_to, or_missing| Requirement::Number {
        over,
        up_to,
        or_missing,
    };
    match *question {
        Question::UpTo {
            cut: f64::MAX,
            or_missing: false,
        } => {
            vec![
                number(None, None, false),
                Requirement::OneOf(vec![&Value::Missing]),
            ]
        }
        Question::UpTo { cut, or_missing } => {
            vec![
                number(None, Some(cut), or_missing),
                number(Some(cut), None, !or_missing),
            ]
        }
        Question::Among(ref listed) => vec![
            Requirement::OneOf(values(listed)),
            Requirement::NoneOf(values(listed)),
        ],
        Question::Which(ref listed) => {
            let each = listed.chunks(1).map(|one| Requirement::OneOf(values(one)));
            each.chain([Requirement::NoneOf(values(listed))]).collect()
        }
    }
}

/// Adds a condition, so that each attribute has one. A later answer lies within the earlier ones,
/// since its question was asked of the rows that gave those.
fn with<'a>(
    mut conditions: Vec<Condition<'a>>,
    attribute: &'a str,
    value: Requirement<'a>,
) -> Vec<Condition<'a>> {
    use Requirement::{NoneOf, Number, OneOf};
    let Some(earlier) = conditions
        .iter_mut()
        .find(|earlier| earlier.attribute == attribute)
    else {
        conditions.push(Condition { attribute, value });
        return conditions;
    };
    match (&mut earlier.value, value) {
        (OneOf(kept), NoneOf(barred)) => kept.retain(|value| !barred.contains(value)),
        (NoneOf(barred), NoneOf(more)) => {
            barred.extend(more);
            barred.sort_unstable();
        }
        (
            Number {
                over,
                up_to,
                or_missing,
            },
            Number {
                over: low,
                up_to: high,
                or_missing: also,
            },
        ) => {
            (*over, *up_to, *or_missing) = (low.or(*over), high.or(*up_to), also && *or_missing);
        }
        (earlier, later) => *earlier = later,
    }
    conditions
}
