use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fca::{Context, Induced, ThreeWayConcept, ThreeWayMiner};
use proptest::prelude::*;

use crate::contexts;

/// Sets of objects that are all those with what they share and without what they all lack.
fn object_induced(context: &Context) -> BTreeSet<[Vec<usize>; 3]> {
    let (objects, attributes) = (0..context.object_count(), 0..context.attribute_count());
    let concept = |bits: u32| {
        let chosen: Vec<_> = objects.clone().filter(|g| bits >> g & 1 == 1).collect();
        let [all, none] = [true, false].map(|has| {
            let is_uniform = |&m: &usize| chosen.iter().all(|&g| context.has(g, m) == has);
            attributes.clone().filter(is_uniform).collect::<Vec<_>>()
        });
        let fits = |&g: &usize| {
            all.iter().all(|&m| context.has(g, m)) && none.iter().all(|&m| !context.has(g, m))
        };
        [objects.clone().filter(fits).collect(), all, none]
    };
    (0..1 << context.object_count()).map(concept).collect()
}

proptest! {
    #[test]
    fn concepts_meet_the_definition(context in contexts(), floor in 0..4_usize) {
        let parts = |c: &ThreeWayConcept| [c.extent(), c.intent(), c.negative_intent()];
        let miner = ThreeWayMiner::new(Induced::Object).min_support(floor);
        let mut expected = object_induced(&context);
        expected.retain(|[extent, ..]| extent.len() >= floor);
        prop_assert_eq!(miner.count(&context)?, expected.len() as u64);
        prop_assert_eq!(&BTreeSet::from_iter(miner.collect(&context)?.iter().map(parts)), &expected);
        prop_assert_eq!(miner.iceberg(&context)?.into_concepts(), miner.collect(&context)?);

        let mut dual = BTreeSet::new();
        ThreeWayMiner::new(Induced::Attribute).visit(&context, |c| {
            dual.insert([c.intent(), c.extent(), c.negative_extent()]);
            ControlFlow::<()>::Continue(())
        })?;
        prop_assert_eq!(dual, object_induced(&context.transposed()?));
    }
}

#[test]
fn the_example_of_qi_wei_and_yao() -> fca::Result<()> {
    let rows = [vec![0, 1, 3, 4], vec![0, 1, 2], vec![3], vec![0, 1, 2]];
    let context = Context::from_rows(5, rows)?;
    for (induced, count) in [(Induced::Object, 8), (Induced::Attribute, 11)] {
        let lattice = ThreeWayMiner::new(induced).lattice(&context)?;
        assert_eq!(lattice.concept_count(), count);
    }
    Ok(())
}
