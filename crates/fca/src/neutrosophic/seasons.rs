//! Seasons as places on a circle.

use ndarray::ArrayView1;

use super::course::{STRETCH, rounded, wrap};
use crate::{ComplexGrade, ComplexNeutrosophic, Degree, NeutrosophicContext};

/// The place in the cycle that a grade's phase stands for, when phases count from `start`.
/// Phase 0 stands for no season.
pub fn season(grade: ComplexGrade, start: Degree) -> Option<Degree> {
    (grade.turn > Degree::ZERO).then(|| wrap(start.get() + grade.turn.get()))
}

impl NeutrosophicContext<ComplexNeutrosophic> {
    /// When the objects are worst in each attribute, if phases count from `start`. Each season comes
    /// with the number of objects whose falsity peaks near it, and the commonest comes first.
    pub fn worst_seasons(&self, start: Degree) -> Vec<Vec<(Degree, usize)>> {
        let of_column = |column: ArrayView1<'_, ComplexNeutrosophic>| {
            let seasons = column
                .iter()
                .filter_map(|value| season(value.falsity, start));
            group_seasons(seasons.collect())
        };
        self.values().columns().into_iter().map(of_column).collect()
    }
}

/// Takes the stretch with the most places, the earliest of equals, again and again. Gives the middle
/// place and the count of each.
fn group_seasons(mut places: Vec<Degree>) -> Vec<(Degree, usize)> {
    places.sort_unstable();
    let mut groups = Vec::new();
    loop {
        let count_from = |first: usize| {
            let end = places[first].get() + STRETCH;
            let before = |end: f64| places.partition_point(|place| place.get() < end);
            before(end) - first + before(end - 1.0)
        };
        let Some(first) = (0..places.len())
            .rev()
            .max_by_key(|&first| count_from(first))
        else {
            return groups;
        };
        let count = count_from(first);
        places.rotate_left(first);
        groups.push((places[(count - 1) / 2], count));
        places.drain(..count);
        places.sort_unstable();
    }
}

/// Whether the stretches around two seasons share a part of the cycle.
pub(super) fn overlap(a: Degree, b: Degree) -> bool {
    let apart = (a.get() - b.get()).abs();
    apart.min(1.0 - apart) < STRETCH
}

/// Of equally wide gaps, the latest is taken. Without places, it is 0.
pub(super) fn middle_of_widest_gap(mut places: Vec<Degree>) -> Degree {
    places.sort_unstable();
    let once_round = places.first().map(|first| first.get() + 1.0);
    let ends = places.iter().skip(1).map(|end| end.get()).chain(once_round);
    (places.iter().map(|place| place.get()).zip(ends))
        .max_by_key(|(from, to)| rounded(to - from))
        .map_or(Degree::ZERO, |(from, to)| {
            rounded(wrap(from.midpoint(to)).get())
        })
}
