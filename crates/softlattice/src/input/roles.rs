//! Which column names the objects, which only count rows, and which are attributes. The first rows decide.

use std::collections::HashSet;

use super::block::SAMPLE_ROWS;
use super::table::Table;

const ID_NAMES: [&str; 2] = ["id", "name"];
const ID_ENDINGS: [&str; 7] = ["_id", " id", "-id", "_ID", " ID", "-ID", "Id"];

impl Table {
    /// The column that names the objects: `--id`, or one called `id` or `name`, or an unnamed one,
    /// or one such as `patient_id` whose first cells all differ, or at last a row counter.
    pub(crate) fn id_column(&self) -> Option<usize> {
        let columns = || 0..self.columns.len();
        let is_key = |&column: &usize| {
            let has_ending = |ending: &&str| self.columns[column].ends_with(ending);
            ID_ENDINGS.iter().any(has_ending) && self.all_differ(column)
        };
        self.id
            .or_else(|| {
                ID_NAMES
                    .into_iter()
                    .find_map(|name| self.optional_column(name))
            })
            .or_else(|| self.unnamed_column())
            .or_else(|| columns().find(is_key))
            .or_else(|| columns().find(|&column| self.is_counter(column)))
    }

    /// Whether a column is the row numbers of a data frame: unnamed, and all whole numbers.
    pub(crate) fn is_counter(&self, column: usize) -> bool {
        self.counts_rows(&self.columns[column], self.fields[column])
    }

    /// Whether a column has no name of its own, as the index of a data frame has none.
    pub(crate) fn is_unnamed(&self, column: usize) -> bool {
        self.columns.get(column).is_some_and(|it| is_unnamed(it))
    }

    /// Finds the column of names in a table whose other cells are values or missing, and makes it the id.
    /// Without `--id`, it is an unnamed column, or else one that does not start with values, even if
    /// `--columns` does not list it. An attribute may well be called `name`, so that alone does not decide.
    pub(crate) fn find_names(&mut self, is_value: impl Fn(&str, &str) -> bool) -> Option<usize> {
        let is_value = |name: &str, text: &str| self.missing.contains(text) || is_value(name, text);
        let holds_names = |&column: &usize| {
            !self.is_counter(column) && !self.starts_with_values(column, is_value)
        };
        let mut candidates = self.id_column().into_iter().chain(0..self.columns.len());
        self.id = self
            .id
            .or_else(|| self.unnamed_column())
            .or_else(|| candidates.find(holds_names));
        if self.id.is_none()
            && let Some(index) = self.unlisted_names(is_value)
        {
            let (name, field) = self.unlisted.remove(index);
            self.columns.insert(0, name);
            self.fields.insert(0, field);
            self.id = Some(0);
        }
        self.id_column()
    }

    /// Whether `is_value` holds for the header and the text of at least half of the first cells.
    pub(crate) fn starts_with_values(
        &self,
        column: usize,
        is_value: impl Fn(&str, &str) -> bool,
    ) -> bool {
        !self.is_counter(column)
            && self.has_values(&self.columns[column], self.fields[column], is_value)
    }

    /// The columns that describe objects: all but `others`, the id, row counters and a second column
    /// of names, as `name` is beside `id` if no name repeats.
    pub(crate) fn attribute_columns(&self, others: &[usize]) -> Vec<usize> {
        let id = self.id_column();
        let is_attribute = |&column: &usize| {
            let name = &self.columns[column];
            let why = match () {
                () if Some(column) == id || others.contains(&column) => return false,
                () if self.is_counter(column) => "counts the rows",
                () if is_called_id(name) && self.all_differ(column) => "also names the rows",
                () => return true,
            };
            let column = if name.is_empty() {
                "the first column".to_owned()
            } else {
                format!("`{name}`")
            };
            self.notes.add(format!(
                "{}: {column} {why}, so it is no attribute",
                self.file()
            ));
            false
        };
        (0..self.columns.len()).filter(is_attribute).collect()
    }

    /// The text of a cell in the first row, without reading that row. It tells kinds of table apart.
    pub(crate) fn peek(&self, column: usize) -> Option<&str> {
        self.first_cells(self.fields[column]).next()
    }

    /// The column of names among those that `--columns` does not list. A row counter comes last.
    fn unlisted_names(&self, is_value: impl Fn(&str, &str) -> bool) -> Option<usize> {
        let holds_names = |(name, field): &(String, usize)| {
            !self.counts_rows(name, *field)
                && (is_called_id(name) || !self.has_values(name, *field, &is_value))
        };
        let first = self.unlisted.iter().position(holds_names);
        first.or_else(|| self.unlisted.iter().position(|(name, _)| is_unnamed(name)))
    }

    fn counts_rows(&self, name: &str, field: usize) -> bool {
        is_unnamed(name)
            && self
                .first_cells(field)
                .all(|text| text.parse::<u64>().is_ok())
    }

    fn unnamed_column(&self) -> Option<usize> {
        (0..self.columns.len())
            .find(|&column| is_unnamed(&self.columns[column]) && !self.is_counter(column))
    }

    fn has_values(&self, name: &str, field: usize, is_value: impl Fn(&str, &str) -> bool) -> bool {
        let cells = self.first_cells(field);
        cells.len() <= 2 * cells.filter(|text| is_value(name, text)).count()
    }

    fn all_differ(&self, column: usize) -> bool {
        let mut seen = HashSet::new();
        self.first_cells(self.fields[column])
            .all(|text| seen.insert(text))
    }

    fn first_cells(&self, field: usize) -> impl ExactSizeIterator<Item = &str> {
        let rows = self.notation.head.records().take(SAMPLE_ROWS);
        rows.map(move |row| row.text(field))
    }
}

fn is_called_id(name: &str) -> bool {
    is_unnamed(name) || ID_NAMES.iter().any(|id| id.eq_ignore_ascii_case(name))
}

/// No name, or the one that pandas or R gives an unnamed first column when it reads it back.
fn is_unnamed(name: &str) -> bool {
    name.is_empty() || name.starts_with("Unnamed: 0") || name == "...1"
}
