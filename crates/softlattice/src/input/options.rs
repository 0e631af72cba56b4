//! The options that say how to read files.

use anyhow::{Context, Result, bail};
use clap::ArgMatches;
use encoding_rs::Encoding;
use fuzzy_core::column::Case;

use super::number::DecimalMark;

/// How to read files. Each option is needed only where a message asks for it.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct ReadOptions {
    /// The column that names the objects [default: one called id or name]
    #[arg(long, global = true, value_name = "COL")]
    pub(super) id: Option<String>,

    /// Read only these columns
    #[arg(long, value_name = "COLS", value_delimiter = ',')]
    pub(super) columns: Vec<String>,

    /// Columns to leave out
    #[arg(long, value_name = "COLS", value_delimiter = ',')]
    pub(super) exclude: Vec<String>,

    /// The first row is data, and the columns are called 1, 2, 3 and so on
    #[arg(long, global = true)]
    pub(super) no_header: bool,

    #[command(flatten)]
    pub(super) skips: Skips,

    /// What to do with rows that look like totals, units or notes [default: stop and ask]
    #[arg(long, global = true, value_name = "WHAT")]
    pub(super) extra_rows: Option<ExtraRows>,

    /// What stands for a missing value, beside an empty cell [default: ?,NA,na,N/A,n/a,#N/A,NaN,nan,NULL]
    #[arg(
        long,
        value_name = "VALUES",
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    pub(super) missing: Option<Vec<String>>,

    /// The sheet of an .xlsx workbook [default: the first that is not empty]
    #[arg(long, global = true, value_name = "NAME")]
    pub(super) sheet: Option<String>,

    /// The text encoding, such as windows-1252, where no byte-order mark names it [default: utf-8]
    #[arg(long, global = true, value_name = "NAME", value_parser = encoding)]
    pub(super) encoding: Option<&'static Encoding>,

    /// The character between cells, or `tab` [default: worked out from the file]
    #[arg(long, global = true, value_name = "CHAR", value_parser = delimiter)]
    pub(super) delimiter: Option<u8>,

    /// The decimal mark, where 1,234 or 1.234 could be read in two ways
    #[arg(long, global = true, value_name = "MARK")]
    pub(super) decimal: Option<DecimalMark>,

    /// Whether letter case tells categories apart [default: not in words; stop and ask for codes]
    #[arg(long, global = true, value_name = "ignore|match", value_parser = case)]
    pub(super) case: Option<Case>,

    /// How timestamps are written, such as "%d/%m/%Y %H:%M", or %s for seconds since 1970
    #[arg(long, global = true, value_name = "FORMAT")]
    pub(super) date_format: Option<String>,
}

impl ReadOptions {
    /// The options that take lists, and may be given more than once. They cannot be `global`, since
    /// the values after a command's name would then replace those before it.
    const LISTS: [&str; 4] = ["columns", "exclude", "missing", "skip_lines"];

    /// Gives each command of `grammar` the options that take lists.
    pub(crate) fn share_lists(grammar: clap::Command) -> clap::Command {
        let is_list = |option: &&clap::Arg| Self::LISTS.contains(&option.get_id().as_str());
        let lists: Vec<clap::Arg> = grammar.get_arguments().filter(is_list).cloned().collect();
        grammar.mut_subcommands(|command| command.args(&lists))
    }

    /// Adds the lists that were given after the command's name.
    pub(crate) fn add_lists(&mut self, command: &ArgMatches) {
        let [columns, exclude, missing, skip_lines] = Self::LISTS;
        let texts = |id| command.get_many::<String>(id).map(Iterator::cloned);
        self.columns.extend(texts(columns).into_iter().flatten());
        self.exclude.extend(texts(exclude).into_iter().flatten());
        if let Some(values) = texts(missing) {
            self.missing.get_or_insert_default().extend(values);
        }
        let lines = command.get_many::<u64>(skip_lines);
        self.skips.skip_lines.extend(lines.into_iter().flatten());
        self.skips.skip_lines.sort_unstable();
    }
}

/// The lines that are not read.
#[derive(Clone, Default, clap::Args)]
pub(super) struct Skips {
    /// How many lines stand above the header
    #[arg(long, global = true, value_name = "N")]
    pub(super) skip_rows: Option<u64>,

    /// Lines to leave out, as in 2,3. The file's first line is 1
    #[arg(long, value_name = "LINES", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) skip_lines: Vec<u64>,

    /// Leave out the lines that start with this character
    #[arg(long, global = true, value_name = "CHAR")]
    pub(super) comment: Option<char>,
}

impl Skips {
    /// Whether a line that starts with `text` is left out, before it is even split.
    #[inline]
    pub(super) fn is_preamble_or_comment(&self, line: u64, text: &str) -> bool {
        Some(line) <= self.skip_rows
            || self
                .comment
                .is_some_and(|mark| text.trim_start_matches(' ').starts_with(mark))
    }

    /// Whether `--skip-lines` lists the row that runs from line `first` to line `last`.
    #[inline]
    pub(super) fn lists(&self, first: u64, last: u64) -> Result<bool> {
        if self.skip_lines.is_empty() {
            return Ok(false);
        }
        let is_listed = |line: &u64| self.skip_lines.binary_search(line).is_ok();
        match (first..=last).filter(is_listed).count() as u64 {
            0 => Ok(false),
            count if count > last - first => Ok(true),
            _ => bail!(
                "line {first}: the row goes on to line {last}, so --skip-lines must list all of those lines or none"
            ),
        }
    }
}

/// What to do with a row that does not look like data.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum ExtraRows {
    /// Leave them out, and say so
    Skip,
    /// Read them as data
    Keep,
}

/// Takes the names of the Encoding Standard, and Python's for the usual encodings.
fn encoding(label: &str) -> Result<&'static Encoding> {
    let label = label.to_lowercase();
    let label = match label.replace('_', "-").as_str() {
        "utf-8-sig" => "utf-8",
        "latin-1" => "latin1",
        "utf-16-le" => "utf-16le",
        "utf-16-be" => "utf-16be",
        _ => &label,
    };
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
