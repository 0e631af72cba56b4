//! Attributes as users name them, scaled ones included.

use anyhow::Result;
use fca::Context;

use crate::input::find_name;

/// The attributes that the values of one option name.
pub(super) fn named(context: &Context, arguments: &[String]) -> Result<Vec<usize>> {
    let names = context.attributes();
    let find = |wanted| find_name("attribute", wanted, names);
    items(names, arguments).map(find).collect()
}

/// As [`named`], and the name of a scaled column stands for all of its attributes.
pub(super) fn decisions(context: &Context, arguments: &[String]) -> Result<Vec<usize>> {
    let names = context.attributes();
    let mut decisions = Vec::new();
    for wanted in items(names, arguments) {
        let in_column = |&at: &usize| {
            (context.origin(at))
                .is_some_and(|origin| origin.column.to_lowercase() == wanted.to_lowercase())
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
