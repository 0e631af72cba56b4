//! The stored forms of accumulators and fitted transforms. Each begins with its format version.
//!
//! A fitted transform is stored as the sums that it was finished from, so that loading it repeats
//! the checks of fitting it.

use std::borrow::Cow;
use std::sync::Arc;

use fuzzy_core::{Partition, Shape};
use ndarray::{Array3, Axis};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::basis::Basis;
use crate::contextual::Split;
use crate::error::{bad_parameter, check_finite, check_length, check_size};
use crate::series::Moments;
use crate::{
    ComponentAccumulator, Components, ContextualAccumulator, ContextualPartition, FTransform,
    Float, GridComponents, GridTransform, Regressor, Result, ScoreAccumulator, Scorer,
};

const VERSION: u32 = 1;

/// Refuses another version as soon as it is read, before fields that it may have changed.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        VERSION
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            VERSION => Ok(Self),
            _ => Err(format!(
                "this is format version {version}, and only version {VERSION} can be read"
            )),
        }
    }
}

/// Implements serde for a type by way of its stored form.
macro_rules! stored_as {
    ($type:ty, $stored:ty, $store:expr, $load:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $store(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $load(<$stored>::deserialize(deserializer)?).map_err(de::Error::custom)
            }
        }
    };
}

stored_as!(
    ComponentAccumulator,
    FirstPass<'_>,
    FirstPass::of,
    FirstPass::load
);
stored_as!(
    Components,
    ComponentAccumulator,
    Components::sums,
    ComponentAccumulator::finish
);
stored_as!(
    ContextualAccumulator,
    SecondPass<'_>,
    SecondPass::of,
    SecondPass::load
);
stored_as!(
    ContextualPartition,
    ContextualAccumulator,
    ContextualPartition::sums,
    ContextualAccumulator::finish
);
stored_as!(
    ScoreAccumulator,
    ScorePass<'_>,
    ScorePass::of,
    ScorePass::load
);
stored_as!(
    Scorer,
    ScoreAccumulator,
    Scorer::sums,
    ScoreAccumulator::finish
);
stored_as!(Regressor, Transforms<'_>, Transforms::of, Transforms::load);
stored_as!(GridComponents<f32>, Grid<f32>, Grid::of, Grid::load);
stored_as!(GridComponents<f64>, Grid<f64>, Grid::of, Grid::load);

impl Components {
    fn sums(&self) -> &ComponentAccumulator {
        &self.sums
    }
}

impl ContextualPartition {
    fn sums(&self) -> &ContextualAccumulator {
        &self.sums
    }
}

impl Scorer {
    fn sums(&self) -> &ScoreAccumulator {
        &self.sums
    }
}

#[derive(Serialize, Deserialize)]
struct FirstPass<'a> {
    version: Version,
    partitions: Vec<Cow<'a, Partition>>,
    point_count: u64,
    moments: Cow<'a, Moments>,
}

impl<'a> FirstPass<'a> {
    fn of(sums: &'a ComponentAccumulator) -> Self {
        Self {
            version: Version,
            partitions: sums.basis.partitions().map(Cow::Borrowed).collect(),
            point_count: sums.point_count,
            moments: Cow::Borrowed(&sums.moments),
        }
    }

    fn load(self) -> Result<ComponentAccumulator> {
        let partitions = self.partitions.into_iter().map(Cow::into_owned).collect();
        let limit = FTransform::DEFAULT_LIMIT.max(self.moments.summaries.len());
        let basis = Basis::new(partitions, limit)?;
        self.moments.check(&basis)?;
        Ok(ComponentAccumulator {
            basis: Arc::new(basis),
            moments: self.moments.into_owned(),
            point_count: self.point_count,
        })
    }
}

#[derive(Serialize, Deserialize)]
struct SecondPass<'a> {
    version: Version,
    components: Cow<'a, Components>,
    point_count: u64,
    splits: Cow<'a, [Split]>,
}

impl<'a> SecondPass<'a> {
    fn of(sums: &'a ContextualAccumulator) -> Self {
        Self {
            version: Version,
            components: Cow::Borrowed(&sums.components),
            point_count: sums.point_count,
            splits: Cow::Borrowed(&sums.splits),
        }
    }

    fn load(self) -> Result<ContextualAccumulator> {
        check_length("splits", self.components.class_count(), self.splits.len())?;
        for (class, split) in self.splits.iter().enumerate() {
            for (weight, residual) in split.weights.into_iter().zip(split.residuals) {
                check_size("weight", class, weight)?;
                check_finite("residual", class, residual)?;
            }
        }
        Ok(ContextualAccumulator {
            components: self.components.into_owned(),
            splits: self.splits.into_owned(),
            point_count: self.point_count,
        })
    }
}

#[derive(Serialize, Deserialize)]
struct ScorePass<'a> {
    version: Version,
    components: Cow<'a, Components>,
    sizes: Cow<'a, ComponentAccumulator>,
    totals: [f64; 2],
}

impl<'a> ScorePass<'a> {
    fn of(sums: &'a ScoreAccumulator) -> Self {
        Self {
            version: Version,
            components: Cow::Borrowed(&sums.components),
            sizes: Cow::Borrowed(&sums.sizes),
            totals: sums.totals,
        }
    }

    fn load(self) -> Result<ScoreAccumulator> {
        let mut sums = ScoreAccumulator::new(self.components.into_owned());
        // Only sizes of the right partitions and degree merge.
        sums.sizes.merge(&self.sizes)?;
        for (index, total) in self.totals.into_iter().enumerate() {
            check_size("total", index, total)?;
        }
        (sums.sizes, sums.totals) = (self.sizes.into_owned(), self.totals);
        Ok(sums)
    }
}

#[derive(Serialize, Deserialize)]
struct Transforms<'a> {
    version: Version,
    transforms: Cow<'a, [Components]>,
    held_out_error: Option<f64>,
}

impl<'a> Transforms<'a> {
    fn of(regressor: &'a Regressor) -> Self {
        Self {
            version: Version,
            transforms: Cow::Borrowed(&regressor.transforms),
            held_out_error: regressor.held_out_error,
        }
    }

    fn load(self) -> Result<Regressor> {
        check_size("held-out error", 0, self.held_out_error.unwrap_or(0.0))?;
        Regressor::new(self.transforms.into_owned(), self.held_out_error)
    }
}

#[derive(Serialize, Deserialize)]
struct Grid<T> {
    version: Version,
    size: [usize; 2],
    radii: [usize; 2],
    degree: usize,
    shape: Shape,
    /// For each node in turn, its value and then any slopes. A node without data has none.
    numbers: Vec<Option<T>>,
}

impl<T: Float> Grid<T> {
    fn of(components: &GridComponents<T>) -> Self {
        let GridTransform {
            radii,
            degree,
            shape,
        } = components.transform;
        let by_node = components.numbers.view().permuted_axes([0, 2, 1]);
        let numbers = by_node
            .iter()
            .map(|&number| (!number.into().is_nan()).then_some(number));
        Self {
            version: Version,
            size: components.size,
            radii,
            degree,
            shape,
            numbers: numbers.collect(),
        }
    }

    fn load(self) -> Result<GridComponents<T>> {
        let Self {
            size,
            radii,
            degree,
            shape,
            numbers: stored,
            ..
        } = self;
        if let Some(&length) = size
            .iter()
            .find(|&&length| isize::try_from(length).is_err())
        {
            return Err(bad_parameter(
                "side of the grid",
                length,
                "one that an array can have",
            ));
        }
        let transform = GridTransform {
            radii,
            degree,
            shape,
        };
        let layout @ [rows, planes, columns] = transform.layout(size)?;
        check_length(
            "numbers",
            rows.saturating_mul(columns).saturating_mul(planes),
            stored.len(),
        )?;

        let mut numbers = Array3::from_elem(layout, T::from_f64(f64::NAN));
        let nodes = numbers
            .lanes_mut(Axis(1))
            .into_iter()
            .zip(stored.chunks(planes));
        for (index, (mut node, stored)) in nodes.enumerate() {
            if stored.iter().any(Option::is_some) {
                for (slot, number) in node.iter_mut().zip(stored) {
                    *slot = number.unwrap_or(*slot);
                    check_finite("component", index, (*slot).into())?;
                }
            }
        }
        Ok(GridComponents {
            transform,
            size,
            numbers,
        })
    }
}
