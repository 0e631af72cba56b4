//! The options that say how to read files.

use anyhow::{Context, Result, bail};
use encoding_rs::Encoding;
use fuzzy_core::column::Case;

use super::extra_rows::ExtraRows;
use super::number::DecimalMark;

/// How to read files. Each option is needed only where a message asks for it.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct ReadOptions {
    /// The column that names the objects [default: one called id or name]
    #[arg(long, global = true, value_name = "COL")]
    pub(super) id: Option<String>,

    /// Columns to leave out
    #[arg(long, global = true, value_name = "COLS", value_delimiter = ',')]
    pub(super) exclude: Vec<String>,

    /// The sheet of an .xlsx workbook [default: the first that is not empty]
    #[arg(long, global = true, value_name = "NAME")]
    pub(super) sheet: Option<String>,

    /// The text encoding, such as windows-1252 [default: UTF-8, or as a byte-order mark says]
    #[arg(long, global = true, value_name = "NAME", value_parser = encoding)]
    pub(super) encoding: Option<&'static Encoding>,

    /// The character between cells, or `tab` [default: worked out from the file]
    #[arg(long, global = true, value_name = "CHAR", value_parser = delimiter)]
    pub(super) delimiter: Option<u8>,

    /// How many lines stand above the header
    #[arg(long, global = true, value_name = "N")]
    pub(super) skip_rows: Option<u64>,

    /// What to do with rows that look like totals, units or notes [default: stop and ask]
    #[arg(long, global = true, value_name = "WHAT")]
    pub(super) extra_rows: Option<ExtraRows>,

    /// The decimal mark, where 1,234 or 1.234 could be read in two ways
    #[arg(long, global = true, value_name = "MARK")]
    pub(super) decimal: Option<DecimalMark>,

    /// Whether letter case tells categories apart [default: not in words; stop and ask for codes]
    #[arg(long, global = true, value_name = "ignore|match", value_parser = case)]
    pub(super) case: Option<Case>,

    /// How timestamps are written, such as "%d/%m/%Y %H:%M"
    #[arg(long, global = true, value_name = "FORMAT")]
    pub(super) date_format: Option<String>,
}

fn encoding(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .context("expected an encoding such as utf-8, utf-16le, windows-1252 or shift_jis")
}

fn case(text: &str) -> Result<Case> {
    match text {
        "ignore" => Ok(Case::Ignore),
        "match" => Ok(Case::Match),
        _ => bail!("expected `ignore` or `match`"),
    }
}

fn delimiter(text: &str) -> Result<u8> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        &[byte] if !b"\"\r\n".contains(&byte) => Ok(byte),
        _ => bail!("expected one ASCII character, or `tab`"),
    }
}
