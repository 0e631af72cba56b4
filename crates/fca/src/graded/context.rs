//! A table of degrees.

use std::sync::Arc;

use ndarray::{Array2, ArrayView2, Axis};

use super::chain::{MAX_DEFAULT_STEPS, coarsest_chain};
use crate::{Context, Degree, Error, FuzzySet, Logic, Result};

/// A context in which each object has each attribute to a degree. A clone shares the table.
///
/// ```
/// use fca::{FuzzySet, GradedContext, Logic};
/// use ndarray::array;
///
/// let degrees = array![[1.0, 0.5], [0.25, 1.0]];
/// let context = GradedContext::new(["duck", "owl"], ["swims", "flies"], degrees.view())?;
///
/// let swims_a_little = FuzzySet::new([0.5, 0.0])?;
/// let extent = |logic| context.extent_of(&swims_a_little, logic);
/// assert_eq!(extent(Logic::Godel)?.to_string(), "{1, 0.25}");
/// assert_eq!(extent(Logic::Lukasiewicz)?.to_string(), "{1, 0.75}");
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GradedContext(Arc<Shared>);

#[derive(Debug, PartialEq, Eq)]
struct Shared {
    objects: Vec<String>,
    attributes: Vec<String>,
    degrees: Array2<Degree>,
}

impl GradedContext {
    /// A context from names and a table of numbers in [0, 1], with a row for each object.
    ///
    /// # Errors
    ///
    /// [`Error::Cell`] for a number outside [0, 1], and [`Error::Length`] if the names do not fit the table.
    pub fn new(
        objects: impl IntoIterator<Item: Into<String>>,
        attributes: impl IntoIterator<Item: Into<String>>,
        degrees: ArrayView2<'_, f64>,
    ) -> Result<Self> {
        let (objects, attributes) = names(objects, attributes, degrees.dim())?;
        for ((row, column), &value) in degrees.indexed_iter() {
            Degree::new(value).map_err(|cause| Error::Cell { row, column, cause })?;
        }
        Self::from_degrees(objects, attributes, degrees.mapv(Degree::saturating).view())
    }

    /// A context from names and a table of degrees, with a row for each object.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] if the names do not fit the table.
    pub fn from_degrees(
        objects: impl IntoIterator<Item: Into<String>>,
        attributes: impl IntoIterator<Item: Into<String>>,
        degrees: ArrayView2<'_, Degree>,
    ) -> Result<Self> {
        let (objects, attributes) = names(objects, attributes, degrees.dim())?;
        Ok(Self(Arc::new(Shared {
            objects,
            attributes,
            degrees: degrees.to_owned(),
        })))
    }

    /// How many objects there are.
    pub fn object_count(&self) -> usize {
        self.0.objects.len()
    }

    /// How many attributes there are.
    pub fn attribute_count(&self) -> usize {
        self.0.attributes.len()
    }

    /// The names of the objects.
    pub fn objects(&self) -> &[String] {
        &self.0.objects
    }

    /// The names of the attributes.
    pub fn attributes(&self) -> &[String] {
        &self.0.attributes
    }

    /// The table, with a row for each object.
    pub fn degrees(&self) -> ArrayView2<'_, Degree> {
        self.0.degrees.view()
    }

    /// The fewest equal steps from 0 to 1 that reach every degree, unless that takes more than
    /// [`GradedMiner::MAX_DEFAULT_STEPS`](crate::GradedMiner::MAX_DEFAULT_STEPS). This is the default chain of Łukasiewicz logic.
    pub fn steps(&self) -> Option<usize> {
        coarsest_chain(self.degrees(), MAX_DEFAULT_STEPS)
    }

    /// The derivation B↓: for each object, how true it is that it has all of `attributes`.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless there is a degree for each attribute.
    pub fn extent_of(&self, attributes: &FuzzySet, logic: Logic) -> Result<FuzzySet> {
        derive("attributes", self.degrees(), attributes, logic)
    }

    /// The derivation A↑: for each attribute, how true it is that all of `objects` have it.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless there is a degree for each object.
    pub fn intent_of(&self, objects: &FuzzySet, logic: Logic) -> Result<FuzzySet> {
        derive("objects", self.degrees().t(), objects, logic)
    }

    /// The crisp context with a cross wherever the degree is at least `alpha`.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] if a side is longer than [`Context::MAX_SIDE`].
    pub fn cut(&self, alpha: Degree) -> Result<Context> {
        Context::from_array(self.degrees().mapv(|degree| degree >= alpha).view())?
            .with_objects(self.objects())?
            .with_attributes(self.attributes())
    }
}

fn names(
    objects: impl IntoIterator<Item: Into<String>>,
    attributes: impl IntoIterator<Item: Into<String>>,
    (rows, columns): (usize, usize),
) -> Result<(Vec<String>, Vec<String>)> {
    let objects: Vec<String> = objects.into_iter().map(Into::into).collect();
    let attributes: Vec<String> = attributes.into_iter().map(Into::into).collect();
    Error::check_length("object names", rows, objects.len())?;
    Error::check_length("attribute names", columns, attributes.len())?;
    Ok((objects, attributes))
}

/// How true it is that `set` lies within each row.
fn derive(
    name: &'static str,
    table: ArrayView2<'_, Degree>,
    set: &FuzzySet,
    logic: Logic,
) -> Result<FuzzySet> {
    Error::check_length(name, table.ncols(), set.len())?;
    let degrees = table.axis_iter(Axis(0)).map(|row| {
        let pairs = set.degrees().iter().zip(row);
        let implied = pairs.map(|(&wanted, &held)| logic.implies(wanted, held));
        implied.min().unwrap_or(Degree::ONE)
    });
    Ok(degrees.collect())
}
