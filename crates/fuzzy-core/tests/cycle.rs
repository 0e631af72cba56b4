//! Timestamps as places in a cycle, and back.
#![cfg(feature = "jiff")]

use fuzzy_core::{Calendar, Cycle, Degree, Error};
use jiff::civil::{DateTime, date};
use rstest::rstest;

#[rstest]
#[case(Cycle::Day, "2024-03-10 18:30", 18.5, "19:00")]
#[case(Cycle::Week, "2024-03-10 18:00", 6.75, "Sun 18:00")]
#[case(Cycle::Year, "2023-03-01", 59.0, "Mar")]
#[case(Cycle::Year, "2024-03-01", 59.0, "Mar")]
#[case(Cycle::Year, "2024-02-29 12:00", 58.5, "Feb")]
fn a_timestamp_has_a_place_and_a_name(
    #[case] cycle: Cycle,
    #[case] timestamp: DateTime,
    #[case] place: f64,
    #[case] name: &str,
) {
    assert_eq!(cycle.place(timestamp), place);
    assert_eq!(cycle.when(cycle.turn(timestamp)), name);
}

#[test]
fn plain_dates_have_no_place_in_a_day() {
    let dates = [4, 5].map(|day| date(2024, 3, day).at(0, 0, 0, 0));
    assert_eq!(Cycle::Day.places(dates), Err(Error::NoTimeOfDay));
    assert_eq!(Cycle::Week.places(dates), Ok(vec![0.0, 1.0]));
    assert_eq!(Cycle::Day.places([]), Ok(vec![]));
}

#[test]
fn a_calendar_survives_its_text() {
    for &cycle in Cycle::ALL {
        for step in 0..=100 {
            let calendar = Calendar::near(cycle, Degree::saturating(f64::from(step) / 100.0));
            assert_eq!(
                Calendar::from_header(&calendar.header("site")),
                Ok(Some(calendar))
            );
        }
    }
    assert!(Calendar::from_header("site (year from 13-01)").is_err());
    assert_eq!(Calendar::from_header("site (far from home)"), Ok(None));
}
