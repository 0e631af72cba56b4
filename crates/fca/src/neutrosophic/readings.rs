use std::f64::consts::TAU;

use indexmap::IndexMap;
use ndarray::Array2;
use num_complex::Complex64;
use rustc_hash::FxBuildHasher;

use crate::{
    ComplexGrade, ComplexNeutrosophic, Degree, Error, NeutrosophicContext, Result, Trapezoid,
};

/// Grades are rounded to this many steps, so that the order in which sums were taken does not
/// split a tie, which would add concepts.
const STEPS: f64 = 1e10;

/// Which readings of one quantity are acceptable, uncertain and unacceptable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bands {
    /// The band that gives the truth.
    pub acceptable: Trapezoid,
    /// The band that gives the indeterminacy.
    pub uncertain: Trapezoid,
    /// The band that gives the falsity.
    pub unacceptable: Trapezoid,
}

impl Bands {
    /// Whether a reading lies between the outer ends of the bands. They may leave gaps inside.
    fn reach(self, value: f64) -> bool {
        let all = [self.acceptable, self.uncertain, self.unacceptable].map(Trapezoid::corners);
        all.iter().any(|&[a, ..]| a <= value) && all.iter().any(|&[.., d]| value <= d)
    }
}

/// How the times of readings become phases.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seasons {
    start: Option<Degree>,
    min_concentration: Degree,
}

impl Default for Seasons {
    fn default() -> Self {
        Self {
            start: None,
            min_concentration: Degree::saturating(Self::DEFAULT_MIN_CONCENTRATION),
        }
    }
}

impl Seasons {
    /// The default of [`min_concentration`](Self::min_concentration).
    pub const DEFAULT_MIN_CONCENTRATION: f64 = 0.1;

    /// The place in the cycle from which phases are counted.
    ///
    /// The order reads phases as a line, so the start should not cut through a season. By default
    /// it is the middle of the widest gap between the seasons of all bands.
    pub fn start(mut self, place: Degree) -> Self {
        self.start = Some(place);
        self
    }

    /// A band has a season only if |Σ μ·e^{iθ}| is at least this share of Σ μ.
    pub fn min_concentration(mut self, share: Degree) -> Self {
        self.min_concentration = share;
        self
    }
}

/// The values that readings gave, and the place from which their phases are counted.
#[derive(Clone, Debug, PartialEq)]
pub struct Fuzzified {
    /// One value for each object and quantity. Phase 0 means that a band has no season.
    pub context: NeutrosophicContext<ComplexNeutrosophic>,
    /// The start of the cycle. [`season`] turns a phase back into a place.
    pub start: Degree,
}

/// The place in the cycle that a grade's phase stands for, when phases count from `start`.
/// Phase 0 stands for no season.
pub fn season(grade: ComplexGrade, start: Degree) -> Option<Degree> {
    (grade.turn > Degree::ZERO).then(|| wrap(start.get() + grade.turn.get()))
}

/// Sums timed readings into complex neutrosophic values, in one pass.
///
/// For each band, the amplitude is the readings' mean membership μ, and the phase is the argument
/// of Σ μ·e^{iθ}, where θ is a reading's place in a cycle such as the year.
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
/// for (place, value) in [(0.125, 180.0), (0.375, 20.0), (0.625, 30.0), (0.875, 90.0)] {
///     readings.add("harbour", Degree::new(place)?, &[Some(value)])?;
/// }
/// let table = readings.finish(Seasons::default().start(Degree::new(0.5)?))?;
/// let unacceptable = table.context.values()[[0, 0]].falsity;
/// assert_eq!(unacceptable.amplitude.get(), 0.25);
/// assert_eq!(season(unacceptable, table.start), Some(Degree::new(0.125)?));
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ReadingAccumulator {
    quantities: Vec<(String, Bands)>,
    objects: IndexMap<String, Vec<Cell>, FxBuildHasher>,
}

impl ReadingAccumulator {
    /// Starts with the name and the bands of each quantity, and no readings.
    pub fn new(quantities: impl IntoIterator<Item = (impl Into<String>, Bands)>) -> Self {
        let named = quantities.into_iter();
        Self {
            quantities: named.map(|(name, bands)| (name.into(), bands)).collect(),
            objects: IndexMap::default(),
        }
    }

    /// Adds what was read at one object and time: a value for each quantity, or `None` where it is
    /// missing. `place` is the part of the cycle that has passed. An error adds nothing.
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
        let (row, direction) = (self.row_of(object), Complex64::cis(TAU * place.get()));
        let cells = &mut self.objects[row];
        for (column, value) in present {
            cells[column].add(self.quantities[column].1, value, direction)?;
        }
        Ok(())
    }

    /// Adds the readings of an accumulator that has the same quantities and bands.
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
        Ok(())
    }

    /// The values so far, with the objects in the order of their first readings. It is an error if
    /// an object has no reading at all of some quantity.
    pub fn finish(&self, seasons: Seasons) -> Result<Fuzzified> {
        for (object, cells) in &self.objects {
            if let Some(column) = cells.iter().position(|cell| cell.readings == 0) {
                let (object, quantity) = (object.clone(), self.quantities[column].0.clone());
                return Err(Error::NoReadings { object, quantity });
            }
        }
        let start = seasons.start.unwrap_or_else(|| {
            let bands = self.objects.values().flatten().flat_map(|cell| cell.bands);
            let centres = bands.filter_map(|band| band.centre(seasons.min_concentration));
            middle_of_widest_gap(centres.collect())
        });
        let shape = (self.objects.len(), self.quantities.len());
        let values = Array2::from_shape_fn(shape, |(row, column)| {
            self.objects[row][column].value(start, seasons.min_concentration)
        });
        let quantities = self.quantities.iter().map(|(name, _)| name);
        let context = NeutrosophicContext::new(self.objects.keys(), quantities, values.view())?;
        Ok(Fuzzified { context, start })
    }

    fn row_of(&mut self, object: &str) -> usize {
        self.objects.get_index_of(object).unwrap_or_else(|| {
            let cells = vec![Cell::default(); self.quantities.len()];
            self.objects.insert_full(object.to_owned(), cells).0
        })
    }
}

/// The sums for one object and one quantity.
#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    readings: u64,
    bands: [BandSums; 3],
}

impl Cell {
    fn add(&mut self, bands: Bands, value: f64, direction: Complex64) -> Result<()> {
        let shapes = [bands.acceptable, bands.uncertain, bands.unacceptable];
        for (sums, shape) in self.bands.iter_mut().zip(shapes) {
            let membership = shape.membership(value)?.get();
            sums.mass += membership;
            sums.moment += direction * membership;
        }
        self.readings += 1;
        Ok(())
    }

    fn merge(&mut self, other: &Self) {
        for (ours, theirs) in self.bands.iter_mut().zip(other.bands) {
            ours.mass += theirs.mass;
            ours.moment += theirs.moment;
        }
        self.readings += other.readings;
    }

    fn value(&self, start: Degree, min_concentration: Degree) -> ComplexNeutrosophic {
        let phase_of = |centre: Degree| match rounded(wrap(centre.get() - start.get()).get()) {
            // A season right at the start is written as the end, since 0 means that there is none.
            Degree::ZERO => Degree::ONE,
            turn => turn,
        };
        let [truth, indeterminacy, falsity] = self.bands.map(|band| ComplexGrade {
            amplitude: rounded(band.mass / self.readings as f64),
            turn: band
                .centre(min_concentration)
                .map_or(Degree::ZERO, phase_of),
        });
        ComplexNeutrosophic {
            truth,
            indeterminacy,
            falsity,
        }
    }
}

/// Σ μ and Σ μ·e^{iθ}.
#[derive(Clone, Copy, Debug, Default)]
struct BandSums {
    mass: f64,
    moment: Complex64,
}

impl BandSums {
    /// The place around which the band's readings gather, if they do.
    fn centre(self, min_concentration: Degree) -> Option<Degree> {
        let concentration = rounded(self.moment.norm() / self.mass);
        (concentration > Degree::ZERO && concentration >= min_concentration)
            .then(|| wrap(self.moment.arg() / TAU))
    }
}

/// Of equally wide gaps, the latest is taken. Without places, it is 0.
fn middle_of_widest_gap(mut places: Vec<Degree>) -> Degree {
    places.sort_unstable();
    let once_round = places.first().map(|first| first.get() + 1.0);
    let ends = places.iter().skip(1).map(|end| end.get()).chain(once_round);
    (places.iter().map(|place| place.get()).zip(ends))
        .max_by_key(|(from, to)| rounded(to - from))
        .map_or(Degree::ZERO, |(from, to)| {
            rounded(wrap(from.midpoint(to)).get())
        })
}

fn wrap(turns: f64) -> Degree {
    Degree::saturating(turns.rem_euclid(1.0))
}

fn rounded(value: f64) -> Degree {
    Degree::saturating((value * STEPS).round() / STEPS)
}
