//! Streams, limits, threads and odd shapes, and the operations of lattices.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fca::{Concept, Context, Error, Miner, Poset, Progress, Step, Stopped};
use proptest::prelude::*;
use rstest::rstest;

/// Each object lacks one attribute, so all 2ⁿ sets are intents.
fn contranominal(n: usize) -> Context {
    Context::from_rows(n, (0..n).map(|g| (0..n).filter(move |&m| m != g))).unwrap()
}

fn chain(n: usize) -> Context {
    Context::from_rows(n, (0..n).map(|g| 0..=g)).unwrap()
}

fn nominal(n: usize) -> Context {
    Context::from_rows(n, (0..n).map(|g| [g])).unwrap()
}

fn interordinal(n: usize) -> Context {
    Context::from_rows(2 * n, (0..n).map(|g| (0..=g).chain(n + g..2 * n))).unwrap()
}

fn random(seed: u64, objects: usize, attributes: usize, density: f64) -> Context {
    let mut rng = fastrand::Rng::with_seed(seed);
    let row = |_| Vec::from_iter((0..attributes).filter(|_| rng.f64() < density));
    Context::from_rows(attributes, (0..objects).map(row)).unwrap()
}

#[rstest]
#[case::empty(nominal(0), 1, 0)]
#[case::no_objects(Context::from_rows(3, [[0]; 0]).unwrap(), 1, 0)]
#[case::no_objects_and_wide(Context::from_rows(300, [[0]; 0]).unwrap(), 1, 0)]
#[case::no_crosses_and_wide(Context::from_rows(300, [[]; 2]).unwrap(), 2, 1)]
#[case::no_crosses_and_tall(Context::from_rows(300, [[]; 400]).unwrap(), 2, 1)]
#[case::all_crosses(Context::from_rows(300, vec![0..300; 400]).unwrap(), 1, 0)]
#[case::no_attributes(Context::from_rows(0, [[]; 3]).unwrap(), 1, 0)]
#[case::no_crosses(Context::from_rows(2, [[]; 2]).unwrap(), 2, 1)]
#[case::one_attribute(Context::from_rows(1, [vec![0], vec![]]).unwrap(), 2, 1)]
#[case::contranominal(contranominal(12), 1 << 12, 12 << 11)]
#[case::chain(chain(400), 400, 399)]
#[case::nominal(nominal(5000), 5002, 10_000)]
#[case::interordinal(interordinal(70), 70 * 71 / 2 + 1, 70 * 70)]
fn scales_have_their_known_lattices(
    #[case] context: Context,
    #[case] concepts: usize,
    #[case] covers: usize,
) {
    assert_eq!(Miner::new().count(&context), Ok(concepts as u64));
    let lattice = Miner::new().lattice(&context).unwrap();
    assert_eq!(
        (lattice.concept_count(), lattice.cover_count()),
        (concepts, covers)
    );
}

#[rstest]
#[case::dense(random(1, 90, 24, 0.4))]
#[case::sparse(random(2, 900, 600, 0.012))]
#[case::wide(random(3, 13, 700, 0.5))]
fn results_do_not_depend_on_the_threads(#[case] context: Context) {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        let lattice = pool.install(|| Miner::new().lattice(&context)).unwrap();
        lattice.map(|concept| (concept.support(), concept.intent()))
    };
    assert!(on(1) == on(3));
}

#[test]
fn a_visit_stops_when_it_is_told_to() {
    let mut seen = 0;
    let stopped_with = Miner::new().visit(&contranominal(300), |found| {
        assert_eq!(found.extent().len(), found.support());
        assert_eq!(found.to_concept().intent(), found.intent());
        seen += 1;
        if seen == 100 {
            ControlFlow::Break("enough")
        } else {
            ControlFlow::Continue(())
        }
    });
    assert_eq!((stopped_with, seen), (Ok(Some("enough")), 100));
}

#[test]
fn a_limit_is_exact_and_spares_streams() {
    let context = contranominal(10);
    assert_eq!(
        Miner::new().limit(1024).collect(&context).unwrap().len(),
        1024
    );
    let miner = Miner::new().limit(1023);
    assert_eq!(miner.count(&context), Ok(1024));
    let message = "more than 1023 concepts; set a support floor, or raise the limit";
    assert_eq!(miner.collect(&context).unwrap_err().to_string(), message);
    assert_eq!(
        miner.lattice(&contranominal(200)).unwrap_err().to_string(),
        message
    );
}

#[test]
fn progress_counts_the_concepts_and_can_stop_the_work() {
    let last = AtomicU64::new(0);
    let follow = |step: Step| match last.fetch_max(step.done, Relaxed) {
        ..100_000 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    let miner = Miner::new().progress(Progress::new(&follow));
    assert_eq!(miner.count(&contranominal(16)), Ok(last.load(Relaxed)));
    assert_eq!(miner.count(&contranominal(60)), Err(Stopped.into()));
}

#[test]
fn a_floor_gives_an_iceberg_and_no_lattice() {
    let (miner, context) = (Miner::new().min_support(3), contranominal(5));
    assert_eq!(miner.lattice(&context), Err(Error::SupportFloor));
    let iceberg = miner.iceberg(&context).unwrap();
    assert_eq!((iceberg.concept_count(), iceberg.cover_count()), (16, 25));
    assert_eq!(
        (iceberg.maximal(), iceberg.minimal()),
        (vec![0], Vec::from_iter(6..16))
    );
    assert_eq!(
        miner
            .min_support(usize::MAX)
            .iceberg(&context)
            .unwrap()
            .concept_count(),
        0
    );
}

#[test]
fn given_covers_are_checked() {
    let poset = |covers: &[(usize, usize)]| Poset::new(vec!['a', 'b', 'c'], covers.iter().copied());
    let stray = Error::Index {
        name: "concept",
        index: 3,
        count: 3,
    };
    assert_eq!(poset(&[(0, 3)]), Err(stray.clone()));
    assert_eq!(poset(&[(1, 1)]), Err(Error::Cycle { index: 1 }));
    assert!(matches!(
        poset(&[(0, 1), (1, 2), (2, 0)]),
        Err(Error::Cycle { .. })
    ));

    let zigzag = poset(&[(2, 1), (0, 1), (2, 1)]).unwrap();
    assert_eq!(Vec::from_iter(zigzag.covers()), [(0, 1), (2, 1)]);
    assert_eq!(zigzag.ideal(3), Err(stray));
    let graph = zigzag.to_graph();
    let ends = graph
        .raw_edges()
        .iter()
        .map(|edge| (*graph[edge.source()], *graph[edge.target()]));
    assert_eq!(Vec::from_iter(ends), [('a', 'b'), ('c', 'b')]);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn operations_follow_from_the_extents(seed: u64, objects in 0..7_usize, attributes in 0..7_usize) {
        let context = random(seed, objects, attributes, 0.5);
        let lattice = Miner::new().lattice(&context)?.map(|concept: Concept| concept.extent());
        let extents = lattice.concepts();
        let all = || 0..extents.len();
        let below = |a: usize, b: usize| extents[a].iter().all(|g| extents[b].contains(g));
        let (mut joins, mut meets) = (vec![lattice.bottom()], vec![lattice.top()]);
        for a in all() {
            prop_assert!(below(lattice.bottom(), a) && below(a, lattice.top()));
            prop_assert_eq!(lattice.ideal(a)?, Vec::from_iter(all().filter(|&c| below(c, a))));
            prop_assert_eq!(lattice.filter(a)?, Vec::from_iter(all().filter(|&c| below(a, c))));
            for b in all() {
                prop_assert_eq!(lattice.is_subconcept(a, b)?, below(a, b));
                let (meet, join) = (lattice.meet(a, b)?, lattice.join(a, b)?);
                prop_assert!(all().all(|c| below(c, meet) == (below(c, a) && below(c, b))));
                prop_assert!(all().all(|c| below(join, c) == (below(a, c) && below(b, c))));
                if !below(a, b) && !below(b, a) {
                    joins.push(join);
                    meets.push(meet);
                }
            }
        }
        prop_assert_eq!(lattice.join_irreducibles(), Vec::from_iter(all().filter(|c| !joins.contains(c))));
        prop_assert_eq!(lattice.meet_irreducibles(), Vec::from_iter(all().filter(|c| !meets.contains(c))));
        for object in 0..objects {
            prop_assert_eq!(&extents[lattice.object_concept(object)?], &context.object_closure([object])?);
        }
        for attribute in 0..attributes {
            prop_assert_eq!(&extents[lattice.attribute_concept(attribute)?], &context.extent_of([attribute])?);
        }
        prop_assert!(lattice.meet(0, extents.len()).is_err() && lattice.object_concept(objects).is_err());
    }
}
