//! Visits the frequent minimal generators, each with the attributes that often come with it.
//!
//! A minimal generator is a set of attributes that gains objects when any one of them is dropped.
//! Its subsets are minimal generators too, so a depth-first search that adds attributes in a fixed
//! order, and turns back at any other set, finds them all.
//!
//! The order is by rising support, so a generator's first attribute is its rarest. All generators
//! with one first attribute are found among that attribute's objects alone, whose columns are
//! packed into few words. Counting a further attribute is then an AND and a population count.

use fearless_simd::{Level, dispatch};

use crate::bits::{count, count_shared, full, intersect, transpose};
use crate::reshape::check_cells;
use crate::{Context, Result};

/// An attribute that enough objects of a generator have.
#[derive(Clone, Copy)]
pub(super) struct Companion {
    pub(super) attribute: usize,
    /// How many of the generator's objects have it.
    pub(super) support: usize,
    /// Where its packed column starts.
    start: usize,
}

/// Which generators are wanted.
pub(super) struct Scope<'a> {
    pub(super) context: &'a Context,
    /// The attributes that are in use, by rising support.
    pub(super) order: Vec<usize>,
    /// A generator is wanted only if one of these attributes is among its companions.
    pub(super) is_conclusion: Vec<bool>,
    min_support: usize,
    max_size: usize,
    /// For each attribute that is in use, its place in `order`.
    ranks: Vec<Option<u32>>,
    /// The rows of a sparse context as ranks, one after another, and where each starts.
    ranked_rows: Vec<u32>,
    row_starts: Vec<usize>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(
        context: &'a Context,
        order: Vec<usize>,
        concludes: impl Fn(usize) -> bool,
        min_support: usize,
        max_size: usize,
    ) -> Self {
        let mut ranks = vec![None; context.attribute_count()];
        (0..)
            .zip(&order)
            .for_each(|(rank, &attribute)| ranks[attribute] = Some(rank));
        let (mut ranked_rows, mut row_starts) = (Vec::new(), vec![0]);
        if context.row_sets().words().is_none() {
            for row in context.rows() {
                row.for_each(|attribute| ranked_rows.extend(ranks[attribute]));
                row_starts.push(ranked_rows.len());
            }
        }
        let is_conclusion = |at: usize| ranks[at].is_some() && concludes(at);
        Self {
            context,
            order,
            is_conclusion: (0..ranks.len()).map(is_conclusion).collect(),
            min_support,
            max_size,
            ranks,
            ranked_rows,
            row_starts,
        }
    }

    /// Whether an attribute can matter to the generators that start at `first`.
    fn matters(&self, attribute: usize, first: usize) -> bool {
        attribute != first
            && (self.is_conclusion[attribute] || self.ranks[attribute] > self.ranks[first])
    }
}

/// Is told of each generator, with its support and its companions.
pub(super) trait Visitor {
    fn visit(&mut self, generator: &[usize], support: usize, with: &[Companion]) -> Result<()>;
}

/// The search of one thread.
pub(super) struct Walk<'a> {
    scope: &'a Scope<'a>,
    level: Level,
    /// The columns of the first attribute's objects, each of `width` words.
    columns: Vec<u64>,
    width: usize,
    generator: Vec<usize>,
    /// Where the columns of the generator's later attributes start.
    starts: Vec<usize>,
    /// For each rank, its count and where its column starts. Both are 0 between uses.
    counts: Vec<u32>,
    places: Vec<u32>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(scope: &'a Scope<'a>) -> Self {
        Self {
            scope,
            level: Level::new(),
            columns: Vec::new(),
            width: 0,
            generator: Vec::new(),
            starts: Vec::new(),
            counts: vec![0; scope.order.len()],
            places: vec![0; scope.order.len()],
        }
    }

    /// Visits the generators whose first attribute is `first`, which some object must lack.
    pub(super) fn start_at(&mut self, first: usize, visitor: &mut impl Visitor) -> Result<()> {
        let support = self.scope.context.column_sets().get(first).len();
        self.width = support.div_ceil(64);
        let companions = match self.scope.context.row_sets().words() {
            Some(rows) => self.pack_dense(first, rows),
            None => self.pack_sparse(first)?,
        };
        (self.generator, self.starts) = (vec![first], Vec::new());
        self.descend(&full(support), support, &companions, visitor)
    }

    fn pack_dense(&mut self, first: usize, rows: &[u64]) -> Vec<Companion> {
        let (scope, sets) = (self.scope, self.scope.context.row_sets());
        let mut own = Vec::with_capacity(64 * self.width * sets.stride());
        scope
            .context
            .column_sets()
            .get(first)
            .iter()
            .for_each(|object| {
                rows[object * sets.stride()..][..sets.stride()]
                    .iter()
                    .for_each(|&word| own.push(word));
            });
        let mut companions = Vec::new();
        dispatch!(self.level, _ => {
            self.columns = transpose(&own, sets.stride(), sets.universe());
            for &attribute in scope.order.iter().filter(|&&at| scope.matters(at, first)) {
                let start = attribute * self.width;
                let support = count(self.column(start));
                if support >= scope.min_support {
                    companions.push(Companion { attribute, support, start });
                }
            }
        });
        companions
    }

    /// Counts first, so that only the frequent attributes get a column.
    fn pack_sparse(&mut self, first: usize) -> Result<Vec<Companion>> {
        let (scope, counts, places) = (self.scope, &mut self.counts[..], &mut self.places[..]);
        let row = |at: usize| &scope.ranked_rows[scope.row_starts[at]..scope.row_starts[at + 1]];
        let rows = Vec::from_iter(scope.context.column_sets().get(first).iter().map(row));
        let mut frequent = Vec::new();
        for row in &rows {
            for &rank in *row {
                counts[rank as usize] += 1;
                if counts[rank as usize] as usize == scope.min_support {
                    frequent.push(rank as usize);
                }
            }
        }
        frequent.retain(|&rank| scope.matters(scope.order[rank], first));
        frequent.sort_unstable();
        check_cells(rows.len(), frequent.len(), "raise the support floor")?;
        // The other attributes keep the place 0, and so share a first column that nothing reads.
        let companions = Vec::from_iter((1..).zip(&frequent).map(|(column, &rank)| {
            let start = column * self.width;
            places[rank] = start as u32;
            Companion {
                attribute: scope.order[rank],
                support: counts[rank] as usize,
                start,
            }
        }));
        self.columns.clear();
        self.columns.resize((frequent.len() + 1) * self.width, 0);
        for (object, row) in rows.into_iter().enumerate() {
            let (columns, bit) = (&mut self.columns[object / 64..], 1 << (object % 64));
            for &rank in row {
                columns[places[rank as usize] as usize] |= bit;
                counts[rank as usize] = 0;
            }
        }
        frequent.into_iter().for_each(|rank| places[rank] = 0);
        Ok(companions)
    }

    #[inline(always)]
    fn column(&self, start: usize) -> &[u64] {
        &self.columns[start..][..self.width]
    }

    /// Visits the present generator, which has these `objects`, and those that extend it.
    fn descend(
        &mut self,
        objects: &[u64],
        support: usize,
        companions: &[Companion],
        visitor: &mut impl Visitor,
    ) -> Result<()> {
        let Scope {
            ranks,
            is_conclusion,
            min_support,
            max_size,
            ..
        } = self.scope;
        if !companions.iter().any(|one| is_conclusion[one.attribute]) {
            return Ok(());
        }
        visitor.visit(&self.generator, support, companions)?;
        if self.generator.len() >= *max_size {
            return Ok(());
        }
        let last = ranks[self.generator[self.generator.len() - 1]];
        let later = companions.partition_point(|one| ranks[one.attribute] < last);
        let (mut narrowed, mut theirs) = (Vec::new(), Vec::new());
        for (at, next) in companions.iter().enumerate().skip(later) {
            // An attribute that all the objects have would not be needed.
            if next.support == support {
                continue;
            }
            self.generator.push(next.attribute);
            self.starts.push(next.start);
            if self.needs_the_earlier_attributes() {
                objects.clone_into(&mut narrowed);
                intersect(&mut narrowed, self.column(next.start));
                theirs.clear();
                dispatch!(self.level, _ => for (other, &one) in companions.iter().enumerate() {
                    if other > at || other < at && is_conclusion[one.attribute] {
                        let support = count_shared(&narrowed, self.column(one.start));
                        if support >= *min_support {
                            theirs.push(Companion { support, ..one });
                        }
                    }
                });
                if !theirs.is_empty() {
                    self.descend(&narrowed, next.support, &theirs, visitor)?;
                }
            }
            self.generator.pop();
            self.starts.pop();
        }
        Ok(())
    }

    /// Whether for each attribute but the newest, some object has all the others and lacks it.
    fn needs_the_earlier_attributes(&self) -> bool {
        let is_needed = |&own: &usize| {
            (0..self.width).any(|word| {
                let others = self.starts.iter().filter(|&&start| start != own);
                let lacking = !self.columns[own + word];
                others.fold(lacking, |bits, start| bits & self.columns[start + word]) != 0
            })
        };
        // The objects that lack the first attribute are not among the packed ones.
        let columns = self.scope.context.column_sets();
        self.starts[..self.starts.len() - 1].iter().all(is_needed)
            && columns.share_any_outside(&self.generator[1..], self.generator[0])
    }
}
