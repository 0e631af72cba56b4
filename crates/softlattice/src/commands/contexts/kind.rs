//! Crisp, three-way and graded concepts behind one face, so that each command is written once.

use std::ops::ControlFlow;

use fca::draw::Label;
use fca::{
    Concept, Context, FuzzySet, GradedConcept, GradedContext, GradedMiner, Induced, Miner, Poset,
    Result, ThreeWayConcept, ThreeWayMiner,
};

use crate::output::{Format, Value};

/// A miner with its context.
pub(super) trait Mining {
    type Concept;

    fn count(&self) -> Result<u64>;

    fn collect(&self, limit: usize) -> Result<Vec<Self::Concept>>;

    fn poset(&self, limit: usize) -> Result<Poset<Self::Concept>>;

    fn visit<B>(&self, visitor: impl FnMut(Self::Concept) -> ControlFlow<B>) -> Result<Option<B>>;
}

/// How the concepts of one kind are shown.
pub(super) trait Kind: Mining {
    fn columns(&self) -> &'static [&'static str] {
        &["support", "intent", "extent"]
    }

    fn row(&self, concept: &Self::Concept, format: Format) -> Vec<Value<'_>>;

    fn label(concept: &Self::Concept) -> Label<'_>;
}

pub(super) struct Crisp<'a> {
    pub(super) miner: Miner<'a>,
    pub(super) context: Context,
}

pub(super) struct ThreeWay<'a> {
    pub(super) miner: ThreeWayMiner<'a>,
    pub(super) context: Context,
    pub(super) induced: Induced,
}

pub(super) struct Graded<'a> {
    pub(super) miner: GradedMiner<'a>,
    pub(super) context: GradedContext,
}

/// The three miners have the same verbs, but no trait in common.
macro_rules! mining {
    ($($kind:ident => $concept:ty),*) => {$(
        impl Mining for $kind<'_> {
            type Concept = $concept;

            fn count(&self) -> Result<u64> {
                self.miner.count(&self.context)
            }

            fn collect(&self, limit: usize) -> Result<Vec<$concept>> {
                self.miner.limit(limit).collect(&self.context)
            }

            fn poset(&self, limit: usize) -> Result<Poset<$concept>> {
                self.miner.limit(limit).iceberg(&self.context)
            }

            fn visit<B>(
                &self,
                mut visitor: impl FnMut($concept) -> ControlFlow<B>,
            ) -> Result<Option<B>> {
                self.miner.visit(&self.context, |found| visitor(found.to_concept()))
            }
        }
    )*};
}

mining!(Crisp => Concept, ThreeWay => ThreeWayConcept, Graded => GradedConcept);

impl Kind for Crisp<'_> {
    fn row(&self, concept: &Concept, _: Format) -> Vec<Value<'_>> {
        vec![
            concept.support().into(),
            Value::names(self.context.attributes(), concept.intent()),
            Value::names(self.context.objects(), concept.extent()),
        ]
    }

    fn label(concept: &Concept) -> Label<'_> {
        concept.into()
    }
}

impl Kind for ThreeWay<'_> {
    fn columns(&self) -> &'static [&'static str] {
        match self.induced {
            Induced::Object => &["support", "intent", "negative_intent", "extent"],
            Induced::Attribute => &["support", "intent", "negative_extent", "extent"],
        }
    }

    fn row(&self, concept: &ThreeWayConcept, _: Format) -> Vec<Value<'_>> {
        let (objects, attributes) = (self.context.objects(), self.context.attributes());
        vec![
            concept.support().into(),
            Value::names(attributes, concept.intent()),
            match self.induced {
                Induced::Object => Value::names(attributes, concept.negative_intent()),
                Induced::Attribute => Value::names(objects, concept.negative_extent()),
            },
            Value::names(objects, concept.extent()),
        ]
    }

    fn label(concept: &ThreeWayConcept) -> Label<'_> {
        concept.into()
    }
}

impl Kind for Graded<'_> {
    fn row(&self, concept: &GradedConcept, format: Format) -> Vec<Value<'_>> {
        vec![
            concept.support().into(),
            members(self.context.attributes(), &concept.intent(), format),
            members(self.context.objects(), &concept.extent(), format),
        ]
    }

    fn label(concept: &GradedConcept) -> Label<'_> {
        concept.into()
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
