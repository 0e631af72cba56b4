//! Reads a context from any of its files.

use anyhow::{Context as _, Result, bail};
use fca::Context;

use super::crosses::{self, Contents};
use super::findings::Findings;
use super::queries::Queries;
use super::scale::ScaleOptions;
use super::{cex, lists};
use crate::failure::usage;
use crate::input::Source;
use crate::session::Session;

/// The forms in which a crisp context is saved.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Form {
    /// Burmeister's format
    Cxt,
    /// One line of attribute numbers for each object
    Fimi,
    /// A table
    Csv,
    /// An object and one of its attributes on each line, below a header
    Pairs,
    /// One line of attribute names for each object
    Baskets,
    /// ConExp's format
    Cex,
}

/// The file of a context, and how to read it.
#[derive(clap::Args)]
pub(crate) struct ContextFile {
    /// A .cxt, .cex or FIMI .dat file, or a table whose first column names the objects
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

    #[command(flatten)]
    pairs: lists::PairOptions,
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

    /// The objects of a second file, which is read as the file of `context` was.
    pub(crate) fn queries(
        &self,
        session: &mut Session<'_>,
        context: &Context,
        file: &Source,
    ) -> Result<Queries> {
        if self.scale.is_asked() || self.one_sided {
            return Queries::of_table(context, session.input.companion_table(file)?);
        }
        match self.read_file(session, file, false, &mut Findings::default())? {
            Contents::Crisp(new) => {
                Queries::of_context(context, &new).with_context(|| file.to_string())
            }
            _ => bail!("{file}: the objects to answer for need crosses, not degrees"),
        }
    }

    pub(super) fn read(&self, session: &mut Session<'_>) -> Result<(Contents, Findings)> {
        let mut findings = Findings::default();
        Ok((
            self.read_file(session, &self.file, true, &mut findings)?,
            findings,
        ))
    }

    /// Unless `is_main`, the file need not have the columns and attributes that the options name.
    fn read_file(
        &self,
        session: &mut Session<'_>,
        file: &Source,
        is_main: bool,
        findings: &mut Findings,
    ) -> Result<Contents> {
        let (source, form) = self.open(session, file)?;
        let (input, place) = (&mut session.input, || source.to_string());
        if self.scale.is_asked() && form != Form::Csv {
            return Err(usage(format!(
                "{source} holds crosses already; only a table can be scaled"
            )));
        }
        let context = match form {
            Form::Csv if self.scale.is_asked() => {
                return Ok(Contents::Crisp(
                    self.scale.apply(input.table(&source)?, findings)?,
                ));
            }
            Form::Csv if is_main => {
                return crosses::read(input.table(&source)?, !self.no_names, findings);
            }
            Form::Csv => {
                return crosses::read(input.companion_table(&source)?, !self.no_names, findings);
            }
            Form::Pairs => {
                return Ok(Contents::Crisp(
                    self.pairs.read(input.spaced_table(&source)?, findings)?,
                ));
            }
            Form::Baskets => lists::baskets(input, &source)?,
            Form::Cxt => Context::from_cxt(&input.text(&source)?).with_context(place)?,
            Form::Fimi => {
                let text = input.text(&source)?;
                let context = Context::from_fimi(&text).with_context(place)?;
                if text.lines().next_back() == Some("") {
                    findings.add(
                        "left_out",
                        "blank lines at the end; with a tab on the last, they are objects",
                    );
                }
                context
            }
            Form::Cex => cex::read(&input.text(&source)?, findings).with_context(place)?,
        };
        if !is_main {
            return Ok(Contents::Crisp(context));
        }
        Ok(Contents::Crisp(
            match input
                .kept_attributes(context.attributes())
                .with_context(place)?
            {
                all if all.len() == context.attribute_count() => context,
                kept => context.subcontext(0..context.object_count(), kept)?,
            },
        ))
    }

    fn open(&self, session: &mut Session<'_>, file: &Source) -> Result<(Source, Form)> {
        let form = match (self.from, file.extension().as_str()) {
            (Some(form), _) => form,
            (None, "cxt" | "ctx") => Form::Cxt,
            (None, "cex") => Form::Cex,
            (None, "dat" | "fimi") => Form::Fimi,
            (None, "" | "txt") if !self.scale.is_asked() => {
                // Burmeister's format announces itself. FIMI does not, and is never guessed.
                let source = file.rereadable()?;
                let is_cxt = session.input.first_line(&source)?.trim() == "B";
                return Ok((source, if is_cxt { Form::Cxt } else { Form::Csv }));
            }
            (None, _) => Form::Csv,
        };
        Ok((file.clone(), form))
    }
}
