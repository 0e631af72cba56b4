//! Neutrosophic values in the user's terms.

use anyhow::Result;
use fca::{
    Calendar, Chain, ComplexGrade, ComplexNeutrosophic, Degree, NeutrosophicConcept,
    NeutrosophicContext, NeutrosophicValue,
};

use crate::output::{Report, Value, readable};

const GRADES: [&str; 3] = ["truth", "indeterminacy", "falsity"];
/// What the three grades are called when they came from readings.
pub(super) const BANDS: [&str; 3] = ["acceptable", "uncertain", "unacceptable"];

/// Describes the values of one context. With a calendar they came from readings, so amplitudes are
/// mean degrees, and phases are seasons.
pub(super) struct Words<'a, V> {
    pub(super) context: &'a NeutrosophicContext<V>,
    pub(super) calendar: Option<Calendar>,
}

impl<'a, V: NeutrosophicValue> Words<'a, V> {
    pub(super) fn new(context: &'a NeutrosophicContext<V>, calendar: Option<Calendar>) -> Self {
        Self { context, calendar }
    }

    /// Says what the cycle is, and how far and when each attribute is unacceptable.
    pub(super) fn introduce(&self, report: &mut Report<'_>) -> Result<()> {
        let Some(calendar) = self.calendar else {
            return Ok(());
        };
        report.fact("cycle", calendar.to_string())?;
        let values = self.context.values().mapv(complex);
        let (objects, attributes) = (self.context.objects(), self.context.attributes());
        let context = NeutrosophicContext::new(objects, attributes, values.view())?;
        let phrase = |(rank, &(season, count)): (usize, &(Degree, usize))| {
            let (season, all) = (calendar.cycle().when(season), objects.len());
            match rank {
                0 if count == all => format!(", worst around {season}"),
                0 => format!(", worst around {season} ({count} of {all} objects)"),
                _ => format!(" or {season} ({count})"),
            }
        };
        for (attribute, seasons) in context.worst_seasons(calendar.start()).iter().enumerate() {
            let worst = String::from_iter(seasons.iter().enumerate().map(phrase));
            report.remark(format!("{}{worst}.", how_unacceptable(&context, attribute)))?;
        }
        Ok(())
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

    /// The object with the most truth in a concept, and the one with the most falsity.
    pub(super) fn extremes(&self, concept: &NeutrosophicConcept<V>) -> [Option<String>; 2] {
        let describe = |(object, attribute): (usize, usize), grade: usize| {
            let name = &self.context.objects()[object];
            let grade = &self.grades(self.context.values()[[object, attribute]], false)[grade];
            match concept.generator() {
                [_] => format!("{name} {grade}"),
                _ => format!(
                    "{name} {grade} for {}",
                    self.context.attributes()[attribute]
                ),
            }
        };
        [(concept.best(), 0), (concept.worst(), 2)]
            .map(|(cell, grade)| Some(describe(cell?, grade)))
    }

    /// In what two extents differ, as in `uncertain (3 objects), seasons (Harbour)`.
    pub(super) fn difference(&self, ours: &[V], theirs: &[V]) -> String {
        let pairs = || (ours.iter().zip(theirs)).map(|(&a, &b)| (grades(a), grades(b)));
        let amplitudes =
            |at: usize| self.objects(pairs().map(|(a, b)| a[at].amplitude != b[at].amplitude));
        let turns = |grades: [ComplexGrade; 3]| grades.map(|grade| grade.turn);
        let phases = self.objects(pairs().map(|(a, b)| turns(a) != turns(b)));
        let parts = (self.headings().into_iter().zip([0, 1, 2].map(amplitudes)))
            .chain([(self.calendar.map_or("phases", |_| "seasons"), phases)])
            .filter_map(|(name, objects)| Some(format!("{name} ({})", objects?)));
        Vec::from_iter(parts).join(", ")
    }

    /// The name of the only chosen object, or else how many are chosen, if any.
    fn objects(&self, chosen: impl Iterator<Item = bool>) -> Option<String> {
        let names = self.context.objects().iter().zip(chosen);
        match Vec::from_iter(names.filter_map(|(name, is_chosen)| is_chosen.then_some(name)))[..] {
            [] => None,
            [only] => Some(only.clone()),
            ref several => Some(format!("{} objects", several.len())),
        }
    }

    fn grade(&self, grade: ComplexGrade, bound: &str, is_top: bool) -> String {
        let amplitude = readable(grade.amplitude.get());
        match self
            .calendar
            .map(|calendar| when(calendar, grade).filter(|_| !is_top))
        {
            Some(Some(when)) => format!("{} ({bound}{when})", degree(grade.amplitude)),
            Some(None) => degree(grade.amplitude),
            None if V::CHAINS.len() == GRADES.len() => amplitude,
            None => format!("{amplitude}@{}pi", readable(grade.phase())),
        }
    }
}

/// The start of a sentence that gives the range of an attribute's falsity over the objects.
pub(super) fn how_unacceptable<V: NeutrosophicValue>(
    context: &NeutrosophicContext<V>,
    attribute: usize,
) -> String {
    let values = context.values();
    let column = values.column(attribute).into_iter();
    let degrees = column.map(|value| value.level(Chain::FalsityAmplitude));
    let [least, most] = [degrees.clone().min(), degrees.max()].map(Option::unwrap_or_default);
    let name = &context.attributes()[attribute];
    match [degree(least), degree(most)] {
        _ if most == Degree::ZERO => format!("{name} is never unacceptable"),
        [least, most] if least == most => {
            format!("{name} is unacceptable to a mean degree of {most}")
        }
        [least, most] => format!("{name} is unacceptable to a mean degree of {least} to {most}"),
    }
}

/// The name of a quantity as an attribute that clean objects have, which a diagram needs in order
/// not to be read backwards.
pub(super) fn acceptable(quantity: &str) -> String {
    format!("{} {quantity}", BANDS[0])
}

/// A mean degree to two decimals. Only exactly 0 and 1 are shown as such, and nothing below a half
/// is shown as a half, at which an object is acceptable.
pub(super) fn degree(degree: Degree) -> String {
    match degree.get() {
        rare if rare > 0.0 && rare < 0.01 => "<0.01".to_owned(),
        nearly if nearly > 0.49 && nearly < 0.5 => "0.49".to_owned(),
        usual if usual > 0.99 && usual < 1.0 => ">0.99".to_owned(),
        degree => format!("{degree:.2}"),
    }
}

fn complex<V: NeutrosophicValue>(value: V) -> ComplexNeutrosophic {
    ComplexNeutrosophic::from_levels(|chain| value.level(chain))
}

fn grades<V: NeutrosophicValue>(value: V) -> [ComplexGrade; 3] {
    complex(value).grades()
}

/// The month, weekday or hour of a grade's phase, unless it has no season.
fn when(calendar: Calendar, grade: ComplexGrade) -> Option<String> {
    Some(calendar.cycle().when(fca::season(grade, calendar.start())?))
}
