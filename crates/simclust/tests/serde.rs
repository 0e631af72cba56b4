//! Stored values open again, and damaged ones never yield an invalid value.
#![cfg(feature = "serde")]

use proptest::prelude::*;
use proptest::sample::{Index, select};
use simclust::{Linkage, Measure, Refusal, Tree};

const TREE: &str = include_str!("fixtures/tree.json");
const OPTIONS: &str = include_str!("fixtures/options.json");

#[test]
fn a_stored_tree_opens_and_survives_json() {
    let tree: Tree = serde_json::from_str(TREE).unwrap();
    assert_eq!(tree.cut_at(0.8).unwrap().labels(), [0, 1, 1, 1]);
    let json = serde_json::to_string(&tree).unwrap();
    assert_eq!(serde_json::from_str::<Tree>(&json).unwrap(), tree);
}

#[test]
fn stored_options_open() {
    let options: (Measure, Refusal, Linkage) = serde_json::from_str(OPTIONS).unwrap();
    assert_eq!(options, (Measure::Ts3, Refusal::Norm, Linkage::Average));
    for measure in Measure::ALL {
        assert_eq!(serde_json::to_value(measure).unwrap(), measure.name());
    }
}

proptest! {
    #[test]
    fn a_mangled_tree_is_refused_or_is_a_tree(
        place: Index,
        text in select(&["0", "1", "2", "3", "7", "-1", "", "1e999", "99999999999999", "null"]),
    ) {
        let digits: Vec<_> = TREE.match_indices(char::is_numeric).collect();
        let (at, mut json) = (place.get(&digits).0, TREE.to_owned());
        json.replace_range(at..=at, text);
        if let Ok(tree) = serde_json::from_str::<Tree>(&json) {
            prop_assert_eq!(tree.cut_at(0.0)?.cluster_count(), 1);
            prop_assert!(tree.edges().is_sorted_by(|x, y| x.similarity >= y.similarity));
            prop_assert!(tree.edges().iter().all(|edge| (0.0..=1.0).contains(&edge.similarity)));
        }
    }
}
