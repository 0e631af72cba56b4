//! Tables to test on, and the plain definitions that results are compared with.

use proptest::prelude::*;
use roughdec::{DecisionTable, Grouping, Losses, Schema};

/// Rows of numbers, with the decision last.
#[derive(Clone, Debug)]
pub(crate) struct Rows {
    pub(crate) attributes: usize,
    pub(crate) rows: Vec<Vec<u32>>,
}

impl Rows {
    pub(crate) fn schema(&self) -> Schema {
        let names: Vec<String> = (0..self.attributes)
            .map(|index| format!("a{index}"))
            .collect();
        let categories =
            |schema: Schema, name: &String| schema.grouping(name, Grouping::Categories);
        names
            .iter()
            .try_fold(Schema::new(&names, "d").unwrap(), categories)
            .unwrap()
    }

    pub(crate) fn table(&self) -> DecisionTable {
        DecisionTable::from_rows(&self.schema(), &self.rows).unwrap()
    }

    pub(crate) fn all(&self) -> Vec<usize> {
        (0..self.attributes).collect()
    }

    /// The decisions of the rows that equal `row` on `attributes`.
    pub(crate) fn class(&self, row: &[u32], attributes: &[usize]) -> Vec<u32> {
        let alike = |other: &&Vec<u32>| attributes.iter().all(|&index| other[index] == row[index]);
        self.rows
            .iter()
            .filter(alike)
            .map(|other| other[self.attributes])
            .collect()
    }

    /// The number of rows whose class on `attributes` has one decision.
    pub(crate) fn certain(&self, attributes: &[usize]) -> usize {
        let is_certain = |row: &&Vec<u32>| {
            self.class(row, attributes)
                .iter()
                .all(|&decision| decision == row[self.attributes])
        };
        self.rows.iter().filter(is_certain).count()
    }
}

/// Small tables, full of ties, duplicates and contradictions.
pub(crate) fn rows(least: usize) -> impl Strategy<Value = Rows> {
    (0..7_usize, 2..4_u32).prop_flat_map(move |(attributes, values)| {
        let row = prop::collection::vec(0..values, attributes + 1);
        prop::collection::vec(row, least..24).prop_map(move |rows| Rows { attributes, rows })
    })
}

/// Whole losses in order, so that expected losses can be compared exactly.
pub(crate) fn losses() -> impl Strategy<Value = Losses> {
    [0..3, 0..4, 1..6, 0..3, 0..4, 1..6].prop_map(|[pp, bp, np, nn, bn, pn]: [i32; 6]| {
        let losses = [pp, pp + bp, pp + bp + np, nn + bn + pn, nn + bn, nn];
        Losses::new(losses.map(f64::from)).unwrap()
    })
}

/// The table of lines of cells, of which the first is the header.
pub(crate) fn table(lines: &[&str]) -> roughdec::Result<DecisionTable> {
    let (attributes, decision) = lines[0].rsplit_once(',').unwrap();
    let schema = Schema::new(attributes.split(','), decision)?;
    DecisionTable::from_rows(&schema, lines[1..].iter().map(|line| line.split(',')))
}

/// Pawlak's six patients.
pub(crate) fn flu() -> DecisionTable {
    let lines = [
        "headache,muscle pain,temperature,flu",
        "no,yes,high,yes",
        "yes,no,high,yes",
        "yes,yes,very high,yes",
        "no,yes,normal,no",
        "yes,no,high,no",
        "no,yes,very high,yes",
    ];
    table(&lines).unwrap()
}

/// The losses that give α = 3/4 and β = 1/3.
pub(crate) fn usual_losses() -> Losses {
    "0,2,6,8,2,0".parse().unwrap()
}
