//! The rows that list neutrosophic concepts.

use anyhow::Result;
use fca::{FullConcept, NeutrosophicConcept, NeutrosophicValue, Poset};

use super::words::Words;
use crate::output::{Format, Report, Rows, Section, Value};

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

/// A concept of either lattice.
pub(super) trait Listed<V> {
    const IS_GENERATED: bool;

    /// The extent and the closed intent.
    fn sides(&self) -> [Vec<V>; 2];

    fn as_generated(&self) -> Option<&NeutrosophicConcept<V>>;
}

impl<V: NeutrosophicValue> Listed<V> for NeutrosophicConcept<V> {
    const IS_GENERATED: bool = true;

    fn sides(&self) -> [Vec<V>; 2] {
        [self.extent(), self.intent()]
    }

    fn as_generated(&self) -> Option<&Self> {
        Some(self)
    }
}

impl<V: NeutrosophicValue> Listed<V> for FullConcept<V> {
    const IS_GENERATED: bool = false;

    fn sides(&self) -> [Vec<V>; 2] {
        [self.extent.clone(), self.intent.clone()]
    }

    fn as_generated(&self) -> Option<&NeutrosophicConcept<V>> {
        None
    }
}

/// The section `concepts`, while it is being written.
pub(super) struct Listing<'r, 'a, V, C> {
    words: &'r Words<'r, V>,
    /// The order, where each row names the concepts directly above it.
    poset: Option<&'r Poset<C>>,
    rows: Rows<'r, 'a>,
    format: Format,
    layout: Layout,
    count: usize,
}

impl<'r, 'a, V: NeutrosophicValue, C: Listed<V>> Listing<'r, 'a, V, C> {
    /// Starts a list of `total` concepts, if that is known.
    pub(super) fn new(
        report: &'r mut Report<'a>,
        words: &'r Words<'r, V>,
        poset: Option<&'r Poset<C>>,
        total: Option<usize>,
    ) -> Result<Self> {
        let (format, context) = (report.format(), words.context);
        let lines = context.object_count() + context.attribute_count();
        let is_short = total.is_some_and(|total| total * lines <= SPELLED_OUT);
        let layout = match format {
            Format::Table if is_short || !C::IS_GENERATED => Layout::Values,
            Format::Table => Layout::Summary,
            Format::Csv | Format::Json => Layout::Data,
        };
        let poset = poset.filter(|_| format != Format::Json);
        let [truth, indeterminacy, falsity] = words.headings();
        let [best, worst] = [truth, falsity].map(|grade| format!("most {grade}"));
        let mut columns = Vec::new();
        columns.extend((poset.is_some() || layout != Layout::Data).then_some("concept"));
        columns.extend(poset.map(|_| "below"));
        columns.extend(C::IS_GENERATED.then_some("generator"));
        columns.extend(match layout {
            Layout::Data if C::IS_GENERATED => {
                vec!["extent", "intent", "generating_intent", "support"]
            }
            Layout::Data => vec!["extent", "intent"],
            Layout::Values => vec!["side", "name", truth, indeterminacy, falsity],
            Layout::Summary => vec!["support", &best, &worst],
        });
        let section = Section::new("concepts", columns);
        let rows = report.rows(match total.filter(|_| layout != Layout::Values) {
            Some(total) => section.total(total),
            None => section,
        })?;
        Ok(Self {
            words,
            poset,
            rows,
            format,
            layout,
            count: 0,
        })
    }

    /// Adds a concept, and says whether more would be shown.
    pub(super) fn push(&mut self, concept: &C) -> Result<bool> {
        let (words, generated) = (self.words, concept.as_generated());
        let (objects, attributes) = (words.context.objects(), words.context.attributes());
        let mut row = Vec::new();
        row.extend(
            (self.poset.is_some() || self.layout != Layout::Data).then_some(self.count.into()),
        );
        if let Some(poset) = self.poset {
            row.push(Value::list(poset.upper_neighbours(self.count)?.to_vec()));
        }
        row.extend(generated.map(|one| Value::names(attributes, one.generator().to_vec())));
        match (self.layout, generated) {
            (Layout::Data, _) => {
                let [extent, intent] = concept.sides();
                row.extend([self.data(objects, &extent), self.data(attributes, &intent)]);
                row.extend(generated.map(|one| self.data(attributes, &one.generating_intent())));
                row.extend(generated.map(|one| one.support().into()));
                self.rows.push(&row)?;
            }
            (Layout::Summary, Some(concept)) => {
                row.push(((concept.support() * 100.0).round() / 100.0).into());
                row.extend([words.best(concept), words.worst(concept)].map(Value::from));
                self.rows.push(&row)?;
            }
            _ => self.push_values(row, concept)?,
        }
        self.count += 1;
        Ok(self.rows.wants_more())
    }

    pub(super) fn finish(self) -> Result<()> {
        self.rows.finish()
    }

    /// Only the first row shows `head`.
    fn push_values(&mut self, mut head: Vec<Value<'_>>, concept: &C) -> Result<()> {
        let (context, [extent, intent]) = (self.words.context, concept.sides());
        let is_column = concept
            .as_generated()
            .is_some_and(|one| one.generator().len() == 1);
        for (side, names, values, is_meet) in [
            ("extent", context.objects(), extent, !is_column),
            ("intent", context.attributes(), intent, true),
        ] {
            let mut side = Some(side);
            for (name, value) in names.iter().zip(values) {
                let [t, i, f] = self.words.grades(value, is_meet).map(Value::from);
                self.rows
                    .push(&[&head[..], &[side.take().into(), name.into(), t, i, f]].concat())?;
                head.fill(Value::Missing);
            }
        }
        Ok(())
    }

    /// JSON lists the names, since names may repeat and keys may not.
    fn data(&self, names: &'r [String], values: &[V]) -> Value<'r> {
        let entry = |(name, &value): (&'r String, &V)| {
            let parts = [("name", name.into()), ("value", value.to_string().into())];
            let seasons = self
                .words
                .calendar
                .map(|_| ("seasons", self.words.seasons(value)));
            Value::record(parts.into_iter().chain(seasons))
        };
        match self.format {
            Format::Json => Value::list(names.iter().zip(values).map(entry)),
            _ => Value::record(names.iter().zip(values.iter().map(V::to_string))),
        }
    }
}
