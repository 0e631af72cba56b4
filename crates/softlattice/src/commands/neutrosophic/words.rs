//! Neutrosophic values in the user's terms.

use anyhow::Result;
use fca::{
    Calendar, ComplexGrade, Degree, NeutrosophicConcept, NeutrosophicContext, NeutrosophicValue,
};
use indexmap::IndexSet;

use super::bands::BANDS;
use crate::output::{Report, Value, readable};

pub(super) const GRADES: [&str; 3] = ["truth", "indeterminacy", "falsity"];

/// Describes the values of one context. With a calendar they came from readings, so amplitudes are
/// shares of the time, and phases are seasons.
pub(super) struct Words<'a, V> {
    pub(super) context: &'a NeutrosophicContext<V>,
    pub(super) calendar: Option<Calendar>,
}

impl<'a, V: NeutrosophicValue> Words<'a, V> {
    pub(super) fn new(context: &'a NeutrosophicContext<V>, calendar: Option<Calendar>) -> Self {
        Self { context, calendar }
    }

    /// Says what the cycle is, and how often and when each attribute is unacceptable.
    pub(super) fn introduce(&self, report: &mut Report<'_>) -> Result<()> {
        let Some(calendar) = self.calendar else {
            return Ok(());
        };
        report.fact("cycle", calendar.to_string())?;
        for (attribute, name) in self.context.attributes().iter().enumerate() {
            let shares = self
                .falsities(attribute)
                .into_iter()
                .map(|grade| grade.amplitude);
            let [least, most] = [shares.clone().min(), shares.max()];
            let [least, most] = [least, most].map(|share| percent(share.unwrap_or_default()));
            let often = if least == most {
                most
            } else {
                format!("{least} to {most}")
            };
            let season = self
                .worst_season(attribute)
                .map(|season| format!(", {season}"));
            let season = season.unwrap_or_default();
            report.remark(format!(
                "{name} is unacceptable {often} of the time{season}."
            ))?;
        }
        Ok(())
    }

    /// When an attribute is unacceptable, as in `worst around Dec/Jan`.
    pub(super) fn worst_season(&self, attribute: usize) -> Option<String> {
        let (calendar, mut grades) = (self.calendar?, self.falsities(attribute));
        grades.retain(|grade| grade.amplitude > Degree::ZERO);
        grades.sort_by_key(|grade| grade.turn);
        let seasons: Vec<_> = grades
            .iter()
            .filter_map(|&grade| when(calendar, grade))
            .collect();
        let some_only = match seasons.len() < grades.len() {
            true => format!(" at {} of {} places", seasons.len(), grades.len()),
            false => String::new(),
        };
        let distinct = Vec::from_iter(IndexSet::<_>::from_iter(seasons));
        Some(match &distinct[..] {
            [] => return None,
            [first, _, _, .., last] => format!("worst between {first} and {last}{some_only}"),
            few => format!("worst around {}{some_only}", few.join("/")),
        })
    }

    /// The headings of a value's three grades.
    pub(super) fn headings(&self) -> [&'static str; 3] {
        if self.calendar.is_some() {
            BANDS
        } else {
            GRADES
        }
    }

    /// A value's three grades. A meet keeps the earliest phase of truth, and the latest of the rest.
    pub(super) fn grades(&self, value: V, is_meet: bool) -> [String; 3] {
        let bounds = if is_meet {
            ["from ", "by ", "by "]
        } else {
            [""; 3]
        };
        [0, 1, 2].map(|at| self.grade(grades(value)[at], bounds[at], value == V::top()))
    }

    /// The seasons of a value's grades, for CSV and JSON.
    pub(super) fn seasons(&self, value: V) -> Value<'static> {
        let season = |grade| when(self.calendar.filter(|_| value != V::top())?, grade);
        Value::record(GRADES.into_iter().zip(grades(value).map(season)))
    }

    /// The object with the most truth in a concept.
    pub(super) fn best(&self, concept: &NeutrosophicConcept<V>) -> Option<String> {
        let (object, attribute) = concept.best()?;
        Some(self.cell(concept, object, attribute, 0))
    }

    /// The object with the most falsity in a concept.
    pub(super) fn worst(&self, concept: &NeutrosophicConcept<V>) -> Option<String> {
        let (object, attribute) = concept.worst()?;
        Some(self.cell(concept, object, attribute, 2))
    }

    fn cell(
        &self,
        concept: &NeutrosophicConcept<V>,
        object: usize,
        attribute: usize,
        grade: usize,
    ) -> String {
        let value = self.context.values()[[object, attribute]];
        let (name, grade) = (
            &self.context.objects()[object],
            &self.grades(value, false)[grade],
        );
        match concept.generator() {
            [_] => format!("{name} {grade}"),
            _ => format!(
                "{name} {grade} for {}",
                self.context.attributes()[attribute]
            ),
        }
    }

    fn grade(&self, grade: ComplexGrade, bound: &str, is_top: bool) -> String {
        let amplitude = readable(grade.amplitude.get());
        match self
            .calendar
            .map(|calendar| when(calendar, grade).filter(|_| !is_top))
        {
            Some(Some(when)) => format!("{} ({bound}{when})", percent(grade.amplitude)),
            Some(None) => percent(grade.amplitude),
            None if V::CHAINS.len() == GRADES.len() => amplitude,
            None => format!("{amplitude}@{}pi", readable(grade.phase())),
        }
    }

    fn falsities(&self, attribute: usize) -> Vec<ComplexGrade> {
        let values = self.context.values();
        values
            .column(attribute)
            .iter()
            .map(|&value| grades(value)[2])
            .collect()
    }
}

fn grades<V: NeutrosophicValue>(value: V) -> [ComplexGrade; 3] {
    fca::ComplexNeutrosophic::from_levels(|chain| value.level(chain)).grades()
}

/// The month, weekday or hour of a grade's phase, unless it has no season.
fn when(calendar: Calendar, grade: ComplexGrade) -> Option<String> {
    Some(calendar.cycle().when(fca::season(grade, calendar.start())?))
}

/// Only never and always are shown as 0% and 100%.
fn percent(share: Degree) -> String {
    match 100.0 * share.get() {
        rare if rare > 0.0 && rare < 1.0 => "<1%".to_owned(),
        usual if usual > 99.0 && usual < 100.0 => ">99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}
