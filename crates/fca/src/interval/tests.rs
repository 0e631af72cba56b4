//! The vector kernel, on every level that this machine has.

use fearless_simd::Level;

use super::matches::Matches;
use crate::{Context, Indices};

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_avx2().map(Level::Avx2));
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
    }
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

#[test]
fn counts_agree_with_counting_row_by_row() {
    let mut random = fastrand::Rng::with_seed(4);
    let shapes = [
        (0, 3, 1, 0.5),
        (64, 3, 0, 0.5),
        (65, 9, 7, 0.9),
        (200, 40, 33, 0.5),
        (130, 40, 16, 1.0),
        (300, 400, 6, 0.005),
        (17_000, 12, 10, 0.4),
        (132_000, 3, 1, 0.4),
    ];
    for (objects, attributes, size, density) in shapes {
        let mut row = || (0..attributes).filter(|_| random.f64() < density).collect();
        let rows: Vec<Vec<usize>> = (0..objects).map(|_| row()).collect();
        let context = Context::from_rows(attributes, rows.clone()).unwrap();
        let (intent, others): (Vec<_>, _) = ((0..size).collect(), [size, size + 1]);
        let count_of = |object: usize| rows[object].partition_point(|&at| at < size);
        let having =
            |set: &[usize], other| set.iter().filter(|&&at| context.has(at, other)).count();

        for level in levels() {
            let matches = Matches::at_level(level, &context, &intent);
            let table = matches.tabulate(&others, 0);
            for least in [size / 2, size.saturating_sub(1)] {
                assert_eq!(
                    matches.tabulate(&others, least)[3 * least..],
                    table[3 * least..]
                );
            }
            for (count, row) in table.chunks(3).enumerate() {
                let exact: Vec<_> = (0..objects).filter(|&at| count_of(at) == count).collect();
                let at_least = (0..objects).filter(|&at| count_of(at) >= count);
                let [a, b] = others.map(|other| having(&exact, other));
                assert_eq!(row, [exact.len(), a, b], "{level:?}, {objects} objects");
                assert!(Indices::of_bits(&matches.at_least(count)).eq(at_least));
                let set = matches.exactly(count);
                assert!(Indices::of_bits(&set).eq(exact));
                assert_eq!(matches.overlaps(&[set], &others), ndarray::array![[a], [b]]);
            }
        }
    }
}
