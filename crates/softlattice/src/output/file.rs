//! Files are written whole or not at all.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::claims::Claims;

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

/// Where a path that was given for a result leads.
#[derive(Clone)]
pub(super) enum Target {
    StandardOutput,
    /// A pipe, a device or a file that the shell has opened, such as `/dev/fd/3`. It is appended to.
    Stream(PathBuf),
    /// The path as it was given, and the file that is replaced. A link keeps pointing at that.
    File {
        name: PathBuf,
        file: PathBuf,
    },
}

impl Target {
    /// Refuses a path that cannot or may not be written, before any long work is done.
    pub(super) fn claim(path: &Path, claims: &Claims) -> Result<Self> {
        let target = Self::find(path).with_context(|| cannot_write(path))?;
        if let Self::File { file, .. } = &target {
            claims.write(path, file)?;
        }
        Ok(target)
    }

    fn find(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::StandardOutput);
        }
        if path.is_dir() {
            bail!("it is a folder");
        }
        let mut file = path.to_owned();
        for _ in 0..MOST_LINKS {
            let (Ok(real_folder), Some(name)) = (folder(&file).canonicalize(), file.file_name())
            else {
                bail!("there is no folder {}", folder(&file).display());
            };
            if Path::new("/dev/fd")
                .canonicalize()
                .is_ok_and(|descriptors| descriptors == real_folder)
            {
                return Ok(if name == "1" {
                    Self::StandardOutput
                } else {
                    Self::Stream(file)
                });
            }
            file = real_folder.join(name);
            match file.read_link() {
                Ok(next) => file = real_folder.join(next),
                Err(_) if file.exists() && !file.is_file() => return Ok(Self::Stream(file)),
                Err(_) => {
                    return Ok(Self::File {
                        name: path.to_owned(),
                        file,
                    });
                }
            }
        }
        bail!("its links go round in a circle")
    }

    /// How a failure to write starts.
    pub(super) fn cannot_write(&self) -> String {
        match self {
            Self::StandardOutput => "cannot write to standard output".to_owned(),
            Self::Stream(name) | Self::File { name, .. } => cannot_write(name),
        }
    }
}

/// A file that has no name until it is [complete](put_in_place), so that an interrupted run leaves
/// nothing behind.
pub(super) fn draft(path: &Path) -> io::Result<File> {
    if fs::metadata(path).is_ok_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    tempfile::tempfile_in(folder(path))
}

/// Gives the draft a temporary name, and renames it in one step.
pub(super) fn put_in_place(mut draft: File, path: &Path) -> io::Result<()> {
    let permissions = fs::metadata(path).map(|old| old.permissions()).ok();
    let settle = |file: &File| {
        permissions
            .iter()
            .try_for_each(|old| file.set_permissions(old.clone()))?;
        file.sync_all()
    };
    settle(&draft)?;
    let (builder, folder) = (tempfile::Builder::new(), folder(path));
    if let Ok(named) = builder.make_in(folder, |name| link(&draft, name)) {
        return Ok(named.persist(path)?);
    }
    // `File::create_new` gives the usual permissions, where a temporary file's are private.
    let mut copy = builder.make_in(folder, |name| File::create_new(name))?;
    draft.rewind()?;
    io::copy(&mut draft, copy.as_file_mut())?;
    settle(copy.as_file())?;
    Ok(copy.persist(path).map(drop)?)
}

/// Names a file that has no name, as open(2) describes under `O_TMPFILE`.
#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};

    let descriptor = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(linkat(CWD, descriptor, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

fn folder(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
