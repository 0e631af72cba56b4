//! Neutrosophic lattices, interval concepts and recommendations.

use benches::vague::{DECISIONS, bands, losses, products, readings, table};
use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use fca::{
    DecisionRule, FullLattice, Interval, IntervalSearch, Miner, ReadingAccumulator, Recommender,
    Seasons, Share,
};

fn fuzzify(criterion: &mut Criterion) {
    for rows in [10_000, 1_000_000] {
        let readings = readings(rows);
        criterion.bench_function(&format!("fuzzify/{rows}"), |bencher| {
            bencher.iter(|| {
                let mut sums = ReadingAccumulator::new([("quantity", bands()); 6]);
                for (station, place, values) in &readings {
                    sums.add(station, *place, values).unwrap();
                }
                sums.finish(Seasons::default()).unwrap()
            });
        });
    }
}

fn neutrosophic(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("neutrosophic");
    group.sample_size(10);
    for (objects, attributes) in [(12, 6), (1000, 20)] {
        let (context, size) = (
            table(objects, attributes, 100, 0.4),
            format!("{objects}x{attributes}"),
        );
        group.bench_function(BenchmarkId::new("lattice", size), |bencher| {
            bencher.iter(|| Miner::new().lattice(&context).unwrap());
        });
    }
    for (objects, attributes) in [(4, 3), (12, 6)] {
        let (context, size) = (
            table(objects, attributes, 20, 1.0),
            format!("{objects}x{attributes}"),
        );
        group.bench_function(BenchmarkId::new("full count", &size), |bencher| {
            bencher.iter(|| FullLattice::new(&context).unwrap().count().unwrap());
        });
        let full = FullLattice::new(&context).unwrap();
        group.bench_function(BenchmarkId::new("full, first 10000", &size), |bencher| {
            bencher.iter(|| full.concepts().unwrap().take(10_000).last());
        });
    }
}

fn recommend(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("recommend");
    let bayes = Recommender::new(DECISIONS, losses());
    let regional = bayes.clone().rule(DecisionRule::Regional);
    let (few, many) = (Vec::from_iter(3..6), Vec::from_iter(3..100));
    let batch: Vec<_> = (2..98).map(|first| [first, first + 1, first + 2]).collect();
    for objects in [10_000, 1_000_000] {
        let context = products(objects, 100);
        for (name, recommender, conditions) in [
            ("decided", &bayes, &batch[0][..]),
            ("deferred", &bayes, &few),
            ("97 conditions", &bayes, &many),
            ("regional", &regional, &few),
        ] {
            group.bench_function(BenchmarkId::new(name, objects), |bencher| {
                bencher.iter(|| recommender.recommend(&context, conditions).unwrap());
            });
        }
        group.bench_function(BenchmarkId::new("sweep", objects), |bencher| {
            bencher.iter(|| regional.sweep(&context, &few).unwrap());
        });
        group.bench_function(BenchmarkId::new("batch of 96", objects), |bencher| {
            bencher.iter(|| bayes.recommend_all(&context, &batch).unwrap());
        });
    }
}

fn intervals(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("interval");
    group.sample_size(10);
    // Both steps change the threshold of the triples, which are nearly all of the intents.
    let steps =
        [66, 67].map(|alpha| Interval::new(Share::new(alpha, 100).unwrap(), Share::ONE).unwrap());
    for objects in [1000, 100_000] {
        let (context, search) = (
            products(objects, 100),
            IntervalSearch::new(steps[0]).max_intent(3),
        );
        group.bench_function(BenchmarkId::new("rebuild", objects), |bencher| {
            bencher.iter(|| search.find(&context).unwrap());
        });
        group.bench_function(BenchmarkId::new("move", objects), |bencher| {
            let (mut space, mut next) =
                (search.find(&context).unwrap(), steps.iter().cycle().skip(1));
            bencher.iter(|| space.move_to(*next.next().unwrap()).unwrap());
        });
    }
}

criterion_group!(benches, fuzzify, neutrosophic, recommend, intervals);
criterion_main!(benches);
