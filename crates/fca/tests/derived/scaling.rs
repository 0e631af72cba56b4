use fca::{Column, Context, Cuts, Error, Miner, Scaling};
use proptest::collection::vec;
use proptest::prelude::*;

/// Whether a cell has an attribute, read from the attribute's name.
fn fits(cell: Option<f64>, name: &str) -> bool {
    let condition = name.strip_prefix('x').unwrap();
    let Some(value) = cell else {
        return condition == "=?";
    };
    let bound = condition.trim_start_matches(['<', '>', '=']);
    let relation = &condition[..condition.len() - bound.len()];
    bound.parse().is_ok_and(|bound: f64| match relation {
        "=" => value == bound,
        "<=" => value <= bound,
        ">=" => value >= bound,
        ">" => value > bound,
        other => panic!("unknown relation {other}"),
    })
}

proptest! {
    #[test]
    fn attributes_mean_what_their_names_say(
        cells in vec(prop::option::of((-4..5).prop_map(f64::from)), 0..12),
    ) {
        let few = Column::numbers("x", cells.clone())?;
        let cut = Column::cut("x", cells.clone(), &Cuts::new([-1.0, 0.5, 3.0])?)?;
        let context = Context::from_columns(&[
            few.clone(),
            few.clone().scaling(Scaling::Ordinal),
            few.scaling(Scaling::Interordinal),
            cut.clone().scaling(Scaling::Ordinal),
            cut.scaling(Scaling::Interordinal),
        ])?;
        for (object, &cell) in cells.iter().enumerate() {
            for (attribute, name) in context.attributes().iter().enumerate() {
                prop_assert_eq!(context.has(object, attribute), fits(cell, name), "{}", name);
            }
        }
    }
}

#[test]
fn each_scale_has_its_lattice() -> fca::Result<()> {
    let sizes = ["small", "medium", "large", "huge"];
    let column = Column::ranked("size", sizes.map(Some), sizes)?;
    for (scaling, concepts) in [
        (Scaling::Nominal, 6),
        (Scaling::Ordinal, 4),
        (Scaling::Interordinal, 11),
    ] {
        let context = Context::from_columns(&[column.clone().scaling(scaling)])?;
        assert_eq!(Miner::new().count(&context)?, concepts);
    }
    Ok(())
}

#[test]
fn many_numbers_are_cut_at_their_quartiles() -> fca::Result<()> {
    let ages = (1..=12).map(|age| Some(f64::from(age))).chain([None]);
    let context = Context::from_columns(&[Column::numbers("age", ages)?])?;
    let names = ["up to 3", "over 3 to 6", "over 6 to 9", "over 9", "?"];
    assert_eq!(context.attributes(), names.map(|n| format!("age={n}")));
    assert_eq!(context.extent_of([1])?, [3, 4, 5]);
    Ok(())
}

#[test]
fn bad_columns_are_refused() {
    let unranked = Column::ranked("size", [Some("small"), Some("vast")], ["small"]);
    let message = "in row 1: in the column `size`: `vast` has no place in the order";
    assert_eq!(unranked.unwrap_err().to_string(), message);
    assert!(Column::ranked("size", [Some("small")], ["small", "small"]).is_err());
    assert!(Column::numbers("age", [Some(f64::NAN)]).is_err());

    let column = |length| Column::categories("town", vec![Some("Oslo"); length]);
    let ragged = Context::from_columns(&[column(2), column(3)]);
    assert!(matches!(ragged, Err(Error::Length { found: 3, .. })));
}
