//! `concepts` and `lattice` on a table of neutrosophic values.

use std::ops::ControlFlow;

use anyhow::{Context, Result};
use fca::draw::{Drawer, Labels};
use fca::{
    ComplexNeutrosophic, FullLattice, Miner, Neutrosophic, NeutrosophicConcept,
    NeutrosophicContext, NeutrosophicMiner, NeutrosophicValue, Poset,
};
use ndarray::Array2;

use super::calendar::Calendar;
use super::listing::{Listed, Listing};
use super::words::Words;
use super::{Request, drawing};
use crate::Session;
use crate::failure::usage;
use crate::input::Table;
use crate::output::{Format, Report};

/// Up to this many concepts are listed from the top down. More are streamed as they are found.
const MOST_SORTED: usize = 100_000;

/// Answers `request` for `table`, none of whose rows has been read yet.
pub(in crate::commands) fn concepts(
    table: Table,
    request: &Request<'_>,
    session: &mut Session<'_>,
) -> Result<()> {
    let names = table.id_column().unwrap_or(0);
    let columns: Vec<_> = (0..table.columns().len())
        .filter(|&at| at != names)
        .collect();
    let first_cell = columns.first().and_then(|&column| table.peek(column));
    if first_cell.is_some_and(|cell| cell.contains(['@', 'i', 'I', 'π'])) {
        let calendar = Calendar::from_header(&table.columns()[names]);
        let calendar = calendar.with_context(|| table.file().to_owned())?;
        let context = read::<ComplexNeutrosophic>(table, names, &columns)?;
        answer(&Words::new(&context, calendar), request, session)
    } else {
        let context = read::<Neutrosophic>(table, names, &columns)?;
        answer(&Words::new(&context, None), request, session)
    }
}

fn read<V: NeutrosophicValue>(
    mut table: Table,
    names: usize,
    columns: &[usize],
) -> Result<NeutrosophicContext<V>> {
    let (mut objects, mut values) = (Vec::new(), Vec::new());
    while let Some(row) = table.next_row()? {
        objects.push(row.name(Some(names)));
        for &column in columns {
            values.push(row.cell(column).parse(str::parse)?);
        }
    }
    let values = Array2::from_shape_vec((objects.len(), columns.len()), values)?;
    let attributes = columns.iter().map(|&column| &table.columns()[column]);
    Ok(NeutrosophicContext::new(
        objects,
        attributes,
        values.view(),
    )?)
}

fn answer<V: NeutrosophicValue>(
    words: &Words<'_, V>,
    request: &Request<'_>,
    session: &mut Session<'_>,
) -> Result<()> {
    match (
        request.full,
        (request.min_support)(words.context.object_count()),
    ) {
        (false, floor) => generated(words, floor, request, session),
        (true, 0.0) => full(words, request, session),
        (true, _) => Err(usage(
            "--full lists every concept, so it takes no --min-support",
        )),
    }
}

/// The most concepts that `lattice` holds.
fn limit(session: &Session<'_>, default: usize) -> usize {
    session.limit.unwrap_or(match session.output.document() {
        Some(_) => Drawer::DEFAULT_LIMIT,
        None => default,
    })
}

fn failure(session: &Session<'_>) -> &'static str {
    match session.output.document() {
        Some(_) => "cannot draw the lattice",
        None => "cannot build the lattice",
    }
}

fn generated<V: NeutrosophicValue>(
    words: &Words<'_, V>,
    floor: f64,
    request: &Request<'_>,
    session: &mut Session<'_>,
) -> Result<()> {
    let (context, meter, limit) = (
        words.context,
        session.meter.clone(),
        limit(session, Miner::DEFAULT_LATTICE_LIMIT),
    );
    let miner = NeutrosophicMiner::new()
        .min_support(floor)
        .progress(meter.progress());
    if request.with_covers {
        let poset = miner
            .limit(limit)
            .iceberg(context)
            .context(failure(session))?;
        let labels = if request.full_labels {
            Labels::Full
        } else {
            Labels::Reduced
        };
        let key = match session.output.document() {
            Some(_) => drawing::generated(words, &poset, (labels, limit), &session.output)?,
            None => None,
        };
        return ordered(words, &poset, key, request, session);
    } else if request.count {
        return session.output.line(miner.count(context)?);
    }

    let sorted = match miner
        .limit(session.limit.unwrap_or(MOST_SORTED))
        .collect(context)
    {
        Err(fca::Error::Limit { .. }) => None,
        concepts => Some(concepts?),
    };
    let mut report = session.output.report()?;
    words.introduce(&mut report)?;
    if let Some(concepts) = sorted {
        list(&mut report, words, None, &concepts)?;
        return report.finish();
    }
    report.remark("There are too many concepts to sort, so they come as they are found.")?;
    let mut listing = Listing::<_, NeutrosophicConcept<V>>::new(&mut report, words, None, None)?;
    let ending = miner.visit(context, |concept| match listing.push(concept) {
        Ok(true) => ControlFlow::Continue(()),
        ending => ControlFlow::Break(ending),
    })?;
    ending.transpose()?;
    listing.finish()?;
    report.finish()
}

fn full<V: NeutrosophicValue>(
    words: &Words<'_, V>,
    request: &Request<'_>,
    session: &mut Session<'_>,
) -> Result<()> {
    let (meter, limit) = (
        session.meter.clone(),
        limit(session, FullLattice::<V>::DEFAULT_LIMIT),
    );
    let lattice = FullLattice::new(words.context)?
        .limit(limit)
        .progress(meter.progress());
    let draws = session.output.document().is_some();
    if request.count && !draws {
        let covers = request
            .with_covers
            .then(|| lattice.cover_count())
            .transpose()?;
        let covers = covers
            .map(|covers| format!(" {covers}"))
            .unwrap_or_default();
        return session.output.line(format!("{}{covers}", lattice.count()?));
    } else if request.with_covers {
        let poset = lattice.poset().context(failure(session))?;
        if draws {
            drawing::full(words, &poset, limit, &session.output)?;
        }
        return ordered(words, &poset, None, request, session);
    }

    let mut concepts = lattice.concepts()?;
    let mut report = session.output.report()?;
    words.introduce(&mut report)?;
    report.remark(format!("concepts: {}", lattice.count()?))?;
    let mut listing = Listing::new(&mut report, words, None, None)?;
    while let Some(concept) = concepts.next()
        && listing.push(&concept)?
    {}
    listing.finish()?;
    report.finish()
}

/// The result of `lattice`. `key` says how to read its drawing.
fn ordered<V: NeutrosophicValue, C: Listed<V>>(
    words: &Words<'_, V>,
    poset: &Poset<C>,
    key: Option<String>,
    request: &Request<'_>,
    session: &mut Session<'_>,
) -> Result<()> {
    let (concepts, covers) = (poset.concept_count(), poset.cover_count());
    if request.count {
        return session.output.line(format!("{concepts} {covers}"));
    }
    let mut report = session.output.report()?;
    words.introduce(&mut report)?;
    key.into_iter().try_for_each(|key| report.remark(key))?;
    report.remark(format!("concepts: {concepts}, covers: {covers}"))?;
    list(&mut report, words, Some(poset), poset.concepts())?;
    if report.format() == Format::Json {
        report.json("covers", &Vec::from_iter(poset.covers()))?;
    }
    report.finish()
}

fn list<V: NeutrosophicValue, C: Listed<V>>(
    report: &mut Report<'_>,
    words: &Words<'_, V>,
    poset: Option<&Poset<C>>,
    concepts: &[C],
) -> Result<()> {
    let mut listing = Listing::new(report, words, poset, Some(concepts.len()))?;
    for concept in concepts {
        if !listing.push(concept)? {
            break;
        }
    }
    listing.finish()
}
