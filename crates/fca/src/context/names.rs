//! The names of objects and attributes, and the origins of scaled attributes.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Context, Names, Origin, Values};
use crate::{Error, Result};

impl Context {
    /// Gives the objects their names.
    ///
    /// # Errors
    /// [`Error::Length`] unless there is one name for each object.
    pub fn with_objects(mut self, names: impl IntoIterator<Item: Into<String>>) -> Result<Self> {
        self.objects = given_names("object names", names, self.object_count())?;
        Ok(self)
    }

    /// Gives the attributes their names. An attribute keeps its [origin](Self::origin), and one
    /// that has none gets the origin that its name [spells](Origin::from_name).
    ///
    /// # Errors
    /// [`Error::Length`] unless there is one name for each attribute.
    pub fn with_attributes(mut self, names: impl IntoIterator<Item: Into<String>>) -> Result<Self> {
        self.attributes = given_names("attribute names", names, self.attribute_count())?;
        let origins = (self.origins().zip(self.attributes()))
            .map(|(known, name)| known.cloned().or_else(|| Origin::from_name(name)));
        self.clone().replace_origins(origins)
    }

    /// Says which column and values each attribute stands for, and names it after them.
    ///
    /// # Errors
    /// [`Error::Length`] unless there is one origin for each attribute, and [`Error::Value`] if
    /// the ends of an interval are not finite and rising.
    pub fn with_origins(self, origins: impl IntoIterator<Item = Origin>) -> Result<Self> {
        let context = self.replace_origins(origins.into_iter().map(Some))?;
        let names = Vec::from_iter(context.origins().flatten().map(Origin::to_string));
        context.with_attributes(names)
    }

    /// Sets the origins, and leaves the names.
    pub(crate) fn replace_origins(
        mut self,
        origins: impl Iterator<Item = Option<Origin>>,
    ) -> Result<Self> {
        let origins = Vec::from_iter(origins.map(|origin| origin.map(Box::new)));
        Error::check_length("origins", self.attribute_count(), origins.len())?;
        for origin in origins.iter().flatten() {
            origin.values.cuts()?;
        }
        self.origins = origins.into();
        Ok(self)
    }

    /// The names of the objects.
    pub fn objects(&self) -> &[String] {
        self.objects.get_or_init(|| numbers(self.object_count()))
    }

    /// The names of the attributes.
    pub fn attributes(&self) -> &[String] {
        self.attributes
            .get_or_init(|| numbers(self.attribute_count()))
    }

    /// The index of the one object that has this name.
    ///
    /// # Errors
    /// [`Error::UnknownName`] if none has it, and [`Error::SharedName`] if several have.
    pub fn object(&self, name: &str) -> Result<usize> {
        index_of("object", self.objects(), name)
    }

    /// The index of the one attribute that has this name.
    ///
    /// # Errors
    /// [`Error::UnknownName`] if none has it, and [`Error::SharedName`] if several have.
    pub fn attribute(&self, name: &str) -> Result<usize> {
        index_of("attribute", self.attributes(), name)
    }

    /// The column and the values behind an attribute, if it was scaled from a table.
    pub fn origin(&self, attribute: usize) -> Option<&Origin> {
        self.origins.get(attribute)?.as_deref()
    }

    /// The [origin](Self::origin) of each attribute in turn.
    pub fn origins(&self) -> impl ExactSizeIterator<Item = Option<&Origin>> + Clone {
        (0..self.attribute_count()).map(|attribute| self.origin(attribute))
    }

    /// Whether an attribute says no more than [whether a value is missing](Origin::is_missing).
    pub fn means_missing(&self, attribute: usize) -> bool {
        self.origin(attribute).is_some_and(Origin::is_missing)
    }

    /// A scaled column's name as the [origins](Self::origin) spell it. Letter case is overlooked
    /// where only one column fits.
    pub fn scaled_column(&self, name: &str) -> Option<&str> {
        let mut columns = self.origins().flatten().map(|one| one.column.as_str());
        let wanted = name.trim().to_lowercase();
        let mut alike = (columns.clone()).filter(|column| column.to_lowercase() == wanted);
        columns.find(|&column| column == name.trim()).or_else(|| {
            let first = alike.next()?;
            alike.all(|other| other == first).then_some(first)
        })
    }

    /// The attribute of this name, or else [those](Self::attributes_for) of `column=value`, whose
    /// [column](Self::scaled_column) may be in any letter case.
    ///
    /// # Errors
    /// Those of [`attribute`](Self::attribute), and [`Error::LowestLevel`] if the value has no attribute.
    pub fn attributes_named(&self, name: &str) -> Result<Vec<usize>> {
        let scaled = || {
            let (column, value) = name.rsplit_once('=')?;
            (self.attributes_for(self.scaled_column(column)?, value.trim())).ok()
        };
        match self.attribute(name) {
            Ok(attribute) => Ok(vec![attribute]),
            Err(shared @ Error::SharedName { .. }) => Err(shared),
            Err(unknown) => match scaled().ok_or(unknown)? {
                none if none.is_empty() => Err(Error::LowestLevel { name: name.into() }),
                attributes => Ok(attributes),
            },
        }
    }

    /// The attributes that scaling gives an object with this value in this column. A number finds
    /// its interval, and on an ordinal scale a value has several attributes, or none.
    ///
    /// ```
    /// use fca::Context;
    ///
    /// let context = Context::from_rows(3, [[0]])?.with_attributes(["age>20", "age>40", "sex=f"])?;
    /// assert_eq!(context.attributes_for("age", "30")?, [0]);
    /// # Ok::<(), fca::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::UnknownName`] if no attribute comes from the column, or speaks of such a value.
    pub fn attributes_for(&self, column: &str, value: &str) -> Result<Vec<usize>> {
        let scale = Vec::from_iter(self.origins().enumerate().filter_map(|(at, origin)| {
            let origin = origin.filter(|origin| origin.column == column && !origin.negated)?;
            Some((at, &origin.values))
        }));
        let find = |wanted: Values| Some(scale.iter().find(|one| *one.1 == wanted)?.0);
        let number = super::origin::number(value);
        let spelled_out = || find(Values::One(number?.to_string()));
        if let Some(attribute) = find(Values::One(value.to_owned())).or_else(spelled_out) {
            return Ok(vec![attribute]);
        }
        // The attributes of ranks are nested, so the one with more objects holds for more ranks.
        let size = |attribute: usize| self.column_sets().get(attribute).len();
        let ranks = [Values::AtLeast, Values::AtMost].map(|side| find(side(value.to_owned())));
        let holds = |&(at, values): &(usize, &Values)| {
            let own = match values {
                Values::AtLeast(_) => ranks[0],
                Values::AtMost(_) => ranks[1],
                _ => None,
            };
            let by_number = number.and_then(|number| values.include(number));
            by_number.or(own.map(|own| size(at) >= size(own)))
        };
        if scale.iter().all(|one| holds(one).is_none()) {
            let (kind, name) = ("attribute", format!("{column}={value}"));
            return Err(Error::UnknownName { kind, name });
        }
        Ok(scale
            .iter()
            .filter(|one| holds(one) == Some(true))
            .map(|one| one.0)
            .collect())
    }

    /// A test of whether an attribute was scaled from the same column as one of `attributes`.
    pub(crate) fn shares_column(
        &self,
        attributes: impl Iterator<Item = usize>,
    ) -> impl Fn(usize) -> bool {
        let column = |attribute| Some(self.origin(attribute)?.column.as_str());
        let columns: FxHashSet<&str> = attributes.filter_map(column).collect();
        move |attribute| column(attribute).is_some_and(|name| columns.contains(name))
    }
}

fn given_names(
    name: &'static str,
    names: impl IntoIterator<Item: Into<String>>,
    expected: usize,
) -> Result<Names> {
    let names: Vec<String> = names.into_iter().map(Into::into).collect();
    Error::check_length(name, expected, names.len())?;
    Ok(Arc::new(names.into()))
}

fn numbers(count: usize) -> Vec<String> {
    (1..=count).map(|number| number.to_string()).collect()
}

fn index_of(kind: &'static str, names: &[String], wanted: &str) -> Result<usize> {
    let mut found = (0..names.len()).filter(|&at| names[at] == wanted);
    let name = wanted.to_owned();
    match (found.next(), found.next()) {
        (Some(index), None) => Ok(index),
        (Some(_), Some(_)) => Err(Error::SharedName { kind, name }),
        (None, _) => Err(Error::UnknownName { kind, name }),
    }
}
