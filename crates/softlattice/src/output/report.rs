//! A report is facts and sections of rows, which a command gives once for all three formats.
//!
//! | | Table | CSV | JSON |
//! |---|---|---|---|
//! | Fact | a line | a line on standard error | a key |
//! | Section | its head | its rows, unless it is an aside | a key with a list |

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;

use super::rows::{Form, Rows};
use super::section::Section;
use super::sink::Sink;
use super::text_table::{SHOWN_ROWS, TextTable};
use super::value::Value;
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
            SHOWN_ROWS
        } else {
            usize::MAX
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
            Format::Table => Form::Table(Box::new(TextTable::new(
                &section.columns,
                self.terminal_width,
            ))),
            Format::Csv if section.is_aside => Form::Nothing,
            Format::Csv => Form::Csv(self.delimiter),
            Format::Json => Form::Json,
        };
        Rows::new(section, form, &mut self.out, self.meter)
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

fn write_json(out: impl Write, value: &(impl Serialize + ?Sized)) -> io::Result<()> {
    Ok(serde_json::to_writer(out, value)?)
}
