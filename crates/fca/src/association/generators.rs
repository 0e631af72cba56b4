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

use crate::bits::{count, count_shared, full, insert, intersect, transpose};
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
    pub(super) min_support: usize,
    pub(super) max_size: usize,
    /// For each attribute that is in use, its place in the order of the search.
    pub(super) ranks: Vec<Option<u32>>,
    /// A generator is wanted only if one of these attributes is among its companions.
    pub(super) is_conclusion: Vec<bool>,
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
    /// A number for each attribute, which is 0 between uses.
    marks: Vec<usize>,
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
            marks: vec![0; scope.context.attribute_count()],
        }
    }

    /// Visits the generators whose first attribute is `first`, which some object must lack.
    pub(super) fn start_at(&mut self, first: usize, visitor: &mut impl Visitor) -> Result<()> {
        let support = self.scope.context.column_sets().get(first).len();
        self.width = support.div_ceil(64);
        let mut companions = match self.scope.context.row_sets().words() {
            Some(rows) => self.pack_dense(first, rows),
            None => self.pack_sparse(first)?,
        };
        companions.sort_unstable_by_key(|one| self.scope.ranks[one.attribute]);
        (self.generator, self.starts) = (vec![first], Vec::new());
        self.descend(&full(support), support, &companions, visitor)
    }

    /// Whether an attribute can matter to the generators that start at `first`.
    fn matters(&self, attribute: usize, first: usize) -> bool {
        let Scope {
            ranks,
            is_conclusion,
            ..
        } = self.scope;
        attribute != first
            && ranks[attribute].is_some()
            && (is_conclusion[attribute] || ranks[attribute] > ranks[first])
    }

    fn pack_dense(&mut self, first: usize, rows: &[u64]) -> Vec<Companion> {
        let context = self.scope.context;
        let (stride, mut own) = (context.row_sets().stride(), Vec::new());
        for object in context.column_sets().get(first).iter() {
            own.extend(&rows[object * stride..][..stride]);
        }
        self.columns =
            dispatch!(self.level, _ => transpose(&own, stride, context.attribute_count()));
        let companion = |attribute| {
            let start = attribute * self.width;
            let support = count(self.column(start));
            (support >= self.scope.min_support).then_some(Companion {
                attribute,
                support,
                start,
            })
        };
        let all = 0..context.attribute_count();
        all.filter(|&at| self.matters(at, first))
            .filter_map(companion)
            .collect()
    }

    /// Counts first, so that only the frequent attributes get a column.
    fn pack_sparse(&mut self, first: usize) -> Result<Vec<Companion>> {
        let context = self.scope.context;
        let objects = context.column_sets().get(first).iter();
        let rows = objects.map(|object| context.row_sets().get(object).iter());
        let (mut seen, mut companions) = (Vec::new(), Vec::new());
        rows.clone().flatten().for_each(|attribute| {
            if self.marks[attribute] == 0 {
                seen.push(attribute);
            }
            self.marks[attribute] += 1;
        });
        // The other attributes keep the mark 0, and so share a first column that nothing reads.
        for attribute in seen {
            let support = std::mem::take(&mut self.marks[attribute]);
            if support >= self.scope.min_support && self.matters(attribute, first) {
                let start = (companions.len() + 1) * self.width;
                self.marks[attribute] = start;
                companions.push(Companion {
                    attribute,
                    support,
                    start,
                });
            }
        }
        check_cells(rows.len(), companions.len(), "raise the support floor")?;
        self.columns.clear();
        self.columns.resize((companions.len() + 1) * self.width, 0);
        for (object, row) in rows.enumerate() {
            row.for_each(|at| insert(&mut self.columns, 64 * self.marks[at] + object));
        }
        companions
            .iter()
            .for_each(|one| self.marks[one.attribute] = 0);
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
