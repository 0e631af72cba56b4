//! Merges two raters' made-up descriptions of three materials, and recognises a sample among them.
#![allow(clippy::print_stdout, reason = "an example shows its result")]

use ndarray::array;
use simclust::{Mean, Measure, Similarity, Table};

const MATERIALS: [&str; 3] = ["granite", "pine", "rubber"];

fn main() -> simclust::Result<()> {
    // Is it hard, and is it heavy? Each answer is a Pythagorean pair: how true, and how false.
    let senior = array![
        [[0.9, 0.2], [0.9, 0.1]],
        [[0.5, 0.6], [0.2, 0.8]],
        [[0.1, 0.9], [0.5, 0.5]],
    ];
    let junior = array![
        [[0.8, 0.3], [0.8, 0.3]],
        [[0.6, 0.5], [0.3, 0.7]],
        [[0.2, 0.9], [0.4, 0.7]],
    ];
    let raters = [
        Table::new(senior.view(), None)?,
        Table::new(junior.view(), None)?,
    ];
    let patterns = Table::merge(&raters, &[2.0, 1.0], Mean::Arithmetic)?;

    let sample = Table::new(array![[[0.5, 0.5], [0.3, 0.7]]].view(), None)?;
    let similarity = Similarity::new(Measure::Ts4).weights([2.0, 1.0]);
    for found in similarity.matches(&patterns, &sample, 3)? {
        println!("{:8} {:.4}", MATERIALS[found.pattern], found.similarity);
    }
    Ok(())
}
