//! From timed readings to complex neutrosophic values.

use approx::assert_abs_diff_eq;
use fca::{Bands, ComplexNeutrosophic, Degree, Error, ReadingAccumulator, Seasons, season};
use proptest::prelude::*;

const GOOD: f64 = 0.0;
const UNSURE: f64 = 20.0;
const BAD: f64 = 40.0;

fn bands() -> Bands {
    Bands {
        acceptable: "(-inf, -inf, 10, 20)".parse().unwrap(),
        uncertain: "(10, 20, 20, 30)".parse().unwrap(),
        unacceptable: "(20, 30, inf, inf)".parse().unwrap(),
    }
}

fn place(turn: f64) -> Degree {
    Degree::new(turn).unwrap()
}

fn accumulate(readings: &[(f64, f64)]) -> ReadingAccumulator {
    let mut sums = ReadingAccumulator::new([("dust", bands())]);
    for &(turn, value) in readings {
        sums.add("north", place(turn), &[Some(value)]).unwrap();
    }
    sums
}

fn value(readings: &[(f64, f64)], seasons: Seasons) -> ComplexNeutrosophic {
    accumulate(readings)
        .finish(seasons)
        .unwrap()
        .context
        .values()[[0, 0]]
}

fn from(start: f64) -> Seasons {
    Seasons::default().start(place(start))
}

#[test]
fn amplitudes_are_mean_memberships_and_phases_their_centres() {
    let readings = [(0.25, GOOD), (0.5, 15.0), (0.75, BAD), (0.75, BAD)];
    let found = value(&readings, from(0.0));
    assert_eq!(found.amplitudes().to_string(), "(0.375, 0.125, 0.5)");
    let centre = 1.0_f64.atan2(-0.5) / std::f64::consts::PI;
    assert_abs_diff_eq!(found.truth.phase(), centre, epsilon = 1e-9);
    assert_eq!(
        (found.indeterminacy.phase(), found.falsity.phase()),
        (1.0, 1.5)
    );
}

#[test]
fn the_default_start_keeps_a_season_around_new_year_together() {
    let mut sums = accumulate(&[(0.98, BAD)]);
    sums.add("south", place(0.02), &[Some(BAD)]).unwrap();
    let table = sums.finish(Seasons::default()).unwrap();
    let bad = table.context.values().mapv(|value| value.falsity);
    assert_eq!(
        (table.start, bad[[0, 0]].turn, bad[[1, 0]].turn),
        (place(0.5), place(0.48), place(0.52))
    );
    assert_abs_diff_eq!(
        season(bad[[1, 0]], table.start).unwrap().get(),
        0.02,
        epsilon = 1e-9
    );
}

#[test]
fn only_a_band_without_a_season_has_phase_zero() {
    let spread = (0..20).map(|step| (f64::from(step) / 20.0, GOOD));
    let readings: Vec<_> = spread.chain([(0.4, GOOD), (0.3, BAD)]).collect();
    let found = value(&readings, from(0.3));
    assert_eq!(found.grades().map(|grade| grade.phase()), [0.0, 0.0, 2.0]);
    assert_eq!(season(found.truth, place(0.3)), None);
    let faint = value(&readings, from(0.3).min_concentration(Degree::ZERO));
    assert_eq!(faint.grades().map(|grade| grade.phase()), [0.2, 0.0, 2.0]);
}

#[test]
fn missing_readings_are_left_out_but_a_cell_needs_one() {
    let mut sums = accumulate(&[(0.5, UNSURE)]);
    let before = sums.finish(from(0.0));
    sums.add("north", place(0.1), &[None]).unwrap();
    assert_eq!(sums.finish(from(0.0)), before);
    sums.add("south", place(0.1), &[None]).unwrap();
    let error = sums.finish(from(0.0)).unwrap_err();
    assert_eq!(error.to_string(), "`south` has no reading of `dust`");
}

#[test]
fn bad_readings_add_nothing() {
    let mut sums = accumulate(&[]);
    let (column, value) = (0, f64::INFINITY);
    let infinite = sums.add("north", place(0.0), &[Some(value)]);
    assert_eq!(infinite, Err(Error::Reading { column, value }));
    assert!(sums.add("north", place(0.0), &[Some(f64::NAN)]).is_err());
    assert!(matches!(
        sums.add("north", place(0.0), &[]),
        Err(Error::Length { .. })
    ));
    let other = ReadingAccumulator::new([("soot", bands())]);
    assert_eq!(sums.merge(&other), Err(Error::DifferentBands));
    assert_eq!(
        sums.finish(Seasons::default())
            .unwrap()
            .context
            .object_count(),
        0
    );
}

#[test]
fn overlapping_bands_give_no_picture_fuzzy_number() {
    let uncertain = bands().acceptable;
    let mut sums = ReadingAccumulator::new([(
        "dust",
        Bands {
            uncertain,
            ..bands()
        },
    )]);
    sums.add("north", place(0.0), &[Some(GOOD)]).unwrap();
    let picture = sums.finish(Seasons::default()).unwrap().context.picture();
    assert!(matches!(
        picture,
        Err(Error::Cell {
            row: 0,
            column: 0,
            ..
        })
    ));
}

proptest! {
    #[test]
    fn shards_merge_into_the_whole_whose_amplitudes_are_a_picture(
        readings in prop::collection::vec((0.0..1.0, 0.0..40.0), 1..40),
        cut: prop::sample::Index,
    ) {
        let (first, second) = readings.split_at(cut.index(readings.len()));
        let mut merged = accumulate(second);
        merged.merge(&accumulate(first)).unwrap();
        let merged = merged.finish(from(0.0)).unwrap().context;
        let grades = merged.values()[[0, 0]].grades();
        for (ours, whole) in grades.into_iter().zip(value(&readings, from(0.0)).grades()) {
            prop_assert!((ours.amplitude.get() - whole.amplitude.get()).abs() < 1e-9);
            prop_assert!((ours.phase() - whole.phase()).abs() < 1e-9);
        }
        prop_assert!(merged.picture().unwrap()[[0, 0]].refusal().get() < 1e-9);
    }
}
