use std::borrow::Cow;
use std::fmt;

use fearless_simd::Level;
use fuzzy_core::{Progress, ProgressCounter};

use crate::metric::Metric;
use crate::pairs::{BuiltInPairs, CustomPairs, Pairs, Reordered};
use crate::{
    Clustering, CustomMeasure, Error, Linkage, Match, Measure, Refusal, Result, SimilarityMatrix,
    Table, Tree, boruvka, recognition, silhouette, weights,
};

/// A measure with its parameters, which compares, recognises and clusters the objects of tables.
///
/// The built-in measures are exactly symmetric, exactly 1 for equal objects, and rounded to 15
/// decimal places. No result depends on the order of the attributes or on the number of threads.
///
/// ```
/// use ndarray::array;
/// use simclust::{Measure, Similarity, Table};
///
/// let table = Table::new(array![[[1.0, 0.0], [0.5, 0.5]], [[0.0, 1.0], [0.5, 0.5]]].view(), None)?;
/// let similarity = Similarity::new(Measure::Ts2).weights([1.0, 3.0]);
/// assert_eq!(similarity.between(&table, 0, 1)?, 0.75);
/// # Ok::<(), simclust::Error>(())
/// ```
///
/// # Errors
///
/// Besides its own errors, each method that takes a table has the *common errors*:
/// [`Error::Length`], [`Error::Weight`] or [`Error::Empty`] if the [`weights`](Self::weights) do not
/// fit the table, [`Error::Cell`] if a custom measure leaves [0, 1], and [`Error::Stopped`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Similarity<'a> {
    measure: AnyMeasure<'a>,
    refusal: Refusal,
    weights: Option<Vec<f64>>,
    limit: usize,
    pub(crate) progress: Progress<'a>,
    pub(crate) level: Level,
}

#[derive(Clone, Copy)]
enum AnyMeasure<'a> {
    BuiltIn(Measure),
    Custom(&'a dyn CustomMeasure),
}

impl<'a> Similarity<'a> {
    /// The default [`limit`](Self::limit), which is 2 GB of similarities.
    pub const DEFAULT_LIMIT: usize = 250_000_000;

    /// A built-in measure, with equal weights.
    pub fn new(measure: Measure) -> Self {
        Self {
            measure: AnyMeasure::BuiltIn(measure),
            refusal: Refusal::default(),
            weights: None,
            limit: Self::DEFAULT_LIMIT,
            progress: Progress::default(),
            level: Level::new(),
        }
    }

    /// A measure of your own. Nothing is known of its bounds, so it is asked about every pair.
    pub fn custom(measure: &'a dyn CustomMeasure) -> Self {
        Self {
            measure: AnyMeasure::Custom(measure),
            ..Self::default()
        }
    }

    /// Sets the refusal term of TS3 and TS4.
    pub fn refusal(self, refusal: Refusal) -> Self {
        Self { refusal, ..self }
    }

    /// Sets a weight for each attribute. Only their ratios matter, and 0 leaves an attribute out.
    pub fn weights(self, weights: impl Into<Vec<f64>>) -> Self {
        let weights = Some(weights.into());
        Self { weights, ..self }
    }

    /// Sets the most similarities to hold at once: in a matrix, for any linkage but single, or
    /// as matches, each of which takes the room of three. Single linkage has no limit.
    pub fn limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// Sets a callback that follows the work, and can stop it.
    pub fn progress(self, progress: Progress<'a>) -> Self {
        Self { progress, ..self }
    }

    /// The similarity of the objects `a` and `b`.
    ///
    /// # Errors
    ///
    /// [`Error::Index`] if the table has no such object, and the [common errors](Self#errors).
    pub fn between(&self, table: &Table, a: usize, b: usize) -> Result<f64> {
        Error::check_index("object", a.max(b), table.object_count())?;
        match self.measure {
            AnyMeasure::BuiltIn(_) => self.pairs(&table.select(&[a, b]))?.between(0, 1),
            AnyMeasure::Custom(_) => self.pairs(table)?.between(a, b),
        }
    }

    /// The similarity of every pair of objects.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] if n² is above the [`limit`](Self::limit), and the [common errors](Self#errors).
    pub fn matrix(&self, table: &Table) -> Result<SimilarityMatrix> {
        self.check_room_for_matrix(table)?;
        SimilarityMatrix::of(&*self.pairs(table)?, self.progress)
    }

    /// The rows of the [`matrix`](Self::matrix), each computed when it is asked for.
    ///
    /// # Errors
    ///
    /// As for [`matrix`](Self::matrix). The limit holds here too, so that no disk fills by mistake.
    pub fn rows<'t>(
        &'t self,
        table: &'t Table,
    ) -> Result<impl Iterator<Item = Result<Vec<f64>>> + 't> {
        self.check_room_for_matrix(table)?;
        let pairs = self.pairs(table)?;
        Ok((0..table.object_count()).map(move |object| {
            let mut row = vec![0.0; table.object_count()];
            pairs.fill(object, 0, &mut row).map(|()| row)
        }))
    }

    /// The `top` most similar patterns of each query, or all if there are fewer: query by query,
    /// the best first, and on a tie the earlier pattern.
    ///
    /// The queries are taken at the power of the patterns. No matrix of the two is held.
    ///
    /// ```
    /// use ndarray::array;
    /// use simclust::{Similarity, Table};
    ///
    /// let patterns = Table::new(array![[[0.9, 0.1, 0.2]], [[0.2, 0.1, 0.9]]].view(), None)?;
    /// let queries = Table::new(array![[[0.3, 0.1, 0.6]]].view(), None)?;
    /// assert_eq!(Similarity::default().matches(&patterns, &queries, 1)?[0].pattern, 1);
    /// # Ok::<(), simclust::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Cell`] if a query does not fit that power, [`Error::Length`] if the attributes differ
    /// in number, [`Error::Empty`] without patterns or with a `top` of 0, [`Error::Limit`] for too
    /// many matches, and the [common errors](Self#errors).
    pub fn matches(&self, patterns: &Table, queries: &Table, top: usize) -> Result<Vec<Match>> {
        let attributes = patterns.attribute_count();
        Error::check_length("attributes", attributes, queries.attribute_count())?;
        Error::check_some("patterns", patterns.object_count())?;
        Error::check_some("matches asked for", top)?;
        let top = top.min(patterns.object_count());
        let room = queries.object_count().saturating_mul(top).saturating_mul(3);
        self.check_room(
            room,
            "ask for fewer matches of each query, or raise the limit",
        )?;
        let queries = match patterns.power() {
            power if power == queries.power() => Cow::Borrowed(queries),
            power => Cow::Owned(queries.with_power(power)?),
        };
        let counter = ProgressCounter::new(self.progress, "queries", queries.object_count());
        match self.measure {
            AnyMeasure::BuiltIn(measure) => {
                let metric = self.metric(measure, patterns)?;
                recognition::search(&metric, patterns, &queries, top, &counter)
            }
            AnyMeasure::Custom(measure) => recognition::compare_all(
                &self.custom_pairs(measure, patterns)?,
                &queries,
                top,
                &counter,
            ),
        }
    }

    /// The maximum spanning tree of the similarity graph, which is single linkage.
    ///
    /// Of edges that tie, the lower pair of indices is preferred, so there is exactly one such tree.
    /// It takes O(n) memory. The time is about n² for data without structure, and far less when
    /// objects repeat, fall into groups, or have few attributes.
    ///
    /// # Errors
    ///
    /// Only the [common errors](Self#errors).
    pub fn spanning_tree(&self, table: &Table) -> Result<Tree> {
        self.tree(table, Linkage::Single)
    }

    /// The tree of merges under `linkage`.
    ///
    /// Under any but single linkage, an edge joins the lowest objects of two clusters, and has
    /// the clusters' similarity. Their ties are settled by kodama, the same way on every run.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] if the linkage holds every pair and they are too many,
    /// [`Error::CountNeeded`] for Genie, and the [common errors](Self#errors).
    pub fn tree(&self, table: &Table, linkage: Linkage) -> Result<Tree> {
        let count = table.object_count();
        if !matches!(linkage, Linkage::Single | Linkage::Genie) {
            let pairs = count.saturating_mul(count.saturating_sub(1)) / 2;
            self.check_room(pairs, "use single linkage or Genie, or raise the limit")?;
        } else if let (Linkage::Single, Some(measure)) = (linkage, self.built_in()) {
            let metric = self.metric(measure, table)?;
            return Tree::new(count, boruvka::edges(&metric, table, self.progress)?);
        }
        linkage.tree(&*self.pairs(table)?, self.progress)
    }

    /// The mean silhouette of a clustering, with 1 − S as the distance: from −1, through 0 for
    /// clusters that overlap, to 1 for tight ones far apart. An object alone in its cluster scores 0.
    ///
    /// There is none for one cluster, or for n. It takes n² time and O(n) memory.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] if the clustering has another number of objects, and
    /// the [common errors](Self#errors).
    pub fn silhouette(&self, table: &Table, clustering: &Clustering) -> Result<Option<f64>> {
        let sorted = |order: Vec<usize>| match self.measure {
            AnyMeasure::BuiltIn(measure) => {
                let metric = self.metric(measure, table)?;
                Ok(Box::new(BuiltInPairs::new(metric, &table.select(&order))) as _)
            }
            AnyMeasure::Custom(measure) => {
                Ok(Box::new(Reordered(self.custom_pairs(measure, table)?, order)) as _)
            }
        };
        silhouette::mean(table.object_count(), sorted, clustering, self.progress)
    }

    fn check_room_for_matrix(&self, table: &Table) -> Result<()> {
        let advice = "ask for each object's best matches or for the tree, or raise the limit";
        self.check_room(table.object_count().saturating_pow(2), advice)
    }

    fn check_room(&self, similarities: usize, advice: &'static str) -> Result<()> {
        if similarities <= self.limit {
            return Ok(());
        }
        Err(Error::Limit {
            name: "similarities",
            limit: self.limit,
            advice,
        })
    }

    pub(crate) fn built_in(&self) -> Option<Measure> {
        match self.measure {
            AnyMeasure::BuiltIn(measure) => Some(measure),
            AnyMeasure::Custom(_) => None,
        }
    }

    pub(crate) fn pairs<'t>(&'t self, table: &'t Table) -> Result<Box<dyn Pairs + 't>> {
        Ok(match self.measure {
            AnyMeasure::BuiltIn(measure) => {
                Box::new(BuiltInPairs::new(self.metric(measure, table)?, table))
            }
            AnyMeasure::Custom(measure) => Box::new(self.custom_pairs(measure, table)?),
        })
    }

    fn metric(&self, measure: Measure, table: &Table) -> Result<Metric> {
        let weights = self.relative_weights(table)?;
        Ok(Metric::new(measure, self.refusal, &weights, self.level))
    }

    fn custom_pairs<'t>(
        &self,
        measure: &'t dyn CustomMeasure,
        table: &'t Table,
    ) -> Result<CustomPairs<'t>> {
        let mut weights = self.relative_weights(table)?;
        let total: f64 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= total);
        Ok(CustomPairs {
            table,
            measure,
            weights,
        })
    }

    /// The weights, as shares of the largest.
    pub(crate) fn relative_weights(&self, table: &Table) -> Result<Vec<f64>> {
        match &self.weights {
            Some(weights) => weights::relative(weights, table.attribute_count()),
            None => Ok(vec![1.0; table.attribute_count()]),
        }
    }
}

/// TS1, with equal weights.
impl Default for Similarity<'_> {
    fn default() -> Self {
        Self::new(Measure::default())
    }
}

impl fmt::Debug for AnyMeasure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(measure) => measure.fmt(f),
            Self::Custom(_) => f.write_str("Custom"),
        }
    }
}
