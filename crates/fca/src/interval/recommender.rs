//! Answers queries: checks them, lets a rule decide, and adds suggestions.

use rayon::prelude::*;

use super::attributes::{
    check_apart, checked, checked_conditions, open_attributes, other_attributes, settled,
};
use super::bayes::Bayes;
use super::histogram::Histogram;
use super::matches::Matches;
use super::regional::Regional;
use super::rule::{Query, Rule};
use crate::{
    Context, Error, Interval, Losses, Progress, Recommendation, Region, Result, Share, Stage,
};

/// How many queries of a batch are answered between two reports of progress.
const ROUND: usize = 1024;

/// How counts of objects become an action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecisionRule {
    /// Takes the action of least expected loss on the objects that match the conditions.
    ///
    /// Without a given α, these are the objects that have every condition. If they are too few,
    /// it looks at the near matches in several ways, and defers unless all of them agree.
    #[default]
    Bayes,
    /// The paper's rule: each action's loss is a mean over its own region of the decision concept.
    /// It takes the cheaper of accepting and rejecting, and defers if they cost the same. Without
    /// a given α, it raises α from about a half until some decision is clear.
    ///
    /// **It is unsafe.** At β = 1 accepting costs PP whatever the data say, so it never rejects.
    Regional,
}

/// Decides whether a new object has some decision attributes, from the conditions that it meets.
///
/// It builds no concepts. A query reads its own columns once, and a deferral reads the others.
///
/// ```
/// use fca::{Context, Recommender, Region};
///
/// let mut rows = vec![[true, false, true]; 9];
/// rows.extend([[true, true, false]; 6]);
/// let (red, spotted, edible) = (0, 1, 2);
/// let mushrooms = Context::from_array(ndarray::aview2(&rows))?;
///
/// let recommender = Recommender::new([edible], "0,2,6,8,2,0".parse()?);
/// let unsure = recommender.recommend(&mushrooms, &[red])?.decisions[0];
/// assert_eq!((unsure.action, unsure.evidence.support), (Region::Boundary, 15));
/// assert_eq!(unsure.suggestion.map(|further| further.attribute), Some(spotted));
///
/// let sure = recommender.recommend(&mushrooms, &[red, spotted])?.decisions[0];
/// assert_eq!(sure.action.action(), "reject");
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Recommender<'a> {
    /// `None` for all that a query leaves open.
    decisions: Option<Vec<usize>>,
    top: usize,
    losses: Losses,
    rule: DecisionRule,
    alpha: Option<Share>,
    beta: Share,
    min_support: usize,
    never_suggest: Vec<usize>,
    progress: Progress<'a>,
}

impl<'a> Recommender<'a> {
    /// The default of [`min_support`](Self::min_support).
    pub const DEFAULT_MIN_SUPPORT: usize = 5;

    /// Decides about each of the attributes `decisions`, by the Bayes rule.
    pub fn new(decisions: impl IntoIterator<Item = usize>, losses: Losses) -> Self {
        Self {
            decisions: Some(decisions.into_iter().collect()),
            ..Self::for_other_attributes(losses)
        }
    }

    /// Decides about every attribute that a query leaves open, such as the products that a basket
    /// lacks. Those from a condition's column, and those that only mean "missing", are left out.
    pub fn for_other_attributes(losses: Losses) -> Self {
        Self {
            decisions: None,
            top: usize::MAX,
            losses,
            rule: DecisionRule::default(),
            alpha: None,
            beta: Share::ONE,
            min_support: Self::DEFAULT_MIN_SUPPORT,
            never_suggest: Vec::new(),
            progress: Progress::default(),
        }
    }

    /// Keeps only the first decisions of each answer.
    pub fn top(mut self, decisions: usize) -> Self {
        self.top = decisions;
        self
    }

    /// The rule to decide by.
    pub fn rule(mut self, rule: DecisionRule) -> Self {
        self.rule = rule;
        self
    }

    /// Fixes α, which the rule would otherwise choose.
    pub fn alpha(mut self, alpha: Share) -> Self {
        self.alpha = Some(alpha);
        self
    }

    /// The β of the regional rule, by default 1.
    pub fn beta(mut self, beta: Share) -> Self {
        self.beta = beta;
        self
    }

    /// How many objects the Bayes rule wants, when it chooses α, before it accepts or rejects.
    pub fn min_support(mut self, objects: usize) -> Self {
        self.min_support = objects;
        self
    }

    /// Attributes that cannot be looked for. Those from the column of a decision, or from a column
    /// whose value a condition gives, are never suggested anyway.
    pub fn never_suggest(mut self, attributes: impl IntoIterator<Item = usize>) -> Self {
        self.never_suggest = attributes.into_iter().collect();
        self
    }

    /// Reports the work on a batch as it goes, and lets the callback stop it.
    pub fn progress(mut self, progress: Progress<'a>) -> Self {
        self.progress = progress;
        self
    }

    /// Decides about an object that has the attributes `conditions`.
    ///
    /// # Errors
    /// [`Error::DecisionAsCondition`] if a condition is a decision, and [`Error::DecisionColumn`]
    /// if it has the same [column](Context::origin) as one. Also [`Error::NoDecisions`],
    /// [`Error::Index`] for an attribute that does not exist, and [`Error::IntervalOrder`] if α is
    /// above β.
    pub fn recommend(&self, context: &Context, conditions: &[usize]) -> Result<Recommendation> {
        let rule = self.implementation();
        let query = self.query(context, conditions)?;
        let mut trace = match self.alpha {
            Some(alpha) => vec![rule.stage(&query, alpha)],
            None => rule.search(&query),
        };
        let (alpha, all) = (
            trace[trace.len() - 1].alpha,
            &trace[trace.len() - 1].decisions,
        );
        let mut order = Vec::from_iter(0..all.len());
        order.sort_by(|&a, &b| {
            let by_merit = || rule.merit(&all[b]).total_cmp(&rule.merit(&all[a]));
            all[b].action.cmp(&all[a].action).then_with(by_merit)
        });
        order.truncate(self.top);
        let mut decisions = Vec::from_iter(order.iter().map(|&at| all[at]));

        let is_deferred = |&at: &usize| decisions[at].action == Region::Boundary;
        let deferred = Vec::from_iter((0..decisions.len()).filter(is_deferred));
        if !deferred.is_empty() {
            let asked = Vec::from_iter(all.iter().map(|one| one.attribute));
            let settled = settled(context, &query.conditions, &asked);
            let taken = [&query.conditions[..], &asked, &self.never_suggest, &settled];
            let histograms =
                Vec::from_iter(deferred.iter().map(|&at| &query.histograms[order[at]]));
            let further = other_attributes(context, &taken);
            let suggestions = rule.suggest(&query, alpha, &histograms, &further);
            for (at, suggestion) in deferred.into_iter().zip(suggestions) {
                decisions[at].suggestion = suggestion;
            }
        }
        order.sort_unstable();
        for stage in &mut trace {
            stage.decisions = order.iter().map(|&at| stage.decisions[at]).collect();
        }
        Ok(Recommendation {
            alpha,
            decisions,
            trace,
        })
    }

    /// The conditions in a whole record: its attributes without the decisions and their columns.
    pub fn conditions_among(&self, context: &Context, record: &[usize]) -> Vec<usize> {
        let decisions = self.decisions.as_deref().unwrap_or_default();
        let is_related = context.shares_column(decisions.iter().copied());
        let is_condition = |at: &usize| !decisions.contains(at) && !is_related(*at);
        record.iter().copied().filter(is_condition).collect()
    }

    /// Answers a batch of queries in parallel, each a list of conditions. One that leaves no
    /// attribute open gets no decisions and no trace.
    ///
    /// # Errors
    /// That of the first bad query, as in [`recommend`](Self::recommend), or [`Error::Stopped`].
    pub fn recommend_all(
        &self,
        context: &Context,
        queries: &[impl AsRef<[usize]> + Sync],
    ) -> Result<Vec<Recommendation>> {
        let answer = |conditions: &_| match self.recommend(context, AsRef::as_ref(conditions)) {
            Err(Error::NoDecisions) if self.decisions.is_none() => Ok(Recommendation {
                alpha: Share::ONE,
                decisions: Vec::new(),
                trace: Vec::new(),
            }),
            answer => answer,
        };
        let mut answers = Vec::with_capacity(queries.len());
        for round in queries.chunks(ROUND) {
            self.progress
                .report("queries", answers.len() as u64, Some(queries.len() as u64))?;
            for answer in round.par_iter().map(answer).collect::<Vec<_>>() {
                answers.push(answer?);
            }
        }
        Ok(answers)
    }

    /// The decisions at every α from 0 upwards, from one pass over the objects.
    ///
    /// The Bayes rule steps by one condition, up to 1. The regional rule steps by one of the
    /// context's attributes, up to β.
    ///
    /// # Errors
    /// Those of [`recommend`](Self::recommend).
    pub fn sweep(&self, context: &Context, conditions: &[usize]) -> Result<Vec<Stage>> {
        let (query, rule) = (self.query(context, conditions)?, self.implementation());
        let alphas = rule.alphas(&query).into_iter();
        Ok(alphas.map(|alpha| rule.stage(&query, alpha)).collect())
    }

    fn query<'c>(&self, context: &'c Context, conditions: &[usize]) -> Result<Query<'c>> {
        Interval::new(self.alpha.unwrap_or(Share::ZERO), self.beta)?;
        checked(context, &self.never_suggest)?;
        let decisions = match &self.decisions {
            Some(decisions) => checked(context, decisions)?,
            None => open_attributes(context, &checked(context, conditions)?),
        };
        if decisions.is_empty() {
            return Err(Error::NoDecisions);
        }
        let conditions = checked_conditions(context, conditions, &decisions)?;
        check_apart(context, &conditions, &decisions)?;
        let matches = Matches::new(context, &conditions);
        Ok(Query {
            context,
            histograms: Histogram::of_each(&matches, &decisions),
            conditions,
            matches,
        })
    }

    fn implementation(&self) -> Box<dyn Rule> {
        match self.rule {
            DecisionRule::Bayes => Box::new(Bayes::new(self.losses, self.min_support)),
            DecisionRule::Regional => Box::new(Regional::new(self.losses, self.beta)),
        }
    }
}
