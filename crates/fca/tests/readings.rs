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

/// A reading for each of 360 days.
fn year(mut reading: impl FnMut(u32) -> f64) -> Vec<(f64, f64)> {
    Vec::from_iter((0..360).map(|day| (f64::from(day) / 360.0, reading(day))))
}

fn bad_if(is_bad: bool) -> f64 {
    if is_bad { BAD } else { GOOD }
}

/// The seasons of the unacceptable band, as days of 360.
fn bad_seasons(readings: &[(f64, f64)]) -> Vec<f64> {
    let seasons = accumulate(readings).worst_seasons().remove(0);
    Vec::from_iter(seasons.iter().map(|at| (at.get() * 360.0).round()))
}

#[test]
fn amplitudes_are_mean_memberships() {
    let readings = [(0.25, GOOD), (0.5, 15.0), (0.75, BAD), (0.75, BAD)];
    let found = value(&readings, from(0.0));
    assert_eq!(found.amplitudes().to_string(), "(0.375, 0.125, 0.5)");
}

#[test]
fn the_phase_is_the_higher_of_two_seasons_and_not_between_them() {
    let readings = year(|day| match day {
        60..=80 => BAD,
        300..=320 => 28.0,
        _ => GOOD,
    });
    assert_eq!(bad_seasons(&readings), [70.0, 310.0]);
    let phase = value(&readings, from(0.0)).falsity.turn;
    assert_abs_diff_eq!(phase.get(), 70.0 / 360.0, epsilon = 1e-9);
}

#[test]
fn two_rush_hours_do_not_cancel() {
    let hours = (0..30 * 24).map(|hour| (f64::from(hour % 24) / 24.0, bad_if(hour % 12 == 6)));
    assert_eq!(bad_seasons(&Vec::from_iter(hours)), [90.0, 270.0]);
}

#[test]
fn a_long_even_season_peaks_in_its_middle_even_around_new_year() {
    let seasons = bad_seasons(&year(|day| bad_if(!(70..=310).contains(&day))));
    assert_eq!(seasons.len(), 1);
    assert_abs_diff_eq!(seasons[0], 10.0, epsilon = 3.0);
}

#[test]
fn chance_rarely_makes_a_season() {
    let mut random = fastrand::Rng::with_seed(1);
    for share in [0.01, 0.05, 0.5, 0.95] {
        let years = (0..300).map(|_| year(|_| bad_if(random.f64() < share)));
        let found = years.filter(|year| !bad_seasons(year).is_empty()).count();
        assert!(found <= 6, "{found} of 300 years with {share} bad days");
    }
}

#[test]
fn the_hours_of_one_bad_day_count_as_one() {
    let is_bad = |day| [20, 95, 150, 160, 250, 330].contains(&day);
    let hours = (0..360 * 24).map(|hour| (f64::from(hour) / 8640.0, bad_if(is_bad(hour / 24))));
    assert_eq!(bad_seasons(&Vec::from_iter(hours)), [0.0; 0]);
}

#[test]
fn measuring_only_in_summer_makes_no_season() {
    let summer = &year(|day| bad_if(day % 3 != 1))[150..240];
    assert_eq!(bad_seasons(summer), [0.0; 0]);

    let mut sums = accumulate(&year(|_| GOOD));
    for &(turn, _) in summer {
        sums.add("dirty", place(turn), &[Some(BAD)]).unwrap();
    }
    assert_eq!(sums.worst_seasons(), [[]]);
}

#[test]
fn the_default_start_keeps_a_season_around_new_year_together() {
    let mut sums = ReadingAccumulator::new([("dust", bands())]);
    for (object, bad_days) in [("north", 345..=357), ("south", 3..=15)] {
        // The other days are uncertain, so that the acceptable band has no season of its own.
        for (turn, value) in year(|day| if bad_days.contains(&day) { BAD } else { UNSURE }) {
            sums.add(object, place(turn), &[Some(value)]).unwrap();
        }
    }
    let table = sums.finish(Seasons::default()).unwrap();
    let bad = table.context.values().mapv(|value| value.falsity);
    assert_eq!(
        (table.start, bad[[0, 0]].turn, bad[[1, 0]].turn),
        (place(0.5), place(0.475), place(0.525))
    );
    let south = season(bad[[1, 0]], table.start).unwrap();
    assert_abs_diff_eq!(south.get(), 0.025, epsilon = 1e-9);
}

#[test]
fn objects_that_peak_near_each_other_are_counted_together() {
    let mut sums = ReadingAccumulator::new([("dust", bands())]);
    for peak in [9, 90, 180, 186, 192, 354] {
        for (turn, value) in year(|day| bad_if(day.abs_diff(peak) <= 5)) {
            sums.add(&peak.to_string(), place(turn), &[Some(value)])
                .unwrap();
        }
    }
    let table = sums.finish(Seasons::default()).unwrap();
    let seasons = table.context.worst_seasons(table.start).remove(0);
    let days = seasons
        .iter()
        .map(|&(at, count)| ((at.get() * 360.0).round(), count));
    assert_eq!(Vec::from_iter(days), [(186.0, 3), (354.0, 2), (90.0, 1)]);
}

#[cfg(feature = "serde")]
#[test]
fn stored_readings_open_unless_they_are_damaged() {
    let stored = include_str!("fixtures/readings-1.json").trim();
    let sums = accumulate(&[(0.25, 15.0), (0.5, BAD)]);
    let opened: ReadingAccumulator = serde_json::from_str(stored).unwrap();
    assert_eq!(opened.finish(from(0.0)), sums.finish(from(0.0)));
    assert_eq!(serde_json::to_string(&sums).unwrap(), stored);
    for (good, bad) in [
        ("[60,", "[120,"),
        ("[60,", "[30,"),
        (r#"ees":1.0"#, r#"ees":2.0"#),
    ] {
        let damaged = serde_json::from_str::<ReadingAccumulator>(&stored.replace(good, bad));
        assert!(
            damaged
                .unwrap_err()
                .to_string()
                .contains("`north` are damaged")
        );
    }
}

#[test]
fn only_a_band_without_a_season_has_phase_zero() {
    let found = value(&year(|day| bad_if((85..=95).contains(&day))), from(0.25));
    assert_eq!(found.grades().map(|grade| grade.phase()), [0.0, 0.0, 2.0]);
    assert_eq!(season(found.truth, place(0.25)), None);
}

#[test]
fn running_means_are_those_of_the_twelfth_around_each_step() {
    let readings = &year(|day| f64::from(day * day % 41))[..200];
    let sums = accumulate(readings);
    let curve = sums.courses().next().unwrap()[0].running_means();
    for (step, found) in curve.into_iter().enumerate() {
        let middle = (step as f64 + 0.5) / 120.0;
        let is_near = |turn: f64| ((turn - middle + 0.5).rem_euclid(1.0) - 0.5).abs() < 1.0 / 24.0;
        let near = Vec::from_iter(readings.iter().copied().filter(|one| is_near(one.0)));
        let expected = (!near.is_empty()).then(|| value(&near, from(0.0)).amplitudes());
        assert_eq!(found, expected, "step {step}");
    }
}

#[test]
fn missing_readings_are_left_out_but_a_cell_needs_one() {
    let mut sums = accumulate(&[(0.5, UNSURE)]);
    let before = sums.finish(from(0.0));
    sums.add("north", place(0.1), &[None]).unwrap();
    assert_eq!((sums.finish(from(0.0)), sums.missing()), (before, 1));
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
        noise in prop::collection::vec((0.0..1.0, 0.0..40.0), 1..200),
        cut: prop::sample::Index,
    ) {
        let in_season = |(turn, value): (f64, f64)| (turn, value * if turn < 0.2 { 2.0 } else { 0.6 });
        let readings = Vec::from_iter(noise.into_iter().map(in_season));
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
