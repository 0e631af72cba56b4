//! Clusters made-up suppliers, and lets the silhouette choose among the distinct clusterings.
#![allow(clippy::print_stdout, reason = "an example shows its result")]

use ndarray::array;
use simclust::{Linkage, Similarity, Table};

fn main() -> simclust::Result<()> {
    // Is it cheap, and is it punctual? Each answer is the shares of yes, unsure and no.
    let votes = array![
        [[0.8, 0.1, 0.1], [0.2, 0.1, 0.7]],
        [[0.1, 0.1, 0.8], [0.9, 0.1, 0.0]],
        [[0.7, 0.2, 0.1], [0.1, 0.2, 0.6]],
        [[0.2, 0.1, 0.6], [0.8, 0.0, 0.1]],
        [[0.3, 0.6, 0.1], [0.2, 0.7, 0.1]],
    ];
    let table = Table::new(votes.view(), None)?;
    let similarity = Similarity::default();
    for clustering in similarity.tree(&table, Linkage::Average)?.clusterings() {
        if let Some(silhouette) = similarity.silhouette(&table, &clustering)? {
            println!("{silhouette:.3}  {:?}", clustering.clusters());
        }
    }
    Ok(())
}
