//! Stored accumulators and transforms.

use ftrans::{
    ComponentAccumulator, Components, ContextualAccumulator, ContextualPartition, Error,
    FTransform, GridComponents, GridTransform, Points,
};
use ndarray::array;
use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::plain::{assert_close, cases};

/// Lines over a shoulder, a triangle and a class without data, for (0, 1), (1, 3) and (1.5, 4).
const COMPONENTS: &str = include_str!("../fixtures/components.json");
/// The times of day, for 10, 20 and 60 in the morning.
const CONTEXTUAL: &str = include_str!("../fixtures/contextual.json");
/// Degree 1 and radius 2, for [[1, 2, 3, NaN, NaN, NaN], [3, 4, 5, NaN, NaN, NaN]].
const GRID: &str = include_str!("../fixtures/grid.json");

fn reopen<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

#[test]
fn stored_components_open_and_go_on() {
    let components: Components = serde_json::from_str(COMPONENTS).unwrap();
    assert_close(components.inverse_at(&[0.5]).unwrap(), Some(2.0));
    assert_eq!(components.component(2), None);

    let mut sums: ComponentAccumulator = serde_json::from_str(COMPONENTS).unwrap();
    sums.add(Points::new(&[9.0], &[7.0]).unwrap()).unwrap();
    assert_eq!(sums.point_count(), 4);
    assert_eq!(sums.finish().unwrap().values()[2], Some(7.0));
}

#[test]
fn a_stored_partition_labels() {
    let partition: ContextualPartition = serde_json::from_str(CONTEXTUAL).unwrap();
    assert_eq!(
        partition.label(&[9.0], 37.5).unwrap().unwrap().high.get(),
        0.25
    );
    let sums: ContextualAccumulator = serde_json::from_str(CONTEXTUAL).unwrap();
    assert_eq!(sums.finish(), Ok(partition));
}

#[test]
fn a_stored_grid_unpacks() {
    let components: GridComponents<f32> = serde_json::from_str(GRID).unwrap();
    let grid = reopen(&components).inverse().unwrap();
    assert_eq!(
        grid.select(ndarray::Axis(1), &[0, 1, 2]),
        array![[1.0, 2.0, 3.0], [3.0, 4.0, 5.0]]
    );
    assert!(grid.column(5).iter().all(|cell| cell.is_nan()));
}

#[test]
fn a_claimed_size_allocates_nothing() {
    let mut stored =
        serde_json::to_value(GridTransform::new(1 << 40).fit(&array![[1.0]]).unwrap()).unwrap();
    stored["size"] = json!([1_u64 << 39, 1_u64 << 39]);
    assert!(serde_json::from_value::<GridComponents>(stored.clone()).is_err());
    stored["numbers"] = json!([1.0, 1.0, 1.0, 1.0]);
    let components: GridComponents = serde_json::from_value(stored).unwrap();
    assert!(matches!(
        components.inverse(),
        Err(Error::Limit { name: "cells", .. })
    ));
}

#[test]
fn another_version_is_named() {
    let error =
        serde_json::from_str::<Components>(r#"{"version": 2, "moments": "new"}"#).unwrap_err();
    assert!(
        error.to_string().starts_with("this is format version 2"),
        "{error}"
    );
}

/// The fixture with some of its parts, at any depth, replaced.
fn mangled(fixture: &'static str) -> impl Strategy<Value = Value> {
    fn pointers(value: &Value, path: String, found: &mut Vec<String>) {
        match value {
            Value::Array(items) => items
                .iter()
                .enumerate()
                .for_each(|(key, item)| pointers(item, format!("{path}/{key}"), found)),
            Value::Object(fields) => fields
                .iter()
                .for_each(|(key, item)| pointers(item, format!("{path}/{key}"), found)),
            _ => {}
        }
        found.push(path);
    }
    let whole: Value = serde_json::from_str(fixture).unwrap();
    let mut parts = Vec::new();
    pointers(&whole, String::new(), &mut parts);
    let strange = json!([
        null,
        0,
        1,
        2,
        9,
        -1,
        0.5,
        1e-320,
        1.7e308,
        -1.7e308,
        u64::MAX,
        "",
        [],
        {}
    ]);
    let change = (
        prop::sample::select(parts),
        prop::sample::select(strange.as_array().unwrap().clone()),
    );
    prop::collection::vec(change, 1..3).prop_map(move |changes| {
        let mut value = whole.clone();
        for (pointer, strange) in changes {
            if let Some(part) = value.pointer_mut(&pointer) {
                *part = strange;
            }
        }
        value
    })
}

proptest! {
    #[test]
    fn everything_survives_json(case in cases(), degree in 0..2_usize) {
        let transform = FTransform::new(case.partition.clone()).degree(degree);
        let partition = transform.fit_contextual(case.points())?;
        prop_assert_eq!(reopen(&transform.accumulator()?), transform.accumulator()?);
        prop_assert_eq!(reopen(&partition), partition);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn mangled_components_are_refused_or_valid(stored in mangled(COMPONENTS)) {
        if let Ok(components) = serde_json::from_value::<Components>(stored) {
            prop_assert!(components.iter().flatten().all(|it| it.value.is_finite() && it.weight > 0.0));
            prop_assert_eq!(components.inverse(&[0.5]).is_ok(), components.inverse_at(&[0.5]).is_ok());
        }
    }

    #[test]
    fn a_mangled_partition_is_refused_or_valid(stored in mangled(CONTEXTUAL)) {
        if let Ok(partition) = serde_json::from_value::<ContextualPartition>(stored) {
            prop_assert!(partition.iter().flatten().all(|levels| levels.sets().is_ok()));
            if let Ok(Some(label)) = partition.label(&[6.0], 25.0) {
                assert_close(Some(label.degrees().into_iter().map(f64::from).sum()), Some(1.0));
            }
        }
    }

    #[test]
    fn a_mangled_grid_is_refused_or_valid(stored in mangled(GRID)) {
        if let Ok(components) = serde_json::from_value::<GridComponents<f32>>(stored) {
            prop_assert!(components.values().iter().all(|value| !value.is_infinite()));
            prop_assert_eq!(components.inverse()?.dim(), components.grid_dim());
        }
    }
}
