//! Attributes as users name them, scaled ones included.

use anyhow::{Result, bail};
use fca::Context;
use indexmap::IndexSet;

use crate::input::{find_name, rejoin};

/// The attributes that the values of one option name. `age=30` finds the interval that holds 30.
pub(super) fn named(context: &Context, arguments: &[String]) -> Result<Vec<usize>> {
    let each = items(context, arguments).map(|wanted| one(context, &wanted));
    Ok(each.collect::<Result<Vec<_>>>()?.concat())
}

/// As [`named`], and the name of a scaled column stands for all of its values.
pub(super) fn or_columns(context: &Context, arguments: &[String]) -> Result<Vec<usize>> {
    let mut attributes = Vec::new();
    for wanted in items(context, arguments) {
        let values = Vec::from_iter(of_column(context, &wanted));
        match one(context, &wanted) {
            Ok(found) => attributes.extend(found),
            Err(unknown) if values.is_empty() => return Err(unknown),
            Err(_) => attributes.extend(values),
        }
    }
    Ok(attributes)
}

/// The attributes of a scaled column, whose name may be in any letter case.
fn of_column(context: &Context, name: &str) -> impl Iterator<Item = usize> {
    let column = context.scaled_column(name);
    (0..context.attribute_count()).filter(move |&at| {
        context
            .origin(at)
            .is_some_and(|origin| Some(origin.column.as_str()) == column)
    })
}

/// The attribute of this name, or those that scaling gives to `column=value`.
fn one(context: &Context, wanted: &str) -> Result<Vec<usize>> {
    match find_name("attribute", wanted, context.attributes()) {
        Ok(attribute) => Ok(vec![attribute]),
        Err(unknown) => match context.attributes_named(wanted) {
            Err(lowest @ fca::Error::LowestLevel { .. }) => {
                bail!("{lowest}; --interordinal gives it one")
            }
            scaled => scaled.or(Err(unknown)),
        },
    }
}

/// Commas separate names, except within the name of an attribute or of a scaled column.
fn items(context: &Context, arguments: &[String]) -> impl Iterator<Item = String> {
    let columns = context.origins().flatten().map(|origin| &origin.column);
    let known = IndexSet::<_>::from_iter(context.attributes().iter().chain(columns));
    let known = Vec::from_iter(known);
    let split = move |argument: &String| rejoin(&Vec::from_iter(argument.split(',')), &known);
    let items = arguments.iter().flat_map(split);
    let items = items.map(|item| item.trim().to_owned());
    items.filter(|item| !item.is_empty())
}
