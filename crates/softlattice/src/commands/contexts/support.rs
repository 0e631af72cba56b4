//! The value of `--min-support`.

use std::str::FromStr;

use anyhow::{Error, Result, bail};
use fca::{Degree, MinSupport, Share};

/// A support floor: a number of objects, or a share of them all.
#[derive(Clone, Copy)]
pub(crate) enum Floor {
    Objects(usize),
    Share(Share),
}

impl Floor {
    /// The least number of objects, where there are `total`.
    pub(crate) fn objects(self, total: usize) -> usize {
        match self {
            Self::Objects(count) => count,
            Self::Share(share) => share.ceil_of(total),
        }
    }
}

impl From<Floor> for MinSupport {
    fn from(floor: Floor) -> Self {
        match floor {
            Floor::Objects(count) => count.into(),
            Floor::Share(share) => share.into(),
        }
    }
}

impl FromStr for Floor {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.contains(['%', '/']) {
            return Ok(Self::Share(text.parse()?));
        }
        if let Ok(count) = text.trim().parse() {
            return Ok(Self::Objects(count));
        }
        let percent = text
            .parse()
            .map_or(50.0, |share: Degree| 100.0 * share.get());
        let percent = crate::output::readable(percent);
        bail!("expected a whole number of objects; for a share of them, write {percent}%")
    }
}
