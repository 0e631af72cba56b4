//! Counts two shards of made-up loans apart, merges them, and decides a new application.

#![allow(clippy::print_stdout, reason = "an example shows its result")]

use roughdec::{Grouping, HoldOut, Result, Schema, TableAccumulator, ThreeWay};

/// Older and richer borrowers repay more often.
fn shard(schema: &Schema, seed: u64) -> Result<TableAccumulator> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut counts = TableAccumulator::new(schema);
    for _ in 0..50_000 {
        let (age, income) = (random.u32(18..80), random.u32(10..90));
        let repaid = age + 2 * income + random.u32(..60) > 170;
        counts.add([age, income, repaid.into()])?;
    }
    Ok(counts)
}

fn main() -> Result<()> {
    let schema = Schema::new(["age", "income"], "repaid")?
        .grouping("age", Grouping::Cuts("35,55".parse()?))?
        .grouping("income", Grouping::Cuts("30,50,70".parse()?))?;
    let mut counts = shard(&schema, 1)?;
    counts.merge(&shard(&schema, 2)?)?;
    let table = counts.finish();
    println!(
        "{} loans in {} rows",
        table.object_count(),
        table.row_count()
    );

    let losses = "0,2,6,8,2,0".parse()?;
    let three_way = ThreeWay::from_losses(losses).target(1);
    for rule in three_way.rules(&table)? {
        println!("{rule}");
    }

    let evaluation = HoldOut::new("30%".parse()?).evaluate(&three_way, &table)?;
    let (ours, two_way) = (evaluation.outcomes(), evaluation.two_way(losses));
    println!(
        "mean loss {:.2}, or {:.2} without deferring",
        ours.mean_loss(losses),
        two_way.mean_loss(losses)
    );

    let model = three_way.fit(&table)?;
    println!(
        "aged 44, earning 75: {}",
        model.predict(&[44, 75])?.region.action()
    );
    Ok(())
}
