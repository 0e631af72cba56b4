//! From timed readings to complex neutrosophic values.

use indexmap::IndexMap;
use ndarray::Array2;
use rustc_hash::FxBuildHasher;

use super::course::{Course, rounded, wrap};
use super::seasons::{middle_of_widest_gap, overlap};
use crate::{
    ComplexGrade, ComplexNeutrosophic, Degree, Error, NeutrosophicContext, Result, Trapezoid,
};

/// Which readings of one quantity are acceptable, uncertain and unacceptable.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bands {
    /// The band that gives the truth.
    pub acceptable: Trapezoid,
    /// The band that gives the indeterminacy.
    pub uncertain: Trapezoid,
    /// The band that gives the falsity.
    pub unacceptable: Trapezoid,
}

impl Bands {
    fn shapes(self) -> [Trapezoid; 3] {
        [self.acceptable, self.uncertain, self.unacceptable]
    }

    /// Whether a reading lies between the outer ends of the bands. They may leave gaps inside.
    fn reach(self, value: f64) -> bool {
        let all = self.shapes().map(Trapezoid::corners);
        all.iter().any(|&[a, ..]| a <= value) && all.iter().any(|&[.., d]| value <= d)
    }
}

/// How seasons become phases.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Seasons {
    start: Option<Degree>,
}

impl Seasons {
    /// The place in the cycle from which phases are counted.
    ///
    /// The order reads phases as a line, so the start should not cut through a season. By default
    /// it is the middle of the widest gap between the seasons of all bands.
    pub fn start(mut self, place: Degree) -> Self {
        self.start = Some(place);
        self
    }
}

/// The values that readings gave, and the place from which their phases are counted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fuzzified {
    /// One value for each object and quantity. Phase 0 means that a band has no season.
    pub context: NeutrosophicContext<ComplexNeutrosophic>,
    /// The start of the cycle. [`season`](crate::season) turns a phase back into a place.
    pub start: Degree,
}

/// Sums timed readings into complex neutrosophic values, in one pass.
///
/// For each band, the amplitude is the readings' mean degree of membership. The phase is the band's
/// highest [season](Course::seasons) in a cycle such as the year.
///
/// ```
/// use fca::{Bands, Degree, ReadingAccumulator, Seasons, season};
///
/// let bands = Bands {
///     acceptable: "(-inf, -inf, 35, 75)".parse()?,
///     uncertain: "(35, 75, 115, 150)".parse()?,
///     unacceptable: "(115, 150, inf, inf)".parse()?,
/// };
/// let mut readings = ReadingAccumulator::new([("PM2.5", bands)]);
/// for _year in 0..5 {
///     for (place, value) in [(0.125, 180.0), (0.375, 20.0), (0.625, 30.0), (0.875, 90.0)] {
///         readings.add("harbour", Degree::new(place)?, &[Some(value)])?;
///     }
/// }
/// let table = readings.finish(Seasons::default().start(Degree::new(0.5)?))?;
/// let unacceptable = table.context.values()[[0, 0]].falsity;
/// assert_eq!(unacceptable.amplitude.get(), 0.25);
/// assert_eq!(season(unacceptable, table.start), Some(Degree::new(0.125)?));
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ReadingAccumulator {
    pub(super) quantities: Vec<(String, Bands)>,
    pub(super) objects: IndexMap<String, Vec<Course>, FxBuildHasher>,
    pub(super) missing: u64,
    pub(super) latest: Degree,
}

impl ReadingAccumulator {
    /// Starts with the name and the bands of each quantity, and no readings.
    pub fn new(quantities: impl IntoIterator<Item = (impl Into<String>, Bands)>) -> Self {
        let named = quantities.into_iter();
        Self {
            quantities: named.map(|(name, bands)| (name.into(), bands)).collect(),
            objects: IndexMap::default(),
            missing: 0,
            latest: Degree::ZERO,
        }
    }

    /// Adds what was read at one object and time: a value for each quantity, or `None` where it is
    /// missing. `place` is the part of the cycle that has passed.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless there is a value for each quantity, [`Error::Reading`] for one that
    /// is not finite, and [`Error::BeyondBands`] for one above or below all its bands. An error
    /// adds nothing.
    pub fn add(&mut self, object: &str, place: Degree, values: &[Option<f64>]) -> Result<()> {
        Error::check_length("quantities", self.quantities.len(), values.len())?;
        let present = (0..)
            .zip(values)
            .filter_map(|(at, value)| Some((at, (*value)?)));
        if let Some((column, value)) = present.clone().find(|(_, value)| !value.is_finite()) {
            return Err(Error::Reading { column, value });
        }
        let is_beyond = |&(column, value): &(usize, f64)| !self.quantities[column].1.reach(value);
        if let Some((column, value)) = present.clone().find(is_beyond) {
            return Err(Error::BeyondBands { column, value });
        }
        let row = self.row_of(object);
        for (column, value) in present {
            let shapes = self.quantities[column].1.shapes();
            let [a, b, c] = shapes.map(|shape| shape.membership(value));
            self.objects[row][column].add(place, [a?, b?, c?].map(Degree::get));
        }
        self.missing += values.iter().filter(|value| value.is_none()).count() as u64;
        self.latest = self.latest.max(place);
        Ok(())
    }

    /// Adds the readings of another accumulator.
    ///
    /// # Errors
    ///
    /// [`Error::DifferentBands`] unless it has the same quantities and bands.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        if self.quantities != other.quantities {
            return Err(Error::DifferentBands);
        }
        for (object, theirs) in &other.objects {
            let row = self.row_of(object);
            for (ours, theirs) in self.objects[row].iter_mut().zip(theirs) {
                ours.merge(theirs);
            }
        }
        self.missing = self.missing.saturating_add(other.missing);
        self.latest = self.latest.max(other.latest);
        Ok(())
    }

    /// The values so far, with the objects in the order of their first readings.
    ///
    /// # Errors
    ///
    /// [`Error::NoReadings`] if an object has no reading at all of some quantity.
    pub fn finish(&self, seasons: Seasons) -> Result<Fuzzified> {
        for (object, courses) in &self.objects {
            if let Some(column) = courses.iter().position(|course| *course == Course::EMPTY) {
                let (object, quantity) = (object.clone(), self.quantities[column].0.clone());
                return Err(Error::NoReadings { object, quantity });
            }
        }
        let start = seasons.start.unwrap_or_else(|| self.default_start());
        let shape = (self.objects.len(), self.quantities.len());
        let values = Array2::from_shape_fn(shape, |(row, at)| value(&self.objects[row][at], start));
        let quantities = self.quantities.iter().map(|(name, _)| name);
        let context = NeutrosophicContext::new(self.objects.keys(), quantities, values.view())?;
        Ok(Fuzzified { context, start })
    }

    /// The calendar whose start is the default one of [`Seasons`], moved to a whole day or hour so
    /// that it can be written down.
    ///
    /// # Errors
    ///
    /// That of [`Cycle::check_latest`](crate::Cycle::check_latest), if the cycle is a day and no
    /// reading has a time of day.
    #[cfg(feature = "jiff")]
    pub fn calendar(&self, cycle: crate::Cycle) -> Result<crate::Calendar> {
        cycle.check_latest(self.latest.get())?;
        Ok(crate::Calendar::near(cycle, self.default_start()))
    }

    /// How many values were `None`.
    pub fn missing(&self) -> u64 {
        self.missing
    }

    /// For each object, the course of each quantity, in the order of [`finish`](Self::finish).
    pub fn courses(&self) -> impl ExactSizeIterator<Item = &[Course]> {
        self.objects.values().map(Vec::as_slice)
    }

    /// For each quantity, the seasons of its unacceptable band at all objects together, worst first.
    pub fn worst_seasons(&self) -> Vec<Vec<Degree>> {
        let of_quantity = |column: usize| {
            let (mut together, mut apart) = (Course::EMPTY, Vec::new());
            for courses in self.courses() {
                together.merge(&courses[column]);
                let [.., unacceptable] = courses[column].seasons();
                apart.extend(unacceptable);
            }
            // A dirty place that is measured only in summer would make a summer peak that no place has.
            let [.., mut seasons] = together.seasons();
            seasons.retain(|&season| apart.iter().any(|&own| overlap(season, own)));
            seasons
        };
        (0..self.quantities.len()).map(of_quantity).collect()
    }

    fn default_start(&self) -> Degree {
        let bands = self.courses().flatten().flat_map(Course::seasons);
        let highest = bands.filter_map(|seasons| seasons.first().copied());
        middle_of_widest_gap(highest.collect())
    }

    fn row_of(&mut self, object: &str) -> usize {
        self.objects.get_index_of(object).unwrap_or_else(|| {
            let courses = vec![Course::EMPTY; self.quantities.len()];
            self.objects.insert_full(object.to_owned(), courses).0
        })
    }
}

fn value(course: &Course, start: Degree) -> ComplexNeutrosophic {
    let turn = |season: &Degree| match rounded(wrap(season.get() - start.get()).get()) {
        // A season right at the start is written as the end, since 0 means that there is none.
        Degree::ZERO => Degree::ONE,
        turn => turn,
    };
    let (amplitudes, seasons) = (course.mean().grades(), course.seasons());
    let [truth, indeterminacy, falsity] = [0, 1, 2].map(|band| ComplexGrade {
        amplitude: amplitudes[band],
        turn: seasons[band].first().map_or(Degree::ZERO, turn),
    });
    ComplexNeutrosophic {
        truth,
        indeterminacy,
        falsity,
    }
}
