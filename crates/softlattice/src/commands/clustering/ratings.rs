//! Reads a table of T-spherical grades.

use anyhow::{Context, Result, bail};
use indexmap::IndexMap;
use ndarray::Array2;
use simclust::{Error, Neutrosophic, TSpherical};

use crate::input::{Cell, Row, Table, find_name};

const GRADES: &str = "grades such as (0.4, 0.3, 0.2) or (0.4, 0.2)";
/// The endings of the columns that hold one grade each.
const ENDINGS: [&str; 3] = [".t", ".i", ".f"];

/// Named objects, rated on named attributes.
pub(super) struct Ratings {
    /// Where the names come from.
    pub(super) id: String,
    pub(super) names: Vec<String>,
    pub(super) attributes: Vec<String>,
    pub(super) table: simclust::Table,
}

type Attribute = (String, Place);

/// Where a file keeps one attribute.
#[derive(Clone, Copy)]
enum Place {
    Tuple(usize),
    /// Truth, indeterminacy unless the grades are pairs, and falsity.
    Columns(usize, Option<usize>, usize),
}

impl Ratings {
    pub(super) fn read(mut file: Table, power: Option<u32>) -> Result<Self> {
        let (id, attributes) = layout(&mut file)?;
        Self::read_rows(file, id, attributes, power, "--power N sets the power")
    }

    /// Reads further objects, with the same attributes in any order, and at the same power.
    pub(super) fn read_alike(&self, mut file: Table) -> Result<Self> {
        let (id, found) = layout(&mut file)?;
        let differ = || {
            format!(
                "{} does not have the attributes of the patterns",
                file.file()
            )
        };
        let names: Vec<&String> = found.iter().map(|(name, _)| name).collect();
        let mut order = Vec::new();
        for name in &self.attributes {
            order.push(find_name("attribute", name, &names).with_context(differ)?);
        }
        if let Some(extra) = (0..names.len()).find(|index| !order.contains(index)) {
            bail!("{}: it also has `{}`", differ(), names[extra]);
        }
        let attributes = order.iter().map(|&index| found[index].clone()).collect();
        let advice = "the power is that of the patterns, and --power N sets it for both files";
        Self::read_rows(file, id, attributes, Some(self.table.power()), advice)
    }

    fn read_rows(
        mut file: Table,
        id: Option<usize>,
        attributes: Vec<Attribute>,
        power: Option<u32>,
        advice: &str,
    ) -> Result<Self> {
        let (attributes, places): (Vec<_>, Vec<_>) = attributes.into_iter().unzip();
        let (mut names, mut lines, mut cells) = (Vec::new(), Vec::new(), Vec::new());
        let mut are_pairs = vec![None; file.columns().len()];
        while let Some(row) = file.next_row()? {
            names.push(row.name(id));
            lines.push(row.line());
            for place in &places {
                let grades = place.grades(row)?;
                // Among triples, a pair is more likely a dropped grade than a number without one.
                if let Place::Tuple(column) = *place {
                    let cell = row.cell(column);
                    let is_pair = grades.indeterminacy.get() == 0.0
                        && cell.text().parse::<Neutrosophic>().is_err();
                    match *are_pairs[column].get_or_insert(is_pair) {
                        first if first == is_pair => {}
                        true => return Err(cell.expected("two grades, as in the cells above")),
                        false => return Err(cell.expected("three grades, as in the cells above")),
                    }
                }
                cells.push(grades);
            }
        }
        if names.is_empty() {
            bail!("{}: there are no objects below the header", file.file());
        }
        let cells = Array2::from_shape_vec((names.len(), places.len()), cells)?;
        let locate = |row: usize, column: usize, message: String| {
            let (Place::Tuple(column) | Place::Columns(column, ..)) = places[column];
            file.error_at(
                lines[row],
                column,
                format!("for `{}`, {message}", names[row]),
            )
        };
        let table = simclust::Table::from_grades(cells.view(), power).map_err(|e| match e {
            Error::PowerNeeded {
                row,
                column,
                least_power,
                ..
            } => {
                let message = format!(
                    "the grades {} need the power {least_power}; if they are right, \
                     give --power {least_power} or more",
                    cells[[row, column]]
                );
                locate(row, column, message)
            }
            Error::Cell { row, column, cause } => {
                match TSpherical::least_power(cells[[row, column]]) {
                    Some(_) => locate(row, column, format!("{cause} ({advice})")),
                    None => locate(row, column, cause.to_string()),
                }
            }
            other => other.into(),
        })?;
        let id = match id.map(|column| file.columns()[column].as_str()) {
            None => "the row number",
            Some("") => "the first column",
            Some(name) => name,
        };
        Ok(Self {
            id: id.to_owned(),
            names,
            attributes,
            table,
        })
    }
}

impl Place {
    fn grades(self, row: Row<'_>) -> Result<Neutrosophic> {
        match self {
            Self::Tuple(column) => tuple(row.cell(column)),
            Self::Columns(truth, indeterminacy, falsity) => {
                let grade = |column| {
                    let cell = row.cell(column);
                    simclust::Degree::new(cell.number()?).map_err(|error| cell.error(error))
                };
                Ok(Neutrosophic {
                    truth: grade(truth)?,
                    indeterminacy: indeterminacy.map(grade).transpose()?.unwrap_or_default(),
                    falsity: grade(falsity)?,
                })
            }
        }
    }
}

fn tuple(cell: Cell<'_>) -> Result<Neutrosophic> {
    // A number with a decimal comma, such as 0,1, is not the pair (0, 1).
    let is_number = !cell.text().starts_with('(') && cell.as_number()?.is_some();
    match TSpherical::parse_grades(cell.text()) {
        Ok(grades) if !is_number => Ok(grades),
        Err(error @ fuzzy_core::Error::OutOfRange { .. }) if !is_number => {
            Err(cell.error(format_args!("in `{}`, {error}", cell.text())))
        }
        _ if is_number => Err(cell.expected(&format!(
            "{GRADES}, or one grade in each of the columns NAME.t, NAME.i and NAME.f"
        ))),
        _ => Err(cell.expected(GRADES)),
    }
}

/// The column that names the objects, and the attributes.
fn layout(file: &mut Table) -> Result<(Option<usize>, Vec<Attribute>)> {
    let is_grade =
        |header: &str, text: &str| split_ending(header).is_some() || text.starts_with('(');
    let id = file.find_names(is_grade);

    // Each attribute's name as first written, and its columns: truth, indeterminacy, falsity, tuple.
    let mut found = IndexMap::<String, (&str, [Option<usize>; 4])>::new();
    for column in file.attribute_columns(id.as_slice()) {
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
        bail!("{}: there is no column of {GRADES}", file.file());
    }
    let has_indeterminacy = found.values().any(|(_, columns)| columns[1].is_some());
    let attributes = found.into_values().map(|(name, columns)| match columns {
        [None, None, None, Some(column)] => Ok((name.to_owned(), Place::Tuple(column))),
        [Some(t), i, Some(f), None] if i.is_some() == has_indeterminacy => {
            Ok((name.to_owned(), Place::Columns(t, i, f)))
        }
        [.., Some(_)] => bail!("{}: `{name}` is given both whole and in parts", file.file()),
        _ => {
            let missing = [0, 2].into_iter().find(|&part| columns[part].is_none());
            let ending = ENDINGS[missing.unwrap_or(1)];
            bail!("{}: the column `{name}{ending}` is missing", file.file())
        }
    });
    Ok((id, attributes.collect::<Result<_>>()?))
}

/// The attribute and the grade that a header such as `price.t` names.
fn split_ending(header: &str) -> Option<(&str, usize)> {
    let (name, ending) = header.split_at(header.rfind('.')?);
    let part = ENDINGS
        .iter()
        .position(|e| e.eq_ignore_ascii_case(ending))?;
    Some((name, part))
}
