//! Which columns of a table hold the series, and how the cells of their context become numbers.

use anyhow::{Result, anyhow};
use ftrans::{Cycle, Unit};
use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time};

use crate::failure::usage;
use crate::input::{Cell, Row, Table};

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

/// One context variable in a table.
#[derive(Clone)]
pub(super) struct Variable {
    pub(super) name: String,
    pub(super) column: usize,
    /// The name and the column of the time of day.
    clock: Option<(String, usize)>,
    /// `None` until the first cell settles it.
    unit: Option<Unit>,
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

        let is_value =
            |_: &str, text: &str| !text.starts_with(char::is_alphabetic) || looks_like_a_date(text);
        let starts_with_values = |column| table.starts_with_values(column, is_value);
        // A data frame writes its index as a first column without a name. That is the context if
        // it holds dates or years, but not if it only counts rows that have two other columns.
        let first_name = table.columns().first();
        let is_unnamed = first_name.is_some_and(|it| it.is_empty() || it == "Unnamed: 0");
        let has_index = is_unnamed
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
                "`{name}` holds text; --group '{name}' makes a series for each of its values"
            )));
        }
        let x = x.or(first).filter(|_| !y.is_empty());
        let x = x.ok_or_else(|| unclear("a series needs two columns".to_owned()))?;

        let variable = |(column, &unit): (usize, &Option<Unit>)| Variable {
            name: columns[column].clone(),
            column,
            clock: (clock.filter(|_| column == x)).map(|it| (columns[it].clone(), it)),
            unit,
        };
        Ok(SeriesColumns {
            variables: [x].into_iter().chain(by).zip(units).map(variable).collect(),
            y,
            group,
            weight,
        })
    }
}

/// A date has a year of four digits, and at least a month.
fn looks_like_a_date(text: &str) -> bool {
    text.matches(char::is_numeric).count() >= 5
}

/// The unit that a cell is written in.
pub(super) fn unit_of(cell: Cell<'_>) -> Unit {
    match cell.as_number() {
        Ok(None) if looks_like_a_date(cell.text()) => Unit::Time,
        _ if cell.fits_date_format() => Unit::Time,
        _ => Unit::Number,
    }
}

impl Variable {
    /// The same variable in another table, such as one of queries.
    pub(super) fn in_table(&self, table: &Table) -> Result<Self> {
        // Whole timestamps need no column for the clock.
        let clock = |(name, _): &(String, _)| Some((name.clone(), table.optional_column(name)?));
        Ok(Self {
            column: table.column(&self.name)?,
            clock: self.clock.as_ref().and_then(clock),
            ..self.clone()
        })
    }

    pub(super) fn unit(&self) -> Unit {
        self.unit.unwrap_or(Unit::Number)
    }

    /// The number in a row, and that number before a cycle wrapped it. `None` if it is missing.
    #[inline]
    pub(super) fn read(&mut self, row: Row<'_>) -> Result<Option<[f64; 2]>> {
        let (cell, clock) = (row.cell(self.column), self.clock_cell(row));
        if cell.is_missing() || clock.is_some_and(Cell::is_missing) {
            return Ok(None);
        }
        let first_unit = || clock.map_or_else(|| unit_of(cell), |_| Unit::Time);
        let hinted = |error, applies: bool, hint: &str| match applies {
            true => anyhow!("{error:#}; {hint}"),
            false => error,
        };
        Ok(Some(match *self.unit.get_or_insert_with(first_unit) {
            Unit::Time => {
                let instant = clock.map_or_else(|| cell.instant(), |clock| joined(cell, clock));
                [Unit::seconds(instant?); 2]
            }
            Unit::Cycle(cycle) => {
                let time = local_time(cell, clock, cycle).map_err(|error| {
                    hinted(
                        error,
                        cell.number().is_ok(),
                        "numbers that repeat take --period",
                    )
                })?;
                let unwrapped = Unit::seconds(time) / Unit::seconds_per_step(cycle);
                [cycle.place(time), unwrapped]
            }
            _ => {
                [cell.number().map_err(|error| {
                    let is_time = local_time(cell, None, Cycle::Day).is_ok();
                    hinted(error, is_time, "--cycle makes numbers of timestamps")
                })?; 2]
            }
        }))
    }

    /// The variable as a row writes it.
    pub(super) fn text<'a>(&self, row: Row<'a>) -> std::borrow::Cow<'a, str> {
        let text = row.cell(self.column).text();
        match self.clock_cell(row) {
            Some(clock) => format!("{text} {}", clock.text()).into(),
            None => text.into(),
        }
    }

    /// The columns, and what they become, in words.
    pub(super) fn describe(&self) -> String {
        let name = if self.name.is_empty() {
            "the first column"
        } else {
            &self.name
        };
        let clock = self.clock.as_ref().map(|(name, _)| format!(" and {name}"));
        let name = format!("{name}{}", clock.unwrap_or_default());
        match self.unit() {
            Unit::Cycle(cycle) => format!("{name}, in {}s from {}", cycle.unit(), cycle.origin()),
            _ => name,
        }
    }

    #[inline]
    fn clock_cell<'a>(&self, row: Row<'a>) -> Option<Cell<'a>> {
        self.clock.as_ref().map(|&(_, column)| row.cell(column))
    }
}

/// A timestamp by its own clock. In a day, a time alone will do.
fn local_time(cell: Cell<'_>, clock: Option<Cell<'_>>, cycle: Cycle) -> Result<DateTime> {
    match (clock, (cycle == Cycle::Day).then(|| cell.clock_time())) {
        (Some(clock), _) => joined(cell, clock),
        (_, Some(Some(time))) => Ok(Date::ZERO.to_datetime(time)),
        _ => cell.timestamp(),
    }
}

/// A date, and a time of day from another column. The hour 24 is the next day's midnight.
fn joined(date: Cell<'_>, clock: Cell<'_>) -> Result<DateTime> {
    let day = date.timestamp()?;
    if day != day.start_of_day() {
        return Err(date.expected("a date without a time of day, which --clock gives"));
    }
    let hours = match clock.text() {
        "24:00" | "24:00:00" => Some(24),
        text => text.parse::<u8>().ok().filter(|&hour| hour <= 24),
    };
    let since_midnight = (hours.map(|hours| SignedDuration::from_hours(hours.into())))
        .or_else(|| Some(clock.clock_time()?.duration_since(Time::midnight())))
        .ok_or_else(|| clock.expected("a time of day such as 13:30, or a whole hour up to 24"))?;
    Ok(day.saturating_add(since_midnight))
}
