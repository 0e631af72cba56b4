//! `fuzzify`: from timed readings to a table of values.

use std::iter::once;

use anyhow::{Context, Result, anyhow, bail};
use fca::{Calendar, Cycle, Degree, ReadingAccumulator, Seasons};

use super::overview::Overview;
use super::words::acceptable;
use super::{bands, picture};
use crate::failure::usage;
use crate::input::{Source, Table};
use crate::output::{Format, Report, Section, Value};
use crate::session::Session;

#[derive(clap::Args)]
pub(crate) struct Fuzzify {
    /// The readings: a row for each object and time, and a column for each quantity
    file: Source,

    /// The column that says where a reading was taken [default: the id column]
    #[arg(long, value_name = "COL")]
    object: Option<String>,

    /// The column of timestamps; without one, the values have no phases
    #[arg(long, value_name = "COL")]
    time: Option<String>,

    /// The cycle that phases run through
    #[arg(
        long,
        value_name = "day|week|year",
        default_value = "year",
        requires = "time"
    )]
    cycle: Cycle,

    /// Where phases start: 07-15, Mon or 04:30 [default: in the widest gap between the seasons]
    #[arg(long, value_name = "WHEN", requires = "time")]
    cycle_start: Option<String>,

    /// A table quantity,band,a,b,c,d of trapezoids: acceptable, uncertain and unacceptable
    #[arg(long, value_name = "FILE")]
    bands: Source,

    /// The values to write in CSV or JSON; `--format table` gives an overview for reading
    #[arg(long = "as", value_name = "KIND", default_value = "neutrosophic")]
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    /// Amplitudes and phases, for `concepts` and `lattice`
    Neutrosophic,
    /// Amplitudes alone, for `cluster`, `similarity` and `match`
    Spherical,
    /// A cross where an object is acceptable in a quantity, for the simplest `lattice`
    Crosses,
}

/// Which column holds what.
struct Columns {
    object: usize,
    time: Option<usize>,
    quantities: Vec<usize>,
}

impl Fuzzify {
    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        let start = self.cycle_start.as_deref();
        let given = start
            .map(|text| Calendar::starting(self.cycle, text))
            .transpose();
        let given = given.map_err(|error| usage(format!("--cycle-start: {error}")))?;

        let mut table = session.input.table(&self.file)?;
        let columns = self.columns(&table)?;
        let name_of = |&column: &usize| table.columns()[column].clone();
        let quantities: Vec<_> = columns.quantities.iter().map(name_of).collect();
        let corner = name_of(&columns.object);
        let bands = bands::read(session.input.settings_table(&self.bands)?, &quantities)?;
        let mut readings = ReadingAccumulator::new(quantities.iter().zip(bands));
        self.add_readings(&mut table, &columns, &mut readings)?;

        let file = table.file();
        let calendar = columns
            .time
            .map(|_| readings.calendar(self.cycle))
            .transpose();
        let calendar = calendar
            .map_err(|error| anyhow!("{file}: {error}; use --cycle week or --cycle year"))?;
        let calendar = given.or(calendar);
        let seasons = Seasons::default().start(calendar.map_or(Degree::ZERO, Calendar::start));
        let context = readings
            .finish(seasons)
            .with_context(|| file.to_owned())?
            .context;
        let overview = Overview {
            corner: &corner,
            degrees: context.amplitudes(),
            acceptable: context.mostly_true()?,
            readings: &readings,
            cycle: calendar.map(Calendar::cycle),
        };
        if session.output.document().is_some() {
            let limit = session.limit.unwrap_or(picture::DEFAULT_LIMIT);
            session.output.save(picture::draw(&overview, limit)?)?;
        }

        session.output.prefer_csv();
        let mut report = session.output.report()?;
        report.fact("object_column", &corner)?;
        report.fact("missing_readings", readings.missing())?;
        let is_table = report.format() == Format::Table;
        let phases = calendar.filter(|_| self.kind == Kind::Neutrosophic && !is_table);
        if let Some(calendar) = phases {
            report.fact("cycle", calendar.to_string())?;
        }
        overview.introduce(&mut report)?;
        let (objects, values) = (context.objects(), context.values());
        match (self.kind, phases) {
            _ if is_table => overview.tabulate(&mut report)?,
            (Kind::Crosses, _) => {
                report.remark(Overview::RULE)?;
                let names = quantities.iter().map(|name| acceptable(name));
                let cross = |[row, at]: [usize; 2]| match overview.acceptable.has(row, at) {
                    true => "X".to_owned(),
                    false => ".".to_owned(),
                };
                write_cells(&mut report, &corner, objects, &Vec::from_iter(names), cross)?;
            }
            (_, Some(calendar)) => {
                let (corner, value) = (calendar.header(&corner), |at| values[at].to_string());
                write_cells(&mut report, &corner, objects, &quantities, value)?;
            }
            (kind, None) => {
                if kind == Kind::Spherical && context.picture().is_err() {
                    report.remark("The bands overlap, so some values need a power above 1.")?;
                }
                let value = |at: [usize; 2]| values[at].amplitudes().to_string();
                write_cells(&mut report, &corner, objects, &quantities, value)?;
            }
        }
        report.finish()
    }

    fn columns(&self, table: &Table) -> Result<Columns> {
        let object = match &self.object {
            Some(name) => table.column(name)?,
            None => table.id_column().ok_or_else(|| {
                let columns = table.columns().join(", ");
                usage(format!(
                    "--object must name the column of places, one of: {columns}"
                ))
            })?,
        };
        let time = self
            .time
            .as_ref()
            .map(|name| table.column(name))
            .transpose()?;
        if time == Some(object) {
            return Err(usage("--object and --time name the same column"));
        }
        let quantities = table.attribute_columns(&[object, time.unwrap_or(object)]);
        if quantities.is_empty() {
            bail!("{}: there is no column of readings", table.file());
        }
        Ok(Columns {
            object,
            time,
            quantities,
        })
    }

    fn add_readings(
        &self,
        table: &mut Table,
        columns: &Columns,
        readings: &mut ReadingAccumulator,
    ) -> Result<()> {
        table.unify_case(columns.object);
        let mut values = Vec::new();
        while let Some(row) = table.next_row()? {
            let object = row.cell(columns.object);
            let object = object.present().ok_or_else(|| object.expected("a name"))?;
            let place = match columns.time {
                Some(time) => self.cycle.turn(row.cell(time).timestamp_in(self.cycle)?),
                None => Degree::ZERO,
            };
            values.clear();
            for &column in &columns.quantities {
                let cell = row.cell(column).present();
                values.push(cell.map(|cell| cell.number()).transpose()?);
            }
            readings
                .add(object.text(), place, &values)
                .map_err(|error| match error {
                    fca::Error::BeyondBands { column, .. } => row
                        .cell(columns.quantities[column])
                        .expected("a reading within the bands, whose ends may be -inf and inf"),
                    error => error.into(),
                })?;
        }
        if readings.courses().len() == 0 {
            bail!("{}: there are no readings", table.file());
        }
        Ok(())
    }
}

/// The table that other commands read. `cell` is given a row and a column.
fn write_cells(
    report: &mut Report<'_>,
    corner: &str,
    objects: &[String],
    columns: &[String],
    cell: impl Fn([usize; 2]) -> String,
) -> Result<()> {
    let header = once(corner).chain(columns.iter().map(String::as_str));
    let rows = objects.iter().enumerate().map(|(row, object)| {
        let cells = (0..columns.len()).map(|column| cell([row, column]).into());
        Vec::from_iter(once(Value::from(object)).chain(cells))
    });
    report.section(Section::new("objects", header), rows)
}
