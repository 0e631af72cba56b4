//! Ticks on round dates and times.

use ftrans::Unit;
use jiff::civil::Date;

const MOST_TICKS: f64 = 7.0;
const DAY: f64 = 86_400.0;
const MONTH: f64 = 30.44 * DAY;

const SECONDS: [u32; 14] = [
    1, 2, 5, 15, 30, 60, 120, 300, 900, 1800, 3600, 10_800, 21_600, 43_200,
];
const DAYS: [i32; 4] = [1, 2, 7, 14];
const MONTHS: [i32; 16] = [
    1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400, 6000, 12_000, 24_000, 60_000,
];

/// Ticks for an axis of [`Unit::Time`]: whole minutes or hours, days counted from the first of
/// the month, the starts of months counted from January, or round years.
pub(super) fn time_ticks(start: f64, end: f64) -> Vec<(f64, String)> {
    let apart = (end - start) / MOST_TICKS;
    let step = SECONDS
        .map(f64::from)
        .into_iter()
        .find(|&step| step >= apart);
    let ticks: Vec<f64> = match step {
        Some(step) => {
            let first = (start / step).ceil();
            (0..=MOST_TICKS as u8)
                .map(|tick| (first + f64::from(tick)) * step)
                .collect()
        }
        None => round_dates(start, end, apart),
    };
    let inside = ticks.into_iter().filter(|x| (start..=end).contains(x));
    inside.map(|x| (x, Unit::Time.show(x))).collect()
}

fn round_dates(start: f64, end: f64, apart: f64) -> Vec<f64> {
    let month_of = |seconds| {
        let time = Unit::timestamp(seconds)?;
        Some(12 * i32::from(time.year()) + i32::from(time.month()) - 1)
    };
    let step_of = |steps: &[i32], length: f64| {
        steps
            .iter()
            .copied()
            .find(|&step| f64::from(step) * length >= apart)
    };
    let (month_step, day_step) = (step_of(&MONTHS, MONTH).unwrap_or(1), step_of(&DAYS, DAY));
    // A day late in the month would crowd the first of the next.
    let days =
        (1..=31 - day_step.map_or(30, |step| step / 2)).step_by(day_step.unwrap_or(1) as usize);
    let months = month_of(start).unwrap_or(0)..=month_of(end).unwrap_or(-1);
    let dates = months
        .filter(|month| month % month_step == 0)
        .flat_map(|month| {
            let (year, month) = (month.div_euclid(12) as i16, month.rem_euclid(12) as i8 + 1);
            days.clone()
                .filter_map(move |day| Date::new(year, month, day as i8).ok())
        });
    dates.map(|date| Unit::seconds(date.into())).collect()
}

#[cfg(test)]
mod tests {
    use ftrans::Unit;
    use rstest::rstest;

    #[rstest]
    #[case(
        "2024-03-04 07:10",
        "2024-03-04 10:05",
        "2024-03-04 07:30:00",
        "2024-03-04 10:00:00"
    )]
    #[case("2018-01-02", "2018-01-31 23:00", "2018-01-08", "2018-01-22")]
    #[case("2014-07-03", "2015-01-31", "2014-08-01", "2015-01-01")]
    #[case("2013-03-01", "2017-02-28", "2014-01-01", "2017-01-01")]
    #[case("1913-03-01", "2017-02-28", "1920-01-01", "2000-01-01")]
    fn ticks_are_round(
        #[case] start: &str,
        #[case] end: &str,
        #[case] first: &str,
        #[case] last: &str,
    ) {
        let [start, end] = [start, end].map(|text| Unit::seconds(text.parse().unwrap()));
        let ticks = super::time_ticks(start, end);
        assert_eq!([&ticks[0].1, &ticks[ticks.len() - 1].1], [first, last]);
    }
}
