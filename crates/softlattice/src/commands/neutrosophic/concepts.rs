//! `concepts` and `lattice` on a table of neutrosophic values.

use anyhow::{Context, Result};
use fca::{
    Calendar, ComplexNeutrosophic, FullLattice, Miner, Neutrosophic, NeutrosophicContext,
    NeutrosophicValue,
};
use ndarray::Array2;

use super::listing::{Full, Generated};
use super::words::Words;
use crate::commands::concept_report::{Drawing, Listing, Request};
use crate::failure::usage;
use crate::input::Table;
use crate::session::Session;

/// Answers `request` for `table`, none of whose rows has been read yet. `is_full` is `--full`.
pub(in crate::commands) fn concepts(
    table: Table,
    request: &Request,
    is_full: bool,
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
        answer(&Words::new(&context, calendar), request, is_full, session)
    } else {
        let context = read::<Neutrosophic>(table, names, &columns)?;
        answer(&Words::new(&context, None), request, is_full, session)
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
    request: &Request,
    is_full: bool,
    session: &mut Session<'_>,
) -> Result<()> {
    if !is_full {
        return request.answer(Miner::new(), words.context, &Generated::new(words), session);
    } else if !request.min_support.is_zero() {
        return Err(usage(
            "--full lists every concept, so it takes no --min-support",
        ));
    }
    let (meter, default_limit) = (session.meter.clone(), FullLattice::<V>::DEFAULT_LIMIT);
    let lattice = FullLattice::new(words.context)?
        .limit(session.limit.unwrap_or(default_limit))
        .progress(meter.progress());
    if request.count && session.output.document().is_none() {
        let covers = match request.drawing {
            Some(_) => format!(" {}", lattice.cover_count()?),
            None => String::new(),
        };
        return session.output.line(format!("{}{covers}", lattice.count()?));
    } else if request.drawing.is_some() {
        let drawing = request.drawing.map(Drawing::with_full_labels);
        let order = |limit| lattice.limit(limit).poset();
        let request = Request {
            drawing,
            ..*request
        };
        return request.answer_with_covers(order, default_limit, &Full(words), session);
    }

    let concepts = lattice.concepts()?;
    let mut report = session.output.report()?;
    words.introduce(&mut report)?;
    report.remark(format!("concepts: {}", lattice.count()?))?;
    Listing::new(&mut report, &Full(words), None, None)?.finish_with(concepts)?;
    report.finish()
}
