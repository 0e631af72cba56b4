//! `concepts` and `lattice`.

use anyhow::{Result, anyhow, bail};
use fca::{
    Degree, Encoding, GradedContext, GradedMiner, Induced, Logic, Miner, MinerOf, ThreeWayMiner,
};

use super::crosses::Contents;
use super::kind::{ThreeWay, WithFindings};
use super::load::ContextFile;
use super::support::Floor;
use crate::Session;
use crate::commands::concept_report::{Drawing, Presentation, Request};
use crate::commands::neutrosophic;
use crate::failure::usage;

#[derive(clap::Args)]
pub(crate) struct Concepts {
    #[command(flatten)]
    context: ContextFile,

    /// Keep only concepts with at least N objects, or P% of them
    #[arg(long, value_name = "N|P%")]
    min_support: Option<Floor>,

    /// The logic for a table of degrees [default: godel]
    #[arg(long, value_name = "godel|lukasiewicz", value_parser = logic)]
    logic: Option<Logic>,

    /// The equal steps from 0 to 1 in Łukasiewicz logic [default: the fewest that hold the degrees]
    #[arg(long, value_name = "N", requires = "logic")]
    #[arg(value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..))]
    steps: Option<usize>,

    /// Give also what is wholly absent
    #[arg(long, value_name = "INDUCED", conflicts_with = "logic")]
    three_way: Option<ThreeWayKind>,

    /// For neutrosophic values: all concepts, not only those that sets of attributes generate
    #[arg(long)]
    full: bool,

    /// Print only how many there are
    #[arg(long)]
    count: bool,
}

#[derive(clap::Args)]
pub(crate) struct Lattice {
    #[command(flatten)]
    concepts: Concepts,

    #[command(flatten)]
    drawing: Drawing,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ThreeWayKind {
    /// Objects, with the attributes that all have and those that none has
    Object,
    /// Attributes, with the objects that have all and those that have none
    Attribute,
}

fn logic(text: &str) -> Result<Logic> {
    match text.parse() {
        Ok(logic @ (Logic::Godel | Logic::Lukasiewicz)) => Ok(logic),
        _ => bail!("expected godel or lukasiewicz"),
    }
}

impl Lattice {
    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        self.concepts.answer(Some(self.drawing), session)
    }
}

impl Concepts {
    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        self.answer(None, session)
    }

    fn answer(&self, drawing: Option<Drawing>, session: &mut Session<'_>) -> Result<()> {
        let logic = self.logic.unwrap_or_default();
        if self.steps.is_some() && logic != Logic::Lukasiewicz {
            return Err(usage("--steps is for --logic lukasiewicz"));
        }
        let request = &Request {
            min_support: self.min_support.unwrap_or(Floor::Objects(0)).into(),
            count: self.count,
            drawing,
        };
        let (contents, mut findings) = self.context.read(session)?;
        let context = match contents {
            Contents::Graded(_) | Contents::Neutrosophic(_) if self.three_way.is_some() => {
                bail!("--three-way needs crosses, but the table holds degrees")
            }
            Contents::Neutrosophic(_) if logic != Logic::Godel => {
                bail!("the table holds neutrosophic values, whose logic is always Gödel's")
            }
            Contents::Neutrosophic(table) => {
                return neutrosophic::concepts(*table, request, self.full, session);
            }
            _ if self.full => bail!("--full is for neutrosophic values, and this context has none"),
            Contents::Graded(context) => context,
            // On a finer chain, crosses have graded concepts too.
            Contents::Crisp(crisp) if self.steps.is_some() => {
                let degrees = crisp.to_array().mapv(Degree::from);
                GradedContext::from_degrees(crisp.objects(), crisp.attributes(), degrees.view())?
            }
            Contents::Crisp(context) => {
                let induced = match self.three_way {
                    Some(ThreeWayKind::Object) => Induced::Object,
                    Some(ThreeWayKind::Attribute) => Induced::Attribute,
                    None => {
                        let kind = WithFindings(&context, findings);
                        return answer(request, Miner::new(), &context, &kind, session);
                    }
                };
                let kind = WithFindings(ThreeWay(&context, induced), findings);
                return answer(
                    request,
                    ThreeWayMiner::new(induced),
                    &context,
                    &kind,
                    session,
                );
            }
        };

        let mut miner = GradedMiner::new().logic(logic);
        findings.add("logic", logic);
        if logic == Logic::Lukasiewicz
            && let Some(steps) = self.steps.or_else(|| context.steps())
        {
            miner = miner.steps(steps);
            findings.add("grades", format!("multiples of 1/{steps}"));
        }
        answer(
            request,
            miner,
            &context,
            &WithFindings(&context, findings),
            session,
        )
        .map_err(|error| with_names(error, &context))
    }
}

/// Names the cell that the library knows by its indices.
fn with_names(error: anyhow::Error, context: &GradedContext) -> anyhow::Error {
    match error.downcast_ref() {
        Some(&fca::Error::OffChain {
            row,
            column,
            degree,
            steps,
        }) => anyhow!(
            "`{}` has `{}` to the degree {degree}, which is no multiple of 1/{steps}; write it with all its digits, or change --steps",
            context.objects()[row],
            context.attributes()[column],
        ),
        Some(fca::Error::NoChain { most }) => anyhow!(
            "Łukasiewicz logic needs evenly spaced degrees, and these take more than {most} steps; \
             round them, or give --steps N"
        ),
        _ => error,
    }
}

/// Answers `request`. A bare count has no room for the findings, so they go to standard error.
fn answer<T, E: Encoding<T>, K>(
    request: &Request,
    miner: MinerOf<'_, E>,
    context: &T,
    kind: &WithFindings<K>,
    session: &mut Session<'_>,
) -> Result<()>
where
    WithFindings<K>: Presentation<Concept = E::Concept>,
{
    if request.count {
        kind.1.note(&mut session.output)?;
    }
    request.answer(miner, context, kind, session)
}
