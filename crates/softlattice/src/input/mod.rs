//! The one reader: files as people save them, in; clean rows and text, out.

mod cell;
mod cycle;
mod extra_rows;
mod layout;
mod names;
mod notation;
mod number;
mod records;
mod source;
mod spelling;
mod table;
mod timestamp;
mod workbook;

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use encoding_rs::Encoding;
use indexmap::IndexSet;

pub(crate) use self::cell::{Cell, Row, escape_formula, is_missing};
pub(crate) use self::cycle::Cycle;
use self::extra_rows::ExtraRows;
pub(crate) use self::names::find_name;
use self::number::DecimalMark;
use self::records::Records;
pub(crate) use self::source::Source;
use self::spelling::Case;
pub(crate) use self::spelling::has_mixed_case;
pub(crate) use self::table::Table;
use crate::meter::Meter;

const NOT_UTF8: &str = "the text is not UTF-8; name its encoding, as in --encoding windows-1252";

/// How to read files. Each option is needed only where a message asks for it.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct ReadOptions {
    /// The column that names the objects [default: one called id or name]
    #[arg(long, global = true, value_name = "COL")]
    id: Option<String>,

    /// Columns to leave out
    #[arg(long, global = true, value_name = "COLS", value_delimiter = ',')]
    exclude: Vec<String>,

    /// The sheet of an .xlsx workbook [default: the first that is not empty]
    #[arg(long, global = true, value_name = "NAME")]
    sheet: Option<String>,

    /// The text encoding, such as windows-1252 [default: UTF-8, or as a byte-order mark says]
    #[arg(long, global = true, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,

    /// The character between cells, or `tab` [default: worked out from the file]
    #[arg(long, global = true, value_name = "CHAR", value_parser = delimiter)]
    delimiter: Option<u8>,

    /// How many lines stand above the header
    #[arg(long, global = true, value_name = "N")]
    skip_rows: Option<u64>,

    /// What to do with rows that look like totals, units or notes [default: stop and ask]
    #[arg(long, global = true, value_name = "WHAT")]
    extra_rows: Option<ExtraRows>,

    /// The decimal mark, where 1,234 or 1.234 could be read in two ways
    #[arg(long, global = true, value_name = "MARK")]
    decimal: Option<DecimalMark>,

    /// Whether letter case tells categories apart [default: not in words; stop and ask for codes]
    #[arg(long, global = true, value_name = "WHAT")]
    case: Option<Case>,

    /// How timestamps are written, such as "%d/%m/%Y %H:%M"
    #[arg(long, global = true, value_name = "FORMAT")]
    date_format: Option<String>,
}

fn encoding(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .context("expected an encoding such as utf-8, utf-16le, windows-1252 or shift_jis")
}

fn delimiter(text: &str) -> Result<u8> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        &[byte] if !b"\"\r\n".contains(&byte) => Ok(byte),
        _ => bail!("expected one ASCII character, or `tab`"),
    }
}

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
