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

    /// The attributes for which the concept is the highest, and the objects for which it is the lowest.
    fn own(&self, concept: &Self::Concept, format: Format) -> [Value<'_>; 2];
}

/// Concepts of a kind, below what was worked out in reading their context.
pub(super) struct Listed<K> {
    pub(super) kind: K,
    pub(super) findings: Findings,
    /// Whether each row ends in the concept's own attributes and objects.
    pub(super) with_own: bool,
}

impl<K: Kind> Presentation for Listed<K>
where
    for<'c> &'c K::Concept: Into<Label<'c>>,
{
    type Concept = K::Concept;

    fn introduce(&self, report: &mut Report<'_>) -> Result<()> {
        self.findings.report(report)
    }

    fn columns(&self, _: Shape) -> Vec<String> {
        let mut columns = self.kind.columns();
        if self.with_own {
            columns.extend(["own_attributes", "own_objects"]);
        }
        columns.into_iter().map(String::from).collect()
    }

    fn rows(&self, concept: &K::Concept, shape: Shape) -> Vec<Vec<Value<'_>>> {
        let mut row = self.kind.row(concept, shape.format);
        if self.with_own {
            row.extend(self.kind.own(concept, shape.format));
        }
        vec![row]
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

    fn own(&self, concept: &Concept, _: Format) -> [Value<'_>; 2] {
        [
            Value::names(self.attributes(), concept.own_attributes()),
            Value::names(self.objects(), concept.own_objects()),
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

    fn own(&self, concept: &ThreeWayConcept, _: Format) -> [Value<'_>; 2] {
        let crisp = concept.to_crisp();
        let names = |names: &[String], own: Vec<usize>| {
            Value::list(own.into_iter().map(|at| names[at].clone()))
        };
        [
            names(crisp.context().attributes(), crisp.own_attributes()),
            names(crisp.context().objects(), crisp.own_objects()),
        ]
    }
}

pub(super) struct Graded<'a> {
    pub(super) context: &'a GradedContext,
    pub(super) is_one_sided: bool,
}

impl Graded<'_> {
    fn objects(&self, set: &FuzzySet, format: Format) -> Value<'_> {
        match self.is_one_sided {
            true => Value::names(self.context.objects(), set.support()),
            false => members(self.context.objects(), set, format),
        }
    }
}

impl Kind for Graded<'_> {
    type Concept = GradedConcept;

    fn row(&self, concept: &GradedConcept, format: Format) -> Vec<Value<'_>> {
        vec![
            match self.is_one_sided {
                true => (concept.support() as usize).into(),
                false => concept.support().into(),
            },
            members(self.context.attributes(), &concept.intent(), format),
            self.objects(&concept.extent(), format),
        ]
    }

    fn own(&self, concept: &GradedConcept, format: Format) -> [Value<'_>; 2] {
        [
            members(self.context.attributes(), &concept.own_attributes(), format),
            self.objects(&concept.own_objects(), format),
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
