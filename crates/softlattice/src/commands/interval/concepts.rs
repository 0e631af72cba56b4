//! `interval`.

use anyhow::{Context as _, Result};
use fca::draw::{Diagram, Drawer, Label, Labels};
use fca::{
    Context, ExpectedLosses, Interval, IntervalConcept, IntervalSearch, IntervalSpace, Losses,
    Region, Share,
};

use super::wording::{at_least, costs, losses_record};
use crate::commands::attributes;
use crate::commands::concept_report::Drawing;
use crate::commands::contexts::{ContextFile, Floor};
use crate::output::{Format, Report, Section, Value};
use crate::session::Session;

/// Tables and drawings name the objects of a context that has up to this many, and else count them.
const MOST_NAMED: usize = 20;

#[derive(clap::Args)]
pub(crate) struct Concepts {
    #[command(flatten)]
    context: ContextFile,

    /// The share of an intent that puts an object into the upper extent, such as 2/3
    #[arg(long, value_name = "SHARE")]
    alpha: Share,

    /// The share that puts it into the lower extent
    #[arg(long, value_name = "SHARE", default_value = "1")]
    beta: Share,

    /// Keep only intents of at most N attributes
    #[arg(long, value_name = "N")]
    max_intent: Option<usize>,

    /// Keep only intents that hold these attributes
    #[arg(long, value_name = "NAMES", visible_alias = "has")]
    require: Vec<String>,

    /// Keep only concepts with at least N objects in the lower extent, or P% of them
    #[arg(long, value_name = "N|P%", default_value = "0")]
    min_support: Floor,

    /// List the decision space, whose intents each hold exactly one of these attributes
    #[arg(long, value_name = "NAMES")]
    decisions: Vec<String>,

    /// Give each decision concept its losses under the paper's regional rule
    #[arg(
        long,
        value_name = "PP,BP,NP,PN,BN,NN",
        requires = "decisions",
        allow_hyphen_values = true
    )]
    losses: Option<Losses>,

    /// Also list which concept lies directly below which
    #[arg(long)]
    covers: bool,

    /// Print only how many there are
    #[arg(long, conflicts_with = "covers")]
    count: bool,
}

impl Concepts {
    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        let interval = Interval::new(self.alpha, self.beta)?;
        let (context, findings) = self.context.crisp(session)?;
        let (meter, limit) = (session.meter.clone(), session.limit);
        let search = IntervalSearch::new(interval)
            .max_intent(self.max_intent.unwrap_or(usize::MAX))
            .required(attributes::named(&context, &self.require)?)
            .decisions(attributes::or_columns(&context, &self.decisions)?)
            .min_support(self.min_support.objects(context.object_count()))
            .limit(limit.unwrap_or(IntervalSearch::DEFAULT_LIMIT))
            .progress(meter.progress());
        let space = search.find(&context).map_err(|error| match error {
            fca::Error::Limit { .. } => anyhow::Error::new(error)
                .context("the search is too wide (see --max-intent, --require and --min-support)"),
            _ => error.into(),
        })?;
        let listing = Listing {
            context: &context,
            space,
            losses: self.losses,
        };
        if session.output.document().is_some() {
            let diagram = listing.draw(limit.unwrap_or(Drawer::DEFAULT_LIMIT));
            Drawing::write(
                &diagram.context("cannot draw the concepts")?,
                &session.output,
            )?;
        }
        if self.count {
            findings.note(&mut session.output);
            return session.output.line(listing.space.concept_count());
        }

        let limit = limit.unwrap_or(IntervalSpace::DEFAULT_POSET_LIMIT);
        let poset = self
            .covers
            .then(|| listing.space.poset(limit))
            .transpose()?;
        let mut report = session.output.report()?;
        findings.report(&mut report)?;
        report.json("alpha", &self.alpha.get())?;
        report.json("beta", &self.beta.get())?;
        let count = listing.space.concept_count();
        report.remark(format!(
            "α: {}, β: {}, concepts: {count}",
            self.alpha, self.beta
        ))?;
        for (name, objects) in context.attributes().iter().zip(context.columns()) {
            if objects.len() == context.object_count() && objects.len() > 1 {
                report.remark(format!(
                    "Every object has {name}, which makes many intents redundant."
                ))?;
            }
        }
        listing.list(&mut report, poset.as_ref())?;
        report.finish()
    }
}

struct Listing<'a> {
    context: &'a Context,
    space: IntervalSpace,
    losses: Option<Losses>,
}

impl Listing<'_> {
    fn list(
        &self,
        report: &mut Report<'_>,
        poset: Option<&fca::Poset<IntervalConcept>>,
    ) -> Result<()> {
        let (format, interval) = (report.format(), self.space.interval());
        let listed = poset.filter(|_| format != Format::Json);
        let columns = (listed.iter().flat_map(|_| ["concept", "below"]))
            .chain(["intent", "upper_needs", "upper", "lower_needs", "lower"])
            .chain(self.losses.map(|_| "losses"));
        let section = Section::new("concepts", columns).total(self.space.concept_count());
        let mut rows = report.rows(section)?;
        for (index, concept) in self.space.concepts().enumerate() {
            if !rows.wants_more() {
                break;
            }
            let mut row = Vec::new();
            if let Some(poset) = listed {
                row.extend([
                    index.into(),
                    Value::list(poset.upper_neighbours(index)?.to_vec()),
                ]);
            }
            row.push(Value::names(
                self.context.attributes(),
                concept.intent.clone(),
            ));
            let extents = match format == Format::Table && self.counts_objects() {
                true => [concept.upper_support, concept.lower_support].map(Value::from),
                false => {
                    let extents = self.space.extents(&concept)?;
                    [extents.upper, extents.lower]
                        .map(|set| Value::names(self.context.objects(), set))
                }
            };
            for (share, extent) in [interval.alpha(), interval.beta()].into_iter().zip(extents) {
                row.extend([
                    format!("at least {}", at_least(share, concept.intent.len())).into(),
                    extent,
                ]);
            }
            row.extend(
                self.losses(&concept)?
                    .map(|losses| losses_record(Some(losses))),
            );
            rows.push(&row)?;
        }
        rows.finish()?;
        if let Some(poset) = poset.filter(|_| format == Format::Json) {
            report.json("covers", &Vec::from_iter(poset.covers()))?;
        }
        Ok(())
    }

    /// Extents do not shrink along the order, so every concept shows its whole label.
    fn draw(&self, limit: usize) -> Result<Diagram> {
        let poset = self.space.poset(limit)?;
        let labels = poset.concepts().iter().map(|concept| self.label(concept));
        let labelled = fca::Poset::new(labels.collect::<Result<_>>()?, poset.covers())?;
        let drawer = Drawer::new().labels(Labels::Full).limit(limit);
        Ok(drawer.draw(&labelled, Label::clone)?)
    }

    fn label(&self, concept: &IntervalConcept) -> Result<Label<'_>> {
        let extents = self.space.extents(concept)?;
        let of_region = |region: Region| {
            let objects = extents
                .upper
                .iter()
                .filter(|&&at| extents.region(at) == region);
            let names: Vec<_> = objects.map(|&at| &*self.context.objects()[at]).collect();
            (!names.is_empty()).then(|| match self.counts_objects() {
                true => format!("{} {region}", names.len()),
                false => format!("{region}: {}", names.join(", ")),
            })
        };
        let losses = self.losses(concept)?.map(|losses| {
            let costs = costs(Some(losses)).into_iter().flatten();
            let costs: Vec<_> = costs.map(|cost| format!("{cost:.2}")).collect();
            format!("losses: {}", costs.join(" / "))
        });
        let lines = [
            of_region(Region::Positive),
            of_region(Region::Boundary),
            losses,
        ];
        let attribute = |&at: &usize| (at, (&self.context.attributes()[at]).into());
        Ok(Label::new(
            concept.intent.iter().map(attribute).collect(),
            lines
                .into_iter()
                .flatten()
                .map(Into::into)
                .enumerate()
                .collect(),
        ))
    }

    fn losses(&self, concept: &IntervalConcept) -> Result<Option<ExpectedLosses>> {
        let decision = self
            .losses
            .map(|losses| self.space.decision(concept, losses));
        Ok(decision.transpose()?.flatten().and_then(|one| one.losses))
    }

    fn counts_objects(&self) -> bool {
        self.context.object_count() > MOST_NAMED
    }
}
