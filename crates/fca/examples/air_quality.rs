//! From made-up daily readings to a lattice of pollutants, and to the size of the full lattice.
//! With the `draw` feature it also prints the lattice for Graphviz.
#![allow(clippy::print_stdout, reason = "an example shows its results")]

use std::f64::consts::TAU;

use fca::{Bands, Degree, FullLattice, Miner, ReadingAccumulator, Seasons, season};

const MONTHS: [&str; 12] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
];
/// Each pollutant, and the part of the year that has passed at its peak.
const POLLUTANTS: [(&str, f64); 3] = [("PM2.5", 0.03), ("NO2", 0.96), ("O3", 0.54)];
/// Each station, and its mean level of each pollutant.
const STATIONS: [(&str, [f64; 3]); 3] = [
    ("harbour", [95.0, 80.0, 65.0]),
    ("ring road", [85.0, 110.0, 60.0]),
    ("hill park", [60.0, 55.0, 90.0]),
];

fn main() -> fca::Result<()> {
    let bands = Bands {
        acceptable: "(-inf, -inf, 35, 75)".parse()?,
        uncertain: "(35, 75, 115, 150)".parse()?,
        unacceptable: "(115, 150, inf, inf)".parse()?,
    };
    let mut readings = ReadingAccumulator::new(POLLUTANTS.map(|(name, _)| (name, bands)));
    let mut random = fastrand::Rng::with_seed(1);
    for (station, means) in STATIONS {
        for day in 0..4 * 365 {
            let place = f64::from(day % 365) / 365.0;
            let values = [0, 1, 2].map(|at| {
                let seasonal = 1.0 + 0.5 * (TAU * (place - POLLUTANTS[at].1)).cos();
                Some(means[at] * seasonal * (0.3 + 1.4 * random.f64()))
            });
            readings.add(station, Degree::new(place)?, &values)?;
        }
    }
    let table = readings.finish(Seasons::default())?;
    let air = &table.context;

    for ((station, pollutant), value) in air.values().indexed_iter() {
        let month = |place: Degree| MONTHS[(12.0 * place.get()) as usize % 12];
        println!(
            "{} at the {} is unacceptable to a mean degree of {:.2}, worst in {}",
            air.attributes()[pollutant],
            air.objects()[station],
            value.falsity.amplitude.get(),
            season(value.falsity, table.start).map_or("no season", month),
        );
    }

    let lattice = Miner::new().lattice(air)?;
    println!(
        "\n{} concepts, {} covers",
        lattice.concept_count(),
        lattice.cover_count()
    );
    for concept in lattice.concepts() {
        let names: Vec<_> = concept
            .generator()
            .iter()
            .map(|&at| POLLUTANTS[at].0)
            .collect();
        println!("  support {:.2}: {names:?}", concept.support());
    }
    println!(
        "The full lattice has {} concepts.",
        FullLattice::new(air)?.count()?
    );
    // `simclust` clusters the stations by these numbers.
    println!("As picture fuzzy numbers:\n{:.2}", air.picture()?);
    #[cfg(feature = "draw")]
    println!(
        "{}",
        fca::draw::Drawer::new()
            .draw(&lattice, Into::into)?
            .to_dot()
    );
    Ok(())
}
