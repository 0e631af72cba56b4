//! The classifier beside scikit-learn's, LightGBM and CatBoost: its speed, and its held-out loss.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use anyhow::{Context, Result};
use rayon::prelude::*;
use roughdec::{Batch, DecisionTable, Degree, Losses, Outcomes, Schema, Tally, ThreeWay};

use super::peers::{Peers, output_of};
use super::workload::Workload;
use crate::markdown::table;

const SCRIPT: &str = "classifiers.py";
const PACKAGES: [&str; 4] = ["pandas", "scikit-learn", "lightgbm", "catboost"];
const RIVALS: [&str; 4] = [
    "Logistic regression",
    "Random forest",
    "HistGradientBoosting",
    "CatBoost",
];
const FOLDS: usize = 5;

/// A file in `tables/`, its decision, and the target.
type Source = [&'static str; 3];

const ADULT: Source = ["adult", "income", ">50K"];
const SOURCES: [Source; 8] = [
    ADULT,
    ["breast_cancer_wisconsin", "Class", "malignant"],
    ["german", "class", "good"],
    ["heart", "AHD", "Yes"],
    ["house_votes_84", "Class", "democrat"],
    ["hypothyroid", "Class", "negative"],
    ["pima", "class", "tested_positive"],
    ["titanic", "survived", "1"],
];

/// The name by which `--matching` picks the table of losses.
pub(super) const HELD_OUT_LOSS: &str = "Held-out loss";

fn losses() -> Result<Losses> {
    Ok("0,2,6,8,2,0".parse()?)
}

fn three_way() -> Result<ThreeWay> {
    Ok(ThreeWay::from_losses(losses()?).target(1))
}

fn path(data: &Path, [name, ..]: Source) -> Option<PathBuf> {
    Some(data.join(format!("tables/{name}.csv"))).filter(|file| file.is_file())
}

/// Rows of attributes, each followed by 1 for a member or by 0. A missing cell is empty.
struct Problem {
    schema: Schema,
    rows: Vec<Vec<String>>,
    /// The members and the others are each dealt into the folds at random.
    folds: Vec<usize>,
}

impl Problem {
    fn read(file: &Path, [_, decision, target]: Source) -> Result<Self> {
        let mut reader = csv::Reader::from_path(file)?;
        let header = reader.headers()?.clone();
        let decision = header
            .iter()
            .position(|name| name == decision)
            .context("no decision")?;
        let attributes: Vec<usize> = (0..header.len())
            .filter(|&at| at != decision && &header[at] != "Id")
            .collect();
        let mut rows: Vec<Vec<String>> = Vec::new();
        for record in reader.records() {
            let record = record?;
            let cell = |&at: &usize| match &record[at] {
                "?" | "NA" => String::new(),
                text => text.to_owned(),
            };
            let member = u8::from(&record[decision] == target).to_string();
            rows.push(attributes.iter().map(cell).chain([member]).collect());
        }
        let mut dealt: Vec<usize> = (0..rows.len()).collect();
        fastrand::Rng::with_seed(0).shuffle(&mut dealt);
        dealt.sort_by_key(|&row| rows[row].last());
        let mut folds = vec![0; rows.len()];
        dealt
            .iter()
            .enumerate()
            .for_each(|(turn, &row)| folds[row] = turn % FOLDS);
        let schema = Schema::new(attributes.iter().map(|&at| &header[at]), "member")?;
        Ok(Self {
            schema,
            rows,
            folds,
        })
    }

    /// The text of the file that the rivals read.
    fn csv(&self) -> Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(self.schema.names().iter().chain([&"fold".to_owned()]))?;
        for (row, fold) in self.rows.iter().zip(&self.folds) {
            writer.write_record(row.iter().chain([&fold.to_string()]))?;
        }
        Ok(writer.into_inner()?)
    }

    fn table(&self, has_fold: impl Fn(usize) -> bool) -> Result<DecisionTable> {
        let rows = self
            .rows
            .iter()
            .zip(&self.folds)
            .filter(|&(_, &fold)| has_fold(fold));
        Ok(DecisionTable::from_rows(
            &self.schema,
            Vec::from_iter(rows.map(|(row, _)| row)),
        )?)
    }

    fn our_loss(&self) -> Result<f64> {
        let mut total = 0.0;
        for fold in 0..FOLDS {
            let classifier = three_way()?.fit(&self.table(|other| other != fold)?)?;
            let outcomes = classifier
                .evaluate(&self.table(|other| other == fold)?)?
                .outcomes();
            total += outcomes.mean_loss(losses()?) * outcomes.object_count() as f64;
        }
        Ok(total / self.rows.len() as f64)
    }

    /// A rival's probabilities take minutes, so they are kept for as long as nothing changes.
    fn rival_loss(&self, rival: &str, peers: &Peers) -> Result<f64> {
        let (script, csv) = (crate::root().join("xtask/peers").join(SCRIPT), self.csv()?);
        let mut hasher = DefaultHasher::new();
        (rival, &csv, fs::read(&script)?).hash(&mut hasher);
        let name = format!("held-out-{:x}.json", hasher.finish());
        let kept = peers.folder().join(&name);
        if !kept.is_file() {
            let (file, mut python) = (
                peers.scratch(&name).with_extension("csv"),
                peers.python(&PACKAGES)?,
            );
            fs::write(&file, csv)?;
            fs::write(
                &kept,
                output_of(python.arg(script).args(["held-out", rival]).arg(file))?,
            )?;
        }
        let probabilities: Vec<f64> = serde_json::from_slice(&fs::read(kept)?)?;
        let losses = losses()?;
        let decide = |(row, probability): (&Vec<String>, f64)| {
            let members = u64::from(row.last().is_some_and(|member| member == "1"));
            (
                losses.thresholds().region(Degree::saturating(probability)),
                Tally { members, size: 1 },
            )
        };
        Ok(Outcomes::from_iter(self.rows.iter().zip(probabilities).map(decide)).mean_loss(losses))
    }
}

/// The Markdown table of mean held-out losses, if `data` has any of the files.
pub(super) fn held_out_losses(data: &Path, peers: &Peers) -> Result<Option<String>> {
    let found: Vec<_> = SOURCES
        .into_iter()
        .filter_map(|source| Some((path(data, source)?, source)))
        .collect();
    if found.is_empty() {
        return Ok(None);
    }
    // Installing here spares the threads below from doing it at the same time.
    if let Err(error) = peers.python(&PACKAGES) {
        return Ok(Some(format!("The rivals could not be had. {error:#}\n")));
    }
    let of_table = |(file, source): &(PathBuf, Source)| -> Result<(String, Vec<f64>)> {
        let problem = Problem::read(file, *source)?;
        let rivals = RIVALS.iter().map(|rival| problem.rival_loss(rival, peers));
        let losses = iter::once(problem.our_loss())
            .chain(rivals)
            .collect::<Result<_>>()?;
        let (rows, attributes) = (problem.rows.len(), problem.schema.names().len() - 1);
        Ok((format!("{}, {rows} × {attributes}", source[0]), losses))
    };
    let mut rows: Vec<_> = found
        .par_iter()
        .with_max_len(1)
        .map(of_table)
        .collect::<Result<_>>()?;
    let mean = |model: usize| {
        rows.iter().map(|(_, losses)| losses[model]).sum::<f64>() / rows.len() as f64
    };
    rows.push(("Mean".to_owned(), (0..=RIVALS.len()).map(mean).collect()));
    let cells = |(name, losses): (String, Vec<f64>)| {
        let least = losses.iter().copied().fold(f64::INFINITY, f64::min);
        std::array::from_fn(
            |column| match column.checked_sub(1).map(|model| losses[model]) {
                None => name.clone(),
                Some(loss) if loss == least => format!("**{loss:.3}**"),
                Some(loss) => format!("{loss:.3}"),
            },
        )
    };
    let [logistic, forest, boosting, catboost] = RIVALS;
    let header = ["Table", "`decide`", logistic, forest, boosting, catboost];
    Ok(Some(table(header, rows.into_iter().map(cells))))
}

pub(super) fn workloads(data: Option<&Path>) -> Vec<Workload> {
    let Some(file) = data.and_then(|data| path(data, ADULT)) else {
        return Vec::new();
    };
    let beside = |workload: Workload, job: &'static str, rivals: &[&'static str]| {
        rivals.iter().fold(workload, |workload, &rival| {
            let file = file.clone();
            workload.peer(rival, move |peers| {
                let prepared = peers.scratch("table.csv");
                fs::write(&prepared, Problem::read(&file, ADULT)?.csv()?)?;
                peers.script(
                    SCRIPT,
                    &PACKAGES,
                    [job.as_ref(), rival.as_ref(), prepared.as_os_str()],
                )
            })
        })
    };
    let fit = |name| fitting(name, file.clone());
    vec![
        beside(
            fit("Classifier: fitting adult"),
            "fit",
            &["LightGBM", "HistGradientBoosting"],
        )
        .target(1.0),
        beside(
            fit("Classifier: fitting adult, beside CatBoost"),
            "fit",
            &["CatBoost"],
        )
        .target(20.0),
        beside(deciding(file.clone()), "predict", &["CatBoost", "LightGBM"]).target(2.0),
    ]
}

fn fitting(name: &str, file: PathBuf) -> Workload {
    Workload::new(name, move |_| {
        let problem = Problem::read(&file, ADULT)?;
        Ok(move || {
            let classifier = three_way()?.fit(&problem.table(|_| true)?)?;
            Ok(classifier
                .importance()
                .iter()
                .map(|(_, change)| change)
                .sum())
        })
    })
}

fn deciding(file: PathBuf) -> Workload {
    Workload::new("Classifier: deciding the rows of adult", move |_| {
        let problem = Problem::read(&file, ADULT)?;
        let classifier = three_way()?.fit(&problem.table(|_| true)?)?;
        Ok(move || {
            let (mut batch, mut total) = (Batch::new(&classifier), 0.0);
            for (index, row) in problem.rows.iter().enumerate() {
                batch.add(&row[..row.len() - 1])?;
                if batch.is_full() || index + 1 == problem.rows.len() {
                    total += batch
                        .decide()
                        .iter()
                        .map(|row| row.verdict.probability.get())
                        .sum::<f64>();
                }
            }
            Ok(total)
        })
    })
}
