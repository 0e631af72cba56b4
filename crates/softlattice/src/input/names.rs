//! Looks up a name that a user typed.

use anyhow::{Result, anyhow};

/// An unknown name lists all the known ones if there are this few, and otherwise only near ones.
const LISTED: usize = 12;

/// The index of `wanted` among `known`: the exact name, or else the only one in another letter case.
pub(super) fn position(wanted: &str, known: &[impl AsRef<str>]) -> Option<usize> {
    let wanted = wanted.trim();
    known
        .iter()
        .position(|name| name.as_ref() == wanted)
        .or_else(|| {
            let wanted = wanted.to_lowercase();
            let mut matches =
                (0..known.len()).filter(|&index| known[index].as_ref().to_lowercase() == wanted);
            matches.next().filter(|_| matches.next().is_none())
        })
}

/// Like a lookup in any letter case, with an error that suggests the near names. `kind` says what
/// the names are of, as in `column`.
pub(crate) fn find_name(kind: &str, wanted: &str, known: &[impl AsRef<str>]) -> Result<usize> {
    position(wanted, known).ok_or_else(|| {
        let names: Vec<&str> = known
            .iter()
            .map(AsRef::as_ref)
            .filter(|name| !name.is_empty())
            .collect();
        let near = near_names(wanted, &names);
        let suggestion = match near.is_empty() {
            true => String::new(),
            false => format!(" (did you mean `{}`?)", near.join("` or `")),
        };
        let choices = match names.len() {
            0 => "there are none".to_owned(),
            1..=LISTED => format!("there are: {}", names.join(", ")),
            count => format!("there are {count}: {}, …", names[..LISTED].join(", ")),
        };
        anyhow!("no {kind} is called `{wanted}`{suggestion}; {choices}")
    })
}

fn near_names<'a>(wanted: &str, names: &[&'a str]) -> Vec<&'a str> {
    let wanted = wanted.trim().to_lowercase();
    let nearness = |name: &'a str| (strsim::jaro_winkler(&wanted, &name.to_lowercase()), name);
    let mut near: Vec<_> = names
        .iter()
        .copied()
        .map(nearness)
        .filter(|(score, _)| *score > 0.75)
        .collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    near.into_iter().take(3).map(|(_, name)| name).collect()
}

/// The names in a list that was split at commas, with the parts of any `known` name put together again.
pub(crate) fn rejoin(list: &[impl AsRef<str>], known: &[impl AsRef<str>]) -> Vec<String> {
    let parts: Vec<&str> = list.iter().map(AsRef::as_ref).collect();
    let most_parts = known
        .iter()
        .map(|name| name.as_ref().split(',').count())
        .fold(1, usize::max);
    let (mut rest, mut names) = (&parts[..], Vec::new());
    while !rest.is_empty() {
        let is_name = |&count: &usize| position(&rest[..count].join(","), known).is_some();
        let count = (2..=most_parts.min(rest.len())).rfind(is_name).unwrap_or(1);
        names.push(rest[..count].join(","));
        rest = &rest[count..];
    }
    names
}
