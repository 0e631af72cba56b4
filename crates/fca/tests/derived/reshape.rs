use fca::{Context, Error, Miner};
use ndarray::{Axis, concatenate};
use proptest::prelude::*;

use crate::contexts;

proptest! {
    #[test]
    fn reshaping_moves_the_cells(context in contexts()) {
        let table = context.to_array();
        let (transposed, complement) = (context.transposed()?, context.complement()?);
        prop_assert_eq!(transposed.to_array(), table.t());
        prop_assert_eq!(complement.to_array(), !&table);
        prop_assert_eq!(&transposed.transposed()?, &context);
        prop_assert_eq!(&complement.complement()?, &context);

        let beside = concatenate![Axis(1), table, !&table];
        prop_assert_eq!(context.apposition(&complement)?.to_array(), beside);
        let below = complement.with_attributes(context.attributes())?;
        let stacked = concatenate![Axis(0), table, !&table];
        prop_assert_eq!(context.subposition(&below)?.to_array(), stacked);

        let objects: Vec<_> = (0..context.object_count()).rev().step_by(2).collect();
        let attributes: Vec<_> = (0..context.attribute_count()).rev().map(|m| m / 2).collect();
        let part = table.select(Axis(0), &objects).select(Axis(1), &attributes);
        prop_assert_eq!(context.subcontext(objects, attributes)?.to_array(), part);
    }

    #[test]
    fn clarifying_and_reducing_keep_the_lattice(context in contexts()) {
        let lattice = Miner::new().lattice(&context)?;
        let (clarified, reduced) = (context.clarified()?, context.reduced()?);
        for smaller in [&clarified, &reduced] {
            let same = Miner::new().lattice(smaller)?;
            prop_assert_eq!(same.concept_count(), lattice.concept_count());
            prop_assert_eq!(same.cover_count(), lattice.cover_count());
        }
        let classes = [clarified.object_classes(), clarified.attribute_classes()];
        prop_assert!(classes.iter().flatten().all(|class| class.len() == 1));
        prop_assert_eq!(reduced.object_count(), lattice.join_irreducibles().len());
        prop_assert_eq!(reduced.attribute_count(), lattice.meet_irreducibles().len());
    }
}

#[test]
fn contexts_that_do_not_line_up_are_not_joined() -> fca::Result<()> {
    let context = Context::new(["a", "b"], ["p"], [vec![0], vec![]])?;
    let swapped = context.apposition(&context.subcontext([1, 0], [0])?);
    let message = "the objects differ at index 0: `a` against `b`";
    assert_eq!(swapped.unwrap_err().to_string(), message);
    let narrower = context.subposition(&context.subcontext([0], [])?);
    assert!(matches!(narrower, Err(Error::Length { found: 0, .. })));
    assert!(context.subcontext([2], []).is_err() && context.subcontext([], [1]).is_err());
    Ok(())
}

#[test]
fn a_complement_too_large_to_hold_is_refused() -> fca::Result<()> {
    let diagonal = Context::from_rows(70_000, (0..70_000).map(|index| [index]))?;
    let message = diagonal.complement().unwrap_err().to_string();
    assert!(message.contains("70000 × 70000"), "{message}");
    Ok(())
}
