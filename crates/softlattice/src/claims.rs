//! Which files a run reads and writes, so that an output replaces no input and no other output.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Result, bail};
use same_file::Handle;

/// The files of one run. Its clones share them.
#[derive(Clone, Default)]
pub(crate) struct Claims(Arc<Mutex<Vec<Claim>>>);

struct Claim {
    name: String,
    identity: Identity,
    is_output: bool,
}

/// Two names of one file have the same identity, whatever links lead to it.
#[derive(PartialEq)]
enum Identity {
    Existing(Handle),
    New(PathBuf),
}

impl Claims {
    /// Claims a file, or else standard input, to be read.
    pub(crate) fn read(&self, path: Option<&Path>) -> Result<()> {
        match path {
            Some(path) => self.add(path.display().to_string(), existing(path), false),
            None => self.add(
                "standard input".to_owned(),
                of_stream(Handle::stdin()),
                false,
            ),
        }
    }

    /// Claims a file to be replaced. `target` is where `path` leads, with every link followed.
    pub(crate) fn write(&self, path: &Path, target: &Path) -> Result<()> {
        let identity = existing(target).unwrap_or_else(|| Identity::New(target.to_owned()));
        self.add(path.display().to_string(), Some(identity), true)
    }

    /// Claims the file, if any, that the shell has sent standard output to.
    pub(crate) fn write_standard_output(&self) -> Result<()> {
        self.add(
            "standard output".to_owned(),
            of_stream(Handle::stdout()),
            true,
        )
    }

    fn add(&self, name: String, identity: Option<Identity>, is_output: bool) -> Result<()> {
        let Some(identity) = identity else {
            return Ok(());
        };
        let mut claims = self.0.lock().expect("no holder panics");
        match claims.iter().find(|claim| claim.identity == identity) {
            None => claims.push(Claim {
                name,
                identity,
                is_output,
            }),
            Some(other) if other.is_output && is_output => {
                bail!(
                    "{name} would replace another result of this run; give each a name of its own"
                )
            }
            Some(other) if other.is_output || is_output => {
                let output = if is_output { &name } else { &other.name };
                bail!(
                    "{output} is an input, so the result may not replace it; give the result another name"
                )
            }
            Some(_) => {}
        }
        Ok(())
    }
}

/// Pipes and devices have no identity here, since nothing in them can be replaced.
fn existing(path: &Path) -> Option<Identity> {
    of_stream(path.is_file().then(|| Handle::from_path(path))?)
}

fn of_stream(handle: std::io::Result<Handle>) -> Option<Identity> {
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|file| file.is_file());
    handle.ok().filter(is_file).map(Identity::Existing)
}
