//! One job, as we do it and as the peers do.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::ThreadPoolBuilder;

use super::Peers;

/// A job runs at least this often, and until it has had this long, unless it is very slow.
const RUNS: usize = 3;
const ENOUGH: Duration = Duration::from_secs(1);
const TOO_LONG: Duration = Duration::from_secs(10);

/// The work that is timed. It returns a checksum of its answer.
pub(super) type Job = Box<dyn FnMut() -> Result<f64> + Send>;

type Prepare = Box<dyn Fn(usize, &Peers) -> Result<Job>>;
type Peer = Box<dyn Fn(&Peers) -> Result<Timing>>;

/// How long a job took at best, and its checksum. A peer that does a different job has none.
#[derive(Clone, Copy, serde::Deserialize)]
pub(super) struct Timing {
    pub(super) seconds: f64,
    pub(super) answer: Option<f64>,
}

impl Timing {
    /// Times `job` on `threads` threads, or on all cores for 0.
    pub(super) fn of(threads: usize, mut job: impl FnMut() -> Result<f64> + Send) -> Result<Self> {
        ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()?
            .install(|| {
                let (first_start, mut runs, mut seconds) = (Instant::now(), 0, f64::INFINITY);
                loop {
                    let start = Instant::now();
                    let answer = black_box(job()?);
                    seconds = seconds.min(start.elapsed().as_secs_f64());
                    runs += 1;
                    if first_start.elapsed() > if runs < RUNS { TOO_LONG } else { ENOUGH } {
                        return Ok(Self {
                            seconds,
                            answer: Some(answer),
                        });
                    }
                }
            })
    }
}

/// The context of an error in getting an input from a peer. The workload is then left out.
#[derive(Debug)]
pub(super) struct NoPeer;

impl std::fmt::Display for NoPeer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the peer that has the input could not be had")
    }
}

pub(super) struct Workload {
    pub(super) name: String,
    pub(super) prepare: Prepare,
    /// What the answers measure, if they are scores to show and not checksums to compare.
    pub(super) score: Option<&'static str>,
    /// A pass over the same memory with next to no arithmetic, which is as fast as the job can be.
    pub(super) bare: Option<Box<dyn Fn() -> Job>>,
    pub(super) grows: bool,
    pub(super) target: Option<f64>,
    pub(super) peers: Vec<(&'static str, Peer)>,
}

impl Workload {
    /// `prepare` makes the input, untimed, and returns the job. Its argument multiplies the
    /// input's size: it is 1, or 10 for a workload that is [`growing`](Self::growing).
    pub(super) fn new<J>(
        name: impl Into<String>,
        prepare: impl Fn(usize) -> Result<J> + 'static,
    ) -> Self
    where
        J: FnMut() -> Result<f64> + Send + 'static,
    {
        Self::with_peers(name, move |scale, _| prepare(scale))
    }

    /// As [`new`](Self::new), for an input that comes with a peer.
    pub(super) fn with_peers<J>(
        name: impl Into<String>,
        prepare: impl Fn(usize, &Peers) -> Result<J> + 'static,
    ) -> Self
    where
        J: FnMut() -> Result<f64> + Send + 'static,
    {
        Self {
            name: name.into(),
            prepare: Box::new(move |scale, peers| Ok(Box::new(prepare(scale, peers)?) as Job)),
            score: None,
            bare: None,
            grows: false,
            target: None,
            peers: Vec::new(),
        }
    }

    /// The peers use other methods, so each side's answer is a `score` of its quality.
    pub(super) fn scored(self, score: &'static str) -> Self {
        Self {
            score: Some(score),
            ..self
        }
    }

    /// Also times a bare pass, which `prepare` makes the input for and returns.
    pub(super) fn bare<J>(self, prepare: impl Fn() -> J + 'static) -> Self
    where
        J: FnMut() -> Result<f64> + Send + 'static,
    {
        let bare = Some(Box::new(move || Box::new(prepare()) as Job) as _);
        Self { bare, ..self }
    }

    /// Also times ten times the size.
    pub(super) fn growing(self) -> Self {
        Self {
            grows: true,
            ..self
        }
    }

    /// The least that the best peer's time, divided by ours, should be.
    pub(super) fn target(self, ratio: f64) -> Self {
        Self {
            target: Some(ratio),
            ..self
        }
    }

    /// Adds a peer, which `time` runs on one thread. An error means that it could not be had.
    pub(super) fn peer(
        mut self,
        name: &'static str,
        time: impl Fn(&Peers) -> Result<Timing> + 'static,
    ) -> Self {
        self.peers.push((name, Box::new(time)));
        self
    }
}
