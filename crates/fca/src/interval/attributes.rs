//! Lists of attributes: their checks, and what their origins rule out.

use crate::{Context, Error, Result, Values};

/// The attributes in their given order without repeats, if the context has them all.
pub(super) fn checked(context: &Context, attributes: &[usize]) -> Result<Vec<usize>> {
    let count = context.attribute_count();
    let mut seen = vec![false; count];
    let mut distinct = Vec::with_capacity(attributes.len());
    for &index in attributes {
        Error::check_index("attribute", index, count)?;
        if !std::mem::replace(&mut seen[index], true) {
            distinct.push(index);
        }
    }
    Ok(distinct)
}

/// As [`checked`], and none of the conditions may be a decision.
pub(super) fn checked_conditions(
    context: &Context,
    conditions: &[usize],
    decisions: &[usize],
) -> Result<Vec<usize>> {
    let conditions = checked(context, conditions)?;
    match conditions.iter().find(|&index| decisions.contains(index)) {
        None => Ok(conditions),
        Some(&index) => {
            let name = context.attributes()[index].clone();
            Err(Error::DecisionAsCondition { index, name })
        }
    }
}

/// Refuses a condition from the column of a decision, which would give the answer away.
pub(super) fn check_apart(
    context: &Context,
    conditions: &[usize],
    decisions: &[usize],
) -> Result<()> {
    let is_related = context.shares_column(decisions.iter().copied());
    match conditions.iter().find(|&&index| is_related(index)) {
        None => Ok(()),
        Some(&index) => {
            let name = context.attributes()[index].clone();
            Err(Error::DecisionColumn { index, name })
        }
    }
}

/// The attributes that it is no use to look for: those from the columns of decisions, and from
/// the columns whose value a condition gives.
pub(super) fn settled(context: &Context, conditions: &[usize], decisions: &[usize]) -> Vec<usize> {
    let gives_value = |&&at: &&usize| {
        context.origin(at).is_some_and(|origin| {
            let values = &origin.values;
            !origin.negated
                && matches!(
                    values,
                    Values::One(_) | Values::Between { .. } | Values::Missing
                )
        })
    };
    let known = conditions.iter().filter(gives_value).chain(decisions);
    let is_related = context.shares_column(known.copied());
    (0..context.attribute_count())
        .filter(|&at| is_related(at))
        .collect()
}

/// The attributes that the conditions leave open, but for those that only mean "missing".
pub(super) fn open_attributes(context: &Context, conditions: &[usize]) -> Vec<usize> {
    let is_related = context.shares_column(conditions.iter().copied());
    let mut open = other_attributes(context, &[conditions]);
    open.retain(|&at| !is_related(at) && !context.means_missing(at));
    open
}

/// The attributes of the context that are in none of these lists.
pub(super) fn other_attributes(context: &Context, taken: &[&[usize]]) -> Vec<usize> {
    let mut is_free = vec![true; context.attribute_count()];
    for &attribute in taken.iter().copied().flatten() {
        is_free[attribute] = false;
    }
    (0..is_free.len()).filter(|&at| is_free[at]).collect()
}
