//! The miner beside In-Close4, pyfim and caspailleur. Both sides start from the same form of input.
//!
//! The best peers for graded concepts, covers and the canonical basis are in no registry. Their
//! targets are set in In-Close4's time for mining a stated context, which serves as a yardstick.

use std::fs;
use std::hint::black_box;
use std::ops::ControlFlow;
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use benches::mining::{answers, baskets, random, species};
use fca::{Basis, Context, Found, Miner};
use tempfile::NamedTempFile;

use super::{Peers, Timing, Workload};

const SCRIPT: &str = "concepts.py";

/// A named context. The argument of `make` multiplies a generated context's objects.
#[derive(Clone)]
struct Input {
    name: &'static str,
    make: Rc<dyn Fn(usize) -> Result<Context>>,
}

impl Input {
    fn generated(name: &'static str, make: fn(usize) -> fca::Result<Context>) -> Self {
        Self {
            name,
            make: Rc::new(move |scale| Ok(make(scale)?)),
        }
    }

    /// A `.cxt` or FIMI file, if it is there.
    fn file(name: &'static str, folder: &Path, file: &'static str) -> Option<Self> {
        let path = folder.join(file);
        let read = if file.ends_with(".cxt") {
            Context::from_cxt
        } else {
            Context::from_fimi
        };
        path.is_file().then(|| Self {
            name,
            make: Rc::new(move |_| Ok(read(&fs::read_to_string(&path)?)?)),
        })
    }
}

/// `data` is the folder of real files, if one was given.
pub(super) fn workloads(data: Option<&Path>) -> Vec<Workload> {
    let half = Input::generated("random 200 × 50, half full", |_| random(200, 50, 0.5));
    let fifth = Input::generated("random 1,000 × 100, a fifth full", |_| {
        random(1000, 100, 0.2)
    });
    let species = Input::generated("species 8,000 × 110", |scale| species(8000 * scale, 22));
    let answers = Input::generated("answers 3,000 × 70", |scale| answers(3000 * scale, 35));
    let baskets = Input::generated("baskets 90,000 × 16,000", |scale| {
        baskets(90_000 * scale, 16_000)
    });
    let mut workloads = vec![
        counted(&species).growing().target(2.0),
        collected(&species),
        covers(&species).target(1.0 / 5.0),
        counted(&half).target(3.0),
        collected(&half),
        counted(&fifth).target(2.0),
        frequent(&answers, 1350).growing().target(2.6),
        frequent(&baskets, 10).growing().target(3.0),
        graded(&half),
    ];
    if let Some(folder) = data.map(|data| data.join("contexts")) {
        workloads.extend(on_real_files(&folder));
    }
    workloads
}

fn on_real_files(folder: &Path) -> Vec<Workload> {
    let file = |name, file| Input::file(name, folder, file);
    let mut workloads = Vec::new();
    if let Some(mushroom) = file("mushroom", "xflr6/mushroom.cxt") {
        workloads.extend([
            counted(&mushroom).target(2.0),
            collected(&mushroom),
            covers(&mushroom).target(1.0 / 6.0),
            basis(&mushroom).target(1.0 / 8.0),
            most_stable(&mushroom, 100).target(20.0),
        ]);
    }
    workloads
        .extend(file("chess", "fimi/chess.dat").map(|chess| frequent(&chess, 1279).target(2.6)));
    workloads
        .extend(file("retail", "fimi/retail.dat").map(|retail| frequent(&retail, 5).target(3.0)));
    workloads
}

/// Counts the concepts that have objects, and has each one's intent and support made ready.
fn count(miner: Miner, context: &Context) -> Result<f64> {
    let add = |count: &mut u64, found: &Found| *count += u64::from(black_box(found).support() > 0);
    Ok(miner.fold(context, || 0, add, |a, b| a + b)? as f64)
}

/// A job that starts from a `.cxt` file, as In-Close4 does.
fn from_file(name: &str, input: &Input, job: fn(&Context) -> Result<f64>) -> Workload {
    let make = Rc::clone(&input.make);
    Workload::new(format!("{name}, {}", input.name), move |scale| {
        let file = NamedTempFile::new()?;
        fs::write(&file, make(scale)?.to_cxt()?)?;
        Ok(move || job(&Context::from_cxt(&fs::read_to_string(&file)?)?))
    })
}

/// A job that starts from a list of attributes for each object, as the peers in Python do. Its
/// second argument multiplies the input's size.
fn from_lists(
    name: String,
    input: &Input,
    job: impl Fn(&Context, usize) -> Result<f64> + Copy + Send + 'static,
) -> Workload {
    let make = Rc::clone(&input.make);
    Workload::new(name, move |scale| {
        let context = make(scale)?;
        let (width, rows) = (
            context.attribute_count(),
            Vec::from_iter(context.rows().map(Vec::from_iter)),
        );
        Ok(move || {
            job(
                &Context::from_rows(width, rows.iter().map(|row| row.iter().copied()))?,
                scale,
            )
        })
    })
}

fn counted(input: &Input) -> Workload {
    from_file("Concepts counted", input, |context| {
        count(Miner::new(), context)
    })
    .peer("In-Close4", in_close(input))
}

/// In-Close4 holds every concept as it goes, so its time is that of the count.
fn collected(input: &Input) -> Workload {
    let job = |context: &Context| {
        let concepts = Miner::new().collect(context)?;
        Ok(concepts.partition_point(|concept| concept.support() > 0) as f64)
    };
    from_file("Concepts collected and sorted", input, job).peer("In-Close4", in_close(input))
}

fn covers(input: &Input) -> Workload {
    let job = |context: &Context| Ok(Miner::new().lattice(context)?.cover_count() as f64);
    with_yardstick(from_file("Lattice with covers", input, job), input)
}

fn basis(input: &Input) -> Workload {
    let job = |context: &Context| Ok(Basis::new().canonical(context)?.len() as f64);
    with_yardstick(from_file("Canonical basis", input, job), input)
}

fn graded(yardstick: &Input) -> Workload {
    let name = "Graded concepts, visited on one thread, Gödel 50 × 15, five grades";
    let workload = Workload::new(name, |_| {
        let context = benches::toolbox::graded(50, 15, 4)?;
        Ok(move || {
            let (mut count, mut intent) = (0.0, Vec::new());
            Miner::new().visit(&context, |found| {
                found.intent_into(&mut intent);
                black_box((found.support(), &intent));
                count += 1.0;
                ControlFlow::<()>::Continue(())
            })?;
            Ok(count)
        })
    });
    with_yardstick(workload, yardstick).target(1.0 / 0.45)
}

/// Which of pyfim's two miners is faster depends on the data, so each is a peer.
fn frequent(input: &Input, support: usize) -> Workload {
    let name = format!("Concepts counted, {}, support {support}", input.name);
    let job =
        move |context: &Context, scale| count(Miner::new().min_support(support * scale), context);
    let pyfim = |algorithm| in_python(input, algorithm, support, "pyfim==6.28");
    from_lists(name, input, job)
        .peer("pyfim, FP-growth", pyfim("fpgrowth"))
        .peer("pyfim, Eclat", pyfim("eclat"))
}

/// caspailleur's search is not exact, so the answers are not compared.
fn most_stable(input: &Input, count: usize) -> Workload {
    let name = format!("The {count} most stable concepts, {}", input.name);
    let job = move |context: &Context, _| {
        let best = Miner::new().most_stable(context, count)?;
        Ok(best.iter().map(|stable| stable.stability as f64).sum())
    };
    from_lists(name, input, job).peer(
        "caspailleur",
        in_python(input, "gsofia", count, "caspailleur==0.2.2"),
    )
}

/// A job of the script that takes the rows and one number.
fn in_python(
    input: &Input,
    job: &'static str,
    number: usize,
    package: &'static str,
) -> impl Fn(&Peers) -> Result<Timing> + 'static {
    let make = Rc::clone(&input.make);
    move |peers| {
        let (file, number) = (peers.scratch("context.dat"), number.to_string());
        fs::write(&file, make(1)?.to_fimi())?;
        peers.script(
            SCRIPT,
            &[package],
            [job.as_ref(), file.as_os_str(), number.as_ref()],
        )
    }
}

fn in_close(input: &Input) -> impl Fn(&Peers) -> Result<Timing> + 'static {
    let make = Rc::clone(&input.make);
    move |peers| {
        let file = peers.scratch("context.cxt");
        fs::write(&file, make(1)?.to_cxt()?)?;
        peers.script(SCRIPT, &[], [Path::new("inclose"), &file, peers.folder()])
    }
}

/// Sets a workload beside In-Close4's time for the concepts of `input`, which is another job.
fn with_yardstick(workload: Workload, input: &Input) -> Workload {
    let time = in_close(input);
    workload.peer("In-Close4, as a yardstick", move |peers| {
        Ok(Timing {
            answer: None,
            ..time(peers)?
        })
    })
}
