//! The table of results, and the page of the manual that holds it.

use std::process::Command;

use anyhow::Result;

use super::measure::{Row, system_fact};
use super::peers::output_of;
use crate::markdown::table;

/// A job that takes at most this many bare passes waits for memory, and so meets any target.
const NEAR_BARE: f64 = 1.3;

pub(super) fn render(rows: &[Row], losses: Option<&str>) -> Result<String> {
    let processor = system_fact("/proc/cpuinfo", "model name")
        .unwrap_or_else(|| std::env::consts::ARCH.to_owned());
    let level = format!("{:?}", fearless_simd::Level::new());
    let machine = format!(
        "{processor}, {} cores, vector level {}, {}, {}",
        std::thread::available_parallelism()?,
        level.split('(').next().unwrap_or_default(),
        std::env::consts::OS,
        output_of(Command::new("rustc").arg("--version"))?.trim(),
    );
    Ok(include_str!("page.md")
        .replace("{machine}", &machine)
        .replace(
            "{losses}",
            losses.unwrap_or("This table needs `--data`.").trim_end(),
        )
        .replace("{results}", results(rows).trim_end()))
}

pub(super) fn results(rows: &[Row]) -> String {
    let header = [
        "Crate",
        "Workload",
        "One thread",
        "All threads",
        "Peak memory",
        "At 10× size",
        "Best peer",
        "Ratio",
        "Target",
        "Answers",
    ];
    let notes = rows.iter().flat_map(|row| {
        row.unavailable.iter().map(|why| {
            format!(
                "- A peer could not be had for \"{}\". {why}\n",
                row.workload
            )
        })
    });
    table(header, rows.iter().map(cells)) + &notes.collect::<String>()
}

fn cells(row: &Row) -> [String; 10] {
    let or_blank = |cell: Option<String>| cell.unwrap_or_default();
    let peers: Vec<String> = row
        .peers
        .iter()
        .map(|peer| format!("{} {}", peer.name, duration(peer.seconds)))
        .chain((row.seconds_of_bare_pass).map(|bare| format!("a bare pass {}", duration(bare))))
        .collect();
    let verdict = |target| {
        let is_near_bare =
            (row.seconds_of_bare_pass).is_some_and(|bare| row.seconds <= NEAR_BARE * bare);
        if row.ratio.is_some_and(|ratio| ratio < target) && !is_near_bare {
            " (missed)"
        } else {
            ""
        }
    };
    [
        row.crate_name.clone(),
        row.workload.clone(),
        duration(row.seconds),
        duration(row.seconds_on_all_threads),
        or_blank(
            row.peak_megabytes
                .map(|megabytes| format!("{megabytes:.0} MB")),
        ),
        or_blank(row.growth.map(times)),
        peers.join("; "),
        or_blank(row.ratio.map(times)),
        or_blank(row.target.map(|target| times(target) + verdict(target))),
        answers(row),
    ]
}

fn answers(row: &Row) -> String {
    match (row.agree, &row.score) {
        (Some(false), _) => "DIFFER".to_owned(),
        (_, Some((name, ours))) => {
            let peers = row.peers.iter();
            let peers =
                peers.filter_map(|peer| Some(format!("; {} {:.3}", peer.name, peer.score?)));
            format!("{name}: ours {ours:.3}{}", peers.collect::<String>())
        }
        (Some(true), None) => "agree".to_owned(),
        (None, None) => String::new(),
    }
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.2} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

fn times(ratio: f64) -> String {
    format!("{ratio:.*}×", if ratio < 1.0 { 2 } else { 1 })
}
