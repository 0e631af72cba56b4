//! Turns a workload into a row of figures.

use std::fs;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::workload::NoPeer;
use super::{Peers, Timing, Workload};

/// Checksums that are sums of floats agree to this share of their size.
const AGREEMENT: f64 = 1e-9;

#[derive(Serialize, Deserialize)]
pub(super) struct Row {
    #[serde(rename = "crate")]
    pub(super) crate_name: String,
    pub(super) workload: String,
    pub(super) seconds: f64,
    pub(super) seconds_on_all_threads: f64,
    pub(super) seconds_of_bare_pass: Option<f64>,
    pub(super) peak_megabytes: Option<f64>,
    /// How many times as long ten times the input takes.
    pub(super) growth: Option<f64>,
    /// The peers that ran, fastest first.
    pub(super) peers: Vec<PeerTime>,
    /// The fastest peer's time, divided by ours.
    pub(super) ratio: Option<f64>,
    pub(super) target: Option<f64>,
    /// Whether every answer that can be compared with ours is the same.
    pub(super) agree: Option<bool>,
    /// What the answers measure and ours, where they are scores.
    pub(super) score: Option<(String, f64)>,
    /// The peers that could not be had, and why.
    pub(super) unavailable: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct PeerTime {
    pub(super) name: String,
    pub(super) seconds: f64,
    pub(super) score: Option<f64>,
}

/// There is none if the input was to come with a peer that could not be had.
pub(super) fn row(crate_name: &str, workload: &Workload, peers: &Peers) -> Result<Option<Row>> {
    let mut job = match (workload.prepare)(1, peers) {
        Err(error) if error.is::<NoPeer>() => {
            eprintln!("left out: {error:#}");
            return Ok(None);
        }
        job => job?,
    };
    let ours = Timing::of(1, &mut job)?;
    let peak_megabytes = peak_megabytes();
    let threaded = Timing::of(0, job)?;

    let (mut times, mut answers, mut unavailable) = (Vec::new(), Vec::new(), Vec::new());
    for (name, time) in &workload.peers {
        match time(peers) {
            Ok(Timing { seconds, answer }) => {
                times.push(PeerTime {
                    name: (*name).to_owned(),
                    seconds,
                    score: workload.score.and(answer),
                });
                answers.extend(answer.filter(|_| workload.score.is_none()));
            }
            Err(error) => unavailable.push(format!("{name}: {error:#}")),
        }
    }
    times.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let is_ours = |answer: &f64| {
        ours.answer
            .is_some_and(|ours| (answer - ours).abs() <= AGREEMENT * ours.abs())
    };
    let agree = match threaded.answer == ours.answer {
        true => (!answers.is_empty()).then(|| answers.iter().all(is_ours)),
        false => Some(false),
    };

    let bare = workload
        .bare
        .as_ref()
        .map(|prepare| Timing::of(1, prepare()))
        .transpose()?;
    let larger = workload
        .grows
        .then(|| Timing::of(1, (workload.prepare)(10, peers)?))
        .transpose()?;
    Ok(Some(Row {
        crate_name: crate_name.to_owned(),
        workload: workload.name.clone(),
        seconds: ours.seconds,
        seconds_on_all_threads: threaded.seconds,
        seconds_of_bare_pass: bare.map(|bare| bare.seconds),
        peak_megabytes,
        growth: larger.map(|larger| larger.seconds / ours.seconds),
        ratio: times.first().map(|best| best.seconds / ours.seconds),
        peers: times,
        target: workload.target,
        agree,
        score: workload.score.map(str::to_owned).zip(ours.answer),
        unavailable,
    }))
}

/// The most memory that this process has held, where the system says.
fn peak_megabytes() -> Option<f64> {
    let kibibytes: f64 = system_fact("/proc/self/status", "VmHWM")?
        .trim_end_matches("kB")
        .trim()
        .parse()
        .ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}

/// The value of a line `key: value` in one of Linux's status files.
pub(super) fn system_fact(file: &str, key: &str) -> Option<String> {
    let text = fs::read_to_string(file).ok()?;
    let (_, value) = text
        .lines()
        .filter_map(|line| line.split_once(':'))
        .find(|(name, _)| name.trim() == key)?;
    Some(value.trim().to_owned())
}
