//! `concepts` and `lattice`.

use std::ops::ControlFlow;

use anyhow::{Context as _, Result, anyhow, bail};
use fca::draw::{Drawer, Labels};
use fca::{Degree, GradedContext, GradedMiner, Induced, Logic, Miner, Poset, ThreeWayMiner};

use super::kind::{Crisp, Graded, Kind, ThreeWay};
use super::load::{Contents, ContextFile, Findings};
use super::support::Floor;
use crate::Session;
use crate::commands::neutrosophic;
use crate::failure::usage;
use crate::output::{Document, Format, Section, Value};

/// Up to this many concepts are listed from the largest down. More are streamed as they are found.
const MOST_SORTED: usize = Miner::DEFAULT_LATTICE_LIMIT;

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

    /// What a drawing writes at each concept
    #[arg(long, default_value = "reduced")]
    labels: LabelKind,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ThreeWayKind {
    /// Objects, with the attributes that all have and those that none has
    Object,
    /// Attributes, with the objects that have all and those that have none
    Attribute,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LabelKind {
    /// Each name once: an attribute holds for all below it, and an object belongs to all above
    Reduced,
    /// The whole intent and extent
    Full,
}

fn logic(text: &str) -> Result<Logic> {
    match text.parse() {
        Ok(logic @ (Logic::Godel | Logic::Lukasiewicz)) => Ok(logic),
        _ => bail!("expected godel or lukasiewicz"),
    }
}

/// What is wanted of the concepts.
#[derive(Clone, Copy, PartialEq)]
enum Task {
    List,
    Order(Labels),
}

impl Lattice {
    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        let labels = match self.labels {
            LabelKind::Reduced => Labels::Reduced,
            LabelKind::Full => Labels::Full,
        };
        self.concepts.answer(Task::Order(labels), session)
    }
}

impl Concepts {
    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        self.answer(Task::List, session)
    }

    fn answer(&self, task: Task, session: &mut Session<'_>) -> Result<()> {
        let logic = self.logic.unwrap_or_default();
        if self.steps.is_some() && logic != Logic::Lukasiewicz {
            return Err(usage("--steps is for --logic lukasiewicz"));
        }
        let (contents, findings) = self.context.read(session)?;
        let meter = session.meter.clone();
        let floor = self.min_support.unwrap_or(Floor::Objects(0));
        let mut answer = Answer {
            task,
            count: self.count,
            findings,
            session,
        };
        let context = match contents {
            Contents::Graded(_) | Contents::Neutrosophic(_) if self.three_way.is_some() => {
                bail!("--three-way needs crosses, but the table holds degrees")
            }
            Contents::Neutrosophic(_) if logic != Logic::Godel => {
                bail!("the table holds neutrosophic values, whose logic is always Gödel's")
            }
            Contents::Neutrosophic(table) => {
                let request = neutrosophic::Request {
                    with_covers: task != Task::List,
                    count: self.count,
                    full: self.full,
                    full_labels: task == Task::Order(Labels::Full),
                    min_support: &|objects| floor.sum(objects),
                };
                return neutrosophic::concepts(*table, &request, answer.session);
            }
            _ if self.full => bail!("--full is for neutrosophic values, and this context has none"),
            Contents::Graded(context) => context,
            // On a finer chain, crosses have graded concepts too.
            Contents::Crisp(crisp) if self.steps.is_some() => {
                let degrees = crisp.to_array().mapv(Degree::from);
                GradedContext::from_degrees(crisp.objects(), crisp.attributes(), degrees.view())?
            }
            Contents::Crisp(context) => {
                let floor = floor.objects(context.object_count());
                let induced = match self.three_way {
                    Some(ThreeWayKind::Object) => Induced::Object,
                    Some(ThreeWayKind::Attribute) => Induced::Attribute,
                    None => {
                        let miner = Miner::new().min_support(floor).progress(meter.progress());
                        return answer.give(&Crisp { miner, context });
                    }
                };
                let miner = ThreeWayMiner::new(induced)
                    .min_support(floor)
                    .progress(meter.progress());
                return answer.give(&ThreeWay {
                    miner,
                    context,
                    induced,
                });
            }
        };

        let floor = floor.sum(context.object_count());
        let mut miner = GradedMiner::new()
            .logic(logic)
            .min_support(floor)
            .progress(meter.progress());
        answer.findings.add("logic", logic);
        if logic == Logic::Lukasiewicz
            && let Some(steps) = self.steps.or_else(|| context.steps())
        {
            miner = miner.steps(steps);
            answer
                .findings
                .add("grades", format!("multiples of 1/{steps}"));
        }
        let graded = Graded { miner, context };
        (answer.give(&graded)).map_err(|error| with_names(error, &graded.context))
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

struct Answer<'a, 's> {
    task: Task,
    count: bool,
    findings: Findings,
    session: &'a mut Session<'s>,
}

impl Answer<'_, '_> {
    fn give(mut self, kind: &impl Kind) -> Result<()> {
        let counts = match self.task {
            Task::List if self.count => kind.count()?.to_string(),
            Task::List => return self.list(kind),
            Task::Order(labels) => {
                let poset = self.order(kind, labels)?;
                if !self.count {
                    return self.list_ordered(kind, &poset);
                }
                format!("{} {}", poset.concept_count(), poset.cover_count())
            }
        };
        self.findings.note(&mut self.session.output)?;
        self.session.output.line(counts)
    }

    fn list(self, kind: &impl Kind) -> Result<()> {
        let sorted = match kind.collect(self.session.limit.unwrap_or(MOST_SORTED)) {
            Err(fca::Error::Limit { .. }) => None,
            concepts => Some(concepts?),
        };
        let mut report = self.session.output.report()?;
        self.findings.report(&mut report)?;
        let format = report.format();
        let section = Section::new("concepts", kind.columns().iter().copied());
        if let Some(concepts) = sorted {
            report.section(section, concepts.iter().map(|each| kind.row(each, format)))?;
            return report.finish();
        }
        report.remark("There are too many concepts to sort, so they come as they are found.")?;
        let mut rows = report.rows(section)?;
        let ending = kind.visit(|concept| match rows.push(&kind.row(&concept, format)) {
            Ok(()) if rows.wants_more() => ControlFlow::Continue(()),
            ending => ControlFlow::Break(ending),
        })?;
        ending.transpose()?;
        rows.finish()?;
        report.finish()
    }

    /// The concepts with their covers, which are drawn if `-o` asks for that.
    fn order<K: Kind>(&mut self, kind: &K, labels: Labels) -> Result<Poset<K::Concept>> {
        let Session { output, limit, .. } = self.session;
        let Some(document) = output.document() else {
            return Ok(kind.poset(limit.unwrap_or(Miner::DEFAULT_LATTICE_LIMIT))?);
        };
        let limit = limit.unwrap_or(Drawer::DEFAULT_LIMIT);
        let poset = kind.poset(limit).context("cannot draw the lattice")?;
        let diagram = Drawer::new()
            .labels(labels)
            .limit(limit)
            .draw(&poset, K::label)?;
        output.save(match document {
            Document::Dot => diagram.to_dot(),
            Document::Tex => diagram.to_tikz(),
            _ => diagram.to_svg(),
        })?;
        Ok(poset)
    }

    fn list_ordered<K: Kind>(self, kind: &K, poset: &Poset<K::Concept>) -> Result<()> {
        let mut report = self.session.output.report()?;
        self.findings.report(&mut report)?;
        let (concepts, covers) = (poset.concept_count(), poset.cover_count());
        report.remark(format_args!("concepts: {concepts}, covers: {covers}"))?;
        let (format, columns) = (report.format(), kind.columns().iter().copied());
        let rows = poset.concepts().iter().map(|each| kind.row(each, format));
        if format == Format::Json {
            report.section(Section::new("concepts", columns), rows)?;
            let covers = poset
                .covers()
                .map(|(lower, upper)| [lower.into(), upper.into()]);
            report.section(Section::new("covers", ["lower", "upper"]).arrays(), covers)?;
        } else {
            // CSV holds one section, so each concept names those directly above it.
            let rows = rows.enumerate().map(|(index, mut row)| {
                let above = poset.upper_neighbours(index).unwrap_or_default();
                row.splice(..0, [index.into(), Value::list(above.iter().copied())]);
                row
            });
            let columns = ["concept", "below"].into_iter().chain(columns);
            report.section(Section::new("concepts", columns), rows)?;
        }
        report.finish()
    }
}
