//! Pruned rules: they are the whole model, and they hold what is there and no more.

use proptest::prelude::*;
use roughdec::{Cell, DecisionTable, Method, Region, Requirement, Schema, ThreeWay, Value};

use crate::samples::usual_losses;

fn by_rules() -> ThreeWay {
    ThreeWay::from_losses(usual_losses()).method(Method::Rules)
}

fn table(attributes: &[&str], rows: &[Vec<String>]) -> DecisionTable {
    DecisionTable::from_rows(&Schema::new(attributes, "d").unwrap(), rows).unwrap()
}

fn premises(table: &DecisionTable) -> Vec<String> {
    let rules = by_rules().target("true").rules(table).unwrap();
    rules.iter().map(|rule| rule.premise()).collect()
}

/// Applies a condition as a reader would.
fn meets(cell: &Value, requirement: &Requirement<'_>) -> bool {
    match *requirement {
        Requirement::OneOf(ref values) => values.contains(&cell),
        Requirement::NoneOf(ref values) => !values.contains(&cell),
        Requirement::Number {
            over,
            up_to,
            or_missing,
        } => cell.number().map_or(or_missing, |x| {
            over.is_none_or(|over| x > over) && up_to.is_none_or(|up_to| x <= up_to)
        }),
        _ => unreachable!(),
    }
}

#[test]
fn a_cut_lies_where_the_decision_changes() {
    let gains = (0..300).map(|n| if n < 260 { 0 } else { (n - 259) * 100 });
    let rows: Vec<_> = gains
        .map(|gain| vec![gain.to_string(), (gain > 2_000).to_string()])
        .collect();
    assert_eq!(
        premises(&table(&["gain"], &rows)),
        ["gain = over 2050", "gain = (up to 2050 or ?)"]
    );
}

#[test]
fn categories_that_behave_alike_share_a_rule() {
    let row = |n: usize| {
        vec![
            ["a", "b", "c", "d", "e"][n % 5].to_owned(),
            [1, 3].contains(&(n % 5)).to_string(),
        ]
    };
    let rows: Vec<_> = (0..100).map(row).collect();
    assert_eq!(
        premises(&table(&["x"], &rows)),
        ["x = (b or d)", "x = (neither b nor d)"]
    );
}

#[test]
fn being_missing_can_be_the_rule() {
    let row = |n: u32| {
        vec![
            if n < 20 { String::new() } else { n.to_string() },
            (n < 20).to_string(),
        ]
    };
    let rows: Vec<_> = (0..60).map(row).collect();
    assert_eq!(premises(&table(&["x"], &rows)), ["x = ?", "x = any number"]);
}

#[test]
fn coin_flips_are_deferred() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut row = |_| {
        vec![
            random.u8(..).to_string(),
            format!("k{}", random.u8(..30)),
            random.bool().to_string(),
        ]
    };
    let table = table(&["x", "k"], &Vec::from_iter((0..400).map(&mut row)));
    let rules = by_rules().target("true").rules(&table).unwrap();
    assert_eq!(
        (rules.len(), rules[0].verdict.region),
        (1, Region::Boundary)
    );
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn every_new_row_meets_one_rule_and_gets_its_verdict(seed: u64, size in 1..160_usize, outcomes in 1..4_u8, aimed: bool) {
        let mut random = fastrand::Rng::with_seed(seed);
        // New rows have a wider range, and so numbers and categories that training has not.
        let mut row = |range: u8| {
            let (x, k, gap) = (random.u8(..range), random.u8(..range / 4), random.u8(..8) == 0);
            let outcome = (x / 7 + k % 2 + u8::from(gap) + u8::from(random.u8(..10) == 0)) % outcomes;
            vec![if gap { String::new() } else { x.to_string() }, format!("k{k}"), outcome.to_string()]
        };
        let mut rows: Vec<_> = (0..size).map(|_| row(20)).collect();
        let three_way = if aimed { by_rules().target(&rows[0][2]) } else { by_rules() };
        let known = table(&["x", "k"], &rows);
        let classifier = three_way.fit(&known).unwrap();
        let rules = classifier.rules().unwrap();
        prop_assert_eq!(&rules, &three_way.rules(&known).unwrap());
        let met = |cells: &[String]| {
            let cell = |name| cells[usize::from(name == "k")].value();
            let is_met = |&index: &usize| rules[index].conditions.iter().all(|has| meets(&cell(has.attribute), &has.value));
            Vec::from_iter((0..rules.len()).filter(is_met))
        };
        for cells in (0..100).map(|_| row(28)) {
            let met = met(&cells);
            prop_assert_eq!(met.len(), 1);
            prop_assert_eq!(rules[met[0]].verdict, classifier.predict(&cells[..2]).unwrap());
        }
        for (index, rule) in rules.iter().enumerate() {
            prop_assert_eq!(rule.verdict.support as usize, rows.iter().filter(|cells| met(cells) == [index]).count());
        }
        rows.reverse();
        prop_assert_eq!(&three_way.fit(&table(&["x", "k"], &rows)).unwrap(), &classifier);
        #[cfg(feature = "serde")]
        prop_assert_eq!(&crate::stored::again(&classifier), &classifier);
    }
}
