//! Names, the origins of scaled attributes, and the serialised form.

use fca::{Column, Context, Cuts, Error, Origin, Scaling, Values};

fn people(scaling: Scaling) -> Context {
    let (ages, cuts) = ([Some(34.0), Some(71.5), None], [-1.5, 65.0]);
    let sizes = ["small", "large", "small"].map(Some);
    let columns = [
        Column::categories("pay", [Some("<=50K"), Some(">50K"), Some(">50K")]),
        Column::ranked("size", sizes, ["small", "large"]).unwrap(),
        Column::cut("age", ages, &Cuts::new(cuts).unwrap()).unwrap(),
    ];
    let [pay, size, age] = columns;
    Context::from_columns(&[pay, size.scaling(scaling), age.scaling(scaling)]).unwrap()
}

/// The name `a=b=c` would be read as a value of the column `a`.
fn awkward() -> Context {
    let origins = [Values::One("c".into()), Values::Missing].map(|one| Origin::new("a=b", one));
    let context = Context::from_rows(2, [vec![0], vec![1]]).unwrap();
    context.with_origins(origins).unwrap()
}

#[test]
fn objects_and_attributes_are_found_by_name() {
    let context = Context::new(["a", "b", "a"], ["x", "y"], [[0], [1], [1]]).unwrap();
    assert_eq!(
        (context.object("b"), context.attribute("y")),
        (Ok(1), Ok(1))
    );
    assert!(matches!(context.object("a"), Err(Error::SharedName { .. })));
    assert!(matches!(
        context.attribute("a"),
        Err(Error::UnknownName { .. })
    ));
}

#[test]
fn a_name_never_finds_another_column_or_one_of_two() {
    let names = ["Ph>7", "PH>7", "Age>20", "Age>40", "sex=f", "sex=f"];
    let context = Context::new(["a"], names, [[0]]).unwrap();
    assert_eq!(context.attributes_named("Ph=8"), Ok(vec![0]));
    assert_eq!(context.attributes_named("PH=8"), Ok(vec![1]));
    assert_eq!(context.attributes_named("age=50"), Ok(vec![2, 3]));
    let refusal = |name| context.attributes_named(name).unwrap_err();
    assert!(matches!(refusal("ph=8"), Error::UnknownName { .. }));
    assert!(matches!(refusal("sex=f"), Error::SharedName { .. }));
    assert!(matches!(refusal("Age=10"), Error::LowestLevel { .. }));
}

#[test]
fn a_saved_context_regains_its_origins_from_its_names() {
    for scaling in [Scaling::Nominal, Scaling::Ordinal, Scaling::Interordinal] {
        for context in [people(scaling), people(scaling).complement().unwrap()] {
            let read = Context::from_cxt(&context.to_cxt().unwrap()).unwrap();
            for (given, spelled) in context.origins().zip(read.origins()) {
                let mut given = given.unwrap().clone();
                // A name does not tell a cut point from an uncut number.
                if let Values::UpTo(point) = given.values {
                    given.values = Values::AtMost(point.to_string());
                }
                assert_eq!(Some(&given), spelled);
            }
        }
    }
}

#[test]
fn origins_survive_reshaping() {
    let context = awkward();
    let reshaped = [
        context.subcontext([1], [1, 0]),
        context.complement(),
        context.apposition(&context),
        context.subposition(&context),
        context.reduced(),
        context.clone().with_attributes(["c", "unknown"]),
    ];
    for new in reshaped.map(Result::unwrap) {
        assert!(new.origins().all(|one| one.unwrap().column == "a=b"));
        assert_ne!(new.means_missing(0), new.means_missing(1));
    }
    assert!(context.complement().unwrap().origin(0).unwrap().negated);
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_context_is_checked_and_keeps_its_origins() {
    let text = include_str!("fixtures/context-1.json");
    let read: Context = serde_json::from_str(text).unwrap();
    assert_eq!(read.attributes(), ["swims", "age=over 20 to 40", "a=b=?"]);
    assert_eq!(
        read.intent_of([read.object("frog").unwrap()]),
        Ok(vec![0, 2])
    );
    assert_eq!(read.origin(2), awkward().origin(1));
    let written = serde_json::to_value(&read).unwrap();
    assert_eq!(written, text.parse::<serde_json::Value>().unwrap());

    for (good, bad, message) in [
        ("\"version\": 1", "\"version\": 2", "format 2"),
        ("[0, 2]", "[0, 3]", "no attribute 3"),
        ("\"duck\", ", "", "object names"),
        ("null,", "", "origins"),
        ("40.0", "10.0", "above the one before"),
    ] {
        let error = serde_json::from_str::<Context>(&text.replace(good, bad)).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn a_value_finds_the_attributes_that_scaling_gave_it() {
    let (ranks, numbers) = (["low", "mid", "high"], [1.0, 30.0, 30.5, 90.0].map(Some));
    let words = ["mid", "high", "low", "mid"];
    for scaling in [Scaling::Nominal, Scaling::Ordinal, Scaling::Interordinal] {
        let columns = [
            Column::ranked("x", words.map(Some), ranks),
            Column::numbers("x", numbers),
            Column::cut("x", numbers, &"30,60".parse().unwrap()),
        ];
        let spelled = ["1", "30.0", "30.5", "9e1"];
        for (column, values) in columns.into_iter().zip([words, spelled, spelled]) {
            let context = Context::from_columns(&[column.unwrap().scaling(scaling)]).unwrap();
            for (row, value) in context.rows().zip(values) {
                // No attribute of an ordinal scale names its lowest rank.
                let is_named = (scaling, value) != (Scaling::Ordinal, "low");
                assert_eq!(
                    context.attributes_for("x", value).ok(),
                    is_named.then(|| row.collect())
                );
            }
            assert!(context.attributes_for("x", "other").is_err());
        }
    }
}
