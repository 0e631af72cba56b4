//! Regions beside polars' group-by, and the greedy reduct beside scikit-rough's.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use benches::roughdec::{csv, table};
use roughdec::{DecisionTable, Reducts, Schema};
use tempfile::NamedTempFile;

use super::{Peers, Timing, Workload};
use crate::command_line::softlattice;

const SCRIPT: &str = "regions.py";

/// `data` is the folder of real files, if one was given.
pub(super) fn workloads(data: Option<&Path>) -> Vec<Workload> {
    let mut workloads = vec![
        approximations("100,000", 100_000, 8).growing().target(4.0),
        approximations("5,000,000", 5_000_000, 8).target(4.0),
        approximations("100,000", 100_000, 40).growing().target(2.0),
        from_file("100,000", 100_000, 8).growing(),
        from_file("5,000,000", 5_000_000, 8),
        from_file("100,000", 100_000, 40),
        greedy_reduct("100,000", 100_000, 40).growing(),
    ];
    let mushroom = data.map(|data| data.join("tables/mushroom.csv"));
    workloads.extend(mushroom.filter(|file| file.is_file()).map(mushroom_reduct));
    workloads
}

/// The answer holds the sizes of both approximations.
fn checksum(lower: u64, upper: u64) -> f64 {
    (lower + 2 * upper) as f64
}

fn approximations(size: &str, rows: usize, attributes: usize) -> Workload {
    let name = format!("Classes and both approximations, {size} × {attributes}");
    let workload = Workload::new(name, move |scale| {
        let table = table(rows * scale, attributes)?;
        Ok(move || {
            let sets = table.approximation(1)?;
            Ok(checksum(
                sets.lower.count_ones(..) as u64,
                sets.upper.count_ones(..) as u64,
            ))
        })
    });
    with_polars(workload, "in-memory", rows, attributes)
}

fn from_file(size: &str, rows: usize, attributes: usize) -> Workload {
    let name = format!("`decide --summary` from a CSV file, {size} × {attributes}");
    let workload = Workload::new(name, move |scale| {
        let file = NamedTempFile::new()?;
        fs::write(&file, csv(rows * scale, attributes)?)?;
        Ok(move || {
            let threads = rayon::current_num_threads();
            let options =
                format!("--decision d --target 1 --summary --format json --threads {threads}");
            let arguments = ["decide".as_ref(), file.path().as_os_str()].into_iter();
            let report = softlattice(arguments.chain(options.split(' ').map(OsStr::new)))?;
            let report: serde_json::Value = serde_json::from_str(&report)?;
            let size = |key: &str| {
                report["approximations"][key]
                    .as_u64()
                    .context("no approximations")
            };
            Ok(checksum(size("lower")?, size("upper")?))
        })
    });
    with_polars(workload.target(1.5), "from-file", rows, attributes)
}

fn greedy_reduct(size: &str, rows: usize, attributes: usize) -> Workload {
    let name = format!("Greedy reduct, {size} × {attributes}");
    let workload = Workload::new(name, move |scale| {
        Ok(reduce(table(rows * scale, attributes)?))
    });
    workload.target(2.0).peer("scikit-rough", move |peers| {
        scikit_rough(peers, &generated(peers, rows, attributes)?, "d")
    })
}

fn mushroom_reduct(file: PathBuf) -> Workload {
    let ours = file.clone();
    let workload = Workload::new("Greedy reduct, mushroom", move |_| {
        let mut reader = ::csv::Reader::from_path(&ours)?;
        let schema = Schema::new(reader.headers()?.iter().skip(1), "class")?;
        let mut rows: Vec<Vec<String>> = reader.deserialize().collect::<Result<_, _>>()?;
        rows.iter_mut().for_each(|row| row.rotate_left(1));
        Ok(reduce(DecisionTable::from_rows(&schema, &rows)?))
    });
    workload.target(2.0).peer("scikit-rough", move |peers| {
        scikit_rough(peers, &file, "class")
    })
}

/// Ties lead to different reducts, so the answer is the dependency that the reduct keeps.
fn reduce(table: DecisionTable) -> impl FnMut() -> Result<f64> {
    move || {
        let reduct = Reducts::default().greedy(&table)?;
        Ok(table.select_indices(&reduct)?.dependency().get())
    }
}

fn generated(peers: &Peers, rows: usize, attributes: usize) -> Result<PathBuf> {
    let file = peers.scratch("table.csv");
    fs::write(&file, csv(rows, attributes)?)?;
    Ok(file)
}

/// Which of polars' forms is fastest depends on the size, so each is a peer.
fn with_polars(workload: Workload, job: &'static str, rows: usize, attributes: usize) -> Workload {
    let forms = [
        ("polars, window", "window"),
        ("polars, group-by", "group-by"),
        ("polars, streaming", "streaming"),
    ];
    forms.into_iter().fold(workload, |workload, (name, form)| {
        workload.peer(name, move |peers| {
            let file = generated(peers, rows, attributes)?;
            peers.script(
                SCRIPT,
                &["polars"],
                [job.as_ref(), file.as_os_str(), "d".as_ref(), form.as_ref()],
            )
        })
    })
}

/// It needs older releases of NumPy and scikit-learn, so it gets an environment to itself.
fn scikit_rough(peers: &Peers, file: &Path, decision: &str) -> Result<Timing> {
    let arguments = ["reduct".as_ref(), file.as_os_str(), decision.as_ref()];
    Peers::new(peers.folder().join("scikit-rough"))?.script(
        SCRIPT,
        &["scikit-rough", "scikit-learn<1.7"],
        arguments,
    )
}
