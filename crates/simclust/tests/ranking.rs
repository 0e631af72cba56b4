//! TOPSIS: its order, its scores and how firm its places are.

use approx::assert_abs_diff_eq;
use fastrand::Rng;
use ndarray::{Array2, Array3, Axis, array};
use proptest::prelude::*;
use proptest::sample::select;
use simclust::{Error, Ideal, Measure, Place, Ratings, Similarity, Table};

fn rank(numbers: Array2<f64>) -> Vec<Place> {
    let table = Ratings::from_numbers(numbers.view()).unwrap().table;
    Similarity::default().rank(&table, Ideal::Fixed).unwrap()
}

fn by_object(mut ranking: Vec<Place>) -> Vec<Place> {
    ranking.sort_by_key(|place| place.object);
    ranking
}

fn random(objects: usize, attributes: usize, seed: u64) -> Array3<f64> {
    let mut rng = Rng::with_seed(seed);
    Array3::from_shape_fn((objects, attributes, 3), |_| f64::from(rng.u8(..3)) / 6.0)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(50))]

    #[test]
    fn an_object_that_is_no_worse_never_ranks_lower(
        objects in 0..14_usize,
        weights in prop::collection::vec(select(&[1.0, 0.3, 7.0, 1e-9]), 1..4),
        power in 1..5_u32,
        seed: u64,
    ) {
        let grades = random(objects, weights.len(), seed);
        // The first attribute is a cost.
        let table = Table::new(grades.view(), Some(power))?.with_costs(&[0])?;
        let places = by_object(Similarity::default().weights(weights.clone()).rank(&table, Ideal::Fixed)?);
        for (a, b) in (0..objects).flat_map(|a| (0..objects).map(move |b| (a, b))) {
            let is_no_worse = |k: usize| {
                let (more, less) = if k == 0 { (2, 0) } else { (0, 2) };
                grades[[a, k, more]] >= grades[[b, k, more]] && grades[[a, k, less]] <= grades[[b, k, less]]
            };
            if (0..weights.len()).all(is_no_worse) {
                prop_assert!(places[a].rank <= places[b].rank && places[a].first >= places[b].first);
            }
        }
    }

    #[test]
    fn no_worse_numbers_never_rank_lower(
        cells in prop::collection::vec(select(&[-1e300, 0.0, 1.0, 2.0, 2.5, 3.0, 1e6]), 2..24),
    ) {
        let numbers = Array2::from_shape_fn((cells.len() / 2, 2), |(row, k)| cells[2 * row + k]);
        prop_assume!(Ratings::from_numbers(numbers.view()).is_ok());
        let places = by_object(rank(numbers.clone()));
        for (a, ours) in places.iter().zip(numbers.rows()) {
            for (b, theirs) in places.iter().zip(numbers.rows()) {
                prop_assert!(a.rank <= b.rank || ours[0] < theirs[0] || ours[1] < theirs[1]);
            }
        }
    }

    #[test]
    fn the_order_of_the_attributes_changes_no_place(seed: u64) {
        let mut grades = random(6, 3, seed);
        let rank = |grades: &Array3<f64>| Similarity::default().rank(&Table::new(grades.view(), None)?, Ideal::Fixed);
        let expected = rank(&grades)?;
        grades.invert_axis(Axis(1));
        prop_assert_eq!(rank(&grades)?, expected);
    }

    #[test]
    fn with_fixed_ideals_no_object_changes_anothers_score(measure in select(Measure::ALL), seed: u64) {
        let table = Table::new(random(6, 3, seed).view(), Some(2))?;
        let scores = |table: &Table| -> Vec<f64> {
            let ranking = Similarity::new(measure).rank(table, Ideal::Fixed).unwrap();
            by_object(ranking).iter().map(|place| place.score).collect()
        };
        prop_assert_eq!(&scores(&table)[..2], scores(&table.head(2)));
    }
}

#[test]
fn the_shares_are_those_of_whole_rankings_with_other_weights() {
    const TRIALS: usize = 200;
    let table = Table::new(random(5, 3, 8).view(), None).unwrap();
    for measure in [Measure::Ts1, Measure::Euclidean] {
        let (similarity, weights) = (Similarity::new(measure), [1.0, 2.0, 1.5]);
        let ranking = similarity
            .clone()
            .weights(weights)
            .rank(&table, Ideal::Fixed)
            .unwrap();
        let mut rng = Rng::with_seed(5);
        let trials = Vec::from_iter((0..TRIALS).map(|_| {
            let drawn = similarity
                .clone()
                .weights(weights.map(|weight| weight * (0.5 + rng.f64())));
            by_object(drawn.rank(&table, Ideal::Fixed).unwrap())
        }));
        let share = |holds: &dyn Fn(&[Place]) -> bool| {
            trials.iter().filter(|places| holds(places)).count() as f64 / TRIALS as f64
        };
        assert!(
            ranking
                .iter()
                .any(|place| place.ahead_of_next.is_some_and(|share| share < 0.9))
        );
        // Three standard errors of the difference.
        let epsilon = 3.0 * (0.25 / TRIALS as f64 + 0.25 / 1000.0).sqrt();
        for (place, next) in ranking.iter().zip(&ranking[1..]) {
            let first = share(&|places| places[place.object].rank == 1);
            assert_abs_diff_eq!(place.first, first, epsilon = epsilon);
            let ahead = share(&|places| places[place.object].rank < places[next.object].rank);
            assert_abs_diff_eq!(place.ahead_of_next.unwrap(), ahead, epsilon = epsilon);
        }
    }
}

#[test]
fn ties_share_a_rank_and_split_the_first_place() {
    let ranking = rank(array![
        [1.0, 2.0],
        [3.0, 3.0],
        [2.0, 1.0],
        [3.0, 3.0],
        [0.0, 0.0]
    ]);
    let places: Vec<_> = ranking
        .iter()
        .map(|p| (p.object, p.rank, p.first))
        .collect();
    assert_eq!(
        places,
        [
            (1, 1, 0.5),
            (3, 1, 0.5),
            (0, 3, 0.0),
            (2, 3, 0.0),
            (4, 5, 0.0)
        ]
    );
    assert_eq!(
        [0, 1, 4].map(|place| ranking[place].ahead_of_next),
        [Some(0.0), Some(1.0), None]
    );
}

#[test]
fn euclidean_scores_are_those_of_classical_topsis() {
    let numbers = array![[250.0, 16.0], [200.0, 24.0], [300.0, 32.0], [275.0, 20.0]];
    let table = Ratings::from_numbers(numbers.view())
        .unwrap()
        .table
        .with_costs(&[0])
        .unwrap();
    let scaled: Array2<f64> = array![[0.5, 0.0], [1.0, 0.5], [0.0, 1.0], [0.25, 0.25]];
    for ideal in [Ideal::Fixed, Ideal::Data] {
        let ranking = Similarity::new(Measure::Euclidean)
            .rank(&table, ideal)
            .unwrap();
        for (place, x) in by_object(ranking).iter().zip(scaled.axis_iter(Axis(0))) {
            let (worst, best) = (x[0].hypot(x[1]), (1.0 - x[0]).hypot(1.0 - x[1]));
            assert_abs_diff_eq!(place.score, worst / (worst + best), epsilon = 1e-14);
        }
    }
}

#[test]
fn ideals_from_the_data_span_the_scores() {
    let table = Table::new(array![[[0.6, 0.3]], [[0.4, 0.5]]].view(), None).unwrap();
    let scores = |table: &Table| -> Vec<f64> {
        let ranking = Similarity::default().rank(table, Ideal::Data).unwrap();
        ranking.iter().map(|place| place.score).collect()
    };
    assert_eq!(scores(&table), [1.0, 0.0]);
    assert_eq!(scores(&table.head(1)), [0.5]);
    assert!(scores(&table.head(0)).is_empty());
    assert!(matches!(table.with_costs(&[1]), Err(Error::Index { .. })));
}

#[test]
fn entropy_weights_favour_the_attributes_that_differ() {
    let grades = array![
        [[1.0, 0.0], [0.75, 0.25], [0.3, 0.1]],
        [[0.0, 1.0], [0.25, 0.75], [0.3, 0.1]]
    ];
    let table = Table::new(grades.view(), None).unwrap();
    let second = 1.0 + 0.75 * 0.75_f64.log2() + 0.25 * 0.25_f64.log2();
    let expected = [1.0, second, 0.0].map(|weight| weight / (1.0 + second));
    assert_abs_diff_eq!(&table.entropy_weights()[..], &expected[..], epsilon = 1e-15);
    assert_eq!(table.head(1).entropy_weights(), [1.0 / 3.0; 3]);
}
