//! Timed readings, on their way to neutrosophic values.

use fca::{Bands, Calendar, Cycle, Degree, ReadingAccumulator, Seasons, Trapezoid};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::columns::{Cell, Columns, Frame, Given, columns};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::work::run;

#[pyclass(module = "softlattice._core")]
pub(crate) struct Readings(ReadingAccumulator);

#[pymethods]
impl Readings {
    #[new]
    fn new(stored: &str) -> Result<Self> {
        Ok(Self(serde_json::from_str(stored)?))
    }

    fn __getnewargs__(&self) -> Result<(String,)> {
        Ok((serde_json::to_string(&self.0)?,))
    }

    #[staticmethod]
    fn empty(bands: Vec<(String, [[f64; 4]; 3])>) -> Result<Self> {
        let checked = |(quantity, corners): (String, [[f64; 4]; 3])| {
            let [acceptable, uncertain, unacceptable] = corners.map(|[a, b, c, d]| {
                Trapezoid::new(a, b, c, d)
                    .map_err(|cause| Failure::new(format!("`{quantity}`: {cause}")))
            });
            let bands = Bands {
                acceptable: acceptable?,
                uncertain: uncertain?,
                unacceptable: unacceptable?,
            };
            Ok((quantity, bands))
        };
        let bands = bands.into_iter().map(checked).collect::<Result<Vec<_>>>()?;
        Ok(Self(ReadingAccumulator::new(bands)))
    }

    /// The first column names the objects. `places` are in the unit of `cycle`.
    fn add(
        &mut self,
        py: Python<'_>,
        columns: Vec<Given<'_>>,
        cycle: &str,
        places: PyReadonlyArray1<'_, f64>,
    ) -> Result<()> {
        let (frame, places, period) = (
            Frame::new(&columns)?,
            places.as_array(),
            cycle.parse::<Cycle>()?.period(),
        );
        run(py, |progress| {
            let mut values = Vec::new();
            for (row, place) in (0..frame.row_count).zip(places) {
                progress.report("rows", row as u64, Some(frame.row_count as u64))?;
                let object = frame.read([row, 0], Cell::name)?;
                values.clear();
                for column in 1..frame.names.len() {
                    values.push(frame.read([row, column], |cell| match cell {
                        Cell::Missing => Ok(None),
                        _ => cell.number().map(Some),
                    })?);
                }
                let added = self.0.add(&object, Degree::new(place / period)?, &values);
                added.map_err(|error| match error {
                    fca::Error::BeyondBands { column, value }
                    | fca::Error::Reading { column, value } => Failure::at(
                        row,
                        frame.names[column + 1],
                        format!("{value} is in no band"),
                    ),
                    error => error.into(),
                })?;
            }
            Ok(())
        })
    }

    fn merge(&mut self, other: &Self) -> Result<()> {
        Ok(self.0.merge(&other.0)?)
    }

    /// A row for each object and quantity, the crosses, and each quantity's worst seasons.
    fn finish<'py>(
        &self,
        py: Python<'py>,
        cycle: Option<&str>,
        start: Option<&str>,
    ) -> Result<(Columns<'py>, Context, Vec<Vec<String>>)> {
        let cycle = cycle.map(str::parse::<Cycle>).transpose()?;
        let usual = cycle.map(|cycle| self.0.calendar(cycle)).transpose()?;
        let given = cycle
            .zip(start)
            .map(|(cycle, start)| Calendar::starting(cycle, start));
        let start = given
            .transpose()?
            .or(usual)
            .map_or(Degree::ZERO, Calendar::start);
        let context = self.0.finish(Seasons::default().start(start))?.context;
        let when = |season| Some(cycle?.when(season));
        let values = context.values();
        let cells = columns!(py, Vec::from_iter(values.indexed_iter()), |&((object, quantity), value)| {
            "object" => &context.objects()[object],
            "quantity" => &context.attributes()[quantity],
            "acceptable" => value.truth.amplitude.get(),
            "uncertain" => value.indeterminacy.amplitude.get(),
            "unacceptable" => value.falsity.amplitude.get(),
            "worst" => fca::season(value.falsity, start).and_then(when),
            "value" => cycle.map_or(value.amplitudes().to_string(), |_| value.to_string()),
        });
        let seasons = self.0.worst_seasons().into_iter();
        let seasons = seasons.map(|seasons| seasons.into_iter().filter_map(when).collect());
        Ok((cells, Context(context.mostly_true()?), seasons.collect()))
    }
}
