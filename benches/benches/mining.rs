//! Times reading contexts, streaming and collecting concepts, and their covers.
#![allow(missing_docs, reason = "criterion's macros make public functions")]

use benches::mining::{answers, baskets, chain, contranominal, random, species};
use criterion::{Criterion, criterion_group, criterion_main};
use fca::{Context, Miner, Result};

/// A name, a context, and a support floor.
type Input = (&'static str, fn() -> Result<Context>, usize);

const SMALL: Input = ("random 40x15", || random(40, 15, 0.5), 0);
const DENSE: Input = ("random 200x50", || random(200, 50, 0.5), 0);
const THIN: Input = ("random 1000x100", || random(1000, 100, 0.2), 0);
const SPECIES: Input = ("species 8000x110", || species(8000, 22), 0);
const ANSWERS: Input = ("answers 3000x70", || answers(3000, 35), 1350);
const BASKETS: Input = ("baskets 90000x16000", || baskets(90_000, 16_000), 10);
const WIDE: Input = ("random 20x5000", || random(20, 5000, 0.5), 0);
const TALL: Input = ("random 1000000x16", || random(1_000_000, 16, 0.5), 0);
const CONTRANOMINAL: Input = ("contranominal 22", || contranominal(22), 0);
const CHAIN: Input = ("chain 2000", || chain(2000), 0);

/// Times the job that `prepare` makes of each input. An input is only made if it is run.
fn bench<T, Job: FnMut() -> T>(
    criterion: &mut Criterion,
    name: &str,
    inputs: &[Input],
    prepare: impl Fn(Miner<'static>, Context) -> Job,
) {
    let mut group = criterion.benchmark_group(format!("mining/{name}"));
    group.sample_size(10);
    for &(name, context, floor) in inputs {
        let mut job = None;
        group.bench_function(name, |bencher| {
            bencher.iter(job.get_or_insert_with(|| {
                prepare(Miner::new().min_support(floor), context().unwrap())
            }));
        });
    }
}

fn reading(criterion: &mut Criterion) {
    bench(criterion, "read cxt", &[SMALL, SPECIES], |_, context| {
        let text = context.to_cxt().unwrap();
        move || Context::from_cxt(&text).unwrap()
    });
    bench(criterion, "read fimi", &[SMALL, BASKETS], |_, context| {
        let text = context.to_fimi();
        move || Context::from_fimi(&text).unwrap()
    });
}

fn mining(criterion: &mut Criterion) {
    let all = [
        SMALL,
        DENSE,
        THIN,
        SPECIES,
        ANSWERS,
        BASKETS,
        WIDE,
        TALL,
        CONTRANOMINAL,
        CHAIN,
    ];
    bench(criterion, "count", &all, |miner, context| {
        move || miner.count(&context).unwrap()
    });
    bench(criterion, "collect", &all, |miner, context| {
        move || miner.collect(&context).unwrap()
    });
    bench(
        criterion,
        "covers",
        &[SMALL, SPECIES, BASKETS, WIDE, TALL, CHAIN],
        |miner, context| move || miner.iceberg(&context).unwrap(),
    );
    bench(
        criterion,
        "extents",
        &[SMALL, SPECIES, BASKETS],
        |miner, context| {
            move || {
                miner
                    .fold(
                        &context,
                        || 0,
                        |sum, found| *sum += found.extent().len(),
                        |a, b| a + b,
                    )
                    .unwrap()
            }
        },
    );
}

fn selecting(criterion: &mut Criterion) {
    let inputs = [SMALL, SPECIES, BASKETS, TALL];
    bench(criterion, "100 most stable", &inputs, |miner, context| {
        move || miner.most_stable(&context, 100).unwrap()
    });
    bench(criterion, "AOC-poset", &inputs, |miner, context| {
        move || miner.aoc_poset(&context).unwrap()
    });
}

criterion_group!(benches, reading, mining, selecting);
criterion_main!(benches);
