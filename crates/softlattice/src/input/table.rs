use std::collections::HashSet;
use std::fmt::Display;

use anyhow::{Context, Result, anyhow, bail};
use fuzzy_core::column::Case;

use super::block::Block;
use super::blocks::Blocks;
use super::feed::Feed;
use super::layout::{Layout, OTHER_HEADER};
use super::names::{find_name, position, rejoin};
use super::notation::Notation;
use super::notes::Notes;
use super::options::ReadOptions;
use super::screen::Screen;
use super::selection::select;
use super::spelling::Spellings;
use super::text::Missing;
use crate::meter::Meter;

/// A table with a header, whose rows stream by once.
pub(crate) struct Table {
    file: String,
    pub(super) columns: Vec<String>,
    /// For each column, its field in a record.
    pub(super) fields: Vec<usize>,
    pub(super) id: Option<usize>,
    /// The name and field of each column that `--columns` does not list.
    pub(super) unlisted: Vec<(String, usize)>,
    pub(super) notation: Notation,
    pub(super) missing: Missing,
    case: Case,
    /// The columns whose names are given as they were first written.
    pub(super) spellings: Vec<(usize, Spellings)>,
    pub(super) notes: Notes,
    pub(super) meter: Meter,
    /// Nothing, if the first block was the last or the rows have been handed over.
    pub(super) feed: Option<Box<Feed>>,
    /// The rows in hand, the next of them, and how many came before them.
    pub(super) block: Block,
    pub(super) next: usize,
    pub(super) rows_before: usize,
}

impl Table {
    /// Reads the header and the first rows. Unless `is_strict`, the options may name columns that
    /// the file does not have.
    pub(super) fn new(
        file: String,
        mut blocks: Blocks,
        options: &ReadOptions,
        is_strict: bool,
        notes: Notes,
        meter: Meter,
    ) -> Result<Self> {
        let mut block = Block::default();
        blocks.read(&mut block)?;
        let delimiter = blocks.delimiter();
        let layout = Layout::take(&mut block, &file, delimiter, options, &notes)?;
        let kept =
            select("column", &layout.names, options, is_strict).with_context(|| file.clone())?;
        let columns: Vec<String> = kept
            .iter()
            .map(|&index| layout.names[index].clone())
            .collect();
        let mut seen = HashSet::new();
        if let Some(name) = columns.iter().find(|&name| !seen.insert(name)) {
            bail!(
                "{file}, line {}: the header names two columns `{name}`; {OTHER_HEADER}",
                layout.line
            );
        }
        if columns.is_empty() {
            bail!("{file}: --columns and --exclude leave no column");
        }
        let unexcluded = ReadOptions {
            columns: Vec::new(),
            ..options.clone()
        };
        let unlisted = select("column", &layout.names, &unexcluded, false)?.into_iter();
        let unlisted = unlisted.filter(|index| kept.binary_search(index).is_err());

        let missing = Missing::new(options.missing.as_deref());
        let mut screen = Screen::new(
            &layout,
            &block,
            &missing,
            &file,
            delimiter,
            options.extra_rows,
            notes.clone(),
        );
        screen.sift(&mut block)?;
        let width = layout.fields.last().map_or(0, |last| last + 1);
        let mut table = Self {
            file,
            columns,
            fields: kept.iter().map(|&index| layout.fields[index]).collect(),
            id: None,
            unlisted: unlisted
                .map(|index| (layout.names[index].clone(), layout.fields[index]))
                .collect(),
            notation: Notation::new(block.clone(), width, delimiter, options),
            missing,
            case: options.case.unwrap_or_default(),
            spellings: Vec::new(),
            notes,
            meter,
            feed: (!block.is_last).then(|| Box::new(Feed { blocks, screen })),
            block,
            next: 0,
            rows_before: 0,
        };
        table.id = match &options.id {
            Some(name) if is_strict => Some(table.column(name)?),
            name => name.as_ref().and_then(|name| table.optional_column(name)),
        };
        Ok(table)
    }

    /// The file, as messages name it.
    pub(crate) fn file(&self) -> &str {
        &self.file
    }

    /// The names of the columns that `--columns` and `--exclude` leave. Only the first can be empty.
    pub(crate) fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The column with this name in any letter case, or an error that suggests near names.
    pub(crate) fn column(&self, name: &str) -> Result<usize> {
        let unlisted: Vec<&String> = self.unlisted.iter().map(|(name, _)| name).collect();
        if self.optional_column(name).is_none() && position(name, &unlisted).is_some() {
            bail!(
                "{}: the column `{name}` is needed, so --columns must list it",
                self.file
            );
        }
        find_name("column", name, &self.columns).with_context(|| self.file.clone())
    }

    /// The column with this name in any letter case, if there is one.
    pub(crate) fn optional_column(&self, name: &str) -> Option<usize> {
        position(name, &self.columns)
    }

    /// The columns of an option's list, which was split at commas, though a name may hold one.
    pub(crate) fn columns_named(&self, list: &[impl AsRef<str>]) -> Result<Vec<usize>> {
        let names = rejoin(list, &self.columns);
        names.iter().map(|name| self.column(name)).collect()
    }

    /// Whether a cell with this text is missing.
    pub(crate) fn is_missing(&self, text: &str) -> bool {
        self.missing.contains(text)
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
        anyhow!("{}, line {line}, column {column}: {message}", self.file)
    }
}
