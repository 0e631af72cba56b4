//! Spanning trees, linkages, matrices and recognition, at small and large sizes.

use benches::simclust::{grouped, numbers, tied, uniform, weights};
use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use ndarray::Array3;
use simclust::{Ideal, Linkage, Measure, Ratings, Similarity, Table};

fn table(grades: &Array3<f64>, power: u32) -> Table {
    Table::new(grades.view(), Some(power)).expect("generated grades fit every power from 2")
}

fn spanning_trees(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("spanning tree");
    group.sample_size(10);
    let mut time = |name: &str, similarity: Similarity, grades: Array3<f64>, power| {
        let (objects, attributes, _) = grades.dim();
        let id = BenchmarkId::new(name, format!("{objects}x{attributes}"));
        group.bench_function(id, |bencher| {
            let table = table(&grades, power);
            bencher.iter(|| similarity.spanning_tree(&table));
        });
    };
    let ts1 = Similarity::default;
    for (objects, attributes) in [(100, 10), (10_000, 3), (10_000, 10), (10_000, 30)] {
        time("uniform", ts1(), uniform(objects, attributes), 2);
    }
    for objects in [10_000, 100_000] {
        time("grouped", ts1(), grouped(objects, 10), 2);
    }
    time("tied", ts1(), tied(10_000, 10), 2);
    time("power 20", ts1(), uniform(10_000, 10), 20);
    time(
        "weighted",
        ts1().weights(weights(10)),
        uniform(10_000, 10),
        2,
    );
    for measure in [Measure::Ts2, Measure::Ts3, Measure::Ts4, Measure::Cosine] {
        let similarity = Similarity::new(measure);
        time(&format!("{measure:?}"), similarity, uniform(10_000, 10), 2);
    }
}

fn all_pairs(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("all pairs");
    group.sample_size(10);
    let ts1 = Similarity::default();
    for objects in [100, 3_000] {
        let table = table(&uniform(objects, 10), 2);
        let id = |name| BenchmarkId::new(name, objects);
        let clustering = ts1.spanning_tree(&table).and_then(|tree| tree.cut_into(10));
        let clustering = clustering.expect("there are more than ten objects");
        group.bench_function(id("matrix"), |b| b.iter(|| ts1.matrix(&table)));
        group.bench_function(id("average linkage"), |b| {
            b.iter(|| ts1.tree(&table, Linkage::Average));
        });
        group.bench_function(id("silhouette"), |b| {
            b.iter(|| ts1.silhouette(&table, &clustering));
        });
    }
}

fn recognition(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("top 5 of 1000 queries");
    group.sample_size(10);
    let queries = table(&tied(1_000, 10), 2);
    for patterns in [100, 50_000] {
        group.bench_function(BenchmarkId::new("patterns", patterns), |bencher| {
            let patterns = table(&uniform(patterns, 10), 2);
            bencher.iter(|| Similarity::default().matches(&patterns, &queries, 5));
        });
    }
}

fn plain_numbers(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("plain numbers");
    group.sample_size(10);
    let ts1 = Similarity::default();
    for objects in [100, 20_000] {
        let (numbers, id) = (numbers(objects, 10), |name| BenchmarkId::new(name, objects));
        let convert = || {
            Ratings::from_numbers(numbers.view())
                .expect("the numbers vary")
                .table
        };
        let table = convert();
        let tree = ts1
            .spanning_tree(&table)
            .expect("there are no weights to be wrong");
        group.bench_function(id("convert"), |b| b.iter(convert));
        group.bench_function(id("Genie's cut"), |b| b.iter(|| tree.cut_by_genie(5, 0.3)));
        group.bench_function(id("five clusters"), |b| b.iter(|| ts1.cluster(&table, 5)));
        group.bench_function(id("rank"), |b| b.iter(|| ts1.rank(&table, Ideal::Fixed)));
    }
}

criterion_group!(
    benches,
    spanning_trees,
    plain_numbers,
    all_pairs,
    recognition
);
criterion_main!(benches);
