//! Reads a context from any of its files.

use anyhow::{Context as _, Result, bail};
use fca::Context;

use super::crosses::{self, Contents};
use super::findings::Findings;
use super::scale::ScaleOptions;
use crate::Session;
use crate::failure::usage;
use crate::input::Source;

/// The forms in which a crisp context is saved.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Form {
    /// Burmeister's format
    Cxt,
    /// One line of attribute numbers for each object
    Fimi,
    /// A table
    Csv,
}

/// The file of a context, and how to read it.
#[derive(clap::Args)]
pub(crate) struct ContextFile {
    /// A .cxt or FIMI .dat file, or a table whose first column names the objects
    file: Source,

    /// The file's form, where its extension does not tell
    #[arg(long, value_name = "FORM")]
    from: Option<Form>,

    /// The table has no column of names, so number its rows
    #[arg(long, conflicts_with = "ScaleOptions")]
    no_names: bool,

    /// Read a table of degrees by thresholds: an object has `warm>=0.5` or has not
    #[arg(long, conflicts_with = "ScaleOptions")]
    pub(super) one_sided: bool,

    #[command(flatten)]
    scale: ScaleOptions,
}

impl ContextFile {
    /// A context of crosses, as it is in the file or as `--scale` makes it.
    pub(crate) fn crisp(&self, session: &mut Session<'_>) -> Result<(Context, Findings)> {
        match self.read(session)? {
            (Contents::Crisp(context), findings) => Ok((context, findings)),
            (Contents::Graded(context), findings) if self.one_sided => {
                Ok((context.ordinal_scales()?, findings))
            }
            (Contents::Graded(_), _) => bail!(
                "{}: this command needs crosses, but the table holds degrees; \
                 --one-sided, or --scale with --ordinal or --cuts, makes crosses of them",
                self.file
            ),
            (Contents::Neutrosophic(_), _) => bail!(
                "{}: this command needs crosses, but the table holds neutrosophic values",
                self.file
            ),
        }
    }

    pub(super) fn read(&self, session: &mut Session<'_>) -> Result<(Contents, Findings)> {
        let mut findings = Findings::default();
        let (source, form) = self.open(session)?;
        let parse = match form {
            Form::Cxt => Context::from_cxt,
            Form::Fimi => Context::from_fimi,
            Form::Csv => {
                let table = session.input.table(&source)?;
                let contents = match self.scale.is_asked() {
                    true => Contents::Crisp(self.scale.apply(table, &mut findings)?),
                    false => crosses::read(table, !self.no_names, &mut findings)?,
                };
                return Ok((contents, findings));
            }
        };
        if self.scale.is_asked() {
            return Err(usage(format!(
                "{source} holds crosses already; only a table can be scaled"
            )));
        }
        let context = parse(&session.input.text(&source)?).with_context(|| source.to_string())?;
        let kept = session.input.kept_attributes(context.attributes());
        let context = match kept.with_context(|| source.to_string())? {
            all if all.len() == context.attribute_count() => context,
            kept => context.subcontext(0..context.object_count(), kept)?,
        };
        Ok((Contents::Crisp(context), findings))
    }

    fn open(&self, session: &mut Session<'_>) -> Result<(Source, Form)> {
        let form = match (self.from, self.file.extension().as_str()) {
            (Some(form), _) => form,
            (None, "cxt" | "ctx") => Form::Cxt,
            (None, "dat" | "fimi") => Form::Fimi,
            (None, "" | "txt") if !self.scale.is_asked() => {
                // Burmeister's format announces itself. FIMI does not, and is never guessed.
                let source = self.file.rereadable()?;
                let is_cxt = session.input.first_line(&source)?.trim() == "B";
                return Ok((source, if is_cxt { Form::Cxt } else { Form::Csv }));
            }
            (None, _) => Form::Csv,
        };
        Ok((self.file.clone(), form))
    }
}
