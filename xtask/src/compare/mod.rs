//! `cargo xtask compare`: times each crate beside its fastest peers, on the same input in one run.

mod classifier;
mod fca;
mod ftrans;
mod measure;
mod page;
mod peers;
mod python;
mod ratings;
mod roughdec;
mod rules;
mod simclust;
mod vague;
mod workload;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail};

use self::measure::Row;
use self::peers::Peers;
use self::workload::{Timing, Workload};

const PAGE: &str = "docs/benchmarks.md";
const CRATES: [&str; 5] = ["fca", "simclust", "roughdec", "ftrans", "python"];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Run only this crate's workloads
    #[arg(value_name = "CRATE", value_parser = CRATES)]
    only: Option<String>,

    /// Run only the workloads whose name holds TEXT
    #[arg(long, value_name = "TEXT")]
    matching: Option<String>,

    /// Also run on the real files in DIR, which docs/benchmarks.md lists
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,

    /// Where the peers are installed [default: target/peers]
    #[arg(long, value_name = "DIR")]
    peers: Option<PathBuf>,

    #[arg(long, default_value = "table", value_parser = ["table", "json"])]
    format: String,

    /// Regenerate docs/benchmarks.md
    #[arg(long, conflicts_with_all = ["only", "matching"])]
    write: bool,

    /// Measure one workload, and print its row.
    #[arg(long, hide = true)]
    child: Option<usize>,
}

fn workloads(data: Option<&Path>) -> Vec<(&'static str, Workload)> {
    let groups = [
        ("fca", fca::workloads(data)),
        ("fca", rules::workloads(data)),
        ("fca", vague::workloads(data)),
        ("simclust", simclust::workloads(data)),
        ("simclust", ratings::workloads()),
        ("roughdec", roughdec::workloads(data)),
        ("roughdec", classifier::workloads(data)),
        ("ftrans", ftrans::workloads(data)),
        ("python", python::workloads()),
    ];
    groups
        .into_iter()
        .flat_map(|(name, group)| group.into_iter().map(move |workload| (name, workload)))
        .collect()
}

pub(crate) fn run(options: &Options) -> Result<()> {
    if let Some(data) = options.data.as_ref().filter(|data| !data.is_dir()) {
        bail!("there is no folder {}", data.display());
    }
    let workloads = workloads(options.data.as_deref());
    let folder = options.peers.clone();
    let peers = Peers::new(folder.unwrap_or_else(|| crate::root().join("target/peers")))?;
    if let Some(index) = options.child {
        let (name, workload) = workloads.get(index).context("there is no such workload")?;
        println!(
            "{}",
            serde_json::to_string(&measure::row(name, workload, &peers)?)?
        );
        return Ok(());
    }

    let is_wanted = |crate_name: &str, name: &str| {
        options.only.as_ref().is_none_or(|only| only == crate_name)
            && options
                .matching
                .as_ref()
                .is_none_or(|text| name.contains(text))
    };
    let mut rows = Vec::new();
    for (index, (name, workload)) in workloads.iter().enumerate() {
        if is_wanted(name, &workload.name) {
            eprintln!("{name}: {}", workload.name);
            rows.extend(measure_in_child(index).with_context(|| workload.name.clone())?);
        }
    }
    let shows_losses = options.format == "table" || options.write;
    let losses = match &options.data {
        Some(data) if shows_losses && is_wanted("roughdec", classifier::HELD_OUT_LOSS) => {
            eprintln!("roughdec: {}", classifier::HELD_OUT_LOSS);
            classifier::held_out_losses(data, &peers)?
        }
        _ => None,
    };
    match options.format.as_str() {
        "json" => println!("{}", serde_json::to_string_pretty(&rows)?),
        _ => print!(
            "{}{}",
            page::results(&rows),
            losses.as_deref().unwrap_or_default()
        ),
    }
    if options.write {
        fs::write(
            crate::root().join(PAGE),
            page::render(&rows, losses.as_deref())?,
        )?;
    }
    if rows.iter().any(|row| row.agree == Some(false)) {
        bail!("some answers differ from a peer's");
    }
    Ok(())
}

/// Each workload has a process to itself, so that its peak memory is its own.
fn measure_in_child(index: usize) -> Result<Option<Row>> {
    let mut child = Command::new(env::current_exe()?);
    child
        .args(env::args_os().skip(1))
        .args(["--child", &index.to_string()])
        .stderr(Stdio::inherit());
    Ok(serde_json::from_str(&peers::output_of(&mut child)?)?)
}
