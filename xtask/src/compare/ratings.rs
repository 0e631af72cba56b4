//! Clusters and rankings of plain numbers, beside genieclust, scikit-learn and pymcdm. Every side
//! starts from the array of numbers.

use std::collections::HashMap;

use anyhow::{Context, Result};
use benches::simclust::numbers;
use ndarray::Array2;
use simclust::{Ideal, Measure, Ratings, Similarity, Table, Tree};

use super::peers::output_of;
use super::workload::NoPeer;
use super::{Peers, Timing, Workload};

const SCRIPT: &str = "ratings.py";
const PACKAGES: [&str; 3] = ["scikit-learn", "genieclust", "pymcdm"];
const ATTRIBUTES: usize = 10;
const CLUSTERS: usize = 5;

pub(super) fn workloads() -> Vec<Workload> {
    let mut workloads = vec![
        generated("Genie, city-block", 20_000, genie)
            .target(2.0)
            .peer("genieclust", |peers| peer(peers, "genie", 20_000)),
        generated(
            "TOPSIS, ours with 1,000 trials of the weights",
            20_000,
            topsis,
        )
        .peer("pymcdm", |peers| peer(peers, "topsis", 20_000)),
    ];
    workloads.extend(["iris", "wine", "breast_cancer", "digits"].map(labelled));
    workloads
}

fn generated(what: &str, objects: usize, job: fn(&Table) -> Result<f64>) -> Workload {
    Workload::new(format!("{what}, {objects} × {ATTRIBUTES}"), move |scale| {
        let numbers = numbers(objects * scale, ATTRIBUTES);
        Ok(move || job(&Ratings::from_numbers(numbers.view())?.table))
    })
}

fn peer(peers: &Peers, job: &str, objects: usize) -> Result<Timing> {
    let file = peers
        .array(&numbers(objects, ATTRIBUTES))?
        .display()
        .to_string();
    let arguments = [job, &file, &ATTRIBUTES.to_string(), &CLUSTERS.to_string()];
    peers.script(SCRIPT, &PACKAGES, arguments)
}

fn genie(table: &Table) -> Result<f64> {
    let tree = Similarity::new(Measure::Hamming).spanning_tree(table)?;
    let clustering = tree.cut_by_genie(CLUSTERS, Tree::DEFAULT_GINI)?;
    let labels = clustering.labels().iter().enumerate();
    Ok(checksum(
        labels.map(|(object, &label)| (object, label as f64)),
    ))
}

fn topsis(table: &Table) -> Result<f64> {
    let ranking = Similarity::new(Measure::Euclidean).rank(table, Ideal::Data)?;
    Ok(checksum(
        ranking.iter().map(|place| (place.object, place.score)),
    ))
}

/// Depends on which object has which value.
fn checksum(values: impl Iterator<Item = (usize, f64)>) -> f64 {
    values
        .map(|(object, value)| (1 + object % 97) as f64 * value)
        .sum()
}

/// The default clusters of a table that comes with scikit-learn.
fn labelled(name: &'static str) -> Workload {
    let prepare = move |_, peers: &Peers| {
        let script = crate::root().join("xtask/peers").join(SCRIPT);
        let python = peers.python(&PACKAGES);
        let printed =
            python.and_then(|mut python| output_of(python.arg(script).args(["print", name])));
        let (rows, classes): (Vec<Vec<f64>>, Vec<usize>) =
            serde_json::from_str(&printed.context(NoPeer)?)?;
        let numbers = Array2::from_shape_vec((rows.len(), rows[0].len()), rows.concat())?;
        let count = classes.iter().max().map_or(0, |last| last + 1);
        Ok(move || {
            let table = Ratings::from_numbers(numbers.view())?.table;
            let grouping = Similarity::default().cluster(&table, count)?;
            Ok(adjusted_rand_index(grouping.clustering.labels(), &classes))
        })
    };
    let workload = Workload::with_peers(format!("Default clusters of {name}"), prepare);
    let rivals = ["k-means", "Ward", "genieclust"].into_iter();
    rivals.fold(workload.scored("adjusted Rand index"), |workload, rival| {
        workload.peer(rival, move |peers| {
            peers.script(SCRIPT, &PACKAGES, [rival, name])
        })
    })
}

/// Hubert and Arabie's: the pairs that both labellings put together, beyond what chance would give.
fn adjusted_rand_index(a: &[usize], b: &[usize]) -> f64 {
    let pairs_with_equal = |key: &dyn Fn(usize) -> (usize, usize)| {
        let mut sizes = HashMap::<_, usize>::new();
        (0..a.len()).for_each(|object| *sizes.entry(key(object)).or_default() += 1);
        sizes
            .values()
            .map(|size| size * (size - 1) / 2)
            .sum::<usize>() as f64
    };
    let (in_a, in_b) = (
        pairs_with_equal(&|o| (a[o], 0)),
        pairs_with_equal(&|o| (0, b[o])),
    );
    let by_chance = in_a * in_b / pairs_with_equal(&|_| (0, 0));
    (pairs_with_equal(&|o| (a[o], b[o])) - by_chance) / (in_a.midpoint(in_b) - by_chance)
}
