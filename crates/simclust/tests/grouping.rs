//! A given number of clusters: Genie against its definition, and the default on made-up shapes.

use std::f64::consts::TAU;

use fastrand::Rng;
use ndarray::{Array2, array};
use proptest::prelude::*;
use proptest::sample::select;
use simclust::{Clustering, Error, Linkage, Measure, Plan, Ratings, Similarity, Table, Tree};

fn table(numbers: Array2<f64>) -> Table {
    Ratings::from_numbers(numbers.view()).unwrap().table
}

/// Two attributes of few levels, so that objects repeat and edges tie.
fn random(objects: usize, levels: u32, seed: u64) -> Table {
    let mut rng = Rng::with_seed(seed);
    let grades = ndarray::Array3::from_shape_fn((objects, 2, 2), |_| {
        f64::from(rng.u32(..levels)) / f64::from(2 * levels)
    });
    Table::new(grades.view(), None).unwrap()
}

fn plain_genie(tree: &Tree, clusters: usize, limit: f64) -> Clustering {
    let mut clustering = Clustering::from_labels(&Vec::from_iter(0..tree.object_count()));
    while clustering.cluster_count() > clusters {
        let (labels, sizes) = (clustering.labels(), clustering.sizes());
        let twice: usize = sizes
            .iter()
            .flat_map(|a| sizes.iter().map(|b| a.abs_diff(*b)))
            .sum();
        let gini = (twice / 2) as f64 / ((sizes.len() - 1) * labels.len()) as f64;
        let is_smallest = |label: usize| sizes.iter().all(|&size| size >= sizes[label]);
        let mut ends = tree
            .edges()
            .iter()
            .map(|edge| (labels[edge.a], labels[edge.b]));
        let (a, b) = ends
            .find(|&(a, b)| a != b && (gini <= limit || is_smallest(a) || is_smallest(b)))
            .unwrap();
        let merged = labels
            .iter()
            .map(|&label| if label == b { a } else { label });
        clustering = Clustering::from_labels(&Vec::from_iter(merged));
    }
    clustering
}

fn plain_silhouette(matrix: &Array2<f64>, clustering: &Clustering) -> f64 {
    let (clusters, labels) = (clustering.clusters(), clustering.labels());
    let width = |object: usize| {
        let sum = |cluster: &Vec<usize>| {
            cluster
                .iter()
                .map(|&o| 1.0 - matrix[[object, o]])
                .sum::<f64>()
        };
        let own = &clusters[labels[object]];
        let inside = sum(own) / (own.len() as f64 - 1.0);
        let others = clusters.iter().filter(|&cluster| cluster != own);
        let outside = others.map(|c| sum(c) / c.len() as f64).fold(1.0, f64::min);
        if own.len() == 1 || inside == outside {
            0.0
        } else {
            (outside - inside) / outside.max(inside)
        }
    };
    (0..labels.len()).map(width).sum::<f64>() / labels.len() as f64
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn genie_follows_its_definition(
        objects in 1..50_usize,
        clusters in 1..9_usize,
        levels in 2..12_u32,
        gini in select(&[0.0, 0.1, 0.3, 0.5, 1.0]),
        seed: u64,
    ) {
        let tree = Similarity::default().spanning_tree(&random(objects, levels, seed))?;
        let clusters = clusters.min(objects);
        let (found, expected) = (tree.cut_by_genie(clusters, gini)?, plain_genie(&tree, clusters, gini));
        prop_assert_eq!(found.labels(), expected.labels());
        prop_assert_eq!(tree.cut_by_genie(clusters, 1.0), tree.cut_into(clusters));
    }

    #[test]
    fn the_silhouette_follows_its_definition(objects in 0..40_usize, most in 1..30_usize, seed: u64) {
        let (table, mut rng) = (random(objects, 3, seed), Rng::with_seed(!seed));
        let clustering = Clustering::from_labels(&Vec::from_iter((0..objects).map(|_| rng.usize(..most))));
        let matrix = Similarity::default().matrix(&table)?;
        let found = Similarity::default().silhouette(&table, &clustering)?;
        prop_assert_eq!(matrix.silhouette(&clustering)?, found);
        prop_assert_eq!(found.is_some(), (2..objects).contains(&clustering.cluster_count()));
        if let Some(found) = found {
            prop_assert!((found - plain_silhouette(&matrix.into_array(), &clustering)).abs() < 1e-12);
        }
    }
}

/// The share of objects that are with most of their group. Object k is of the group `group(k)`.
fn purity(clustering: &Clustering, group: impl Fn(usize) -> bool) -> f64 {
    let labels = clustering.labels().iter().enumerate();
    let agreeing = labels
        .filter(|&(object, &label)| group(object) == (label == 0))
        .count();
    let share = agreeing as f64 / clustering.labels().len() as f64;
    share.max(1.0 - share)
}

#[test]
fn a_small_group_that_lies_apart_keeps_its_single_linkage_cluster() {
    let numbers = Array2::from_shape_fn((60, 1), |(k, _)| (k + if k < 4 { 0 } else { 10 }) as f64);
    let grouping = Similarity::default().cluster(&table(numbers), 2).unwrap();
    assert_eq!(
        (grouping.linkage, grouping.clustering.sizes()),
        (Linkage::Single, vec![4, 56])
    );
}

#[test]
fn rings_with_an_outlier_are_left_to_genie() {
    let numbers = Array2::from_shape_fn((201, 2), |(k, axis)| {
        let radius = if k == 200 { 4.0 } else { 1.0 + (k % 2) as f64 };
        radius * (TAU * (k as f64 / 200.0 + axis as f64 / 4.0)).sin()
    });
    let grouping = Similarity::default().cluster(&table(numbers), 2).unwrap();
    assert_eq!(grouping.tree.cut_into(2).unwrap().sizes(), [200, 1]);
    assert_eq!(
        (grouping.linkage, grouping.clustering.sizes()),
        (Linkage::Genie, vec![100, 101])
    );
}

#[test]
fn round_groups_of_unequal_size_go_to_their_centres() {
    let (mut rng, is_small) = (Rng::with_seed(1), |object: usize| object < 30);
    let numbers = Array2::from_shape_fn((300, 5), |(object, _)| {
        (0..6).map(|_| rng.f64()).sum::<f64>() + if is_small(object) { 1.9 } else { 0.0 }
    });
    let grouping = Similarity::default().cluster(&table(numbers), 2).unwrap();
    assert!(grouping.moved > 0);
    assert!(
        purity(
            &grouping.tree.cut_by_genie(2, Tree::DEFAULT_GINI).unwrap(),
            is_small
        ) < 0.9
    );
    assert!(purity(&grouping.clustering, is_small) > 0.98);
}

#[test]
fn a_bad_count_or_limit_is_refused() {
    let (table, similarity) = (random(3, 9, 1), Similarity::default());
    assert!(matches!(
        similarity.cluster(&table, 4),
        Err(Error::ClusterCount { .. })
    ));
    assert!(matches!(
        similarity.cluster(&random(0, 9, 1), 0),
        Err(Error::ClusterCount { .. })
    ));
    let both = Plan::from(2).threshold(0.5);
    assert_eq!(similarity.cluster(&table, both), Err(Error::Conflict));
    assert_eq!(
        similarity.tree(&table, Linkage::Genie),
        Err(Error::CountNeeded)
    );
    let tree = similarity.spanning_tree(&table).unwrap();
    assert!(matches!(
        tree.cut_by_genie(2, f64::NAN),
        Err(Error::Value(_))
    ));
}

#[test]
fn an_average_of_equal_similarities_is_that_similarity() {
    for (size, tenths) in (1..12).flat_map(|size| (1..10).map(move |tenths| (size, tenths))) {
        let truth = |object| {
            if object < size {
                0.0
            } else {
                f64::from(tenths) / 10.0
            }
        };
        let grades = ndarray::Array3::from_shape_fn((3 * size, 1, 2), |(o, _, grade)| {
            [truth(o), 0.0][grade]
        });
        let table = Table::new(grades.view(), None).unwrap();
        for linkage in [Linkage::Average, Linkage::Complete] {
            let tree = Similarity::new(Measure::Hausdorff)
                .tree(&table, linkage)
                .unwrap();
            assert_eq!(
                tree.edges().last().unwrap().similarity,
                f64::from(10 - tenths) / 10.0
            );
        }
    }
}

#[test]
fn wards_distances_are_scaled_to_the_unit() {
    let table = table(array![[0.0], [1.0], [9.0], [10.0]]);
    let tree = Similarity::new(Measure::Euclidean)
        .tree(&table, Linkage::Ward)
        .unwrap();
    // Two pairs whose centres are 0.9 apart have the distance 0.9 √2, and √(n/2) is √2.
    approx::assert_abs_diff_eq!(tree.edges()[2].similarity, 0.1, epsilon = 1e-14);
    assert_eq!(tree.cut_into(2).unwrap().labels(), [0, 0, 1, 1]);
}
