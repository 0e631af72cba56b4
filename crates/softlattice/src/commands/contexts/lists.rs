//! Contexts that are written as lists: pairs, and baskets.

use anyhow::{Result, bail};
use fca::Context;

use super::findings::Findings;
use crate::input::{Input, Source, Table};

/// Many short texts in one buffer.
#[derive(Default)]
struct Texts {
    text: String,
    ends: Vec<usize>,
}

impl Texts {
    fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.ends.push(self.text.len());
    }

    fn get(&self, index: usize) -> &str {
        &self.text[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }
}

/// The global options that say more about a list of pairs.
#[derive(clap::Args)]
pub(super) struct PairOptions {
    #[arg(from_global)]
    id: Option<String>,

    #[arg(from_global)]
    no_header: bool,
}

impl PairOptions {
    /// Reads an object and one of its attributes from each row.
    pub(super) fn read(&self, mut table: Table, findings: &mut Findings) -> Result<Context> {
        let (file, header) = (table.file().to_owned(), table.columns().to_vec());
        if header.len() != 2 {
            bail!(
                "{file}: a list of pairs has two columns, but this has {}; --columns picks two",
                header.len()
            );
        }
        let first = self.id.as_ref().map_or(Ok(0), |name| table.column(name))?;
        let columns = [first, 1 - first];
        columns.iter().for_each(|&column| table.unify_case(column));
        let mut cells = Texts::default();
        while let Some(row) = table.next_row()? {
            for (column, kind) in columns.into_iter().zip(["an object", "an attribute"]) {
                match row.cell(column) {
                    cell if cell.text().is_empty() => return Err(cell.expected(kind)),
                    cell => cells.push(cell.text()),
                }
            }
        }
        let pair = |row| (cells.get(2 * row), cells.get(2 * row + 1));
        let context = Context::from_pairs((0..cells.ends.len() / 2).map(pair))?;
        let [objects, attributes] = columns.map(|column| &header[column]);
        if !self.no_header
            && (context.object(objects).is_ok() || context.attribute(attributes).is_ok())
        {
            bail!(
                "{file}: the first row, `{}`, looks like a pair and not a header; --no-header reads it as one",
                header.join(", ")
            );
        }
        findings.add(
            "pairs",
            format!("objects from `{objects}`, attributes from `{attributes}`"),
        );
        Ok(context)
    }
}

/// Reads the attributes of one object from each line.
pub(super) fn baskets(input: &mut Input, source: &Source) -> Result<Context> {
    let (mut items, mut starts) = (Texts::default(), vec![0]);
    input.lists(source, |cells| {
        cells.iter().for_each(|cell| items.push(cell));
        starts.push(items.ends.len());
    })?;
    let basket = |ends: &[usize]| (ends[0]..ends[1]).map(|item| items.get(item));
    Ok(Context::from_baskets(starts.windows(2).map(basket))?)
}
