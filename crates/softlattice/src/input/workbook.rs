//! A sheet of a workbook is parsed once, into a spool of typed cells that every pass reads.
//!
//! Cells are streamed, because a dense range would be as large as its farthest cell claims.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};

use anyhow::{Context, Result, bail};
use calamine::{DataRef, Dimensions, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};
use jiff::SignedDuration;
use jiff::civil::{DateTime, date};

use super::block::{BUFFER_BYTES, Kind};
use super::names::find_name;
use super::notes::Notes;
use super::source::Source;
use super::spool::Spool;
use super::text::clean;

type Workbook = Xlsx<BufReader<File>>;

/// The size of a sheet in Excel. A cell that claims to lie outside it is refused.
const ROWS: u32 = 1 << 20;
const COLUMNS: u32 = 1 << 14;

#[derive(Clone)]
pub(super) struct Sheet {
    /// The workbook and the sheet, as messages name them.
    pub(super) file: String,
    /// Each [`StoredCell`], row by row.
    pub(super) cells: Spool,
    pub(super) merged: Vec<Dimensions>,
    /// Whether each column has a cell.
    pub(super) is_used: Vec<bool>,
}

impl Sheet {
    /// The sheet that is `wanted`, or else the first visible one that is not empty.
    pub(super) fn read(source: &Source, wanted: Option<&str>, notes: &Notes) -> Result<Self> {
        let mut workbook = open(source)?;
        let names = match wanted {
            Some(wanted) => {
                let mut names = workbook.sheet_names();
                let index =
                    find_name("sheet", wanted, &names).with_context(|| source.to_string())?;
                vec![names.swap_remove(index)]
            }
            None => (workbook.sheets_metadata().iter())
                .filter(|sheet| {
                    sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
                })
                .map(|sheet| sheet.name.clone())
                .collect(),
        };
        for name in &names {
            let file = format!("{source}, sheet `{name}`");
            // The merged ranges stand below the cells, so finding them takes a walk of its own.
            let (stored, merged) = rayon::join(
                || store_cells(&mut workbook, name),
                || anyhow::Ok(open(source)?.merge_cells_by_sheet_name(name)?),
            );
            let (cells, is_used) = stored.with_context(|| file.clone())?;
            if is_used.contains(&true) {
                if names.len() > 1 {
                    let all = names.join(", ");
                    notes.add(format!(
                        "{source}: read the sheet `{name}`; --sheet chooses among {all}"
                    ));
                }
                let merged = merged.with_context(|| file.clone())?;
                return Ok(Self {
                    file,
                    cells,
                    merged,
                    is_used,
                });
            }
        }
        bail!("{source}: there is nothing on {}", names.join(", "))
    }
}

fn open(source: &Source) -> Result<Workbook> {
    Xlsx::new(BufReader::new(source.file()?))
        .with_context(|| format!("{source} is not an .xlsx workbook"))
}

fn store_cells(workbook: &mut Workbook, sheet: &str) -> Result<(Spool, Vec<bool>)> {
    let is_1904 = workbook.has_1904_epoch();
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    let mut spool = BufWriter::with_capacity(BUFFER_BYTES, Spool::new());
    let (mut is_used, mut previous) = (vec![false; COLUMNS as usize], None);
    let mut stored = StoredCell::default();
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        let (row, column) = cell.pos;
        if row >= ROWS || column >= COLUMNS || previous.replace(cell.pos) >= Some(cell.pos) {
            let (row, column) = (u64::from(row) + 1, u64::from(column) + 1);
            bail!(
                "the cell in row {row} and column {column} lies outside the sheet, or out of order"
            );
        }
        stored.text.clear();
        stored.kind = match cell.value {
            DataRef::Empty if cell.formula.is_some() => {
                stored.text.push('=');
                Kind::Formula
            }
            value => spell(value, is_1904, &mut stored.text),
        };
        if !stored.text.is_empty() {
            (stored.row, stored.column) = cell.pos;
            is_used[column as usize] = true;
            stored.write(&mut spool)?;
        }
    }
    Ok((spool.into_inner().map_err(io::Error::from)?, is_used))
}

/// Writes the one spelling that a value of its kind has.
fn spell(value: DataRef<'_>, is_1904: bool, text: &mut String) -> Kind {
    let mut write = |kind, spelling: &str| {
        text.push_str(spelling);
        kind
    };
    match value {
        DataRef::Empty => Kind::Text,
        DataRef::SharedString(string) => write(Kind::Text, clean(string)),
        DataRef::String(string) | DataRef::DurationIso(string) => write(Kind::Text, clean(&string)),
        DataRef::Bool(flag) => write(Kind::Text, &flag.to_string()),
        DataRef::Int(number) => write(Kind::Number, &number.to_string()),
        DataRef::Float(number) => write(Kind::Number, shown(number, &mut zmij::Buffer::new())),
        DataRef::DateTimeIso(time) => write(Kind::Time, &time),
        DataRef::DateTime(time) if time.is_duration() => {
            write(Kind::Number, &time.as_f64().to_string())
        }
        DataRef::DateTime(time) => match timestamp(time, is_1904) {
            Some(at) if (0.0..1.0).contains(&time.as_f64()) => {
                write(Kind::Time, &at.time().to_string())
            }
            Some(at) if at == at.start_of_day() => write(Kind::Time, &at.date().to_string()),
            Some(at) => write(Kind::Time, &format!("{} {}", at.date(), at.time())),
            None => write(Kind::Error, "#####"),
        },
        DataRef::Error(error) => write(Kind::Error, &error.to_string()),
    }
}

/// Excel shows 15 digits, which hides the rounding in a formula's result, as in 0.1 + 0.2.
fn shown(mut number: f64, digits: &mut zmij::Buffer) -> &str {
    if digits.format(number).len() > 16 && number.fract() != 0.0 {
        number = format!("{number:.14e}").parse().unwrap_or(number);
    }
    digits.format(number).trim_end_matches(".0")
}

/// A date is stored as its days since an epoch. Excel has none before that, but other programs do.
fn timestamp(time: ExcelDateTime, is_1904: bool) -> Option<DateTime> {
    let days = time.as_f64();
    let epoch = match is_1904 {
        true => date(1904, 1, 1),
        // Excel counts a 29 February 1900 that never was.
        false if (1.0..60.0).contains(&days) => date(1899, 12, 31),
        false => date(1899, 12, 30),
    };
    let since = SignedDuration::from_millis((days * 86_400_000.0).round() as i64);
    epoch.at(0, 0, 0, 0).checked_add(since).ok()
}

/// A cell that is not empty, as the spool holds it.
#[derive(Default)]
pub(super) struct StoredCell {
    pub(super) row: u32,
    pub(super) column: u32,
    pub(super) kind: Kind,
    pub(super) text: String,
}

impl StoredCell {
    const KINDS: [Kind; 5] = [
        Kind::Text,
        Kind::Number,
        Kind::Time,
        Kind::Error,
        Kind::Formula,
    ];

    fn write(&self, spool: &mut impl Write) -> io::Result<()> {
        let column_and_kind = self.column + COLUMNS * self.kind as u32;
        let words = [self.row, column_and_kind, self.text.len() as u32];
        spool.write_all(words.map(u32::to_ne_bytes).as_flattened())?;
        spool.write_all(self.text.as_bytes())
    }

    /// Becomes the next cell, or returns false at the end.
    pub(super) fn read(&mut self, spool: &mut impl BufRead) -> Result<bool> {
        if spool.fill_buf()?.is_empty() {
            return Ok(false);
        }
        let mut words = [[0; 4]; 3];
        spool.read_exact(words.as_flattened_mut())?;
        let [row, column_and_kind, length] = words.map(u32::from_ne_bytes);
        let mut text = std::mem::take(&mut self.text).into_bytes();
        text.resize(length as usize, 0);
        spool.read_exact(&mut text)?;
        *self = Self {
            row,
            column: column_and_kind % COLUMNS,
            kind: Self::KINDS[(column_and_kind / COLUMNS) as usize],
            text: String::from_utf8(text)?,
        };
        Ok(true)
    }
}
