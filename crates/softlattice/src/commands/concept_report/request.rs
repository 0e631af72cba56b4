//! From what was asked to the miner's verb, and from its result to the report.

use std::ops::ControlFlow;

use anyhow::{Context as _, Result};
use fca::draw::Drawer;
use fca::{Encoding, MinSupport, Miner, MinerOf, Poset};

use super::drawing::Drawing;
use super::listing::Listing;
use super::named::Named;
use super::presentation::Presentation;
use super::stable::WithStability;
use crate::output::{Format, Section};
use crate::session::Session;

/// Up to this many concepts are listed from the largest down. More are streamed as they are found.
const MOST_SORTED: usize = Miner::DEFAULT_LATTICE_LIMIT;

/// Which of the concepts are wanted.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::commands) enum Pick {
    All,
    MostStable(usize),
    Aoc,
}

/// What `concepts` or `lattice` was asked.
#[derive(Clone, Copy)]
pub(in crate::commands) struct Request<'a> {
    pub(in crate::commands) pick: Pick,
    /// The names of the attributes that every intent must hold.
    pub(in crate::commands) has: &'a [String],
    pub(in crate::commands) with_missing: bool,
    pub(in crate::commands) min_support: MinSupport,
    /// Whether only the number of concepts is wanted.
    pub(in crate::commands) count: bool,
    /// `lattice` has this, and `concepts` has not.
    pub(in crate::commands) drawing: Option<Drawing>,
}

impl Request<'_> {
    pub(in crate::commands) fn answer<T: Named, E: Encoding<T>>(
        &self,
        miner: MinerOf<'_, E>,
        context: &T,
        presentation: &impl Presentation<Concept = E::Concept>,
        session: &mut Session<'_>,
    ) -> Result<()> {
        let (meter, required) = (session.meter.clone(), context.find(self.has)?);
        let miner = miner
            .min_support(self.min_support)
            .has(&required)
            .with_missing(self.with_missing)
            .progress(meter.progress());
        let with_stability = || WithStability {
            plain: presentation,
            object_count: context.object_count(),
        };
        let default_limit = Miner::DEFAULT_LATTICE_LIMIT;
        match (self.pick, self.drawing) {
            (Pick::All, None) if self.count => session.output.line(miner.count(context)?),
            (Pick::All, None) => list_all(miner, context, presentation, session),
            (Pick::All, Some(_)) => {
                let order = |limit| miner.limit(limit).iceberg(context);
                self.answer_with_covers(order, default_limit, presentation, session)
            }
            (Pick::Aoc, _) => {
                let order = |limit| miner.limit(limit).aoc_poset(context);
                self.answer_with_covers(order, default_limit, presentation, session)
            }
            (Pick::MostStable(count), Some(_)) => {
                let order = |limit| miner.limit(limit).stable_poset(context, count);
                self.answer_with_covers(order, default_limit, &with_stability(), session)
            }
            (Pick::MostStable(count), None) => {
                let limit = session.limit.unwrap_or(default_limit);
                let best = miner.limit(limit).most_stable(context, count)?;
                match self.count {
                    true => session.output.line(best.len()),
                    false => list(best, &with_stability(), session),
                }
            }
        }
    }

    /// The result of `lattice`. `order` makes the poset, within a limit on its concepts.
    pub(in crate::commands) fn answer_with_covers<P: Presentation>(
        &self,
        order: impl FnOnce(usize) -> fca::Result<Poset<P::Concept>>,
        default_limit: usize,
        presentation: &P,
        session: &mut Session<'_>,
    ) -> Result<()> {
        let (default_limit, failure) = match session.output.document() {
            Some(_) => (Drawer::DEFAULT_LIMIT, "cannot draw the lattice"),
            None => (default_limit, "cannot build the lattice"),
        };
        let poset = order(session.limit.unwrap_or(default_limit)).context(failure)?;
        let key = match self.drawing {
            Some(drawing) => drawing.save(presentation, &poset, session)?,
            None => None,
        };
        let (concepts, covers) = (poset.concept_count(), poset.cover_count());
        if self.count {
            return session.output.line(format!("{concepts} {covers}"));
        }
        let mut report = session.output.report()?;
        presentation.introduce(&mut report)?;
        key.into_iter().try_for_each(|key| report.remark(key))?;
        report.remark(format_args!("concepts: {concepts}, covers: {covers}"))?;
        // CSV holds one section, so there each concept names those directly above it.
        let is_json = report.format() == Format::Json;
        Listing::new(
            &mut report,
            presentation,
            (!is_json).then_some(&poset),
            Some(concepts),
        )?
        .finish_with(poset.concepts())?;
        if is_json {
            let covers = poset
                .covers()
                .map(|(lower, upper)| [lower.into(), upper.into()]);
            report.section(Section::new("covers", ["lower", "upper"]).arrays(), covers)?;
        }
        report.finish()
    }
}

fn list<P: Presentation>(
    concepts: Vec<P::Concept>,
    presentation: &P,
    session: &mut Session<'_>,
) -> Result<()> {
    let mut report = session.output.report()?;
    presentation.introduce(&mut report)?;
    Listing::new(&mut report, presentation, None, Some(concepts.len()))?.finish_with(concepts)?;
    report.finish()
}

/// Lists the concepts in order, or streams them if they are too many to hold.
fn list_all<T, E: Encoding<T>>(
    miner: MinerOf<'_, E>,
    context: &T,
    presentation: &impl Presentation<Concept = E::Concept>,
    session: &mut Session<'_>,
) -> Result<()> {
    match (miner.limit(session.limit.unwrap_or(MOST_SORTED))).collect(context) {
        Err(fca::Error::Limit { .. }) => {}
        concepts => return list(concepts?, presentation, session),
    }
    let mut report = session.output.report()?;
    presentation.introduce(&mut report)?;
    report.remark("There are too many concepts to sort, so they come as they are found.")?;
    let mut listing = Listing::new(&mut report, presentation, None, None)?;
    let ending = miner.stream(context, |concept| match listing.push(&concept) {
        Ok(true) => ControlFlow::Continue(()),
        ending => ControlFlow::Break(ending),
    })?;
    ending.transpose()?;
    listing.finish()?;
    report.finish()
}
