//! The concepts of a small context, a walk in its lattice, and its implications.
#![allow(clippy::print_stdout)]

use fca::{Basis, Context, Miner};

fn main() -> fca::Result<()> {
    let context = Context::from_cells(
        ["bat", "duck", "otter", "owl", "penguin"],
        ["flies", "swims", "has feathers", "has fur"],
        [
            ["X", ".", ".", "X"],
            ["X", "X", "X", "."],
            [".", "X", ".", "X"],
            ["X", ".", "X", "."],
            [".", "X", "X", "."],
        ],
    )?;

    let lattice = Miner::new().lattice(&context)?;
    let swimmers = lattice.attribute_concept(1)?;
    println!("Directly below {}:", lattice.concepts()[swimmers]);
    for &lower in lattice.lower_neighbours(swimmers)? {
        println!("  {}", lattice.concepts()[lower]);
    }

    let names = |attributes: &[usize]| {
        let names = attributes.iter().map(|&m| context.attributes()[m].as_str());
        names.collect::<Vec<_>>().join(", ")
    };
    println!("Every rule that holds follows from these:");
    for rule in &Basis::new().canonical(&context)? {
        let (premise, conclusion) = (names(&rule.premise), names(&rule.conclusion));
        println!("  {premise} → {conclusion} (support {})", rule.support);
    }
    Ok(())
}
