//! Files are written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

/// A file that takes its place only when it is complete. Until then it has no name, so that an
/// interrupted run leaves nothing behind.
pub(super) struct WholeFile {
    draft: File,
    path: PathBuf,
}

impl WholeFile {
    pub(super) fn create(path: &Path) -> Result<Self> {
        // A link keeps pointing at its file, which is what gets replaced.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let draft = if is_device(&path) {
            tempfile::tempfile()
        } else {
            tempfile::tempfile_in(folder(&path))
        };
        Ok(Self {
            draft: draft.with_context(|| cannot_write(&path))?,
            path,
        })
    }

    pub(super) fn commit(mut self) -> Result<()> {
        self.replace().with_context(|| cannot_write(&self.path))
    }

    fn replace(&mut self) -> io::Result<()> {
        self.draft.rewind()?;
        if is_device(&self.path) {
            return io::copy(&mut self.draft, &mut File::create(&self.path)?).map(drop);
        }
        // `File::create_new` gives the usual permissions, where a temporary file's are private.
        let mut named =
            tempfile::Builder::new().make_in(folder(&self.path), |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(&self.path) {
            if old.permissions().readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            named.as_file().set_permissions(old.permissions())?;
        }
        io::copy(&mut self.draft, named.as_file_mut())?;
        named.as_file().sync_all()?;
        named.persist(&self.path)?;
        Ok(())
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

/// Writes the file at `path`, or leaves it as it was if `write` fails.
pub(crate) fn write_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut file = BufWriter::new(WholeFile::create(path)?);
    write(&mut file)?;
    file.into_inner().map_err(io::Error::from)?.commit()
}

/// Refuses a path that cannot become a file, before any long work is done.
pub(super) fn check_folder(path: &Path) -> Result<()> {
    if path.is_dir() {
        bail!("{}: it is a folder", cannot_write(path));
    }
    if !folder(path).is_dir() {
        bail!(
            "{}: there is no folder {}",
            cannot_write(path),
            folder(path).display()
        );
    }
    Ok(())
}

/// Pipes and devices, such as `/dev/null`, are written to and never replaced.
fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

fn folder(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
