//! Reducts, against a search through every set of attributes.

use std::ops::ControlFlow;

use proptest::prelude::*;
use roughdec::{DecisionTable, Error, Progress, Reducts, Schema, Stopped};

use crate::samples::{Rows, flu, rows};

fn reducts_by_definition(sample: &Rows) -> Vec<Vec<usize>> {
    let subset = |bits: usize| -> Vec<usize> {
        (0..sample.attributes)
            .filter(|index| bits >> index & 1 == 1)
            .collect()
    };
    let certain: Vec<usize> = (0..1 << sample.attributes)
        .map(|bits| sample.certain(&subset(bits)))
        .collect();
    let keeps = |bits: usize| Some(&certain[bits]) == certain.last();
    let is_reduct =
        |&bits: &usize| keeps(bits) && subset(bits).iter().all(|index| !keeps(bits ^ 1 << index));
    let mut reducts: Vec<_> = (0..certain.len()).filter(is_reduct).map(subset).collect();
    reducts.sort_by_key(|reduct| (reduct.len(), reduct.clone()));
    reducts
}

/// Each of `pairs` pairs of twin columns is needed once, which makes 2^pairs reducts.
fn twins(pairs: usize) -> DecisionTable {
    let row = |row: usize| {
        let cells = (0..2 * pairs).map(move |column| u8::from(column / 2 + 1 == row));
        cells.chain([u8::from(row > 0)])
    };
    let schema = Schema::new((0..2 * pairs).map(|column| column.to_string()), "d").unwrap();
    DecisionTable::from_rows(&schema, (0..=pairs).map(row)).unwrap()
}

#[test]
fn the_flu_table_has_its_known_reducts() {
    let (table, reducts) = (flu(), Reducts::default());
    assert_eq!(reducts.all(&table).unwrap(), [[0, 2], [1, 2]]);
    assert_eq!(reducts.core(&table).unwrap(), [2]);
    assert_eq!(reducts.significance(&table).unwrap()[2].get(), 0.5);
}

#[test]
fn the_limit_is_exact_and_refuses_early() {
    assert_eq!(
        Reducts::default().limit(32).all(&twins(5)).unwrap().len(),
        32
    );
    for pairs in [5, 60] {
        let error = Reducts::default().limit(31).all(&twins(pairs)).unwrap_err();
        assert!(matches!(
            error,
            Error::Limit {
                name: "reducts",
                limit: 31,
                ..
            }
        ));
    }
}

#[test]
fn progress_can_stop_the_work() {
    let stop = |_| ControlFlow::Break(());
    let reducts = Reducts::default().progress(Progress::new(&stop));
    assert_eq!(reducts.all(&flu()), Err(Stopped.into()));
    assert_eq!(reducts.greedy(&flu()), Err(Stopped.into()));
}

#[test]
fn a_thousand_long_names_are_no_trouble() {
    let names = (0..1000).map(|column| format!("{}{column}", "a long name ".repeat(20)));
    let row = |row: u8| (0..=1000).map(move |column| if column % 500 == 0 { row } else { 0 });
    let table =
        DecisionTable::from_rows(&Schema::new(names, "d").unwrap(), (0..3).map(row)).unwrap();
    assert_eq!(Reducts::default().all(&table).unwrap(), [[0], [500]]);
}

#[test]
fn a_wider_table_has_the_reducts_of_the_definition() {
    let mut random = fastrand::Rng::with_seed(2);
    let rows = (0..24)
        .map(|_| (0..12).map(|_| random.u32(..2)).collect())
        .collect();
    let sample = Rows {
        attributes: 11,
        rows,
    };
    let expected = reducts_by_definition(&sample);
    assert!(expected.len() > 20);
    assert_eq!(Reducts::default().all(&sample.table()).unwrap(), expected);
}

proptest! {
    #[test]
    fn reducts_are_those_of_the_definition(sample in rows(0)) {
        let (table, reducts) = (sample.table(), Reducts::default());
        let expected = reducts_by_definition(&sample);
        prop_assert_eq!(&reducts.all(&table).unwrap(), &expected);
        prop_assert!(expected.contains(&reducts.greedy(&table).unwrap()));
        let mut core = sample.all();
        core.retain(|attribute| expected.iter().all(|reduct| reduct.contains(attribute)));
        prop_assert_eq!(reducts.core(&table).unwrap(), core);
    }

    #[test]
    fn significance_is_the_fall_in_dependency(sample in rows(1)) {
        let table = sample.table();
        let share = |objects: usize| objects as f64 / sample.rows.len() as f64;
        let certain = sample.certain(&sample.all());
        prop_assert_eq!(table.dependency().get(), share(certain));
        for (attribute, significance) in Reducts::default().significance(&table).unwrap().iter().enumerate() {
            let mut others = sample.all();
            others.remove(attribute);
            prop_assert_eq!(significance.get(), share(certain - sample.certain(&others)));
        }
    }
}
