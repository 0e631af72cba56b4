//! `convert`.

use std::collections::HashSet;
use std::fmt::Display;
use std::iter::once;

use anyhow::{Result, bail};
use fca::Context;

use super::load::ContextFile;
use crate::failure::usage;
use crate::output::{Document, Format, Output, Section, Value};
use crate::session::Session;

/// The forms in which a crisp context can be written.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Written {
    /// Burmeister's format
    Cxt,
    /// One line of attribute numbers for each object
    Fimi,
    /// A table
    Csv,
}

#[derive(clap::Args)]
pub(crate) struct Convert {
    #[command(flatten)]
    context: ContextFile,

    /// The form to write, where -o does not tell [default: csv]
    #[arg(long, value_name = "FORM")]
    to: Option<Written>,

    /// Put a cross wherever there is none
    #[arg(long)]
    complement: bool,

    /// Swap objects and attributes
    #[arg(long)]
    transpose: bool,

    /// Keep only the first of equal rows, and of equal columns
    #[arg(long)]
    clarify: bool,

    /// Keep only the rows and columns that the lattice needs
    #[arg(long)]
    reduce: bool,
}

type Reshape = fn(&Context) -> fca::Result<Context>;

impl Convert {
    pub(super) fn run(self, session: &mut Session<'_>) -> Result<()> {
        let form = self.form(&session.output)?;
        let (mut context, findings) = self.context.crisp(session)?;
        for (is_asked, reshape) in [
            (self.complement, Context::complement as Reshape),
            (self.transpose, Context::transposed),
            (self.clarify, Context::clarified),
            (self.reduce, Context::reduced),
        ] {
            if is_asked {
                context = reshape(&context)?;
            }
        }
        let output = &mut session.output;
        findings.note(output);
        match form {
            Written::Csv if output.format() == Format::Json => write_lists(&context, output),
            Written::Csv => write_crosses(&context, output),
            Written::Cxt => write_text(context.cxt()?, output),
            Written::Fimi => {
                if context.columns().any(|column| column.len() == 0) {
                    output.note("FIMI leaves out the attributes that no object has");
                }
                write_text(context.fimi(), output)
            }
        }
    }

    fn form(&self, output: &Output<'_>) -> Result<Written> {
        let implied = match output.document() {
            Some(Document::Cxt) => Some(Written::Cxt),
            Some(_) => Some(Written::Fimi),
            None => (output.format() != Format::Table).then_some(Written::Csv),
        };
        match (self.to, implied) {
            (Some(to), Some(implied)) if to != implied => {
                Err(usage("--to disagrees with -o or --format"))
            }
            (to, implied) => Ok(to.or(implied).unwrap_or(Written::Csv)),
        }
    }
}

fn write_text(text: impl Display, output: &mut Output<'_>) -> Result<()> {
    match output.document() {
        Some(_) => output.save(text),
        None => output.text(text),
    }
}

/// Writes a dot for each blank, so that a row without crosses cannot pass for a note or a gap.
fn write_crosses(context: &Context, output: &mut Output<'_>) -> Result<()> {
    let mut taken = HashSet::from([""]);
    let attributes = context.attributes().iter().map(String::as_str);
    if let Some(name) = attributes.clone().find(|name| !taken.insert(name)) {
        bail!(
            "the attribute name `{name}` is blank or repeated, which a table's header cannot be; .cxt can hold it"
        );
    }
    if context.attribute_count() == 0 {
        bail!("a context without attributes makes no table; .cxt can hold it");
    }
    output.prefer_csv();
    let rows = context
        .objects()
        .iter()
        .zip(context.rows())
        .map(|(name, row)| {
            let mut cells = vec![Value::from("."); 1 + context.attribute_count()];
            cells[0] = name.into();
            row.for_each(|attribute| cells[1 + attribute] = "X".into());
            cells
        });
    let mut report = output.report()?;
    report.section(Section::new("objects", once("").chain(attributes)), rows)?;
    report.finish()
}

fn write_lists(context: &Context, output: &mut Output<'_>) -> Result<()> {
    let mut report = output.report()?;
    report.json("attributes", context.attributes())?;
    let rows = context.objects().iter().zip(context.rows());
    let rows = rows.map(|(name, row)| [name.into(), Value::names(context.attributes(), row)]);
    report.section(Section::new("objects", ["name", "attributes"]), rows)?;
    report.finish()
}
