//! Transforms of series and grids, and contextual partitions, at small and large sizes.

use benches::ftrans::{image, series, uneven_triangles};
use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use ftrans::{FTransform, GridTransform, Partition, Points, Shape, times_of_day};
use ndarray::{Array1, Axis, stack};

const SIZES: [usize; 2] = [1_000, 2_000_000];

fn transforms(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("series");
    group.sample_size(10);
    for count in SIZES {
        let (x, y) = series(count);
        let (hours, mut values) = ((&x * 24.0).floor(), Array1::zeros(count));
        let both = stack![Axis(1), x, y.mapv(f64::fract)];
        let [x, hours] = [x, hours].map(|x| x.insert_axis(Axis(1)));
        let over = |count| FTransform::new(uneven_triangles(count));
        let cycle = Partition::uniform_periodic(0.01, 24).expect("the period is above 0");
        let cases = [
            ("5 triangles", over(5), &x),
            ("1000 triangles", over(1000), &x),
            ("degree 1", over(100).degree(1), &x),
            (
                "raised cosines",
                FTransform::new(uneven_triangles(100).shaped(Shape::RaisedCosine)),
                &x,
            ),
            ("periodic", FTransform::new(cycle), &x),
            ("whole hours", FTransform::new(times_of_day()), &hours),
            ("product", over(10).by(uneven_triangles(10)), &both),
        ];
        group.throughput(Throughput::Elements(count as u64));
        for (name, transform, x) in cases {
            let fit = || transform.fit(Points::new(x, &y)?);
            group.bench_function(
                BenchmarkId::new(format!("direct, {name}"), count),
                |bencher| bencher.iter(fit),
            );
            group.bench_function(
                BenchmarkId::new(format!("inverse, {name}"), count),
                |bencher| {
                    let components = fit().expect("the classes cover the points");
                    bencher.iter(|| components.inverse_into(x, &mut values));
                },
            );
        }
    }
}

fn contextual_partitions(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("contextual partition");
    group.sample_size(10);
    for count in SIZES {
        let (x, y) = series(count);
        let points = Points::new(&x, &y).expect("the lengths agree");
        let transform = FTransform::new(uneven_triangles(10));
        group.bench_function(BenchmarkId::new("fit", count), |bencher| {
            bencher.iter(|| transform.fit_contextual(points));
        });
        group.bench_function(BenchmarkId::new("label", count), |bencher| {
            let partition = transform
                .fit_contextual(points)
                .expect("the classes cover the points");
            bencher.iter(|| partition.labels(points));
        });
    }
}

fn grids(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("grid");
    group.sample_size(10);
    for side in [64, 2048] {
        let (whole, holed) = (image(side, 0.0), image(side, 0.9));
        for degree in [0, 1] {
            for radius in [2, 8, 32] {
                let id =
                    BenchmarkId::new(format!("smooth, degree {degree}, radius {radius}"), side);
                group.bench_function(id, |bencher| {
                    bencher.iter(|| GridTransform::new(radius).degree(degree).smooth(&whole));
                });
            }
        }
        group.bench_function(BenchmarkId::new("fill", side), |bencher| {
            bencher.iter(|| GridTransform::new(2).fill(&holed));
        });
    }
}

criterion_group!(benches, transforms, contextual_partitions, grids);
criterion_main!(benches);
