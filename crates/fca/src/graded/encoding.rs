//! The crisp context in which (x, a) has (y, b) when a ⊗ b ≤ R(x, y).
//!
//! A fuzzy set stands for the pairs of each element with all grades up to its degree. On such sets
//! the crisp derivations are the graded ones, so the two lattices are the same (Bělohlávek, 2001).
//! One-sided concepts pair each object with 1 alone, which leaves the columns' ordinal scales.

use std::cmp::Reverse;
use std::sync::Arc;

use ndarray::{ArrayView1, ArrayView2};

use super::chain::{MAX_DEFAULT_STEPS, coarsest_chain, grade, lukasiewicz_chain, step};
use super::context::GradedContext;
use crate::miner::{Attributes, Encoded, Support};
use crate::reshape::check_cells;
use crate::{Context, Degree, Error, FuzzySet, Logic, Origin, Result, Values};

/// The objects or the attributes of the crisp context: each element paired with some grades.
#[derive(Debug)]
pub(super) struct Side {
    /// For each element, the least degree in its line. Every concept gives it at least that much,
    /// so only higher grades are paired with it.
    floors: Vec<Degree>,
    /// The pairs of an element and a grade, in rising order.
    pairs: Vec<(usize, Degree)>,
}

impl Side {
    /// Pairs the rows of `table` with the grades of a chain of `steps`. Without one, it pairs each
    /// with 1 and its own degrees, since under Gödel logic a grade in between acts as the next.
    fn new(table: ArrayView2<'_, Degree>, steps: Option<usize>) -> Self {
        let floors: Vec<_> = table.outer_iter().map(floor).collect();
        let mut pairs = Vec::new();
        for (element, (line, &floor)) in table.outer_iter().zip(&floors).enumerate() {
            let grades = match steps {
                Some(steps) => (step(floor, steps) + 1..=steps)
                    .map(|step| grade(step, steps))
                    .collect(),
                None => grades_above(line, floor),
            };
            pairs.extend(grades.into_iter().map(|grade| (element, grade)));
        }
        let floors = match steps {
            Some(steps) => floors
                .iter()
                .map(|&floor| grade(step(floor, steps), steps))
                .collect(),
            None => floors,
        };
        Self { floors, pairs }
    }

    /// A side whose elements belong to a set wholly or not at all.
    fn crisp(len: usize) -> Self {
        Self {
            floors: vec![Degree::ZERO; len],
            pairs: (0..len).map(|element| (element, Degree::ONE)).collect(),
        }
    }

    /// For each element, its pair with the degree 1, unless its floor is 1.
    fn full_pairs(&self) -> Vec<Option<usize>> {
        let mut full = vec![None; self.floors.len()];
        for (pair, &(element, _)) in self.pairs.iter().enumerate() {
            full[element] = Some(pair);
        }
        full
    }

    /// The part of `set` on the elements of some pairs.
    pub(super) fn restricted(&self, set: &FuzzySet, pairs: Vec<usize>) -> FuzzySet {
        let mut degrees = vec![Degree::ZERO; set.len()];
        for element in pairs.into_iter().map(|pair| self.pairs[pair].0) {
            degrees[element] = set.degrees()[element];
        }
        degrees.into_iter().collect()
    }

    /// The fuzzy set that a closed set of pairs stands for.
    pub(super) fn decode(&self, pairs: impl IntoIterator<Item = usize>) -> FuzzySet {
        let mut degrees = Vec::with_capacity(self.floors.len());
        self.decode_into(pairs, &mut degrees);
        degrees.into_iter().collect()
    }

    #[inline]
    pub(super) fn decode_into(
        &self,
        pairs: impl IntoIterator<Item = usize>,
        degrees: &mut Vec<Degree>,
    ) {
        degrees.clone_from(&self.floors);
        let (degrees, known) = (&mut degrees[..], &self.pairs[..]);
        pairs.into_iter().for_each(|pair| {
            let (element, grade) = known[pair];
            // Compared as plain numbers, this is one instruction and no branch.
            let held = degrees[element];
            degrees[element] = if held.get() > grade.get() {
                held
            } else {
                grade
            };
        });
    }

    /// What each pair adds to its element's degree.
    fn increments(&self) -> Vec<f64> {
        let mut reached = self.floors.clone();
        let increment = |&(element, grade): &(usize, Degree)| {
            grade.get() - std::mem::replace(&mut reached[element], grade).get()
        };
        self.pairs.iter().map(increment).collect()
    }
}

/// What the objects and attributes of the crisp context stand for.
#[derive(Debug)]
pub struct Pairing {
    pub(super) graded: GradedContext,
    pub(super) objects: Side,
    pub(super) attributes: Side,
    support: Support,
}

impl Pairing {
    pub(super) fn encode(
        graded: &GradedContext,
        logic: Logic,
        steps: Option<usize>,
        is_one_sided: bool,
    ) -> Result<Encoded<Arc<Self>>> {
        let table = graded.degrees();
        let (object_steps, attribute_steps) = match logic {
            _ if is_one_sided => (None, None),
            Logic::Godel => (counting_chain(table), None),
            Logic::Lukasiewicz => {
                let steps = lukasiewicz_chain(table, steps)?;
                (Some(steps), Some(steps))
            }
            Logic::Product => return Err(Error::InfiniteLattice { logic }),
        };
        let advice = "round the degrees to fewer grades";
        if let Some(steps) = attribute_steps {
            // A chain is only a number, so it is checked before anything is made from it.
            let pairs = |lines: usize| lines.max(1).saturating_mul(steps);
            check_cells(pairs(table.nrows()), pairs(table.ncols()), advice)?;
        }
        let objects = match is_one_sided {
            true => Side::crisp(table.nrows()),
            false => Side::new(table, object_steps),
        };
        let attributes = Side::new(table.t(), attribute_steps);
        check_grades(graded, &attributes)?;
        check_cells(objects.pairs.len(), attributes.pairs.len(), advice)?;

        let within = move |a: Degree, b: Degree, degree: Degree| match attribute_steps {
            Some(steps) => step(a, steps) + step(b, steps) <= steps + step(degree, steps),
            None => a.min(b) <= degree,
        };
        let mut start = 0;
        let columns: Vec<_> = (attributes.pairs.chunk_by(|a, b| a.0 == b.0))
            .map(|pairs| {
                start += pairs.len();
                (start - pairs.len(), pairs)
            })
            .collect();
        let rows = objects.pairs.iter().map(|&(object, a)| {
            columns.iter().flat_map(move |&(start, pairs)| {
                let degree = table[(object, pairs[0].0)];
                start..start + pairs.partition_point(|&(_, b)| within(a, b, degree))
            })
        });
        let mut crisp = Context::from_rows(attributes.pairs.len(), rows)?;
        if is_one_sided {
            let origin = |&(column, grade): &(usize, Degree)| {
                Origin::new(
                    &graded.attributes()[column],
                    Values::AtLeast(grade.to_string()),
                )
            };
            crisp = (crisp.with_objects(graded.objects())?)
                .with_origins(attributes.pairs.iter().map(origin))?;
        }

        let floors = objects.floors.iter();
        let support = match object_steps {
            Some(steps) => Support::Counted {
                steps,
                base: floors.map(|&floor| step(floor, steps)).sum(),
            },
            None if is_one_sided => Support::Objects,
            None => Support::Weighed {
                weights: objects.increments(),
                base: floors.map(|floor| floor.get()).sum(),
            },
        };
        let full_pairs = attributes.full_pairs();
        let pairing = Self {
            graded: graded.clone(),
            objects,
            attributes,
            support: support.clone(),
        };
        Ok(Encoded {
            crisp,
            object_count: graded.object_count(),
            attributes: Attributes::Listed(full_pairs),
            support,
            decoder: Arc::new(pairing),
        })
    }

    /// The sum of an extent's degrees. The crisp extent is derived only if its size is not enough.
    #[inline]
    pub(super) fn support(&self, size: usize, extent: impl FnOnce() -> Vec<usize>) -> f64 {
        match self.support {
            Support::Counted { steps, base } => (base + size) as f64 / steps as f64,
            Support::Objects => size as f64,
            Support::Weighed { .. } => self.objects.decode(extent()).cardinality(),
        }
    }
}

impl GradedContext {
    /// The columns' ordinal scales, whose concepts are the [one-sided](crate::GradedMiner::one_sided)
    /// ones. A column has an attribute such as `warm>=0.5` for 1 and for each of its degrees, except
    /// the least, which every object reaches.
    ///
    /// # Errors
    ///
    /// [`Error::TooManyGrades`] or [`Error::TooManyCells`] if the table has too many different degrees.
    pub fn ordinal_scales(&self) -> Result<Context> {
        Ok(Pairing::encode(self, Logic::Godel, None, true)?.crisp)
    }
}

/// Refuses measured degrees that were not rounded. Two columns of n grades have about n² / 2
/// concepts, on crisp rows of 2 n bits, so the time grows with n³: it is 15 s at this limit, and
/// half an hour for 10,000 grades.
fn check_grades(graded: &GradedContext, attributes: &Side) -> Result<()> {
    const MOST_PAIRS: usize = 2_000 * 2_000;
    let columns = attributes.pairs.chunk_by(|a, b| a.0 == b.0);
    let mut columns = Vec::from_iter(columns.map(|pairs| (pairs.len(), pairs[0].0)));
    columns.sort_by_key(|&(grades, _)| Reverse(grades));
    match columns[..] {
        [first, second, ..] if first.0.saturating_mul(second.0) > MOST_PAIRS => {
            Err(Error::TooManyGrades {
                columns: [first.1, second.1].map(|column| graded.attributes()[column].clone()),
                grades: [first.0, second.0],
            })
        }
        _ => Ok(()),
    }
}

fn floor(line: ArrayView1<'_, Degree>) -> Degree {
    line.iter().copied().min().unwrap_or(Degree::ONE)
}

fn grades_above(line: ArrayView1<'_, Degree>, floor: Degree) -> Vec<Degree> {
    let degrees = line.iter().copied().chain([Degree::ONE]);
    degrees
        .filter(|&degree| degree > floor)
        .collect::<FuzzySet>()
        .levels()
}

/// A chain on which supports are counts. Gödel logic needs none, so it is taken only where it adds
/// few crisp objects, and where it changes no degree.
fn counting_chain(table: ArrayView2<'_, Degree>) -> Option<usize> {
    let most = table.ncols().min(MAX_DEFAULT_STEPS);
    let is_exact = |&steps: &usize| table.iter().all(|&d| grade(step(d, steps), steps) == d);
    let is_small = |&steps: &usize| {
        let (mut on_chain, mut needed) = (0, 0);
        for line in table.outer_iter() {
            on_chain += steps - step(floor(line), steps);
            needed += grades_above(line, floor(line)).len();
        }
        2 * on_chain <= 3 * needed
    };
    coarsest_chain(table, most)
        .filter(is_exact)
        .filter(is_small)
}
