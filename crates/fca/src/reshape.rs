//! New contexts from old ones. Attributes take their origins along.

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use crate::{Context, Error, Origin, Result};

/// The most cells of a table that is derived from a smaller one, and must be held in full: a
/// complement, the encoding of a graded context, or the columns behind a canonical basis.
pub const MAX_DERIVED_CELLS: u64 = 1 << 32;

impl Context {
    /// The context with objects and attributes swapped. Its lattice is this one upside down.
    ///
    /// # Errors
    /// None, since the result is never larger than this context.
    pub fn transposed(&self) -> Result<Self> {
        Self::from_sets(self.column_sets().clone())
            .with_objects(self.attributes())?
            .with_attributes(self.objects())
    }

    /// The context with a cross wherever this one has none. Attributes are named `not …`, and
    /// those that were so named lose the word.
    ///
    /// # Errors
    /// [`Error::TooManyCells`] if the table has more than [`MAX_DERIVED_CELLS`].
    pub fn complement(&self) -> Result<Self> {
        let names = self.attributes().iter().map(|name| negated(name));
        self.flipped()?.with_attributes(names)
    }

    /// The complement under the same names.
    pub(crate) fn flipped(&self) -> Result<Self> {
        let count = self.attribute_count();
        check_cells(self.object_count(), count, "take a subcontext first")?;
        let rows = self.rows().map(|row| {
            let mut row = row.peekable();
            (0..count).filter(move |attribute| row.next_if_eq(attribute).is_none())
        });
        let origins = self.origins().map(|origin| origin.map(Origin::opposite));
        Self::new(self.objects(), self.attributes(), rows)?.replace_origins(origins)
    }

    /// The chosen objects and attributes, in the order given.
    ///
    /// ```
    /// let context = fca::Context::new(["duck", "owl"], ["swims", "flies"], [vec![0, 1], vec![1]])?;
    /// let swimming = context.subcontext([1, 0], [0])?;
    /// assert_eq!(swimming.objects(), ["owl", "duck"]);
    /// assert_eq!(swimming.extent_of([0])?, [1]);
    /// # Ok::<(), fca::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Index`] for an object or an attribute that does not exist.
    pub fn subcontext(
        &self,
        objects: impl IntoIterator<Item = usize>,
        attributes: impl IntoIterator<Item = usize>,
    ) -> Result<Self> {
        let mut chosen = Vec::new();
        let mut places = vec![Vec::new(); self.attribute_count()];
        for attribute in attributes {
            Error::check_index("attribute", attribute, self.attribute_count())?;
            places[attribute].push(chosen.len());
            chosen.push(attribute);
        }
        let check = |object| Error::check_index("object", object, self.object_count());
        let objects = objects.into_iter().map(check).collect::<Result<Vec<_>>>()?;
        let rows = objects.iter().map(|&object| {
            let row = self.row_sets().get(object).iter();
            row.flat_map(|attribute| &places[attribute]).copied()
        });
        let objects = objects.iter().map(|&object| &self.objects()[object]);
        let names = chosen.iter().map(|&at| &self.attributes()[at]);
        let origins = chosen.iter().map(|&at| self.origin(at).cloned());
        Self::new(objects, names, rows)?.replace_origins(origins)
    }

    /// The two contexts side by side. They must list the same objects in the same order.
    ///
    /// # Errors
    /// [`Error::Length`] or [`Error::NameMismatch`] if their objects differ.
    pub fn apposition(&self, right: &Self) -> Result<Self> {
        check_same("objects", self.objects(), right.objects())?;
        let shift = self.attribute_count();
        let rows = (self.rows().zip(right.rows()))
            .map(|(left, right)| left.chain(right.map(move |attribute| attribute + shift)));
        let attributes = self.attributes().iter().chain(right.attributes());
        let origins = self.origins().chain(right.origins());
        Self::new(self.objects(), attributes, rows)?
            .replace_origins(origins.map(Option::<&_>::cloned))
    }

    /// This context on top of the other. They must list the same attributes in the same order.
    ///
    /// # Errors
    /// [`Error::Length`] or [`Error::NameMismatch`] if their attributes differ.
    pub fn subposition(&self, below: &Self) -> Result<Self> {
        check_same("attributes", self.attributes(), below.attributes())?;
        let objects = self.objects().iter().chain(below.objects());
        Self::new(objects, self.attributes(), self.rows().chain(below.rows()))?
            .replace_origins(self.origins().map(Option::<&_>::cloned))
    }

    /// The groups of objects that have the same attributes, in the order of their first members.
    pub fn object_classes(&self) -> Vec<Vec<usize>> {
        classes(self.rows())
    }

    /// The groups of attributes that have the same objects, in the order of their first members.
    pub fn attribute_classes(&self) -> Vec<Vec<usize>> {
        classes(self.columns())
    }

    /// The context with only the first of equal objects and of equal attributes. The lattice keeps
    /// its shape.
    ///
    /// # Errors
    /// None, since the result is never larger than this context.
    pub fn clarified(&self) -> Result<Self> {
        self.subcontext(self.distinct_objects(), self.distinct_attributes())
    }

    /// The first object of each [class](Self::object_classes).
    pub(crate) fn distinct_objects(&self) -> Vec<usize> {
        firsts(&self.object_classes())
    }

    /// The first attribute of each [class](Self::attribute_classes).
    pub(crate) fn distinct_attributes(&self) -> Vec<usize> {
        firsts(&self.attribute_classes())
    }

    /// The smallest subcontext whose lattice has the same shape: the clarified context without the
    /// rows that are intersections of other rows, and likewise the columns.
    ///
    /// ```
    /// // The first row is what the other two share, and every object has the first attribute.
    /// let context = fca::Context::from_rows(3, [vec![0], vec![0, 1], vec![0, 2]])?;
    /// let reduced = context.reduced()?;
    /// assert_eq!(reduced.objects(), ["2", "3"]);
    /// assert_eq!(reduced.attributes(), ["2", "3"]);
    /// # Ok::<(), fca::Error>(())
    /// ```
    ///
    /// # Errors
    /// None, since the result is never larger than this context.
    pub fn reduced(&self) -> Result<Self> {
        let clarified = self.clarified()?;
        clarified.subcontext(
            clarified.irreducible_objects(),
            clarified.transposed()?.irreducible_objects(),
        )
    }

    /// In a clarified context, the objects whose rows are not the intersection of the larger rows.
    fn irreducible_objects(&self) -> Vec<usize> {
        let (rows, columns) = (self.row_sets(), self.column_sets());
        let is_irreducible = |&object: &usize| {
            let row: Vec<usize> = rows.get(object).iter().collect();
            let mut larger = columns.intersection(&row);
            larger.retain(|&other| other != object);
            rows.intersection(&larger).len() > row.len()
        };
        let objects = (0..self.object_count()).into_par_iter();
        objects.filter(is_irreducible).collect()
    }
}

/// Refuses a derived table that would not fit in memory.
pub(crate) fn check_cells(rows: usize, columns: usize, advice: &'static str) -> Result<()> {
    if (rows as u64).saturating_mul(columns as u64) > MAX_DERIVED_CELLS {
        return Err(Error::TooManyCells {
            rows,
            columns,
            limit: MAX_DERIVED_CELLS,
            advice,
        });
    }
    Ok(())
}

/// The name of an attribute's absence.
fn negated(name: &str) -> String {
    match name.strip_prefix("not ") {
        Some(plain) => plain.to_owned(),
        None => format!("not {name}"),
    }
}

fn classes<'a>(sets: impl Iterator<Item = crate::Indices<'a>>) -> Vec<Vec<usize>> {
    let mut classes: IndexMap<Vec<u32>, Vec<usize>, FxBuildHasher> = IndexMap::default();
    for (index, set) in sets.enumerate() {
        let members = set.map(|member| member as u32).collect();
        classes.entry(members).or_default().push(index);
    }
    classes.into_values().collect()
}

fn firsts(classes: &[Vec<usize>]) -> Vec<usize> {
    classes.iter().map(|class| class[0]).collect()
}

fn check_same(name: &'static str, first: &[String], second: &[String]) -> Result<()> {
    Error::check_length(name, first.len(), second.len())?;
    match first.iter().zip(second).position(|(a, b)| a != b) {
        None => Ok(()),
        Some(index) => Err(Error::NameMismatch {
            name,
            index,
            expected: first[index].clone(),
            found: second[index].clone(),
        }),
    }
}
