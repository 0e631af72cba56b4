//! The fast paths against plain versions, at each vector level of this machine.

mod plain;

use fastrand::Rng;
use fearless_simd::Level;
use ndarray::{Array3, Axis};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{Edge, Linkage, Measure, Refusal, Similarity, SimilarityMatrix, Table};

/// The kinds of data that strain a bound or the tie rule.
#[derive(Clone, Copy, Debug)]
enum Kind {
    Uniform,
    Levels,
    Crisp,
    /// Three groups, with noise of this size.
    Groups(f64),
    /// Grades so small that a high power leaves a few steps of the grid.
    Faint,
}

#[derive(Clone, Debug)]
struct Case {
    seed: u64,
    kind: Kind,
    objects: usize,
    power: u32,
    measure: Measure,
    refusal: Refusal,
    weights: Vec<f64>,
}

impl Case {
    fn grades(&self, objects: usize, seed: u64) -> Array3<f64> {
        let mut rng = Rng::with_seed(seed);
        let mut grades = Array3::zeros((objects, self.weights.len(), 3));
        let faint = 3e-15_f64.powf(f64::from(self.power).recip());
        for mut object in grades.outer_iter_mut() {
            let mut group = Rng::with_seed(rng.u64(..3));
            for mut cell in object.outer_iter_mut() {
                let mut left = 1.0;
                for grade in &mut cell {
                    let share = match self.kind {
                        Kind::Uniform => rng.f64(),
                        Kind::Levels => f64::from(rng.u8(..2)) * 0.5,
                        Kind::Crisp => f64::from(rng.bool()),
                        Kind::Groups(noise) => group.f64() * (1.0 - noise) + rng.f64() * noise,
                        Kind::Faint => rng.f64() * faint,
                    };
                    *grade = share * left;
                    left -= *grade;
                }
            }
        }
        grades
    }

    fn table(&self, objects: usize, seed: u64) -> Table {
        Table::new(self.grades(objects, seed).view(), Some(self.power)).unwrap()
    }

    fn similarity(&self, level: Level) -> Similarity<'static> {
        let mut similarity = (Similarity::new(self.measure))
            .refusal(self.refusal)
            .weights(self.weights.clone());
        similarity.level = level;
        similarity
    }
}

fn cases(objects: std::ops::Range<usize>) -> impl Strategy<Value = Case> {
    let kinds = select(&[
        Kind::Uniform,
        Kind::Levels,
        Kind::Crisp,
        Kind::Groups(0.1),
        Kind::Groups(1e-7),
        Kind::Groups(1e-15),
        Kind::Faint,
    ]);
    let weights = prop::collection::vec(select(&[1.0, 1.0, 1.0, 0.0, 0.3, 2.0, 1e-9]), 0..6);
    let options = (
        select(Measure::ALL),
        select(&[Refusal::Standard, Refusal::Norm]),
    );
    let powers = select(&[1, 1, 2, 3, 20]);
    (any::<u64>(), kinds, objects, powers, options, weights).prop_map(
        |(seed, kind, objects, power, (measure, refusal), mut weights)| {
            weights.push(1.0);
            Case {
                seed,
                kind,
                objects,
                power,
                measure,
                refusal,
                weights,
            }
        },
    )
}

/// The best level of this machine, and each one below it.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        best.as_avx512().map(Level::Avx512),
        best.as_avx2().map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_sse2().map(Level::Sse2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [Some(best)];
    levels.into_iter().flatten().collect()
}

/// Returns the matrix, and its tree.
fn check_tree(case: &Case) -> (SimilarityMatrix, Vec<Edge>) {
    let table = case.table(case.objects, case.seed);
    let matrix = case.similarity(Level::new()).matrix(&table).unwrap();
    let expected = plain::kruskal(matrix.view());
    for level in levels() {
        let tree = case.similarity(level).spanning_tree(&table).unwrap();
        assert_eq!(tree.edges(), expected, "{level:?}");
    }
    (matrix, expected)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn measures_follow_their_definitions(case in cases(0..6)) {
        let table = case.table(case.objects, case.seed);
        let objects: Vec<_> = table.objects().collect();
        let best = case.similarity(Level::new());
        let matrix = best.matrix(&table)?;
        for ((a, b), &value) in matrix.view().indexed_iter() {
            let (measure, refusal) = (case.measure, case.refusal);
            let expected = plain::similarity(measure, refusal, &case.weights, objects[a], objects[b]);
            prop_assert!((value - expected).abs() < 1e-13, "{value} for {expected}");
            prop_assert_eq!(best.between(&table, a, b)?, value);
        }
        prop_assert_eq!(&SimilarityMatrix::new(matrix.view())?, &matrix);
        for level in levels() {
            prop_assert_eq!(&case.similarity(level).matrix(&table)?, &matrix);
        }
    }

    #[test]
    fn the_order_of_the_attributes_changes_no_bit(case in cases(0..8)) {
        let mut grades = case.grades(case.objects, case.seed);
        let matrix = case.similarity(Level::new()).matrix(&case.table(case.objects, case.seed))?;
        let mut reversed = case.clone();
        reversed.weights.reverse();
        grades.invert_axis(Axis(1));
        let table = Table::new(grades.view(), Some(case.power))?;
        prop_assert_eq!(reversed.similarity(Level::new()).matrix(&table)?, matrix);
    }

    #[test]
    fn small_trees_are_kruskals(case in cases(0..24)) {
        let (matrix, expected) = check_tree(&case);
        prop_assert_eq!(matrix.tree(Linkage::Single)?.edges().to_vec(), expected);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(8))]

    #[test]
    fn trees_of_many_leaves_are_kruskals(case in cases(130..290)) {
        check_tree(&case);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(50))]

    #[test]
    fn matches_are_the_best_of_all_patterns(
        case in cases(1..400),
        queries in select(&[0_usize, 1, 2, 3, 3, 3, 18]),
        top in select(&[1, 2, 7, 70]),
    ) {
        let patterns = case.table(case.objects, case.seed);
        // Queries of another kind lie outside the range of the patterns.
        let kind = if case.seed % 2 == 0 { Kind::Uniform } else { case.kind };
        let queries = Case { kind, ..case.clone() }.table(queries, !case.seed);
        // When every pattern is wanted, no bound can drop one.
        let all = case.similarity(Level::new()).matches(&patterns, &queries, usize::MAX)?;
        prop_assert_eq!(all.len(), queries.object_count() * case.objects);
        let mut expected = Vec::new();
        for (query, matches) in queries.objects().zip(all.chunks(case.objects)) {
            prop_assert!(matches.is_sorted_by_key(|found| (-found.similarity, found.pattern)));
            for found in matches {
                let pattern = patterns.row(found.pattern);
                let plain = plain::similarity(case.measure, case.refusal, &case.weights, query, pattern);
                prop_assert!((found.similarity - plain).abs() < 1e-13);
            }
            expected.extend(matches.iter().take(top).copied());
        }
        for level in levels() {
            prop_assert_eq!(&case.similarity(level).matches(&patterns, &queries, top)?, &expected);
        }
    }
}
