//! A dendrogram accounts for every object.

use proptest::prelude::*;
use simclust::{Clustering, Edge, Tree};

fn random_tree(objects: usize, seed: u64) -> Tree {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut ends: Vec<_> = (1..objects).map(|b| (rng.usize(..b), b)).collect();
    rng.shuffle(&mut ends);
    let edges = ends.into_iter().enumerate().map(|(index, (a, b))| Edge {
        a,
        b,
        similarity: 1.0 / (1 + index / 2) as f64,
    });
    Tree::new(objects, edges.collect()).unwrap()
}

proptest! {
    #[test]
    fn tips_and_strays_hold_every_object_and_no_lines_cross(
        objects in 0..60_usize,
        most_tips in 1..20_usize,
        clusters in 1..8_usize,
        method in 0..3,
        seed: u64,
    ) {
        let tree = random_tree(objects, seed);
        let cut = match method {
            0 => tree.cut_into(clusters).ok(),
            1 => tree.cut_by_genie(clusters, 0.1).ok(),
            _ => Some(Clustering::from_labels(&Vec::from_iter((0..objects).map(|o| o % clusters)))),
        };
        let dendrogram = tree.dendrogram(most_tips, cut.as_ref())?;
        let tips = &dendrogram.tips;
        prop_assert_eq!(tips.len(), most_tips.min(objects));
        prop_assert!(objects > most_tips || dendrogram.strays == 0);
        prop_assert_eq!(tips.iter().map(|tip| tip.size).sum::<usize>() + dendrogram.strays, objects);
        if cut.is_some() && clusters <= most_tips / 2 {
            prop_assert!((0..clusters.min(objects)).all(|cluster| tips.iter().any(|tip| tip.cluster == cluster)));
        }

        let mut spans: Vec<_> = (0..tips.len()).map(|row| row..row + 1).collect();
        for fork in &dendrogram.forks {
            let [upper, lower] = fork.sides.map(|side| spans[side].clone());
            prop_assert_eq!(upper.end, lower.start);
            let below = &tips[upper.start..lower.end];
            let shared = below.iter().all(|tip| tip.cluster == below[0].cluster);
            prop_assert_eq!(fork.cluster, shared.then_some(below[0].cluster));
            spans.push(upper.start..lower.end);
        }
    }
}
