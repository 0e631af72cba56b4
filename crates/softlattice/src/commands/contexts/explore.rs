//! `explore`.

use anyhow::{Context as _, Result};
use fca::{Answer, Context, Exploration, Implication};

use super::implications::write_implications;
use super::load::ContextFile;
use crate::commands::attributes;
use crate::output::{Output, Section, Value};
use crate::session::Session;

#[derive(clap::Args)]
pub(crate) struct Explore {
    #[command(flatten)]
    context: ContextFile,
}

impl Explore {
    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        let (known, findings) = self.context.crisp(session)?;
        let mut exploration = Exploration::new(&known)
            .context("there are too many questions; --exclude leaves out attributes")?;
        let output = &mut session.output;
        session.meter.clear();
        save(&known, output)?;
        while let [question, ..] = exploration.questions() {
            let open = exploration.questions().len();
            output.note(format!("\n{} ({open} open)", in_words(question)));
            let Some(answer) = ask(exploration.context(), question, output)? else {
                break;
            };
            let adds_object = answer != Answer::Confirm;
            match exploration.answer(answer) {
                // The file is written at once, so that an interrupt loses no object.
                Ok(()) if adds_object => save(exploration.context(), output)?,
                Ok(()) => {}
                Err(error) => output.note(error),
            }
        }

        let (context, mut report) = (exploration.context(), output.report()?);
        findings.report(&mut report)?;
        report.fact("open_questions", exploration.questions().len())?;
        let objects = context.objects().iter().zip(context.rows());
        let new = (objects.skip(known.object_count()))
            .map(|(name, row)| [name.into(), Value::names(context.attributes(), row)]);
        report.section(
            Section::new("new_objects", ["name", "attributes"]).aside(true),
            new,
        )?;
        write_implications(&mut report, context, exploration.confirmed().iter())?;
        report.finish()
    }
}

fn save(context: &Context, output: &Output<'_>) -> Result<()> {
    match output.document() {
        Some(_) => output.save(context.to_cxt()?),
        None => Ok(()),
    }
}

fn in_words(question: &Implication) -> String {
    let [premise, conclusion] =
        [question.premise_names(), question.conclusion_names()].map(|names| names.join(", "));
    match (premise.is_empty(), question.support) {
        (true, _) => format!("Does every object have {{{conclusion}}}?"),
        (false, 0) => format!(
            "No object so far has {{{premise}}}. Is that impossible, or would it have all other attributes too?"
        ),
        (false, _) => format!("Does every object with {{{premise}}} also have {{{conclusion}}}?"),
    }
}

/// The expert's answer, or none if they stop.
fn ask(
    context: &Context,
    question: &Implication,
    output: &mut Output<'_>,
) -> Result<Option<Answer>> {
    loop {
        let reply = prompt("Answer y (yes), n (no) or q (stop):", output)?;
        match reply.map(|reply| reply.to_lowercase()).as_deref() {
            None | Some("q" | "quit" | "stop") => return Ok(None),
            Some("y" | "yes") => return Ok(Some(Answer::Confirm)),
            Some("n" | "no") => break,
            Some(_) => {}
        }
    }
    let name = loop {
        match prompt("Name an object that shows it:", output)? {
            None => return Ok(None),
            Some(name) if name.is_empty() => {}
            Some(name) if context.objects().contains(&name) => {
                output.note("That name is taken.");
            }
            Some(name) => break name,
        }
    };
    let others = (0..context.attribute_count()).filter(|at| !question.premise.contains(at));
    let others = Vec::from_iter(others.map(|at| context.attributes()[at].as_str())).join(", ");
    let request = format!("Which of these does {name} have? Separate them by commas: {others}");
    while let Some(list) = prompt(&request, output)? {
        match attributes::named(context, &[list]) {
            Ok(mut attributes) => {
                attributes.extend(&question.premise);
                return Ok(Some(Answer::Refute { name, attributes }));
            }
            Err(unknown) => output.note(unknown),
        }
    }
    Ok(None)
}

/// The next line of standard input, unless that has ended.
fn prompt(text: &str, output: &mut Output<'_>) -> Result<Option<String>> {
    output.note(text);
    let line = std::io::stdin().lines().next().transpose();
    Ok(line
        .context("cannot read the answer")?
        .map(|line| line.trim().to_owned()))
}
