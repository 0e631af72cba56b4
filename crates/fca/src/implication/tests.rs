use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fearless_simd::{Level, Simd};
use proptest::collection::vec;
use proptest::prelude::*;

use super::{Basis, Implication, Implications};
use crate::{Context, Error, Progress, Share, Stopped};

type Pairs = BTreeSet<(Vec<usize>, Vec<usize>)>;

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lower = [
        best.as_avx2().map(Simd::level),
        best.as_sse4_2().map(Simd::level),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let lower = [None];
    let all = lower.into_iter().flatten();
    all.chain([best, Level::baseline()]).collect()
}

fn contexts() -> impl Strategy<Value = Context> {
    (0..8_usize, 0.1..0.9).prop_flat_map(|(width, density)| {
        vec(vec(prop::bool::weighted(density), width), 0..12).prop_map(move |rows| {
            let rows = rows.iter().map(|row| (0..width).filter(|&m| row[m]));
            Context::from_rows(width, rows).unwrap()
        })
    })
}

fn random(objects: usize, attributes: usize, density: f64) -> Context {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut row = || Vec::from_iter((0..attributes).filter(|_| rng.f64() < density));
    Context::from_rows(attributes, (0..objects).map(|_| row())).unwrap()
}

/// All sets of attributes, each after its subsets.
fn subsets(count: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..1_u32 << count).map(move |bits| (0..count).filter(|m| bits >> m & 1 == 1).collect())
}

fn within(a: &[usize], b: &[usize]) -> bool {
    a.iter().all(|m| b.contains(m))
}

fn pairs(implications: &[Implication]) -> Pairs {
    let pair = |each: &Implication| (each.premise.clone(), each.conclusion.clone());
    implications.iter().map(pair).collect()
}

/// A pseudo-intent is not closed, and holds the closure of each smaller one.
fn basis_by_definition(context: &Context) -> Vec<Implication> {
    let mut basis: Vec<Implication> = Vec::new();
    for set in subsets(context.attribute_count()) {
        let closure = context.attribute_closure(set.clone()).unwrap();
        let respects = |i: &Implication| !within(&i.premise, &set) || within(&i.conclusion, &set);
        if closure != set && basis.iter().all(respects) {
            basis.push(Implication::new(set, closure).measured(context).unwrap());
        }
    }
    basis
}

/// The basis by Ganter's next closure, for contexts with too many subsets.
fn basis_by_next_closure(context: &Context) -> Pairs {
    let count = context.attribute_count();
    let mut basis = Implications::new(count, []).unwrap();
    let mut next = Some(Vec::new());
    while let Some(set) = next {
        let closure = context.attribute_closure(set.clone()).unwrap();
        if closure != set {
            let grown = basis.into_vec().into_iter();
            let grown = grown.chain([Implication::new(set.clone(), closure)]);
            basis = Implications::new(count, grown).unwrap();
        }
        next = (0..count).rev().filter(|m| !set.contains(m)).find_map(|m| {
            let start = &set[..set.partition_point(|&before| before < m)];
            let closed = basis.closure(start.iter().copied().chain([m])).unwrap();
            (closed[start.len()] == m).then_some(closed)
        });
    }
    pairs(&basis)
}

proptest! {
    #[test]
    fn the_basis_is_the_frequent_pseudo_intents(context in contexts(), floor in 0..4_usize) {
        let mut expected = basis_by_definition(&context);
        expected.retain(|implication| implication.support >= floor);
        expected.sort_by(Implication::listing_order);
        for level in levels() {
            let basis = Basis::new().min_support(floor).canonical_at(level, &context)?;
            prop_assert_eq!(&basis[..], &expected[..]);
        }
    }

    #[test]
    fn the_basis_closes_sets_as_the_context_does(context in contexts()) {
        let basis = Basis::new().canonical(&context)?;
        for set in subsets(context.attribute_count()) {
            let closure = context.attribute_closure(set.clone())?;
            prop_assert_eq!(basis.entails(set.clone(), 0..context.attribute_count().min(2))?,
                (0..context.attribute_count().min(2)).all(|m| closure.contains(&m)));
            prop_assert_eq!(basis.closure(set)?, closure);
        }
    }

    #[test]
    fn minimising_gives_the_basis_of_the_models(
        sides in vec((vec(0..6_usize, 0..4), vec(0..6_usize, 0..3)), 0..10),
    ) {
        let given = Implications::new(6, sides.into_iter().map(|(a, b)| Implication::new(a, b)))?;
        let models = subsets(6).filter(|set| {
            given.iter().all(|i| !within(&i.premise, set) || within(&i.conclusion, set))
        });
        let expected = basis_by_definition(&Context::from_rows(6, models)?);
        let minimised = given.minimised()?;
        prop_assert_eq!(minimised.len(), expected.len());
        prop_assert_eq!(pairs(&minimised), pairs(&expected));
    }

    #[test]
    fn rules_join_neighbouring_intents(context in contexts(), floor in 0..4_usize, fifths in 0..6_u64) {
        let intents: Vec<_> = subsets(context.attribute_count())
            .filter(|set| context.attribute_closure(set.clone()).unwrap() == *set)
            .collect();
        let below = |a: &Vec<usize>, b: &Vec<usize>| a != b && within(a, b);
        let mut expected = Vec::new();
        for (a, b) in intents.iter().flat_map(|a| intents.iter().map(move |b| (a, b))) {
            if below(a, b) && !intents.iter().any(|c| below(a, c) && below(c, b)) {
                expected.push(Implication::new(a.clone(), b.clone()).measured(&context)?);
            }
        }
        expected.retain(|rule| rule.support >= floor.max(1) && rule.confidence >= fifths as f64 / 5.0);
        expected.sort_by(Implication::listing_order);
        let basis = Basis::new().min_support(floor).min_confidence(Share::new(fifths, 5)?);
        prop_assert_eq!(basis.luxenburger(&context)?, expected);
    }
}

#[test]
fn wide_and_tall_contexts_agree_with_next_closure() {
    for context in [
        random(4, 70, 0.5),
        random(2, 140, 0.6),
        random(150, 11, 0.4),
    ] {
        let expected = basis_by_next_closure(&context);
        for level in levels() {
            let basis = Basis::new().canonical_at(level, &context).unwrap();
            assert_eq!(pairs(&basis), expected);
        }
    }
}

#[test]
fn a_sparse_context_keeps_its_frequent_implications() {
    let context = random(60, 90, 0.05);
    let whole = Basis::new().canonical(&context).unwrap();
    for floor in [1, 2] {
        let frequent = whole.iter().filter(|each| each.support >= floor);
        let basis = Basis::new().min_support(floor).canonical(&context).unwrap();
        assert!(!basis.is_empty() && basis.iter().eq(frequent));
    }
}

#[test]
fn limits_and_callbacks_end_the_search() {
    let context = random(20, 10, 0.5);
    let size = Basis::new().canonical(&context).unwrap().len();
    assert!(Basis::new().limit(size).canonical(&context).is_ok());
    let refused = Basis::new().limit(size - 1).canonical(&context);
    assert!(matches!(refused, Err(Error::Limit { limit, .. }) if limit == size - 1));

    let contranominal = (0..60).map(|g| (0..60).filter(move |&m| m != g));
    let endless = Context::from_rows(60, contranominal).unwrap();
    let stopped = Basis::new().progress(Progress::new(&|_| ControlFlow::Break(())));
    assert_eq!(stopped.canonical(&endless), Err(Stopped.into()));
}

#[test]
fn stray_attributes_are_errors() {
    let stray = Implication::new([0], [3]);
    assert!(stray.measured(&random(2, 3, 0.5)).is_err());
    assert!(Implications::new(3, [stray.clone()]).is_err());
    let set = Implications::new(4, [stray]).unwrap();
    assert!(set.closure([4]).is_err() && set.entails([0], [4]).is_err());
}
