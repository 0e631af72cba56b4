//! The serialised form of a [`ReadingAccumulator`].

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::course::{Course, Sums};
use super::readings::{Bands, ReadingAccumulator};
use crate::Degree;

/// The version of [`Stored`].
const VERSION: u32 = 1;

/// The slots of a [`Course`].
type Slots = Vec<(usize, [Sums; 3])>;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    quantities: Vec<(String, Bands)>,
    objects: Vec<(String, Vec<Slots>)>,
    missing: u64,
    latest: Degree,
}

impl Serialize for ReadingAccumulator {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let objects = self.objects.iter().map(|(name, courses)| {
            let slots = courses.iter().map(|course| course.slots.clone());
            (name.clone(), slots.collect())
        });
        let stored = Stored {
            version: VERSION,
            quantities: self.quantities.clone(),
            objects: objects.collect(),
            missing: self.missing,
            latest: self.latest,
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ReadingAccumulator {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::deserialize(deserializer)?;
        let found = stored.version;
        if found != VERSION {
            return Err(de::Error::custom(format!(
                "the readings are stored in format {found}, but this version reads format {VERSION}"
            )));
        }
        let mut readings = Self::new(stored.quantities);
        (readings.missing, readings.latest) = (stored.missing, stored.latest);
        for (name, slots) in stored.objects {
            let courses = Vec::from_iter(slots.into_iter().map(|slots| Course { slots }));
            let is_new = !readings.objects.contains_key(&name);
            if !(is_new
                && courses.len() == readings.quantities.len()
                && courses.iter().all(Course::is_valid))
            {
                return Err(de::Error::custom(format!(
                    "the stored sums of `{name}` are damaged"
                )));
            }
            readings.objects.insert(name, courses);
        }
        Ok(readings)
    }
}
