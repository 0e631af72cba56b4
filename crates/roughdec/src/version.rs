//! The version of a stored form.

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// A version from 1 to `LATEST`. It is read first, so that a later format is named as such.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Version<const LATEST: u32>(u32);

impl<const LATEST: u32> Version<LATEST> {
    /// The version that is written.
    pub(crate) const LATEST: Self = Self(LATEST);
}

impl<const LATEST: u32> From<Version<LATEST>> for u32 {
    fn from(version: Version<LATEST>) -> Self {
        version.0
    }
}

impl<const LATEST: u32> TryFrom<u32> for Version<LATEST> {
    type Error = Error;

    fn try_from(found: u32) -> Result<Self> {
        let supported = LATEST;
        match (1..=supported).contains(&found) {
            true => Ok(Self(found)),
            false => Err(Error::Version { found, supported }),
        }
    }
}
