//! The miner and the covers against the definitions, on every vector level of this machine.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use fastrand::Rng;
use fearless_simd::Level;
use proptest::prelude::*;
use rstest::rstest;

use super::outlet::Flow;
use super::query::Query;
use super::support::Floor;
use super::{MinSupport, Miner, Support};
use crate::order::Side;
use crate::order::covers::Covers;
use crate::{Concept, Context, Error, Poset, Progress};

/// A concept as its extent and its intent.
type Plain = (Vec<usize>, Vec<usize>);

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lesser = [
        best.as_avx2().map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lesser = [None];
    let mut levels: Vec<Level> = lesser.into_iter().flatten().collect();
    levels.insert(0, best);
    levels.push(Level::baseline());
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

fn query(context: &Context, objects: usize, level: Level) -> Query<'_> {
    Query {
        whole: context,
        selection: None,
        floor: Floor {
            objects,
            weight: None,
        },
        limit: None,
        progress: Progress::default(),
        level,
    }
}

fn collect(query: &Query) -> Vec<Concept> {
    Concept::all_of(&query.store(Miner::DEFAULT_LIMIT).unwrap())
}

fn is_subset(a: &[usize], b: &[usize]) -> bool {
    a.len() <= b.len() && a.iter().all(|member| b.binary_search(member).is_ok())
}

/// The intents are the intersections of rows. The result is in the canonical order.
fn plain_concepts(context: &Context) -> Vec<Plain> {
    let rows: Vec<Vec<usize>> = context.rows().map(Iterator::collect).collect();
    let mut intents = BTreeSet::from([Vec::from_iter(0..context.attribute_count())]);
    for row in BTreeSet::from_iter(&rows) {
        let shared = |intent: &Vec<usize>| {
            intent
                .iter()
                .copied()
                .filter(|m| row.binary_search(m).is_ok())
                .collect()
        };
        intents.extend(intents.iter().map(shared).collect::<Vec<_>>());
    }
    let extent = |intent: &[usize]| {
        (0..rows.len())
            .filter(|&g| is_subset(intent, &rows[g]))
            .collect()
    };
    let mut concepts: Vec<Plain> = intents
        .into_iter()
        .map(|intent| (extent(&intent), intent))
        .collect();
    concepts.sort_by_key(|concept| Reverse(concept.0.len()));
    concepts
}

/// The pairs with nothing between them.
fn plain_covers(concepts: &[Plain]) -> Vec<(usize, usize)> {
    let is_above = |upper: usize, lower: usize| {
        upper < lower && is_subset(&concepts[upper].1, &concepts[lower].1)
    };
    let mut covers = Vec::new();
    for lower in 0..concepts.len() {
        let above: Vec<usize> = (0..lower).filter(|&upper| is_above(upper, lower)).collect();
        let direct = above
            .iter()
            .filter(|&&upper| !above.iter().any(|&between| is_above(upper, between)));
        covers.extend(direct.map(|&upper| (lower, upper)));
    }
    covers
}

/// A random core of `sides`, blown up with copies of its objects and attributes, and then given a
/// few rare attributes. So it can be tall, wide or sparse and still have few concepts.
fn context(
    seed: u64,
    sides: (usize, usize),
    density: f64,
    copies: (usize, usize),
    rare: usize,
) -> Context {
    let mut rng = Rng::with_seed(seed);
    let mut blown_up = |side: usize, copies: usize| {
        let extra = (0..copies.min(side * copies)).map(|_| rng.usize(..side));
        let mut origins: Vec<usize> = (0..side).chain(extra).collect();
        rng.shuffle(&mut origins);
        origins
    };
    let (objects, attributes) = (blown_up(sides.0, copies.0), blown_up(sides.1, copies.1));
    let core: Vec<bool> = (0..sides.0 * sides.1)
        .map(|_| rng.f64() < density)
        .collect();
    let row = |&g: &usize| -> Vec<usize> {
        let common = (0..attributes.len()).filter(|&m| core[g * sides.1 + attributes[m]]);
        common
            .chain((0..rare.min(4)).map(|_| attributes.len() + rng.usize(..rare)))
            .collect()
    };
    Context::from_rows(attributes.len() + rare, objects.iter().map(row)).unwrap()
}

/// Contexts for each layout, each width of the kernel, and the steps between them.
fn contexts() -> impl Strategy<Value = Context> {
    // The ranges of the objects, the attributes, the density, their copies and the rare attributes.
    let shapes = prop::strategy::Union::new([
        (
            0..9_usize,
            0..9_usize,
            0.0..1.0,
            0..3_usize,
            0..3_usize,
            0..1_usize,
        ),
        (60..200, 6..10, 0.2..0.9, 0..200, 0..4, 0..1),
        (2..8, 20..70, 0.1..0.9, 0..40, 0..1400, 0..1),
        (60..100, 5..8, 0.2..0.9, 0..9, 50..400, 0..1),
        (40..90, 60..400, 0.005..0.03, 0..300, 0..50, 0..1),
        (20..40, 2..6, 0.3..0.95, 50..150, 0..3, 150..900),
    ]);
    (any::<u64>(), shapes).prop_map(|(seed, (objects, attributes, density, tall, wide, rare))| {
        context(seed, (objects, attributes), density, (tall, wide), rare)
    })
}

fn floors() -> impl Strategy<Value = usize> {
    prop_oneof![Just(0_usize), 0..4_usize, 0..40_usize]
}

fn plain(concepts: &[Concept]) -> Vec<Plain> {
    concepts
        .iter()
        .map(|concept| (concept.extent(), concept.intent()))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn concepts_are_those_of_the_definition(context in contexts(), floor in floors()) {
        let mut expected = plain_concepts(&context);
        expected.retain(|concept| concept.0.len() >= floor);
        let sizes: Vec<_> = expected.iter().map(|(extent, intent)| (extent.len(), intent.clone())).collect();
        for level in levels() {
            let mut visited = Vec::new();
            query(&context, floor, level).visit(|found| {
                assert_eq!(found.intent_len(), found.intent().len());
                visited.push((found.support(), found.intent()));
                Flow::Descend
            })?;
            visited.sort_by(|a, b| b.0.cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
            prop_assert_eq!(&visited, &sizes);
        }
        prop_assert_eq!(plain(&Miner::new().min_support(floor).collect(&context)?), expected);
    }

    #[test]
    fn covers_are_those_of_the_definition(context in contexts(), floor in floors()) {
        let store = query(&context, floor, Level::new()).store(Miner::DEFAULT_LIMIT)?;
        let expected = plain_covers(&plain(&Concept::all_of(&store)));
        let ways = [(false, Side::Upper), (false, Side::Lower), (true, Side::Upper), (true, Side::Lower)];
        for (level, (is_transposed, side)) in levels().into_iter().flat_map(|level| ways.map(|way| (level, way))) {
            let covers = Covers { store: &store, level, limit: usize::MAX, progress: Progress::default() };
            let poset = Poset::from_links(vec![(); store.len()], covers.find_by(is_transposed, Some(side))?);
            prop_assert_eq!(poset, Poset::new(vec![(); store.len()], expected.clone())?, "{:?}", (is_transposed, side));
        }
    }

    #[test]
    fn a_floor_on_weights_keeps_the_heavy_concepts(context in contexts(), seed: u64, quarters in 0..40_u8) {
        let mut rng = Rng::with_seed(seed);
        let weights: Vec<f64> = (0..context.object_count()).map(|_| f64::from(rng.u8(..5)) / 4.0).collect();
        let floor = f64::from(quarters) / 4.0;
        let mut expected = plain(&Miner::new().collect(&context)?);
        expected.retain(|concept| concept.0.iter().map(|&g| weights[g]).sum::<f64>() >= floor);
        let support = Support::Weighed { weights, base: 0.0 };
        let floor = MinSupport::Sum(floor).floor(&support, context.object_count())?;
        prop_assert_eq!(plain(&collect(&Query { floor, ..query(&context, 0, Level::new()) })), expected);
    }
}

/// Thousands of rows, so that some subproblems stay on their parent's table.
#[rstest]
#[case::narrow(context(1, (40, 7), 0.8, (5000, 0), 0), 0)]
#[case::with_a_floor(context(2, (40, 9), 0.8, (6000, 0), 0), 2200)]
#[case::wide(context(3, (12, 5), 0.8, (3000, 70), 0), 0)]
fn tall_contexts_agree_with_the_definition(#[case] context: Context, #[case] floor: usize) {
    let mut expected = plain_concepts(&context);
    expected.retain(|concept| concept.0.len() >= floor);
    for level in levels() {
        let concepts = collect(&query(&context, floor, level));
        let found = concepts
            .iter()
            .map(|concept| (concept.support(), concept.intent()));
        assert!(
            found.eq(expected
                .iter()
                .map(|(extent, intent)| (extent.len(), intent.clone())))
        );
    }
}

#[test]
fn too_many_covers_are_refused() {
    let context = context(1, (12, 12), 0.6, (0, 0), 0);
    let store = query(&context, 0, Level::new())
        .store(Miner::DEFAULT_LIMIT)
        .unwrap();
    let covers = Covers {
        store: &store,
        level: Level::new(),
        limit: 20,
        progress: Progress::default(),
    };
    assert_eq!(covers.find(), Err(Error::too_many("covers", 20)));
}

#[test]
fn a_column_of_names_does_not_turn_the_search() {
    let with_names = (0..200).map(|object| [object % 3, 3 + object % 5, 8 + object]);
    let context = Context::from_rows(208, with_names).unwrap();
    assert!(!crate::concept::is_cheaper_transposed(&context));
    assert!(crate::concept::is_cheaper_transposed(
        &context.transposed().unwrap()
    ));
}

#[test]
fn a_floor_turns_the_search_back_only_if_the_lattice_is_large() {
    let adds_objects = |context: &Context| super::direction::adds_objects(context, 5, Level::new());
    assert!(adds_objects(&context(1, (40, 8), 0.5, (0, 300), 0)));
    assert!(!adds_objects(&context(1, (40, 300), 0.5, (0, 0), 0)));
}
