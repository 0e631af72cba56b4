//! Learns what a high load is for each time of day and season, from a made-up year.

#![allow(clippy::print_stdout, reason = "an example shows its result")]

use std::f64::consts::TAU;

use ftrans::{FTransform, Partition, Points, times_of_day};
use ndarray::Array2;

fn main() -> ftrans::Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let hour_and_day = Array2::from_shape_fn((365 * 24, 2), |(hour, column)| {
        [hour % 24, hour / 24][column] as f64
    });
    let load = hour_and_day.map_axis(ndarray::Axis(1), |x| {
        30.0 - 5.0 * (TAU * (x[0] - 3.0) / 24.0).cos()
            + 4.0 * (TAU * x[1] / 365.0).cos()
            + 3.0 * random.f64()
    });

    let seasons: Partition =
        "Summer: (60, 120, 245, 305); Winter: (245, 305, 425, 485); period 365".parse()?;
    let transform = FTransform::new(times_of_day()).by(seasons);
    let partition = transform.fit_contextual(Points::new(&hour_and_day, &load)?)?;

    for (name, levels) in partition.components().names().zip(partition.iter()) {
        if let Some(levels) = levels {
            println!(
                "{name:24} low up to {:.1}, high from {:.1}",
                levels.lower, levels.upper
            );
        }
    }
    for (when, x) in [
        ("a summer night", [3.0, 180.0]),
        ("a winter noon", [12.0, 10.0]),
    ] {
        if let Some(label) = partition.label(&x, 30.0)? {
            println!("On {when}, a load of 30 is {}.", label.name());
        }
    }
    Ok(())
}
