//! New objects from a second file, in the attributes of a context.

use std::collections::HashMap;

use anyhow::{Result, bail};
use fca::Context;
use indexmap::IndexSet;

use crate::input::{Cell, Table, find_name};

/// Objects with those of their attributes that a context knows.
#[derive(Default)]
pub(crate) struct Queries {
    pub(crate) names: Vec<String>,
    pub(crate) records: Vec<Vec<usize>>,
    /// The attributes and values that the context does not know.
    pub(crate) unknown: IndexSet<String>,
}

impl Queries {
    /// Matches the attributes of the objects in `new` with those of `context`, by name.
    pub(super) fn of_context(context: &Context, new: &Context) -> Result<Self> {
        let names = context.attributes();
        let indices: HashMap<&String, usize> = names.iter().zip(0..).collect();
        let in_any_case: HashMap<String, usize> = names
            .iter()
            .map(|name| name.to_lowercase())
            .zip(0..)
            .collect();
        let mut unknown = IndexSet::new();
        let places = Vec::from_iter(new.attributes().iter().map(|name| {
            let place = indices
                .get(name)
                .or_else(|| in_any_case.get(&name.to_lowercase()))
                .copied();
            unknown.extend(place.is_none().then(|| name.clone()));
            place
        }));
        if !places.is_empty() && places.iter().all(Option::is_none) {
            bail!(
                "the context has none of these attributes, such as `{}`",
                new.attributes()[0]
            );
        }
        Ok(Self {
            names: new.objects().to_vec(),
            records: new
                .rows()
                .map(|row| row.filter_map(|at| places[at]).collect())
                .collect(),
            unknown,
        })
    }

    /// Scales the rows of `table` as `context` was scaled. A missing cell says nothing.
    pub(super) fn of_table(context: &Context, mut table: Table) -> Result<Self> {
        let (id, mut queries) = (table.id_column(), Self::default());
        let mut columns = Vec::new();
        for column in table.attribute_columns(&[]) {
            let name = &table.columns()[column];
            match context.scaled_column(name) {
                Some(scaled) => columns.push((column, scaled)),
                None => drop(queries.unknown.insert(name.clone())),
            }
        }
        if columns.is_empty() {
            bail!(
                "{}: none of its columns is one of those that were scaled",
                table.file()
            );
        }
        while let Some(row) = table.next_row()? {
            let mut record = Vec::new();
            for &(column, name) in &columns {
                let Some(cell) = row.cell(column).present() else {
                    continue;
                };
                match scaled(context, name, cell)? {
                    Some(attributes) => record.extend(attributes),
                    None => drop(queries.unknown.insert(format!("{name}={}", cell.text()))),
                }
            }
            queries.names.push(row.name(id));
            queries.records.push(record);
        }
        Ok(queries)
    }
}

/// The attributes of a cell: as a category, or else as a number in the table's notation.
fn scaled(context: &Context, column: &str, cell: Cell<'_>) -> Result<Option<Vec<usize>>> {
    let name = format!("{column}={}", cell.text());
    if let Ok(attribute) = context.attribute(&name) {
        return Ok(Some(vec![attribute]));
    }
    let in_any_case = || {
        Some(vec![
            find_name("attribute", &name, context.attributes()).ok()?,
        ])
    };
    Ok(match cell.as_number()? {
        Some(number) => context.attributes_for(column, &number.to_string()).ok(),
        None => context
            .attributes_for(column, cell.text())
            .ok()
            .or_else(in_any_case),
    })
}
