//! `--scale`: a table of categories and numbers as a context.

use std::collections::HashSet;

use anyhow::{Result, anyhow, bail};
use fca::{Column, Context, Cuts, Scaling};

use super::load::Findings;
use crate::commands::assignment::assignment;
use crate::failure::usage;
use crate::input::{Cell, Table, find_name};

#[derive(clap::Args)]
pub(super) struct ScaleOptions {
    /// Read a table of categories and numbers, with attributes named column=value
    #[arg(long)]
    scale: bool,

    /// Where to cut a column of numbers [default: its quartiles, if it has over ten values]
    #[arg(long, value_name = "COL=A,B,…", value_parser = assignment::<Cuts>)]
    cuts: Vec<(String, Cuts)>,

    /// Scale columns by "at least"; one of words needs its order, as in size=small,large
    #[arg(long, value_name = "COLS")]
    ordinal: Vec<String>,

    /// Like --ordinal, with "at most" too, so that concepts have ranges
    #[arg(long, value_name = "COLS")]
    interordinal: Vec<String>,

    /// Columns whose numbers are only labels, and are never cut
    #[arg(
        long,
        value_name = "COLS",
        value_delimiter = ',',
        visible_alias = "categories"
    )]
    nominal: Vec<String>,
}

impl ScaleOptions {
    /// Each of the options asks for scaling.
    pub(super) fn is_asked(&self) -> bool {
        let lists = [&self.ordinal, &self.interordinal, &self.nominal];
        self.scale || !self.cuts.is_empty() || lists.iter().any(|list| !list.is_empty())
    }

    pub(super) fn apply(&self, mut table: Table, findings: &mut Findings) -> Result<Context> {
        let id = table.id_column();
        let columns = table.attribute_columns(&[]);
        if columns.is_empty() {
            bail!("{}: there is no column to scale", table.file());
        }
        let plans = self.plans(&table, &columns)?;
        let mut cells: Vec<Cells> = plans.into_iter().map(Cells::new).collect();
        for (cells, &column) in cells.iter().zip(&columns) {
            if cells.plan.ranks.is_none() {
                table.unify_case(column);
            }
        }
        let mut names = Vec::new();
        while let Some(row) = table.next_row()? {
            for (cells, &column) in cells.iter_mut().zip(&columns) {
                cells.push(row.cell(column))?;
            }
            names.extend(id.map(|_| row.name(id)));
        }

        let (mut scaled, mut remarks, mut hints) = (Vec::new(), Vec::new(), Vec::new());
        for (cells, &column) in cells.into_iter().zip(&columns) {
            let (scaling, rows) = (cells.plan.scaling.unwrap_or_default(), cells.lengths.len());
            // In a short table, any column may differ in every row by chance.
            let may_be_names = id.is_none()
                && rows
                    > if column == 0 {
                        1
                    } else {
                        Cuts::MOST_CATEGORIES
                    };
            let column = cells.finish(&table.columns()[column])?.scaling(scaling);
            remarks.extend(remark(&column, scaling));
            if may_be_names && column.level_count() == rows {
                hints.push(format!(" (--id \"{}\" would name them)", column.name()));
            }
            scaled.push(column);
        }
        let id_name = match id.map(|column| table.columns()[column].as_str()) {
            None => format!(
                "none, so rows are numbered{}",
                hints.first().map_or("", |hint| hint)
            ),
            Some("") => "the first".to_owned(),
            Some(name) => name.to_owned(),
        };
        findings.add("id", id_name);
        match remarks.len() {
            0 => remarks.push("nominal".to_owned()),
            special if special < scaled.len() => remarks.push("otherwise nominal".to_owned()),
            _ => {}
        }
        findings.add("scaling", remarks.join("; "));

        let context = Context::from_columns(&scaled)?;
        Ok(if id.is_some() {
            context.with_objects(names)?
        } else {
            context
        })
    }

    /// What the options ask of each of `columns`.
    fn plans(&self, table: &Table, columns: &[usize]) -> Result<Vec<Plan>> {
        let place = |name: &str| {
            let place = columns.binary_search(&table.column(name)?);
            place.map_err(|_| {
                anyhow!(
                    "{}: `{name}` names the objects, so it has no scale",
                    table.file()
                )
            })
        };
        let twice = |name: &str| usage(format!("the options scale `{name}` in two ways"));
        let mut plans = vec![Plan::default(); columns.len()];
        for (scaling, arguments) in [
            (Scaling::Nominal, &self.nominal),
            (Scaling::Ordinal, &self.ordinal),
            (Scaling::Interordinal, &self.interordinal),
        ] {
            for argument in arguments {
                let (names, ranks) = match argument.split_once('=') {
                    Some((names, ranks)) if scaling != Scaling::Nominal => (names, Some(ranks)),
                    _ => (argument.as_str(), None),
                };
                for name in names.split(',') {
                    let plan = &mut plans[place(name)?];
                    if plan.scaling.replace(scaling).is_some() {
                        return Err(twice(name));
                    }
                    plan.ranks =
                        ranks.map(|ranks| ranks.split(',').map(|r| r.trim().into()).collect());
                }
            }
        }
        for (name, cuts) in &self.cuts {
            let plan = &mut plans[place(name)?];
            if plan.is_words() || plan.cuts.replace(cuts.clone()).is_some() {
                return Err(twice(name));
            }
        }
        Ok(plans)
    }
}

fn remark(column: &Column, scaling: Scaling) -> Option<String> {
    let kind = match scaling {
        Scaling::Nominal => None,
        Scaling::Ordinal => Some("ordinal".to_owned()),
        Scaling::Interordinal => Some("interordinal".to_owned()),
    };
    let cut = column.cuts().map(|cuts| format!("cut at {cuts}"));
    let parts: Vec<String> = kind.into_iter().chain(cut).collect();
    (!parts.is_empty()).then(|| format!("{} {}", column.name(), parts.join(", ")))
}

/// What the options say about one column.
#[derive(Clone, Default)]
struct Plan {
    scaling: Option<Scaling>,
    ranks: Option<Vec<String>>,
    cuts: Option<Cuts>,
}

impl Plan {
    fn is_words(&self) -> bool {
        self.ranks.is_some() || self.scaling == Some(Scaling::Nominal)
    }
}

/// The cells of one column. Whether they are numbers is only known at the end.
struct Cells {
    plan: Plan,
    text: String,
    /// The length of each cell in `text`, which is 0 for a missing one.
    lengths: Vec<u32>,
    /// The cells that are numbers.
    numbers: Vec<f64>,
    /// Why the first cell that is no clear number is not.
    not_number: Option<anyhow::Error>,
    words: usize,
}

impl Cells {
    fn new(plan: Plan) -> Self {
        Self {
            plan,
            text: String::new(),
            lengths: Vec::new(),
            numbers: Vec::new(),
            not_number: None,
            words: 0,
        }
    }

    #[inline]
    fn push(&mut self, cell: Cell<'_>) -> Result<()> {
        let text = match &self.plan.ranks {
            _ if cell.is_missing() => "",
            Some(ranks) => &ranks[cell.parse(|text| find_name("rank", text, ranks))?],
            None => cell.text(),
        };
        self.text.push_str(text);
        self.lengths.push(u32::try_from(text.len())?);
        if text.is_empty() || self.plan.is_words() {
            return Ok(());
        }
        match cell.as_number() {
            Ok(Some(number)) => self.numbers.push(number),
            Ok(None) => {
                self.words += 1;
                self.not_number
                    .get_or_insert_with(|| cell.expected("a number"));
            }
            Err(ambiguous) => drop(self.not_number.get_or_insert(ambiguous)),
        }
        Ok(())
    }

    fn finish(self, name: &str) -> Result<Column> {
        let mut rest = self.text.as_str();
        let texts = self.lengths.iter().map(|&length| {
            let text;
            (text, rest) = rest.split_at(length as usize);
            (length > 0).then_some(text)
        });
        if let Some(ranks) = &self.plan.ranks {
            return Ok(Column::ranked(name, texts, ranks)?);
        }
        match (&self.not_number, &self.plan) {
            (_, plan) if plan.is_words() => Ok(Column::categories(name, texts)),
            (None, Plan { cuts, .. }) => {
                let mut numbers = self.numbers.iter().copied();
                let cells = texts.map(|text| text.and_then(|_| numbers.next()));
                Ok(match cuts {
                    Some(cuts) => Column::cut(name, cells, cuts)?,
                    None => Column::numbers(name, cells)?,
                })
            }
            (Some(error), plan) if self.words == 0 || plan.cuts.is_some() => bail!("{error}"),
            (Some(error), plan) if plan.scaling.is_some() => {
                bail!("{error}; words need their order, from the lowest, as in \"{name}=low,high\"")
            }
            (Some(error), _) if self.holds_measurements() => bail!(
                "{error}; the column is mostly numbers, and --nominal \"{name}\" reads them as labels"
            ),
            (Some(_), _) => Ok(Column::categories(name, texts)),
        }
    }

    /// Whether the column would be cut, were it not for a few words.
    fn holds_measurements(&self) -> bool {
        let mut seen = HashSet::new();
        let mut different = self
            .numbers
            .iter()
            .filter(|number| seen.insert(number.to_bits()));
        self.numbers.len() > self.words && different.nth(Cuts::MOST_CATEGORIES).is_some()
    }
}
