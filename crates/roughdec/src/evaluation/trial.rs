//! Deciding the rows of a table, and comparing with their decisions.

use std::collections::BTreeMap;

use super::figures::Evaluation;
use crate::estimate::{Estimate, Readings};
use crate::table::{Column, Reading, position};
use crate::{Attribute, Classifier, DecisionTable, Error, Outcomes, Result, Tally, Unseen, Value};

impl Classifier {
    /// Decides the rows of another table that have a decision, and compares with it. Attributes are
    /// matched by name. Read the rows with this classifier's [schema](Self::schema).
    ///
    /// # Errors
    ///
    /// [`Error::Unknown`] if the table lacks an attribute, [`Error::SchemaMismatch`] if it has only
    /// other intervals of one, and [`Error::Empty`] if no row has a decision.
    /// [`Error::ForeignDecisions`] if it has decision values that the classifier has never met, and
    /// none that it asks about.
    pub fn evaluate(&self, table: &DecisionTable) -> Result<Evaluation> {
        let (mut tallies, mut outcomes) = (BTreeMap::<_, Tally>::new(), Outcomes::default());
        let (base_rate, unseen) = self.each_estimate(table, |estimate, truth, objects| {
            let tally = Tally::of(truth == Some(self.in_question(estimate).0), objects);
            let verdict = self.verdict(estimate);
            *tallies
                .entry((verdict.probability, !estimate.is_unknown))
                .or_default() += tally;
            outcomes.add(verdict.region, tally);
        })?;
        let owned = |(name, importance): (&str, f64)| (name.to_owned(), importance);
        Ok(Evaluation {
            three_way: self.three_way.clone(),
            tallies,
            outcomes,
            base_rate,
            unseen,
            importance: self.importance().into_iter().map(owned).collect(),
        })
    }

    /// Visits each row that has a decision: its estimate, our index of that decision, and its count.
    /// Returns the base rate and the unseen values.
    pub(crate) fn each_estimate(
        &self,
        table: &DecisionTable,
        mut visit: impl FnMut(&Estimate, Option<usize>, u64),
    ) -> Result<(Tally, BTreeMap<String, Unseen>)> {
        let table = table.with_outcomes();
        if table.row_count() == 0 {
            return Err(Error::Empty {
                whole: "an evaluation",
                part: "held-out object with an outcome",
            });
        }
        let names: Vec<&str> = table.attributes().map(Attribute::name).collect();
        let (mut columns, mut unseen) = (Vec::new(), BTreeMap::new());
        for (index, attribute) in self.attributes().enumerate() {
            let place = position("attributes", &names, attribute.name())?;
            let column = &table.conditions()[place];
            let (codes, values) = (
                column.finest_digits().0,
                finest_values(column, place, attribute)?,
            );
            let readings: Vec<Reading> = values
                .iter()
                .map(|value| attribute.reading(value))
                .collect::<Result<_>>()?;
            for (row, code) in codes.iter().enumerate() {
                if self.is_unseen(index, readings[code as usize]) {
                    let value = values[code as usize].clone();
                    Unseen::count(&mut unseen, attribute.name(), value, table.count(row));
                }
            }
            columns.push((codes, readings));
        }
        let (truths, base_rate) = self.truths(&table, &mut unseen)?;

        for start in (0..table.row_count()).step_by(self.batch_size()) {
            let rows = start..table.row_count().min(start + self.batch_size());
            let mut readings = Readings::default();
            for row in rows.clone() {
                readings.push(
                    columns
                        .iter()
                        .map(|(codes, ours)| ours[codes.at(row) as usize]),
                );
            }
            for (row, estimate) in rows.zip(self.estimates(&readings)) {
                visit(&estimate, truths[row], table.count(row));
            }
        }
        Ok((base_rate, unseen))
    }

    /// Our index of each row's decision, and the objects of the target or else of the commonest one.
    fn truths(
        &self,
        table: &DecisionTable,
        unseen: &mut BTreeMap<String, Unseen>,
    ) -> Result<(Vec<Option<usize>>, Tally)> {
        let (ours, theirs) = (self.decision(), table.decisions());
        if theirs.attribute.cuts() != ours.cuts() {
            let (column, name) = (table.attribute_count(), ours.name().to_owned());
            return Err(Error::SchemaMismatch { column, name });
        }
        let found: Vec<_> = theirs
            .attribute
            .values()
            .iter()
            .map(|value| ours.find(value))
            .collect();
        let truths: Vec<_> = theirs
            .codes
            .iter()
            .map(|code| found[code as usize])
            .collect();
        let mut counts = vec![0; ours.values().len()];
        for (row, truth) in truths.iter().enumerate() {
            match *truth {
                Some(value) => counts[value] += table.count(row),
                None => Unseen::count(
                    unseen,
                    ours.name(),
                    theirs.value(row).clone(),
                    table.count(row),
                ),
            }
        }
        let commonest = || counts.iter().copied().max().unwrap_or(0);
        let members = self.target.map_or_else(commonest, |target| counts[target]);
        match unseen.get(ours.name()) {
            // Most likely the members are there, but spelt in another way.
            Some(unseen) if members == 0 => Err(unseen.foreign_to(ours)),
            _ => Ok((
                truths,
                Tally {
                    members,
                    size: table.object_count(),
                },
            )),
        }
    }
}

/// What each of a column's [finest codes](Column::finest_digits) stands for, as a cell of `ours`.
fn finest_values(theirs: &Column, column: usize, ours: &Attribute) -> Result<Vec<Value>> {
    let numbers = theirs.ranks.as_ref().map(|ranks| ranks.numbers.values());
    let cuts = theirs.attribute.cuts();
    // Where cuts were asked for, the table keeps only the top of each interval.
    let has_only_tops =
        cuts.is_some_and(|cuts| numbers.is_none_or(|all| all.len() <= cuts.interval_count()));
    if has_only_tops && (cuts != ours.cuts() || numbers.is_none()) {
        let name = ours.name().to_owned();
        return Err(Error::SchemaMismatch { column, name });
    }
    Ok(match numbers {
        Some(numbers) => numbers
            .iter()
            .copied()
            .map(Value::Number)
            .chain([Value::Missing])
            .collect(),
        None => theirs.attribute.values().to_vec(),
    })
}
