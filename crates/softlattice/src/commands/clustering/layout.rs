//! Which columns of a table hold the names, the raters and the ratings.

use anyhow::{Result, bail};
use indexmap::IndexMap;
use simclust::Terms;

use super::attribute::{Attribute, Form, looks_like_grades};
use crate::input::Table;

/// The endings of the columns that hold one grade each.
const ENDINGS: [&str; 3] = [".t", ".i", ".f"];

pub(super) struct Layout {
    pub(super) id: Option<usize>,
    pub(super) rater: Option<usize>,
    pub(super) attributes: Vec<Attribute>,
}

impl Layout {
    pub(super) fn find(
        file: &mut Table,
        rater: Option<usize>,
        terms: Option<&Terms>,
    ) -> Result<Self> {
        let id = find_names(file, rater, terms);
        if rater.is_some() && (id.is_none() || id == rater) {
            bail!(
                "{}: with --rater, another column must name the objects; give it as --id COL",
                file.file()
            );
        }
        let others: Vec<usize> = id.into_iter().chain(rater).collect();

        // Each attribute's name as first written, and its columns: truth, indeterminacy, falsity, whole.
        let mut found = IndexMap::<String, (&str, [Option<usize>; 4])>::new();
        for column in file.attribute_columns(&others) {
            let header = file.columns()[column].as_str();
            let (name, part) = split_ending(header).unwrap_or((header, 3));
            let (_, columns) = found
                .entry(name.to_lowercase())
                .or_insert((name, [None; 4]));
            if columns[part].replace(column).is_some() {
                bail!("{}: two columns are called `{header}`", file.file());
            }
        }
        if found.is_empty() {
            bail!(
                "{}: there is no column of ratings beside the names",
                file.file()
            );
        }
        let has_indeterminacy = found.values().any(|(_, columns)| columns[1].is_some());
        let attributes = found.into_values().map(|(name, columns)| match columns {
            [None, None, None, Some(column)] => {
                // The words of a scale may be numbers, so one cell cannot tell.
                let has_words = file.starts_with_values(column, |_, text| is_term(terms, text));
                Ok(Attribute::new(
                    name,
                    column,
                    if has_words {
                        Form::Words
                    } else {
                        Form::Unknown
                    },
                ))
            }
            [Some(truth), indeterminacy, Some(falsity), None]
                if indeterminacy.is_some() == has_indeterminacy =>
            {
                Ok(Attribute::new(
                    name,
                    truth,
                    Form::Parts {
                        indeterminacy,
                        falsity,
                    },
                ))
            }
            [.., Some(_)] => bail!("{}: `{name}` is given both whole and in parts", file.file()),
            _ => {
                let missing = [0, 2].into_iter().find(|&part| columns[part].is_none());
                let ending = ENDINGS[missing.unwrap_or(1)];
                bail!("{}: the column `{name}{ending}` is missing", file.file())
            }
        });
        let attributes = attributes.collect::<Result<_>>()?;
        Ok(Self {
            id,
            rater,
            attributes,
        })
    }
}

/// The names are in the first column that holds no ratings. Beside nothing but grades, a first
/// column of whole numbers holds names too.
fn find_names(file: &mut Table, rater: Option<usize>, terms: Option<&Terms>) -> Option<usize> {
    let is_grade = |header: &str, text: &str| {
        split_ending(header).is_some() || (looks_like_grades(text) && !looks_like_number(text))
    };
    let is_whole = |_: &str, text: &str| text.parse::<u64>().is_ok();
    let mut others = (1..file.columns().len()).peekable();
    let is_numbered = others.peek().is_some()
        && others.all(|column| file.starts_with_values(column, is_grade))
        && file.starts_with_values(0, is_whole);
    let rater = rater.map(|column| file.columns()[column].clone());
    file.find_names(|header, text| {
        is_grade(header, text)
            || (looks_like_number(text) && !is_numbered)
            || is_term(terms, text)
            || rater.as_deref() == Some(header)
    })
}

fn is_term(terms: Option<&Terms>, text: &str) -> bool {
    terms.is_some_and(|terms| terms.grades(text).is_some())
}

/// Whatever its decimal mark and its separators turn out to be.
fn looks_like_number(text: &str) -> bool {
    text.replace([',', '.'], "")
        .parse()
        .is_ok_and(f64::is_finite)
}

/// The attribute and the grade that a header such as `price.t` names.
fn split_ending(header: &str) -> Option<(&str, usize)> {
    let (name, ending) = header.split_at(header.rfind('.')?);
    let part = ENDINGS
        .iter()
        .position(|e| e.eq_ignore_ascii_case(ending))?;
    Some((name, part))
}
