//! Graded concepts of a made-up table of degrees, under both logics.
#![allow(clippy::print_stdout)]

use fca::{GradedContext, GradedMiner, Logic};
use ndarray::array;

fn main() -> fca::Result<()> {
    let context = GradedContext::new(
        ["coast", "hills", "city"],
        ["warm", "cheap", "quiet"],
        array![[1.0, 0.5, 0.0], [0.5, 0.5, 1.0], [0.5, 0.0, 0.0]].view(),
    )?;
    for logic in [Logic::Godel, Logic::Lukasiewicz] {
        println!("{logic}");
        for concept in GradedMiner::new()
            .logic(logic)
            .min_support(1.5)
            .collect(&context)?
        {
            println!("  {:3} {concept}", concept.support());
        }
    }
    Ok(())
}
