//! `concepts` and `lattice`.

use anyhow::{Result, anyhow, bail};
use fca::{
    Context, Degree, Encoding, GradedContext, GradedMiner, Induced, Logic, Miner, MinerOf,
    ThreeWayMiner,
};

use super::crosses::Contents;
use super::findings::Findings;
use super::kind::{Graded, Listed, ThreeWay};
use super::load::ContextFile;
use super::support::Floor;
use crate::commands::concept_report::{Drawing, Named, Pick, Presentation, Request};
use crate::commands::neutrosophic;
use crate::failure::usage;
use crate::output::Format;
use crate::session::Session;

#[derive(clap::Args)]
pub(crate) struct Concepts {
    #[command(flatten)]
    context: ContextFile,

    /// Keep only concepts with at least N objects, or P% of them
    #[arg(long, value_name = "N|P%")]
    min_support: Option<Floor>,

    /// Keep only the N most stable concepts: those that any further attribute would shrink the most
    #[arg(long, value_name = "N", conflicts_with = "full")]
    #[arg(value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..))]
    top: Option<usize>,

    /// Keep only concepts with all of these attributes
    #[arg(long, value_name = "NAMES", conflicts_with = "full")]
    has: Vec<String>,

    /// With --top or --has, keep the attributes that only mean "missing", such as age=?
    #[arg(long)]
    with_missing: bool,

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

    /// Keep only the AOC-poset: the lowest concept of each object, and the highest of each attribute
    #[arg(long, conflicts_with_all = ["top", "full"])]
    aoc: bool,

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
        self.concepts.answer(self.aoc, Some(self.drawing), session)
    }
}

impl Concepts {
    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        self.answer(false, None, session)
    }

    fn answer(
        &self,
        is_aoc: bool,
        drawing: Option<Drawing>,
        session: &mut Session<'_>,
    ) -> Result<()> {
        let logic = self.logic.unwrap_or_default();
        if self.steps.is_some() && logic != Logic::Lukasiewicz {
            return Err(usage("--steps is for --logic lukasiewicz"));
        }
        let is_one_sided = self.context.one_sided;
        if is_one_sided && (self.logic.is_some() || self.three_way.is_some()) {
            return Err(usage(
                "--one-sided concepts take neither --logic nor --three-way",
            ));
        }
        let request = &Request {
            pick: match self.top {
                Some(count) => Pick::MostStable(count),
                None if is_aoc => Pick::Aoc,
                None => Pick::All,
            },
            has: &self.has,
            with_missing: self.with_missing,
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
            Contents::Neutrosophic(_) if is_one_sided || self.top.is_some() => {
                bail!(
                    "--top and --one-sided need crosses or degrees, but the table holds neutrosophic values"
                )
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
                note_left_out(request, &context, &mut findings)?;
                let induced = match self.three_way {
                    Some(ThreeWayKind::Object) => Induced::Object,
                    Some(ThreeWayKind::Attribute) => Induced::Attribute,
                    None => {
                        return answer(
                            request,
                            Miner::new(),
                            &context,
                            (&context, findings),
                            session,
                        );
                    }
                };
                let (miner, kind) = (ThreeWayMiner::new(induced), ThreeWay(&context, induced));
                return answer(request, miner, &context, (kind, findings), session);
            }
        };

        let mut miner = GradedMiner::new().logic(logic).one_sided(is_one_sided);
        if !is_one_sided {
            findings.add("logic", logic);
        }
        if logic == Logic::Lukasiewicz
            && let Some(steps) = self.steps.or_else(|| context.steps())
        {
            miner = miner.steps(steps);
            findings.add("grades", format!("multiples of 1/{steps}"));
        }
        let kind = Graded {
            context: &context,
            is_one_sided,
        };
        answer(request, miner, &context, (kind, findings), session)
            .map_err(|error| with_names(error, &context))
    }
}

/// Says which attributes a selection leaves out.
fn note_left_out(request: &Request<'_>, context: &Context, findings: &mut Findings) -> Result<()> {
    let required = context.find(request.has)?;
    let selects = matches!(request.pick, Pick::MostStable(_)) || !required.is_empty();
    let is_left_out = |at: &usize| context.means_missing(*at) && !required.contains(at);
    let left_out = (0..context.attribute_count()).filter(is_left_out);
    let names = Vec::from_iter(left_out.map(|at| context.attributes()[at].as_str()));
    if selects && !request.with_missing && !names.is_empty() {
        findings.add(
            "missing_left_out",
            format!("{} (--with-missing keeps them)", names.join(", ")),
        );
    }
    Ok(())
}

/// Puts the library's error in terms of names and options.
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
        Some(fca::Error::NoStability) => {
            anyhow!("{error}; with --one-sided they belong wholly or not at all")
        }
        _ => error,
    }
}

/// Answers `request`. A bare count has no room for the findings, so they go to standard error.
fn answer<T: Named, E: Encoding<T>, K>(
    request: &Request<'_>,
    miner: MinerOf<'_, E>,
    context: &T,
    (kind, findings): (K, Findings),
    session: &mut Session<'_>,
) -> Result<()>
where
    Listed<K>: Presentation<Concept = E::Concept>,
{
    if request.count {
        findings.note(&mut session.output);
    }
    let is_lattice_in_json = request.drawing.is_some() && session.output.format() == Format::Json;
    let with_own = is_lattice_in_json || request.pick == Pick::Aoc;
    request.answer(
        miner,
        context,
        &Listed {
            kind,
            findings,
            with_own,
        },
        session,
    )
}
