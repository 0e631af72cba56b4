//! The one output path: reports as a table, CSV or JSON, and documents such as pictures.

mod chart;
mod file;
mod report;
mod rows;
mod section;
mod sink;
mod text_table;
mod value;

use std::fmt::Display;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::Result;

pub(crate) use self::chart::{Axis, Figure, Panel, Pen, page, text, text_width};
use self::file::Target;
pub(crate) use self::report::{Format, Report};
pub(crate) use self::rows::{Push, Rows};
pub(crate) use self::section::Section;
use self::sink::Sink;
pub(crate) use self::value::{Value, readable};
use crate::claims::Claims;
use crate::failure::usage;
use crate::meter::Meter;
use crate::terminal::Terminal;

/// A kind of file that only some commands write. Their report still goes to standard output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Document {
    Svg,
    Dot,
    Tex,
    Html,
    Cxt,
    Fimi,
}

impl Document {
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Svg => &["svg"],
            Self::Dot => &["dot", "gv"],
            Self::Tex => &["tex", "tikz"],
            Self::Html => &["html", "htm"],
            Self::Cxt => &["cxt", "ctx"],
            Self::Fimi => &["dat"],
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct WriteOptions {
    /// The form of the result; a table shows only the first 60 rows [default: table]
    #[arg(long, global = true)]
    format: Option<Format>,

    /// Write to FILE, in the form that its extension names
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// Where the results of one run go.
pub(crate) struct Output<'a> {
    /// Nothing, unless `--format` or the extension of `-o` names it.
    format: Option<Format>,
    delimiter: u8,
    report: Target,
    document: Option<(Document, Target)>,
    claims: Claims,
    terminal: Terminal,
    meter: Meter,
    stdout: &'a mut (dyn Write + Send),
    stderr: &'a mut (dyn Write + Send),
}

impl<'a> Output<'a> {
    /// `offered` lists the documents that the command can write.
    pub(crate) fn new(
        options: WriteOptions,
        offered: &[Document],
        claims: Claims,
        terminal: Terminal,
        meter: Meter,
        stdout: &'a mut (dyn Write + Send),
        stderr: &'a mut (dyn Write + Send),
    ) -> Result<Self> {
        let mut output = Self {
            format: options.format,
            delimiter: b',',
            report: Target::StandardOutput,
            document: None,
            claims,
            terminal,
            meter,
            stdout,
            stderr,
        };
        let path = options.output.as_deref().unwrap_or(Path::new("-"));
        let target = Target::claim(path, &output.claims)?;
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        if let Some(&document) = offered
            .iter()
            .find(|document| document.extensions().contains(&&*extension))
        {
            output.document = Some((document, target));
            output.claims.write_standard_output()?;
            return Ok(output);
        }
        output.format = match (extension.as_str(), options.format) {
            ("csv" | "tsv", None | Some(Format::Csv)) => Some(Format::Csv),
            ("json", None | Some(Format::Json)) => Some(Format::Json),
            ("csv" | "tsv" | "json", _) => {
                return Err(usage(format!(
                    "--format disagrees with -o {}",
                    path.display()
                )));
            }
            ("txt" | "", given) => given,
            _ => {
                let offered = offered.iter().map(|document| document.extensions()[0]);
                let all: Vec<&str> = ["csv", "tsv", "json", "txt"]
                    .into_iter()
                    .chain(offered)
                    .collect();
                return Err(usage(format!(
                    "this command cannot write .{extension}; it writes .{}",
                    all.join(", .")
                )));
            }
        };
        output.delimiter = if extension == "tsv" { b'\t' } else { b',' };
        if let Target::StandardOutput = target {
            output.claims.write_standard_output()?;
        }
        output.report = target;
        Ok(output)
    }

    /// The form that the report will take.
    pub(crate) fn format(&self) -> Format {
        self.format.unwrap_or(Format::Table)
    }

    /// Makes CSV the default, for a command whose result is an input to another.
    pub(crate) fn prefer_csv(&mut self) {
        self.format.get_or_insert(Format::Csv);
    }

    /// The document that `-o` asks for, if any.
    pub(crate) fn document(&self) -> Option<Document> {
        self.document.as_ref().map(|(document, _)| *document)
    }

    /// Writes that document. Do so before the report, which a closed pipe may cut short.
    pub(crate) fn save(&self, contents: impl Display) -> Result<()> {
        match &self.document {
            Some((_, target)) => write(target, &mut stdout(), &self.meter, contents),
            None => Ok(()),
        }
    }

    /// Writes a file that an option other than `-o` names.
    pub(crate) fn save_as(&self, path: &Path, contents: impl Display) -> Result<()> {
        let target = Target::claim(path, &self.claims)?;
        write(&target, &mut stdout(), &self.meter, contents)
    }

    /// Starts the report. Nothing reaches a file until it is [finished](Report::finish).
    pub(crate) fn report(&mut self) -> Result<Report<'_>> {
        let format = self.format();
        let is_printed = matches!(self.report, Target::StandardOutput);
        let width = self.terminal.width.filter(|_| is_printed);
        let sink = Sink::new(&self.report, self.stdout, &self.meter)?;
        Ok(Report::new(
            sink,
            self.stderr,
            &self.meter,
            format,
            self.delimiter,
            width,
        ))
    }

    /// Gives a bare line, such as a count, in place of a report.
    pub(crate) fn line(&mut self, text: impl Display) -> Result<()> {
        self.text(format_args!("{text}\n"))
    }

    /// Gives a text of any length in place of a report. It is written as it is made.
    pub(crate) fn text(&mut self, text: impl Display) -> Result<()> {
        write(&self.report, self.stdout, &self.meter, text)
    }

    /// Says something on standard error. If nobody listens there, the run goes on.
    pub(crate) fn note(&mut self, text: impl Display) {
        self.meter.say(self.stderr, &text.to_string());
    }
}

fn write(
    target: &Target,
    stdout: &mut (dyn Write + Send),
    meter: &Meter,
    contents: impl Display,
) -> Result<()> {
    let mut sink = Sink::new(target, stdout, meter)?;
    write!(sink, "{contents}")?;
    sink.finish()
}
