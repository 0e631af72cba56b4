//! The one reader: it turns files, as people save them, into clean rows or text.
//!
//! It drops, merges or retypes nothing unannounced. Where a file can mean two things, it refuses the
//! file and names the option that settles it.
//!
//! | Step | Text | Workbook |
//! |---|---|---|
//! | A file becomes blocks of rows | `source`, `decode`, `delimited`, `split` | `workbook`, `sheet_rows` |
//! | The header is found, and rows are checked against it | `layout`, `selection`, `screen`, `feed` | the same |
//! | Commands ask for columns and cells | `table`, `roles`, `rows`, `cell`, `notation` | the same |

mod block;
mod blocks;
mod cell;
mod decode;
mod delimited;
mod feed;
mod layout;
mod names;
mod notation;
mod notes;
mod number;
mod options;
mod roles;
mod rows;
mod screen;
mod selection;
mod sheet_rows;
mod source;
mod spelling;
mod split;
mod spool;
mod table;
mod text;
mod timestamp;
mod workbook;

use std::borrow::Cow;
use std::collections::HashMap;

use anyhow::{Context as _, Result, bail};

use self::block::{BUFFER_BYTES, Block};
use self::blocks::Blocks;
pub(crate) use self::cell::{Cell, Row};
use self::decode::{Text, with_line_feeds};
use self::delimited::Delimited;
pub(crate) use self::names::{find_name, rejoin};
use self::notes::Notes;
pub(crate) use self::options::ReadOptions;
pub(crate) use self::rows::Batch;
use self::sheet_rows::SheetRows;
pub(crate) use self::source::Source;
use self::spelling::Spellings;
pub(crate) use self::table::Table;
pub(crate) use self::text::{escape_formula, is_missing};
use self::workbook::Sheet;
use crate::claims::Claims;
use crate::meter::Meter;

/// Opens the files of one run.
pub(crate) struct Input {
    options: ReadOptions,
    claims: Claims,
    meter: Meter,
    notes: Notes,
    /// The sheets that have been parsed, by their workbook and `--sheet`.
    sheets: HashMap<(String, Option<String>), Sheet>,
}

impl Input {
    pub(crate) fn new(options: ReadOptions, claims: Claims, meter: Meter) -> Self {
        Self {
            options,
            claims,
            meter,
            notes: Notes::default(),
            sheets: HashMap::new(),
        }
    }

    /// The command's main table.
    pub(crate) fn table(&mut self, source: &Source) -> Result<Table> {
        self.open_table(source, &self.options.clone(), b',', true)
    }

    /// Like [`table`](Self::table), but where the file shows no other delimiter, spaces stand between its cells.
    pub(crate) fn spaced_table(&mut self, source: &Source) -> Result<Table> {
        self.open_table(source, &self.options.clone(), b' ', true)
    }

    /// Further data like the main table's, such as queries. It need not have the columns that
    /// the options name.
    pub(crate) fn companion_table(&mut self, source: &Source) -> Result<Table> {
        if !self.options.skips.skip_lines.is_empty() {
            self.notes
                .add(format!("{source}: --skip-lines holds for this file too"));
        }
        self.open_table(source, &self.options.clone(), b',', false)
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
        let mut options = ReadOptions {
            encoding,
            decimal,
            extra_rows,
            ..Default::default()
        };
        options.skips.comment = self.options.skips.comment;
        self.open_table(source, &options, b',', true)
    }

    /// Hands over the filled cells of each row, in a file that has no header and rows of
    /// any length. Where it shows no other delimiter, spaces stand between its cells. Each name is
    /// given as it was first written.
    pub(crate) fn lists(
        &mut self,
        source: &Source,
        mut take: impl FnMut(&[Cow<'_, str>]),
    ) -> Result<()> {
        let (file, mut blocks) = self.open_blocks(source, &self.options.clone(), b' ')?;
        let (case, mut spellings) = (self.options.case.unwrap_or_default(), Spellings::default());
        let mut block = Block::default();
        while !block.is_last {
            blocks.read(&mut block)?;
            let mut cells: Vec<Cow<'_, str>> = Vec::new();
            for record in block.records() {
                cells.clear();
                for text in record.filled() {
                    let earlier = spellings.earlier(text, case);
                    match earlier.with_context(|| format!("{file}, line {}", record.line))? {
                        None => cells.push(text.into()),
                        Some(earlier) => {
                            self.notes.respelled(&file, text, earlier);
                            cells.push(earlier.to_owned().into());
                        }
                    }
                }
                take(&cells);
            }
        }
        Ok(())
    }

    /// The whole text of a file that is not a table, with `\n` for every line end.
    pub(crate) fn text(&mut self, source: &Source) -> Result<String> {
        self.claims.read(source.path())?;
        let (mut file, mut text) = (Text::open(source, self.options.encoding)?, String::new());
        file.fill(&mut text, 1, usize::MAX)?;
        file.refuse_binary(&text)?;
        Ok(if text.contains('\r') {
            with_line_feeds(&text)
        } else {
            text
        })
    }

    /// The first line of a file, or the start of a very long one.
    pub(crate) fn first_line(&self, source: &Source) -> Result<String> {
        let mut text = String::new();
        Text::open(source, self.options.encoding)?.fill(&mut text, 1, BUFFER_BYTES)?;
        text.truncate(text.find(['\n', '\r']).unwrap_or(text.len()));
        Ok(text)
    }

    /// The indices of the attributes that `--columns` and `--exclude` leave, in a file that is not a table.
    pub(crate) fn kept_attributes(&self, names: &[String]) -> Result<Vec<usize>> {
        selection::select("attribute", names, &self.options, true)
    }

    /// What the reader left out or worked out by itself, for standard error.
    pub(crate) fn notes(&self) -> impl Iterator<Item = String> + use<> {
        self.notes.take().into_iter()
    }

    /// Fails if a command has used a workbook's cell that holds no value. That is then the cause of
    /// whatever the command found wrong with the cell.
    pub(crate) fn check_cells(&self) -> Result<()> {
        self.notes.check_fault()
    }

    fn open_table(
        &mut self,
        source: &Source,
        options: &ReadOptions,
        fallback: u8,
        is_strict: bool,
    ) -> Result<Table> {
        let (file, blocks) = self.open_blocks(source, options, fallback)?;
        Table::new(
            file,
            blocks,
            options,
            is_strict,
            self.notes.clone(),
            self.meter.clone(),
        )
    }

    /// The file as messages name it, and its rows. `fallback` is the delimiter of a text that shows none.
    fn open_blocks(
        &mut self,
        source: &Source,
        options: &ReadOptions,
        fallback: u8,
    ) -> Result<(String, Blocks)> {
        self.claims.read(source.path())?;
        let skips = options.skips.clone();
        match source.extension().as_str() {
            "xlsx" | "xlsm" => {
                let key = (source.to_string(), options.sheet.clone());
                let sheet = match self.sheets.get(&key) {
                    Some(sheet) => sheet.clone(),
                    None => Sheet::read(source, options.sheet.as_deref(), &self.notes)?,
                };
                self.sheets.insert(key, sheet.clone());
                Ok((
                    sheet.file.clone(),
                    Blocks::Sheet(SheetRows::new(sheet, skips)?),
                ))
            }
            "xls" | "xlsb" | "ods" | "numbers" => {
                bail!("{source}: save the workbook as .xlsx or CSV first")
            }
            _ => {
                let text = Text::open(source, options.encoding)?;
                let rows = Delimited::new(text, options.delimiter, fallback, skips);
                Ok((source.to_string(), Blocks::Text(rows)))
            }
        }
    }
}
