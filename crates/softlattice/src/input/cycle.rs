use jiff::civil::DateTime;

/// A stretch of the calendar that repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Cycle {
    /// 24 hours from midnight
    Day,
    /// 7 days from Monday
    Week,
    /// 365 days from 1 January
    Year,
}

impl Cycle {
    /// The length of the cycle: in hours for a day, and otherwise in days.
    pub(crate) fn period(self) -> f64 {
        match self {
            Self::Day => 24.0,
            Self::Week => 7.0,
            Self::Year => 365.0,
        }
    }

    /// Where a timestamp falls, from 0 up to the period. 29 February counts as the 28th, so that
    /// each date has the same place in every year.
    pub(crate) fn place(self, timestamp: DateTime) -> f64 {
        let since_midnight = timestamp
            .time()
            .duration_since(jiff::civil::Time::midnight());
        let hours = since_midnight.as_secs_f64() / 3600.0;
        let days = match self {
            Self::Day => return hours,
            Self::Week => timestamp.weekday().to_monday_zero_offset().into(),
            Self::Year => timestamp.day_of_year_no_leap().unwrap_or(59) - 1,
        };
        f64::from(days) + hours / 24.0
    }
}
