//! Times tables, regions, reducts, classifiers and triage.
#![allow(missing_docs, reason = "criterion's macros make public functions")]

use std::hint::black_box;

use benches::roughdec::{cells, csv, schema, table};
use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use roughdec::{Reducts, TableAccumulator, ThreeWay, Thresholds, Triage};

/// Times the job that `prepare` makes for each number of rows and attributes.
fn bench<T, Job: FnMut() -> T>(
    criterion: &mut Criterion,
    name: &str,
    sizes: &[(usize, usize)],
    prepare: impl Fn(usize, usize) -> Job,
) {
    let mut group = criterion.benchmark_group(format!("roughdec/{name}"));
    group.sample_size(10);
    for &(rows, attributes) in sizes {
        let mut job = None;
        group.throughput(Throughput::Elements(rows as u64));
        group.bench_function(
            BenchmarkId::from_parameter(format!("{rows}x{attributes}")),
            |bencher| {
                bencher.iter(job.get_or_insert_with(|| prepare(rows, attributes)));
            },
        );
    }
}

const USUAL: [(usize, usize); 3] = [(1_000, 8), (100_000, 8), (100_000, 40)];

fn three_way() -> ThreeWay {
    ThreeWay::from_losses("0,2,6,8,2,0".parse().unwrap()).target(1)
}

fn regions(criterion: &mut Criterion) {
    bench(criterion, "count text", &USUAL, |rows, attributes| {
        let (text, schema) = (csv(rows, attributes).unwrap(), schema(attributes).unwrap());
        move || {
            let mut counts = TableAccumulator::new(&schema);
            text.lines()
                .skip(1)
                .for_each(|line| counts.add(line.split(',')).unwrap());
            counts.finish()
        }
    });
    let sizes = [&USUAL[..], &[(5_000_000, 8)]].concat();
    bench(criterion, "approximation", &sizes, |rows, attributes| {
        let table = table(rows, attributes).unwrap();
        move || table.approximation(1).unwrap()
    });
    bench(criterion, "rules", &USUAL, |rows, attributes| {
        let table = table(rows, attributes).unwrap();
        move || three_way().rules(&table).unwrap().len()
    });
}

fn reducts(criterion: &mut Criterion) {
    bench(criterion, "greedy reduct", &USUAL, |rows, attributes| {
        let table = table(rows, attributes).unwrap();
        move || Reducts::default().greedy(&table).unwrap()
    });
    bench(
        criterion,
        "all reducts",
        &[(200, 12), (2_000, 16)],
        |rows, attributes| {
            let table = table(rows, attributes).unwrap();
            move || Reducts::default().all(&table).unwrap()
        },
    );
}

fn decisions(criterion: &mut Criterion) {
    bench(criterion, "fit", &USUAL, |rows, attributes| {
        let table = table(rows, attributes).unwrap();
        move || three_way().fit(&table).unwrap()
    });
    bench(criterion, "predict", &USUAL, |rows, attributes| {
        let model = three_way().fit(&table(rows, attributes).unwrap()).unwrap();
        let cells = cells(rows, attributes).into_raw_vec_and_offset().0;
        move || {
            let mut batch = roughdec::Batch::new(&model);
            for row in cells.chunks(attributes + 1) {
                batch.add(&row[..attributes]).unwrap();
            }
            batch.decide().len()
        }
    });
    bench(criterion, "triage", &USUAL, |rows, attributes| {
        const TERMS: [&str; 4] = ["none", "mild", "moderate", "severe"];
        let criterion = roughdec::Criterion::mean(Thresholds::new(0.6, 0.3).unwrap());
        let names = (0..attributes).map(|index| index.to_string());
        let triage = Triage::new(roughdec::Scale::new(TERMS).unwrap(), names, criterion).unwrap();
        let words: Vec<&str> = cells(rows, attributes)
            .iter()
            .map(|&cell| TERMS[usize::from(cell)])
            .collect();
        move || {
            for row in words.chunks(attributes + 1) {
                black_box(triage.assess(&row[..attributes]).unwrap());
            }
        }
    });
}

criterion_group!(benches, regions, reducts, decisions);
criterion_main!(benches);
