//! Deciding new rows, and evaluating that.

use approx::assert_abs_diff_eq;
use proptest::prelude::*;
use roughdec::{
    DecisionTable, Error, HoldOut, Outcomes, Region, Schema, Share, Tally, ThreeWay, Value,
};

use crate::samples::{Rows, flu, losses, rows, table, usual_losses};

fn for_flu() -> ThreeWay {
    ThreeWay::from_losses(usual_losses()).target("yes")
}

/// The conditional entropy of the decision, in bits for all rows together.
fn entropy(sample: &Rows, attributes: &[usize]) -> f64 {
    let surprise = |row: &Vec<u32>| {
        let class = sample.class(row, attributes);
        let alike = class
            .iter()
            .filter(|&&decision| decision == row[sample.attributes])
            .count();
        (class.len() as f64 / alike as f64).log2()
    };
    sample.rows.iter().map(surprise).sum()
}

/// Made-up rows whose decision follows two of four attributes, but for one row in twenty.
fn noisy(rows: usize) -> DecisionTable {
    let mut random = fastrand::Rng::with_seed(3);
    let row = |_| {
        let [a, b, c, d] = [(); 4].map(|()| random.u32(..3));
        vec![a, b, c, d, u32::from((a + b > 1) ^ (random.u32(..20) == 0))]
    };
    Rows {
        attributes: 4,
        rows: (0..rows).map(row).collect(),
    }
    .table()
}

#[test]
fn a_new_row_backs_off_to_what_has_been_seen() {
    let model = for_flu().fit(&flu()).unwrap();
    assert_eq!(model.order(), [2, 0]);
    let verdict = |cells: [&str; 3]| {
        let verdict = model.predict(&cells).unwrap();
        (
            format!("{:.4}", verdict.probability),
            verdict.support,
            verdict.region,
        )
    };
    // From the base rate 2/3, two members give (2 + 4/3) / 4, and one more gives (1 + 5/3) / 3.
    assert_eq!(
        verdict(["?", "?", "Very High"]),
        ("0.8333".into(), 2, Region::Positive)
    );
    assert_eq!(
        verdict(["no", "?", "very high"]),
        ("0.8889".into(), 1, Region::Positive)
    );
    assert_eq!(
        verdict(["no", "yes", "low"]),
        ("0.6667".into(), 0, Region::Boundary)
    );
    assert!(matches!(
        model.predict(&["no"]),
        Err(Error::Length { found: 1, .. })
    ));
}

#[test]
fn pawlaks_thresholds_decide_what_was_certain() {
    let model = for_flu().fit(&flu()).unwrap();
    let model = model
        .with_three_way(&ThreeWay::default().target("yes"))
        .unwrap();
    let region = |cells: [&str; 3]| model.predict(&cells).unwrap().region;
    assert_eq!(region(["no", "no", "very high"]), Region::Positive);
    assert_eq!(region(["yes", "no", "high"]), Region::Boundary);
    assert_eq!(region(["yes", "no", "normal"]), Region::Negative);
}

#[test]
fn new_numbers_fall_into_the_fitted_intervals() {
    let schema = Schema::new(["size"], "quarter").unwrap();
    let table = DecisionTable::from_rows(&schema, (0..40).map(|n| [n, n / 10])).unwrap();
    let model = ThreeWay::from_losses(usual_losses()).fit(&table).unwrap();
    for (size, quarter) in [(-5.0, 0.0), (9.5, 1.0), (29.0, 2.0), (1e9, 3.0)] {
        let verdict = model.predict(&[size]).unwrap();
        assert_eq!(
            (verdict.decision, verdict.region),
            (&Value::Number(quarter), Region::Positive)
        );
    }
    assert_eq!(model.predict(&["?"]).unwrap().region, Region::Boundary);
    assert!(matches!(model.predict(&["big"]), Err(Error::Column(_))));

    let cut_elsewhere = DecisionTable::from_rows(&schema, (5..40).map(|n| [n, n / 10])).unwrap();
    assert!(matches!(
        model.evaluate(&cut_elsewhere),
        Err(Error::SchemaMismatch { .. })
    ));
}

#[test]
fn nothing_to_learn_from_or_to_try_is_an_error() {
    let empty = |result: roughdec::Result<()>| matches!(result, Err(Error::Empty { .. }));
    assert!(empty(
        ThreeWay::default().fit(&table(&["a,d"]).unwrap()).map(drop)
    ));
    for share in [Share::ZERO, Share::ONE] {
        assert!(empty(
            HoldOut::new(share).evaluate(&for_flu(), &flu()).map(drop)
        ));
    }
}

#[test]
fn held_out_rows_are_decided_about_as_well_as_the_noise_allows() {
    let three_way = ThreeWay::from_losses(usual_losses()).target(1);
    let hold_out = HoldOut::new(Share::new(3, 10).unwrap()).splits(4);
    let evaluation = hold_out.evaluate(&three_way, &noisy(1000)).unwrap();
    let (ours, two_way) = (evaluation.outcomes(), evaluation.two_way(usual_losses()));
    assert_eq!(ours.object_count(), 1200);
    assert!(
        ours.coverage() > 0.9 && (0.02..0.08).contains(&ours.error()),
        "{ours:?}"
    );
    assert_eq!(two_way.coverage(), 1.0);

    let curve = evaluation.curve();
    assert!(curve.is_sorted_by(|a, b| a.outcomes.coverage() >= b.outcomes.coverage()));
    assert!(curve.iter().any(|point| point.outcomes == ours));
    assert_eq!(curve[0].outcomes, two_way);
    assert_ne!(
        hold_out.seed(1).evaluate(&three_way, &noisy(1000)).unwrap(),
        evaluation
    );
}

#[test]
fn the_model_does_not_depend_on_the_threads() {
    let table = noisy(2000);
    let fit = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| ThreeWay::default().fit(&table).unwrap())
    };
    assert_eq!(fit(1), fit(3));
}

proptest! {
    #[test]
    fn attributes_come_by_least_entropy_until_they_decide(sample in rows(1)) {
        let model = ThreeWay::default().fit(&sample.table()).unwrap();
        let order = model.order();
        for step in 0..order.len() {
            let with = |attribute| entropy(&sample, &[&order[..step], &[attribute]].concat());
            // Each row's term is rounded to 2⁻¹⁶ bits.
            prop_assert!(sample.all().into_iter().all(|other| with(order[step]) < with(other) + 1e-3));
            prop_assert!(entropy(&sample, &order[..step]) > 0.0);
        }
        assert_abs_diff_eq!(entropy(&sample, order), entropy(&sample, &sample.all()), epsilon = 1e-9);
    }

    #[test]
    fn probabilities_follow_the_definition(sample in rows(1), new in prop::collection::vec(0..4_u32, 7)) {
        let model = ThreeWay::from_losses(usual_losses()).fit(&sample.table()).unwrap();
        let found = model.probabilities(&new[..sample.attributes]).unwrap();
        prop_assert_eq!(found.len(), model.decision().values().len());
        for (value, found) in model.decision().values().iter().zip(found) {
            let tally = |depth: usize| {
                let class = sample.class(&new, &model.order()[..depth]);
                let members = class.iter().filter(|&&d| *value == Value::Number(d.into())).count();
                (members as f64, class.len() as f64)
            };
            let seen = (1..=model.order().len()).map(tally).take_while(|&(_, size)| size > 0.0);
            let expected = seen.fold(tally(0).0 / tally(0).1, |p, (members, size)| (members + 2.0 * p) / (size + 2.0));
            assert_abs_diff_eq!(found.get(), expected, epsilon = 1e-12);
        }
    }

    #[test]
    fn an_evaluation_counts_the_predictions(sample in rows(2), losses in losses()) {
        let (known, new) = sample.rows.split_at(sample.rows.len() / 2);
        let table = |rows| DecisionTable::from_rows(&sample.schema(), rows).unwrap();
        let model = ThreeWay::from_losses(losses).fit(&table(known)).unwrap();
        let outcome = |row: &Vec<u32>| {
            let verdict = model.predict(&row[..sample.attributes]).unwrap();
            let is_member = *verdict.decision == Value::Number(row[sample.attributes].into());
            (verdict.region, Tally { members: is_member.into(), size: 1 })
        };
        let expected: Outcomes = new.iter().map(outcome).collect();
        prop_assert_eq!(model.evaluate(&table(new)).unwrap().outcomes(), expected);
    }
}
