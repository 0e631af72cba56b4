//! A report is facts and sections of rows, which a command gives once for all three formats.
//!
//! | | Table | CSV | JSON |
//! |---|---|---|---|
//! | Fact | a line | a line on standard error | a key |
//! | Section | its head | its rows, unless it is an aside | a key with a list |

use std::io::{self, Write};

use anyhow::Result;
use serde::{Serialize, Serializer};

use super::sink::Sink;
use super::text_table::{HEAD_ROWS, TextTable};
use super::value::Value;
use crate::input::escape_formula;
use crate::meter::Meter;
use crate::terminal::printable;

/// The form of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Table,
    Csv,
    Json,
}

impl Format {
    /// How many rows of a section are written. A row may stop after as many cells.
    pub(crate) fn shown_rows(self) -> usize {
        if self == Self::Table {
            HEAD_ROWS
        } else {
            usize::MAX
        }
    }
}

/// What a row becomes in JSON.
#[derive(Clone, Copy)]
enum Shape {
    Object,
    Array,
    LastCell,
}

/// Describes a list of rows.
pub(crate) struct Section {
    key: &'static str,
    columns: Vec<String>,
    shape: Shape,
    is_aside: bool,
    total: Option<usize>,
}

impl Section {
    /// In JSON, `key` holds a list of objects, whose keys are `columns`.
    pub(crate) fn new(
        key: &'static str,
        columns: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let columns = columns.into_iter().map(Into::into).collect();
        Self {
            key,
            columns,
            shape: Shape::Object,
            is_aside: false,
            total: None,
        }
    }

    /// In JSON, each row is an array, as in `covers: [[lower, upper]]`.
    pub(crate) fn arrays(self) -> Self {
        Self {
            shape: Shape::Array,
            ..self
        }
    }

    /// In JSON, each row is its last cell alone, as in `clusters: [[name]]`.
    pub(crate) fn last_cells(self) -> Self {
        Self {
            shape: Shape::LastCell,
            ..self
        }
    }

    /// Whether to leave the section out of CSV, which holds only one.
    pub(crate) fn aside(self, is_aside: bool) -> Self {
        Self { is_aside, ..self }
    }

    /// How many rows there are in all, for a table to say when it shows only its head.
    pub(crate) fn total(self, total: usize) -> Self {
        Self {
            total: Some(total),
            ..self
        }
    }
}

/// A report being written.
pub(crate) struct Report<'a> {
    out: Sink<'a>,
    stderr: &'a mut (dyn Write + Send),
    meter: &'a Meter,
    format: Format,
    delimiter: u8,
    terminal_width: Option<u16>,
    previous: Option<Part>,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Fact,
    Section,
}

impl<'a> Report<'a> {
    pub(super) fn new(
        out: Sink<'a>,
        stderr: &'a mut (dyn Write + Send),
        meter: &'a Meter,
        format: Format,
        delimiter: u8,
        terminal_width: Option<u16>,
    ) -> Self {
        Self {
            out,
            stderr,
            meter,
            format,
            delimiter,
            terminal_width,
            previous: None,
        }
    }

    pub(crate) fn format(&self) -> Format {
        self.format
    }

    /// One named value, such as something that the command worked out by itself.
    pub(crate) fn fact<'v>(&mut self, key: &str, value: impl Into<Value<'v>>) -> Result<()> {
        let value = value.into();
        match self.format {
            Format::Json => self.json(key, &value),
            _ => self.remark(format_args!(
                "{}: {}",
                key.replace('_', " "),
                value.for_people()
            )),
        }
    }

    /// A sentence for people. JSON leaves it out.
    pub(crate) fn remark(&mut self, text: impl std::fmt::Display) -> Result<()> {
        let text = printable(&text.to_string());
        match self.format {
            Format::Table => {
                self.begin(Part::Fact, "")?;
                writeln!(self.out, "{text}")?;
            }
            Format::Csv => self.meter.say(self.stderr, &text),
            Format::Json => {}
        }
        Ok(())
    }

    /// A key that only JSON has.
    pub(crate) fn json(&mut self, key: &str, value: &(impl Serialize + ?Sized)) -> Result<()> {
        if self.format == Format::Json {
            self.begin(Part::Fact, key)?;
            write_json(&mut self.out, value)?;
        }
        Ok(())
    }

    /// A whole section. A table takes no more of `rows` than it shows.
    pub(crate) fn section<'v, R: AsRef<[Value<'v>]>>(
        &mut self,
        mut section: Section,
        rows: impl IntoIterator<Item = R>,
    ) -> Result<()> {
        let mut rows = rows.into_iter();
        if let (least, Some(most)) = rows.size_hint()
            && least == most
        {
            section.total.get_or_insert(least);
        }
        let mut writer = self.rows(section)?;
        while writer.wants_more()
            && let Some(row) = rows.next()
        {
            writer.push(row.as_ref())?;
        }
        writer.finish()
    }

    /// Starts a section whose rows are pushed one by one.
    pub(crate) fn rows(&mut self, section: Section) -> Result<Rows<'_, 'a>> {
        self.begin(Part::Section, section.key)?;
        let form = match self.format {
            Format::Table => Form::Table(
                Box::new(TextTable::new(&section.columns, self.terminal_width)),
                &mut self.out,
            ),
            Format::Csv if section.is_aside => Form::Nothing,
            Format::Csv => {
                let mut csv = csv::WriterBuilder::new()
                    .delimiter(self.delimiter)
                    .from_writer(&mut self.out);
                csv.write_record(
                    section
                        .columns
                        .iter()
                        .map(|name| escape_formula(name).into_owned()),
                )
                .map_err(io_error)?;
                Form::Csv(Box::new(csv), String::new())
            }
            Format::Json => {
                self.out.write_all(b"[")?;
                Form::Json(&mut self.out)
            }
        };
        Ok(Rows {
            section,
            form,
            count: 0,
            meter: self.meter,
        })
    }

    /// Ends the report, and puts its file in place.
    pub(crate) fn finish(mut self) -> Result<()> {
        if self.format == Format::Json {
            self.out.write_all(if self.previous.is_some() {
                b"\n}\n"
            } else {
                b"{}\n"
            })?;
        }
        self.out.finish()
    }

    fn begin(&mut self, part: Part, key: &str) -> io::Result<()> {
        match (self.format, self.previous.replace(part)) {
            (Format::Json, previous) => {
                self.out.write_all(if previous.is_some() {
                    b",\n  "
                } else {
                    b"{\n  "
                })?;
                write_json(&mut self.out, key)?;
                self.out.write_all(b": ")
            }
            (Format::Table, Some(previous)) if (previous, part) != (Part::Fact, Part::Fact) => {
                writeln!(self.out)
            }
            _ => Ok(()),
        }
    }
}

/// A section being written.
pub(crate) struct Rows<'r, 'a> {
    section: Section,
    form: Form<'r, 'a>,
    count: usize,
    meter: &'a Meter,
}

enum Form<'r, 'a> {
    Table(Box<TextTable>, &'r mut Sink<'a>),
    Csv(Box<csv::Writer<&'r mut Sink<'a>>>, String),
    Json(&'r mut Sink<'a>),
    Nothing,
}

impl Rows<'_, '_> {
    /// False once further rows would not be shown, so that the work of making them can stop.
    pub(crate) fn wants_more(&self) -> bool {
        match self.form {
            // One row past the head shows that there are more.
            Form::Table(..) => self.count <= HEAD_ROWS,
            Form::Nothing => false,
            Form::Csv(..) | Form::Json(_) => true,
        }
    }

    /// Adds a row, with one value for each column.
    pub(crate) fn push(&mut self, row: &[Value<'_>]) -> Result<()> {
        let is_cut_short = matches!(self.form, Form::Table(..)) && row.len() >= HEAD_ROWS;
        debug_assert!(
            row.len() == self.section.columns.len() || is_cut_short,
            "a row of `{}`",
            self.section.key
        );
        self.count += 1;
        self.meter.count("rows written", self.count as u64);
        match &mut self.form {
            Form::Table(table, _) => table.push(row),
            Form::Csv(csv, cell) => {
                for value in row {
                    let text = match value {
                        Value::Text(text) => escape_formula(text),
                        _ => {
                            cell.clear();
                            value.write_in_full(cell, false)?;
                            if value.is_numeric() {
                                cell.as_str().into()
                            } else {
                                escape_formula(cell)
                            }
                        }
                    };
                    csv.write_field(text.as_bytes()).map_err(io_error)?;
                }
                csv.write_record(None::<&[u8]>).map_err(io_error)?;
            }
            Form::Json(out) => {
                out.write_all(if self.count > 1 {
                    b",\n    "
                } else {
                    b"\n    "
                })?;
                match self.section.shape {
                    Shape::Object => {
                        let pairs = self.section.columns.iter().zip(row);
                        serde_json::Serializer::new(out)
                            .collect_map(pairs)
                            .map_err(io::Error::from)?;
                    }
                    Shape::Array => write_json(out, row)?,
                    Shape::LastCell => write_json(out, &row.last())?,
                }
            }
            Form::Nothing => {}
        }
        Ok(())
    }

    /// Ends the section.
    pub(crate) fn finish(self) -> Result<()> {
        let total = self
            .section
            .total
            .or((self.count <= HEAD_ROWS).then_some(self.count));
        match self.form {
            Form::Table(table, out) => table.write(out, self.section.key, total)?,
            Form::Csv(mut csv, _) => csv.flush()?,
            Form::Json(out) => out.write_all(if self.count > 0 { b"\n  ]" } else { b"]" })?,
            Form::Nothing => {}
        }
        Ok(())
    }
}

fn write_json(out: impl Write, value: &(impl Serialize + ?Sized)) -> io::Result<()> {
    Ok(serde_json::to_writer(out, value)?)
}

/// Keeps the kind of an I/O error, by which a closed pipe is known.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => io::Error::other(error),
    }
}
