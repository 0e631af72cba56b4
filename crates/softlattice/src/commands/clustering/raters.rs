//! Merges the rows that several raters gave for one object.

use anyhow::{Context, Result, anyhow};
use indexmap::IndexSet;
use simclust::{Error, Table};

use super::weights::by_name;
use crate::input::Row;

/// Who rated what, in each row that has been read.
#[derive(Default)]
pub(super) struct Raters {
    pub(super) names: IndexSet<String>,
    objects: IndexSet<String>,
    /// The object and the rater of each row.
    rows: IndexSet<(usize, usize)>,
}

impl Raters {
    pub(super) fn add(&mut self, row: Row<'_>, id: usize, rater: usize) -> Result<()> {
        let name = |column| row.cell(column).parse(|text| anyhow::Ok(text.to_owned()));
        let object = self.objects.insert_full(name(id)?).0;
        let rater = self.names.insert_full(name(rater)?).0;
        if !self.rows.insert((object, rater)) {
            let (object, rater) = (&self.objects[object], &self.names[rater]);
            return Err(row.error(format_args!(
                "`{rater}` rates `{object}` a second time; keep one row for each rater and object, \
                 or name the column of the objects with --id COL"
            )));
        }
        Ok(())
    }

    /// The weight of each rater.
    pub(super) fn weights(&self, given: &[(String, f64)]) -> Result<Vec<f64>> {
        by_name("rater", given, &Vec::from_iter(&self.names)).context("--rater-weights")
    }

    /// The objects that some rater did not rate.
    pub(super) fn partly_rated(&self) -> impl Iterator<Item = &String> {
        let mut counts = vec![0; self.objects.len()];
        self.rows
            .iter()
            .for_each(|&(object, _)| counts[object] += 1);
        let objects = self.objects.iter().zip(counts);
        objects.filter_map(|(name, count)| (count < self.names.len()).then_some(name))
    }

    /// The names of the objects, and their mean ratings.
    pub(super) fn merge(&self, rows: &Table, weights: &[f64]) -> Result<(Vec<String>, Table)> {
        let each = self
            .rows
            .iter()
            .map(|&(object, rater)| (object, weights[rater]));
        let (objects, weights): (Vec<_>, Vec<_>) = each.unzip();
        let table = rows
            .mean_of_rows(&objects, &weights)
            .map_err(|error| match error {
                Error::Unrated { object } => {
                    anyhow!("every rater of `{}` has the weight 0", self.objects[object])
                }
                other => other.into(),
            });
        Ok((
            self.objects.iter().cloned().collect(),
            table.context("--rater-weights")?,
        ))
    }
}
