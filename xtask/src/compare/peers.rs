//! Installs and runs the peers, in a folder of their own.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::Timing;

/// Each of these holds some library of the peers to one thread.
const THREAD_VARIABLES: [&str; 5] = [
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "NUMBA_NUM_THREADS",
    "POLARS_MAX_THREADS",
    "OPENCV_FOR_THREADS_NUM",
];

pub(super) struct Peers {
    folder: PathBuf,
    scratch: TempDir,
}

impl Peers {
    pub(super) fn new(folder: PathBuf) -> Result<Self> {
        fs::create_dir_all(&folder)?;
        Ok(Self {
            scratch: TempDir::new_in(&folder)?,
            folder: folder.canonicalize()?,
        })
    }

    /// Where installations are kept from run to run.
    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// A path for an input that a peer reads. It is removed after the workload.
    pub(super) fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Writes an array for `numpy.fromfile(path, "<f8")`, and gives the path.
    pub(super) fn array<'a>(&self, values: impl IntoIterator<Item = &'a f64>) -> Result<PathBuf> {
        let bytes: Vec<u8> = values.into_iter().flat_map(|x| x.to_le_bytes()).collect();
        let file = self.scratch("array.f64");
        fs::write(&file, bytes)?;
        Ok(file)
    }

    /// The Python of the peers' environment, on one thread, with `packages` installed from PyPI.
    pub(super) fn python(&self, packages: &[&str]) -> Result<Command> {
        let environment = self.folder.join("venv");
        let python = environment.join(if cfg!(windows) {
            "Scripts/python.exe"
        } else {
            "bin/python"
        });
        if !python.exists() {
            output_of(
                Command::new("python3")
                    .args(["-m", "venv"])
                    .arg(&environment),
            )?;
        }
        output_of(
            Command::new(&python)
                .args(["-m", "pip", "install", "--quiet", "setuptools", "wheel"])
                .args(packages),
        )?;
        let mut command = Command::new(python);
        command
            .envs(THREAD_VARIABLES.map(|name| (name, "1")))
            .env("PYTHONDONTWRITEBYTECODE", "1");
        Ok(command)
    }

    /// Runs `xtask/peers/SCRIPT`, which prints its timing through `timing.py`.
    pub(super) fn script(
        &self,
        script: &str,
        packages: &[&str],
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Result<Timing> {
        let script = crate::root().join("xtask/peers").join(script);
        Ok(serde_json::from_str(&output_of(
            self.python(packages)?.arg(script).args(arguments),
        )?)?)
    }
}

/// The standard output of a program that must succeed.
pub(super) fn output_of(command: &mut Command) -> Result<String> {
    let program = Path::new(command.get_program())
        .file_name()
        .unwrap_or_default()
        .display()
        .to_string();
    let output = command
        .output()
        .with_context(|| format!("cannot run {program}"))?;
    if !output.status.success() {
        let stderr = String::from_utf8_lossy(&output.stderr);
        let last_error = stderr
            .lines()
            .rev()
            .find(|line| line.to_lowercase().contains("error"));
        bail!("{program} failed: {}", last_error.unwrap_or(stderr.trim()));
    }
    Ok(String::from_utf8(output.stdout)?)
}
