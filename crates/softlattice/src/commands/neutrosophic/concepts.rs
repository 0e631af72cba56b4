//! `concepts` and `lattice` on a table of neutrosophic values.

use std::ops::ControlFlow;

use anyhow::{Context, Result};
use fca::{
    ComplexNeutrosophic, FullLattice, Neutrosophic, NeutrosophicConcept, NeutrosophicContext,
    NeutrosophicMiner, NeutrosophicValue, Poset,
};
use ndarray::Array2;

use super::Request;
use super::calendar::Calendar;
use super::listing::Listing;
use super::words::Words;
use crate::Session;
use crate::failure::usage;
use crate::input::Table;
use crate::output::{Report, Section, Value};

/// On up to this many attributes the concepts are few enough to sort. Beyond, they stream.
const SORTED_UP_TO: usize = 16;

/// Answers `request` for `table`, none of whose rows has been read yet.
pub(in crate::commands) fn concepts(
    table: Table,
    request: &Request<'_>,
    session: &mut Session<'_>,
) -> Result<()> {
    let names = table.id_column().unwrap_or(0);
    let columns = table.attribute_columns(&[names]);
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

fn generated<V: NeutrosophicValue>(
    words: &Words<'_, V>,
    floor: f64,
    request: &Request<'_>,
    session: &mut Session<'_>,
) -> Result<()> {
    let (context, meter) = (words.context, session.meter.clone());
    let miner = NeutrosophicMiner::new()
        .min_support(floor)
        .progress(meter.progress());
    let miner = session.limit.map_or(miner, |limit| miner.limit(limit));
    let poset = request
        .with_covers
        .then(|| miner.iceberg(context))
        .transpose()?;
    if request.count {
        return session.output.line(match &poset {
            Some(poset) => format!("{} {}", poset.concept_count(), poset.cover_count()),
            None => miner.count(context)?.to_string(),
        });
    }

    let is_small = poset.is_none() && context.attribute_count() <= SORTED_UP_TO;
    let sorted = is_small.then(|| miner.collect(context)).transpose()?;
    let held = poset.as_ref().map(Poset::concepts).or(sorted.as_deref());
    let mut report = session.output.report()?;
    words.introduce(&mut report)?;
    let mut listing = Listing::generated(&mut report, words, held.map(<[_]>::len))?;
    let mut push = |concept: &NeutrosophicConcept<V>| match listing.push_generated(concept) {
        Ok(()) if listing.wants_more() => ControlFlow::Continue(()),
        end => ControlFlow::Break(end),
    };
    let end = match held {
        Some(concepts) => concepts.iter().try_for_each(push).break_value(),
        None => miner.visit(context, &mut push)?,
    };
    end.transpose()?;
    listing.finish()?;
    finish(report, poset.as_ref())
}

fn full<V: NeutrosophicValue>(
    words: &Words<'_, V>,
    request: &Request<'_>,
    session: &mut Session<'_>,
) -> Result<()> {
    let meter = session.meter.clone();
    let mut lattice = FullLattice::new(words.context)?.progress(meter.progress());
    if let Some(limit) = session.limit {
        lattice = lattice.limit(limit);
    }
    if request.count {
        return session.output.line(match request.with_covers {
            true => format!("{1} {0}", lattice.cover_count()?, lattice.count()?),
            false => lattice.count()?.to_string(),
        });
    }

    let poset = request.with_covers.then(|| lattice.poset()).transpose()?;
    let mut concepts = lattice.concepts()?;
    let mut report = session.output.report()?;
    words.introduce(&mut report)?;
    report.fact("count", lattice.count()?.to_string())?;
    let mut listing = Listing::full(&mut report, words)?;
    while listing.wants_more()
        && let Some(concept) = concepts.next()
    {
        listing.push_full(&concept)?;
    }
    listing.finish()?;
    finish(report, poset.as_ref())
}

fn finish<C>(mut report: Report<'_>, poset: Option<&Poset<C>>) -> Result<()> {
    if let Some(poset) = poset {
        let section = Section::new("covers", ["lower", "upper"]).arrays().aside();
        let rows = poset
            .covers()
            .map(|(lower, upper)| [lower, upper].map(Value::from));
        report.section(section.total(poset.cover_count()), rows)?;
    }
    report.finish()
}
