//! The models of format 1: a chain of ever finer classes.

use std::ops::Range;

use crate::estimate::Estimate;
use crate::table::{Reading, StoredTable};
use crate::{DecisionTable, Error, Result};

/// The counts, sorted by decision and then by the attributes that are consulted.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "StoredTable", into = "StoredTable")]
pub(crate) struct Chain(pub(super) DecisionTable);

impl From<Chain> for StoredTable {
    fn from(chain: Chain) -> Self {
        Self::of_table(&chain.0)
    }
}

impl TryFrom<StoredTable> for Chain {
    type Error = Error;

    fn try_from(table: StoredTable) -> Result<Self> {
        match table.open()?.finish().without_numbers() {
            table if table.row_count() > 0 => Ok(Self(table)),
            _ => Err(Error::Damaged {
                fault: "it has no rows",
            }),
        }
    }
}

impl Chain {
    pub(super) fn estimate(&self, row: &[Reading], is_plain: bool) -> Estimate {
        let (table, prior_weight) = (&self.0, if is_plain { 0.0 } else { 2.0 });
        let objects = |rows: &Range<usize>| rows.clone().map(|row| table.count(row)).sum::<u64>();
        let (decisions, total) = (table.decisions(), table.object_count());
        let block = |value| {
            decisions
                .codes
                .equal_range(0..table.row_count(), value as u32)
        };
        let mut blocks: Vec<_> = (0..decisions.value_count()).map(block).collect();
        let mut probabilities: Vec<f64> = blocks
            .iter()
            .map(|rows| objects(rows) as f64 / total as f64)
            .collect();
        let mut support = if row.is_empty() { total } else { 0 };
        for (column, &reading) in table.conditions().iter().zip(row) {
            let code = match reading {
                Reading::Number(number) => column.attribute.read(&number).ok().flatten(),
                Reading::Category(code) => Some(code),
                Reading::Unseen => None,
            };
            let Some(code) = code else { break };
            for rows in &mut blocks {
                *rows = column.codes.equal_range(rows.clone(), code as u32);
            }
            let size: u64 = blocks.iter().map(objects).sum();
            if size == 0 {
                break;
            }
            for (p, rows) in probabilities.iter_mut().zip(&blocks) {
                *p = (objects(rows) as f64 + prior_weight * *p) / (size as f64 + prior_weight);
            }
            support = size;
        }
        Estimate {
            probabilities,
            support,
            is_unknown: support == 0,
        }
    }
}
