//! A section being written.

use std::io::Write;

use anyhow::Result;
use rayon::prelude::*;

use super::section::{Section, write_csv};
use super::sink::Sink;
use super::text_table::{SHOWN_ROWS, TextTable};
use super::value::Value;
use crate::meter::Meter;

/// What takes the rows of one part.
pub(crate) type Push<'p> = &'p mut dyn FnMut(&[Value<'_>]) -> Result<()>;

pub(crate) struct Rows<'r, 'a> {
    section: Section,
    form: Form,
    out: &'r mut Sink<'a>,
    count: usize,
    latest: Encoded,
    meter: &'a Meter,
}

pub(super) enum Form {
    Table(Box<TextTable>),
    /// With its delimiter.
    Csv(u8),
    Json,
    Nothing,
}

/// Some rows as text.
#[derive(Default)]
struct Encoded {
    text: Vec<u8>,
    count: usize,
    cell: String,
}

impl Encoded {
    /// Adds a row as CSV, or without a delimiter as JSON.
    fn push(&mut self, section: &Section, delimiter: Option<u8>, row: &[Value<'_>]) -> Result<()> {
        debug_assert_eq!(
            row.len(),
            section.columns.len(),
            "a row of `{}`",
            section.key
        );
        self.count += 1;
        match delimiter {
            Some(delimiter) => write_csv(row, delimiter, &mut self.cell, &mut self.text),
            None => section.write_json(row, &mut self.text),
        }
    }
}

impl<'r, 'a> Rows<'r, 'a> {
    pub(super) fn new(
        section: Section,
        form: Form,
        out: &'r mut Sink<'a>,
        meter: &'a Meter,
    ) -> Result<Self> {
        let mut opening = Encoded::default();
        match form {
            Form::Csv(delimiter) => {
                let names: Vec<_> = section.columns.iter().map(Value::from).collect();
                opening.push(&section, Some(delimiter), &names)?;
            }
            Form::Json => opening.text.push(b'['),
            Form::Table(_) | Form::Nothing => {}
        }
        out.write_all(&opening.text)?;
        Ok(Self {
            section,
            form,
            out,
            count: 0,
            latest: Encoded::default(),
            meter,
        })
    }

    /// False once further rows would not be shown, so that the work of making them can stop.
    pub(crate) fn wants_more(&self) -> bool {
        match self.form {
            // One row past the head shows that there are more.
            Form::Table(_) => self.count <= SHOWN_ROWS,
            Form::Nothing => false,
            Form::Csv(_) | Form::Json => true,
        }
    }

    /// Adds a row, with one value for each column. In a table it may stop after those that are shown.
    pub(crate) fn push(&mut self, row: &[Value<'_>]) -> Result<()> {
        self.meter.count("rows written", self.count as u64 + 1);
        match &mut self.form {
            Form::Table(table) => {
                table.push(row);
                self.count += 1;
            }
            Form::Csv(_) | Form::Json => {
                let mut latest = std::mem::take(&mut self.latest);
                latest.push(&self.section, self.delimiter(), row)?;
                self.write(&mut latest)?;
                self.latest = latest;
            }
            Form::Nothing => {}
        }
        Ok(())
    }

    /// Adds the rows that `fill` pushes for each of `parts` in turn. Threads share the parts, whose
    /// text is all held at once. Of several errors, the first is given.
    pub(crate) fn push_parts<P: Send>(
        &mut self,
        parts: Vec<P>,
        fill: impl Fn(P, Push<'_>) -> Result<()> + Sync,
    ) -> Result<()> {
        if matches!(self.form, Form::Table(_) | Form::Nothing) {
            for part in parts {
                if self.wants_more() {
                    fill(part, &mut |row| match self.wants_more() {
                        true => self.push(row),
                        false => Ok(()),
                    })?;
                }
            }
            return Ok(());
        }
        let (section, delimiter) = (&self.section, self.delimiter());
        let encode = |part| {
            let mut encoded = Encoded::default();
            fill(part, &mut |row| encoded.push(section, delimiter, row)).map(|()| encoded)
        };
        let encoded: Vec<_> = parts.into_par_iter().map(encode).collect();
        for mut part in encoded.into_iter().collect::<Result<Vec<_>>>()? {
            self.write(&mut part)?;
        }
        self.meter.show("rows written", self.count as u64);
        Ok(())
    }

    /// Ends the section.
    pub(crate) fn finish(self) -> Result<()> {
        let total = (self.section.total).or((self.count <= SHOWN_ROWS).then_some(self.count));
        match self.form {
            Form::Table(table) => table.write(self.out, self.section.key, total)?,
            Form::Json => self
                .out
                .write_all(if self.count > 0 { b"\n  ]" } else { b"]" })?,
            Form::Csv(_) | Form::Nothing => {}
        }
        Ok(())
    }

    fn delimiter(&self) -> Option<u8> {
        match self.form {
            Form::Csv(delimiter) => Some(delimiter),
            _ => None,
        }
    }

    /// Writes and empties `encoded`.
    fn write(&mut self, encoded: &mut Encoded) -> Result<()> {
        // The first item of a JSON list has no comma before it.
        let comma = usize::from(matches!(self.form, Form::Json) && self.count == 0);
        self.out
            .write_all(encoded.text.get(comma..).unwrap_or_default())?;
        self.count += std::mem::take(&mut encoded.count);
        encoded.text.clear();
        Ok(())
    }
}
