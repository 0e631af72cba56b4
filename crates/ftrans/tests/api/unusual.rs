//! Scores, and the rarest values.

use ftrans::{FTransform, Partition, Points, Rarest, ScoreAccumulator};
use ndarray::Array1;
use proptest::prelude::*;

use crate::plain::{Case, assert_close, cases};

proptest! {
    #[test]
    fn a_score_is_a_residual_over_its_usual_size(case in cases(), degree in 0..2_usize, cut in 0..150_usize) {
        let components = FTransform::new(case.partition.clone()).degree(degree).fit(case.points())?;
        let mut shards = [(); 2].map(|()| ScoreAccumulator::new(components.clone()));
        let cut = cut.min(case.x.len());
        for (shard, part) in shards.iter_mut().zip([0..cut, cut..case.x.len()]) {
            shard.add(Points::new(&case.x[part.clone()], &case.y[part.clone()])?.weights(&case.weights[part])?)?;
        }
        let [mut merged, other] = shards;
        merged.merge(&other)?;
        let scorer = merged.finish()?;

        let lines = case.direct(degree);
        let residuals: Vec<_> = case.x.iter().zip(&case.y).map(|(&x, y)| Some(y - case.inverse(&lines, x)?)).collect();
        let sizes = Case { y: residuals.iter().map(|it| it.unwrap_or(0.0).abs()).collect(), ..case.clone() };
        let overall = sizes.y.iter().zip(&case.weights).map(|(y, w)| y * w).sum::<f64>() / case.weights.iter().sum::<f64>();
        let local = sizes.direct(0);
        for (index, found) in scorer.scores(case.points())?.into_iter().enumerate().filter(|_| overall > 1e-3) {
            let x = case.x[index];
            let expected = residuals[index].zip(sizes.inverse(&local, x)).map(|(residual, local)| 2.0 * residual / (local + overall));
            assert_close(found.map(|it| it.score), expected);
            assert_close(scorer.score(&[x], case.y[index])?.map(|it| it.score), expected);
        }
    }

    #[test]
    fn the_rarest_are_the_head_of_a_stable_sort(scores in prop::collection::vec(-5..5_i32, 0..60), count in 0..20_usize) {
        let mut rarest = Rarest::new(count);
        scores.iter().enumerate().for_each(|(index, &score)| rarest.offer(score.into(), || index));
        let mut expected: Vec<usize> = (0..scores.len()).filter(|&index| scores[index] != 0).collect();
        expected.sort_by_key(|&index| -scores[index].abs());
        expected.truncate(count);
        prop_assert_eq!(rarest.finish(), expected);
    }
}

#[test]
fn rounding_makes_no_value_unusual() {
    let x = Array1::linspace(0.1, 9.7, 300);
    let y = &x * 0.37 + 1e6;
    let points = Points::new(&x, &y).unwrap();
    let transform = FTransform::new(Partition::uniform(0.0, 10.0, 7).unwrap()).degree(1);
    assert_eq!(
        transform.fit_scorer(points).unwrap().unusual(points, 5),
        Ok(vec![])
    );
}

#[cfg(feature = "serde")]
#[test]
fn a_scorer_is_stored() {
    let points = Points::new(&[8.0, 9.0, 10.0], &[10.0, 20.0, 60.0]).unwrap();
    let scorer = FTransform::new(ftrans::times_of_day())
        .fit_scorer(points)
        .unwrap();
    let mut stored = serde_json::to_value(&scorer).unwrap();
    assert_eq!(serde_json::from_value(stored.clone()).ok(), Some(scorer));
    stored["totals"][1] = (-1.0).into();
    assert!(serde_json::from_value::<ftrans::Scorer>(stored).is_err());
}
