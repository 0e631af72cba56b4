//! Calls through the Python package, beside the same calls in Rust and beside other packages.

use std::fs;

use anyhow::Result;
use fca::{Context, Miner, RuleSearch, Share};
use ftrans::{Points, Regression};
use ndarray::{Array2, ArrayView2};
use roughdec::{DecisionTable, Losses, Schema, ThreeWay};
use simclust::{Ratings, Similarity};

use super::Workload;

const OURS: &str = "softlattice in Python";

pub(super) fn workloads() -> Vec<Workload> {
    let concepts = ("concepts", "concepts");
    // Its miner calls a method that later versions of scikit-learn lack.
    let caspailleur = ("caspailleur", "caspailleur==0.2.2 scikit-learn<1.7");
    vec![
        workload(
            "Concepts counted, 2,000 × 100",
            "count",
            [2000, 100],
            count,
            &[],
        ),
        workload(
            "Concepts counted, 100 × 40",
            "count",
            [100, 40],
            count,
            &[concepts, caspailleur],
        ),
        workload(
            "Association rules, 20,000 × 60",
            "rules",
            [20_000, 60],
            rules,
            &[("mlxtend", "mlxtend")],
        ),
        workload(
            "A classifier fitted, 100,000 × 10",
            "fit",
            [100_000, 10],
            fit,
            &[],
        ),
        workload(
            "Five clusters, 20,000 × 10",
            "cluster",
            [20_000, 10],
            cluster,
            &[],
        ),
        workload(
            "A curve fitted and predicted, 5,000,000 points",
            "curve",
            [5_000_000, 2],
            curve,
            &[],
        ),
    ]
}

/// `name` is the job's in `package.py`. Each of `others` has its name there, and what it needs from PyPI.
fn workload(
    title: &str,
    name: &'static str,
    shape: [usize; 2],
    job: fn(ArrayView2<'_, f64>) -> Result<f64>,
    others: &[(&'static str, &'static str)],
) -> Workload {
    let mut workload = Workload::new(title, move |_| {
        let numbers = uniform(shape);
        Ok(move || job(numbers.view()))
    });
    for &(peer, package) in [(OURS, "scikit-learn")].iter().chain(others) {
        workload = workload.peer(peer, move |peers| {
            let (file, ours) = (
                peers.scratch("numbers"),
                crate::root().join("crates/python"),
            );
            fs::write(
                &file,
                Vec::from_iter(uniform(shape).iter().flat_map(|it| it.to_le_bytes())),
            )?;
            let (file, ours) = (file.display().to_string(), ours.display().to_string());
            let (packages, job) = match peer {
                OURS => (vec![package, &ours], name),
                _ => (package.split(' ').collect(), peer),
            };
            peers.script("package.py", &packages, [job, &file, &shape[1].to_string()])
        });
    }
    workload
}

fn uniform(shape: [usize; 2]) -> Array2<f64> {
    let mut random = fastrand::Rng::with_seed(1);
    Array2::from_shape_simple_fn(shape, || random.f64())
}

fn context(numbers: ArrayView2<'_, f64>) -> Result<Context> {
    Ok(Context::from_array(numbers.mapv(|it| it < 0.2).view())?)
}

fn count(numbers: ArrayView2<'_, f64>) -> Result<f64> {
    Ok(Miner::new().count(&context(numbers)?)? as f64)
}

fn rules(numbers: ArrayView2<'_, f64>) -> Result<f64> {
    let search = RuleSearch::new()
        .min_support(100)
        .min_confidence(Share::new(1, 4)?);
    Ok(search.find(&context(numbers)?)?.len() as f64)
}

/// The decision is whether the last column is below the first. The answer is the greatest importance.
fn fit(numbers: ArrayView2<'_, f64>) -> Result<f64> {
    let (mut cells, last) = (numbers.to_owned(), numbers.ncols() - 1);
    for mut row in cells.rows_mut() {
        row[last] = f64::from(row[last] < row[0]);
    }
    let schema = Schema::new((0..last).map(|at| at.to_string()), "y")?;
    let three_way = ThreeWay::from_losses(Losses::new([0.0, 2.0, 6.0, 8.0, 2.0, 0.0])?).target(1);
    Ok(three_way
        .fit(&DecisionTable::from_array(&schema, cells.view())?)?
        .importance()[0]
        .1)
}

fn cluster(numbers: ArrayView2<'_, f64>) -> Result<f64> {
    let found = Similarity::default().cluster(&Ratings::from_numbers(numbers)?.table, 5)?;
    Ok(found.clustering.labels().iter().sum::<usize>() as f64)
}

fn curve(numbers: ArrayView2<'_, f64>) -> Result<f64> {
    let (x, y) = (numbers.column(0), numbers.column(1));
    Ok(Regression::new()
        .nodes(100)
        .fit(Points::new(x, y)?)?
        .predict(x)?
        .sum())
}
