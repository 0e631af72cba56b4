//! Direct and then inverse transforms, beside Numba for series and OpenCV for images.

use std::fs;
use std::hint::black_box;
use std::path::Path;

use anyhow::Result;
use benches::ftrans::{image, series, uneven_nodes, uneven_triangles};
use ftrans::{FTransform, GridTransform, Points};
use ndarray::{Array1, Array2};
use serde_json::json;

use super::{Peers, Timing, Workload};

const POINTS: usize = 10_000_000;
const SIDE: usize = 2048;
/// Checksums look at cells this far apart, so that they take no time.
const STRIDE: usize = 101;

/// The data is all generated: no real series at hand is long enough to time.
pub(super) fn workloads(_data: Option<&Path>) -> Vec<Workload> {
    let mut workloads = Vec::new();
    for nodes in [5, 1000] {
        workloads.push(triangles(nodes, Output::Reused).target(2.0));
    }
    workloads.push(triangles(5, Output::New).target(2.0));
    workloads.push(contextual().target(2.0));
    for degree in [0, 1] {
        for (radius, target) in [(2, 5.0), (8, 5.0), (32, 2.0)] {
            workloads.push(grid(degree, radius).target(target));
        }
    }
    workloads
}

/// Where both we and the peer write the inverse. A new array adds the system's cost of fresh memory.
#[derive(Clone, Copy, PartialEq)]
enum Output {
    Reused,
    New,
}

fn triangles(nodes: usize, output: Output) -> Workload {
    let into = if output == Output::New {
        ", into a new array"
    } else {
        ""
    };
    let name = format!("{POINTS} points, {nodes} uneven triangles{into}");
    let workload = Workload::new(name, move |_| {
        let ((x, y), mut values) = (series(POINTS), Array1::zeros(POINTS));
        let transform = FTransform::new(uneven_triangles(nodes));
        Ok(move || {
            let components = transform.fit(Points::new(&x, &y)?)?;
            match output {
                Output::Reused => components.inverse_into(&x, &mut values)?,
                Output::New => values = components.inverse(&x)?,
            }
            Ok((0..POINTS)
                .step_by(STRIDE * STRIDE)
                .map(|index| values[index])
                .sum())
        })
    });
    let job = if output == Output::New {
        "new"
    } else {
        "reused"
    };
    let bare = move || {
        let ((x, y), mut values) = (series(POINTS), Array1::zeros(POINTS));
        move || {
            let scale = x.dot(&y);
            match output {
                Output::Reused => values.zip_mut_with(&x, |value, x| *value = scale * x),
                Output::New => values = &x * scale,
            }
            Ok(black_box(&values)[0])
        }
    };
    (workload.bare(bare)).peer("Numba", move |peers| numba(peers, job, POINTS, nodes))
}

fn contextual() -> Workload {
    const NODES: usize = 10;
    let count = POINTS / 5;
    let name = format!("Contextual partition, {count} points, {NODES} triangles");
    let workload = Workload::new(name, move |scale| {
        let (x, y) = series(count * scale);
        let transform = FTransform::new(uneven_triangles(NODES));
        Ok(move || {
            let partition = transform.fit_contextual(Points::new(&x, &y)?)?;
            Ok(partition
                .iter()
                .flatten()
                .map(|levels| levels.upper - levels.lower)
                .sum())
        })
    });
    let bare = move || {
        let (x, y) = series(count);
        move || Ok(x.dot(&y) + black_box(&x).dot(&y))
    };
    workload.growing().bare(bare).peer("Numba", move |peers| {
        numba(peers, "contextual", count, NODES)
    })
}

fn numba(peers: &Peers, job: &str, count: usize, nodes: usize) -> Result<Timing> {
    let (file, (x, y)) = (peers.scratch("series.f64"), series(count));
    fs::write(
        &file,
        x.iter()
            .chain(&y)
            .chain(&uneven_nodes(nodes))
            .flat_map(|number| number.to_le_bytes())
            .collect::<Vec<_>>(),
    )?;
    let job = json!({"job": job, "file": file, "count": count, "stride": STRIDE * STRIDE});
    peers.script("series.py", &["numba"], [job.to_string()])
}

fn grid(degree: usize, radius: usize) -> Workload {
    let name = format!("{SIDE} × {SIDE} image, degree {degree}, radius {radius}");
    let workload = Workload::new(name, move |_| {
        let (image, transform) = (image(SIDE, 0.0), GridTransform::new(radius).degree(degree));
        Ok(move || Ok(inner_checksum(&transform.smooth(&image)?)))
    });
    workload.peer("OpenCV", move |peers| {
        let file = peers.scratch("image.f32");
        fs::write(&file, image(SIDE, 0.0).iter().flat_map(|cell| cell.to_le_bytes()).collect::<Vec<_>>())?;
        let job = json!({"file": file, "side": SIDE, "degree": degree, "radius": radius, "stride": STRIDE});
        peers.script("images.py", &["opencv-contrib-python-headless"], [job.to_string()])
    })
}

/// OpenCV is wrong near the borders at degree 1, so they are left out. It sums in `f32`, so only
/// three decimals count.
fn inner_checksum(image: &Array2<f32>) -> f64 {
    let inner = || (STRIDE..SIDE - STRIDE).step_by(STRIDE);
    let cells = inner().flat_map(|row| inner().map(move |column| image[[row, column]]));
    (1000.0 * cells.map(|cell| f64::from(cell.abs())).sum::<f64>()).round()
}
