//! How crisp, three-way and graded concepts are shown.

use anyhow::Result;
use fca::draw::{Label, Labels};
use fca::{Concept, Context, FuzzySet, GradedConcept, GradedContext, Induced, ThreeWayConcept};

use super::findings::Findings;
use crate::commands::concept_report::{Presentation, Shape};
use crate::output::{Format, Report, Value};

/// A kind of concept that takes one row, and is drawn with the library's labels.
pub(super) trait Kind {
    type Concept;

    fn columns(&self) -> Vec<&'static str> {
        vec!["support", "intent", "extent"]
    }

    fn row(&self, concept: &Self::Concept, format: Format) -> Vec<Value<'_>>;
}

/// Concepts of a kind, below what was worked out in reading their context.
pub(super) struct WithFindings<K>(pub(super) K, pub(super) Findings);

impl<K: Kind> Presentation for WithFindings<K>
where
    for<'c> &'c K::Concept: Into<Label<'c>>,
{
    type Concept = K::Concept;

    fn introduce(&self, report: &mut Report<'_>) -> Result<()> {
        self.1.report(report)
    }

    fn columns(&self, _: Shape) -> Vec<String> {
        self.0.columns().into_iter().map(String::from).collect()
    }

    fn rows(&self, concept: &K::Concept, shape: Shape) -> Vec<Vec<Value<'_>>> {
        vec![self.0.row(concept, shape.format)]
    }

    fn label<'c>(&self, concept: &'c K::Concept, _: Labels) -> Label<'c> {
        concept.into()
    }
}

impl Kind for &Context {
    type Concept = Concept;

    fn row(&self, concept: &Concept, _: Format) -> Vec<Value<'_>> {
        vec![
            concept.support().into(),
            Value::names(self.attributes(), concept.intent()),
            Value::names(self.objects(), concept.extent()),
        ]
    }
}

pub(super) struct ThreeWay<'a>(pub(super) &'a Context, pub(super) Induced);

impl Kind for ThreeWay<'_> {
    type Concept = ThreeWayConcept;

    fn columns(&self) -> Vec<&'static str> {
        match self.1 {
            Induced::Object => vec!["support", "intent", "negative_intent", "extent"],
            Induced::Attribute => vec!["support", "intent", "negative_extent", "extent"],
        }
    }

    fn row(&self, concept: &ThreeWayConcept, _: Format) -> Vec<Value<'_>> {
        let (objects, attributes) = (self.0.objects(), self.0.attributes());
        vec![
            concept.support().into(),
            Value::names(attributes, concept.intent()),
            match self.1 {
                Induced::Object => Value::names(attributes, concept.negative_intent()),
                Induced::Attribute => Value::names(objects, concept.negative_extent()),
            },
            Value::names(objects, concept.extent()),
        ]
    }
}

impl Kind for &GradedContext {
    type Concept = GradedConcept;

    fn row(&self, concept: &GradedConcept, format: Format) -> Vec<Value<'_>> {
        vec![
            concept.support().into(),
            members(self.attributes(), &concept.intent(), format),
            members(self.objects(), &concept.extent(), format),
        ]
    }
}

/// The names that have a degree above 0. JSON lists them, since names may repeat and keys may not.
fn members<'a>(names: &'a [String], set: &FuzzySet, format: Format) -> Value<'a> {
    let pairs = names.iter().zip(set.degrees());
    let members = pairs.filter(|(_, degree)| degree.get() > 0.0);
    match format {
        Format::Json => Value::list(members.map(|(name, &degree)| {
            Value::record([("name", Value::from(name)), ("degree", degree.into())])
        })),
        Format::Table | Format::Csv => Value::record(members.map(|(name, &degree)| (name, degree))),
    }
}
