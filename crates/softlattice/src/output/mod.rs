//! The one output path: reports as a table, CSV or JSON, and documents such as pictures.

mod chart;
mod file;
mod report;
mod sink;
mod text_table;
mod value;

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

pub(crate) use self::chart::{Axis, Figure, Panel, Pen};
use self::file::WholeFile;
pub(crate) use self::file::write_file;
pub(crate) use self::report::{Format, Report, Rows, Section};
use self::sink::{Destination, Sink};
pub(crate) use self::value::{Value, readable};
use crate::failure::usage;
use crate::meter::Meter;
use crate::terminal::{Terminal, printable};

/// A kind of file that only some commands write. Their report still goes to standard output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Document {
    Svg,
    Dot,
    Tex,
    Cxt,
    Fimi,
}

impl Document {
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Svg => &["svg"],
            Self::Dot => &["dot", "gv"],
            Self::Tex => &["tex", "tikz"],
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

impl WriteOptions {
    pub(crate) fn file(&self) -> Option<&Path> {
        self.output
            .as_deref()
            .filter(|&path| path != Path::new("-"))
    }
}

/// Where the results of one run go.
pub(crate) struct Output<'a> {
    format: Format,
    delimiter: u8,
    report_file: Option<PathBuf>,
    document: Option<(Document, PathBuf)>,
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
        terminal: Terminal,
        meter: Meter,
        stdout: &'a mut (dyn Write + Send),
        stderr: &'a mut (dyn Write + Send),
    ) -> Result<Self> {
        let format = options.format.unwrap_or(Format::Table);
        let mut output = Self {
            format,
            delimiter: b',',
            report_file: None,
            document: None,
            terminal,
            meter,
            stdout,
            stderr,
        };
        let Some(path) = options.file() else {
            return Ok(output);
        };
        file::check_folder(path)?;
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        if let Some(&document) = offered
            .iter()
            .find(|document| document.extensions().contains(&&*extension))
        {
            output.document = Some((document, path.to_owned()));
            return Ok(output);
        }
        output.format = match (extension.as_str(), options.format) {
            ("csv" | "tsv", None | Some(Format::Csv)) => Format::Csv,
            ("json", None | Some(Format::Json)) => Format::Json,
            ("csv" | "tsv" | "json", _) => {
                return Err(usage(format!(
                    "--format disagrees with -o {}",
                    path.display()
                )));
            }
            ("txt" | "", _) => format,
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
        output.report_file = Some(path.to_owned());
        Ok(output)
    }

    /// The form that the report will take.
    pub(crate) fn format(&self) -> Format {
        self.format
    }

    /// Makes CSV of what would be a table, for a command whose result is an input to another.
    pub(crate) fn prefer_csv(&mut self) {
        if self.format == Format::Table {
            self.format = Format::Csv;
        }
    }

    /// The document that `-o` asks for, if any.
    pub(crate) fn document(&self) -> Option<Document> {
        self.document.as_ref().map(|(document, _)| *document)
    }

    /// Writes that document. Do so before the report, which a closed pipe may cut short.
    pub(crate) fn save(&self, contents: impl Display) -> Result<()> {
        match &self.document {
            Some((_, path)) => write_file(path, |file| Ok(write!(file, "{contents}")?)),
            None => Ok(()),
        }
    }

    /// Starts the report. Nothing reaches a file until it is [finished](Report::finish).
    pub(crate) fn report(&mut self) -> Result<Report<'_>> {
        let (destination, width) = match &self.report_file {
            Some(path) => (Destination::File(WholeFile::create(path)?), None),
            None => (
                Destination::Stream(self.stdout, &self.meter),
                self.terminal.width,
            ),
        };
        let sink = Sink::new(destination);
        Ok(Report::new(
            sink,
            self.stderr,
            &self.meter,
            self.format,
            self.delimiter,
            width,
        ))
    }

    /// Gives a bare line, such as a count, in place of a report.
    pub(crate) fn line(&mut self, text: impl Display) -> Result<()> {
        match &self.report_file {
            Some(path) => write_file(path, |file| Ok(writeln!(file, "{text}")?)),
            None => Ok(self.meter.pause(|| writeln!(self.stdout, "{text}"))?),
        }
    }

    /// Says something on standard error.
    pub(crate) fn note(&mut self, text: impl Display) -> Result<()> {
        Ok(self
            .meter
            .pause(|| writeln!(self.stderr, "{}", printable(&text.to_string())))?)
    }
}
