//! Outside contexts, against the counts that other tools give for them.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::command_line::softlattice;

/// One row of `expected.tsv`. An empty figure is unknown.
#[derive(serde::Deserialize)]
struct Expected {
    file: String,
    options: String,
    concepts: Option<u64>,
    covers: Option<u64>,
    basis: Option<u64>,
}

impl Expected {
    /// Each command that counts something known, with the figures that it should print.
    fn checks(&self) -> Vec<(&'static str, Vec<Option<u64>>)> {
        let checks = [
            (self.concepts, "concepts", vec![self.concepts]),
            (self.covers, "lattice", vec![self.concepts, self.covers]),
            (self.basis, "implications", vec![self.basis]),
        ];
        let known = checks.into_iter().filter(|(figure, ..)| figure.is_some());
        known
            .map(|(_, command, figures)| (command, figures))
            .collect()
    }

    fn check(&self, folder: &Path, command: &str, figures: &[Option<u64>]) -> Result<()> {
        let file = folder.join(&self.file).into_os_string();
        let options = self.options.split_whitespace().chain(["--count"]);
        let printed = softlattice(
            [command.into(), file]
                .into_iter()
                .chain(options.map(OsString::from)),
        )?;
        let found: Vec<u64> = printed
            .split_whitespace()
            .map(str::parse)
            .collect::<Result<_, _>>()?;
        ensure!(found.len() == figures.len(), "printed `{printed}`");
        for (found, expected) in found.into_iter().zip(figures) {
            let expected = expected.unwrap_or(found);
            ensure!(found == expected, "expected {expected}, found {found}");
        }
        Ok(())
    }
}

/// One line for each figure of `folder/expected.tsv` that we do not get.
pub(super) fn mismatches(folder: &Path) -> Result<Vec<String>> {
    let path = folder.join("expected.tsv");
    let rows: Vec<Expected> = csv::ReaderBuilder::new()
        .delimiter(b'\t')
        .from_path(&path)
        .and_then(|mut file| file.deserialize().collect())
        .with_context(|| path.display().to_string())?;

    let (mut checks, mut mismatches) = (0, Vec::new());
    for row in &rows {
        for (command, figures) in row.checks() {
            checks += 1;
            if let Err(error) = row.check(folder, command, &figures) {
                let line = format!("{command} {} {}", row.file, row.options);
                mismatches.push(format!("{}: {error:#}", line.trim_end()));
            }
        }
    }
    ensure!(checks > 0, "{} states no figures", path.display());
    let held = checks - mismatches.len();
    println!(
        "Outside contexts: {held} of {checks} figures hold, in {} rows\n",
        rows.len()
    );
    Ok(mismatches)
}

#[cfg(test)]
mod tests {
    use std::fs;

    #[test]
    fn every_wrong_figure_is_listed() {
        let folder = tempfile::tempdir().unwrap();
        let rows = "file\toptions\tconcepts\tcovers\tbasis\n\
                    two.dat\t\t4\t4\t0\n\
                    two.dat\t--min-support 1\t3\t9\t1\n\
                    absent.dat\t\t1\t\t\n";
        fs::write(folder.path().join("expected.tsv"), rows).unwrap();
        fs::write(folder.path().join("two.dat"), "1\n2\n").unwrap();

        let mismatches = super::mismatches(folder.path()).unwrap();
        let [covers, basis, absent] = &mismatches[..] else {
            panic!("{mismatches:?}");
        };
        assert_eq!(
            covers,
            "lattice two.dat --min-support 1: expected 9, found 2"
        );
        assert_eq!(
            basis,
            "implications two.dat --min-support 1: expected 1, found 0"
        );
        assert!(absent.contains("cannot open"), "{absent}");
    }
}
