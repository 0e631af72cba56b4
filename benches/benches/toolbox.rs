//! Scaling, reshaping, implications, and graded and three-way concepts.
#![allow(missing_docs, reason = "criterion's macros make public functions")]

use std::hint::black_box;
use std::ops::ControlFlow;

use benches::toolbox::{categories, graded, measurements, scale};
use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use fca::{Basis, FactorSearch, GradedMiner, Induced, Logic, RuleSearch, Share, ThreeWayMiner};

fn contexts(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("contexts");
    for objects in [10_000, 1_000_000] {
        let (words, numbers) = (categories(objects, 8), measurements(objects, 2));
        group.bench_function(BenchmarkId::new("scale", objects), |bencher| {
            bencher.iter(|| scale(&words, &numbers).unwrap());
        });
        let context = scale(&words, &numbers).unwrap();
        group.bench_function(BenchmarkId::new("reduce", objects), |bencher| {
            bencher.iter(|| context.reduced().unwrap());
        });
    }
}

fn implications(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("implications");
    for (objects, columns) in [(500, 10), (8_000, 20)] {
        let context = scale(&categories(objects, columns), &[]).unwrap();
        let id = |name| BenchmarkId::new(name, format!("{objects}x{columns}"));
        group.bench_function(id("association rules"), |bencher| {
            bencher.iter(|| RuleSearch::new().max_premise(3).find(&context).unwrap());
        });
        group.bench_function(id("factors"), |bencher| {
            bencher.iter(|| FactorSearch::new().find(&context).unwrap());
        });
        group.bench_function(id("canonical"), |bencher| {
            bencher.iter(|| Basis::new().canonical(&context).unwrap());
        });
        let rules = Basis::new().min_support(objects / 100);
        let rules = rules.min_confidence(Share::new(3, 4).unwrap());
        group.bench_function(id("luxenburger"), |bencher| {
            bencher.iter(|| rules.luxenburger(&context).unwrap());
        });
        let basis = Basis::new().canonical(&context).unwrap();
        group.bench_function(id("closure"), |bencher| {
            bencher.iter(|| basis.closure(black_box([0, 5, 9])).unwrap());
        });
    }
}

fn derived_concepts(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("derived concepts");
    for (objects, attributes) in [(20, 8), (40, 12)] {
        let context = graded(objects, attributes, 4).unwrap();
        let id = |name: &str| BenchmarkId::new(name, format!("{objects}x{attributes}"));
        for logic in [Logic::Godel, Logic::Lukasiewicz] {
            let miner = GradedMiner::new().logic(logic);
            group.bench_function(id(&format!("count {logic}")), |bencher| {
                bencher.iter(|| miner.count(&context).unwrap());
            });
        }
        group.bench_function(id("decode godel"), |bencher| {
            bencher.iter(|| {
                let mut intent = Vec::new();
                let visited = GradedMiner::new().visit(&context, |concept| {
                    concept.intent_into(&mut intent);
                    black_box((concept.support(), &intent));
                    ControlFlow::<()>::Continue(())
                });
                visited.unwrap()
            });
        });
        let crisp = scale(&categories(10 * objects, attributes), &[]).unwrap();
        group.bench_function(id("count three-way"), |bencher| {
            bencher.iter(|| {
                ThreeWayMiner::new(Induced::Object)
                    .min_support(objects)
                    .count(&crisp)
                    .unwrap()
            });
        });
    }
}

criterion_group! {
    name = toolbox;
    config = Criterion::default().sample_size(10);
    targets = contexts, implications, derived_concepts
}
criterion_main!(toolbox);
