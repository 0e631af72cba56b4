//! The two lattices of a neutrosophic context, against their definitions.

use std::collections::HashSet;
use std::ops::ControlFlow;

use fca::{
    BigUint, ComplexNeutrosophic, Degree, Error, FullConcept, FullLattice, Miner, Neutrosophic,
    NeutrosophicContext, NeutrosophicValue,
};
use ndarray::Array2;
use proptest::prelude::*;

/// Few levels, so that ties, tops and bottoms are common. 1 − 0.1 − 0.9 is not 0.
const LEVELS: [f64; 4] = [0.0, 0.1, 0.7, 1.0];

fn context<V: NeutrosophicValue>(shape: (usize, usize), seed: u64) -> NeutrosophicContext<V> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut level = |_| Degree::new(LEVELS[random.usize(..LEVELS.len())]).unwrap();
    let values = Array2::from_shape_simple_fn(shape, || V::from_levels(&mut level));
    let names = |count: usize| (0..count).map(|at| at.to_string());
    NeutrosophicContext::new(names(shape.0), names(shape.1), values.view()).unwrap()
}

fn is_within<V: NeutrosophicValue>(a: &[V], b: &[V]) -> bool {
    a.iter().zip(b).all(|(a, b)| a <= b)
}

fn covers<V: NeutrosophicValue>(extents: &[Vec<V>]) -> Vec<(usize, usize)> {
    let above = |lower: usize| -> Vec<usize> {
        let is_above = |&at: &usize| at != lower && is_within(&extents[lower], &extents[at]);
        (0..extents.len()).filter(is_above).collect()
    };
    let above: Vec<_> = (0..extents.len()).map(above).collect();
    let pairs = (0..extents.len()).flat_map(|a| above[a].iter().map(move |&b| (a, b)));
    pairs
        .filter(|&(a, b)| !above[a].iter().any(|&c| above[c].contains(&b)))
        .collect()
}

fn check_crisply_generated<V: NeutrosophicValue>(context: &NeutrosophicContext<V>, floor: f64) {
    let width = context.attribute_count();
    let raised = |set: usize| (0..width).map(move |at| [V::bottom(), V::top()][set >> at & 1]);
    let extent_of = |set| context.extent_of(&raised(set).collect::<Vec<_>>()).unwrap();
    let expected: HashSet<_> = (0..1 << width).map(extent_of).collect();

    let lattice = Miner::new().lattice(context).unwrap();
    let extents: Vec<_> = lattice.concepts().iter().map(|one| one.extent()).collect();
    assert_eq!(extents.len(), expected.len());
    assert_eq!(HashSet::from_iter(extents.clone()), expected);
    assert_eq!(lattice.covers().collect::<Vec<_>>(), covers(&extents));

    for (at, concept) in lattice.concepts().iter().enumerate() {
        for intent in [concept.intent(), concept.generating_intent()] {
            assert_eq!(context.extent_of(&intent).unwrap(), extents[at]);
        }
        assert_eq!(context.intent_of(&extents[at]).unwrap(), concept.intent());
        assert_eq!(
            &context.concept(concept.generator().to_vec()).unwrap(),
            concept
        );
        let place = |one| lattice.concepts().iter().position(|other| *other == one);
        let mut lower: Vec<_> = concept
            .lower_neighbours()
            .into_iter()
            .flat_map(place)
            .collect();
        lower.sort_unstable();
        assert_eq!(lower, lattice.lower_neighbours(at).unwrap());
    }

    let miner = Miner::new().min_support(floor);
    let mut large = lattice.concepts().to_vec();
    large.retain(|concept| concept.support() >= floor - 1e-9);
    assert_eq!(miner.count(context), Ok(large.len() as u64));
    assert_eq!(miner.collect(context).unwrap(), large);
    assert_eq!(miner.iceberg(context).unwrap().concepts(), large);
    let stray = miner.visit(context, |concept| match large.contains(concept) {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(concept.clone()),
    });
    assert_eq!(stray, Ok(None));
}

/// The closure of every assignment of levels to the attributes.
fn all_concepts(context: &NeutrosophicContext<Neutrosophic>) -> HashSet<FullConcept<Neutrosophic>> {
    let close = |mut digits: usize| {
        let mut level = |_| {
            let level = Degree::new(LEVELS[digits % 4]).unwrap();
            digits /= 4;
            level
        };
        let values = (0..context.attribute_count()).map(|_| Neutrosophic::from_levels(&mut level));
        let extent = context.extent_of(&values.collect::<Vec<_>>()).unwrap();
        let intent = context.intent_of(&extent).unwrap();
        FullConcept { extent, intent }
    };
    (0..1 << (6 * context.attribute_count()))
        .map(close)
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn crisply_generated_concepts_are_meets_of_columns(
        shape in (0..4_usize, 0..5_usize),
        seed: u64,
        tenths in 0..20_u8,
    ) {
        let floor = f64::from(tenths) / 10.0;
        check_crisply_generated(&context::<Neutrosophic>(shape, seed), floor);
        check_crisply_generated(&context::<ComplexNeutrosophic>(shape, seed), floor);
    }

    #[test]
    fn the_product_is_the_lattice_of_all_concepts(shape in (0..4_usize, 0..3_usize), seed: u64) {
        let context = context::<Neutrosophic>(shape, seed);
        let (lattice, expected) = (FullLattice::new(&context).unwrap(), all_concepts(&context));
        prop_assert_eq!(lattice.count(), Ok(expected.len().into()));
        let poset = lattice.poset().unwrap();
        let concepts = poset.concepts();
        prop_assert_eq!(lattice.count(), Ok(concepts.len().into()));
        prop_assert_eq!(&HashSet::from_iter(concepts.to_vec()), &expected);
        let extents: Vec<_> = concepts.iter().map(|one| one.extent.clone()).collect();
        prop_assert_eq!(poset.covers().collect::<Vec<_>>(), covers(&extents));
        prop_assert_eq!(lattice.cover_count(), Ok(poset.cover_count().into()));
        prop_assert_eq!(lattice.concept(&concepts.len().into()), Ok(None));

        let places = |found: Vec<_>| {
            let place = |one| usize::try_from(lattice.index_of(&one).unwrap()).unwrap();
            let mut places: Vec<_> = found.into_iter().map(place).collect();
            places.sort_unstable();
            places
        };
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..6 {
            let [a, b] = [(); 2].map(|()| random.usize(..concepts.len()));
            let (one, other) = (&concepts[a], &concepts[b]);
            prop_assert_eq!(&lattice.concept(&a.into()).unwrap().unwrap(), one);
            prop_assert_eq!(&lattice.close_extent(&one.extent).unwrap(), one);
            prop_assert_eq!(places(lattice.lower_neighbours(one).unwrap()), poset.lower_neighbours(a).unwrap());
            prop_assert_eq!(places(lattice.upper_neighbours(one).unwrap()), poset.upper_neighbours(a).unwrap());
            let below_both = poset.ideal(a).unwrap().into_iter().find(|&at| is_within(&extents[at], &other.extent));
            let above_both = poset.filter(a).unwrap().into_iter().rfind(|&at| is_within(&other.extent, &extents[at]));
            prop_assert_eq!(&lattice.meet(one, other).unwrap(), &concepts[below_both.unwrap()]);
            prop_assert_eq!(&lattice.join(one, other).unwrap(), &concepts[above_both.unwrap()]);
        }
    }
}

#[test]
fn a_count_may_pass_any_machine_word() {
    // In each chain, every object lacks one attribute of its own, which gives every subset.
    let pick =
        |(x, y)| [ComplexNeutrosophic::top(), ComplexNeutrosophic::bottom()][usize::from(x == y)];
    let (values, names) = (Array2::from_shape_fn((11, 11), pick), [""; 11]);
    let context = NeutrosophicContext::new(names, names, values.view()).unwrap();
    let lattice = FullLattice::new(&context).unwrap().limit(100);
    assert_eq!(lattice.count(), Ok(BigUint::from(2_u8).pow(66)));
    assert_eq!(lattice.lower_neighbours(&lattice.top()).unwrap().len(), 66);
    assert!(matches!(
        lattice.poset(),
        Err(Error::Limit { limit: 100, .. })
    ));
}

#[test]
fn a_poset_of_long_concepts_is_refused_sooner() {
    let lattice = FullLattice::new(&context::<Neutrosophic>((300, 1), 1)).unwrap();
    assert_eq!(lattice.count(), Ok(64_u8.into()));
    assert!(matches!(
        lattice.limit(100).poset(),
        Err(Error::Limit { limit: 25, .. })
    ));
}

#[test]
fn bad_input_is_refused_with_its_place() {
    let read = |row: &[&str]| {
        let context = NeutrosophicContext::<Neutrosophic>::from_cells(["x"], ["a", "b"], [row]);
        context.unwrap_err().to_string()
    };
    let too_large = "row 0, column 1: the falsity 1.5 is not in [0, 1]";
    assert_eq!(read(&["(1, 0, 0)", "(0, 0, 1.5)"]), too_large);
    assert_eq!(
        read(&["(1, 0, 0)"]),
        "row 0 has 1 cells, but there are 2 attributes"
    );

    let context = context::<Neutrosophic>((2, 2), 1);
    assert!(matches!(
        context.concept([2]),
        Err(Error::Index { index: 2, .. })
    ));
    assert!(matches!(
        context.extent_of(&[]),
        Err(Error::Length { found: 0, .. })
    ));
    let no_number = Miner::new().min_support(f64::NAN).count(&context);
    assert!(matches!(no_number, Err(Error::Value(_))));
    let lattice = FullLattice::new(&context).unwrap();
    let (extent, intent) = (Vec::new(), Vec::new());
    let foreign = lattice.meet(&lattice.top(), &FullConcept { extent, intent });
    assert!(matches!(foreign, Err(Error::Length { .. })));
}

#[test]
fn the_best_and_worst_objects_come_with_the_attribute_that_decides() {
    let cells = [
        ["(0.9, 0.0, 0.1)", "(0.4, 0.0, 0.6)"],
        ["(0.5, 0.0, 0.2)", "(0.8, 0.0, 0.1)"],
        ["(0.5, 0.0, 0.2)", "(0.8, 0.0, 0.1)"],
    ];
    let air: NeutrosophicContext<Neutrosophic> =
        NeutrosophicContext::from_cells(["a", "b", "b again"], ["PM10", "NO2"], cells).unwrap();
    let both = air.concept([0, 1]).unwrap();
    assert_eq!((both.best(), both.worst()), (Some((1, 0)), Some((0, 1))));
    assert_eq!(air.concept([]).unwrap().best(), None);
}
