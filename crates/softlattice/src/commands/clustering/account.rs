//! Says how a table was read: what became of each column, and who rated.

use anyhow::Result;
use simclust::{Conversion, Terms};

use super::attribute::Form;
use super::objects::Objects;
use crate::output::{Format, Report, Value, readable};

/// Gives the account of the main table.
pub(super) fn write(
    objects: &Objects,
    terms: Option<&Terms>,
    report: &mut Report<'_>,
) -> Result<()> {
    report.fact("id", &objects.id)?;
    let (mut columns, mut lists) = (Vec::new(), [const { Vec::new() }; 4]);
    let [words, numbers, grades, left_out] = &mut lists;
    for (attribute, conversion) in objects.attributes.iter().zip(&objects.ratings.conversions) {
        let (name, mut range) = (&attribute.name, Vec::new());
        let read_as = match *conversion {
            Conversion::Range { low, high, clamped } => {
                numbers.push(format!("{name} ({} to {})", readable(low), readable(high)));
                range = vec![
                    ("low", low.into()),
                    ("high", high.into()),
                    ("clamped", clamped.into()),
                ];
                "numbers"
            }
            Conversion::Constant => {
                left_out.push(format!("{name} (constant)"));
                "constant"
            }
            _ if attribute.form == Form::Words => {
                words.push(name.clone());
                "words"
            }
            _ => {
                grades.push(name.clone());
                "grades"
            }
        };
        let parts = [("name", Value::from(name)), ("read_as", read_as.into())];
        columns.push(Value::record(parts.into_iter().chain(range)));
    }
    if let Some(name) = &objects.row_numbers {
        left_out.insert(0, format!("{name} (row numbers)"));
        columns.insert(
            0,
            Value::record([("name", &**name), ("read_as", "row numbers")]),
        );
    }
    if grades.len() == columns.len() {
        // Nothing was converted.
        grades.clear();
    }
    let terms = terms.filter(|_| !words.is_empty());

    report.json("columns", &columns)?;
    if report.format() != Format::Json {
        let keys = [
            "words",
            "numbers, scaled by their range",
            "grades",
            "columns left out",
        ];
        for (key, list) in keys.into_iter().zip(lists) {
            write_list(key, list, report)?;
        }
    }
    if let Some(terms) = terms {
        let each = terms
            .names()
            .iter()
            .filter_map(|name| Some((name, terms.grades(name)?.grades())));
        let shown = each.clone().map(|(name, grades)| {
            format!(
                "{name} ({})",
                grades.map(|grade| readable(grade.get())).join(", ")
            )
        });
        match report.format() {
            Format::Json => report.fact(
                "terms",
                Value::record(each.map(|(name, grades)| (name, Value::list(grades)))),
            )?,
            _ => report.fact("terms", Value::list(shown))?,
        }
    }
    write_rows(objects, "", report)
}

/// What is particular to the rows of one file. `prefix` starts each key.
pub(super) fn write_rows(objects: &Objects, prefix: &str, report: &mut Report<'_>) -> Result<()> {
    let conversions = objects.attributes.iter().zip(&objects.ratings.conversions);
    let clamped = conversions.filter_map(|(attribute, conversion)| match conversion {
        Conversion::Range {
            clamped: count @ 1..,
            ..
        } => Some(format!("{count} in {}", attribute.name)),
        _ => None,
    });
    write_list(&format!("{prefix}clamped_to_the_range"), clamped, report)?;
    if !objects.rater_weights.is_empty() {
        let raters = objects
            .raters
            .names
            .iter()
            .zip(objects.rater_weights.iter().copied());
        report.fact(&format!("{prefix}rater_weights"), Value::record(raters))?;
    }
    write_list(
        &format!("{prefix}not_rated_by_all"),
        objects.raters.partly_rated(),
        report,
    )?;
    if !objects.incomplete.is_empty() {
        report.fact(
            &format!("{prefix}incomplete_rows_left_out"),
            objects.incomplete.len(),
        )?;
    }
    write_list(&format!("{prefix}incomplete"), &objects.incomplete, report)
}

/// A fact that is a list, unless that is empty.
fn write_list<'v>(
    key: &str,
    items: impl IntoIterator<Item = impl Into<Value<'v>>>,
    report: &mut Report<'_>,
) -> Result<()> {
    let mut items = items.into_iter().peekable();
    match items.peek() {
        Some(_) => report.fact(key, Value::list(items)),
        None => Ok(()),
    }
}
