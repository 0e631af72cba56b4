//! The two bases of a context.

use fearless_simd::Level;

use super::columns::Columns;
use super::search::{Observer, search};
use super::set::Implications;
use super::single::Implication;
use crate::{Context, Error, Miner, Progress, Result, Share};

/// Finds the canonical basis of a context's implications, and the Luxenburger basis of its
/// association rules.
///
/// Results come by decreasing support, then by the premise's size, the premise and the conclusion.
///
/// ```
/// use fca::{Basis, Context};
///
/// let context = Context::new(
///     ["frog", "duck", "owl"],
///     ["has gills", "swims", "flies"],
///     [vec![0, 1], vec![1, 2], vec![2]],
/// )?;
/// let basis = Basis::new().canonical(&context)?;
/// assert_eq!(basis.len(), 1);
/// assert_eq!(basis[0].to_string(), "has gills → swims");
/// assert!(basis.entails([0, 2], [1])?);
///
/// let rules = Basis::new().min_confidence("60%".parse()?).luxenburger(&context)?;
/// assert_eq!((rules[0].support, rules[0].confidence), (2, 2.0 / 3.0));
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Basis<'a> {
    min_support: usize,
    min_confidence: Share,
    limit: usize,
    progress: Progress<'a>,
}

impl Default for Basis<'_> {
    fn default() -> Self {
        Self {
            min_support: 0,
            min_confidence: Share::ZERO,
            limit: Self::DEFAULT_LIMIT,
            progress: Progress::default(),
        }
    }
}

impl<'a> Basis<'a> {
    /// The most implications that a basis holds by default.
    pub const DEFAULT_LIMIT: usize = 500_000;

    /// The memory that an implication may take on average. Those of a wide context can take far
    /// more, and then a basis is refused before it reaches its limit.
    const BYTES_EACH: usize = 2_000;

    /// Finds whole bases.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps only the implications that at least this many objects bear out. Those of the canonical
    /// basis still entail every implication with that support.
    pub fn min_support(mut self, objects: usize) -> Self {
        self.min_support = objects;
        self
    }

    /// Keeps only the association rules with at least this confidence.
    pub fn min_confidence(mut self, confidence: Share) -> Self {
        self.min_confidence = confidence;
        self
    }

    /// Refuses to hold more than this many implications. A high limit also raises the memory that
    /// they may take, and the number of concepts behind association rules.
    pub fn limit(mut self, implications: usize) -> Self {
        self.limit = implications;
        self
    }

    /// Reports the work as it goes, and lets the callback stop it.
    pub fn progress(mut self, progress: Progress<'a>) -> Self {
        self.progress = progress;
        self
    }

    /// The canonical (Duquenne–Guigues) basis: the fewest implications from which all that hold in
    /// the context follow. Each leads from a pseudo-intent to the rest of its closure.
    ///
    /// It visits every concept above the support floor, but holds none.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] past the [limit](Self::limit), [`Error::TooManyCells`] if the columns above the
    /// floor are too large to hold as bits, and [`Error::Stopped`] if the progress callback breaks.
    pub fn canonical(&self, context: &Context) -> Result<Implications> {
        self.canonical_at(Level::new(), context)
    }

    pub(super) fn canonical_at(&self, level: Level, context: &Context) -> Result<Implications> {
        let columns = &Columns::new(context, self.min_support)?;
        let mut collector = Collector {
            context,
            columns,
            held: Held::new(self.limit),
            progress: self.progress,
        };
        if context.object_count() >= self.min_support {
            search(level, columns, self.min_support, &mut collector)?;
        }
        Implications::new(context.attribute_count(), collector.held.sorted())
    }

    /// The Luxenburger basis: a rule for each cover of the iceberg, from the upper intent to the
    /// rest of the lower. With the canonical basis it gives the support and confidence of every
    /// association rule. Rules that no object bears out are left out.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] if the rules or the iceberg pass the [limit](Self::limit), and
    /// [`Error::Stopped`] if the progress callback breaks.
    pub fn luxenburger(&self, context: &Context) -> Result<Vec<Implication>> {
        let iceberg = Miner::new()
            .min_support(self.min_support.max(1))
            .limit(self.limit.max(Miner::DEFAULT_LATTICE_LIMIT))
            .progress(self.progress)
            .iceberg(context)?;
        let mut held = Held::new(self.limit);
        for (lower, upper) in iceberg.covers() {
            let (lower, upper) = (&iceberg.concepts()[lower], &iceberg.concepts()[upper]);
            if lower.support() >= self.min_confidence.ceil_of(upper.support()) {
                let (premise, mut conclusion) = (upper.intent(), lower.intent());
                conclusion.retain(|attribute| premise.binary_search(attribute).is_err());
                let rule = Implication {
                    premise,
                    conclusion,
                    support: lower.support(),
                    confidence: lower.support() as f64 / upper.support() as f64,
                    context: Some(context.clone()),
                };
                held.push(rule, 0)?;
            }
        }
        Ok(held.sorted())
    }
}

/// Implications, up to a limit.
struct Held {
    implications: Vec<Implication>,
    bytes: usize,
    limit: usize,
}

impl Held {
    fn new(limit: usize) -> Self {
        Self {
            implications: Vec::new(),
            bytes: 0,
            limit,
        }
    }

    /// Adds an implication, for which `other_bytes` are held elsewhere.
    fn push(&mut self, implication: Implication, other_bytes: usize) -> Result<()> {
        self.bytes += other_bytes + size_of_val(&implication.premise[..]);
        self.bytes += size_of_val(&implication.conclusion[..]);
        self.implications.push(implication);
        let room = (self.limit.max(Basis::DEFAULT_LIMIT)).saturating_mul(Basis::BYTES_EACH);
        let (name, limit) = if self.implications.len() > self.limit {
            ("implications", self.limit)
        } else if self.bytes > room {
            ("megabytes of implications", room / 1_000_000)
        } else {
            return Ok(());
        };
        Err(Error::too_many(name, limit))
    }

    fn sorted(mut self) -> Vec<Implication> {
        self.implications
            .sort_unstable_by(Implication::listing_order);
        self.implications
    }
}

struct Collector<'a> {
    context: &'a Context,
    columns: &'a Columns<'a>,
    held: Held,
    progress: Progress<'a>,
}

impl Observer for Collector<'_> {
    fn found(&mut self, premise: &[u64], closure: &[u64], support: usize) -> Result<()> {
        let rest: Vec<u64> = closure.iter().zip(premise).map(|(a, b)| a & !b).collect();
        let implication = Implication {
            premise: self.columns.originals(premise),
            conclusion: self.columns.originals(&rest),
            support,
            confidence: 1.0,
            context: Some(self.context.clone()),
        };
        self.held.push(implication, 2 * size_of_val(premise))
    }

    fn advanced(&mut self, intents: u64) -> Result<()> {
        Ok(self.progress.report("concepts", intents, None)?)
    }
}
