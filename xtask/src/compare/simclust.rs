//! Spanning trees and linkages, beside Numba and fastcluster.

use std::fs;
use std::path::Path;

use anyhow::Result;
use benches::simclust::{grouped, tied, uniform, weights};
use ndarray::Array3;
use simclust::{Linkage, Measure, Similarity, Table, Tree};

use super::{Peers, Timing, Workload};

const OBJECTS: usize = 20_000;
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
    power: u32,
    is_weighted: bool,
    measure: Measure,
    linkage: Linkage,
    checksum: Checksum,
}

impl Case {
    fn weights(self) -> Vec<f64> {
        match self.is_weighted {
            true => weights(self.attributes),
            false => vec![1.0; self.attributes],
        }
    }

    fn workload(self, what: &str) -> Workload {
        let name = format!("{what}, {} × {}", self.objects, self.attributes);
        Workload::new(name, move |scale| {
            let grades = (self.data)(self.objects * scale, self.attributes);
            let table = Table::new(grades.view(), Some(self.power))?;
            let similarity = Similarity::new(self.measure).weights(self.weights());
            Ok(move || Ok(self.checksum.of(&similarity.tree(&table, self.linkage)?)))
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
        let file = peers.scratch("grades.f64");
        let grades = (self.data)(self.objects, self.attributes);
        let bytes: Vec<u8> = grades.iter().flat_map(|x| x.to_le_bytes()).collect();
        fs::write(&file, bytes)?;
        let job = serde_json::json!({
            "peer": peer,
            "file": file,
            "power": self.power,
            "weights": self.weights(),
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
        power: 2,
        is_weighted: false,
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
    let large = |objects| with(&|case| (case.data, case.objects) = (grouped, objects));
    let average = Case {
        objects: OBJECTS / 4,
        linkage: Linkage::Average,
        ..measured(Measure::Hamming)
    };
    vec![
        usual.beside_numba("TS1 tree", 3.0),
        with(&|case| case.attributes = 3).beside_numba("TS1 tree", 3.0),
        with(&|case| case.attributes = 30).beside_numba("TS1 tree", 3.0),
        with(&|case| case.is_weighted = true).beside_numba("TS1 tree, weighted", 3.0),
        with(&|case| case.power = 12).beside_numba("TS1 tree, power 12", 1.0),
        by_length(tied).beside_numba("TS1 tree, five levels", 1.0),
        by_length(grouped).beside_numba("TS1 tree, groups with duplicates", 1.0),
        measured(Measure::Ts2).workload("TS2 tree"),
        measured(Measure::Ts3).workload("TS3 tree"),
        measured(Measure::Ts4).workload("TS4 tree"),
        measured(Measure::Hamming).beside_fastcluster("Hamming (city-block) tree"),
        measured(Measure::Euclidean).beside_fastcluster("Euclidean tree"),
        average.beside_fastcluster("Hamming, average linkage"),
        large(100_000).workload("TS1 tree, groups").growing(),
        large(1_000_000).workload("TS1 tree, groups"),
    ]
}
