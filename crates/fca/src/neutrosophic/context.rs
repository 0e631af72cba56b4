use std::sync::Arc;

use fuzzy_core::TSpherical;
use ndarray::{Array2, ArrayView1, ArrayView2};

use crate::{Chain, ComplexNeutrosophic, Context, Error, Neutrosophic, NeutrosophicValue, Result};

/// A context whose cells are [`Neutrosophic`] or [`ComplexNeutrosophic`] values. A clone shares the
/// table.
///
/// It has two lattices: the crisply generated one, which a
/// [`Miner`](crate::Miner) finds, and the [full](crate::FullLattice) one.
///
/// ```
/// use fca::{Neutrosophic, NeutrosophicContext};
///
/// let cells = [
///     ["(0.5, 0.3, 0.3)", "(0.8, 0.7, 0.2)"],
///     ["(0.3, 0.5, 0.4)", "(0.4, 0.1, 0.4)"],
/// ];
/// let air: NeutrosophicContext<Neutrosophic> =
///     NeutrosophicContext::from_cells(["north", "south"], ["PM10", "NO2"], cells)?;
///
/// let both = air.concept([0, 1])?;
/// assert_eq!(both.extent()[0].to_string(), "(0.5, 0.7, 0.3)");
/// assert_eq!(air.concept([])?.lower_neighbours().len(), 2);
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NeutrosophicContext<V>(Arc<Shared<V>>);

#[derive(Debug, PartialEq, Eq)]
struct Shared<V> {
    objects: Vec<String>,
    attributes: Vec<String>,
    values: Array2<V>,
}

impl<V: NeutrosophicValue> NeutrosophicContext<V> {
    /// A context from names and a table with a row for each object.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] if the names do not fit the table.
    pub fn new(
        objects: impl IntoIterator<Item: Into<String>>,
        attributes: impl IntoIterator<Item: Into<String>>,
        values: ArrayView2<'_, V>,
    ) -> Result<Self> {
        let table = Shared {
            objects: objects.into_iter().map(Into::into).collect(),
            attributes: attributes.into_iter().map(Into::into).collect(),
            values: values.to_owned(),
        };
        Error::check_length("object names", values.nrows(), table.objects.len())?;
        Error::check_length("attribute names", values.ncols(), table.attributes.len())?;
        Ok(Self(Arc::new(table)))
    }

    /// A context from names and rows of text cells, such as `(0.5@0.7pi, 0.3@1.6pi, 0.3@1.4pi)`.
    ///
    /// # Errors
    ///
    /// [`Error::Cell`] for a cell that is no such value, [`Error::Ragged`] for a row of another length
    /// than the attributes, and [`Error::Length`] unless there is a name for each row.
    pub fn from_cells(
        objects: impl IntoIterator<Item: Into<String>>,
        attributes: impl IntoIterator<Item: Into<String>>,
        rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
    ) -> Result<Self> {
        let attributes: Vec<String> = attributes.into_iter().map(Into::into).collect();
        let (expected, mut parsed) = (attributes.len(), Vec::new());
        for (row, cells) in rows.into_iter().enumerate() {
            let values = cells.into_iter().enumerate().map(|(column, cell)| {
                (cell.as_ref().parse()).map_err(|cause| Error::Cell { row, column, cause })
            });
            let values = values.collect::<Result<Vec<V>>>()?;
            if values.len() != expected {
                let found = values.len();
                return Err(Error::Ragged {
                    row,
                    expected,
                    found,
                });
            }
            parsed.push(values);
        }
        let values = Array2::from_shape_fn((parsed.len(), expected), |(x, y)| parsed[x][y]);
        Self::new(objects, attributes, values.view())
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
    pub fn values(&self) -> ArrayView2<'_, V> {
        self.0.values.view()
    }

    /// The crisp context with a cross wherever the truth amplitude is at least a half. For readings,
    /// it says which objects are acceptable in which quantities.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] for a side beyond [`Context::MAX_SIDE`].
    pub fn mostly_true(&self) -> Result<Context> {
        let crosses = Context::from_array(self.values().mapv(is_mostly_true).view())?;
        (crosses.with_objects(self.objects())?).with_attributes(self.attributes())
    }

    /// The derivation B↓: for each object, the meet of B(y) → R(x, y) over the attributes.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless there is a value for each attribute.
    pub fn extent_of(&self, attributes: &[V]) -> Result<Vec<V>> {
        Error::check_length("attributes", self.attribute_count(), attributes.len())?;
        Ok(derive(self.values(), attributes))
    }

    /// The derivation A↑: for each attribute, the meet of A(x) → R(x, y) over the objects.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless there is a value for each object.
    pub fn intent_of(&self, objects: &[V]) -> Result<Vec<V>> {
        Error::check_length("objects", self.object_count(), objects.len())?;
        Ok(derive(self.values().t(), objects))
    }
}

impl NeutrosophicContext<ComplexNeutrosophic> {
    /// The context without its phases.
    pub fn amplitudes(&self) -> NeutrosophicContext<Neutrosophic> {
        NeutrosophicContext(Arc::new(Shared {
            objects: self.0.objects.clone(),
            attributes: self.0.attributes.clone(),
            values: self.0.values.mapv(ComplexNeutrosophic::amplitudes),
        }))
    }

    /// The amplitudes as picture fuzzy numbers.
    ///
    /// # Errors
    ///
    /// [`Error::Cell`] if those of a cell sum to over 1.
    pub fn picture(&self) -> Result<Array2<TSpherical>> {
        let least = TSpherical::picture(0.0, 0.0, 0.0)?;
        let mut numbers = Array2::from_elem(self.values().dim(), least);
        for ((row, column), value) in self.values().indexed_iter() {
            numbers[[row, column]] = TSpherical::from_grades(value.amplitudes(), 1)
                .map_err(|cause| Error::Cell { row, column, cause })?;
        }
        Ok(numbers)
    }
}

pub(super) fn is_mostly_true(value: impl NeutrosophicValue) -> bool {
    value.level(Chain::TruthAmplitude).get() >= 0.5
}

/// How true it is that `set` lies within each row of `table`.
pub(super) fn derive<V: NeutrosophicValue>(table: ArrayView2<'_, V>, set: &[V]) -> Vec<V> {
    let within = |row: ArrayView1<'_, V>| {
        let implied = set
            .iter()
            .zip(row)
            .map(|(wanted, &held)| wanted.implies(held));
        implied.fold(V::top(), V::meet)
    };
    table.outer_iter().map(within).collect()
}
