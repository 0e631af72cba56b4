//! Spanning trees and linkages, beside Numba and fastcluster.

use std::path::Path;

use anyhow::Result;
use benches::simclust::{grouped, tied, uniform};
use ndarray::Array3;
use simclust::{Linkage, Measure, Similarity, Table, Tree};

use super::{Peers, Timing, Workload};

const OBJECTS: usize = 20_000;
const POWER: u32 = 2;
const PACKAGES: [&str; 3] = ["numba", "fastcluster", "scipy"];

/// What stands for a tree when it is compared with a peer's.
#[derive(Clone, Copy, Debug)]
enum Checksum {
    /// Depends on the ends of each edge. It needs data without ties.
    Edges,
    /// Depends on the size of each merge, for peers that give a dendrogram.
    Merges,
    /// The sum of the edges' distances, on which trees agree however they settle ties.
    Length,
}

impl Checksum {
    fn of(self, tree: &Tree) -> f64 {
        let factors: Vec<usize> = match self {
            Self::Edges => tree.edges().iter().map(|e| 1 + e.a * e.b % 97).collect(),
            Self::Merges => tree.merges().iter().map(|merge| merge.size).collect(),
            Self::Length => vec![1; tree.edges().len()],
        };
        let distances = tree.edges().iter().map(|edge| 1.0 - edge.similarity);
        distances.zip(factors).map(|(d, f)| d * f as f64).sum()
    }
}

#[derive(Clone, Copy)]
struct Case {
    data: fn(usize, usize) -> Array3<f64>,
    objects: usize,
    attributes: usize,
    measure: Measure,
    linkage: Linkage,
    checksum: Checksum,
}

impl Case {
    /// Both sides start from the array of grades.
    fn workload(self, what: &str) -> Workload {
        let name = format!("{what}, {} × {}", self.objects, self.attributes);
        Workload::new(name, move |scale| {
            let grades = (self.data)(self.objects * scale, self.attributes);
            Ok(move || {
                let table = Table::new(grades.view(), Some(POWER))?;
                let tree = Similarity::new(self.measure).tree(&table, self.linkage)?;
                Ok(self.checksum.of(&tree))
            })
        })
    }

    fn beside_numba(self, what: &str, target: f64) -> Workload {
        let numba = move |peers: &Peers| self.time(peers, "numba");
        self.workload(what).target(target).peer("Numba", numba)
    }

    fn beside_fastcluster(self, what: &str) -> Workload {
        let checksum = Checksum::Merges;
        let case = Self { checksum, ..self };
        (case.workload(what)).peer("fastcluster", move |peers| case.time(peers, "fastcluster"))
    }

    fn time(self, peers: &Peers, peer: &str) -> Result<Timing> {
        let file = peers.array(&(self.data)(self.objects, self.attributes))?;
        let job = serde_json::json!({
            "peer": peer,
            "file": file,
            "power": POWER,
            "attributes": self.attributes,
            "measure": self.measure,
            "linkage": self.linkage,
            "checksum": format!("{:?}", self.checksum),
        });
        peers.script("trees.py", &PACKAGES, [job.to_string()])
    }
}

/// The data is all generated: no real table of T-spherical grades is large enough to time.
pub(super) fn workloads(_data: Option<&Path>) -> Vec<Workload> {
    let usual = Case {
        data: uniform,
        objects: OBJECTS,
        attributes: 10,
        measure: Measure::Ts1,
        linkage: Linkage::Single,
        checksum: Checksum::Edges,
    };
    let with = |change: &dyn Fn(&mut Case)| {
        let mut case = usual;
        change(&mut case);
        case
    };
    let by_length = |data| with(&|case| (case.data, case.checksum) = (data, Checksum::Length));
    let measured = |measure| with(&|case| case.measure = measure);
    let large = with(&|case| (case.data, case.objects) = (grouped, 100_000));
    let average = Case {
        objects: OBJECTS / 4,
        linkage: Linkage::Average,
        ..measured(Measure::Hamming)
    };
    vec![
        usual.beside_numba("TS1 tree", 3.0),
        with(&|case| case.attributes = 3).beside_numba("TS1 tree", 3.0),
        with(&|case| case.attributes = 30).beside_numba("TS1 tree", 3.0),
        by_length(tied).beside_numba("TS1 tree, five levels", 3.0),
        by_length(grouped).beside_numba("TS1 tree, groups with duplicates", 3.0),
        measured(Measure::Hamming).beside_fastcluster("Hamming (city-block) tree"),
        measured(Measure::Euclidean).beside_fastcluster("Euclidean tree"),
        average.beside_fastcluster("Hamming, average linkage"),
        Workload::new("Silhouette of 5 clusters, 20000 × 10", |scale| {
            let table = Table::new(uniform(OBJECTS * scale, 10).view(), Some(POWER))?;
            let clustering = Similarity::default().cluster(&table, 5)?.clustering;
            Ok(move || {
                Ok(Similarity::default()
                    .silhouette(&table, &clustering)?
                    .unwrap_or(0.0))
            })
        }),
        large.workload("TS1 tree, groups").growing(),
    ]
}
