//! The concepts that matter, against their definitions on the whole lattice.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use fastrand::Rng;
use fca::{Concept, Context, Degree, Error, GradedContext, GradedMiner, Miner, Poset};
use ndarray::{Array2, array};
use proptest::prelude::*;

/// An intent and an extent, by their names.
type Named = [Vec<String>; 2];

fn named(concept: &Concept) -> Named {
    [concept.intent_names(), concept.extent_names()]
        .map(|names| names.into_iter().map(String::from).collect())
}

/// Small, tall, wide and sparse contexts. Every fourth attribute means "missing".
fn contexts() -> impl Strategy<Value = Context> {
    let shapes = prop::strategy::Union::new([
        (0..9_usize, 1..8_usize, 0.0..1.0),
        (60..150, 3..7, 0.2..0.9),
        (0..6, 65..90, 0.2..0.9),
        (20..30, 300..400, 0.002..0.008),
    ]);
    (any::<u64>(), shapes).prop_map(|(seed, (objects, attributes, density))| {
        let mut rng = Rng::with_seed(seed);
        let row = |_| Vec::from_iter((0..attributes).filter(|_| rng.f64() < density));
        let names =
            (0..attributes).map(|at| format!("c{at}={}", if at % 4 == 2 { "?" } else { "x" }));
        let context = Context::from_rows(attributes, (0..objects).map(row)).unwrap();
        context.with_attributes(names).unwrap()
    })
}

/// The concepts that hold `required`, from the whole lattice of the attributes that are kept.
fn selected(context: &Context, required: &[usize], drops_missing: bool) -> Vec<Concept> {
    let is_kept = |at: &usize| !drops_missing || at % 4 != 2 || required.contains(at);
    let kept = (0..context.attribute_count()).filter(is_kept);
    let part = context.subcontext(0..context.object_count(), kept).unwrap();
    let mut concepts = Miner::new().collect(&part).unwrap();
    let names = Vec::from_iter(required.iter().map(|&at| context.attributes()[at].as_str()));
    concepts.retain(|concept| {
        names
            .iter()
            .all(|name| concept.intent_names().contains(name))
    });
    concepts
}

fn stability(concept: &Concept) -> usize {
    let (context, intent, extent) = (concept.context(), concept.intent(), concept.extent());
    let loss = |at| {
        extent
            .iter()
            .filter(|&&object| !context.has(object, at))
            .count()
    };
    let others = (0..context.attribute_count()).filter(|at| !intent.contains(at));
    others.map(loss).min().unwrap_or(extent.len())
}

fn check_covers(poset: &Poset<Concept>) {
    let extents = Vec::from_iter(
        poset
            .concepts()
            .iter()
            .map(|one| BTreeSet::from_iter(one.extent())),
    );
    let is_below =
        |lower: usize, upper: usize| lower != upper && extents[lower].is_subset(&extents[upper]);
    let all = 0..extents.len();
    let pairs = all
        .clone()
        .flat_map(|lower| all.clone().map(move |upper| (lower, upper)));
    let covers = pairs.filter(|&(lower, upper)| {
        is_below(lower, upper)
            && !all
                .clone()
                .any(|at| is_below(lower, at) && is_below(at, upper))
    });
    assert_eq!(Vec::from_iter(poset.covers()), Vec::from_iter(covers));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn selections_are_those_of_the_definitions(
        context in contexts(),
        required in prop::collection::vec(0..400_usize, 0..3),
        (keep, floor, count) in (any::<bool>(), prop_oneof![Just(0), 0..5_usize], 0..30_usize),
    ) {
        let required = Vec::from_iter(required.iter().map(|at| at % context.attribute_count()));
        let miner = Miner::new().has(&required).with_missing(keep).min_support(floor);
        let all_named = |concepts: &[Concept]| Vec::from_iter(concepts.iter().map(named));
        let large = |drops_missing| {
            let mut concepts = selected(&context, &required, drops_missing);
            concepts.retain(|concept| concept.support() >= floor);
            concepts
        };

        let mut expected = large(!keep && !required.is_empty());
        let iceberg = miner.iceberg(&context)?;
        prop_assert_eq!(all_named(iceberg.concepts()), all_named(&expected));
        prop_assert_eq!(miner.count(&context)?, expected.len() as u64);
        check_covers(&iceberg);

        expected.retain(|concept| {
            let (context, intent) = (concept.context(), concept.intent());
            let objects = (0..context.object_count()).filter(|&g| context.intent_of([g]).unwrap() == intent);
            let attributes = intent.iter().copied().filter(|&m| context.attribute_closure([m]).unwrap() == intent);
            assert_eq!(concept.own_objects(), Vec::from_iter(objects));
            assert_eq!(concept.own_attributes(), Vec::from_iter(attributes));
            !concept.own_objects().is_empty() || !concept.own_attributes().is_empty()
        });
        let aoc = miner.aoc_poset(&context)?;
        prop_assert_eq!(all_named(aoc.concepts()), all_named(&expected));
        check_covers(&aoc);

        let mut expected = large(!keep);
        expected.retain(|concept| concept.support() < context.object_count());
        let mut expected = Vec::from_iter(expected.iter().map(|one| (stability(one), named(one))));
        expected.sort_by_key(|&(stability, _)| Reverse(stability));
        expected.truncate(count);
        let best = miner.most_stable(&context, count)?;
        prop_assert_eq!(&Vec::from_iter(best.iter().map(|one| (one.stability, named(&one.concept)))), &expected);
        let poset = miner.stable_poset(&context, count)?;
        prop_assert!(poset.concept_count() == best.len() && poset.concepts().iter().all(|one| best.contains(one)));
        check_covers(&poset.map(|one| one.concept));
    }

    #[test]
    fn one_sided_concepts_are_the_least_degrees_of_sets_of_objects(seed: u64, shape in (0..6_usize, 0..4_usize)) {
        let mut rng = Rng::with_seed(seed);
        let context = graded(Array2::from_shape_fn(shape, |_| [0.0, 0.3, 0.35, 1.0][rng.usize(..4)]));
        let table = context.degrees();
        let concept = |chosen: usize| {
            let least = |y| (0..shape.0).filter(|x| chosen >> x & 1 == 1).map(|x| table[[x, y]]).min();
            let intent = Vec::from_iter((0..shape.1).map(|y| least(y).unwrap_or(Degree::ONE)));
            let reaches = |&x: &usize| (0..shape.1).all(|y| table[[x, y]] >= intent[y]);
            (Vec::from_iter((0..shape.0).filter(reaches)), intent)
        };
        let concepts = GradedMiner::new().one_sided(true).collect(&context)?;
        let mut found = Vec::from_iter(concepts.iter().map(|one| (one.extent().support(), one.intent().degrees().to_vec())));
        found.sort();
        prop_assert_eq!(found, Vec::from_iter(BTreeSet::from_iter((0..1 << shape.0).map(concept))));
    }

    #[test]
    fn graded_concepts_have_attributes_in_full_and_own_what_no_neighbour_has(seed: u64, is_one_sided: bool) {
        let mut rng = Rng::with_seed(seed);
        let context = graded(Array2::from_shape_fn((3, 3), |_| [0.0, 0.5, 1.0, 1.0][rng.usize(..4)]));
        let miner = GradedMiner::new().one_sided(is_one_sided);
        let lattice = miner.lattice(&context)?;
        let concepts = lattice.concepts();
        let having = concepts.iter().filter(|one| one.intent().degrees()[1] == Degree::ONE);
        prop_assert_eq!(miner.has(&[1]).collect(&context)?, Vec::from_iter(having.cloned()));
        for (at, concept) in concepts.iter().enumerate() {
            for index in 0..3 {
                let own = |neighbours: &[usize], degree: &dyn Fn(usize) -> Degree| {
                    match neighbours.iter().all(|&other| degree(other) < degree(at)) {
                        true => degree(at),
                        false => Degree::ZERO,
                    }
                };
                let attribute = own(lattice.upper_neighbours(at)?, &|c| concepts[c].intent().degrees()[index]);
                let object = own(lattice.lower_neighbours(at)?, &|c| concepts[c].extent().degrees()[index]);
                prop_assert_eq!(concept.own_attributes().degrees()[index], attribute);
                prop_assert_eq!(concept.own_objects().degrees()[index], object);
            }
        }
    }
}

fn graded(table: Array2<f64>) -> GradedContext {
    let names = |count: usize| (0..count).map(|index| index.to_string());
    GradedContext::new(names(table.nrows()), names(table.ncols()), table.view()).unwrap()
}

#[test]
fn attributes_of_one_column_are_not_taken_as_independent() -> fca::Result<()> {
    let rows = [vec![0, 1, 2], vec![0, 1, 2], vec![0], vec![]];
    let context = Context::from_rows(3, rows)?.with_attributes(["age>20", "age>40", "retired"])?;
    let best = &Miner::new().most_stable(&context, 1)?[0];
    assert_eq!(
        (best.concept.intent(), best.expected_support),
        (vec![0, 1, 2], 1.0)
    );
    Ok(())
}

#[test]
fn a_few_of_countless_equally_stable_concepts_are_found() -> fca::Result<()> {
    let rows = (0..60).map(|object| (0..60).filter(move |&other| other != object));
    let best = Miner::new().most_stable(&Context::from_rows(60, rows)?, 3)?;
    assert_eq!(
        Vec::from_iter(best.iter().map(|one| one.concept.intent())),
        [[0], [1], [2]]
    );
    Ok(())
}

#[test]
fn what_cannot_be_selected_is_refused() -> fca::Result<()> {
    let context = Context::from_rows(2, [vec![0], vec![1]])?;
    assert!(matches!(
        Miner::new().has(&[2]).count(&context),
        Err(Error::Index { .. })
    ));
    assert_eq!(
        Miner::new().has(&[0]).lattice(&context),
        Err(Error::SupportFloor)
    );
    assert!(matches!(
        Miner::new().limit(1).aoc_poset(&context),
        Err(Error::Limit { .. })
    ));
    assert!(matches!(
        Miner::new().limit(1).most_stable(&context, 2),
        Err(Error::Limit { .. })
    ));
    let degrees = graded(array![[0.5], [1.0]]);
    assert_eq!(
        Miner::new().most_stable(&degrees, 1),
        Err(Error::NoStability)
    );
    assert_eq!(
        GradedMiner::new()
            .one_sided(true)
            .most_stable(&degrees, 1)?
            .len(),
        1
    );
    Ok(())
}
