use std::sync::Arc;

use fuzzy_core::TSpherical;
use ndarray::{Array2, ArrayView1, ArrayView2};

use crate::context::check_side;
use crate::context::sets::{Set, Sets, insert};
use crate::{
    Chain, ComplexNeutrosophic, Context, Degree, Error, Neutrosophic, NeutrosophicConcept,
    NeutrosophicValue, Result,
};

/// A context whose cells are [`Neutrosophic`] or [`ComplexNeutrosophic`] values. A clone shares the
/// table.
///
/// It has two lattices: the crisply generated one, which a
/// [`NeutrosophicMiner`](crate::NeutrosophicMiner) finds, and the [full](crate::FullLattice) one.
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
pub struct NeutrosophicContext<V>(Arc<Table<V>>);

#[derive(Debug, PartialEq, Eq)]
struct Table<V> {
    objects: Vec<String>,
    attributes: Vec<String>,
    values: Array2<V>,
}

impl<V: NeutrosophicValue> NeutrosophicContext<V> {
    /// A context from names and a table with a row for each object.
    pub fn new(
        objects: impl IntoIterator<Item: Into<String>>,
        attributes: impl IntoIterator<Item: Into<String>>,
        values: ArrayView2<'_, V>,
    ) -> Result<Self> {
        let table = Table {
            objects: objects.into_iter().map(Into::into).collect(),
            attributes: attributes.into_iter().map(Into::into).collect(),
            values: values.to_owned(),
        };
        Error::check_length("object names", values.nrows(), table.objects.len())?;
        Error::check_length("attribute names", values.ncols(), table.attributes.len())?;
        Ok(Self(Arc::new(table)))
    }

    /// A context from names and rows of text cells, such as `(0.5@0.7pi, 0.3@1.6pi, 0.3@1.4pi)`.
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

    /// The derivation B↓: for each object, the meet of B(y) → R(x, y) over the attributes.
    pub fn extent_of(&self, attributes: &[V]) -> Result<Vec<V>> {
        Error::check_length("attributes", self.attribute_count(), attributes.len())?;
        Ok(derive(self.values(), attributes))
    }

    /// The derivation A↑: for each attribute, the meet of A(x) → R(x, y) over the objects.
    pub fn intent_of(&self, objects: &[V]) -> Result<Vec<V>> {
        Error::check_length("objects", self.object_count(), objects.len())?;
        Ok(derive(self.values().t(), objects))
    }

    /// The concept that some attributes generate: its extent is the meet of their columns. No
    /// attributes generate the top.
    pub fn concept(
        &self,
        attributes: impl IntoIterator<Item = usize>,
    ) -> Result<NeutrosophicConcept<V>> {
        let check = |index| Error::check_index("attribute", index, self.attribute_count());
        let attributes: Vec<_> = attributes.into_iter().map(check).collect::<Result<_>>()?;
        Ok(NeutrosophicConcept::generated_by(self, &attributes))
    }

    /// The crisp context whose intents are the generators of the crisply generated concepts.
    ///
    /// It has an object for each object x, chain, and level that occurs in x's row or is the top.
    /// That object has the attributes in which x is at least so good.
    pub fn derived_context(&self) -> Result<Context> {
        self.encode().map(|(context, _)| context)
    }

    /// The derived context, and what each of its objects adds to a sum of truth amplitudes.
    pub(super) fn encode(&self) -> Result<(Context, Vec<f64>)> {
        let (mut rows, mut weights) = (Sets::new(self.attribute_count()), Vec::new());
        let (mut ranked, mut so_good) = (Vec::new(), vec![0; rows.stride()]);
        for row in self.values().outer_iter() {
            for &chain in V::CHAINS {
                // The bits of degrees order like the degrees, and sort faster. Best comes first.
                let flip = if chain.top() == Degree::ONE {
                    u64::MAX
                } else {
                    0
                };
                let key = |level: Degree| level.get().to_bits() ^ flip;
                ranked.clear();
                ranked.extend(row.iter().map(|value| key(value.level(chain))).zip(0..));
                ranked.sort_unstable_by_key(|&(key, _)| key);

                let mut add_level = |level: u64, next: f64, attributes: &[u64]| {
                    rows.push_set(Set::Bits(attributes));
                    let counts = chain == Chain::TruthAmplitude;
                    weights.push(if counts {
                        f64::from_bits(level ^ flip) - next
                    } else {
                        0.0
                    });
                };
                let mut level = key(chain.top());
                so_good.fill(0);
                for &(next, attribute) in &ranked {
                    if next != level {
                        add_level(level, f64::from_bits(next ^ flip), &so_good);
                        level = next;
                    }
                    insert(&mut so_good, attribute);
                }
                add_level(level, 0.0, &so_good);
            }
            check_side("objects", rows.len())?;
        }
        Ok((
            Context::from_sets(rows).with_attributes(self.attributes())?,
            weights,
        ))
    }
}

impl NeutrosophicContext<ComplexNeutrosophic> {
    /// The context without its phases.
    pub fn amplitudes(&self) -> NeutrosophicContext<Neutrosophic> {
        NeutrosophicContext(Arc::new(Table {
            objects: self.0.objects.clone(),
            attributes: self.0.attributes.clone(),
            values: self.0.values.mapv(ComplexNeutrosophic::amplitudes),
        }))
    }

    /// The amplitudes as picture fuzzy numbers. It is an error if those of a cell sum to over 1.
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
