//! `cluster`.

use anyhow::Result;
use fuzzy_core::{Degree, Share};
use simclust::{Clustering, Error, Grouping, Linkage, Plan, Similarity, Tree};

use super::compared::Compared;
use super::measuring::{Measuring, choice};
use super::objects::Reader;
use super::{matrix, pictures};
use crate::failure::usage;
use crate::input::Source;
use crate::output::{Format, Report, Section, Value};
use crate::session::Session;

/// Up to this many objects, every clustering is listed unless a cut is asked for.
const FEW_OBJECTS: usize = 60;
/// Up to this many objects, a cut gets its silhouette unasked. That takes n² time.
const QUICK_SILHOUETTE: usize = 2_000;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A table with a row for each object, whose cells are numbers, words or grades (t, i, f)
    file: Source,

    /// Put objects together that are linked by this similarity or more
    #[arg(long, value_name = "A", value_parser = share, groups = ["cut", "result"])]
    threshold: Option<f64>,

    /// Cut into this many clusters
    #[arg(long, value_name = "K", groups = ["cut", "result"])]
    clusters: Option<usize>,

    /// List every distinct clustering with its threshold, however many objects there are
    #[arg(long, group = "result")]
    all: bool,

    /// Give the linkage matrix that SciPy's dendrogram and fcluster take
    #[arg(long, group = "result")]
    linkage_matrix: bool,

    /// How to merge clusters [default: single, but with --clusters the method that suits the data]
    ///
    /// single goes by their most similar pair, average by the mean over their pairs, and complete by
    /// their least similar pair; ward keeps them compact. genie is as single, but outliers join
    /// their neighbours first; it needs --clusters.
    #[arg(long, ignore_case = true, value_parser = choice(Linkage::ALL, Linkage::name))]
    linkage: Option<Linkage>,

    /// Use genie, and let the clusters' sizes be this unequal, from 0 to 1 [default: 0.3]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    gini: Option<f64>,

    /// Give the silhouette of more than 2,000 objects too, which compares every pair
    #[arg(long, requires = "cut")]
    silhouette: bool,

    /// FILE is a ready similarity matrix, such as `similarity` writes
    #[arg(long, conflicts_with_all = ["measure", "refusal", "weights", "rating_options"])]
    matrix: bool,

    #[command(flatten)]
    measuring: Measuring,
}

fn share(text: &str) -> Result<f64> {
    // Read as a float, every digit of a printed similarity counts.
    match text.parse() {
        Ok(number) => Ok(Degree::new(number)?.get()),
        Err(_) => Ok(text.parse::<Share>()?.get()),
    }
}

impl Options {
    fn plan(&self) -> Result<Plan> {
        let cut = Plan::default()
            .clusters(self.clusters)
            .threshold(self.threshold);
        let plan = cut.linkage(self.linkage).gini(self.gini);
        plan.check().map(|()| plan).map_err(|error| match error {
            Error::CountNeeded => usage(format_args!("{error}: give --clusters K")),
            Error::GiniUnused => usage("--gini is an option of --linkage genie alone"),
            other => usage(other),
        })
    }
}

pub(super) fn run(options: &Options, session: &mut Session<'_>) -> Result<()> {
    let (plan, measuring) = (options.plan()?, &options.measuring);
    let objects = if options.matrix {
        let limit = session.limit.unwrap_or(Similarity::DEFAULT_LIMIT);
        let (names, matrix) = matrix::read(session.input.table(&options.file)?, limit)?;
        Compared::Ready(names, matrix)
    } else {
        let reader = Reader::new(&measuring.ratings, &mut session.input)?;
        let objects = reader.read(&options.file, &mut session.input)?;
        let similarity = measuring.similarity(&objects, &session.meter, session.limit)?;
        Compared::Rated(reader, Box::new(objects), similarity)
    };
    let names = objects.names();
    let Grouping {
        clustering,
        linkage,
        moved,
        tree,
        ..
    } = objects.cluster(plan)?;
    let cut = (options.threshold.is_some() || options.clusters.is_some()).then_some(clustering);
    if session.output.document().is_some() {
        let figure = pictures::dendrogram(&tree, names, cut.as_ref(), options.threshold)?;
        session.output.save(figure)?;
    }
    if let Some(cut) = cut
        .as_ref()
        .filter(|cut| cut.threshold().is_none() && linkage != Linkage::Genie)
    {
        session.output.note(format_args!(
            "No threshold gives {} clusters: the cut goes through tied edges, and the earlier stay.",
            cut.cluster_count()
        ));
    }

    let mut report = session.output.report()?;
    if let Compared::Rated(reader, objects, _) = &objects {
        measuring.describe(reader, objects, &mut report)?;
    }
    report.fact("linkage", linkage.name())?;
    if moved > 0 {
        report.fact("moved_to_a_nearer_centre", moved)?;
    }
    let is_small = names.len() <= FEW_OBJECTS && report.format() != Format::Csv;
    match &cut {
        Some(cut) => {
            match options.threshold {
                Some(given) => report.fact("threshold", given)?,
                None => write_threshold(&tree, cut, &mut report)?,
            }
            if (options.silhouette || names.len() <= QUICK_SILHOUETTE)
                && let Some(silhouette) = objects.silhouette(cut)?
            {
                report.fact("silhouette", silhouette)?;
            }
            write_clusters(cut, names, &mut report)?;
        }
        None if options.linkage_matrix => write_linkage_matrix(&tree, names, &mut report)?,
        None if options.all || is_small => write_clusterings(&tree, &objects, &mut report)?,
        None => report.remark("--clusters K or --threshold A cuts this tree into clusters.")?,
    }
    let is_the_result = cut.is_none() && !options.linkage_matrix && !options.all;
    if is_the_result || report.format() == Format::Json {
        write_tree(&tree, names, &mut report)?;
    }
    if cut.is_none() {
        // An uncut tree is one cluster.
        report.json("clusters", &[names])?;
    }
    report.finish()
}

fn write_tree(tree: &Tree, names: &[String], report: &mut Report<'_>) -> Result<()> {
    let rows = tree.edges().iter().map(|edge| {
        let [a, b] = [edge.a, edge.b].map(|object| Value::from(&names[object]));
        [a, b, edge.similarity.into()]
    });
    report.section(Section::new("tree", ["a", "b", "similarity"]), rows)
}

fn write_threshold(tree: &Tree, cut: &Clustering, report: &mut Report<'_>) -> Result<()> {
    match (cut.threshold(), report.format()) {
        (None, Format::Table | Format::Csv) => Ok(()),
        (_, Format::Json) => report.fact("threshold", cut.threshold()),
        _ => report.fact("threshold", rounded_down(tree, cut)),
    }
}

/// The threshold of a clustering in few digits, which still give that clustering when typed in.
fn rounded_down(tree: &Tree, clustering: &Clustering) -> Option<String> {
    let threshold = clustering.threshold()?;
    let next = (tree.edges()).get(tree.object_count() - clustering.cluster_count());
    let still_cuts = |text: &&str| {
        (text.parse()).is_ok_and(|short: f64| next.is_none_or(|edge| edge.similarity < short))
    };
    let digits = threshold.to_string();
    let mut heads = ("0.1234".len()..digits.len()).map(|length| &digits[..length]);
    Some(heads.find(still_cuts).unwrap_or(&digits).to_owned())
}

fn write_clusters(cut: &Clustering, names: &[String], report: &mut Report<'_>) -> Result<()> {
    if report.format() == Format::Csv {
        let labelled = names.iter().zip(cut.labels());
        let rows = labelled.map(|(name, label)| [Value::from(name), (label + 1).into()]);
        return report.section(Section::new("clusters", ["name", "cluster"]), rows);
    }
    let rows = (cut.clusters().into_iter().enumerate()).map(|(label, objects)| {
        let size = objects.len().into();
        [(label + 1).into(), size, Value::names(names, objects)]
    });
    let section = Section::new("clusters", ["cluster", "size", "objects"]);
    report.section(section.last_cells(), rows)
}

fn write_clusterings(tree: &Tree, objects: &Compared<'_>, report: &mut Report<'_>) -> Result<()> {
    let (names, format) = (objects.names(), report.format());
    let columns = ["threshold", "count", "silhouette", "clusters"];
    let mut rows = report.rows(Section::new("clusterings", columns))?;
    for clustering in tree.clusterings() {
        let threshold = match format {
            Format::Table => rounded_down(tree, &clustering).into(),
            _ => clustering.threshold().into(),
        };
        let silhouette = match names.len() <= FEW_OBJECTS {
            true => objects.silhouette(&clustering)?,
            false => None,
        };
        let clusters = clustering.clusters().into_iter();
        let clusters = Value::list(clusters.map(|objects| Value::names(names, objects)));
        let count = clustering.cluster_count().into();
        rows.push(&[threshold, count, silhouette.into(), clusters])?;
        if !rows.wants_more() {
            break;
        }
    }
    rows.finish()
}

fn write_linkage_matrix(tree: &Tree, names: &[String], report: &mut Report<'_>) -> Result<()> {
    report.json("names", names)?;
    let matrix = tree.linkage_matrix();
    let rows = (matrix.outer_iter()).map(|row| [0, 1, 2, 3].map(|column| row[column].into()));
    let section = Section::new("linkage_matrix", ["a", "b", "distance", "size"]);
    report.section(section.arrays(), rows)
}
