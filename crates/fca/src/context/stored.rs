//! The serialised form of a context.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Context, Origin};
use crate::{Error, Result};

/// The version of [`Stored`].
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    version: u32,
    objects: Cow<'a, [String]>,
    attributes: Cow<'a, [String]>,
    /// One for each attribute.
    origins: Vec<Option<Cow<'a, Origin>>>,
    /// The indices of each object's attributes.
    rows: Vec<Vec<usize>>,
}

impl Stored<'_> {
    fn checked(self) -> Result<Context> {
        if self.version != VERSION {
            return Err(Error::Version {
                found: self.version,
                known: VERSION,
            });
        }
        let origins = self.origins.into_iter();
        let (objects, attributes) = (self.objects.into_owned(), self.attributes.into_owned());
        Context::new(objects, attributes, self.rows)?
            .replace_origins(origins.map(|origin| origin.map(Cow::into_owned)))
    }
}

impl Serialize for Context {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let origins = self.origins().map(|origin| origin.map(Cow::Borrowed));
        let stored = Stored {
            version: VERSION,
            objects: self.objects().into(),
            attributes: self.attributes().into(),
            origins: origins.collect(),
            rows: self.rows().map(Iterator::collect).collect(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Context {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        (Stored::deserialize(deserializer)?.checked()).map_err(de::Error::custom)
    }
}
