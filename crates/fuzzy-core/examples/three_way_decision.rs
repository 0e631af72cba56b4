//! From costs given in words to a decision for each of several probabilities.
#![allow(clippy::print_stdout)]

use fuzzy_core::{Losses, Result, Scale};

fn main() -> Result<()> {
    let cost: Scale = "none, slight, moderate, high, severe".parse()?;
    let term = |name| cost.term(name);
    let losses = Losses::from_terms([
        term("none")?,
        term("slight")?,
        term("high")?,
        term("severe")?,
        term("slight")?,
        term("none")?,
    ])?;
    let thresholds = losses.thresholds();
    println!("α = {}, β = {}", thresholds.alpha(), thresholds.beta());
    for members in [2, 5, 8] {
        println!(
            "{members} of 10: {}",
            thresholds.region_of_share(members, 10).action()
        );
    }
    Ok(())
}
