//! Compresses a made-up height map, and fills a hole in it.

#![allow(clippy::print_stdout, reason = "an example shows its result")]

use ftrans::GridTransform;
use ndarray::Array2;

fn main() -> ftrans::Result<()> {
    let height = |(row, column): (usize, usize)| {
        100.0 * (row as f64 / 40.0).sin() * (column as f64 / 60.0).cos()
    };
    let terrain = Array2::from_shape_fn((300, 400), height);
    let worst_error = |grid: Array2<f64>| {
        (grid - &terrain)
            .abs()
            .fold(0.0, |worst, &error| error.max(worst))
    };

    for degree in [0, 1] {
        let components = GridTransform::new(8).degree(degree).fit(&terrain)?;
        let (nodes, error) = (
            components.values().len(),
            worst_error(components.inverse()?),
        );
        println!(
            "Degree {degree}: {nodes} components for {} cells, off by {error:.2} at most",
            terrain.len()
        );
    }

    let mut survey = terrain.clone();
    for row in 100..112 {
        (200..230).for_each(|column| survey[[row, column]] = f64::NAN);
    }
    let filled = GridTransform::new(8).degree(1).fill(&survey)?;
    println!(
        "The filled hole is off by {:.2} at most",
        worst_error(filled)
    );
    Ok(())
}
