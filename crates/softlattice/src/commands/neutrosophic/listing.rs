//! How the concepts of the two neutrosophic lattices are shown.

use std::borrow::Cow;
use std::cell::RefCell;

use anyhow::Result;
use fca::draw::{Label, Labels};
use fca::{FullConcept, NeutrosophicConcept, NeutrosophicValue};

use super::words::{Words, acceptable};
use crate::commands::concept_report::{Presentation, Shape};
use crate::output::{Format, Report, Value};

/// A table spells out every value if that takes no more rows than this.
const SPELLED_OUT: usize = 60;

/// How concepts are laid out.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// A row for each concept, with every digit.
    Data,
    /// For people: a row for each object and attribute of each concept.
    Values,
    /// For people: a row for each concept, with its best and its worst object.
    Summary,
}

/// The crisply generated concepts.
pub(super) struct Generated<'a, V> {
    words: &'a Words<'a, V>,
    /// The concepts that a table has summed up so far.
    summarised: RefCell<Vec<NeutrosophicConcept<V>>>,
}

impl<'a, V: NeutrosophicValue> Generated<'a, V> {
    pub(super) fn new(words: &'a Words<'a, V>) -> Self {
        let summarised = RefCell::default();
        Self { words, summarised }
    }

    /// A summary hides most values, so one that reads like an earlier one says what sets it apart.
    fn summary(&self, concept: &NeutrosophicConcept<V>) -> Vec<Value<'a>> {
        let support =
            |concept: &NeutrosophicConcept<V>| (concept.support() * 100.0).round() / 100.0;
        let look =
            |concept: &NeutrosophicConcept<V>| (support(concept), concept.best(), concept.worst());
        let (mut earlier, ours) = (self.summarised.borrow_mut(), look(concept));
        let difference = earlier
            .iter()
            .rposition(|other| look(other) == ours)
            .map(|twin| {
                let difference = self
                    .words
                    .difference(&concept.extent(), &earlier[twin].extent());
                format!("from {twin} in {difference}")
            });
        earlier.push(concept.clone());
        let [best, worst] = self.words.extremes(concept);
        vec![
            support(concept).into(),
            best.into(),
            worst.into(),
            difference.into(),
        ]
    }

    fn layout(&self, shape: Shape) -> Layout {
        let lines = self.words.context.object_count() + self.words.context.attribute_count();
        match (shape.format, shape.total) {
            (Format::Table, Some(total)) if total * lines <= SPELLED_OUT => Layout::Values,
            (Format::Table, _) => Layout::Summary,
            (Format::Csv | Format::Json, _) => Layout::Data,
        }
    }
}

impl<V: NeutrosophicValue> Presentation for Generated<'_, V> {
    type Concept = NeutrosophicConcept<V>;

    fn introduce(&self, report: &mut Report<'_>) -> Result<()> {
        self.words.introduce(report)
    }

    fn columns(&self, shape: Shape) -> Vec<String> {
        let [truth, _, falsity] = self.words.headings();
        let [best, worst] = [truth, falsity].map(|grade| format!("most {grade}"));
        let columns = match self.layout(shape) {
            Layout::Data => vec!["extent", "intent", "generating_intent", "support"],
            Layout::Values => value_columns(self.words),
            Layout::Summary => vec!["support", &best, &worst, "differs"],
        };
        ["generator"]
            .into_iter()
            .chain(columns)
            .map(String::from)
            .collect()
    }

    fn rows(&self, concept: &Self::Concept, shape: Shape) -> Vec<Vec<Value<'_>>> {
        let words = self.words;
        let (objects, attributes) = (words.context.objects(), words.context.attributes());
        let mut rows = match self.layout(shape) {
            Layout::Data => vec![vec![
                data(words, objects, &concept.extent(), shape),
                data(words, attributes, &concept.intent(), shape),
                data(words, attributes, &concept.generating_intent(), shape),
                concept.support().into(),
            ]],
            Layout::Values => {
                let is_meet = concept.generator().len() != 1;
                value_rows(words, &concept.extent(), &concept.intent(), is_meet)
            }
            Layout::Summary => vec![self.summary(concept)],
        };
        let mut generator = Some(Value::names(attributes, concept.generator().to_vec()));
        rows.iter_mut()
            .for_each(|row| row.insert(0, generator.take().into()));
        rows
    }

    fn has_single_rows(&self, shape: Shape) -> bool {
        self.layout(shape) != Layout::Values
    }

    fn is_numbered(&self, shape: Shape) -> bool {
        shape.format == Format::Table
    }

    fn label<'c>(&self, concept: &'c Self::Concept, labels: Labels) -> Label<'c> {
        let (words, mut label) = (self.words, Label::from(concept));
        if words.calendar.is_some() && labels != Labels::Full {
            for (_, name) in &mut label.attributes {
                *name = acceptable(name).into();
            }
        }
        if labels == Labels::Full {
            let is_meet = label.attributes.len() > 1;
            label.objects = valued(words, words.context.objects(), &concept.extent(), is_meet);
        }
        label
    }

    fn key(&self, labels: Labels) -> Option<String> {
        let [truth, indeterminacy, falsity] = self.words.headings();
        let rule = match (labels, self.words.calendar) {
            (Labels::Full, _) => {
                let grades = format!("{truth} / {indeterminacy} / {falsity}");
                return Some(format!(
                    "Each object has its worst grades in a concept's attributes: {grades}."
                ));
            }
            (_, Some(_)) => "is acceptable, to a mean degree of at least 0.5, in each quantity",
            (_, None) => "has a truth of at least 0.5 in each attribute",
        };
        Some(format!(
            "An object {rule} that a path upwards from it leads to, so the best objects stand lowest. \
             A point without a name combines the names above it."
        ))
    }
}

/// The concepts of the full lattice, with all their values.
pub(super) struct Full<'a, V>(pub(super) &'a Words<'a, V>);

impl<V: NeutrosophicValue> Presentation for Full<'_, V> {
    type Concept = FullConcept<V>;

    fn introduce(&self, report: &mut Report<'_>) -> Result<()> {
        self.0.introduce(report)
    }

    fn columns(&self, shape: Shape) -> Vec<String> {
        let columns = match shape.format {
            Format::Table => value_columns(self.0),
            Format::Csv | Format::Json => vec!["extent", "intent"],
        };
        columns.into_iter().map(String::from).collect()
    }

    fn rows(&self, concept: &Self::Concept, shape: Shape) -> Vec<Vec<Value<'_>>> {
        let words = self.0;
        match shape.format {
            Format::Table => value_rows(words, &concept.extent, &concept.intent, true),
            Format::Csv | Format::Json => vec![vec![
                data(words, words.context.objects(), &concept.extent, shape),
                data(words, words.context.attributes(), &concept.intent, shape),
            ]],
        }
    }

    fn has_single_rows(&self, shape: Shape) -> bool {
        shape.format != Format::Table
    }

    fn is_numbered(&self, shape: Shape) -> bool {
        shape.format == Format::Table
    }

    fn label<'c>(&self, concept: &'c Self::Concept, _: Labels) -> Label<'c> {
        let words = self.0;
        Label::new(
            valued(words, words.context.attributes(), &concept.intent, true),
            valued(words, words.context.objects(), &concept.extent, true),
        )
    }
}

fn value_columns<V: NeutrosophicValue>(words: &Words<'_, V>) -> Vec<&'static str> {
    [&["side", "name"][..], &words.headings()].concat()
}

/// A row for each object and attribute. `is_meet` says whether the extent is a meet of columns.
fn value_rows<'a, V: NeutrosophicValue>(
    words: &Words<'a, V>,
    extent: &[V],
    intent: &[V],
    is_meet: bool,
) -> Vec<Vec<Value<'a>>> {
    let mut rows = Vec::new();
    for (side, names, values, is_meet) in [
        ("extent", words.context.objects(), extent, is_meet),
        ("intent", words.context.attributes(), intent, true),
    ] {
        let mut side = Some(side);
        for (name, &value) in names.iter().zip(values) {
            let [t, i, f] = words.grades(value, is_meet).map(Value::from);
            rows.push(vec![side.take().into(), name.into(), t, i, f]);
        }
    }
    rows
}

/// JSON lists the names, since names may repeat and keys may not.
fn data<'a, V: NeutrosophicValue>(
    words: &Words<'a, V>,
    names: &'a [String],
    values: &[V],
    shape: Shape,
) -> Value<'a> {
    let entry = |(name, &value): (&'a String, &V)| {
        let parts = [("name", name.into()), ("value", value.to_string().into())];
        let seasons = words.calendar.map(|_| ("seasons", words.seasons(value)));
        Value::record(parts.into_iter().chain(seasons))
    };
    match shape.format {
        Format::Json => Value::list(names.iter().zip(values).map(entry)),
        _ => Value::record(names.iter().zip(values.iter().map(V::to_string))),
    }
}

fn valued<V: NeutrosophicValue>(
    words: &Words<'_, V>,
    names: &[String],
    values: &[V],
    is_meet: bool,
) -> Vec<(usize, Cow<'static, str>)> {
    let entry =
        |(name, &value)| format!("{name}: {}", words.grades(value, is_meet).join(" / ")).into();
    names.iter().zip(values).map(entry).enumerate().collect()
}
