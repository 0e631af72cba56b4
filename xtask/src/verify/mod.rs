//! `cargo xtask verify`: recomputes the papers' worked examples through the crates' public APIs.
//!
//! Each paper has a folder under `xtask/papers/`. Its `printed.csv` lists what the paper prints
//! (see [`claim::Claim`]), and its other files are the inputs. The paper's module computes a value
//! for each place, without seeing the printed one.

mod claim;
mod corpus;
mod ftransform;
mod interval;
mod neutrosophic;
mod page;
mod rough;
mod spherical;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use self::claim::{Claim, Computed, Status};

const PAGE: &str = "docs/papers.md";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Regenerate docs/papers.md
    #[arg(long)]
    write: bool,

    /// Also check the contexts that DIR/expected.tsv lists
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
}

/// One paper, and how to recompute it.
struct Paper {
    /// Its folder under `xtask/papers/`.
    folder: &'static str,
    subject: &'static str,
    citation: &'static str,
    compute: fn(&mut Computed) -> Result<()>,
}

const PAPERS: [Paper; 5] = [
    Paper {
        folder: "neutrosophic",
        subject: "Complex neutrosophic concept lattices",
        citation: "P. K. Singh, \"Complex neutrosophic concept lattice and its applications to air quality analysis\", *Chaos, Solitons and Fractals* 109 (2018) 206–213.",
        compute: neutrosophic::compute,
    },
    Paper {
        folder: "interval",
        subject: "Interval concepts and three-way decision spaces",
        citation: "\"The Interval Parameter Optimization Model Based on Three-Way Decision Space and Its Application on 'Green Products Recommendation'\", *Discrete Dynamics in Nature and Society* (2020), article 9587353.",
        compute: interval::compute,
    },
    Paper {
        folder: "spherical",
        subject: "T-spherical similarity and clustering",
        citation: "\"Novel similarity measures for T-spherical fuzzy sets and their applications in pattern recognition and clustering\", *Journal of Intelligent & Fuzzy Systems* (2022), doi 10.3233/JIFS-220289.",
        compute: spherical::compute,
    },
    Paper {
        folder: "rough",
        subject: "Decision-theoretic rough sets with linguistic probability",
        citation: "S. Majumder, S. Kar and E. Samanta, \"A fuzzy rough hybrid decision making technique for identifying the infected population of COVID-19\", *Soft Computing* (2020), doi 10.1007/s00500-020-05451-0.",
        compute: rough::compute,
    },
    Paper {
        folder: "ftransform",
        subject: "F-transforms and contextual partitions",
        citation: "N. Madrid and S. Díaz-Gómez, \"F-transforms for the definition of contextual fuzzy partitions\".",
        compute: ftransform::compute,
    },
];

impl Paper {
    fn claims(&self) -> Result<Vec<Claim>> {
        let path = crate::root()
            .join("xtask/papers")
            .join(self.folder)
            .join("printed.csv");
        let claims =
            csv::Reader::from_path(&path).and_then(|mut file| file.deserialize().collect());
        claims.with_context(|| path.display().to_string())
    }

    /// One line for each claim that does not hold.
    fn mismatches(&self) -> Result<Vec<String>> {
        let mut computed = Computed::default();
        let failure = (self.compute)(&mut computed)
            .err()
            .map(|error| format!("{error:#}"));
        let claims = self.claims()?;
        let wrong = claims
            .iter()
            .filter_map(|claim| claim.check(&computed).err());
        Ok(failure
            .into_iter()
            .chain(wrong)
            .map(|line| format!("{}: {line}", self.folder))
            .collect())
    }
}

/// The rows of an input file of a paper, without its header.
fn input_rows(csv: &str) -> Result<Vec<Vec<String>>> {
    Ok(csv::Reader::from_reader(csv.as_bytes())
        .deserialize()
        .collect::<Result<_, _>>()?)
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let mut mismatches = Vec::new();
    for paper in &PAPERS {
        print_claims(paper)?;
        mismatches.extend(paper.mismatches()?);
    }
    if options.write {
        fs::write(crate::root().join(PAGE), page::render()?)?;
    }
    mismatches.extend(stale_page()?);
    if let Some(folder) = &options.corpus {
        mismatches.extend(corpus::mismatches(folder)?);
    }
    for mismatch in &mismatches {
        println!("MISMATCH {mismatch}");
    }
    if !mismatches.is_empty() {
        bail!("{} of the checks failed", mismatches.len());
    }
    println!("Every value is as stated. {PAGE} lists them one by one.");
    Ok(())
}

fn print_claims(paper: &Paper) -> Result<()> {
    let claims = paper.claims()?;
    println!("{}", paper.subject);
    for example in claims.chunk_by(|a, b| a.example == b.example) {
        let tally = Status::ALL.map(|status| (status.count_in(example), status));
        let tally: Vec<String> = tally
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, status)| format!("{count} {status}"))
            .collect();
        println!("  {}: {}", example[0].example, tally.join(", "));
        for Claim {
            place,
            printed,
            right,
            reason,
            ..
        } in example
            .iter()
            .filter(|claim| claim.status == Status::Misprint)
        {
            println!("    misprint at {place}: printed {printed}, right {right}. {reason}");
        }
    }
    println!();
    Ok(())
}

fn stale_page() -> Result<Option<String>> {
    let stored = fs::read_to_string(crate::root().join(PAGE)).unwrap_or_default();
    let is_current = stored.lines().eq(page::render()?.lines());
    Ok((!is_current)
        .then(|| format!("{PAGE} is stale; `cargo xtask verify --write` regenerates it")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[rstest::rstest]
    fn the_paper_is_as_stated(#[values(0, 1, 2, 3, 4)] paper: usize) {
        assert!(!PAPERS[paper].claims().unwrap().is_empty());
        assert_eq!(PAPERS[paper].mismatches().unwrap(), [""; 0]);
    }

    #[test]
    fn the_page_is_current() {
        assert_eq!(stale_page().unwrap(), None);
    }
}
