//! The one reader: it turns files, as people save them, into clean rows or text.

mod cell;
mod cycle;
mod extra_rows;
mod layout;
mod names;
mod notation;
mod number;
mod options;
mod records;
mod source;
mod spelling;
mod table;
mod text;
mod timestamp;
mod workbook;

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use indexmap::IndexSet;

pub(crate) use self::cell::{Cell, Row};
pub(crate) use self::cycle::Cycle;
pub(crate) use self::names::find_name;
pub(crate) use self::options::ReadOptions;
use self::records::Records;
use self::source::NOT_UTF8;
pub(crate) use self::source::Source;
pub(crate) use self::table::Table;
pub(crate) use self::text::{escape_formula, is_missing};
use crate::meter::Meter;

/// Opens the files of one run.
pub(crate) struct Input {
    options: ReadOptions,
    output_file: Option<PathBuf>,
    meter: Meter,
    notes: IndexSet<String>,
}

impl Input {
    pub(crate) fn new(options: ReadOptions, output_file: Option<&Path>, meter: Meter) -> Self {
        let output_file = output_file.and_then(|path| path.canonicalize().ok());
        Self {
            options,
            output_file,
            meter,
            notes: IndexSet::new(),
        }
    }

    /// The command's main table.
    pub(crate) fn table(&mut self, source: &Source) -> Result<Table> {
        let mut table = self.open_table(source, self.options.clone())?;
        for name in &self.options.exclude {
            table.exclude(name)?;
        }
        if let Some(name) = &self.options.id {
            table.set_id(table.column(name)?);
        }
        Ok(table)
    }

    /// Further data like the main table's, such as queries. It need not have the columns that
    /// `--id` and `--exclude` name.
    pub(crate) fn companion_table(&mut self, source: &Source) -> Result<Table> {
        let mut table = self.open_table(source, self.options.clone())?;
        for name in &self.options.exclude {
            table.exclude(name).ok();
        }
        if let Some(column) = self
            .options
            .id
            .as_ref()
            .and_then(|name| table.optional_column(name))
        {
            table.set_id(column);
        }
        Ok(table)
    }

    /// A table of settings, such as classes, bands or groups. The options that describe the
    /// layout of the data do not apply to it.
    pub(crate) fn settings_table(&mut self, source: &Source) -> Result<Table> {
        let ReadOptions {
            encoding,
            decimal,
            extra_rows,
            ..
        } = self.options;
        self.open_table(
            source,
            ReadOptions {
                encoding,
                decimal,
                extra_rows,
                ..Default::default()
            },
        )
    }

    /// The whole text of a file that is not a table, with `\n` for every line end.
    pub(crate) fn text(&mut self, source: &Source) -> Result<String> {
        self.protect(source)?;
        let mut bytes = Vec::new();
        let mut reader = source.decode(self.options.encoding)?;
        reader
            .read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {source}"))?;
        String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            anyhow!(
                "{source}, line {}: {NOT_UTF8}",
                valid.split(|&byte| byte == b'\n').count()
            )
        })
    }

    /// What the reader worked out by itself, for standard error.
    pub(crate) fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(String::as_str)
    }

    fn open_table(&mut self, source: &Source, options: ReadOptions) -> Result<Table> {
        self.protect(source)?;
        let records = match source.extension().as_str() {
            "xlsx" | "xlsm" => {
                let sheet = workbook::read(source, options.sheet.as_deref())?;
                self.notes.extend(sheet.note);
                let text = Box::new(std::io::Cursor::new(sheet.csv));
                Records::new(
                    format!("{source}, sheet `{}`", sheet.name),
                    text,
                    Some(b','),
                )?
            }
            "xls" | "xlsb" | "ods" | "numbers" => {
                bail!("{source}: save the workbook as .xlsx or CSV first")
            }
            _ => Records::new(
                source.to_string(),
                source.decode(options.encoding)?,
                options.delimiter,
            )?,
        };
        let table = Table::new(records, &options, self.meter.clone())?;
        self.notes.extend(table.title_note());
        Ok(table)
    }

    fn protect(&self, source: &Source) -> Result<()> {
        if self
            .output_file
            .as_deref()
            .is_some_and(|file| source.is_file(file))
        {
            bail!("{source} is an input, so the result may not replace it; give -o another name");
        }
        Ok(())
    }
}
