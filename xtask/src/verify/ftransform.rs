//! The times of day, and the sets that the paper builds from its three printed transforms.

use anyhow::{Context, Result};
use ftrans::{BasicFunction, Label, Levels, times_of_day};

use super::{Computed, input_rows};

const LEVELS: &str = include_str!("../../papers/ftransform/levels.csv");
const PARTITIONS: &str = "Electricity, partitions";

pub(super) fn compute(computed: &mut Computed) -> Result<()> {
    let day = times_of_day();
    for BasicFunction { name, trapezoid } in day.functions() {
        computed.insert("Example 1", name, trapezoid);
    }
    let mut covers = true;
    for minute in 0..24 * 60 {
        covers &= !day
            .memberships(f64::from(minute) / 60.0)?
            .support()
            .is_empty();
    }
    computed.insert("Example 1", "the classes cover the day", covers);

    let mut classes = Vec::new();
    for row in input_rows(LEVELS)? {
        let levels = Levels {
            lower: row[1].parse()?,
            mean: row[2].parse()?,
            upper: row[3].parse()?,
            is_replaced: false,
        };
        for (name, set) in Label::NAMES.into_iter().zip(levels.sets()?) {
            computed.insert(PARTITIONS, format!("{}, {name}", row[0]), set);
        }
        classes.push((row[0].clone(), levels));
    }
    for (name, levels) in &classes {
        for (other, Levels { mean, .. }) in &classes {
            let [low, medium, high] = levels.sets()?.map(|set| set.membership(*mean));
            let best = [low?, medium?, high?].into_iter().zip(Label::NAMES).max();
            let place = format!("the mean of {other}, in the {name}");
            computed.insert(PARTITIONS, place, best.context("there are no sets")?.1);
        }
    }
    Ok(())
}
