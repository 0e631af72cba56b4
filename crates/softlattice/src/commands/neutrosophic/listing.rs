//! The rows that list neutrosophic concepts.

use anyhow::Result;
use fca::{FullConcept, NeutrosophicConcept, NeutrosophicValue};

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

/// The section `concepts`, while it is being written.
pub(super) struct Listing<'r, 'a, V> {
    words: &'r Words<'r, V>,
    rows: Rows<'r, 'a>,
    layout: Layout,
    count: usize,
}

impl<'r, 'a, V: NeutrosophicValue> Listing<'r, 'a, V> {
    /// Starts a list of crisply generated concepts, of which there are `total`, if that is known.
    pub(super) fn generated(
        report: &'r mut Report<'a>,
        words: &'r Words<'r, V>,
        total: Option<usize>,
    ) -> Result<Self> {
        let lines = words.context.object_count() + words.context.attribute_count();
        let layout = match report.format() {
            Format::Table if total.is_some_and(|total| total * lines <= SPELLED_OUT) => {
                Layout::Values
            }
            Format::Table => Layout::Summary,
            _ => Layout::Data,
        };
        let data = ["generator", "support", "generating_intent"];
        Self::new(report, words, layout, &data, total)
    }

    /// Starts a list of concepts of the full lattice.
    pub(super) fn full(report: &'r mut Report<'a>, words: &'r Words<'r, V>) -> Result<Self> {
        let is_table = report.format() == Format::Table;
        let layout = if is_table {
            Layout::Values
        } else {
            Layout::Data
        };
        Self::new(report, words, layout, &[], None)
    }

    fn new(
        report: &'r mut Report<'a>,
        words: &'r Words<'r, V>,
        layout: Layout,
        data: &[&'static str],
        total: Option<usize>,
    ) -> Result<Self> {
        let [truth, _, falsity] = words.headings();
        let columns: Vec<String> = match layout {
            Layout::Data => (["extent", "intent"].iter().chain(data))
                .chain(words.calendar.map(|_| &"seasons"))
                .map(ToString::to_string)
                .collect(),
            Layout::Values => (["concept", "side", "name"]
                .into_iter()
                .chain(words.headings()))
            .map(String::from)
            .collect(),
            Layout::Summary => (["concept", "generator", "support"]
                .into_iter()
                .map(String::from))
            .chain([truth, falsity].map(|grade| format!("most {grade}")))
            .collect(),
        };
        let section = Section::new("concepts", columns);
        let rows = report.rows(match total.filter(|_| layout != Layout::Values) {
            Some(total) => section.total(total),
            None => section,
        })?;
        Ok(Self {
            words,
            rows,
            layout,
            count: 0,
        })
    }

    pub(super) fn wants_more(&self) -> bool {
        self.rows.wants_more()
    }

    pub(super) fn push_generated(&mut self, concept: &NeutrosophicConcept<V>) -> Result<()> {
        let (words, attributes) = (self.words, self.words.context.attributes());
        let generator = Value::names(attributes, concept.generator().iter().copied());
        match self.layout {
            Layout::Data => {
                let generating = named(attributes, &concept.generating_intent());
                let more = vec![generator, concept.support().into(), generating];
                self.push_data(&concept.extent(), &concept.intent(), more)
            }
            Layout::Values => {
                let names: Vec<_> = concept
                    .generator()
                    .iter()
                    .map(|&at| &*attributes[at])
                    .collect();
                let title = format!("{} {{{}}}", self.count, names.join(", "));
                self.push_values(title, &concept.extent(), &concept.intent(), names.len() > 1)
            }
            Layout::Summary => {
                let support = (concept.support() * 100.0).round() / 100.0;
                let (best, worst) = (words.best(concept).into(), words.worst(concept).into());
                self.count += 1;
                (self.rows).push(&[
                    (self.count - 1).into(),
                    generator,
                    support.into(),
                    best,
                    worst,
                ])
            }
        }
    }

    pub(super) fn push_full(
        &mut self,
        FullConcept { extent, intent }: &FullConcept<V>,
    ) -> Result<()> {
        match self.layout {
            Layout::Data => self.push_data(extent, intent, Vec::new()),
            _ => self.push_values(self.count.to_string(), extent, intent, true),
        }
    }

    pub(super) fn finish(self) -> Result<()> {
        self.rows.finish()
    }

    fn push_data(&mut self, extent: &[V], intent: &[V], more: Vec<Value<'_>>) -> Result<()> {
        let (words, objects) = (self.words, self.words.context.objects());
        let mut row = vec![
            named(objects, extent),
            named(words.context.attributes(), intent),
        ];
        row.extend(more);
        let seasons = objects
            .iter()
            .zip(extent.iter().map(|&value| words.seasons(value)));
        row.extend(words.calendar.map(|_| Value::record(seasons)));
        self.rows.push(&row)
    }

    fn push_values(
        &mut self,
        title: String,
        extent: &[V],
        intent: &[V],
        is_meet: bool,
    ) -> Result<()> {
        let (context, mut title) = (self.words.context, Some(title));
        let sides = [
            ("extent", context.objects(), extent, is_meet),
            ("intent", context.attributes(), intent, true),
        ];
        for (side, names, values, is_meet) in sides {
            let mut side = Some(side);
            for (name, &value) in names.iter().zip(values) {
                let [t, i, f] = self.words.grades(value, is_meet).map(Value::from);
                (self.rows).push(&[
                    title.take().into(),
                    side.take().into(),
                    name.into(),
                    t,
                    i,
                    f,
                ])?;
            }
        }
        self.count += 1;
        Ok(())
    }
}

fn named<'a, V: NeutrosophicValue>(names: &'a [String], values: &[V]) -> Value<'a> {
    Value::record(names.iter().zip(values.iter().map(V::to_string)))
}
