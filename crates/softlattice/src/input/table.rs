use std::collections::HashSet;
use std::fmt::Display;

use anyhow::{Context, Result, anyhow, bail};
use fuzzy_core::column::Case;

use super::ReadOptions;
use super::extra_rows::{ExtraRows, Screen};
use super::layout::Layout;
use super::names::{find_name, position};
use super::notation::Notation;
use super::records::{Record, Records};
use super::spelling::Spellings;
use crate::meter::Meter;

/// Headers that mark a column of names. Data frames write the last two above their index.
const ID_NAMES: [&str; 4] = ["id", "name", "", "Unnamed: 0"];

const ID_ENDINGS: [&str; 7] = ["_id", " id", "-id", "_ID", " ID", "-ID", "Id"];

/// A table with a header, whose rows stream by once.
pub(crate) struct Table {
    pub(super) records: Records,
    pub(super) record: Record,
    pub(super) notation: Notation,
    /// For each column, its field in a record.
    pub(super) fields: Vec<usize>,
    pub(super) rows_read: usize,
    columns: Vec<String>,
    id: Option<usize>,
    /// Fields that have no name, and so must be empty.
    unnamed: Vec<usize>,
    /// One past the last field that has a name.
    width: usize,
    title_line: Option<u64>,
    first_rows: Vec<Record>,
    screen: Screen,
    extra_rows: Option<ExtraRows>,
    case: Case,
    /// The columns that hold categories.
    spellings: Vec<(usize, Spellings)>,
    meter: Meter,
}

impl Table {
    pub(super) fn new(mut records: Records, options: &ReadOptions, meter: Meter) -> Result<Self> {
        let layout = Layout::find(&records, options.skip_rows)?;
        let mut record = Record::default();
        while records.read(&mut record)? && record.line() < layout.header.line() {}
        let width = layout.fields.last().map_or(0, |last| last + 1);
        let is_kept = options.extra_rows == Some(ExtraRows::Keep);
        let mut preview = Screen::new(&layout);
        let first_rows = layout
            .sample
            .iter()
            .filter(|row| is_kept || preview.judge(row).is_none());
        Ok(Self {
            records,
            record,
            notation: Notation::new(options),
            rows_read: 0,
            columns: layout
                .fields
                .iter()
                .map(|&field| layout.header.cell(field).to_owned())
                .collect(),
            id: None,
            unnamed: (0..width)
                .filter(|field| layout.fields.binary_search(field).is_err())
                .collect(),
            width,
            title_line: layout.title_line,
            first_rows: first_rows.cloned().collect(),
            screen: Screen::new(&layout),
            fields: layout.fields,
            extra_rows: options.extra_rows,
            case: options.case.unwrap_or_default(),
            spellings: Vec::new(),
            meter,
        })
    }

    /// The file, as messages name it.
    pub(crate) fn file(&self) -> &str {
        &self.records.file
    }

    /// The header, less what `--exclude` names. Only the first name can be empty.
    pub(crate) fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The column with this name in any letter case, or an error that suggests near names.
    pub(crate) fn column(&self, name: &str) -> Result<usize> {
        find_name("column", name, &self.columns).with_context(|| self.file().to_owned())
    }

    /// The column with this name in any letter case, if there is one.
    pub(crate) fn optional_column(&self, name: &str) -> Option<usize> {
        position(name, &self.columns)
    }

    /// The column that names the objects: `--id`, or one called `id` or `name`, or an unnamed
    /// first one, or one such as `patient_id` whose first cells all differ.
    pub(crate) fn id_column(&self) -> Option<usize> {
        let is_key = |&column: &usize| {
            let cells: HashSet<&str> = self.first_cells(column).collect();
            ID_ENDINGS
                .iter()
                .any(|ending| self.columns[column].ends_with(ending))
                && cells.len() == self.first_rows.len()
        };
        self.id
            .or_else(|| {
                ID_NAMES
                    .into_iter()
                    .find_map(|name| self.optional_column(name))
            })
            .or_else(|| (0..self.columns.len()).find(is_key))
    }

    /// Finds the column of names in a table whose other cells are all values, and makes it the id.
    /// Without `--id`, it is an unnamed first column, or else one that does not start with values.
    /// An attribute may well be called `name`, so that header alone does not decide.
    pub(crate) fn find_names(&mut self, is_value: impl Fn(&str, &str) -> bool) -> Option<usize> {
        let holds_names = |&column: &usize| !self.starts_with_values(column, &is_value);
        let mut candidates = self.id_column().into_iter().chain(0..self.columns.len());
        self.id = self
            .id
            .or(self.optional_column(""))
            .or_else(|| candidates.find(holds_names));
        self.id_column()
    }

    /// Whether `is_value` holds for the header and the text of at least half of the first cells.
    pub(crate) fn starts_with_values(
        &self,
        column: usize,
        is_value: impl Fn(&str, &str) -> bool,
    ) -> bool {
        let values = self
            .first_cells(column)
            .filter(|text| is_value(&self.columns[column], text));
        2 * values.count() >= self.first_rows.len()
    }

    /// Whether letter case tells categories apart.
    pub(crate) fn case(&self) -> Case {
        self.case
    }

    /// Says that a column holds names, each of which is then given as it was first written.
    pub(crate) fn unify_case(&mut self, column: usize) {
        if self.case != Case::Match {
            self.spellings.push((column, Spellings::default()));
        }
    }

    /// The columns that describe objects: neither ids or names, nor any of `others`.
    pub(crate) fn attribute_columns(&self, others: &[usize]) -> Vec<usize> {
        let ids: Vec<usize> = ID_NAMES
            .into_iter()
            .filter_map(|name| self.optional_column(name))
            .chain(self.id_column())
            .collect();
        (0..self.columns.len())
            .filter(|column| !ids.contains(column) && !others.contains(column))
            .collect()
    }

    /// The text of a cell in the first row, without reading that row. It tells kinds of table apart.
    pub(crate) fn peek(&self, column: usize) -> Option<&str> {
        self.first_cells(column).next()
    }

    /// Moves to the next row of data, or returns false at the end.
    #[inline]
    pub(super) fn advance(&mut self) -> Result<bool> {
        while self.records.read(&mut self.record)? {
            if self.is_data()? {
                if self.record.fields.len() != self.width || !self.unnamed.is_empty() {
                    self.check_width()?;
                }
                if !self.spellings.is_empty() {
                    self.respell()?;
                }
                self.rows_read += 1;
                self.meter.count("rows read", self.rows_read as u64);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// An error about a cell that has gone by, from the line of its row.
    pub(crate) fn error_at(
        &self,
        line: u64,
        column: usize,
        message: impl Display,
    ) -> anyhow::Error {
        let column = match self.columns[column].as_str() {
            "" => (self.fields[column] + 1).to_string(),
            name => format!("`{name}`"),
        };
        anyhow!("{}, line {line}, column {column}: {message}", self.file())
    }

    /// Leaves out a column, or the columns `NAME.t`, `NAME.i` and `NAME.f` of one attribute.
    pub(super) fn exclude(&mut self, name: &str) -> Result<()> {
        let count = self.columns.len();
        for ending in ["", ".t", ".i", ".f"] {
            if let Some(column) = self.optional_column(&format!("{name}{ending}")) {
                self.columns.remove(column);
                self.fields.remove(column);
            }
        }
        if self.columns.len() == count {
            self.column(name).map(drop)
        } else {
            Ok(())
        }
    }

    pub(super) fn set_id(&mut self, column: usize) {
        self.id = Some(column);
    }

    pub(super) fn title_note(&self) -> Option<String> {
        self.title_line
            .map(|line| format!("{}: skipped a title that ends on line {line}", self.file()))
    }

    fn first_cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.first_rows
            .iter()
            .map(move |row| row.cell(self.fields[column]))
    }

    #[inline]
    fn is_data(&mut self) -> Result<bool> {
        match (self.screen.judge(&self.record), self.extra_rows) {
            (None, _) | (_, Some(ExtraRows::Keep)) => Ok(true),
            (Some(_), Some(ExtraRows::Skip)) => Ok(false),
            (Some(kind), None) => bail!(
                "{}, line {}: the row with `{}` looks like {kind}; \
                 --extra-rows skip leaves out such rows, and --extra-rows keep reads them as data",
                self.file(),
                self.record.line(),
                self.record
                    .cells()
                    .find(|cell| !cell.is_empty())
                    .unwrap_or_default(),
            ),
        }
    }

    fn respell(&mut self) -> Result<()> {
        for index in 0..self.spellings.len() {
            let (column, spellings) = &mut self.spellings[index];
            let (column, field) = (*column, self.fields[*column]);
            match spellings.earlier(self.record.cell(field), self.case) {
                Ok(None) => {}
                Ok(Some(earlier)) => self.record.replace(field, earlier),
                Err(doubt) => return Err(self.error_at(self.record.line(), column, doubt)),
            }
        }
        Ok(())
    }

    fn check_width(&mut self) -> Result<()> {
        if self.stray_field().is_some() {
            self.record.rejoin(self.records.head.delimiter);
        }
        let (file, line, found, width) = (
            self.file(),
            self.record.line(),
            self.record.fields.len(),
            self.width,
        );
        if found < width {
            bail!("{file}, line {line}: the row has {found} cells, but the header has {width}");
        }
        match self.stray_field() {
            None => Ok(()),
            Some(field) => bail!(
                "{file}, line {line}, column {}: `{}` has no column in the header; a cell that holds `{}` needs quotes",
                field + 1,
                self.record.cell(field),
                char::from(self.records.head.delimiter),
            ),
        }
    }

    /// A field that is filled, but has no name.
    fn stray_field(&self) -> Option<usize> {
        let mut unnamed = self
            .unnamed
            .iter()
            .copied()
            .chain(self.width..self.record.fields.len());
        unnamed.find(|&field| !self.record.cell(field).is_empty())
    }
}
