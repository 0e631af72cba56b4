//! Seeded contexts for the miner.

use fastrand::Rng;
use fca::{Context, Result};

const SEED: u64 = 3;

/// Each cell is a cross with probability `density`.
pub fn random(objects: usize, attributes: usize, density: f64) -> Result<Context> {
    let mut rng = Rng::with_seed(SEED);
    let row = |_| Vec::from_iter((0..attributes).filter(|_| rng.f64() < density));
    Context::from_rows(attributes, (0..objects).map(row))
}

/// A table of categories, scaled nominally, like a survey of species. Each object is one of 20
/// kinds, and a kind allows one or two of each column's five values.
pub fn species(objects: usize, columns: usize) -> Result<Context> {
    const VALUES: usize = 5;
    let mut rng = Rng::with_seed(SEED);
    let mut allowed = |_| {
        let usual = rng.usize(..VALUES).min(rng.usize(..VALUES));
        [
            usual,
            if rng.f64() < 0.45 {
                rng.usize(..VALUES)
            } else {
                usual
            },
        ]
    };
    let kinds: Vec<Vec<_>> = (0..20)
        .map(|_| (0..columns).map(&mut allowed).collect())
        .collect();
    let row = |object: usize| {
        let kind = kinds[object % kinds.len()].iter().enumerate();
        Vec::from_iter(kind.map(|(column, values)| VALUES * column + values[rng.usize(..2)]))
    };
    Context::from_rows(VALUES * columns, (0..objects).map(row))
}

/// Answers to yes-or-no questions, with an attribute for each answer. Most questions are lopsided,
/// so there are very many concepts with large extents.
pub fn answers(objects: usize, questions: usize) -> Result<Context> {
    let mut rng = Rng::with_seed(SEED);
    let mut answer = |question: usize| {
        let rarity = 0.5 * ((question + 1) as f64 / questions as f64).powf(1.5);
        2 * question + usize::from(rng.f64() < rarity)
    };
    let rows = (0..objects).map(|_| Vec::from_iter((0..questions).map(&mut answer)));
    Context::from_rows(2 * questions, rows)
}

/// Shopping baskets of about ten items, whose popularity follows Zipf's law.
pub fn baskets(objects: usize, items: usize) -> Result<Context> {
    let mut rng = Rng::with_seed(SEED);
    let row = |_| {
        let size = 1 + (-10.0 * (1.0 - rng.f64()).ln()) as usize;
        Vec::from_iter(
            (0..size).map(|_| ((items as f64 / 2.0 + 1.0).powf(rng.f64()) * 2.0) as usize - 2),
        )
    };
    Context::from_rows(items, (0..objects).map(row))
}

/// Each object lacks one attribute, so all 2ⁿ sets of attributes are intents.
pub fn contranominal(n: usize) -> Result<Context> {
    Context::from_rows(
        n,
        (0..n).map(|object| (0..n).filter(move |&other| other != object)),
    )
}

/// Each object has one attribute more than the last, so the concepts form a chain.
pub fn chain(n: usize) -> Result<Context> {
    Context::from_rows(n, (0..n).map(|object| 0..=object))
}
