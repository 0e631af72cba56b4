//! Crisp contexts and their file formats.

mod cxt;
mod fimi;
mod lists;
mod names;
mod origin;
pub(crate) mod sets;
#[cfg(feature = "serde")]
mod stored;

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use ndarray::{Array2, ArrayView2};

pub use self::origin::{Origin, Values};
pub use self::sets::Indices;
use self::sets::Sets;
use crate::{Error, Result};

/// A formal context: which objects have which attributes.
///
/// Objects and attributes are known by their indices. Their names are only labels, and may repeat.
/// Dense contexts are held as bits and sparse ones as lists. A clone shares the table.
/// Two contexts are equal if their names and crosses are.
///
/// ```
/// use fca::Context;
///
/// let context = Context::from_rows(3, [vec![0, 1], vec![1, 2], vec![2]])?
///     .with_objects(["frog", "duck", "owl"])?
///     .with_attributes(["has gills", "swims", "flies"])?;
///
/// assert_eq!(context.extent_of([context.attribute("swims")?])?, [0, 1]);
/// assert_eq!(context.intent_of([1, 2])?, [2]);
/// assert_eq!(context.attribute_closure([0])?, [0, 1]);
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone)]
pub struct Context {
    objects: Names,
    attributes: Names,
    /// Empty while the attributes have no names.
    origins: Arc<[Option<Box<Origin>>]>,
    crosses: Arc<Crosses>,
}

/// Names, which are numbers from 1 unless given, and then are only made when they are asked for.
type Names = Arc<OnceLock<Vec<String>>>;

/// The columns are made from the rows when they are first needed.
struct Crosses {
    rows: Sets,
    columns: OnceLock<Sets>,
}

impl Context {
    /// The most objects, and the most attributes, that a context can have.
    pub const MAX_SIDE: usize = 1 << 30;

    /// A context from names, and for each object the indices of its attributes.
    ///
    /// # Errors
    /// [`Error::Length`] unless there is one row for each object, and those of
    /// [`from_rows`](Self::from_rows).
    pub fn new(
        objects: impl IntoIterator<Item: Into<String>>,
        attributes: impl IntoIterator<Item: Into<String>>,
        rows: impl IntoIterator<Item: IntoIterator<Item = usize>>,
    ) -> Result<Self> {
        let attributes: Vec<String> = attributes.into_iter().map(Into::into).collect();
        Self::from_rows(attributes.len(), rows)?
            .with_objects(objects)?
            .with_attributes(attributes)
    }

    /// A context from the indices of each object's attributes, in any order. Objects and
    /// attributes are named `1`, `2`, and so on.
    ///
    /// # Errors
    /// [`Error::Index`] for an index that is not below `attribute_count`, and [`Error::Limit`] for
    /// a side beyond [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_rows(
        attribute_count: usize,
        rows: impl IntoIterator<Item: IntoIterator<Item = usize>>,
    ) -> Result<Self> {
        check_side("attributes", attribute_count)?;
        let mut sets = Sets::new(attribute_count);
        for row in rows {
            let mut stray = None;
            sets.push(row.into_iter().filter(|&index| {
                if index >= attribute_count {
                    stray.get_or_insert(index);
                }
                index < attribute_count
            }));
            if let Some(index) = stray {
                Error::check_index("attribute", index, attribute_count)?;
            }
            check_side("objects", sets.len())?;
        }
        Ok(Self::from_sets(sets))
    }

    /// A context from a table with a row for each object, named as by [`from_rows`](Self::from_rows).
    ///
    /// # Errors
    /// [`Error::Limit`] for a side beyond [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_array(table: ArrayView2<'_, bool>) -> Result<Self> {
        check_side("objects", table.nrows())?;
        let rows = table.outer_iter().map(|row| {
            let cells = row.into_iter().enumerate();
            cells.filter_map(|(index, &cross)| cross.then_some(index))
        });
        Self::from_rows(table.ncols(), rows)
    }

    /// A context from names and rows of text cells, each read by [`parse_cell`](Self::parse_cell).
    ///
    /// # Errors
    /// [`Error::Cell`] for a cell that is neither a cross nor a blank, [`Error::Ragged`] for a row
    /// of the wrong length, and [`Error::Length`] unless there is one row for each object.
    pub fn from_cells(
        objects: impl IntoIterator<Item: Into<String>>,
        attributes: impl IntoIterator<Item: Into<String>>,
        rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
    ) -> Result<Self> {
        let attributes: Vec<String> = attributes.into_iter().map(Into::into).collect();
        let expected = attributes.len();
        let mut sets = Sets::new(expected);
        let mut crosses = Vec::new();
        for (row, cells) in rows.into_iter().enumerate() {
            let mut found = 0;
            for (column, cell) in cells.into_iter().enumerate() {
                let cross = Self::parse_cell(cell.as_ref());
                if cross.map_err(|cause| Error::Cell { row, column, cause })? {
                    crosses.push(column);
                }
                found += 1;
            }
            if found != expected {
                return Err(Error::Ragged {
                    row,
                    expected,
                    found,
                });
            }
            sets.push(crosses.drain(..));
            check_side("objects", sets.len())?;
        }
        Self::from_sets(sets)
            .with_objects(objects)?
            .with_attributes(attributes)
    }

    /// Whether a cell is a cross (`X`, `×`, `✓`, `1`, `true`, `yes`, `y`) or not (empty, `.`, `-`,
    /// `0`, `false`, `no`, `n`), in any letter case.
    ///
    /// # Errors
    /// Any other text is a syntax error, which lists these spellings.
    pub fn parse_cell(cell: &str) -> Result<bool, fuzzy_core::Error> {
        let text = cell.trim();
        let among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        if among(&["", "0", ".", "-", "false", "no", "n", "0.0", "0,0"]) {
            Ok(false)
        } else if among(&["x", "1", "×", "✓", "true", "yes", "y", "1.0", "1,0"]) {
            Ok(true)
        } else {
            Err(fuzzy_core::Error::Syntax {
                text: cell.to_owned(),
                expected: "a cross (X, 1, true, yes) or a blank (empty, 0, false, no)",
            })
        }
    }

    pub(crate) fn from_sets(rows: Sets) -> Self {
        Self {
            objects: Names::default(),
            attributes: Names::default(),
            origins: Arc::default(),
            crosses: Arc::new(Crosses {
                rows,
                columns: OnceLock::new(),
            }),
        }
    }

    /// How many objects there are.
    pub fn object_count(&self) -> usize {
        self.row_sets().len()
    }

    /// How many attributes there are.
    pub fn attribute_count(&self) -> usize {
        self.row_sets().universe()
    }

    /// How many crosses there are.
    pub fn cross_count(&self) -> usize {
        self.row_sets().members()
    }

    /// Whether the object has the attribute. It has not, if either does not exist.
    pub fn has(&self, object: usize, attribute: usize) -> bool {
        object < self.object_count()
            && attribute < self.attribute_count()
            && self.row_sets().get(object).contains(attribute)
    }

    /// The attributes of one object.
    ///
    /// # Errors
    /// [`Error::Index`] for an object that does not exist.
    pub fn row(&self, object: usize) -> Result<Indices<'_>> {
        Error::check_index("object", object, self.object_count())?;
        Ok(self.row_sets().get(object).iter())
    }

    /// The objects that have one attribute.
    ///
    /// # Errors
    /// [`Error::Index`] for an attribute that does not exist.
    pub fn column(&self, attribute: usize) -> Result<Indices<'_>> {
        Error::check_index("attribute", attribute, self.attribute_count())?;
        Ok(self.column_sets().get(attribute).iter())
    }

    /// The attributes of each object in turn.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Indices<'_>> + Clone {
        self.row_sets().iter().map(|set| set.iter())
    }

    /// The objects of each attribute in turn.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = Indices<'_>> + Clone {
        self.column_sets().iter().map(|set| set.iter())
    }

    /// The table, with a row for each object.
    pub fn to_array(&self) -> Array2<bool> {
        let shape = (self.object_count(), self.attribute_count());
        Array2::from_shape_fn(shape, |(object, attribute)| self.has(object, attribute))
    }

    /// The derivation B′: the objects that have all of the attributes, in increasing order.
    ///
    /// # Errors
    /// [`Error::Index`] for an attribute that does not exist.
    pub fn extent_of(&self, attributes: impl IntoIterator<Item = usize>) -> Result<Vec<usize>> {
        derive("attribute", self.column_sets(), attributes)
    }

    /// The derivation A′: the attributes that all of the objects have, in increasing order.
    ///
    /// # Errors
    /// [`Error::Index`] for an object that does not exist.
    pub fn intent_of(&self, objects: impl IntoIterator<Item = usize>) -> Result<Vec<usize>> {
        derive("object", self.row_sets(), objects)
    }

    /// The closure B″: all attributes that come with the given ones.
    ///
    /// # Errors
    /// [`Error::Index`] for an attribute that does not exist.
    pub fn attribute_closure(
        &self,
        attributes: impl IntoIterator<Item = usize>,
    ) -> Result<Vec<usize>> {
        self.intent_of(self.extent_of(attributes)?)
    }

    /// The closure A″: all objects that have whatever the given ones share.
    ///
    /// # Errors
    /// [`Error::Index`] for an object that does not exist.
    pub fn object_closure(&self, objects: impl IntoIterator<Item = usize>) -> Result<Vec<usize>> {
        self.extent_of(self.intent_of(objects)?)
    }

    #[inline]
    pub(crate) fn row_sets(&self) -> &Sets {
        &self.crosses.rows
    }

    #[inline]
    pub(crate) fn column_sets(&self) -> &Sets {
        self.crosses
            .columns
            .get_or_init(|| self.crosses.rows.transposed())
    }

    /// A column as ⌈objects / 64⌉ words, lowest bit first. Only a sparse context allocates.
    #[inline]
    pub(crate) fn column_bits(&self, attribute: usize) -> Cow<'_, [u64]> {
        self.column_sets().bits(attribute)
    }
}

pub(crate) fn check_side(name: &'static str, count: usize) -> Result<()> {
    if count > Context::MAX_SIDE {
        return Err(Error::Limit {
            name,
            limit: Context::MAX_SIDE,
            advice: "split the context",
        });
    }
    Ok(())
}

fn derive(
    name: &'static str,
    sets: &Sets,
    chosen: impl IntoIterator<Item = usize>,
) -> Result<Vec<usize>> {
    let checked = chosen
        .into_iter()
        .map(|index| Error::check_index(name, index, sets.len()));
    Ok(sets.intersection(&checked.collect::<Result<Vec<_>>>()?))
}

/// The lines of a text with their numbers, whether they end in LF, CRLF or CR.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    (1..).zip(
        text.lines()
            .flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r')),
    )
}

/// The error for a line, of which only the start is kept.
fn unexpected(line: usize, expected: &'static str, found: &str) -> Error {
    let found = found.chars().take(40).collect();
    Error::Line {
        line,
        expected,
        found,
    }
}

impl PartialEq for Context {
    fn eq(&self, other: &Self) -> bool {
        self.row_sets() == other.row_sets()
            && self.objects() == other.objects()
            && self.attributes() == other.attributes()
    }
}

impl Eq for Context {}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<Vec<usize>> = self.rows().map(Iterator::collect).collect();
        f.debug_struct("Context")
            .field("objects", &self.objects())
            .field("attributes", &self.attributes())
            .field("rows", &rows)
            .finish()
    }
}
