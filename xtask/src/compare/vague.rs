//! Neutrosophic lattices and interval decisions. No other program does these, so each is timed
//! against the least work that would do.

use std::hint::black_box;
use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use benches::vague::{DECISIONS, losses, products, table};
use fca::{
    Context, DecisionRule, Interval, IntervalSearch, IntervalSpace, Miner, Poset, Recommender,
    Share,
};
use fearless_simd::{Level, dispatch};

use super::{Timing, Workload};

const OBJECTS: usize = 1_000_000;
const ATTRIBUTES: usize = 100;

pub(super) fn workloads(_data: Option<&Path>) -> Vec<Workload> {
    vec![
        lattice("58 concepts", 0.1),
        lattice("25,161 concepts", 0.4),
        query("3 conditions", 2..5, &DECISIONS),
        query("one deferral with its suggestion", 3..6, &DECISIONS[..1]),
        query("two deferrals with their suggestions", 3..6, &DECISIONS),
        query("two deferrals on half of the objects", 3..4, &DECISIONS),
        query("97 conditions", 3..100, &DECISIONS),
        sweep(),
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

fn query(kind: &str, conditions: Range<usize>, decisions: &'static [usize]) -> Workload {
    Workload::new(format!("recommend, 1,000,000×100, {kind}"), move |_| {
        let context = products(OBJECTS, ATTRIBUTES);
        let recommender = Recommender::new(decisions.to_vec(), losses());
        let conditions = Vec::from_iter(conditions.clone());
        Ok(move || {
            let answer = recommender.recommend(&context, &conditions)?;
            Ok(answer.decisions[0].evidence.support as f64)
        })
    })
    .peer("a bare pass over the bits", |_| bare_pass())
    .target(0.5)
}

/// Only reads a bit matrix of the same size, with the widest vectors.
fn bare_pass() -> Result<Timing> {
    let (words, level) = (
        Vec::from_iter(0..(OBJECTS * ATTRIBUTES / 64) as u64),
        Level::new(),
    );
    let timing = Timing::of(1, || {
        let words = black_box(&words).iter();
        Ok(dispatch!(level, _ => words.fold(0, |sum, word| sum ^ word)) as f64)
    })?;
    Ok(Timing {
        answer: None,
        ..timing
    })
}

fn sweep() -> Workload {
    let regional = || Recommender::new(DECISIONS, losses()).rule(DecisionRule::Regional);
    const CONDITIONS: [usize; 10] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
    Workload::new(
        "recommend, 1,000,000×100, all 101 values of α",
        move |_| {
            let context = products(OBJECTS, ATTRIBUTES);
            Ok(
                move || {
                    Ok(regional().sweep(&context, &CONDITIONS)?[ATTRIBUTES].decisions[0].gain())
                },
            )
        },
    )
    .peer("one α", move |_| {
        let (context, one) = (products(OBJECTS, ATTRIBUTES), regional().alpha(Share::ONE));
        Timing::of(1, || {
            Ok(one.recommend(&context, &CONDITIONS)?.trace[0].decisions[0].gain())
        })
    })
}

/// A step up and a step back. Each changes the threshold of the triples, so nearly every intent.
fn move_alpha() -> Workload {
    fn interval(hundredths: u64) -> Result<Interval> {
        Ok(Interval::new(Share::new(hundredths, 100)?, Share::ONE)?)
    }
    fn triples(context: &Context, hundredths: u64) -> Result<IntervalSpace<'_>> {
        Ok(IntervalSearch::new(interval(hundredths)?)
            .max_intent(3)
            .find(context)?)
    }
    fn checksum(space: &IntervalSpace<'_>) -> f64 {
        let sample = space
            .concepts()
            .take(10_000)
            .map(|concept| concept.upper_support);
        (space.concept_count() + sample.sum::<usize>()) as f64
    }
    Workload::new(
        "interval concepts, 100,000×100, up to triples, two steps of α",
        |_| {
            // The space borrows its context, and this process ends with the workload.
            let mut space = triples(Box::leak(Box::new(products(100_000, ATTRIBUTES))), 66)?;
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
