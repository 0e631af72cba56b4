//! Trees, their cuts and their scores, through the public API.

use std::ops::ControlFlow;

use approx::assert_abs_diff_eq;
use ndarray::{Array2, Array3, array};
use proptest::prelude::*;
use rstest::rstest;
use simclust::{
    Clustering, CustomMeasure, Edge, Error, Linkage, Measure, Progress, Similarity,
    SimilarityMatrix, Step, Stopped, TSpherical, Table, Tree,
};

/// Objects of one attribute, whose Hausdorff distances are those of the given numbers.
fn line(truths: &[f64]) -> Table {
    let grade = |(object, _, grade)| if grade == 0 { truths[object] } else { 0.0 };
    let grades = Array3::from_shape_fn((truths.len(), 1, 2), grade);
    Table::new(grades.view(), Some(1)).unwrap()
}

fn hausdorff() -> Similarity<'static> {
    Similarity::new(Measure::Hausdorff)
}

fn edges(tree: &Tree) -> Vec<(usize, usize, f64)> {
    let edges = tree.edges().iter();
    edges.map(|e| (e.a, e.b, e.similarity)).collect()
}

fn random(objects: usize, levels: u32, seed: u64) -> Table {
    let mut rng = fastrand::Rng::with_seed(seed);
    let grade = |_| f64::from(rng.u32(..levels)) / f64::from(3 * levels);
    Table::new(Array3::from_shape_fn((objects, 2, 3), grade).view(), None).unwrap()
}

#[test]
fn duplicates_and_opposites_still_give_a_whole_tree() {
    let table = line(&[1.0, 0.0, 1.0, 0.0, 1.0]);
    let tree = Similarity::default().spanning_tree(&table).unwrap();
    let expected = [(0, 2, 1.0), (0, 4, 1.0), (1, 3, 1.0), (0, 1, 0.0)];
    assert_eq!(edges(&tree), expected);
    let graph = tree.to_graph();
    assert_eq!((graph.node_count(), graph.edge_count()), (5, 4));
    assert_eq!(petgraph::algo::connected_components(&graph), 1);
    assert_eq!(tree.cut_at(0.0).unwrap().cluster_count(), 1);
    assert_eq!(tree.cut_at(1.0).unwrap().labels(), [0, 1, 0, 1, 0]);
}

#[test]
fn what_ties_on_paper_ties_here_and_both_cuts_follow_one_rule() {
    // In floating point, 0.3 − 0.1, 0.5 − 0.3 and 0.7 − 0.5 are three different numbers.
    let table = line(&[0.7, 0.5, 0.3, 0.1, 0.0]);
    let tree = hausdorff().spanning_tree(&table).unwrap();
    let expected = [(3, 4, 0.9), (0, 1, 0.8), (1, 2, 0.8), (2, 3, 0.8)];
    assert_eq!(edges(&tree), expected);

    assert_eq!(tree.cut_at(0.8), tree.cut_into(1));
    assert_eq!(tree.cut_at(0.8_f64.next_up()), tree.cut_into(4));
    assert_eq!(tree.cut_at(1.0), tree.cut_into(5));
    let through_a_tie = tree.cut_into(3).unwrap();
    assert_eq!(through_a_tie.clusters(), [vec![0, 1], vec![2], vec![3, 4]]);
    assert_eq!(through_a_tie.threshold(), None);

    let summary = |c: Clustering| (c.threshold(), c.cluster_count());
    let all: Vec<_> = tree.clusterings().map(summary).collect();
    assert_eq!(all, [(Some(0.8), 1), (Some(0.9), 4), (Some(1.0), 5)]);
}

#[rstest]
fn a_count_outside_one_to_n_is_refused(#[values(0, 4, usize::MAX)] clusters: usize) {
    let tree = hausdorff().spanning_tree(&line(&[0.1, 0.2, 0.4])).unwrap();
    let objects = 3;
    let expected = Error::ClusterCount { clusters, objects };
    assert_eq!(tree.cut_into(clusters), Err(expected));
}

#[rstest]
fn a_threshold_outside_the_unit_is_refused(#[values(-0.1, 1.1, f64::NAN)] threshold: f64) {
    let tree = hausdorff().spanning_tree(&line(&[0.1, 0.2])).unwrap();
    assert!(matches!(tree.cut_at(threshold), Err(Error::Value(_))));
}

#[rstest]
fn no_objects_and_one_object_have_no_edges(
    #[values(0, 1)] objects: usize,
    #[values(Linkage::Single, Linkage::Average, Linkage::Complete)] linkage: Linkage,
) {
    let tree = hausdorff().tree(&random(objects, 5, 1), linkage).unwrap();
    assert_eq!(tree.linkage_matrix().dim(), (0, 4));
    assert_eq!(tree.cut_at(0.5).unwrap().cluster_count(), objects);
    assert_eq!(tree.clusterings().count(), objects);
}

#[test]
fn more_than_65536_objects_need_no_matrix() {
    let table = random(66_000, 2, 1);
    let tree = Similarity::default()
        .limit(0)
        .spanning_tree(&table)
        .unwrap();
    assert_eq!(tree.edges().len(), 65_999);
    assert_eq!(tree.cut_at(1.0).unwrap().cluster_count(), 64);
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let table = random(600, 3, 2);
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        (pool.unwrap()).install(|| Similarity::default().spanning_tree(&table).unwrap())
    };
    assert_eq!(on(1), on(5));
}

#[rstest]
#[case(Linkage::Single, [0.9, 0.8, 0.6])]
#[case(Linkage::Average, [0.9, 0.75, 1.3 / 3.0])]
#[case(Linkage::Complete, [0.9, 0.7, 0.3])]
fn linkages_join_at_the_best_mean_or_worst_pair(
    #[case] linkage: Linkage,
    #[case] similarities: [f64; 3],
) {
    let [first, second, third] = similarities;
    let table = line(&[0.7, 0.0, 0.3, 0.1]);
    let tree = hausdorff().tree(&table, linkage).unwrap();
    let expected = array![
        [1.0, 3.0, 1.0 - first, 2.0],
        [2.0, 4.0, 1.0 - second, 3.0],
        [0.0, 5.0, 1.0 - third, 4.0]
    ];
    let found = tree.linkage_matrix();
    assert_abs_diff_eq!(
        found.as_slice().unwrap(),
        expected.as_slice().unwrap(),
        epsilon = 1e-15
    );
    assert_eq!(hausdorff().matrix(&table).unwrap().tree(linkage), Ok(tree));
}

#[test]
fn the_silhouette_is_the_mean_width() {
    let table = line(&[0.0, 0.1, 0.5, 0.7, 1.0]);
    let score = |labels: &[usize]| hausdorff().silhouette(&table, &Clustering::from_labels(labels));
    let widths = [0.5 / 0.6, 0.4 / 0.5, 0.25 / 0.45, 0.1 / 0.3, 0.0];
    let found = score(&[7, 7, 2, 2, 4]).unwrap().unwrap();
    assert_abs_diff_eq!(found, widths.iter().sum::<f64>() / 5.0, epsilon = 1e-15);
    assert_eq!(score(&[0; 5]), Ok(None));
    assert_eq!(score(&[0, 1, 2, 3, 4]), Ok(None));
    assert!(matches!(score(&[0, 1]), Err(Error::Length { .. })));

    let all_equal = SimilarityMatrix::new(Array2::ones((3, 3)).view()).unwrap();
    let split = Clustering::from_labels(&[0, 0, 1]);
    assert_eq!(all_equal.silhouette(&split), Ok(Some(0.0)));
}

/// One minus the difference in truth, times a factor.
struct Truths(f64);

impl CustomMeasure for Truths {
    fn similarity(&self, a: &[TSpherical], b: &[TSpherical], weights: &[f64]) -> f64 {
        1.0 - self.0 * weights[0] * (a[0].powers()[0] - b[0].powers()[0]).abs()
    }
}

#[test]
fn a_custom_measure_does_all_that_a_built_in_one_does() {
    let table = line(&[0.5, 0.25, 1.0, 0.75, 0.25, 0.0]);
    let custom = Similarity::custom(&Truths(1.0)).weights([3.0]);
    assert_eq!(custom.matrix(&table), hausdorff().matrix(&table));
    assert_eq!(
        custom.spanning_tree(&table),
        hausdorff().spanning_tree(&table)
    );
    let queries = line(&[0.375, 1.0]);
    let expected = hausdorff().matches(&table, &queries, 4);
    assert_eq!(custom.matches(&table, &queries, 4), expected);
}

#[rstest]
fn a_custom_measure_is_held_to_the_unit(#[values(2.0, -1.0, f64::NAN)] factor: f64) {
    let (table, measure) = (line(&[0.0, 1.0]), Truths(factor));
    let outcome = Similarity::custom(&measure).spanning_tree(&table);
    assert!(matches!(
        outcome,
        Err(Error::Cell {
            row: 0,
            column: 1,
            ..
        })
    ));
}

#[rstest]
fn a_callback_stops_the_work(#[values(Linkage::Single, Linkage::Average)] linkage: Linkage) {
    let stop = |_: Step| ControlFlow::Break(());
    let similarity = Similarity::default().progress(Progress::new(&stop));
    let table = random(10, 9, 3);
    assert_eq!(similarity.tree(&table, linkage), Err(Stopped.into()));
    assert_eq!(similarity.matches(&table, &table, 1), Err(Stopped.into()));
}

#[test]
fn edges_that_are_no_tree_are_refused() {
    let tree = |edges: [(usize, usize, f64); 2]| {
        let edges = edges.map(|(a, b, similarity)| Edge { a, b, similarity });
        Tree::new(3, edges.to_vec())
    };
    let second = Err(Error::Edge { index: 1 });
    assert_eq!(tree([(0, 1, 0.5), (1, 0, 0.4)]), second);
    assert_eq!(tree([(0, 1, 0.5), (1, 2, 0.6)]), second);
    assert!(tree([(0, 1, 0.5), (3, 2, 0.4)]).is_err());
    assert!(tree([(0, 1, 0.5), (1, 2, f64::NAN)]).is_err());
    assert!(Tree::new(usize::MAX, Vec::new()).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn the_tree_has_the_heights_of_kodamas_single_linkage(
        objects in 1..40_usize,
        levels in 2..9_u32,
        seed: u64,
    ) {
        let table = random(objects, levels, seed);
        let matrix = Similarity::default().matrix(&table)?.into_array();
        let upper = matrix.indexed_iter().filter(|((a, b), _)| a < b);
        let mut distances: Vec<f64> = upper.map(|(_, similarity)| 1.0 - similarity).collect();
        let steps = kodama::linkage(&mut distances, objects, kodama::Method::Single);
        let heights: Vec<f64> = steps.steps().iter().map(|step| step.dissimilarity).collect();
        let tree = Similarity::default().spanning_tree(&table)?;
        prop_assert_eq!(tree.linkage_matrix().column(2).to_vec(), heights);
    }
}
