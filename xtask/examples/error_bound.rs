//! Simulates how often a bound of 5% on the error is broken, and how much it leaves decided.
//!
//! The objects are made up. Each has a number x, spread evenly over [0, 1], and a known chance of
//! being a member, so the true error of a region can be worked out.
#![allow(clippy::print_stdout)]

use rayon::prelude::*;
use roughdec::{DecisionTable, Method, Result, Schema, ThreeWay};

const BOUND: f64 = 0.05;
const TRIALS: u32 = 500;
const STEPS: u32 = 1_000;

type Chance = fn(f64) -> f64;

/// Whether the negative and the positive region break the bound, and the share that they decide.
fn trial(method: Method, chance: Chance, size: usize, seed: u32) -> Result<([bool; 2], f64)> {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let rows = (0..size).map(|_| {
        let x = random.f64();
        [x, f64::from(random.f64() < chance(x))]
    });
    let table = DecisionTable::from_rows(&Schema::new(["x"], "member")?, rows)?;
    let three_way = ThreeWay::within_error(BOUND.to_string().parse()?);
    let classifier = three_way.target(1).method(method).fit(&table)?;

    // The members and the size of each region, from negative to positive.
    let mut regions = [(0.0, 0.0); 3];
    for x in (0..STEPS).map(|step| (f64::from(step) + 0.5) / f64::from(STEPS)) {
        let (members, size) = &mut regions[classifier.predict(&[x])?.region as usize];
        (*members, *size) = (*members + chance(x), *size + 1.0);
    }
    let [(missed, rejected), _, (found, accepted)] = regions;
    let is_broken = [
        missed > BOUND * rejected,
        accepted - found > BOUND * accepted,
    ];
    Ok((is_broken, (rejected + accepted) / f64::from(STEPS)))
}

fn main() -> Result<()> {
    let chances: [(&str, Chance); 3] = [
        ("smooth", |x| 1.0 / (1.0 + (5.0 - 10.0 * x).exp())),
        ("1% wrong", |x| if x < 0.5 { 0.01 } else { 0.99 }),
        ("5.1% wrong", |x| if x < 0.5 { 0.051 } else { 0.949 }),
    ];
    println!(
        "| Truth | Method | Rows | Negative region broken | Positive region broken | Decided |"
    );
    for (name, chance) in chances {
        for method in [Method::Scores, Method::Ensemble] {
            for size in [500, 5_000] {
                let trials = (0..TRIALS)
                    .into_par_iter()
                    .map(|seed| trial(method, chance, size, seed));
                let trials: Vec<_> = trials.collect::<Result<_>>()?;
                let percent = |sum: f64| 100.0 * sum / f64::from(TRIALS);
                let [negative, positive] = [0, 1]
                    .map(|side| percent(trials.iter().map(|trial| f64::from(trial.0[side])).sum()));
                let decided = percent(trials.iter().map(|trial| trial.1).sum());
                println!(
                    "| {name} | {method:?} | {size} | {negative:.1}% | {positive:.1}% | {decided:.0}% |"
                );
            }
        }
    }
    Ok(())
}
