//! The miner beside In-Close4 and pyfim.
//!
//! The best peers for graded concepts, covers and the canonical basis are in no registry. Their
//! targets are set in In-Close4's time for mining a stated context, which serves as a yardstick.

use std::fs;
use std::hint::black_box;
use std::ops::ControlFlow;
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use benches::mining::{answers, baskets, chain, contranominal, random, species};
use fca::{Basis, Context, Found, GradedContext, GradedMiner, Miner};
use ndarray::Array2;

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
    let tall = Input::generated("random 1,000,000 × 12", |_| random(1_000_000, 12, 0.5));
    let mut workloads = vec![
        streamed(&species).growing().target(2.0),
        streamed(&half).target(3.0),
        streamed(&fifth).target(2.0),
        streamed(&Input::generated("random 14 × 2,000", |_| {
            random(14, 2000, 0.5)
        })),
        streamed(&Input::generated("contranominal scale of 22", |_| {
            contranominal(22)
        })),
        streamed(&Input::generated("chain of 2,000", |_| chain(2000))),
        frequent(&answers, 1350).growing().target(2.6),
        frequent(&baskets, 10).growing().target(3.5),
        frequent(&tall, 1),
        graded(
            "Gödel 50 × 15, five grades",
            || Ok(benches::toolbox::graded(50, 15, 4)?),
            &half,
        ),
        collected(&half),
        covers(&species),
        basis(&species),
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
            streamed(&mushroom).target(2.0),
            collected(&mushroom),
            covers(&mushroom).target(1.0 / 6.0),
            basis(&mushroom).target(1.0 / 8.0),
        ]);
    }
    workloads
        .extend(file("chess", "fimi/chess.dat").map(|chess| frequent(&chess, 1279).target(2.6)));
    workloads
        .extend(file("retail", "fimi/retail.dat").map(|retail| frequent(&retail, 5).target(3.5)));
    workloads.extend(
        file("rand1000x100d20", "random/rand1000x100d20.cxt")
            .map(|fifth| streamed(&fifth).target(2.0)),
    );
    if let Some(half) = file("rand200x50d50", "random/rand200x50d50.cxt") {
        workloads.push(streamed(&half).target(3.0));
        let table = folder.join("random/fuzzy50x15L5.csv");
        if table.is_file() {
            workloads.push(graded(
                "Gödel fuzzy50x15L5",
                move || read_degrees(&table),
                &half,
            ));
        }
    }
    workloads
}

/// Counts the concepts that have objects, and has each one's intent and support made ready.
fn count(miner: Miner, context: &Context) -> Result<f64> {
    let add = |count: &mut u64, found: &Found| *count += u64::from(black_box(found).support() > 0);
    Ok(miner.fold(context, || 0, add, |a, b| a + b)? as f64)
}

/// A job that starts from the text of a `.cxt` file, as In-Close4 does.
fn from_text(name: &str, input: &Input, job: fn(&Context) -> Result<f64>) -> Workload {
    let make = Rc::clone(&input.make);
    Workload::new(format!("{name}, {}", input.name), move |scale| {
        let text = make(scale)?.to_cxt()?;
        Ok(move || job(&Context::from_cxt(&text)?))
    })
}

fn streamed(input: &Input) -> Workload {
    from_text("Concepts", input, |context| count(Miner::new(), context))
        .peer("In-Close4", in_close(input))
}

fn collected(input: &Input) -> Workload {
    let job = |context: &Context| {
        let concepts = Miner::new().collect(context)?;
        Ok(concepts.partition_point(|concept| concept.support() > 0) as f64)
    };
    from_text("Concepts collected and sorted", input, job).peer("In-Close4", in_close(input))
}

fn covers(input: &Input) -> Workload {
    let job = |context: &Context| Ok(Miner::new().lattice(context)?.cover_count() as f64);
    with_yardstick(from_text("Lattice with covers", input, job), input)
}

fn basis(input: &Input) -> Workload {
    let job = |context: &Context| Ok(Basis::new().canonical(context)?.len() as f64);
    with_yardstick(from_text("Canonical basis", input, job), input)
}

fn graded(
    name: &str,
    make: impl Fn() -> Result<GradedContext> + 'static,
    yardstick: &Input,
) -> Workload {
    let workload = Workload::new(
        format!("Graded concepts, visited on one thread, {name}"),
        move |_| {
            let context = make()?;
            Ok(move || {
                let (mut count, mut intent) = (0.0, Vec::new());
                GradedMiner::new().visit(&context, |found| {
                    found.intent_into(&mut intent);
                    black_box((found.support(), &intent));
                    count += 1.0;
                    ControlFlow::<()>::Continue(())
                })?;
                Ok(count)
            })
        },
    );
    with_yardstick(workload, yardstick).target(1.0 / 0.45)
}

/// Which of pyfim's two miners is faster depends on the data, so each is a peer.
fn frequent(input: &Input, support: usize) -> Workload {
    let make = Rc::clone(&input.make);
    let workload = Workload::new(
        format!("Concepts, {}, support {support}", input.name),
        move |scale| {
            let context = make(scale)?;
            Ok(move || count(Miner::new().min_support(support * scale), &context))
        },
    );
    let algorithms = [("pyfim, FP-growth", "fpgrowth"), ("pyfim, Eclat", "eclat")];
    algorithms
        .into_iter()
        .fold(workload, |workload, (name, algorithm)| {
            let make = Rc::clone(&input.make);
            workload.peer(name, move |peers| {
                let (file, support) = (peers.scratch("context.dat"), support.to_string());
                fs::write(&file, make(1)?.to_fimi())?;
                let arguments = [
                    "pyfim".as_ref(),
                    file.as_os_str(),
                    support.as_ref(),
                    algorithm.as_ref(),
                ];
                peers.script(SCRIPT, &["pyfim==6.28"], arguments)
            })
        })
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

/// A CSV file with a header, and with the objects' names in its first column.
fn read_degrees(file: &Path) -> Result<GradedContext> {
    let mut reader = csv::Reader::from_path(file)?;
    let attributes: Vec<String> = reader.headers()?.iter().skip(1).map(String::from).collect();
    let rows: Vec<(String, Vec<f64>)> = reader.deserialize().collect::<Result<_, _>>()?;
    let (objects, rows): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
    let degrees = Array2::from_shape_vec((objects.len(), attributes.len()), rows.concat())?;
    Ok(GradedContext::new(objects, attributes, degrees.view())?)
}
