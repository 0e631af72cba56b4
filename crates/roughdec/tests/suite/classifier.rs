//! Deciding new rows, and evaluating that.

use std::ops::ControlFlow;

use approx::assert_abs_diff_eq;
use fastrand::Rng;
use proptest::prelude::*;
use roughdec::{
    Batch, Classifier, DecisionTable, Error, Grouping, HoldOut, Outcomes, Progress, Region, Schema,
    Share, TableAccumulator, Tally, ThreeWay, Value,
};

use crate::samples::{flu, losses, rows, table, usual_losses};

fn three_way() -> ThreeWay {
    ThreeWay::from_losses(usual_losses())
}

/// Made-up rows of `N` cells, of which the last is the decision.
fn made_up<const N: usize>(
    rows: usize,
    mut row: impl FnMut(&mut Rng) -> [u32; N],
) -> Vec<[u32; N]> {
    let mut random = Rng::with_seed(3);
    (0..rows).map(|_| row(&mut random)).collect()
}

fn schema(cells: usize) -> Schema {
    Schema::new((1..cells).map(|index| format!("a{index}")), "d").unwrap()
}

fn table_of<const N: usize>(rows: &[[u32; N]]) -> DecisionTable {
    DecisionTable::from_rows(&schema(N), rows).unwrap()
}

/// The decision is whether exactly one of two attributes is high, but for one row in twenty. No
/// straight line finds that.
fn noisy(rows: usize) -> Vec<[u32; 4]> {
    made_up(rows, |random| {
        let [a, b, c] = [(); 3].map(|()| random.u32(..4));
        [
            a,
            b,
            c,
            u32::from((a > 1) ^ (b > 1) ^ (random.u32(..20) == 0)),
        ]
    })
}

fn region(model: &Classifier, cell: f64) -> Region {
    model.predict(&[cell]).unwrap().region
}

#[test]
fn a_tiny_table_consults_only_what_it_needs() {
    let model = three_way().target("yes").fit(&flu()).unwrap();
    assert_eq!(model.order(), [2, 0]);
    let region = |cells: [&str; 3]| model.predict(&cells).unwrap().region;
    assert_eq!(region(["no", "?", "Very High"]), Region::Positive);
    assert_eq!(region(["yes", "?", "high"]), Region::Boundary);
    assert!(matches!(
        model.predict(&["no"]),
        Err(Error::Length { found: 1, .. })
    ));
}

#[test]
fn pawlaks_thresholds_are_refused() {
    assert_eq!(ThreeWay::default().fit(&flu()), Err(Error::Certainty));
    let model = three_way().fit(&flu()).unwrap();
    assert_eq!(
        model.with_three_way(&ThreeWay::default()),
        Err(Error::Certainty)
    );
}

#[test]
fn a_rare_tail_is_found() {
    let rows: Vec<_> = (0..400).map(|n| [n, u32::from(n >= 385)]).collect();
    let model = three_way().target(1).fit(&table_of(&rows)).unwrap();
    let regions = [-5.0, 375.0, 395.0, 1e9].map(|cell| region(&model, cell));
    assert_eq!(
        regions,
        [
            Region::Negative,
            Region::Negative,
            Region::Positive,
            Region::Positive
        ]
    );
    assert!(matches!(
        model.predict(&["big"]),
        Err(Error::Cell { column: 0, .. })
    ));

    let halves = schema(2).grouping("a1", Grouping::Quantiles(2)).unwrap();
    let cut_elsewhere = DecisionTable::from_rows(&halves, &rows).unwrap();
    assert!(matches!(
        model.evaluate(&cut_elsewhere),
        Err(Error::SchemaMismatch { .. })
    ));
}

#[test]
fn few_numbers_keep_their_order_and_a_missing_cell_may_tell() {
    let rows = [
        ["1", "no"],
        ["2", "no"],
        ["4", "yes"],
        ["5", "yes"],
        ["?", "no"],
    ]
    .repeat(20);
    let table = DecisionTable::from_rows(&schema(2), &rows).unwrap();
    let model = three_way().target("yes").fit(&table).unwrap();
    let regions = [1.5, f64::NAN, 4.5, 6.0].map(|cell| region(&model, cell));
    assert_eq!(
        regions,
        [
            Region::Negative,
            Region::Negative,
            Region::Positive,
            Region::Positive
        ]
    );
}

#[test]
fn coin_flips_are_deferred() {
    let rows = made_up(900, |random| {
        [100, 100, 150, 2].map(|values| random.u32(..values))
    });
    let schema = schema(4).grouping("a3", Grouping::Codes).unwrap();
    let table = |rows| DecisionTable::from_rows(&schema, rows).unwrap();
    let model = three_way().target(1).fit(&table(&rows[..400])).unwrap();
    assert!(
        model
            .evaluate(&table(&rows[400..]))
            .unwrap()
            .outcomes()
            .deferral()
            > 0.95
    );
    assert!(model.importance()[0].1 < 0.05);
}

#[test]
fn a_few_wide_rows_of_noise_decide_little() {
    let mut rows = made_up(208, |random| [(); 41].map(|()| random.u32(..100)));
    (0..)
        .zip(&mut rows)
        .for_each(|(index, row)| row[40] = index % 2);
    let model = three_way().target(1).fit(&table_of(&rows[..8])).unwrap();
    let outcomes = model.evaluate(&table_of(&rows[8..])).unwrap().outcomes();
    assert!(outcomes.deferral() > 0.75, "{outcomes:?}");
}

#[test]
fn counted_rows_give_their_shares() {
    let mut counts = TableAccumulator::new(&schema(2));
    for (row, objects) in [
        (["u", "yes"], 900),
        (["u", "no"], 100),
        (["v", "yes"], 60),
        (["v", "no"], 240),
    ] {
        (0..objects).for_each(|_| counts.add(row).unwrap());
    }
    let model = three_way().target("yes").fit(&counts.finish()).unwrap();
    for (cell, share, support) in [("u", 0.9, 1000), ("v", 0.2, 300), ("w", 960.0 / 1300.0, 0)] {
        let verdict = model.predict(&[cell]).unwrap();
        assert_abs_diff_eq!(verdict.probability.get(), share, epsilon = 0.04);
        assert_eq!(verdict.support, support);
    }
}

#[test]
fn a_model_of_all_values_takes_any_target_and_a_model_of_one_does_not() {
    let table = table_of(&Vec::from_iter((0..45).map(|n| [n, n / 15])));
    let all = three_way().fit(&table).unwrap();
    assert_eq!(all.predict(&[22]).unwrap().decision, &Value::Number(1.0));
    let middle = all.with_three_way(&three_way().target(1)).unwrap();
    assert_eq!(
        [22.0, 40.0].map(|cell| region(&middle, cell)),
        [Region::Positive, Region::Negative]
    );

    let one = three_way().target(1).fit(&table).unwrap();
    assert_eq!(region(&one, 22.0), Region::Positive);
    let refusal = Error::OtherTarget { fitted: "1".into() };
    assert_eq!(one.probabilities(&[22]), Err(refusal.clone()));
    assert_eq!(one.with_three_way(&three_way().target(2)), Err(refusal));
}

#[test]
fn each_of_many_values_is_learnt() {
    let rows: Vec<_> = (0..720).map(|n| [n % 40, n / 40, n % 40]).collect();
    let schema = schema(3).grouping("a1", Grouping::Codes).unwrap();
    let table = DecisionTable::from_rows(&schema, &rows).unwrap();
    let outcomes = three_way()
        .fit(&table)
        .unwrap()
        .evaluate(&table)
        .unwrap()
        .outcomes();
    assert_eq!(
        outcomes.positive,
        Tally {
            members: 720,
            size: 720
        }
    );
}

#[test]
fn an_influence_is_what_an_unseen_value_would_take_away() {
    let model = three_way().target(1).fit(&table_of(&noisy(400))).unwrap();
    assert_eq!(model.importance()[2].0, "a3");
    let mut batch = Batch::new(&model).explained().unwrap();
    for cells in [[3.0, 0.0, 1.0], [f64::NAN, 0.0, 1.0]] {
        batch.add(&cells).unwrap();
    }
    let [known, unknown] = &batch.decide()[..] else {
        panic!()
    };
    let by_first = known
        .influences
        .iter()
        .find(|by| by.attribute == "a1")
        .unwrap();
    let lost = known.verdict.probability.get() - unknown.verdict.probability.get();
    assert!(lost > 0.3);
    assert_abs_diff_eq!(by_first.change, lost, epsilon = 1e-5);
    assert_eq!(batch.unseen()["a1"].objects, 1);
}

#[test]
fn nothing_to_learn_from_or_to_try_is_an_error() {
    let empty = |result: roughdec::Result<()>| matches!(result, Err(Error::Empty { .. }));
    assert!(empty(
        three_way().fit(&table(&["a,d", "u,?"]).unwrap()).map(drop)
    ));
    for share in [Share::ZERO, Share::ONE] {
        assert!(empty(
            HoldOut::new(share).evaluate(&three_way(), &flu()).map(drop)
        ));
    }
}

#[test]
fn a_fit_can_be_stopped() {
    let stop = |_| ControlFlow::Break(());
    let stopped = three_way().fit_with_progress(&flu(), Progress::new(&stop));
    assert!(matches!(stopped, Err(Error::Stopped(_))));
}

#[test]
fn held_out_rows_are_decided_about_as_well_as_the_noise_allows() {
    let (three_way, table) = (three_way().target(1), table_of(&noisy(1000)));
    let hold_out = HoldOut::new(Share::new(3, 10).unwrap()).splits(2);
    let evaluation = hold_out.evaluate(&three_way, &table).unwrap();
    let (ours, two_way) = (evaluation.outcomes(), evaluation.two_way(usual_losses()));
    assert_eq!(ours.object_count(), 600);
    assert!(
        ours.coverage() > 0.9 && (0.02..0.08).contains(&ours.error()),
        "{ours:?}"
    );
    assert_eq!(two_way.coverage(), 1.0);
    assert_eq!(evaluation.by_base_rate(), evaluation.always_deferring());
    for band in evaluation
        .calibration()
        .iter()
        .filter(|band| band.tally.size > 100)
    {
        assert_abs_diff_eq!(band.probability, band.tally.share().get(), epsilon = 0.05);
    }

    let curve = evaluation.curve();
    assert!(curve.is_sorted_by(|a, b| a.outcomes.coverage() >= b.outcomes.coverage()));
    assert!(curve.iter().any(|point| point.outcomes == ours));
    assert_eq!(curve[0].outcomes, two_way);
    assert_ne!(
        hold_out.seed(1).evaluate(&three_way, &table).unwrap(),
        evaluation
    );
}

#[test]
fn the_model_depends_on_neither_threads_nor_order_nor_shards() {
    // Enough different rows for the threads to share them out.
    let mut rows = made_up(6000, |random| {
        let [a, b, c] = [(); 3].map(|()| random.u32(..300));
        [a, b, c, u32::from(random.u32(..900) < 300 + a)]
    });
    let fit = |threads, table: DecisionTable| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| three_way().fit(&table).unwrap())
    };
    let whole = fit(1, table_of(&rows));
    rows.reverse();
    let mut merged = TableAccumulator::new(&schema(4));
    for rows in rows.chunks(2500) {
        let mut shard = TableAccumulator::new(&schema(4));
        rows.iter().for_each(|row| shard.add(row).unwrap());
        merged.merge(&shard).unwrap();
    }
    assert!(fit(3, merged.finish()) == whole);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn single_rows_batches_and_evaluations_agree(sample in rows(2), losses in losses()) {
        prop_assume!(losses.thresholds() != roughdec::Thresholds::PAWLAK);
        let known = &sample.rows[..sample.rows.len() * 3 / 4];
        let known = DecisionTable::from_rows(&sample.schema(), known).unwrap();
        let model = ThreeWay::from_losses(losses).fit(&known).unwrap();
        let mut batch = Batch::new(&model);
        sample.rows.iter().for_each(|row| batch.add(&row[..sample.attributes]).unwrap());
        let mut expected = Outcomes::default();
        for (row, prediction) in sample.rows.iter().zip(batch.decide()) {
            let (cells, verdict) = (&row[..sample.attributes], prediction.verdict);
            prop_assert_eq!(model.predict(cells).unwrap(), verdict);
            prop_assert_eq!(model.probabilities(cells).unwrap(), prediction.probabilities);
            let is_member = *verdict.decision == Value::Number(row[sample.attributes].into());
            expected.add(verdict.region, Tally { members: is_member.into(), size: 1 });
        }
        prop_assert_eq!(model.evaluate(&sample.table()).unwrap().outcomes(), expected);
    }
}
