//! Line diagrams of neutrosophic concepts.

use anyhow::Result;
use fca::draw::{Diagram, Drawer, Label, Labels};
use fca::{FullConcept, NeutrosophicConcept, NeutrosophicValue, Poset};

use super::words::Words;
use crate::output::{Document, Output};

/// Draws the crisply generated concepts, and returns how to read the drawing.
pub(super) fn generated<V: NeutrosophicValue>(
    words: &Words<'_, V>,
    poset: &Poset<NeutrosophicConcept<V>>,
    (labels, limit): (Labels, usize),
    output: &Output<'_>,
) -> Result<Option<String>> {
    let context = words.context;
    let with_season = |(at, name): (usize, &String)| match words.worst_season(at) {
        Some(season) => format!("{name} ({season})"),
        None => name.clone(),
    };
    let attributes: Vec<_> = context
        .attributes()
        .iter()
        .enumerate()
        .map(with_season)
        .collect();
    let label = |concept| {
        let mut label = Label::from(concept);
        for (at, name) in &mut label.attributes {
            *name = attributes[*at].clone().into();
        }
        if labels == Labels::Full {
            let (extent, is_meet) = (
                NeutrosophicConcept::extent(concept),
                label.attributes.len() > 1,
            );
            label.objects = valued(words, context.objects(), &extent, is_meet);
        }
        label
    };
    save(
        &Drawer::new()
            .labels(labels)
            .limit(limit)
            .draw(poset, label)?,
        output,
    )?;
    let holds = match words.calendar {
        Some(_) => "are each acceptable there at least half of the time",
        None => "each have a truth of at least 0.5 for it",
    };
    let key = format!("In the drawing, an object stands below the attributes that {holds}.");
    Ok((labels == Labels::Reduced).then_some(key))
}

/// Draws concepts of the full lattice, with all their values.
pub(super) fn full<V: NeutrosophicValue>(
    words: &Words<'_, V>,
    poset: &Poset<FullConcept<V>>,
    limit: usize,
    output: &Output<'_>,
) -> Result<()> {
    let label = |concept: &FullConcept<V>| Label {
        attributes: valued(words, words.context.attributes(), &concept.intent, true),
        objects: valued(words, words.context.objects(), &concept.extent, true),
    };
    save(
        &Drawer::new()
            .labels(Labels::Full)
            .limit(limit)
            .draw(poset, label)?,
        output,
    )
}

fn valued<V: NeutrosophicValue>(
    words: &Words<'_, V>,
    names: &[String],
    values: &[V],
    is_meet: bool,
) -> Vec<(usize, std::borrow::Cow<'static, str>)> {
    let entry =
        |(name, &value)| format!("{name}: {}", words.grades(value, is_meet).join(" / ")).into();
    names.iter().zip(values).map(entry).enumerate().collect()
}

fn save(diagram: &Diagram, output: &Output<'_>) -> Result<()> {
    output.save(match output.document() {
        Some(Document::Dot) => diagram.to_dot(),
        Some(Document::Tex) => diagram.to_tikz(),
        _ => diagram.to_svg(),
    })
}
