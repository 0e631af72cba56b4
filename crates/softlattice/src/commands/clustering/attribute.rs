//! Reads the ratings of one attribute, cell by cell.

use anyhow::Result;
use simclust::{Column, Degree, Neutrosophic, TSpherical, Terms};

use crate::input::{Cell, Row, find_name};

const GRADES: &str = "grades such as (0.4, 0.3, 0.2) or (0.4, 0.2)";

/// How a file writes an attribute.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// Its first rating will tell.
    Unknown,
    Numbers,
    Words,
    Tuples {
        are_pairs: bool,
    },
    /// The attribute's column has the truth, and these have the other grades.
    Parts {
        indeterminacy: Option<usize>,
        falsity: usize,
    },
}

/// An attribute, with the ratings that have been read.
pub(super) struct Attribute {
    pub(super) name: String,
    pub(super) column: usize,
    pub(super) form: Form,
    numbers: Vec<f64>,
    grades: Vec<Neutrosophic>,
}

impl Attribute {
    pub(super) fn new(name: &str, column: usize, form: Form) -> Self {
        Self {
            name: name.to_owned(),
            column,
            form,
            numbers: Vec::new(),
            grades: Vec::new(),
        }
    }

    /// A cell of the attribute in which the rating is missing. A scale may have `NA` as a word.
    pub(super) fn missing<'a>(&self, row: Row<'a>, terms: Option<&Terms>) -> Option<Cell<'a>> {
        let others = match self.form {
            Form::Parts {
                indeterminacy,
                falsity,
            } => [indeterminacy, Some(falsity)],
            _ => [None; 2],
        };
        let columns = [self.column]
            .into_iter()
            .chain(others.into_iter().flatten());
        let is_term = |cell: &Cell<'_>| terms.is_some_and(|t| t.grades(cell.text()).is_some());
        columns
            .map(|column| row.cell(column))
            .find(|cell| cell.is_missing() && !is_term(cell))
    }

    pub(super) fn read(&mut self, row: Row<'_>, terms: Option<&Terms>) -> Result<()> {
        let cell = row.cell(self.column);
        match self.form {
            Form::Unknown => {
                self.form = form_of(cell)?;
                return self.read(row, terms);
            }
            Form::Numbers => {
                let number = cell.as_number()?;
                self.numbers
                    .push(number.ok_or_else(|| cell.expected("a number, as in the other cells"))?);
            }
            Form::Words => {
                let grades = terms.and_then(|terms| terms.grades(cell.text()));
                self.grades
                    .push(grades.ok_or_else(|| self.unknown_word(cell, terms))?);
            }
            Form::Tuples { are_pairs } => {
                let grades = tuple(cell)?;
                // Among triples, a pair is more likely a dropped grade than a number without one.
                if (grades.indeterminacy == Degree::ZERO && is_pair(cell)) != are_pairs {
                    let count = if are_pairs { "two" } else { "three" };
                    return Err(cell.expected(&format!("{count} grades, as in the other cells")));
                }
                self.grades.push(grades);
            }
            Form::Parts {
                indeterminacy,
                falsity,
            } => {
                let grades = grades_in_columns(row, self.column, indeterminacy, falsity)?;
                self.grades.push(grades);
            }
        }
        Ok(())
    }

    /// Whether the ratings are the numbers of the `rows`, counted from 0 or from 1.
    pub(super) fn counts(&self, rows: &[usize]) -> bool {
        let from = |start: usize| {
            (rows.iter().map(|row| (row + start) as f64)).eq(self.numbers.iter().copied())
        };
        from(0) || from(1)
    }

    /// Hands over the ratings that have been read.
    pub(super) fn take_ratings(&mut self) -> Column {
        match self.form {
            Form::Numbers => Column::Numbers(std::mem::take(&mut self.numbers)),
            _ => Column::Grades(std::mem::take(&mut self.grades)),
        }
    }

    fn unknown_word(&self, cell: Cell<'_>, terms: Option<&Terms>) -> anyhow::Error {
        let (word, name) = (cell.text(), &self.name);
        let exclude = format!("--exclude {} leaves the column out", shell_word(name));
        match terms.and_then(|terms| find_name("term", word, terms.names()).err()) {
            Some(unknown) if !self.grades.is_empty() => cell.error(format_args!(
                "{unknown}. Correct the cell, or add the word to the scale"
            )),
            _ if word.contains(char::is_numeric) => cell.error(format_args!(
                "`{word}` is not a plain number. Remove any unit or other text, or give such words \
                 as --terms; otherwise {exclude}, and --rater COL names a column of raters"
            )),
            Some(unknown) => cell.error(format_args!(
                "{unknown}. Add the word to the scale if it is a rating; otherwise {exclude}, \
                 and --rater COL names a column of raters"
            )),
            None => cell.error(format_args!(
                "`{word}` is neither a number nor {GRADES}. If it is a rating, give the scale from \
                 lowest to highest, as in --terms poor,fair,good; otherwise {exclude}, and \
                 --rater COL names a column of raters"
            )),
        }
    }
}

fn shell_word(name: &str) -> String {
    match name
        .chars()
        .all(|c| c.is_alphanumeric() || "_.-".contains(c))
    {
        true => name.to_owned(),
        false => format!("\"{name}\""),
    }
}

/// The grades of a row that has a column for each. Without one for the indeterminacy, that is 0.
pub(super) fn grades_in_columns(
    row: Row<'_>,
    truth: usize,
    indeterminacy: Option<usize>,
    falsity: usize,
) -> Result<Neutrosophic> {
    let grade = |column| {
        let cell = row.cell(column);
        Degree::new(cell.number()?).map_err(|error| cell.error(error))
    };
    Ok(Neutrosophic {
        truth: grade(truth)?,
        indeterminacy: indeterminacy.map(grade).transpose()?.unwrap_or_default(),
        falsity: grade(falsity)?,
    })
}

/// Whether `text` is meant as grades, even if they are not valid.
pub(super) fn looks_like_grades(text: &str) -> bool {
    text.starts_with('(') || TSpherical::parse_grades(text).is_ok()
}

fn form_of(cell: Cell<'_>) -> Result<Form> {
    Ok(if is_number(cell)? {
        Form::Numbers
    } else if looks_like_grades(cell.text()) {
        Form::Tuples {
            are_pairs: is_pair(cell),
        }
    } else {
        Form::Words
    })
}

/// A number with a decimal comma, such as 0,1, is not the pair (0, 1).
fn is_number(cell: Cell<'_>) -> Result<bool> {
    Ok(!cell.text().starts_with('(') && cell.as_number()?.is_some())
}

fn is_pair(cell: Cell<'_>) -> bool {
    cell.text().parse::<Neutrosophic>().is_err()
}

fn tuple(cell: Cell<'_>) -> Result<Neutrosophic> {
    match TSpherical::parse_grades(cell.text()) {
        Ok(grades) if !is_number(cell)? => Ok(grades),
        Err(error @ fuzzy_core::Error::OutOfRange { .. }) => {
            Err(cell.error(format_args!("in `{}`, {error}", cell.text())))
        }
        _ => Err(cell.expected(GRADES)),
    }
}
