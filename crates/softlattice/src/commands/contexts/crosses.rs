//! Tables whose cells are crosses or degrees.

use anyhow::{Result, bail};
use fca::{ComplexNeutrosophic, Context, Degree, GradedContext, Neutrosophic};
use ndarray::Array2;

use super::findings::Findings;
use crate::input::{Cell, Table};

/// What a file turned out to hold.
pub(super) enum Contents {
    Crisp(Context),
    Graded(GradedContext),
    /// None of its rows has been read yet.
    Neutrosophic(Box<Table>),
}

/// Reads the table as crisp, unless a cell lies strictly between 0 and 1.
pub(super) fn read(mut table: Table, has_names: bool, findings: &mut Findings) -> Result<Contents> {
    let is_cell = |_: &str, text: &str| is_value(text) || is_neutrosophic(text);
    let found = table.find_names(is_cell);
    let id = has_names.then_some(found.unwrap_or(0));
    // A second column of names, such as `id` beside `name`, is no attribute either.
    let attributes = table.attribute_columns(&[]);
    let is_attribute = |column| {
        attributes.binary_search(&column).is_ok() || table.starts_with_values(column, is_cell)
    };
    let columns: Vec<usize> = (0..table.columns().len())
        .filter(|&c| Some(c) != id && is_attribute(c))
        .collect();
    let Some(&first) = columns.first() else {
        bail!(
            "{}: the table has only one column, so no attributes; \
             --delimiter names another separator, and --from fimi, pairs or baskets reads lists split by spaces",
            table.file()
        );
    };
    if table.peek(first).is_some_and(is_neutrosophic) {
        if id.and_then(|id| table.peek(id)).is_none_or(is_neutrosophic) {
            bail!(
                "{}: a table of neutrosophic values needs a column of names",
                table.file()
            );
        }
        return Ok(Contents::Neutrosophic(Box::new(table)));
    }
    if let Some(column @ 1..) = id {
        findings.add("id", &table.columns()[column]);
    }

    let (mut objects, mut fractions, mut first_gap) = (Vec::new(), Vec::new(), None);
    let mut may_be_attribute = has_names && found.is_none();
    let mut next_crosses = || {
        let Some(row) = table.next_row()? else {
            return Ok(None);
        };
        let mut crosses = Vec::with_capacity(columns.len());
        for (attribute, &column) in columns.iter().enumerate() {
            let cell = row.cell(column);
            match degree(cell)? {
                Degree::ONE => crosses.push(attribute),
                Degree::ZERO if first_gap.is_none() && matches!(cell.text(), "" | "." | "-") => {
                    first_gap = Some(cell.expected("a degree, as in the rest of the table"));
                }
                Degree::ZERO => {}
                fraction => fractions.push(((objects.len(), attribute), fraction)),
            }
        }
        objects.push(row.name(id));
        may_be_attribute = may_be_attribute && is_value(row.cell(0).text());
        anyhow::Ok(Some(crosses))
    };
    // The rows go straight into the context, which holds a dense table as bits.
    let mut failure = None;
    let rows = std::iter::from_fn(|| next_crosses().map_err(|error| failure = Some(error)).ok()?);
    let crisp = Context::from_rows(columns.len(), rows)?;
    if let Some(error) = failure {
        return Err(error);
    }
    // Two objects may well be called 0 and 1, or x and y.
    if may_be_attribute && (objects.len() > 2 || objects.len() == 2 && objects[0] == objects[1]) {
        bail!(
            "{}: the first column, `{name}`, holds crosses or degrees, not names; \
             --no-names reads it as an attribute, and --id \"{name}\" as names",
            table.file(),
            name = table.columns()[0],
        );
    }

    let attributes = columns.iter().map(|&column| &table.columns()[column]);
    if fractions.is_empty() {
        let named = crisp.with_objects(objects)?.with_attributes(attributes)?;
        return Ok(Contents::Crisp(named));
    }
    if let Some(error) = first_gap {
        return Err(error);
    }
    let mut degrees = Array2::from_elem((objects.len(), columns.len()), Degree::ZERO);
    for (object, row) in crisp.rows().enumerate() {
        row.for_each(|attribute| degrees[(object, attribute)] = Degree::ONE);
    }
    for (place, fraction) in fractions {
        degrees[place] = fraction;
    }
    let context = GradedContext::from_degrees(objects, attributes, degrees.view())?;
    Ok(Contents::Graded(context))
}

#[inline]
fn degree(cell: Cell<'_>) -> Result<Degree> {
    match cell.text() {
        "" | "0" | "." => return Ok(Degree::ZERO),
        "X" | "x" | "1" => return Ok(Degree::ONE),
        _ => {}
    }
    let degree = match cell.as_number()? {
        Some(number) => Degree::new(number).ok(),
        None => Context::parse_cell(cell.text()).ok().map(Degree::from),
    };
    degree.ok_or_else(|| {
        let error = cell.expected("a cross, a blank or a degree from 0 to 1");
        anyhow::anyhow!(
            "{error}; --scale reads a table of categories and numbers, \
             and --from pairs or --from baskets a list"
        )
    })
}

fn is_value(text: &str) -> bool {
    Context::parse_cell(text).is_ok() || text.replace(',', ".").parse::<Degree>().is_ok()
}

fn is_neutrosophic(text: &str) -> bool {
    // A faulty value counts too, so that its own error is the one shown.
    text.starts_with('(') && text.contains([',', ';'])
        || text.parse::<Neutrosophic>().is_ok()
        || text.parse::<ComplexNeutrosophic>().is_ok()
}
