//! `similarity`, and reading back the matrix that it writes.

use anyhow::{Result, bail};
use indexmap::IndexSet;
use ndarray::ArrayView2;
use simclust::{Error, SimilarityMatrix};

use super::measuring::Measuring;
use super::objects::Reader;
use crate::input::{Source, Table, find_name};
use crate::output::{Format, Section, Value};
use crate::session::Session;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A table with a row for each object, whose cells are numbers, words or grades (t, i, f)
    file: Source,

    #[command(flatten)]
    measuring: Measuring,
}

pub(super) fn run(options: &Options, session: &mut Session<'_>) -> Result<()> {
    let Options { file, measuring } = options;
    let reader = Reader::new(&measuring.ratings, &mut session.input)?;
    let objects = reader.read(file, &mut session.input)?;
    let similarity = measuring.similarity(&objects, &session.meter, session.limit)?;
    let shown = objects
        .ratings
        .table
        .head(session.output.format().shown_rows());
    let matrix = similarity.rows(&shown)?;

    let mut report = session.output.report()?;
    measuring.describe(&reader, &objects, &mut report)?;
    report.json("names", &objects.names)?;
    // JSON has the names apart. Elsewhere they head the rows, below an empty corner.
    let has_margin = report.format() != Format::Json;
    let corner = has_margin.then_some("");
    let header = corner.into_iter().chain(objects.names.iter().map(|n| &**n));
    let mut rows = report.rows(
        Section::new("matrix", header)
            .arrays()
            .total(objects.names.len()),
    )?;
    for (name, row) in objects.names.iter().zip(matrix) {
        let margin = has_margin.then(|| Value::from(name));
        rows.push(&Vec::from_iter(
            margin.into_iter().chain(row?.into_iter().map(Value::from)),
        ))?;
    }
    rows.finish()?;
    report.finish()
}

/// A square table with the same names above its columns and before its rows, in any order.
pub(super) fn read(mut file: Table, limit: usize) -> Result<(Vec<String>, SimilarityMatrix)> {
    let count = file.columns().len().saturating_sub(1);
    // The matrix is held twice while it is checked.
    if count.saturating_mul(count) > limit / 2 {
        bail!(Error::Limit {
            name: "similarities",
            limit,
            advice: "cluster the table of ratings instead, or raise the limit",
        });
    }
    let (mut lines, mut values) = (Vec::new(), Vec::new());
    let header = file.columns().get(1..).unwrap_or_default().to_vec();
    let mut columns = IndexSet::new();
    while let Some(row) = file.next_row()? {
        let name = row.cell(0);
        if !columns.insert(name.parse(|name| find_name("column", name, &header))?) {
            return Err(name.error(format_args!("`{}` has two rows", name.text())));
        }
        lines.push(row.line());
        for column in 1..=count {
            values.push(row.cell(column).number()?);
        }
    }
    if lines.len() != count || count == 0 {
        let (file, rows) = (file.file(), lines.len());
        bail!("{file}: expected a square matrix, found {rows} rows and {count} columns");
    }
    for row in values.chunks_mut(count) {
        let in_order: Vec<f64> = columns.iter().map(|&column| row[column]).collect();
        row.copy_from_slice(&in_order);
    }

    let locate =
        |row: usize, column: usize, why| file.error_at(lines[row], columns[column] + 1, why);
    match SimilarityMatrix::new(ArrayView2::from_shape((count, count), &values)?) {
        Ok(matrix) => Ok((columns.iter().map(|&c| header[c].clone()).collect(), matrix)),
        Err(Error::Cell { row, column, cause }) => Err(locate(row, column, cause.to_string())),
        Err(Error::Asymmetric {
            row,
            column,
            value,
            mirrored,
        }) => {
            let why = format!("the similarity is {value} here, but {mirrored} the other way");
            Err(locate(row, column, why))
        }
        Err(other) => Err(other.into()),
    }
}
