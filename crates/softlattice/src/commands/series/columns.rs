//! Which columns of a table hold the series.

use anyhow::Result;
use ftrans::Unit;

use super::variable::{Variable, looks_like_a_date};
use crate::failure::usage;
use crate::input::Table;

#[derive(clap::Args)]
pub(super) struct ColumnOptions {
    /// The context: numbers or timestamps [default: the first column]
    #[arg(long, value_name = "COL")]
    x: Option<String>,

    /// The time of day, where x holds only the date: 13:30, or a whole hour
    #[arg(long, value_name = "COL")]
    clock: Option<String>,

    /// The values. Each column is a series of its own [default: all other columns]
    #[arg(long, value_name = "COLS", value_delimiter = ',')]
    y: Vec<String>,

    /// A column, such as a station, each of whose values has a series of its own
    #[arg(long, value_name = "COL")]
    group: Option<String>,

    /// How much each row counts
    #[arg(long, value_name = "COL")]
    weight: Option<String>,
}

/// Where a table has each part of its series.
pub(super) struct SeriesColumns {
    pub(super) variables: Vec<Variable>,
    pub(super) y: Vec<usize>,
    pub(super) group: Option<usize>,
    pub(super) weight: Option<usize>,
}

impl ColumnOptions {
    /// `units` has an entry for x and, with `by`, one for that. The options may leave them open.
    pub(super) fn find(
        &self,
        table: &Table,
        by: Option<&str>,
        units: &[Option<Unit>],
    ) -> Result<SeriesColumns> {
        let find = |name: Option<&str>| name.map(|name| table.column(name)).transpose();
        let [x, clock, group, weight] =
            [&self.x, &self.clock, &self.group, &self.weight].map(|name| find(name.as_deref()));
        let (x, clock, group, weight, by) = (x?, clock?, group?, weight?, find(by)?);
        let mut y = table.columns_named(&self.y)?;
        let mut taken = y.clone();
        taken.extend([x, clock, group, weight, by].into_iter().flatten());

        let is_value = |_: &str, text: &str| {
            table.is_missing(text)
                || !text.starts_with(char::is_alphabetic)
                || looks_like_a_date(text)
        };
        let starts_with_values = |column| table.starts_with_values(column, is_value);
        // A data frame writes its index as a first column without a name. That is the context if
        // it holds dates or years, but not if it only counts rows that have two other columns.
        let has_index = table.is_unnamed(0)
            && !taken.contains(&0)
            && match table.is_counter(0) {
                true => table.columns().len() == 2 || !matches!(table.peek(0), Some("0" | "1")),
                false => starts_with_values(0),
            };
        let x = x.or(has_index.then_some(0));
        let mut others = match x.is_some() && !y.is_empty() {
            true => Vec::new(),
            false => table.attribute_columns(&[&taken[..], x.as_slice()].concat()),
        };
        let first = (x.is_none() && !others.is_empty()).then(|| others.remove(0));
        let is_y_open = y.is_empty();
        if is_y_open {
            y = others;
        }

        let columns = table.columns();
        let unclear = |cause: String| {
            usage(format!(
                "{}: {cause}. --x names the context and --y the values, out of: {}",
                table.file(),
                columns.join(", ")
            ))
        };
        // A lone column of values is simply read, so that a bad cell is named with its line.
        let guessed = y.iter().copied().filter(|_| is_y_open && y.len() > 1);
        let guessed = first
            .filter(|_| columns.len() > 2)
            .into_iter()
            .chain(guessed);
        if let Some(name) = guessed
            .filter(|&it| !starts_with_values(it))
            .map(|it| &columns[it])
            .next()
        {
            return Err(unclear(format!(
                "`{name}` holds text; --group '{name}' makes a series for each of its values, and --exclude leaves it out"
            )));
        }
        let x = x.or(first).filter(|_| !y.is_empty());
        let x = x.ok_or_else(|| unclear("a series needs two columns".to_owned()))?;

        let variable =
            |(column, &unit)| Variable::new(table, column, clock.filter(|_| column == x), unit);
        Ok(SeriesColumns {
            variables: [x].into_iter().chain(by).zip(units).map(variable).collect(),
            y,
            group,
            weight,
        })
    }
}
