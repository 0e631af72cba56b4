//! Attributes as users name them, scaled ones included.

use anyhow::{Result, bail};

use crate::input::find_name;

/// The attributes that the values of one option name.
pub(super) fn named(names: &[String], arguments: &[String]) -> Result<Vec<usize>> {
    let find = |wanted| find_name("attribute", wanted, names);
    items(names, arguments).map(find).collect()
}

/// As [`named`], and the name of a scaled column stands for all of its attributes.
pub(super) fn decisions(names: &[String], arguments: &[String]) -> Result<Vec<usize>> {
    let mut decisions = Vec::new();
    for wanted in items(names, arguments) {
        let in_column = |&at: &usize| {
            column(&names[at]).is_some_and(|column| column.to_lowercase() == wanted.to_lowercase())
        };
        let values: Vec<_> = (0..names.len()).filter(in_column).collect();
        match find_name("attribute", wanted, names) {
            Ok(attribute) => decisions.push(attribute),
            Err(unknown) if values.is_empty() => return Err(unknown),
            Err(_) => decisions.extend(values),
        }
    }
    Ok(decisions)
}

/// Refuses a condition from the column of a decision, which would give the answer away.
pub(super) fn check_apart(
    names: &[String],
    conditions: &[usize],
    decisions: &[usize],
) -> Result<()> {
    let related = same_columns(names, decisions);
    match conditions
        .iter()
        .find(|at| related.contains(at) && !decisions.contains(at))
    {
        Some(&at) => bail!(
            "`{}` comes from the column of a decision attribute, so it cannot be a condition",
            names[at]
        ),
        None => Ok(()),
    }
}

/// The attributes that tell nothing new: those from the columns of decisions, and from the columns
/// whose value a condition gives.
pub(super) fn settled(names: &[String], conditions: &[usize], decisions: &[usize]) -> Vec<usize> {
    let gives_value = |&&at: &&usize| !names[at].contains(">=") && !names[at].contains("<=");
    let known = conditions.iter().filter(gives_value).chain(decisions);
    same_columns(names, &known.copied().collect::<Vec<_>>())
}

fn same_columns(names: &[String], attributes: &[usize]) -> Vec<usize> {
    let columns: Vec<_> = attributes
        .iter()
        .filter_map(|&at| column(&names[at]))
        .collect();
    let is_among = |&at: &usize| column(&names[at]).is_some_and(|name| columns.contains(&name));
    (0..names.len()).filter(is_among).collect()
}

/// The column of a scaled attribute such as `odor=f` or `age>=20`.
fn column(attribute: &str) -> Option<&str> {
    let (column, _) = attribute.split_once('=')?;
    Some(column.strip_suffix(['<', '>']).unwrap_or(column))
}

/// Commas separate names, unless a whole argument is the name of an attribute.
fn items<'a>(names: &'a [String], arguments: &'a [String]) -> impl Iterator<Item = &'a str> {
    let split = |argument: &'a String| {
        argument.splitn(
            if names.contains(argument) {
                1
            } else {
                usize::MAX
            },
            ',',
        )
    };
    let items = arguments.iter().flat_map(split).map(str::trim);
    items.filter(|item| !item.is_empty())
}
