//! A sheet of a workbook becomes CSV text, so that one reader serves both.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use anyhow::{Context, Result, bail};
use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};

use super::{Source, find_name};

/// The size of a sheet in Excel. A cell that claims to lie outside it is refused.
const ROWS: u32 = 1 << 20;
const COLUMNS: u32 = 1 << 14;

pub(super) struct Sheet {
    pub(super) name: String,
    pub(super) csv: Vec<u8>,
    /// Says which sheet was taken, if there was a choice.
    pub(super) note: Option<String>,
}

pub(super) fn read(source: &Source, wanted: Option<&str>) -> Result<Sheet> {
    let mut bytes = Vec::new();
    source.open()?.read_to_end(&mut bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes))
        .with_context(|| format!("{source} is not an .xlsx workbook"))?;
    let mut names = workbook.sheet_names();
    match wanted {
        Some(wanted) => {
            let index = find_name("sheet", wanted, &names).with_context(|| source.to_string())?;
            names = vec![names.swap_remove(index)];
        }
        None => {
            let shown = workbook.sheets_metadata().iter().filter(|sheet| {
                sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
            });
            names = shown.map(|sheet| sheet.name.clone()).collect();
        }
    }
    for name in &names {
        let csv =
            to_csv(&mut workbook, name).with_context(|| format!("{source}, sheet `{name}`"))?;
        if !csv.is_empty() {
            let note = (names.len() > 1).then(|| {
                format!(
                    "{source}: read the sheet `{name}`; --sheet chooses among {}",
                    names.join(", ")
                )
            });
            return Ok(Sheet {
                name: name.clone(),
                csv,
                note,
            });
        }
    }
    bail!("{source}: there is nothing on {}", names.join(", "))
}

/// Each row keeps its number as its line. Cells are streamed, because a dense range would be as
/// large as its farthest cell claims.
fn to_csv(workbook: &mut Xlsx<Cursor<Vec<u8>>>, sheet: &str) -> Result<Vec<u8>> {
    let mut rows: BTreeMap<u32, Vec<(u32, String)>> = BTreeMap::new();
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    let mut width = 0;
    while let Some(cell) = cells.next_cell()? {
        let (row, column) = cell.get_position();
        if row >= ROWS || column >= COLUMNS {
            bail!("a cell lies outside the sheet, in row {row} and column {column}");
        }
        let text = text(cell.get_value().clone().into());
        if !text.is_empty() {
            width = width.max(column as usize + 1);
            rows.entry(row).or_default().push((column, text));
        }
    }
    let mut csv = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer(Vec::new());
    let mut next_row = 0;
    for (&row, cells) in &rows {
        for _ in next_row..row {
            csv.write_record([""])?;
        }
        let mut fields = vec![""; width];
        for (column, text) in cells {
            fields[*column as usize] = text;
        }
        csv.write_record(fields)?;
        next_row = row + 1;
    }
    Ok(csv.into_inner()?)
}

fn text(value: Data) -> String {
    match value {
        // Excel shows 15 digits, which hides the rounding in a formula's result, as in 0.1 + 0.2.
        Data::Float(number) if number.fract() != 0.0 => format!("{number:.14e}")
            .parse()
            .unwrap_or(number)
            .to_string(),
        Data::DateTime(time) if time.is_datetime() => {
            let (year, month, day, hour, minute, second, millisecond) = time.to_ymd_hms_milli();
            let date = format!("{year:04}-{month:02}-{day:02}");
            let clock = format!("{hour:02}:{minute:02}:{second:02}.{millisecond:03}");
            let clock = clock.trim_end_matches(".000");
            match time.as_f64() {
                ..1.0 => clock.to_owned(),
                serial if serial.fract() == 0.0 => date,
                _ => format!("{date} {clock}"),
            }
        }
        other => other.to_string(),
    }
}
