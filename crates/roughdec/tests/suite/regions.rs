//! Regions, approximations and rules.

use approx::assert_abs_diff_eq;
use proptest::prelude::*;
use roughdec::{
    DecisionTable, Degree, FuzzySet, Region, Rule, Schema, ThreeWay, Thresholds, Value,
    event_probability,
};

use crate::samples::{flu, losses, rows, table, usual_losses};

#[test]
fn the_flu_table_has_its_known_regions() {
    let table = flu();
    let regions = ThreeWay::default().target("YES").regions(&table).unwrap();
    let approximation = regions.approximation();
    assert!(approximation.lower.ones().eq([0, 2, 5]));
    assert!(approximation.upper.ones().eq([0, 1, 2, 4, 5]));
    assert_eq!(
        table.classes().rows(),
        [vec![0], vec![1, 4], vec![2], vec![3], vec![5]]
    );
    assert_eq!(table.dependency().get(), 4.0 / 6.0);
}

#[test]
fn error_rates_are_shares_of_their_regions() {
    let table = flu().select(["headache"]).unwrap();
    let accept_all = ThreeWay::new(Thresholds::new(2.0 / 3.0, 0.0).unwrap()).target("yes");
    let outcomes = accept_all.regions(&table).unwrap().outcomes();
    assert_eq!(
        (outcomes.false_acceptance(), outcomes.false_rejection()),
        (1.0 / 3.0, 0.0)
    );
    assert_eq!((outcomes.coverage(), outcomes.deferral()), (1.0, 0.0));
    assert_abs_diff_eq!(
        outcomes.mean_loss(usual_losses()),
        16.0 / 6.0,
        epsilon = 1e-12
    );
}

#[test]
fn an_unknown_target_lists_the_values() {
    let error = flu().approximation("maybe").unwrap_err();
    assert_eq!(
        error.to_string(),
        "`maybe` is not among the decision values: no, yes"
    );
    let labels = table(&["a,d", "u,protected", "v,notprotected"]).unwrap();
    assert!(
        labels
            .approximation("protected")
            .unwrap()
            .upper
            .ones()
            .eq([0])
    );
}

#[test]
fn a_share_on_a_threshold_stays_there() {
    let rows = (0..10).map(|row| [0, i32::from(row < 7)]);
    let table = DecisionTable::from_rows(&Schema::new(["a"], "d").unwrap(), rows).unwrap();
    let thresholds = ThreeWay::new(Thresholds::new(0.7, 0.3).unwrap());
    let outcomes = |target| {
        thresholds
            .clone()
            .target(target)
            .regions(&table)
            .unwrap()
            .outcomes()
    };
    assert_eq!(
        (outcomes(1).positive.size, outcomes(0).negative.size),
        (10, 10)
    );
}

#[test]
fn approximations_span_many_words() {
    let rows = (0..200).map(|row| [row % 3, i32::from(row % 3 == 0 || row == 1)]);
    let table = DecisionTable::from_rows(&Schema::new(["a"], "d").unwrap(), rows).unwrap();
    let approximation = table.approximation(1).unwrap();
    assert!(approximation.lower.ones().eq((0..200).step_by(3)));
    assert!(approximation.upper.zeroes().eq((2..200).step_by(3)));
}

#[test]
fn rules_read_as_sentences() {
    let table = flu();
    let rules = ThreeWay::default().target("yes").rules(&table).unwrap();
    assert_eq!(
        rules.iter().map(Rule::to_string).collect::<Vec<_>>(),
        [
            "temperature = very high: accept yes (support 2, probability 1.00)",
            "temperature = high and headache = no: accept yes (support 1, probability 1.00)",
            "temperature = high and headache = yes: defer yes (support 2, probability 0.50)",
            "temperature = normal: reject yes (support 1, probability 0.00)",
        ]
    );
}

#[test]
fn a_fuzzy_set_is_bounded_and_averaged_by_class() {
    let table = flu().select(["headache"]).unwrap();
    let set = FuzzySet::new([0.1, 0.25, 1.0, 0.1, 0.25, 0.1]).unwrap();
    let approximation = table.fuzzy_approximation(&set).unwrap();
    assert_eq!(
        approximation.lower.to_string(),
        "{0.1, 0.25, 0.25, 0.1, 0.25, 0.1}"
    );
    assert_eq!(
        approximation.probability.to_string(),
        "{0.1, 0.5, 0.5, 0.1, 0.5, 0.1}"
    );
    assert_eq!(approximation.upper.to_string(), "{0.1, 1, 1, 0.1, 1, 0.1}");
    assert!(table.fuzzy_approximation(&FuzzySet::default()).is_err());
}

#[test]
fn a_fuzzy_event_needs_a_distribution() {
    let event = FuzzySet::new([0.5, 0.7, 0.8]).unwrap();
    let probability = event_probability(&event, &[0.2, 0.3, 0.5]).unwrap();
    assert_abs_diff_eq!(probability.get(), 0.71, epsilon = 1e-12);
    for bad in [
        &[0.2, 0.3, 0.4][..],
        &[0.5, 0.5],
        &[1.5, -0.5, 0.0],
        &[f64::NAN, 0.5, 0.5],
    ] {
        assert!(event_probability(&event, bad).is_err(), "{bad:?}");
    }
}

proptest! {
    #[test]
    fn each_region_has_the_least_expected_loss(sample in rows(1), losses in losses()) {
        let (table, target) = (sample.table(), sample.rows[0][sample.attributes]);
        let regions = ThreeWay::from_losses(losses).target(target).regions(&table).unwrap();
        let mut total = 0.0;
        for (row, verdict) in sample.rows.iter().zip(regions.verdicts()) {
            let class = sample.class(row, &sample.all());
            let cost = |region| class.iter().map(|&d| losses.loss(region, d == target)).sum::<f64>();
            prop_assert!(Region::ALL.into_iter().all(|other| cost(verdict.region) <= cost(other)));
            let members = class.iter().filter(|&&decision| decision == target).count();
            prop_assert_eq!(verdict.support, class.len() as u64);
            prop_assert_eq!(verdict.probability.get(), members as f64 / class.len() as f64);
            total += losses.loss(verdict.region, row[sample.attributes] == target);
        }
        let mean = total / sample.rows.len() as f64;
        assert_abs_diff_eq!(regions.outcomes().mean_loss(losses), mean, epsilon = 1e-12);
    }

    #[test]
    fn without_a_target_the_likeliest_value_is_judged(sample in rows(0)) {
        let table = sample.table();
        let regions = ThreeWay::default().regions(&table).unwrap();
        for (row, verdict) in sample.rows.iter().zip(regions.verdicts()) {
            let class = sample.class(row, &sample.all());
            let votes = |value: &u32| class.iter().filter(|&decision| decision == value).count();
            let likeliest = (0..3).rev().max_by_key(votes).unwrap();
            prop_assert_eq!(verdict.decision, &Value::Number(likeliest.into()));
            prop_assert_eq!(verdict.region == Region::Positive, votes(&likeliest) == class.len());
        }
    }

    #[test]
    fn a_crisp_set_has_pawlaks_approximations(sample in rows(1)) {
        let (table, target) = (sample.table(), sample.rows[0][sample.attributes]);
        let set = sample.rows.iter().map(|row| Degree::from(row[sample.attributes] == target));
        let fuzzy = table.fuzzy_approximation(&set.collect()).unwrap();
        let crisp = table.approximation(target).unwrap();
        prop_assert!(crisp.lower.ones().eq(fuzzy.lower.core()));
        prop_assert!(crisp.upper.ones().eq(fuzzy.upper.core()));
    }

    #[test]
    fn each_row_meets_one_rule_with_its_region(sample in rows(1), aimed: bool) {
        let table = sample.table();
        let mut three_way = ThreeWay::default();
        if aimed {
            three_way = three_way.target(sample.rows[0][sample.attributes]);
        }
        let verdicts: Vec<_> = three_way.regions(&table).unwrap().verdicts().collect();
        let mut covered = Vec::new();
        for rule in three_way.rules(&table).unwrap() {
            let meets = |&row: &usize| rule.conditions.iter().all(|condition| {
                let column: usize = condition.attribute[1..].parse().unwrap();
                roughdec::Requirement::OneOf(vec![table.row(row).unwrap()[column]]) == condition.value
            });
            let rows: Vec<usize> = (0..table.row_count()).filter(meets).collect();
            let is_member = |&&row: &&usize| table.row(row).unwrap()[sample.attributes] == rule.verdict.decision;
            let members = rows.iter().filter(is_member).count();
            prop_assert_eq!(rule.verdict.support, rows.len() as u64);
            prop_assert_eq!(rule.verdict.probability.get(), members as f64 / rows.len() as f64);
            for &row in &rows {
                prop_assert_eq!((verdicts[row].region, verdicts[row].decision), (rule.verdict.region, rule.verdict.decision));
            }
            covered.extend(rows);
        }
        covered.sort_unstable();
        prop_assert!(covered.into_iter().eq(0..table.row_count()));
    }
}
