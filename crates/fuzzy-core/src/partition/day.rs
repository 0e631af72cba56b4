use crate::Partition;

/// The five times of day of Madrid and Díaz-Gómez, over hours with a period of 24.
///
/// ```
/// # use fuzzy_core::times_of_day;
/// assert_eq!(times_of_day().memberships(0.5)?.to_string(), "{0.25, 0, 0, 0, 0.75}");
/// # Ok::<(), fuzzy_core::Error>(())
/// ```
pub fn times_of_day() -> Partition {
    let day = "Early morning: (0, 2, 5, 7); Morning: (5, 7, 11, 13); Afternoon: (11, 13, 14, 15); \
        Evening: (14, 15, 18, 20); Night: (18, 20, 24, 26); period 24";
    day.parse().expect("a valid partition")
}
