//! From what was asked to the miner's verb, and from its result to the report.

use std::ops::ControlFlow;

use anyhow::{Context as _, Result};
use fca::draw::Drawer;
use fca::{Encoding, MinSupport, Miner, MinerOf, Poset};

use super::drawing::Drawing;
use super::listing::Listing;
use super::presentation::Presentation;
use crate::Session;
use crate::output::{Format, Section};

/// Up to this many concepts are listed from the largest down. More are streamed as they are found.
const MOST_SORTED: usize = Miner::DEFAULT_LATTICE_LIMIT;

/// What `concepts` or `lattice` was asked.
#[derive(Clone, Copy)]
pub(in crate::commands) struct Request {
    pub(in crate::commands) min_support: MinSupport,
    /// Whether only the number of concepts is wanted.
    pub(in crate::commands) count: bool,
    /// `lattice` has this, and `concepts` has not.
    pub(in crate::commands) drawing: Option<Drawing>,
}

impl Request {
    pub(in crate::commands) fn answer<T, E: Encoding<T>>(
        &self,
        miner: MinerOf<'_, E>,
        context: &T,
        presentation: &impl Presentation<Concept = E::Concept>,
        session: &mut Session<'_>,
    ) -> Result<()> {
        let meter = session.meter.clone();
        let miner = miner
            .min_support(self.min_support)
            .progress(meter.progress());
        if self.drawing.is_some() {
            let default_limit = Miner::DEFAULT_LATTICE_LIMIT;
            let order = |limit| miner.limit(limit).iceberg(context);
            return self.answer_with_covers(order, default_limit, presentation, session);
        } else if self.count {
            return session.output.line(miner.count(context)?);
        }

        let sorted = match (miner.limit(session.limit.unwrap_or(MOST_SORTED))).collect(context) {
            Err(fca::Error::Limit { .. }) => None,
            concepts => Some(concepts?),
        };
        let mut report = session.output.report()?;
        presentation.introduce(&mut report)?;
        if let Some(concepts) = sorted {
            Listing::new(&mut report, presentation, None, Some(concepts.len()))?
                .finish_with(concepts)?;
            return report.finish();
        }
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
