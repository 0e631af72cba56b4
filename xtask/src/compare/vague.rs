//! Neutrosophic lattices and interval concepts. No other program does these, so each is timed
//! against the least work that would do.

use std::path::Path;

use anyhow::Result;
use benches::vague::{products, table};
use fca::{Context, Interval, IntervalSearch, IntervalSpace, Miner, Poset, Share};

use super::{Timing, Workload};

const ATTRIBUTES: usize = 100;

pub(super) fn workloads(_data: Option<&Path>) -> Vec<Workload> {
    vec![
        lattice("58 concepts", 0.1),
        lattice("25,161 concepts", 0.4),
        move_alpha(),
    ]
}

fn lattice(kind: &str, noise: f64) -> Workload {
    fn size<C>(poset: &Poset<C>) -> f64 {
        (poset.concept_count() + poset.cover_count()) as f64
    }
    Workload::new(
        format!("neutrosophic lattice, 1,000×20, {kind}"),
        move |_| {
            let context = table(1000, 20, 100, noise);
            Ok(move || Ok(size(&*Miner::new().lattice(&context)?)))
        },
    )
    .peer("our miner on the derived context", move |_| {
        let derived = table(1000, 20, 100, noise).derived_context()?;
        Timing::of(1, || Ok(size(&*Miner::new().lattice(&derived)?)))
    })
    .target(0.5)
}

/// A step up and a step back. Each changes the threshold of the triples, so nearly every intent.
fn move_alpha() -> Workload {
    fn interval(hundredths: u64) -> Result<Interval> {
        Ok(Interval::new(Share::new(hundredths, 100)?, Share::ONE)?)
    }
    fn triples(context: &Context, hundredths: u64) -> Result<IntervalSpace> {
        Ok(IntervalSearch::new(interval(hundredths)?)
            .max_intent(3)
            .find(context)?)
    }
    fn checksum(space: &IntervalSpace) -> f64 {
        let sample = space
            .concepts()
            .take(10_000)
            .map(|concept| concept.upper_support);
        (space.concept_count() + sample.sum::<usize>()) as f64
    }
    Workload::new(
        "interval concepts, 100,000×100, up to triples, two steps of α",
        |_| {
            let mut space = triples(&products(100_000, ATTRIBUTES), 66)?;
            Ok(move || {
                let step = |alpha| {
                    space.move_to(interval(alpha)?)?;
                    Ok(checksum(&space))
                };
                [67, 66].map(step).into_iter().sum()
            })
        },
    )
    .peer("a rebuild", |_| {
        let context = products(100_000, ATTRIBUTES);
        let rebuild = |alpha| Ok(checksum(&triples(&context, alpha)?));
        Timing::of(1, || [67, 66].map(rebuild).into_iter().sum())
    })
}
