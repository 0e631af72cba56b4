//! `fuzzify`: from timed readings to a table of values.

use anyhow::{Context, Result, anyhow, bail};
use fca::{Calendar, Cycle, Degree, Fuzzified, ReadingAccumulator, Seasons};

use super::bands;
use super::words::Words;
use crate::Session;
use crate::failure::usage;
use crate::input::{Source, Table};
use crate::output::{Section, Value};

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

    /// How closely a band's readings must gather in the cycle for it to have a season
    #[arg(long, value_name = "SHARE", requires = "time")]
    #[arg(default_value_t = Degree::saturating(Seasons::DEFAULT_MIN_CONCENTRATION).into())]
    min_concentration: fca::Share,

    /// A table quantity,band,a,b,c,d of trapezoids: acceptable, uncertain and unacceptable
    #[arg(long, value_name = "FILE")]
    bands: Source,

    /// The values to write
    #[arg(long = "as", value_name = "KIND", default_value = "neutrosophic")]
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    /// Amplitudes and phases, for `concepts` and `lattice`
    Neutrosophic,
    /// Amplitudes alone, for `cluster`, `similarity` and `match`
    Spherical,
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
        let mut corner = name_of(&columns.object);
        let bands = bands::read(session.input.settings_table(&self.bands)?, &quantities)?;
        let mut sums = ReadingAccumulator::new(quantities.iter().zip(bands));
        let missing = self.add_readings(&mut table, &columns, &mut sums)?;

        let seasons = Seasons::default();
        let seasons = seasons.min_concentration(Degree::saturating(self.min_concentration.get()));
        let finish = |seasons| {
            sums.finish(seasons)
                .with_context(|| table.file().to_owned())
        };
        let calendar = match given {
            Some(calendar) => calendar,
            None => Calendar::near(self.cycle, finish(seasons)?.start),
        };
        let Fuzzified { context, .. } = finish(seasons.start(calendar.start()))?;
        let calendar = self.has_phases().then_some(calendar);

        session.output.prefer_csv();
        let mut report = session.output.report()?;
        report.fact("object_column", &corner)?;
        report.fact("missing_readings", missing)?;
        if let Some(calendar) = calendar {
            corner = calendar.header(&corner);
            Words::new(&context, Some(calendar)).introduce(&mut report)?;
        } else if self.kind == Kind::Spherical && context.picture().is_err() {
            report.remark("The bands overlap, so some values need a power above 1.")?;
        }
        let values = context.values();
        let rows = context
            .objects()
            .iter()
            .zip(values.outer_iter())
            .map(|(object, row)| {
                let cells = row.into_iter().map(|value| match calendar {
                    Some(_) => value.to_string().into(),
                    None => value.amplitudes().to_string().into(),
                });
                [Value::from(object)]
                    .into_iter()
                    .chain(cells)
                    .collect::<Vec<_>>()
            });
        report.section(
            Section::new("objects", [corner].into_iter().chain(quantities)),
            rows,
        )?;
        report.finish()
    }

    fn has_phases(&self) -> bool {
        self.time.is_some() && self.kind == Kind::Neutrosophic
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

    /// Returns how many readings are missing.
    fn add_readings(
        &self,
        table: &mut Table,
        columns: &Columns,
        sums: &mut ReadingAccumulator,
    ) -> Result<usize> {
        table.unify_case(columns.object);
        let (mut values, mut missing, mut latest) = (Vec::new(), 0, None);
        while let Some(row) = table.next_row()? {
            let object = row.cell(columns.object);
            let object = object.present().ok_or_else(|| object.expected("a name"))?;
            let place = columns.time.map(|time| row.cell(time).place(self.cycle));
            let place = Degree::saturating(place.unwrap_or(Ok(0.0))? / self.cycle.period());
            values.clear();
            for &column in &columns.quantities {
                let cell = row.cell(column).present();
                missing += usize::from(cell.is_none());
                values.push(cell.map(|cell| cell.number()).transpose()?);
            }
            sums.add(object.text(), place, &values)
                .map_err(|error| match error {
                    fca::Error::BeyondBands { column, .. } => row
                        .cell(columns.quantities[column])
                        .expected("a reading within the bands, whose ends may be -inf and inf"),
                    error => error.into(),
                })?;
            latest = latest.max(Some(place));
        }
        let file = table.file();
        let latest = latest.with_context(|| format!("{file}: there are no readings"))?;
        if self.has_phases() {
            let checked = self.cycle.check_latest(latest.get());
            checked
                .map_err(|error| anyhow!("{file}: {error}; use --cycle week or --cycle year"))?;
        }
        Ok(missing)
    }
}
