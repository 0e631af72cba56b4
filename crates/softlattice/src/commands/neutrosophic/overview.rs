//! What `fuzzify` tells people: which objects are acceptable in what, and when they are worst.

use anyhow::Result;
use fca::{Context, Course, Cycle, Degree, Neutrosophic, NeutrosophicContext, ReadingAccumulator};
use indexmap::IndexSet;

use super::words::{degree, how_unacceptable};
use crate::output::{Report, Section, Value};

pub(super) struct Overview<'a> {
    /// The name of the column of objects.
    pub(super) corner: &'a str,
    pub(super) degrees: NeutrosophicContext<Neutrosophic>,
    /// Which object is acceptable in which quantity.
    pub(super) acceptable: Context,
    pub(super) readings: &'a ReadingAccumulator,
    /// The cycle, if the readings have times.
    pub(super) cycle: Option<Cycle>,
}

impl Overview<'_> {
    pub(super) const RULE: &'static str =
        "An object is acceptable in a quantity if its mean degree of acceptable is at least 0.5.";

    /// A sentence for each quantity.
    pub(super) fn introduce(&self, report: &mut Report<'_>) -> Result<()> {
        for (quantity, seasons) in self.readings.worst_seasons().iter().enumerate() {
            let worst = match &self.name_seasons(seasons)[..] {
                [] => String::new(),
                seasons => format!(", worst around {}", seasons.join(", then ")),
            };
            report.remark(format!(
                "{}{worst}.",
                how_unacceptable(&self.degrees, quantity)
            ))?;
        }
        Ok(())
    }

    /// Two tables of objects by quantities.
    pub(super) fn tabulate(&self, report: &mut Report<'_>) -> Result<()> {
        let (objects, quantities) = (self.degrees.objects(), self.degrees.attributes());
        let values = self.degrees.values();
        let section = |key, first: &[&str]| {
            let names = first
                .iter()
                .copied()
                .chain(quantities.iter().map(String::as_str));
            Section::new(key, names).total(objects.len())
        };

        report.remark(format!("\nMean degrees of acceptable. {}", Self::RULE))?;
        let rows = self
            .acceptable
            .rows()
            .enumerate()
            .map(|(object, accepted)| {
                let mut row = vec![
                    Value::from(&objects[object]),
                    Value::names(quantities, accepted),
                ];
                row.extend(
                    values
                        .row(object)
                        .iter()
                        .map(|value| degree(value.truth).into()),
                );
                row
            });
        report.section(section("acceptable", &[self.corner, "acceptable in"]), rows)?;

        report.remark(match self.cycle {
            Some(_) => "Mean degrees of unacceptable, with their seasons from the worst down.",
            None => "Mean degrees of unacceptable.",
        })?;
        let rows = self
            .readings
            .courses()
            .enumerate()
            .map(|(object, courses)| {
                let mut row = vec![Value::from(&objects[object])];
                let cells = values.row(object).into_iter().zip(courses);
                row.extend(cells.map(|(&value, course)| self.unacceptable(value, course).into()));
                row
            });
        report.section(section("unacceptable", &[self.corner]), rows)
    }

    /// A cell's mean degree of unacceptable with its seasons, as in `0.13 Mar, Dec`.
    pub(super) fn unacceptable(&self, value: Neutrosophic, course: &Course) -> String {
        let [.., seasons] = course.seasons();
        let seasons = self.name_seasons(&seasons).join(", ");
        format!("{} {seasons}", degree(value.falsity))
            .trim_end()
            .to_owned()
    }

    fn name_seasons(&self, seasons: &[Degree]) -> Vec<String> {
        let names = seasons.iter().filter_map(|&at| Some(self.cycle?.when(at)));
        Vec::from_iter(IndexSet::<_>::from_iter(names))
    }
}
